"""Computing and reading the bear-off tables.

A home board's number is its rank among all ways to put up to 15 checkers on six points. Boards
with fewer checkers come first, and every step leads to a lower number.
"""

from math import comb

import numpy as np

from tavla.engine.kernels.jit import inner, int64, kernel
from tavla.engine.layout import (
    CENTRED,
    HOME,
    LOSE_GAMMON,
    MAX_CHECKERS,
    OFF,
    OWNED,
    ROLL_ODDS,
    ROLLS,
    SIDE,
    UNAVAILABLE,
    WIN,
    WIN_GAMMON,
    Array,
)

ONE_SIDED_BOARDS = comb(MAX_CHECKERS + HOME, HOME)
TWO_SIDED_BOARDS = comb(6 + HOME, HOME)

# A one-sided row: the chance of needing exactly n rolls to bear off all, then to bear off one.
ALL_OFF_ROLLS, FIRST_OFF_ROLLS = 32, 8
# A two-sided entry: the mover's equity if it does not double now, by the cube's place; then this.
CUBELESS = 3

RANKS = np.array([[comb(n + k, k + 1) for n in range(MAX_CHECKERS + 1)] for k in range(HOME)])


@inner
def home_number(board: Array, side: int) -> int:
    number = checkers = 0
    for k in range(HOME):
        checkers += board[side + HOME - k]
        number += RANKS[k, checkers]
    return number


@inner
def look_up_bearoff(chances: Array, one_sided: Array, two_sided: Array, board: Array) -> None:
    """Chances when both sides have all their checkers home."""
    start = int64(0)
    mover, other = home_number(board, start), home_number(board, start + SIDE)
    mine, theirs = one_sided[mover], one_sided[other]
    win = gammon = gammoned = done = they_are_done = 0.0
    for rolls in range(1, ALL_OFF_ROLLS):
        win += mine[rolls] * (1 - they_are_done)
        if rolls < FIRST_OFF_ROLLS:
            gammoned += mine[ALL_OFF_ROLLS + rolls] * they_are_done
            gammon += theirs[ALL_OFF_ROLLS + rolls] * (done + mine[rolls])
        done += mine[rolls]
        they_are_done += theirs[rolls]
    if max(mover, other) < TWO_SIDED_BOARDS:
        win = (two_sided[mover, other, CUBELESS] + 1) / 2
    chances[:] = 0
    chances[WIN] = min(max(win, 0), 1)
    chances[WIN_GAMMON] = gammon * (board[SIDE + OFF] == 0)
    chances[LOSE_GAMMON] = gammoned * (board[OFF] == 0)


@inner
def _list_results(out: Array, steps: Array, number: int, high: int, low: int) -> int:
    """The boards that a roll can lead to. `steps[board, die - 1, point - 1]` is -1 if illegal."""
    count = 0
    for first, second in ((high - 1, low - 1), (low - 1, high - 1)):
        for a in range(HOME):
            one = steps[number, first, a]
            for b in range(a + 1 if one >= 0 else 0):
                two = steps[one, second, b]
                if high != low and two >= 0:
                    out[count], count = two, count + 1
                for c in range(b + 1 if high == low and two >= 0 else 0):
                    three = steps[two, first, c]
                    for d in range(c + 1 if three >= 0 else 0):
                        if steps[three, first, d] >= 0:
                            out[count], count = steps[three, first, d], count + 1
        if high == low:
            break
    return count


@kernel
def fill_one_sided(table: Array, steps: Array, checkers: Array, means: Array, out: Array) -> None:
    """Each roll is played to need the fewest rolls on average, for each of the two aims."""
    table[0, 0] = 1
    for number in range(1, len(table)):
        for roll in range(len(ROLLS)):
            odds = ROLL_ODDS[roll]
            count = _list_results(out, steps, number, ROLLS[roll, 0], ROLLS[roll, 1])
            fastest = safest = out[0]
            saved = False
            for result in out[:count]:
                saved |= checkers[result] < checkers[number]
                fastest = result if means[result, 0] < means[fastest, 0] else fastest
                safest = result if means[result, 1] < means[safest, 1] else safest
            means[number, 0] += odds * (1 + means[fastest, 0])
            for rolls in range(1, ALL_OFF_ROLLS):
                table[number, rolls] += odds * table[fastest, rolls - 1]
            means[number, 1] += odds * (1 if saved else 1 + means[safest, 1])
            if saved:
                table[number, ALL_OFF_ROLLS + 1] += odds
            else:
                for rolls in range(ALL_OFF_ROLLS + 2, ALL_OFF_ROLLS + FIRST_OFF_ROLLS):
                    table[number, rolls] += odds * table[safest, rolls - 1]


@kernel
def fill_two_sided(table: Array, steps: Array, results: Array, counts: Array) -> None:
    """Exact money equities. Every play lowers the sum of the two numbers, which gives the order."""
    size = len(table)
    for number in range(1, size):
        table[0, number], table[number, 0] = 1, -1
        for roll in range(len(ROLLS)):
            high, low = ROLLS[roll, 0], ROLLS[roll, 1]
            counts[number, roll] = _list_results(results[number, roll], steps, number, high, low)
    for total in range(2, 2 * size - 1):
        for mover in range(max(1, total - size + 1), min(total, size)):
            other = total - mover
            for roll in range(len(ROLLS)):
                owned = centred = unavailable = cubeless = 1.0
                for result in results[mover, roll, : counts[mover, roll]]:
                    reply = table[other, result]
                    doubled = min(2 * reply[UNAVAILABLE], 1)
                    owned = min(owned, reply[UNAVAILABLE])
                    centred = min(centred, max(reply[CENTRED], doubled))
                    unavailable = min(unavailable, max(reply[OWNED], doubled))
                    cubeless = min(cubeless, reply[CUBELESS])
                for cube, equity in enumerate((owned, centred, unavailable, cubeless)):
                    table[mover, other, cube] -= ROLL_ODDS[roll] * equity
