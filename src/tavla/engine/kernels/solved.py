"""Reading the table of a solved game: one with at most three checkers a side."""

from math import comb

import numpy as np

from tavla.engine.kernels.jit import inner, int64
from tavla.engine.kernels.simd import lowest_bit, slots_with, without_lowest
from tavla.engine.layout import BAR, OUTCOMES, SIDE, Array

CERTAIN = 65535  # chances are stored as 16-bit fractions of this

RANKS = np.array([[comb(place + k, k + 1) for place in range(BAR + 1)] for k in range(3)])


@inner
def side_number(board: Array, side: int) -> int:
    """The rank of one side's checkers among all ways to place them, from off to the bar."""
    number = k = 0
    held = slots_with(board, 1) >> side & (2 << BAR) - 1
    while held:
        place = lowest_bit(held)
        for _ in range(board[side + place]):
            number, k = number + RANKS[k, place], k + 1
        held = without_lowest(held)
    return number


@inner
def look_up_solved(chances: Array, table: Array, board: Array) -> None:
    start = int64(0)
    entry = table[side_number(board, start), side_number(board, start + SIDE)]
    for outcome in range(OUTCOMES):
        chances[outcome] = entry[outcome] / CERTAIN
