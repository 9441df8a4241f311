"""How deep each level looks, and which plays it looks at."""

from typing import NamedTuple

from tavla.errors import TavlaError


class Filter(NamedTuple):
    """Which plays go one ply deeper: at most `most`, and no further than `within` from the best."""

    most: int
    within: float


# A level has one filter for each ply that it looks ahead.
LEVELS = {
    "0-ply": (),
    "1-ply": (Filter(8, 0.12),),
    "2-ply": (Filter(8, 0.10), Filter(4, 0.045)),
    "3-ply": (Filter(10, 0.12), Filter(5, 0.06), Filter(3, 0.025)),
    "best": (Filter(16, 0.20), Filter(10, 0.10), Filter(6, 0.05)),
}


def filters_of(level: str) -> tuple[Filter, ...]:
    try:
        return LEVELS[level]
    except KeyError:
        raise TavlaError(f"there is no level {level!r}; choose {', '.join(LEVELS)}") from None
