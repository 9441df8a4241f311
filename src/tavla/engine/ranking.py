"""Putting the plays of one roll in order, looking deeper only at those that could be best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tavla.engine.judge import WIDE_SIEVE, Plays
from tavla.engine.layout import BAR, HOME, OFF, SIDE, WAITING, WIN, Array, flip_boards
from tavla.engine.levels import Filter
from tavla.engine.search import Ends, Search

DECIDED = 0.001  # a side with less chance than this has lost
_TIE = 0.0003

_NAMED_DOUBLES = np.array([(die, 0) for die in range(1, 7)])
_DISTANCES = np.minimum(np.arange(SIDE), BAR) * (np.arange(SIDE) <= WAITING)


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
) -> Ranking:
    """`at_least` plays, and those to `include`, go to full depth; with 0, a clear best does not."""
    equities, chances = search.equities(ends, 0)
    plies = np.zeros(len(equities), int)
    left = np.arange(len(equities))
    for depth, (most, within) in enumerate(filters, start=1):
        left = left[np.argsort(-equities[left], kind="stable")]
        close = np.count_nonzero(equities[left[:most]] >= equities[left[0]] - within)
        if close == 1 and not at_least:
            break
        kept = left[: max(close, at_least)].tolist()
        left = np.array(kept + [play for play in include if play not in kept])
        deeper, chances[left] = search.equities(ends.take(left), depth)
        # Those left behind keep their distance from the leader, so that all stay comparable.
        equities += deeper[0] - equities[left[0]]
        equities[left], plies[left] = deeper, depth

    order = np.lexsort((-plies, -equities))
    if not DECIDED < chances[order[0], WIN] < 1 - DECIDED:
        tied = equities >= equities[order[0]] - _TIE
        equities[tied] = equities[order[0]]
        order = np.lexsort((*_work_left(ends), -equities))
    return Ranking(order, equities, chances, plies)


def _work_left(ends: Ends) -> tuple[Array, ...]:
    """Sort keys, the weightiest last, for a decided game: get home, bear off, waste no pips."""
    own = np.where(ends.again[:, None], ends.boards[:, :SIDE], ends.boards[:, SIDE:]).astype(int)
    outside = np.maximum(_DISTANCES - HOME, 0)
    crossovers = own @ -(-outside // 6)
    return own @ _DISTANCES**2, own @ _DISTANCES, -own[:, OFF], own @ outside, crossovers
