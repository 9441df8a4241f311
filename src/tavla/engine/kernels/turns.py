"""Choosing plays without looking ahead: the step that search, rollouts and self-play repeat.

`prices` are what a gammon won, a backgammon won, a gammon lost and a backgammon lost add to a
plain result for the side that moves, where a plain win is 1; for money all four are 1.
"""

import numpy as np

from tavla.engine.kernels.boards import last_checkers, work_left
from tavla.engine.kernels.jit import boolean, inner, int64, kernel
from tavla.engine.kernels.judge import Tables, apply_rules, in_tables, judge
from tavla.engine.kernels.moves import all_off, list_plays
from tavla.engine.kernels.nets import follow_step, score_play, survey
from tavla.engine.kernels.simd import copy_board, flip_board
from tavla.engine.layout import DECIDED, MAX_SHORTLIST, OUTCOMES, SIDE, TIE, WIN, Array, Record


@inner
def _worth(chances: Array, prices: Array, again: bool) -> float:
    """Cubeless equity for the side that has just moved; `again` if it is also on roll."""
    won, lost = (1, 3) if again else (3, 1)
    worth: float = (
        (2 * chances[0] - 1) * (1 if again else -1)
        + (prices[0] * chances[won] + prices[1] * chances[won + 1])
        - (prices[2] * chances[lost] + prices[3] * chances[lost + 1])
    )
    return worth


@inner
def _enlist(desk: Record, node: int, count: int, width: int) -> int:
    """Put a node in its place among the `width` best so far, and return how many there are."""
    place = count
    while place and desk.score[desk.shortlist[place - 1]] < desk.score[node]:
        desk.shortlist[place] = desk.shortlist[place - 1]
        place -= 1
    desk.shortlist[place] = node
    return min(count + 1, width)


@inner
def _sift(mind: Record, desk: Record, plays: tuple[int, int], sieve: tuple[int, float]) -> int:
    """Shortlist the small net's favourites: at most `width`, within `margin` of its best score."""
    (first, last), (width, margin) = plays, sieve
    for node in range(1, first):
        follow_step(desk.sums[node], mind, desk, node)
    best = -np.inf
    for node in range(first, last):
        follow_step(desk.sums[first], mind, desk, node)
        desk.score[node] = score_play(desk.sums[first], desk.attention)
        best = max(best, desk.score[node])
    count = int64(0)
    for node in range(first, last):
        if all_off(desk.boards[node]):  # a win must never be overlooked
            desk.score[node] = np.inf
        if not desk.score[node] < best - margin:
            count = _enlist(desk, node, count, width)
    return count


@inner
def _shortlist(
    mind: Record,
    tables: Tables,
    desk: Record,
    plays: tuple[int, int],
    prices: Array,
    again: bool,
    sieve: tuple[int, float],
) -> int:
    """Fill `desk.shortlist` with the best of a range of nodes, best first; return their number."""
    first, last = plays
    sifted = last - first > 1 and mind.has_small_net and not in_tables(tables, desk.boards[0])
    if sifted and (again or not desk.surveyed):
        survey(mind, desk, prices, again)
        desk.surveyed = not again  # one survey serves all the ordinary rolls of a board

    count = int64(0)
    for place in range(_sift(mind, desk, plays, sieve) if sifted else last - first):
        node = int64(desk.shortlist[place]) if sifted else first + place
        if again:
            flip_board(desk.boards[node], desk.boards[node])
        judge(desk.chances[node], mind, tables, desk, desk.boards[node])
        desk.score[node] = _worth(desk.chances[node], prices, again)
        count = _enlist(desk, node, count, sieve[0])
    return count


@inner
def _take_turn(
    mind: Record,
    tables: Tables,
    desk: Record,
    board: Array,
    dice: tuple[int, int],
    prices: Array,
    sieve: tuple[int, float],
) -> tuple[int, bool]:
    """Shortlist the ends of a turn; return their number and whether the mover rolls again.

    A second die of 0 stands for a double that was named after a 1-2.
    """
    high, low = dice
    first, last, whole = list_plays(desk, board, high, low or high, mind.all_or_nothing)
    again = mind.acey_deucey and whole and (dice == (2, 1) or low == 0)
    count = _shortlist(mind, tables, desk, (first, last), prices, again, sieve)
    if not (again and low) or min(last_checkers(desk.boards[desk.shortlist[0]])) == 0:
        return count, again

    # The 1-2 was chosen as if a roll came next. Now try each double, then return to the best.
    middle = desk.spare[0]
    copy_board(middle, desk.boards[desk.shortlist[0]])
    best, best_score = 0, -np.inf
    desk.surveyed = False
    for attempt in range(1, 8):
        if attempt == 7 and best == 6:
            break
        die = attempt if attempt <= 6 else best
        first, last, again = list_plays(desk, middle, die, die, mind.all_or_nothing)
        count = _shortlist(mind, tables, desk, (first, last), prices, again, sieve)
        if desk.score[desk.shortlist[0]] > best_score:
            best, best_score = die, desk.score[desk.shortlist[0]]
    desk.surveyed = False
    return count, again


@kernel
def take_turns(
    mind: Record,
    tables: Tables,
    desk: Record,
    sieve: tuple[int, float],
    boards: Array,
    dice: Array,
    prices: Array,
    results: Array,
    chances: Array,
    again: Array,
) -> None:
    """For board i and its roll j, write the best plays to `results[i, j]`, best first.

    A short list is padded with its last play. A finished game stays as it is.
    """
    sieve = min(sieve[0], MAX_SHORTLIST), sieve[1]
    for i in range(len(boards)):
        board = boards[i]
        over = min(last_checkers(board)) == 0
        desk.surveyed = False
        for j in range(dice.shape[1]):
            if over:
                copy_board(desk.boards[0], board)
                apply_rules(desk.chances[0], board)
                desk.shortlist[0], count, again[i, j] = 0, 1, True
            else:
                roll = int64(dice[i, j, 0]), int64(dice[i, j, 1])
                count, again[i, j] = _take_turn(mind, tables, desk, board, roll, prices[i], sieve)
            for place in range(results.shape[2]):
                node = desk.shortlist[min(place, count - 1)]
                copy_board(results[i, j, place], desk.boards[node])
                for outcome in range(OUTCOMES):
                    chances[i, j, place, outcome] = desk.chances[node, outcome]


@kernel
def judge_plays(
    mind: Record, tables: Tables, desk: Record, board: Array, dice: tuple[int, int]
) -> tuple[int, int, bool]:
    """`list_plays`, with each play's chances in `desk.chances`."""
    first, last, whole = list_plays(desk, board, dice[0], dice[1], mind.all_or_nothing)
    for node in range(first, last):
        judge(desk.chances[node], mind, tables, desk, desk.boards[node])
    return first, last, whole


@inner
def _tidiest(
    mind: Record, tables: Tables, desk: Record, plays: tuple[int, int], prices: Array
) -> int:
    """In a decided game: of the plays that are as good as any, the one that leaves least to do."""
    best = -np.inf
    for node in range(*plays):
        judge(desk.chances[node], mind, tables, desk, desk.boards[node])
        desk.score[node] = _worth(desk.chances[node], prices, boolean(False))
        best = max(best, desk.score[node])
    tidiest, least = plays[0], np.inf
    for node in range(*plays):
        work = work_left(desk.boards[node], int64(SIDE))
        if desk.score[node] >= best - TIE and work < least:
            tidiest, least = node, work
    return tidiest


@kernel
def pick_play(
    mind: Record,
    tables: Tables,
    desk: Record,
    sieve: tuple[int, float],
    board: Array,
    dice: tuple[int, int],
    prices: Array,
    result: Array,
) -> int:
    """Write the board after the best play to `result`, and return its trail."""
    first, last, _ = list_plays(desk, board, dice[0], dice[1], mind.all_or_nothing)
    desk.surveyed = False
    _shortlist(mind, tables, desk, (first, last), prices, boolean(False), sieve)
    best = int64(desk.shortlist[0])
    if not DECIDED < desk.chances[best, WIN] < 1 - DECIDED:
        best = _tidiest(mind, tables, desk, (first, last), prices)
    copy_board(result, desk.boards[best])
    return int64(desk.trail[best])
