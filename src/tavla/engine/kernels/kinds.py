"""The kinds of backgammon game. Slow ones have their own large net, and each kind its own head."""

from tavla.engine.kernels.boards import count_pips, last_checkers
from tavla.engine.kernels.jit import inner, int64
from tavla.engine.kernels.simd import count_bits, slots_with
from tavla.engine.kernels.tactics import HOME_BOARD
from tavla.engine.layout import BAR, OFF, SIDE, Array

_THEIR_HOME = HOME_BOARD << 18
_BACK = (1 << SIDE) - (1 << 19)  # their home, the bar and the waiting checkers
_ANCHORS = _THEIR_HOME | 1 << 18
_MIDPOINT = 13
_BEHIND = 15  # pips; Nackgammon begins with two anchors, and is no back game yet
_OUT_OF_PLAY = 6


@inner
def _plays_back_game(board: Array, side: int) -> bool:
    anchors = count_bits(slots_with(board, 2) >> side & _THEIR_HOME)
    return anchors >= 2 and count_pips(board, side) - count_pips(board, side ^ SIDE) >= _BEHIND


@inner
def _is_caught(board: Array, side: int, last: int) -> bool:
    """A checker is far behind, and many are off or buried: a late hit, or a crashed board."""
    out_of_play: int = board[side + OFF] + board[side + 1] + board[side + 2]
    return last >= _MIDPOINT and out_of_play >= _OUT_OF_PLAY


@inner
def is_slow(board: Array) -> bool:
    mover, other = int64(0), int64(SIDE)
    last, their_last = last_checkers(board)
    return last + their_last > BAR and (
        _is_caught(board, mover, last)
        or _is_caught(board, other, their_last)
        or _plays_back_game(board, mover)
        or _plays_back_game(board, other)
    )


@inner
def _back_checkers(board: Array, side: int) -> int:
    """0 if they have all left, 2 if they hold an anchor, and otherwise 1."""
    if slots_with(board, 2) >> side & _ANCHORS:
        return int64(2)
    return int64(slots_with(board, 1) >> side & _BACK != 0)


@inner
def kind_of_game(board: Array, slow: bool) -> int:
    """Which head of a large net values the board; `layout.HEADS` counts them."""
    mover, other = int64(0), int64(SIDE)
    if slow:
        return int64(_plays_back_game(board, mover) or _plays_back_game(board, other))
    return 3 * _back_checkers(board, mover) + _back_checkers(board, other)
