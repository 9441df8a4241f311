"""The forward passes. Both nets skip inputs and activations that are zero, which most are."""

import numpy as np

from tavla.engine.kernels.features import describe
from tavla.engine.kernels.jit import inner, int64
from tavla.engine.kernels.simd import (
    add,
    add_scaled,
    load,
    lowest_bit,
    positive_lanes,
    sigmoid,
    slots_changed,
    slots_with,
    store,
    subtract,
    without_lowest,
)
from tavla.engine.layout import BOARD_ROWS, FEATURES, LANES, SLOTS, SMALL_WIDTHS, Array, Record

_BLOCK = 64  # floats summed at once: four AVX-512 registers or eight of AVX2
_SMALL1, _SMALL2 = SMALL_WIDTHS


@inner
def _list_checkers(desk: Record, board: Array) -> int:
    count, held = 0, slots_with(board, 1)
    while held:
        slot = lowest_bit(held)
        desk.rows[count], desk.values[count] = board[slot] * SLOTS + slot, 1
        count, held = count + 1, without_lowest(held)
    return count


@inner
def _list_positive(desk: Record, sums: Array, width: int) -> int:
    """The ReLU: only what is above zero goes on to the next layer."""
    count = 0
    for start in range(0, width, _BLOCK):
        lanes = positive_lanes(load(sums, start, _BLOCK))
        while lanes:
            unit = np.uint64(start + lowest_bit(lanes))
            desk.rows[np.uint64(count)], desk.values[np.uint64(count)] = unit, sums[unit]
            count, lanes = count + 1, without_lowest(lanes)
    return count


@inner
def _sum_listed(out: Array, desk: Record, count: int, weights: Array) -> None:
    """The bias plus the listed rows of `weights`, each times its value."""
    height, width = weights.shape
    for start in range(0, width, _BLOCK):
        total = load(weights, (height - 1) * width + start, _BLOCK)
        for i in range(count):
            row = load(weights, desk.rows[i] * width + start, _BLOCK)
            total = add_scaled(total, desk.values[i], row)
        store(out, start, total)


@inner
def _output(chances: Array, sums: Array, lanes: int, weights: Array) -> None:
    total = load(weights, (len(weights) - 1) * LANES, LANES)
    while lanes:
        unit = lowest_bit(lanes)
        total = add_scaled(total, sums[np.uint64(unit)], load(weights, unit * LANES, LANES))
        lanes = without_lowest(lanes)
    store(chances, 0, sigmoid(total))


@inner
def large_net(chances: Array, mind: Record, desk: Record, board: Array) -> None:
    """Summed afresh: it sees two or three plays of a roll, too few for updating to pay."""
    describe(desk.features, board)
    count = _list_checkers(desk, board)
    for feature in range(FEATURES):
        desk.rows[count], desk.values[count] = BOARD_ROWS + feature, desk.features[feature]
        count += desk.features[feature] != 0
    odd, even = desk.activations[0], desk.activations[1]
    _sum_listed(odd, desk, count, mind.large1)
    _sum_listed(even, desk, _list_positive(desk, odd, mind.large1.shape[1]), mind.large2)
    _sum_listed(odd, desk, _list_positive(desk, even, mind.large2.shape[1]), mind.large3)
    _output(chances, odd, positive_lanes(load(odd, 0, _BLOCK)), mind.large4)


@inner
def start_small_net(mind: Record, desk: Record) -> None:
    """The small net's first layer for the root of the tree of plays."""
    _sum_listed(desk.sums[0], desk, _list_checkers(desk, desk.boards[0]), mind.small1)


@inner
def update_small_net(sums: Array, mind: Record, desk: Record, node: int) -> None:
    """The first layer for a node, from its parent's: only the slots that a step touched differ."""
    parent = desk.parent[node]
    board, before = desk.boards[node], desk.boards[parent]
    total = load(desk.sums, parent * _SMALL1, _SMALL1)
    changed = slots_changed(board, before)
    while changed:
        slot = np.uint64(lowest_bit(changed))
        new = load(mind.small1, (board[slot] * SLOTS + int64(slot)) * _SMALL1, _SMALL1)
        old = load(mind.small1, (before[slot] * SLOTS + int64(slot)) * _SMALL1, _SMALL1)
        total, changed = add(total, subtract(new, old)), without_lowest(changed)
    store(sums, 0, total)


@inner
def finish_small_net(chances: Array, mind: Record, desk: Record, sums: Array) -> None:
    total = load(mind.small2, _SMALL1 * _SMALL2, _SMALL2)
    for start in range(0, _SMALL1, _BLOCK):
        lanes = positive_lanes(load(sums, start, _BLOCK))
        while lanes:
            unit = start + lowest_bit(lanes)
            row = load(mind.small2, unit * _SMALL2, _SMALL2)
            total, lanes = add_scaled(total, sums[np.uint64(unit)], row), without_lowest(lanes)
    store(desk.activations, 0, total)
    _output(chances, desk.activations[0], positive_lanes(total), mind.small3)
