"""Playing many games out in step, with the luck of every roll taken out of their results.

Before each roll all 21 are valued. The one that comes is luckier than their mean by some amount,
which is subtracted. That amount is zero on average however wrong the net is, so it adds no bias.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tavla.engine import ranking
from tavla.engine.cube import cube_for
from tavla.engine.judge import NARROW_SIEVE, Judge
from tavla.engine.layout import (
    CENTRED,
    OUTCOMES,
    OWNED,
    ROLL_ODDS,
    ROLLS,
    UNAVAILABLE,
    Array,
    for_mover,
    game_over,
)
from tavla.engine.levels import Filter
from tavla.engine.search import Ends, Search, mean_of_rolls
from tavla.rules import Stakes

_MAX_TURNS = 2000  # far beyond any real game; one still going is valued by the net


class Start(NamedTuple):
    """Side 0 is the mover of the stakes. `size` counts doublings; `place` is for `side`."""

    board: Array
    side: int
    size: int
    place: int
    may_double: bool = True  # on the first turn


def starts_after(ends: Ends, place: int) -> list[Start]:
    """After side 0's turns."""
    return [
        Start(board, 0, 0, place) if again else Start(board, 1, 0, UNAVAILABLE - place)
        for board, again in zip(ends.boards, ends.again, strict=True)
    ]


def cube_starts(board: Array, place: int, may_double: bool) -> list[Start]:
    """No double and, if side 0 may double, double and take."""
    return [Start(board, 0, 0, place, False), *[Start(board, 0, 1, UNAVAILABLE)] * may_double]


class _Games(NamedTuple):
    numbers: Array
    boards: Array
    sides: Array
    sizes: Array
    places: Array

    def take(self, which: Array) -> "_Games":
        return _Games(*(part[which] for part in self))


class _Sight(NamedTuple):
    """What a look at all 21 rolls shows in each game."""

    expected: Array  # on average, as a row of results
    doubled: Array  # the mover's equity had it doubled
    luck: Array  # of the roll that comes, as a row of results
    boards: Array  # after that roll's best play at 0-ply
    again: Array


@dataclass(frozen=True)
class Playouts:
    judge: Judge
    stakes: Stakes
    cubeful: bool
    filters: tuple[Filter, ...]  # for plays; the cube is turned at 1-ply, which comes free
    turns: int | None = None  # after so many the net's value stands in for the result

    def play(self, start: Start, count: int, rng: "np.random.Generator") -> Array:
        """A row for each game: side 0's equity, then its chances."""
        # Drawn for every game, so that each keeps its dice whichever others have ended.
        turns = range(self.turns or _MAX_TURNS)
        return self.play_dice(
            start, count, (rng.choice(len(ROLLS), count, p=ROLL_ODDS) for _ in turns)
        )

    def play_dice(self, start: Start, count: int, dice: Iterable[Array]) -> Array:
        """`dice` has for each turn the number of each game's roll. The games end with it."""
        search = Search(self.judge, cube_for(self.stakes, self.cubeful))
        results = np.zeros((count, 1 + OUTCOMES))
        games = _Games(
            np.arange(count),
            np.tile(start.board, (count, 1)),
            *(np.full(count, each, np.int64) for each in (start.side, start.size, start.place)),
        )
        for turn, rolls in enumerate(dice):
            over = game_over(games.boards)
            if over.any():
                _settle(search, games.take(over), results)
                games = games.take(~over)
            if not len(games.numbers):
                return results
            sight = _look(search, games, rolls)
            if self.cubeful and (turn or start.may_double):
                games, sight = _turn_cubes(search, games, sight, rolls, results)
                if not len(games.numbers):
                    return results
            results[games.numbers] -= sight.luck
            games = self._move(games, sight, rolls[games.numbers])
        _settle(search, games, results)
        return results

    def _move(self, games: _Games, sight: _Sight, rolls: Array) -> _Games:
        boards, again = sight.boards, sight.again
        for i in range(len(rolls) if self.filters else 0):
            search = Search(self.judge, cube_for(self._stakes_of(games, i), self.cubeful))
            high, low = ROLLS[rolls[i]].tolist()
            plays = self.judge.plays(games.boards[i], (high, low))
            choices = ranking.ends_of(search, plays, (high, low), named=False)
            best = ranking.rank(search, choices, self.filters, at_least=0).order[0]
            boards[i], again[i] = choices.boards[best], choices.again[best]
        places = np.where(again, games.places, UNAVAILABLE - games.places)
        return _Games(games.numbers, boards, games.sides ^ ~again, games.sizes, places)

    def _stakes_of(self, games: _Games, i: int) -> Stakes:
        stakes = self.stakes.flipped() if games.sides[i] else self.stakes
        stakes = replace(stakes, cube=stakes.cube << int(games.sizes[i]))
        if games.places[i] == CENTRED:
            return stakes
        return replace(stakes, owner="mover" if games.places[i] == OWNED else "opponent")


def _for_side_0(games: _Games, equities: Array, chances: Array) -> Array:
    """Rows like those of the results, from the view of each game's side on roll."""
    mine = games.sides == 0
    return np.column_stack([np.where(mine, equities, -equities), for_mover(chances, mine)])


def _look(search: Search, games: _Games, rolls: Array) -> _Sight:
    """`rolls` has the one that comes for each game's number."""
    count, each = len(games.numbers), len(ROLLS)
    ends = search.every_roll(games.boards, games.sides, games.sizes, NARROW_SIEVE)
    values, chances = search.after_rolls(ends, games.sides, games.sizes, 0)
    equities = values[np.arange(len(values)), 0, games.places.repeat(each)]
    come = each * np.arange(count) + rolls[games.numbers]
    expected = _for_side_0(games, mean_of_rolls(equities), mean_of_rolls(chances))
    luck = _for_side_0(games, equities[come], chances[come]) - expected
    doubled = mean_of_rolls(values[:, 1, UNAVAILABLE])
    return _Sight(expected, doubled, luck, ends.boards[come], ends.again[come])


def _turn_cubes(
    search: Search, games: _Games, sight: _Sight, rolls: Array, results: Array
) -> tuple[_Games, _Sight]:
    """The games that go on. Those that are passed get their result."""
    sign, cash = 1 - 2 * games.sides, search.cube.payoffs[games.sides, games.sizes, 0]
    doubles = search.cube.live[games.sides, games.sizes] & (games.places != UNAVAILABLE)
    doubles &= np.minimum(sight.doubled, cash) > sign * sight.expected[:, 0]
    if not doubles.any():
        return games, sight
    passed = doubles & (sight.doubled > cash)
    sight.expected[:, 0] = sign * cash
    results[games.numbers[passed]] += sight.expected[passed]

    places = np.where(doubles, UNAVAILABLE, games.places)
    games = games._replace(sizes=games.sizes + doubles, places=places)
    if (taken := doubles & ~passed).any():
        for part, anew in zip(sight, _look(search, games.take(taken), rolls), strict=True):
            part[taken] = anew
    return games.take(~passed), _Sight(*(part[~passed] for part in sight))


def _settle(search: Search, games: _Games, results: Array) -> None:
    """Add the value of games that are over or cut short."""
    count = len(games.numbers)
    ends = Ends(games.boards, search.judge.chances(games.boards), np.ones(count, bool))
    values, chances = search.after_turn(ends, games.sides, games.sizes, 0)
    results[games.numbers] += _for_side_0(games, values[np.arange(count), 0, games.places], chances)
