"""The compiled parts of learning: the first layer, whose board inputs are nearly all zero."""

import numpy as np

from tavla.engine.kernels.cube import model_cube
from tavla.engine.kernels.cube_net import describe_board
from tavla.engine.kernels.families import apply_rules, describe
from tavla.engine.kernels.jit import inner, int64, kernel
from tavla.engine.kernels.kinds import is_slow, kind_of_game
from tavla.engine.kernels.nets import score_play
from tavla.engine.kernels.simd import (
    add_scaled,
    load,
    lowest_bit,
    slots_changed,
    store,
    without_lowest,
)
from tavla.engine.layout import BLOCK, CUBE_TERMS, FEATURES, SLOTS, WIN, Array, Record

# Only differences between the plays' scores count, so nothing else holds their common level. SOAP
# makes full steps of the faintest pull on it, until 16-bit weights cannot tell the plays apart.
_TETHER = 1e-5


@kernel
def describe_boards(game: Record, boards: Array, features: Array, possible: Array) -> None:
    """Each board's features, and a 1 for each outcome that the rules leave open."""
    for i in range(len(boards)):
        describe(game, features[i], boards[i])
        possible[i] = 0.5
        apply_rules(game, possible[i], boards[i])
        for outcome in range(possible.shape[1]):
            possible[i, outcome] = outcome == WIN or possible[i, outcome] > 0


@kernel
def describe_cubes(
    inputs: Array,
    scratch: Record,
    boards: Array,
    chances: Array,
    payoffs: Array,
    live: Array,
    jacoby: bool,
) -> None:
    """What the cube's net is told of each board, with side 0 on roll and the cube as it is."""
    unwanted = scratch.premiums  # in place of the values
    for i in range(len(boards)):
        model_cube(unwanted, scratch, chances[i], payoffs[0], live, int64(0), jacoby)
        describe_board(scratch, boards[i], chances[i, 0], jacoby)
        for feature in range(FEATURES):
            inputs[i, feature] = scratch.inputs[feature]
        for term in range(CUBE_TERMS):
            inputs[i, FEATURES + term] = scratch.cube_terms[0, term]


@kernel
def mark_slow(slow: Array, boards: Array) -> None:
    for i in range(len(boards)):
        slow[i] = is_slow(boards[i])


@kernel
def mark_kinds(kinds: Array, boards: Array, slow: bool) -> None:
    for i in range(len(boards)):
        kinds[i] = kind_of_game(boards[i], slow)


@inner
def _add_row(total: Array, times: float, row: Array) -> None:
    for at in range(0, len(total), BLOCK):
        store(total, at, add_scaled(load(total, at, BLOCK), times, load(row, at, BLOCK)))


@kernel
def add_checker_rows(sums: Array, boards: Array, weights: Array, inputs: Array) -> None:
    for i in range(len(boards)):
        for slot in range(SLOTS):
            count = boards[i, slot]
            for k in range(min(count, 0), max(count, 0)):
                _add_row(sums[i], -1.0 if k < 0 else 1.0, weights[inputs[slot, k]])


@kernel
def add_checker_gradients(gradient: Array, boards: Array, errors: Array, inputs: Array) -> None:
    for i in range(len(boards)):
        for slot in range(SLOTS):
            count = boards[i, slot]
            for k in range(min(count, 0), max(count, 0)):
                _add_row(gradient[inputs[slot, k]], -1.0 if k < 0 else 1.0, errors[i])


@inner
def _along_play(
    sums: Array, layer: Array, inputs: Array, before: Array, after: Array, forward: bool
) -> None:
    """Add to `sums` the rows of the checkers that a play moved; or, backward, `sums` to them."""
    changed = slots_changed(before, after)
    while changed:
        slot, changed = lowest_bit(changed), without_lowest(changed)
        sign = 1.0 if after[slot] > before[slot] else -1.0
        for k in range(min(before[slot], after[slot]), max(before[slot], after[slot])):
            row = layer[inputs[slot, k]]
            _add_row(sums if forward else row, sign, row if forward else sums)


@kernel
def compare_plays(
    scores: Array,
    errors: tuple[Array, Array, Array],
    values: tuple[Array, Array, Array],
    boards: Array,
    plays: Array,
    liking: Array,
    scratch: Array,
    inputs: Array,
) -> None:
    """The small net's score for each play, and the cross-entropy's gradient against `liking`.

    `values` are its first layer's weights, that layer's sums for each board, and its attention;
    `errors` get the gradient of each. Plays with no liking at all are padding, and come last.
    """
    (weights, sums, attention), (weight_errors, sum_errors, attention_errors) = values, errors
    for i in range(len(boards)):
        count, best = int64(0), -np.inf
        while count < len(scratch) and liking[i, count] > 0:
            units = scratch[count]
            units[:] = 0
            _add_row(units, 1.0, sums[i])
            _along_play(units, weights, inputs, boards[i], plays[i, count], True)
            scores[i, count] = score_play(units, attention[i], len(units))
            count, best = count + 1, max(best, scores[i, count])
        total = 0.0
        for play in range(count):
            total += np.exp(scores[i, play] - best)

        heeded, heeded_errors = attention[i], attention_errors[i]
        for play in range(count):
            share = np.exp(max(scores[i, play] - best, -20)) / total
            miss = np.float32(share * (1 + _TETHER * best) - liking[i, play])
            units = scratch[play]
            for unit in range(len(units)):
                on = miss * np.float32(units[unit] > 0)
                heeded_errors[unit] += on * units[unit]
                units[unit] = on * heeded[unit]
            _add_row(sum_errors[i], 1.0, units)
            _along_play(units, weight_errors, inputs, boards[i], plays[i, play], False)
