"""From chances to equities with a cube, by Rick Janowski's model (1993), for money and matches.

Equity lies between that of a dead cube, which is never turned, and that of a live one, which is
always turned exactly at the take point. How far between is the cube's efficiency, which
`cube_net` judges.

`payoffs[side, size]` is what a single win, gammon and backgammon are worth to `side` with the
cube doubled `size` times, then the three losses. `live[side, size]` is whether it may double.
"""

import numpy as np

from tavla.engine.kernels.bearoff import TWO_SIDED_BOARDS, home_number
from tavla.engine.kernels.boards import count_pips, last_checkers
from tavla.engine.kernels.cube_net import add_premiums, describe_board, describe_side
from tavla.engine.kernels.jit import inner, int64, kernel
from tavla.engine.layout import (
    BAR,
    CENTRED,
    CUBE_SIZES,
    HOME,
    OWNED,
    SIDE,
    UNAVAILABLE,
    Array,
    Record,
)

# Take points depend on the redoubles above them, each a quarter as much as the one before.
REDOUBLES = 3
_TINY = 1e-12

_Corner = tuple[float, float]  # a winning chance and the equity there


@inner
def _between(low: _Corner, high: _Corner, win: float) -> float:
    return low[1] + (high[1] - low[1]) * (win - low[0]) / max(high[0] - low[0], _TINY)


@inner
def _reaches(low: _Corner, high: _Corner, equity: float) -> _Corner:
    share = (equity - low[1]) / max(high[1] - low[1], _TINY)
    return min(max(low[0] + (high[0] - low[0]) * share, 0.0), 1.0), equity


@inner
def _live_equity(lost: float, low: _Corner, high: _Corner, won: float, win: float) -> float:
    """Straight lines from a sure loss through the two corners, where a side cashes, to a win."""
    if win < low[0]:
        return _between((0.0, lost), low, win)
    return _between(high, (1.0, won), win) if win > high[0] else _between(low, high, win)


@inner
def _is_last_roll(board: Array) -> bool:
    """Whether any roll of the other side will end the game, so that the cube is dead."""
    is_race = sum(last_checkers(board)) <= BAR
    return is_race and count_pips(board, int64(SIDE)) <= 3 and board[SIDE + 1] < 3


@inner
def model_cube(
    values: Array,
    scratch: Record,
    chances: Array,
    payoffs: Array,
    live: Array,
    side: int,
    jacoby: bool,
) -> None:
    """A dead cube's values; and in `scratch`, a live one's premiums and each side's terms.

    `payoffs` and `live` begin at the cube's size.
    """
    win = np.float64(chances[0])
    wins, losses = max(win, _TINY), max(1 - win, _TINY)
    above_lost = above_won = 0.0
    above_low = above_high = (0.0, 0.0)
    for size in range(CUBE_SIZES + REDOUBLES - 1, -1, -1):
        pay = payoffs[size]
        won = pay[0] + (chances[1] * (pay[1] - pay[0]) + chances[2] * (pay[2] - pay[1])) / wins
        lost = pay[3] + (chances[3] * (pay[4] - pay[3]) + chances[4] * (pay[5] - pay[4])) / losses
        low, high = (0.0, lost), (1.0, won)
        if size < CUBE_SIZES + REDOUBLES - 1:
            # A side cashes where the other, owning the doubled cube, does no better by taking.
            if live[side, size]:
                high = _reaches(above_low, (1.0, above_won), pay[0])
            if live[1 - side, size]:
                low = _reaches((0.0, above_lost), above_high, pay[3])
            # At some scores its gammons are worth more there than the point, and it plays on.
            high = high[0], max(high[1], lost + high[0] * (won - lost))
            low = low[0], min(low[1], lost + low[0] * (won - lost))
        above_lost, above_low, above_high, above_won = lost, low, high, won
        if size >= CUBE_SIZES:
            continue
        dead = lost + win * (won - lost)
        for place in range(3):
            floor = (0.0, lost) if place == OWNED else low
            ceiling = (1.0, won) if place == UNAVAILABLE else high
            values[size, place] = dead
            scratch.premiums[size, place] = _live_equity(lost, floor, ceiling, won, win) - dead
        if jacoby and size == 0:  # with the cube in the centre, every game is a single one
            dead = values[size, CENTRED] = pay[3] + win * (pay[0] - pay[3])
            scratch.premiums[size, CENTRED] = _live_equity(pay[3], low, high, pay[0], win) - dead
        terms, single = scratch.cube_terms[size], max((pay[0] - pay[3]) / 2, _TINY)
        describe_side(terms[0:], live[side, size], win - high[0], (won - pay[0]) / single)
        describe_side(terms[3:], live[1 - side, size], low[0] - win, (pay[3] - lost) / single)


@kernel
def estimate_values(
    values: Array,
    net: tuple[Array, Array],
    scratch: Record,
    boards: Array,
    chances: Array,
    sides: Array,
    sizes: Array,
    payoffs: Array,
    live: Array,
    two_sided: Array,
    jacoby: bool,
) -> None:
    """Cube values if the side on roll does not double now. `two_sided` is empty unless it holds."""
    start = int64(0)
    for i in range(len(boards)):
        board, side, first = boards[i], int64(sides[i]), sizes[i]
        pay = payoffs[side, first:]
        model_cube(values[i], scratch, chances[i], pay, live[:, first:], side, jacoby)
        if (live[0, first] or live[1, first]) and not _is_last_roll(board):
            describe_board(scratch, board, chances[i, 0], jacoby)
            add_premiums(values[i], net, scratch)
        mine, theirs = last_checkers(board)
        if len(two_sided) and min(mine, theirs) > 0 and max(mine, theirs) <= HOME:
            mover, other = home_number(board, start), home_number(board, start + SIDE)
            if max(mover, other) < TWO_SIDED_BOARDS and chances[i, 1] + chances[i, 3] == 0:
                for size in range(CUBE_SIZES):
                    for place in range(3):
                        exact = two_sided[mover, other, place]
                        values[i, size, place] = exact * payoffs[side, first + size, 0]


@kernel
def decide_cube(
    values: Array, sides: Array, sizes: Array, again: Array, payoffs: Array, live: Array
) -> None:
    """Let the side on roll double wherever that is better, and the other pass.

    Then, unless it is on roll `again`, turn the values to the view of the side that moved last.
    """
    for i in range(len(values)):
        for size in range(CUBE_SIZES - 1):
            if live[sides[i], sizes[i] + size]:
                cash = payoffs[sides[i], sizes[i] + size, 0]
                doubled = min(values[i, size + 1, UNAVAILABLE], cash)
                for place in (OWNED, CENTRED):
                    values[i, size, place] = max(values[i, size, place], doubled)
        for size in range(0 if again[i] else CUBE_SIZES):
            row = values[i, size]
            row[OWNED], row[CENTRED], row[UNAVAILABLE] = (
                -row[UNAVAILABLE],
                -row[CENTRED],
                -row[OWNED],
            )
