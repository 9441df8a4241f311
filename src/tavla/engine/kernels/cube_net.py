"""The cube's net: how efficient the cube is in a position, for each place that it can be in.

It sees the features of the large net, and `terms` that say where the position lies between the
two sides' cash points at this score. Only the terms change with the size of the cube.
"""

from tavla.engine.kernels.boards import count_pips
from tavla.engine.kernels.features import describe
from tavla.engine.kernels.jit import inner, int64
from tavla.engine.kernels.simd import add_scaled, load, multiply, relu, sum_of_lanes
from tavla.engine.layout import (
    CUBE_SIZES,
    CUBE_TERMS,
    CUBE_UNITS,
    FEATURES,
    SIDE,
    Array,
    Record,
)

_WINDOW = 0.2  # about how far in winning chances a side is from its cash point when it may double


@inner
def describe_side(terms: Array, live: bool, past_cash_point: float, gammon_bonus: float) -> None:
    """Three terms. The bonus is what its gammons add to a win, as a share of a single game."""
    terms[0] = live
    terms[1] = live * min(max(past_cash_point / _WINDOW, -2.0), 2.0)
    terms[2] = min(gammon_bonus, 2.0)


@inner
def describe_board(scratch: Record, board: Array, win: float, jacoby: bool) -> None:
    """The features, and the terms that follow both sides' three."""
    describe(scratch, scratch.inputs, board)  # any record does as the game: these need no switch
    pips, their_pips = count_pips(board, int64(0)), count_pips(board, int64(SIDE))
    for size in range(CUBE_SIZES):
        terms = scratch.cube_terms[size]
        terms[6], terms[7] = 2 * win - 1, jacoby and size == 0
        terms[8], terms[9] = pips / 100, 20 / (20 + pips + their_pips)  # the end is near


@inner
def add_premiums(values: Array, net: tuple[Array, Array], scratch: Record) -> None:
    """Add to a dead cube's values the share of a live one's premium that the net expects."""
    first, last = net
    shared = load(first, (FEATURES + CUBE_TERMS) * CUBE_UNITS, CUBE_UNITS)
    for row in range(FEATURES):
        shared = add_scaled(shared, scratch.inputs[row], load(first, row * CUBE_UNITS, CUBE_UNITS))
    for size in range(CUBE_SIZES):
        units = shared
        for term in range(CUBE_TERMS):
            weights = load(first, (FEATURES + term) * CUBE_UNITS, CUBE_UNITS)
            units = add_scaled(units, scratch.cube_terms[size, term], weights)
        for place in range(3):
            heard = multiply(relu(units), load(last[place], 0, CUBE_UNITS))
            efficiency = sum_of_lanes(heard) + last[place, CUBE_UNITS]
            values[size, place] += min(max(efficiency, 0.0), 1.0) * scratch.premiums[size, place]
