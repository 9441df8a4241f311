"""Choosing plays without looking ahead: the step that search, rollouts and self-play repeat.

`prices` are what a gammon won, a backgammon won, a gammon lost and a backgammon lost add to a
plain result for the side that moves, where a plain win is 1; for money all four are 1.
"""

import numpy as np

from tavla.engine.kernels.boards import last_checkers
from tavla.engine.kernels.jit import boolean, inner, int64, kernel
from tavla.engine.kernels.judge import Tables, apply_rules, in_tables, judge
from tavla.engine.kernels.moves import list_plays
from tavla.engine.kernels.nets import finish_small_net, start_small_net, update_small_net
from tavla.engine.kernels.simd import copy_board, flip_board
from tavla.engine.layout import MAX_SHORTLIST, OUTCOMES, Array, Record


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
def _shortlist(
    mind: Record,
    tables: Tables,
    desk: Record,
    plays: tuple[int, int],
    prices: Array,
    again: bool,
    sieve: tuple[int, float],
) -> int:
    """Fill `desk.shortlist` with the best of a range of nodes, best first; return their number.

    The small net passes on at most `width` plays, within `margin` of its favourite.
    """
    (first, last), (width, margin) = plays, sieve
    if again:
        for node in range(last):
            flip_board(desk.boards[node], desk.boards[node])

    # 1. Score every play cheaply.
    exact = last - first == 1 or in_tables(tables, desk.boards[0])
    if not exact:
        start_small_net(mind, desk)
        for node in range(1, first):
            update_small_net(desk.sums[node], mind, desk, node)
    count = int64(0)
    for node in range(first, last):
        chances = desk.chances[node]
        if exact:
            judge(chances, mind, tables, desk, desk.boards[node])
        else:
            update_small_net(desk.sums[first], mind, desk, node)
            finish_small_net(chances, mind, desk, desk.sums[first])
            apply_rules(chances, desk.boards[node])
        desk.score[node] = _worth(chances, prices, again)
    for node in range(first, last):
        count = _enlist(desk, node, count, width)
    if exact:
        return count

    # 2. Ask the large net about those that are close, and sort them anew.
    floor = desk.score[desk.shortlist[0]] - margin
    for place in range(count):
        node = int64(desk.shortlist[place])
        if desk.score[node] < floor:
            return place
        judge(desk.chances[node], mind, tables, desk, desk.boards[node])
        desk.score[node] = _worth(desk.chances[node], prices, again)
        _enlist(desk, node, place, width)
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
    for attempt in range(1, 8):
        die = attempt if attempt <= 6 else best
        first, last, again = list_plays(desk, middle, die, die, mind.all_or_nothing)
        count = _shortlist(mind, tables, desk, (first, last), prices, again, sieve)
        if desk.score[desk.shortlist[0]] > best_score:
            best, best_score = die, desk.score[desk.shortlist[0]]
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
) -> tuple[int, float]:
    """Write the board after the best play to `result`; return its trail and its chance to lose."""
    first, last, _ = list_plays(desk, board, dice[0], dice[1], mind.all_or_nothing)
    _shortlist(mind, tables, desk, (first, last), prices, boolean(False), sieve)
    best = desk.shortlist[0]
    copy_board(result, desk.boards[best])
    return desk.trail[best], desk.chances[best, 0]
