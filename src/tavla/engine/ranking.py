"""Putting the plays of one roll in order, looking deeper only at those that could be best."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tavla.engine.judge import WIDE_SIEVE, Plays
from tavla.engine.kernels.boards import list_work_left
from tavla.engine.layout import DECIDED, TIE, WIN, Array, flip_boards
from tavla.engine.levels import Filter
from tavla.engine.search import Ends, Search

_NAMED_DOUBLES = np.array([(die, 0) for die in range(1, 7)])
_DIGITS = 12  # equities that agree so far differ only by the order in which they were summed

# Takes some plays, their equities and those that must be told exactly; may give better values.
RollOut = Callable[[Ends, Array, Sequence[int]], tuple[Array, Array] | None]


class Ranking(NamedTuple):
    """All but `order` are indexed as the plays were."""

    order: Array
    equities: Array
    chances: Array
    plies: Array


def ends_of(search: Search, plays: Plays, dice: tuple[int, int], named: bool) -> Ends:
    """Where the turn ends after each play. In Acey-Deucey that may be after its best double."""
    count = len(plays.boards)
    if not (search.judge.variant.acey_deucey and plays.whole and (named or dice == (2, 1))):
        return Ends(plays.boards, plays.chances, np.zeros(count, bool))
    boards = flip_boards(plays.boards)
    if named:
        return Ends(boards, search.judge.chances(boards), np.ones(count, bool))
    ends = named_doubles(search, boards)
    best = search.equities(ends, 0)[0].reshape(count, 6).argmax(axis=1)
    return ends.take(6 * np.arange(count) + best)


def named_doubles(search: Search, boards: Array) -> Ends:
    """The best play of each of the six doubles on each board."""
    dice = np.tile(_NAMED_DOUBLES, (len(boards), 1))
    prices = search.cube.prices[0, 0]
    return Ends.of(search.judge.take_turns(boards.repeat(6, axis=0), dice, prices, WIDE_SIEVE))


def rank(
    search: Search,
    ends: Ends,
    filters: Sequence[Filter],
    at_least: int,
    include: Sequence[int] = (),
    roll_out: RollOut | None = None,
) -> Ranking:
    """`at_least` plays, and those to `include`, go to full depth; with 0, a clear best does not.

    `roll_out` takes the place of the last ply. Plays after which the other side can cash are all
    worth the same, but a person may not double, so their cubeless equities tell them apart.
    """
    equities, chances = search.equities(ends, 0)
    cubeless, plies = search.cube.cubeless(chances), np.zeros(len(equities), int)
    left = np.arange(len(equities))
    for depth, (most, within) in enumerate(filters, start=1):
        left = left[np.lexsort((-cubeless[left], -equities[left].round(_DIGITS)))]
        behind = np.maximum(equities[left[0]] - equities[left], cubeless[left[0]] - cubeless[left])
        close = min(np.count_nonzero(behind <= within), most)
        left = left[np.argsort(behind > within, kind="stable")]
        if close == 1 and not at_least:
            break
        kept = left[: max(close, at_least)].tolist()
        left = np.array(kept + [play for play in include if play not in kept])
        if roll_out and depth == len(filters):
            told = [i for i, play in enumerate(left) if i < at_least or play in include]
            if not (found := roll_out(ends.take(left), equities[left], told)):
                break
        else:
            found = search.equities(ends.take(left), depth)
            # Not from a rollout's chances: its games end at the cash, and so see less far.
            cubeless[left] = search.cube.cubeless(found[1])
        deeper, chances[left] = found
        # Those left behind keep their distance from the leader, so that all stay comparable.
        equities += deeper[0] - equities[left[0]]
        equities[left], plies[left] = deeper, depth

    equities = equities.round(_DIGITS)
    order = np.lexsort((-cubeless, -plies, -equities))
    if not DECIDED < chances[order[0], WIN] < 1 - DECIDED:
        tied = equities >= equities[order[0]] - TIE
        equities[tied] = equities[order[0]]
        work = np.empty(len(equities), np.int64)
        list_work_left(work, ends.boards, ends.again)
        order = np.lexsort((work, -equities))
    return Ranking(order, equities, chances, plies)
