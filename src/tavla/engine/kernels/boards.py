"""Small questions about one board."""

import numpy as np

from tavla.engine.kernels.jit import inner, int64, kernel
from tavla.engine.kernels.simd import board_word, highest_bit, slots_changed, slots_held
from tavla.engine.layout import (
    BAR,
    HEAD,
    HOME,
    LOSE_GAMMON,
    MAX_CHECKERS,
    OFF,
    PINNED,
    SIDE,
    SLOTS,
    WAITING,
    WIN,
    WIN_GAMMON,
    Array,
)

POINTS = (1 << BAR) - 2  # bits 1 to 24
IN_PLAY = POINTS | 1 << BAR | 1 << WAITING


@inner
def last_checkers(board: Array) -> tuple[int, int]:
    """How far from off each side's last checker is; 0 when it has none left."""
    held = slots_held(board)
    mover, other = highest_bit(held & IN_PLAY | 1), highest_bit(held >> SIDE | 1)
    return min(mover, BAR), min(other, BAR)


@inner
def open_sources(own: int, closed: int, die: int) -> int:
    """The points of `own` from which a die lands on an open point, or bears off."""
    sources: int = own & (POINTS & ~closed) << die
    if 0 < own < 2 << HOME:
        sources |= own & 1 << min(die, highest_bit(own))
    return sources


@inner
def settle_chances(chances: Array, board: Array) -> None:
    """What every family is sure of: all off wins, and one checker off saves the gammon."""
    mine, theirs = last_checkers(board)
    if mine == 0 or theirs == 0:
        chances[:] = 1
        chances[WIN] = mine == 0
    chances[WIN_GAMMON] = min(chances[WIN_GAMMON], chances[WIN]) * (board[SIDE + OFF] == 0)
    chances[LOSE_GAMMON] = min(chances[LOSE_GAMMON], 1 - chances[WIN]) * (board[OFF] == 0)


@inner
def count_pips(board: Array, side: int) -> int:
    pips = BAR * board[side + WAITING]
    for point in range(1, BAR + 1):
        pips += point * board[side + point]
    return int(pips)


@inner
def work_left(board: Array, side: int) -> int:
    """What orders the plays of a decided game, least first: get home, bear off, waste no pips."""
    if board[(side ^ SIDE) + HEAD] == PINNED and board[side + HEAD] == 0:
        return int64(0)  # Plakoto's mother rule has ended it
    crossovers = outside = pips = squares = 0
    for slot in range(1, WAITING + 1):
        count, point = abs(board[side + slot]), min(slot, BAR)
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


@kernel
def list_distinct(firsts: Array, places: Array, seen: Array, boards: Array, tags: Array) -> int:
    """Where each board first comes with its tag, and each one's place in that list. How many?

    `seen` is a hash table of places. A clash in it only lists a board twice.
    """
    count = int64(0)
    for i in range(len(boards)):
        entry = (board_key(boards[i]) + np.uint64(tags[i])) % np.uint64(len(seen))
        firsts[count] = i
        twin = firsts[seen[entry]]
        if twin == i or tags[twin] != tags[i] or slots_changed(boards[twin], boards[i]):
            seen[entry], count = count, count + 1
        places[i] = seen[entry]
    return count
