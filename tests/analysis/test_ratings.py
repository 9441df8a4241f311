import pytest

from tavla import TavlaError, variant
from tavla.analysis import Review
from tavla.analysis.position_kinds import kind_of
from tavla.analysis.ratings import band, grade, performance_rating
from tests.rules.boards import board


def test_pr_is_500_times_the_mean_loss():
    assert performance_rating([0, 0, 0.03]) == pytest.approx(5)
    assert performance_rating([]) == 0


def test_no_decision_earns_no_band():
    review = Review("0-ply", ())
    assert review.rating(1).band == ""
    with pytest.raises(TavlaError, match="players are 0 and 1"):
        review.rating(2)


def test_bands_and_grades_start_at_their_thresholds():
    assert [*map(band, (0, 2.49, 2.5, 12.5, 99))] == [
        *["world champion"] * 2,
        *("world class", "intermediate", "newcomer"),
    ]
    assert [*map(grade, (0.019, 0.02, 0.079, 0.08))] == ["fine", "error", "error", "blunder"]


@pytest.mark.parametrize(
    ("mover", "opponent", "kind"),
    [
        ("24:2 13:5 8:2 6:4 5:2", "24:2 13:5 8:3 6:5", "opening"),
        ("6:5 5:5", "6:2", "bear-off"),
        ("12:2", "12:2", "race"),
        ("24:2 22:2 20:2 13:4 6:5", "8:2 6:3 4:3 2:3", "back game"),
        ("13:5 8:2 7:2 6:2 5:2 4:2", "24:1 13:5 8:3 6:6", "prime"),
        ("24:2 13:3 8:1 6:3 4:2 3:2 1:2", "25:2 13:5 8:3 6:5", "blitz"),
        ("20:2 13:3 8:3 6:5 4:2", "13:4 8:3 6:4 4:2 3:2", "holding game"),
    ],
)
def test_kinds_of_position_from_either_side(mover, opponent, kind):
    for position in (board(mover, opponent), board(opponent, mover)):
        assert kind_of(position, variant("backgammon")) == kind
