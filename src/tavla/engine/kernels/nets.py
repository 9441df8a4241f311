"""The forward passes. Both nets skip inputs and activations that are zero, which most are.

The large net gives a board's chances. The small net only scores the plays of one board against
each other. Its upper layers see that board once, and answer with how much attention each unit of
its first layer deserves there. A play then costs two rows for each step and one weighted sum.
"""

import numpy as np

from tavla.engine.kernels.families import describe
from tavla.engine.kernels.jit import boolean, by_family, inner, int64
from tavla.engine.kernels.kinds import is_slow, kind_of_game
from tavla.engine.kernels.simd import (
    add,
    add_scaled,
    copy_raised,
    count_bits,
    load,
    load_packed,
    lowest_bit,
    multiply,
    positive_lanes,
    relu,
    sigmoid,
    slots_changed,
    slots_held,
    store,
    subtract,
    sum_of_lanes,
    without_lowest,
)
from tavla.engine.layout import (
    BAR,
    BLOCK,
    BOARD_ROWS,
    FEATURES,
    HEADS,
    LANES,
    MAX_PRICE,
    OFF,
    SIDE,
    SLOTS,
    SMALL_FEATURES,
    Array,
    Record,
)

# For each mask of `LANES` bits, the numbers of those that are set, and then the others.
_SET_BITS = np.argsort(~np.arange(1 << LANES)[:, None] >> np.arange(LANES) & 1, kind="stable")
_SET_BITS = _SET_BITS.astype(np.uint32)


@inner
def _list_lanes(scratch: Record, count: int, start: int, lanes: int) -> int:
    """Add rows to the `count` so far. By table, because branches here would be unpredictable."""
    copy_raised(scratch.rows, count, _SET_BITS[np.uint64(lanes)], start)
    return count + int64(count_bits(lanes))


@inner
def _list_inputs(net: Record, scratch: Record, board: Array, features: int) -> int:
    """The rows of a first layer that count: the checkers', and those of so many features."""
    describe(net, scratch.inputs[BOARD_ROWS:], board)
    count, held = np.uint64(0), slots_held(board)
    while held:
        slot = np.uint64(lowest_bit(held))
        row = np.uint64(max(board[slot], 0) * SLOTS) + slot
        scratch.rows[count], scratch.inputs[row] = row, 1
        count, held = count + np.uint64(1), without_lowest(held)
    listed = int64(count)
    for start in range(BOARD_ROWS, BOARD_ROWS + features, LANES):
        values = load(scratch.inputs, start, LANES)
        listed = _list_lanes(scratch, listed, start, positive_lanes(multiply(values, values)))
    return listed


@inner
def _list_positive(scratch: Record, sums: Array, width: int) -> int:
    """The ReLU: only what is above zero goes on to the next layer."""
    count = int64(0)
    for start in range(0, width, LANES):
        count = _list_lanes(scratch, count, start, positive_lanes(load(sums, start, LANES)))
    return count


@inner
def _sum_listed(out: Array, scratch: Record, count: int, inputs: Array, weights: Array) -> None:
    """The bias plus the listed rows of `weights`, each times its input."""
    height, width = len(weights), 2 * weights.shape[1]
    for start in range(0, width, BLOCK):
        total = load_packed(weights, (height - 1) * width + start)
        for i in range(count):
            row = scratch.rows[i]
            total = add_scaled(total, inputs[row], load_packed(weights, row * width + start))
        store(out, start, total)


@inner
def _next_layer(out: Array, scratch: Record, sums: Array, weights: Array) -> None:
    _sum_listed(out, scratch, _list_positive(scratch, sums, len(weights) - 1), sums, weights)


@inner
def _bend(sums: Array, width: int, bend: float) -> None:
    """From the ReLU at a bend of 0 to half its square at 1."""
    for start in range(0, width, LANES):
        units = relu(load(sums, start, LANES))
        straight = add_scaled(units, -bend, units)
        store(sums, start, add_scaled(straight, bend / 2, multiply(units, units)))


@inner
def _by_kind_of_game(net: Record, board: Array) -> tuple[int, int]:
    """A large net, and a head. Those of the net for slow games come last."""
    which = int64(net.has_slow_net and is_slow(board))
    kind = kind_of_game(board, boolean(which)) if net.has_heads[which] else int64(0)
    return which, which * HEADS[0] + kind


@inner
def _the_only_one(_net: Record, _board: Array) -> tuple[int, int]:
    return int64(0), int64(0)


_which_large_net = by_family(hitting=_by_kind_of_game, pinning=_the_only_one, running=_the_only_one)


@inner
def large_net(chances: Array, net: Record, scratch: Record, board: Array) -> None:
    """Summed afresh: most of its inputs are features, which change with every play."""
    odd, even = scratch.activations[0], scratch.activations[1]
    which, head = _which_large_net(net, board)
    count = _list_inputs(net, scratch, board, int64(FEATURES))
    _sum_listed(odd, scratch, count, scratch.inputs, net.large1[which])
    if net.bend[which]:
        _bend(odd, int64(len(net.large2[head]) - 1), net.bend[which])
    _next_layer(even, scratch, odd, net.large2[head])
    _next_layer(odd, scratch, even, net.large3[head])
    last = net.large4[head]
    units = len(last) - 1
    total = load(last, units * LANES, LANES)
    for i in range(_list_positive(scratch, odd, units)):
        unit = scratch.rows[i]
        total = add_scaled(total, odd[unit], load(last, unit * LANES, LANES))
    store(chances, 0, sigmoid(total))


@inner
def read_root(net: Record, scratch: Record, prices: Array, again: bool) -> None:
    """Show the small net the root of the tree of plays."""
    for i in range(len(prices)):
        scratch.inputs[BOARD_ROWS + FEATURES + i] = min(prices[i], MAX_PRICE)
    scratch.inputs[BOARD_ROWS + SMALL_FEATURES - 1] = again
    count = _list_inputs(net, scratch, scratch.boards[0], int64(SMALL_FEATURES))
    _sum_listed(scratch.sums[0], scratch, count, scratch.inputs, net.small1)
    _next_layer(scratch.activations[0], scratch, scratch.sums[0], net.small2)
    _next_layer(scratch.attention, scratch, scratch.activations[0], net.small3)


@inner
def small_width(net: Record) -> int:
    """Of the small net's first layer."""
    return int64(2 * net.one_more.shape[1])


@inner
def _top_checker(net: Record, board: Array, slot: int) -> int:
    """Where its row of `net.one_more` begins."""
    return int64((board[np.uint64(slot)] * SLOTS + slot) * small_width(net))


@inner
def _follow_pins(net: Record, sums: Array, before: Array, board: Array) -> None:
    """A checker that is pinned falls from a count of 1 through 0 to -1; a freed one rises again."""
    changed, width = slots_changed(before, board) & (1 << SIDE) - 1, small_width(net)
    while changed:
        slot, changed = lowest_bit(changed), without_lowest(changed)
        for at in range(0, width, BLOCK):
            rows = add(
                load_packed(net.one_more, slot * width + at),
                load_packed(net.one_more, (SLOTS + slot) * width + at),
            )
            store(sums, at, add_scaled(load(sums, at, BLOCK), board[slot], rows))


@inner
def _no_pins(_net: Record, _sums: Array, _before: Array, _board: Array) -> None:
    pass


_follow_other_side = by_family(hitting=_no_pins, pinning=_follow_pins, running=_no_pins)


@inner
def follow_step(sums: Array, net: Record, scratch: Record, node: int) -> None:
    """The small net's first layer for a node, from its parent's."""
    parent, step = np.uint64(scratch.parent[node]), scratch.trail[node]
    board, before = scratch.boards[node], scratch.boards[parent]
    source, hit = step & 31, step >> 8 & 1
    target = max(min(source, BAR) - (step >> 5 & 7), OFF)
    lifted, dropped = (
        _top_checker(net, before, SIDE + source),
        _top_checker(net, board, SIDE + target),
    )
    earlier = scratch.sums[parent]
    for _ in range(1 + hit):
        for at in range(0, small_width(net), BLOCK):
            moved = subtract(
                load_packed(net.one_more, dropped + at), load_packed(net.one_more, lifted + at)
            )
            store(sums, at, add(load(earlier, at, BLOCK), moved))
        # A second time round is for the blot that was hit.
        lifted, dropped = (
            _top_checker(net, before, BAR - target),
            _top_checker(net, board, int64(BAR)),
        )
        earlier = sums
    _follow_other_side(net, sums, before, board)


@inner
def score_play(sums: Array, attention: Array, width: int) -> float:
    """The logarithm of the odds that a play is the best, give or take a constant."""
    total = multiply(relu(load(sums, 0, BLOCK)), load(attention, 0, BLOCK))
    for at in range(BLOCK, width, BLOCK):
        total = add(total, multiply(relu(load(sums, at, BLOCK)), load(attention, at, BLOCK)))
    score: float = sum_of_lanes(total)
    return score
