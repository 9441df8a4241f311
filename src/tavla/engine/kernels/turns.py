"""Choosing plays without looking ahead: the step that search, rollouts and self-play repeat.

`prices` are what a gammon won, a backgammon won, a gammon lost and a backgammon lost add to a
plain result for the side that moves, where a plain win is 1; for money all four are 1.
"""

import numpy as np

from tavla.engine.kernels.boards import work_left
from tavla.engine.kernels.families import apply_rules, has_won, is_over, list_plays
from tavla.engine.kernels.jit import boolean, inner, int64, kernel
from tavla.engine.kernels.judge import in_tables, judge
from tavla.engine.kernels.nets import follow_step, read_root, score_play, small_width
from tavla.engine.kernels.simd import copy_board, flip_board
from tavla.engine.layout import (
    DECIDED,
    MAX_SHORTLIST,
    OUTCOMES,
    SIDE,
    TIE,
    WIN,
    Array,
    Record,
    Tables,
)

# Once the small net has seen a board, `scratch.reading` is whether the mover was to roll again.
# That reading serves all such rolls of the board.
_UNREAD = -1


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
def _enlist(scratch: Record, node: int, count: int, width: int) -> int:
    """Put a node in its place among the `width` best so far, and return how many there are."""
    place = count
    while place and scratch.score[scratch.shortlist[place - 1]] < scratch.score[node]:
        scratch.shortlist[place] = scratch.shortlist[place - 1]
        place -= 1
    scratch.shortlist[place] = node
    return min(count + 1, width)


@inner
def _sift(net: Record, scratch: Record, plays: tuple[int, int], sieve: tuple[int, float]) -> int:
    """Shortlist the small net's favourites: at most `width`, within `margin` of its best score."""
    (first, last), (width, margin) = plays, sieve
    for node in range(1, first):
        follow_step(scratch.sums[node], net, scratch, node)
    best = -np.inf
    for node in range(first, last):
        follow_step(scratch.sums[first], net, scratch, node)
        scratch.score[node] = score_play(scratch.sums[first], scratch.attention, small_width(net))
        best = max(best, scratch.score[node])
    count = int64(0)
    for node in range(first, last):
        if has_won(net, scratch.boards[node]):  # a win must never be overlooked
            scratch.score[node] = np.inf
        if not scratch.score[node] < best - margin:
            count = _enlist(scratch, node, count, width)
    return count


@inner
def _shortlist(
    net: Record,
    tables: Tables,
    scratch: Record,
    plays: tuple[int, int],
    prices: Array,
    again: bool,
    sieve: tuple[int, float],
) -> int:
    """Fill `scratch.shortlist` with the best of a range of nodes, in order; return how many."""
    first, last = plays
    sifted = last - first > 1 and net.has_small_net and not in_tables(tables, scratch.boards[0])
    if sifted and scratch.reading != int64(again):
        read_root(net, scratch, prices, again)
        scratch.reading = again

    count = int64(0)
    for place in range(_sift(net, scratch, plays, sieve) if sifted else last - first):
        node = int64(scratch.shortlist[place]) if sifted else first + place
        if again:
            flip_board(scratch.boards[node], scratch.boards[node])
        judge(scratch.chances[node], net, tables, scratch, scratch.boards[node])
        scratch.score[node] = _worth(scratch.chances[node], prices, again)
        count = _enlist(scratch, node, count, sieve[0])
    return count


@inner
def _take_turn(
    net: Record,
    tables: Tables,
    scratch: Record,
    board: Array,
    dice: tuple[int, int],
    prices: Array,
    sieve: tuple[int, float],
) -> tuple[int, bool]:
    """Shortlist the ends of a turn; return their number and whether the mover rolls again.

    A second die of 0 stands for a double that was named after a 1-2.
    """
    high, low = dice
    first, last, whole = list_plays(net, scratch, board, high, low or high)
    again = net.acey_deucey and whole and (dice == (2, 1) or low == 0)
    count = _shortlist(net, tables, scratch, (first, last), prices, again, sieve)
    if not (again and low) or is_over(net, scratch.boards[scratch.shortlist[0]]):
        return count, again

    # The 1-2 was chosen as if a roll came next. One play of each double is enough to name one.
    middle = scratch.spare[0]
    copy_board(middle, scratch.boards[scratch.shortlist[0]])
    best, best_score = 0, -np.inf
    scratch.reading = _UNREAD
    for attempt in range(1, 8):
        die, width = (attempt, 1) if attempt <= 6 else (best, sieve[0])
        first, last, again = list_plays(net, scratch, middle, die, die)
        count = _shortlist(net, tables, scratch, (first, last), prices, again, (width, sieve[1]))
        if scratch.score[scratch.shortlist[0]] > best_score:
            best, best_score = die, scratch.score[scratch.shortlist[0]]
    scratch.reading = _UNREAD
    return count, again


@kernel
def take_turns(
    net: Record,
    tables: Tables,
    scratch: Record,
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
        over = is_over(net, board)
        scratch.reading = _UNREAD
        for j in range(dice.shape[1]):
            if over:
                copy_board(scratch.boards[0], board)
                apply_rules(net, scratch.chances[0], board)
                scratch.shortlist[0], count, again[i, j] = 0, 1, True
            else:
                roll = int64(dice[i, j, 0]), int64(dice[i, j, 1])
                count, again[i, j] = _take_turn(net, tables, scratch, board, roll, prices[i], sieve)
            for place in range(results.shape[2]):
                node = scratch.shortlist[min(place, count - 1)]
                copy_board(results[i, j, place], scratch.boards[node])
                for outcome in range(OUTCOMES):
                    chances[i, j, place, outcome] = scratch.chances[node, outcome]


@kernel
def judge_plays(
    net: Record, tables: Tables, scratch: Record, board: Array, dice: tuple[int, int]
) -> tuple[int, int, bool]:
    """`list_plays`, with each play's chances in `scratch.chances`."""
    first, last, whole = list_plays(net, scratch, board, dice[0], dice[1])
    for node in range(first, last):
        judge(scratch.chances[node], net, tables, scratch, scratch.boards[node])
    return first, last, whole


@inner
def _tidiest(
    net: Record, tables: Tables, scratch: Record, plays: tuple[int, int], prices: Array
) -> int:
    """In a decided game: of the plays that are as good as any, the one that leaves least to do."""
    best = -np.inf
    for node in range(*plays):
        judge(scratch.chances[node], net, tables, scratch, scratch.boards[node])
        scratch.score[node] = _worth(scratch.chances[node], prices, boolean(False))
        best = max(best, scratch.score[node])
    tidiest, least = plays[0], np.inf
    for node in range(*plays):
        work = work_left(scratch.boards[node], int64(SIDE))
        if scratch.score[node] >= best - TIE and work < least:
            tidiest, least = node, work
    return tidiest


@kernel
def pick_play(
    net: Record,
    tables: Tables,
    scratch: Record,
    sieve: tuple[int, float],
    board: Array,
    dice: tuple[int, int],
    prices: Array,
    result: Array,
) -> int:
    """Write the board after the best play to `result`, and return its trail."""
    first, last, _ = list_plays(net, scratch, board, dice[0], dice[1])
    scratch.reading = _UNREAD
    _shortlist(net, tables, scratch, (first, last), prices, boolean(False), sieve)
    best = int64(scratch.shortlist[0])
    if not DECIDED < scratch.chances[best, WIN] < 1 - DECIDED:
        best = _tidiest(net, tables, scratch, (first, last), prices)
    copy_board(result, scratch.boards[best])
    return int64(scratch.trail[best])
