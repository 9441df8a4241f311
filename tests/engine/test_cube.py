import numpy as np
import pytest

from tavla import Engine, Position, Stakes, variant
from tavla.analysis.explanations import explain_cube
from tavla.engine.cube import cube_for
from tavla.engine.cube_net import CubeNet, shipped_cube_net
from tavla.engine.equity_table import match_equity
from tavla.engine.judge import Judge, judge_for
from tavla.engine.layout import OWNED, UNAVAILABLE
from tavla.engine.net import Net
from tavla.engine.search import Search
from tavla.engine.shipped import shipped_net
from tavla.formats import parse_id
from tavla.training.cube import boards_in_play

ENGINE = Engine()
START = variant("backgammon").start
CLOSED_OUT = Position.from_points({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 3, 13: 4, 8: 3, 6: 5})
LAST_ROLL = Position.from_points({5: 1, 2: 1}, {1: 1})  # 19 rolls of 36 win


@pytest.mark.parametrize(
    ("mover", "double", "take"), [(12, False, True), (9, True, True), (6, True, False)]
)
def test_a_growing_race_lead_is_no_double_then_a_take_then_a_pass(mover, double, take):
    board = {5: 4, 4: 4, 3: 2, 8: 2}
    verdict = ENGINE.cube_decision(Position.from_points(board | {mover: 3}, board | {11: 1, 12: 2}))
    assert (verdict.double, verdict.take) == (double, take)
    assert 0.19 < verdict.take_point < 0.25


def test_any_edge_is_a_double_on_the_last_roll():
    verdict = ENGINE.cube_decision(LAST_ROLL)
    assert (verdict.no_double, verdict.double_take) == pytest.approx((2 / 36, 4 / 36), abs=1e-5)
    assert verdict.double


def test_too_good_to_double_unless_jacoby_makes_gammons_worthless():
    assert ENGINE.cube_decision(CLOSED_OUT).too_good
    jacoby = ENGINE.cube_decision(CLOSED_OUT, stakes=Stakes(jacoby=True))
    assert jacoby.double
    assert not jacoby.take


def test_a_wrong_double_is_beavered_only_where_beavers_are_played():
    assert ENGINE.cube_decision(START, stakes=Stakes(beavers=True)).beaver
    assert not ENGINE.cube_decision(START).beaver


def test_the_trailer_doubles_at_once_after_crawford():
    assert ENGINE.cube_decision(START, stakes=Stakes(away=(3, 1))).double


@pytest.mark.parametrize(
    "stakes",
    [
        Stakes(away=(4, 1), crawford=True),
        Stakes(away=(1, 4)),
        Stakes(2, "mover", away=(2, 5)),
        Stakes(2, "opponent"),
        Stakes(cube_in_play=False),
        Stakes(4096, "mover"),
    ],
)
def test_a_dead_cube_is_never_turned(stakes):
    assert not ENGINE.cube_decision(LAST_ROLL, stakes=stakes).double


def test_at_double_match_point_only_winning_counts():
    found = ENGINE.evaluate(CLOSED_OUT, stakes=Stakes(away=(1, 1)))
    assert found.equity == pytest.approx(2 * found.chances.win - 1, abs=1e-5)


def test_the_take_point_at_two_away_is_the_match_equity_after_a_pass():
    verdict = ENGINE.cube_decision(LAST_ROLL, stakes=Stakes(away=(2, 2)))
    assert verdict.take_point == pytest.approx(match_equity(2, 1), abs=0.005)


@pytest.mark.parametrize("level", ["0-ply", "2-ply", "best"])
@pytest.mark.parametrize("mover", [{5: 1, 2: 1}, {6: 1}, {6: 2}, {4: 1}, {1: 1}, {3: 4}])
def test_the_take_point_on_the_last_roll_is_a_quarter(mover, level):
    verdict = ENGINE.cube_decision(Position.from_points(mover, {1: 1}), level)
    assert verdict.take_point == pytest.approx(0.25, abs=1e-4)


def test_the_net_alone_knows_that_the_cube_is_dead_on_the_last_roll_of_a_match_game():
    stakes = Stakes(away=(7, 7))
    alone, searched = (ENGINE.cube_decision(LAST_ROLL, each, stakes) for each in ("0-ply", "2-ply"))
    assert alone.no_double == pytest.approx(searched.no_double, abs=1e-5)
    assert alone.double_take == pytest.approx(searched.double_take, abs=1e-5)


def test_a_position_can_be_too_good_to_double_and_yet_a_take():
    where = parse_id("XGID=aBBB-aC---B-dB---d-e----B-:0:0:1:00:3:1:0:5:10")
    verdict = ENGINE.cube_decision(where.position, stakes=where.stakes)
    assert (verdict.double, verdict.take, verdict.too_good) == (False, True, True)
    assert explain_cube(where.position, verdict, where.stakes)[1].code == "plays_on"


@pytest.mark.parametrize("level", ["0-ply", "2-ply"])
@pytest.mark.parametrize("backgammons", [True, False])
def test_under_jacoby_a_certain_backgammon_is_one_point(level, backgammons):
    trapped = Position.from_points({1: 1}, {20: 5, 6: 10})
    stakes = Stakes(jacoby=True, backgammons=backgammons)
    for position, equity in ((trapped, 1), (trapped.flipped(), -1)):
        found = ENGINE.cube_decision(position, level, stakes).no_double
        assert found == pytest.approx(equity, abs=0.01)


def test_house_rules_change_what_a_backgammon_is_worth():
    trapped = Position.from_points({1: 1}, {23: 1, 6: 14})
    equities = [
        ENGINE.evaluate(trapped, stakes=stakes).equity
        for stakes in (Stakes(), Stakes(backgammons=False), Stakes(jacoby=True))
    ]
    assert equities == pytest.approx([3, 2, 1])


def test_owning_the_cube_is_worth_something():
    owned, theirs = (ENGINE.evaluate(START, stakes=Stakes(2, o)) for o in ("mover", "opponent"))
    assert owned.equity > ENGINE.evaluate(START, cubeful=False).equity > theirs.equity


@pytest.mark.parametrize("cube", [True, False])
def test_match_equities_are_symmetric_and_fall_with_distance_also_past_the_table(cube):
    for other in (1, 2, 7, 25, 40):
        column = [match_equity(away, other, cube=cube) for away in range(2, 65, 2)]
        assert column == sorted(column, reverse=True)
        assert column[3] + match_equity(other, 8, cube=cube) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("name", ["backgammon", "acey-deucey", "hypergammon"])
@pytest.mark.parametrize("stakes", [Stakes(), Stakes(away=(1, 4)), Stakes(away=(5, 7))])
def test_the_cubes_net_foresees_the_next_turn_better_than_a_fixed_efficiency(name, stakes):
    judge = Judge(Net.load(shipped_net(variant(name))), variant(name), solved=False)
    boards = boards_in_play(judge, 400, np.random.default_rng(99))[:1500]
    cube, zeros = cube_for(stakes, True), np.zeros(len(boards), np.int64)
    misses = []
    for net in (shipped_cube_net(judge.variant), CubeNet.flat(0.68)):
        judge.cube_net = net
        ahead, chances = Search(judge, cube).before_roll(boards, None, zeros, zeros, plies=1)
        now = cube.estimate(judge, boards, chances, zeros, zeros)
        misses.append(np.abs(now - ahead)[:, 0].mean())
    assert misses[0] < 0.85 * misses[1]


@pytest.mark.parametrize("stakes", [Stakes(), Stakes(away=(7, 7)), Stakes(away=(2, 4))])
def test_the_cube_never_harms_its_owner(stakes):
    judge = judge_for(variant("backgammon"))
    boards = boards_in_play(judge, 20, np.random.default_rng(0))
    zeros, chances = np.zeros(len(boards), np.int64), judge.chances(boards)
    values, dead = (
        cube_for(stakes, cubeful).estimate(judge, boards, chances, zeros, zeros)[:, 0]
        for cubeful in (True, False)
    )
    assert (values[:, OWNED] >= dead[:, OWNED] - 1e-6).all()
    assert (values[:, UNAVAILABLE] <= dead[:, UNAVAILABLE] + 1e-6).all()
