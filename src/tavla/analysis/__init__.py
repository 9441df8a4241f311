"""Reviews of matches, ratings, and explanations of plays. Importing this loads no engine."""

from tavla.analysis.choices import Moment, moments
from tavla.analysis.position_kinds import KINDS
from tavla.analysis.ratings import BANDS
from tavla.analysis.review import review_match, review_matches
from tavla.analysis.review_data import (
    Decision,
    Option,
    Rating,
    Review,
    decode_decision,
    decode_review,
    encode_decision,
    encode_review,
    rate,
)
from tavla.analysis.rollouts import roll_out
from tavla.analysis.verdicts import judge

__all__ = [
    "BANDS",
    "KINDS",
    "Decision",
    "Moment",
    "Option",
    "Rating",
    "Review",
    "decode_decision",
    "decode_review",
    "encode_decision",
    "encode_review",
    "judge",
    "moments",
    "rate",
    "review_match",
    "review_matches",
    "roll_out",
]
