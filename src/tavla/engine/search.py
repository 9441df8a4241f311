"""Looking ahead: every roll is averaged, and for each the net's favourite play is followed.

The tree is walked a whole ply at a time, so the kernels get large batches and threads can share
them. Values for every size and owner of the cube ride along, which makes one walk answer "no
double" and "double, take" together.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tavla.engine.cube import Cube
from tavla.engine.judge import NARROW_SIEVE, WIDE_SIEVE, Judge, Sieve, Turns
from tavla.engine.kernels.boards import list_distinct
from tavla.engine.layout import OUTCOMES, ROLLS, SLOTS, WAYS, Array, for_mover

if TYPE_CHECKING:
    from concurrent.futures import Executor

_SHARE = 21  # boards in one thread's task; fewer are not worth handing over


class Ends(NamedTuple):
    """Where turns end: the boards, their 0-ply chances, and whether the mover rolls again."""

    boards: Array
    chances: Array
    again: Array

    @classmethod
    def of(cls, turns: Turns) -> "Ends":
        boards, chances, again = turns
        return cls(boards.reshape(-1, SLOTS), chances.reshape(-1, OUTCOMES), again.ravel())

    def take(self, which: Array) -> "Ends":
        return Ends(*(part.take(which, axis=0) for part in self))


@dataclass(frozen=True)
class Search:
    """`sides` and `sizes` say, for each board, who is on roll and how far the cube has gone."""

    judge: Judge
    cube: Cube
    pool: "Executor | None" = None

    def before_roll(
        self, boards: Array, chances: Array, sides: Array, sizes: Array, plies: int
    ) -> tuple[Array, Array]:
        """Cube values if the side on roll does not double, and its chances. `chances` are 0-ply."""
        if plies == 0:
            return self.cube.estimate(self.judge, boards, chances, sides, sizes), chances
        ends = self.every_roll(boards, sides, sizes, WIDE_SIEVE if plies > 1 else NARROW_SIEVE)
        values, chances = self.after_rolls(ends, sides, sizes, plies - 1)
        return mean_of_rolls(values), mean_of_rolls(chances)

    def after_rolls(
        self, ends: Ends, sides: Array, sizes: Array, plies: int
    ) -> tuple[Array, Array]:
        """`after_turn` for the ends of `every_roll`. Many repeat, as when a side dances."""
        sides, sizes = sides.repeat(len(ROLLS)), sizes.repeat(len(ROLLS))
        firsts, places = _distinct(ends.boards, 4 * sizes + 2 * sides + ends.again)
        values, chances = self.after_turn(ends.take(firsts), sides[firsts], sizes[firsts], plies)
        return values.take(places, axis=0), chances.take(places, axis=0)

    def after_turn(self, ends: Ends, sides: Array, sizes: Array, plies: int) -> tuple[Array, Array]:
        """Cube values and chances for `sides`, who have just played."""
        on_roll = sides ^ ~ends.again
        values, chances = self.before_roll(ends.boards, ends.chances, on_roll, sizes, plies)
        self.cube.decide(values, on_roll, sizes, ends.again)
        return values, for_mover(chances, ends.again)

    def every_roll(self, boards: Array, sides: Array, sizes: Array, sieve: Sieve) -> Ends:
        prices = self.cube.prices[sides, sizes]

        def play(share: slice) -> Turns:
            return self.judge.take_turns(boards[share], None, prices[share], sieve)

        if self.pool is None or len(boards) <= _SHARE:
            return Ends.of(play(slice(None)))
        shares = [slice(start, start + _SHARE) for start in range(0, len(boards), _SHARE)]
        parts = self.pool.map(play, shares)
        return Ends.of(Turns(*(np.concatenate(part) for part in zip(*parts, strict=True))))

    def equities(self, ends: Ends, plies: int) -> tuple[Array, Array]:
        """Side 0's equity and chances after each of its turns, with the cube as it stands."""
        zeros = np.zeros(len(ends.boards), np.int64)
        values, chances = self.after_turn(ends, zeros, zeros, plies)
        return values[:, 0, self.cube.place], chances

    def position(self, board: Array, plies: int) -> tuple[Array, Array]:
        """`before_roll` for one board with side 0 on roll, as a batch of one."""
        boards, zero = board[None], np.zeros(1, np.int64)
        return self.before_roll(boards, self.judge.chances(boards), zero, zero, plies)


def _distinct(boards: Array, tags: Array) -> tuple[Array, Array]:
    firsts, places = np.empty(len(boards), np.int64), np.empty(len(boards), np.int64)
    count = list_distinct(firsts, places, np.zeros(4 * len(boards), np.int64), boards, tags)
    return firsts[:count], places


def mean_of_rolls(values: Array) -> Array:
    """By whole numbers of ways, so that a certain result stays exactly 0 or 1."""
    means: Array = WAYS @ values.reshape(-1, len(ROLLS), values[0].size) / 36
    return means.reshape(-1, *values.shape[1:])
