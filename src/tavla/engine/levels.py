"""The levels, their order, and which plays each looks at. Importing this loads no NumPy."""

from enum import StrEnum
from typing import NamedTuple

from tavla.errors import TavlaError
from tavla.rules import Variant


class Level(StrEnum):
    """Weakest first. Each equals its name, and a plain string does as well wherever one is due."""

    ZERO_PLY = "0-ply"
    ONE_PLY = "1-ply"
    TWO_PLY = "2-ply"
    THREE_PLY = "3-ply"
    BEST = "best"


#: What a value's level is after a full rollout, which no call takes as its level.
ROLLED_OUT = "rollout"


#: A choice that 2-ply puts this far ahead is not worth a short rollout in a game or a review.
CLOSE_PLAY, CLOSE_CUBE = 0.02, 0.08


class Filter(NamedTuple):
    """Which plays go one ply deeper: at most `most`, and no further than `within` from the best."""

    most: int
    within: float


# One for each ply that a level looks ahead. In place of its third, `best` plays a short rollout.
_FILTERS = {
    Level.ZERO_PLY: (),
    Level.ONE_PLY: (Filter(8, 0.12),),
    Level.TWO_PLY: (Filter(8, 0.10), Filter(4, 0.035)),
    Level.THREE_PLY: (Filter(10, 0.12), Filter(5, 0.06), Filter(3, 0.025)),
    Level.BEST: (Filter(16, 0.20), Filter(10, 0.10), Filter(6, 0.05)),
}


def level_of(name: str) -> Level:
    try:
        return Level(name)
    except ValueError:
        raise TavlaError(f"there is no level {name!r:.60}; choose {', '.join(Level)}") from None


def depth_of(level: str) -> int:
    """What to compare levels by: 0 to 3 plies, then `best`, then `ROLLED_OUT`."""
    return len(Level) if level == ROLLED_OUT else [*Level].index(level_of(level))


def filters_of(level: str, variant: Variant | None = None) -> tuple[Filter, ...]:
    filters = _FILTERS[level_of(level)]
    if variant and variant.acey_deucey:
        # With the doubles that a 1-2 can name, each deep look costs twice as much.
        return (*filters[:1], *(Filter(most - 1, within) for most, within in filters[1:]))
    return filters
