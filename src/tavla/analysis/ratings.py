"""The scales that decisions and players are measured on."""

from bisect import bisect_right
from collections.abc import Iterable
from statistics import fmean
from typing import Literal

#: The equity that a decision must lose to be an error, and to be a blunder.
ERROR, BLUNDER = 0.02, 0.08

#: The PR at which each band starts.
BANDS = {
    "world champion": 0.0,
    "world class": 2.5,
    "expert": 5.0,
    "advanced": 7.5,
    "intermediate": 12.5,
    "casual": 17.5,
    "beginner": 22.5,
    "newcomer": 30.0,
}

Grade = Literal["fine", "error", "blunder"]


def grade(loss: float) -> Grade:
    return "blunder" if loss >= BLUNDER else "error" if loss >= ERROR else "fine"


def performance_rating(losses: Iterable[float]) -> float:
    """500 times the mean equity lost per decision; 0 if there was no decision."""
    return 500 * fmean(list(losses) or [0.0])


def band(pr: float) -> str:
    return list(BANDS)[max(bisect_right(list(BANDS.values()), pr) - 1, 0)]
