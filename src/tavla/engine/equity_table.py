"""Match equity: the chance of winning a match from a score, between games."""

from functools import cache
from pathlib import Path

from tavla.rules import Stakes

_TABLE_SIZE = 25

# Points that a game ends with, and how often. With a cube they only extend the table past its edge.
_WITH_CUBE = {1: 0.38, 2: 0.39, 4: 0.2, 8: 0.03}
_WITHOUT_CUBE = {1: 0.73, 2: 0.26, 3: 0.01}
_POST_CRAWFORD_DECAY = 0.6  # for each two points, at the table's edge


@cache
def _kazaross() -> list[list[float]]:
    text = (Path(__file__).parent / "data" / "kazaross-xg2.txt").read_text(encoding="utf-8")
    return [[*map(float, line.split())] for line in text.splitlines() if not line.startswith("#")]


def _after_crawford(trailer: int) -> float:
    if trailer > _TABLE_SIZE:
        return _POST_CRAWFORD_DECAY * _after_crawford(trailer - 2)
    return _kazaross()[-1][trailer - 1]


@cache
def match_equity(away: int, other: int, post_crawford: bool = False, cube: bool = True) -> float:
    """For the side that needs `away` points. At 1-away, Crawford's game is next or past."""
    if min(away, other) <= 0:
        return float(away <= 0)
    if cube and post_crawford and 1 in (away, other):
        return _after_crawford(away) if other == 1 else 1 - _after_crawford(other)
    if cube and max(away, other) <= _TABLE_SIZE:
        return _kazaross()[away - 1][other - 1]
    crawford = 1 in (away, other)
    return sum(
        share / 2 * match_equity(*score, crawford, cube)
        for points, share in (_WITH_CUBE if cube and not crawford else _WITHOUT_CUBE).items()
        for score in ((away - points, other), (away, other - points))
    )


def after_game(points: int, stakes: Stakes) -> float:
    """The mover's match equity once it has won so many points, or lost them if negative."""
    if stakes.away is None:
        raise ValueError("a money game has no match equity")
    away, other = stakes.away
    post_crawford = 1 in stakes.away or not stakes.crawford_rule
    return match_equity(
        away - max(points, 0), other + min(points, 0), post_crawford, stakes.cube_in_play
    )


def match_winning_chance(equity: float, stakes: Stakes) -> float:
    """The mover's chance in the match, from an equity on which a single game is plus or minus 1."""
    won, lost = after_game(stakes.cube, stakes), after_game(-stakes.cube, stakes)
    return (won + lost + equity * (won - lost)) / 2
