"""Playing many games out in step, with the luck of every roll taken out of their results.

Before each roll all 21 are valued. The one that comes is luckier than their mean by some amount,
which is subtracted. That amount is zero on average however wrong the net is, so it adds no bias.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tavla.engine import ranking
from tavla.engine.cube import cube_for
from tavla.engine.judge import Judge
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
from tavla.engine.search import Ends, Search
from tavla.rules import Stakes

_MAX_TURNS = 2000  # far beyond any real game; one still going is valued by the net


class Start(NamedTuple):
    """Side 0 is the mover of the stakes. `level` counts doublings; `place` is for `side`."""

    board: Array
    side: int
    level: int
    place: int
    may_double: bool = True  # on the first turn


class _Games(NamedTuple):
    numbers: Array
    boards: Array
    sides: Array
    levels: Array
    places: Array

    def take(self, which: Array) -> "_Games":
        return _Games(*(part[which] for part in self))


@dataclass(frozen=True)
class Playouts:
    judge: Judge
    stakes: Stakes
    cubeful: bool
    filters: tuple[Filter, ...]  # for plays; the cube is turned at 1-ply, which comes free
    turns: int | None = None  # after so many the net's value stands in for the result

    def play(self, start: Start, count: int, rng: np.random.Generator) -> Array:
        """A row for each game: side 0's equity, then its chances."""
        search = Search(self.judge, cube_for(self.stakes, self.cubeful))
        results = np.zeros((count, 1 + OUTCOMES))
        games = _Games(
            np.arange(count),
            np.tile(start.board, (count, 1)),
            *(np.full(count, each) for each in (start.side, start.level, start.place)),
        )
        for turn in range(self.turns or _MAX_TURNS):
            # Drawn for every game, so that each keeps its dice whichever others have ended.
            rolls = rng.choice(len(ROLLS), count, p=ROLL_ODDS)
            over = game_over(games.boards)
            if over.any():
                _settle(search, games.take(over), results)
                games = games.take(~over)
            if not len(games.numbers):
                return results
            ends, worth, doubled = _look(search, games)
            if self.cubeful and (turn or start.may_double):
                games, changed = _turn_cubes(search, games, worth, doubled, results)
                if not len(games.numbers):
                    return results
                if changed:
                    ends, worth, _ = _look(search, games)
            rolls = rolls[games.numbers]
            luck = worth[np.arange(len(rolls)), rolls] - ROLL_ODDS @ worth
            results[games.numbers] -= luck
            games = self._move(games, ends, rolls)
        _settle(search, games, results)
        return results

    def _move(self, games: _Games, ends: Ends, rolls: Array) -> _Games:
        boards, _, again = ends.take(len(ROLLS) * np.arange(len(rolls)) + rolls)
        for i in range(len(rolls) if self.filters else 0):
            search = Search(self.judge, cube_for(self._stakes_of(games, i), self.cubeful))
            high, low = ROLLS[rolls[i]].tolist()
            plays = self.judge.plays(games.boards[i], (high, low))
            choices = ranking.ends_of(search, plays, (high, low), named=False)
            best = ranking.rank(search, choices, self.filters, at_least=0).order[0]
            boards[i], again[i] = choices.boards[best], choices.again[best]
        places = np.where(again, games.places, UNAVAILABLE - games.places)
        return _Games(games.numbers, boards, games.sides ^ ~again, games.levels, places)

    def _stakes_of(self, games: _Games, i: int) -> Stakes:
        stakes = self.stakes.flipped() if games.sides[i] else self.stakes
        stakes = replace(stakes, cube=stakes.cube << int(games.levels[i]))
        if games.places[i] == CENTRED:
            return stakes
        return replace(stakes, owner="mover" if games.places[i] == OWNED else "opponent")


def _for_side_0(games: _Games, equities: Array, chances: Array) -> Array:
    """Rows like those of the results, from the view of each game's side on roll."""
    mine = np.broadcast_to(games.sides == 0, equities.T.shape).T
    signed = np.where(mine, equities, -equities)
    return np.concatenate([signed[..., None], for_mover(chances, mine)], axis=-1)


def _look(search: Search, games: _Games) -> tuple[Ends, Array, Array]:
    """The best play of each roll, what each is worth, and the mover's equity had it doubled."""
    count, rolls = len(games.numbers), len(ROLLS)
    ends = search.every_roll(games.boards, games.sides, games.levels)
    values, chances = search.after_turn(
        ends, games.sides.repeat(rolls), games.levels.repeat(rolls), 0
    )
    equities = values[np.arange(len(values)), 0, games.places.repeat(rolls)]
    worth = _for_side_0(games, equities.reshape(count, rolls), chances.reshape(count, rolls, -1))
    return ends, worth, values[:, 1, UNAVAILABLE].reshape(count, rolls) @ ROLL_ODDS


def _turn_cubes(
    search: Search, games: _Games, worth: Array, doubled: Array, results: Array
) -> tuple[_Games, bool]:
    """The games that go on, and whether anyone doubled. Those that are passed get their result."""
    expected, sign = ROLL_ODDS @ worth, 1 - 2 * games.sides
    cash = search.cube.payoffs[games.sides, games.levels, 0]
    doubles = search.cube.live[games.sides, games.levels] & (games.places != UNAVAILABLE)
    doubles &= np.minimum(doubled, cash) > sign * expected[:, 0]
    if not doubles.any():
        return games, False
    passed = doubles & (doubled > cash)
    expected[:, 0] = sign * cash
    results[games.numbers[passed]] += expected[passed]
    places = np.where(doubles, UNAVAILABLE, games.places)
    return games._replace(levels=games.levels + doubles, places=places).take(~passed), True


def _settle(search: Search, games: _Games, results: Array) -> None:
    """Add the value of games that are over or cut short."""
    count = len(games.numbers)
    ends = Ends(games.boards, search.judge.chances(games.boards), np.ones(count, bool))
    values, chances = search.after_turn(ends, games.sides, games.levels, 0)
    results[games.numbers] += _for_side_0(games, values[np.arange(count), 0, games.places], chances)
