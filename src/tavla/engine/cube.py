"""What every result is worth at given stakes, as the arrays that search and rollouts work on."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from tavla.engine.cube_net import CubeNet
from tavla.engine.equity_table import after_game
from tavla.engine.judge import Judge, thread_scratch
from tavla.engine.kernels.cube import REDOUBLES, decide_cube, estimate_values
from tavla.engine.layout import CENTRED, CUBE_SIZES, OWNED, UNAVAILABLE, Array
from tavla.engine.results import Chances
from tavla.errors import TavlaError
from tavla.rules import MAX_CUBE, Stakes, Variant

_ALL_SIZES = MAX_CUBE.bit_length() + CUBE_SIZES + REDOUBLES
_MAX_AWAY = 64
_TIE_BREAK = 0.005  # a gammon that the score makes worthless is still saved when that is free
_PLACES = {"mover": OWNED, "centre": CENTRED, "opponent": UNAVAILABLE}


def _check(stakes: Stakes) -> None:
    if not 0 < stakes.cube <= MAX_CUBE or stakes.cube.bit_count() != 1:
        raise TavlaError(f"the cube must be a power of two up to {MAX_CUBE}, not {stakes.cube}")
    if stakes.away and not all(0 < away <= _MAX_AWAY for away in stakes.away):
        raise TavlaError(f"each side must be 1 to {_MAX_AWAY} points away, not {stakes.away}")


def _payoffs(stakes: Stakes) -> Array:
    """For the mover, by the cube's size, scaled so that a single game now is 1 or -1."""
    results = np.array([1, 2, 3, -1, -2, -3]).clip(*((-3, 3) if stakes.backgammons else (-2, 2)))
    points = np.outer(stakes.cube << np.arange(_ALL_SIZES, dtype=np.int64), results)
    if stakes.away is None:
        return points / stakes.cube
    chances = np.array([[after_game(int(each), stakes) for each in row] for row in points])
    won, lost = chances[0, 0], chances[0, 3]
    scaled: Array = (2 * chances - won - lost) / (won - lost)
    return scaled


def stakes_in(variant: Variant, stakes: Stakes) -> Stakes:
    """Only the hitting games can have a cube, whatever `Stakes()` assumes."""
    if stakes.cube_in_play and variant.family != "hitting":
        return replace(stakes, cube_in_play=False)
    return stakes


class Cube:
    """Side 0 is the mover of the stakes and side 1 its opponent; size 0 is the present cube."""

    def __init__(self, stakes: Stakes, cubeful: bool) -> None:
        _check(stakes)
        cubeful = cubeful and stakes.cube_in_play
        self.stakes, self.cubeful = stakes, cubeful
        self.place = _PLACES[stakes.owner]
        self.jacoby = cubeful and stakes.points(2) == stakes.cube
        self.exact_in_bearoffs = cubeful and stakes.away is None and not stakes.crawford

        mine = _payoffs(stakes)
        self.payoffs = np.stack([mine, -np.roll(mine, 3, axis=1)])
        self.live = np.array(
            [
                [
                    cubeful and replace(side, cube=stakes.cube << n, owner="mover").cube_is_live
                    for n in range(_ALL_SIZES)
                ]
                for side in (stakes, stakes.flipped())
            ]
        )
        # What `kernels.turns` chooses plays by, for each side and size.
        steps = np.abs(np.diff(self.payoffs))
        swing = self.payoffs[..., :1] - self.payoffs[..., 3:4]
        prices = 2 * steps[..., [0, 1, 3, 4]] / swing
        self.prices = np.maximum(prices, _TIE_BREAK).astype(np.float32, "C")

    def cubeless(self, chances: Array | list[Chances]) -> Array:
        """Side 0's equity at this score if the cube is never turned."""
        won, gammon, backgammon, lost, lost_gammon, lost_backgammon = self.payoffs[0, 0]
        wins = won - lost, gammon - won, backgammon - gammon
        losses = lost_gammon - lost, lost_backgammon - lost_gammon
        equity: Array = lost + np.dot(chances, (*wins, *losses))
        return equity

    def estimate(
        self,
        judge: Judge,
        boards: Array,
        chances: Array,
        sides: Array,
        sizes: Array,
        exact: bool = True,
        net: CubeNet | None = None,
    ) -> Array:
        """Cube values at 0-ply if the side on roll does not double; `exact` where tables allow."""
        values = np.empty((len(boards), CUBE_SIZES, 3))
        two_sided = (
            judge.tables.two_sided
            if exact and self.exact_in_bearoffs
            else judge.tables.two_sided[:0]
        )
        estimate_values(
            values,
            (*(net or judge.cube_net),),
            thread_scratch(),
            np.ascontiguousarray(boards),
            np.ascontiguousarray(chances, np.float32),
            sides,
            sizes,
            self.payoffs,
            self.live,
            two_sided,
            self.jacoby,
        )
        return values

    def decide(self, values: Array, sides: Array, sizes: Array, again: Array) -> None:
        """Make these the values before `sides` decide whether to double, for the last to move."""
        decide_cube(values, sides, sizes, again, self.payoffs, self.live)


cube_for = lru_cache(maxsize=512)(Cube)
