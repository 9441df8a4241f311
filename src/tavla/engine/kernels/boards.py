"""Small questions about one board."""

import numpy as np

from tavla.engine.kernels.jit import inner, int64, kernel
from tavla.engine.kernels.simd import board_word, highest_bit, slots_with
from tavla.engine.layout import BAR, HOME, MAX_CHECKERS, OFF, SIDE, SLOTS, WAITING, Array

POINTS = (1 << BAR) - 2  # bits 1 to 24
IN_PLAY = POINTS | 1 << BAR | 1 << WAITING


@inner
def last_checkers(board: Array) -> tuple[int, int]:
    """How far from off each side's last checker is; 0 when it has none left."""
    held = slots_with(board, 1)
    mover, other = highest_bit(held & IN_PLAY | 1), highest_bit(held >> SIDE | 1)
    return min(mover, BAR), min(other, BAR)


@inner
def count_pips(board: Array, side: int) -> int:
    pips = BAR * board[side + WAITING]
    for point in range(1, BAR + 1):
        pips += point * board[side + point]
    return int(pips)


@inner
def work_left(board: Array, side: int) -> int:
    """What orders the plays of a decided game, least first: get home, bear off, waste no pips."""
    crossovers = outside = pips = squares = 0
    for slot in range(1, WAITING + 1):
        count, point = board[side + slot], min(slot, BAR)
        crossovers += count * ((point - 1) // HOME)
        outside += count * max(point - HOME, 0)
        pips, squares = pips + count * point, squares + count * point**2
    left = MAX_CHECKERS - board[side + OFF]
    return int64(crossovers << 40 | outside << 30 | left << 25 | pips << 15 | squares)


@kernel
def list_work_left(out: Array, boards: Array, again: Array) -> None:
    """For the side that has just moved; `again` where it is also on roll."""
    for i in range(len(boards)):
        out[i] = work_left(boards[i], int64(0 if again[i] else SIDE))


@inner
def board_key(board: Array) -> np.uint64:
    """A 64-bit hash."""
    key = np.uint64(0)
    for slot in range(0, SLOTS, 8):
        key = (key ^ board_word(board, slot)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return key
