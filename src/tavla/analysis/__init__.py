"""Reviews of matches, ratings, and explanations of plays. Importing this loads no engine."""

from tavla.analysis.position_kinds import KINDS
from tavla.analysis.ratings import BANDS
from tavla.analysis.review import review_match, review_matches
from tavla.analysis.review_data import Decision, Option, Rating, Review, rate

__all__ = [
    "BANDS",
    "KINDS",
    "Decision",
    "Option",
    "Rating",
    "Review",
    "rate",
    "review_match",
    "review_matches",
]
