"""A position's chances without looking ahead: from the rules, a table, the cache or the net.

`tables` is (one-sided bear-off, two-sided bear-off, solved game); one that does not apply is empty.
"""

from typing import TypeAlias

import numpy as np

from tavla.engine.kernels.bearoff import look_up_bearoff
from tavla.engine.kernels.boards import board_key, last_checkers
from tavla.engine.kernels.jit import inner, kernel
from tavla.engine.kernels.nets import large_net
from tavla.engine.kernels.solved import look_up_solved
from tavla.engine.layout import (
    BAR,
    CACHE_ENTRIES,
    HOME,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    OFF,
    OUTCOMES,
    SIDE,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)

Tables: TypeAlias = tuple[Array, Array, Array]

_THEIR_HOME = BAR - HOME


@inner
def apply_rules(chances: Array, board: Array) -> None:
    """Replace a net's guesses by what is certain: the game is over, or a gammon is impossible."""
    mine, theirs = last_checkers(board)
    if mine == 0 or theirs == 0:
        chances[:] = 1
        chances[WIN] = mine == 0
    contact = mine + theirs > BAR
    gammon = min(chances[WIN_GAMMON], chances[WIN]) * (board[SIDE + OFF] == 0)
    gammoned = min(chances[LOSE_GAMMON], 1 - chances[WIN]) * (board[OFF] == 0)
    chances[WIN_GAMMON], chances[LOSE_GAMMON] = gammon, gammoned
    chances[WIN_BACKGAMMON] = min(chances[WIN_BACKGAMMON], gammon) * (
        contact | (theirs >= _THEIR_HOME)
    )
    chances[LOSE_BACKGAMMON] = min(chances[LOSE_BACKGAMMON], gammoned) * (
        contact | (mine >= _THEIR_HOME)
    )


@inner
def in_tables(tables: Tables, board: Array) -> bool:
    return len(tables[2]) > 0 or (len(tables[0]) > 0 and max(last_checkers(board)) <= HOME)


@inner
def judge(chances: Array, mind: Record, tables: Tables, desk: Record, board: Array) -> None:
    if min(last_checkers(board)) == 0:
        apply_rules(chances, board)
    elif len(tables[2]):
        look_up_solved(chances, tables[2], board)
    elif in_tables(tables, board):
        look_up_bearoff(chances, tables[0], tables[1], board)
    else:
        key = board_key(board) ^ mind.salt
        entry = desk.cache[key % np.uint64(CACHE_ENTRIES)]
        if entry.key == key:
            for outcome in range(OUTCOMES):
                chances[outcome] = entry.chances[outcome]
            return
        large_net(chances, mind, desk, board)
        apply_rules(chances, board)
        entry.key = key
        for outcome in range(OUTCOMES):
            entry.chances[outcome] = chances[outcome]


@kernel
def judge_boards(mind: Record, tables: Tables, desk: Record, boards: Array, out: Array) -> None:
    chances = desk.chances[0]
    for i in range(len(boards)):
        judge(chances, mind, tables, desk, boards[i])
        for outcome in range(OUTCOMES):
            out[i, outcome] = chances[outcome]
