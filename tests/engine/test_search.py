from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest

from benchmarks.figures import decisions_in_play
from tavla import Engine, Position, Stakes, TavlaError, variant
from tavla.engine import layout
from tavla.engine.cube import Cube
from tavla.engine.judge import judge_for
from tavla.engine.levels import Level, depth_of
from tavla.engine.positions import board_of, boards_of
from tavla.engine.ranking import ends_of
from tavla.engine.search import Ends, Search
from tavla.rules import ROLLS

ENGINE = Engine()
START = variant("backgammon").start
MIDDLE = Position.from_id("ZtsKAwSwc/AAWA")


def cubeless(engine, position, level="0-ply"):
    return engine.evaluate(position, level, cubeful=False).equity


def mean_of_rolls(value):
    return sum((1 if dice[0] == dice[1] else 2) * value(dice) for dice in ROLLS) / 36


def best_after(engine, position, dice):
    plays = engine.variant.legal_plays(position, dice)
    results = [play.result for play in plays] or [position.flipped()]
    return max(-cubeless(engine, result) for result in results)


@pytest.mark.parametrize("level", ["0-ply", "1-ply", "2-ply", "3-ply", "best"])
def test_every_level_makes_the_five_point_with_three_one(level):
    assert str(ENGINE.best_play(START, (1, 3), level)) == "8/5 6/5"


@pytest.mark.parametrize("name", ["backgammon", "turkish"])
def test_one_ply_is_the_mean_of_the_best_plays(name):
    engine = Engine(name)
    expected = mean_of_rolls(lambda dice: best_after(engine, MIDDLE, dice))
    assert cubeless(engine, MIDDLE, "1-ply") == pytest.approx(expected, abs=0.005)


def test_search_knows_that_a_turkish_double_is_all_or_nothing():
    # 6-6 hits the blot, but then has no third or fourth move.
    position = Position.from_points({24: 1, 1: 14}, {7: 1, 13: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2})
    assert Engine("turkish").best_play(position, (6, 6)) is None
    assert Engine("turkish").luck(position, (6, 6)) < 0.1 < ENGINE.luck(position, (6, 6))


def test_search_follows_the_acey_deucey_chain():
    # Six checkers come off in one turn only by a 1-2 and its double; doubles alone take four.
    position = Position.from_points({1: 6}, {1: 1})
    wins = Engine("acey-deucey").evaluate(position, "2-ply").chances.win
    assert wins == pytest.approx(2 / 36)
    assert ENGINE.evaluate(position, "2-ply").chances.win == 0


def test_the_named_double_is_the_one_that_wins():
    doubles = Engine("acey-deucey").rank_doubles(Position.from_points({6: 4}, {1: 1}))
    assert doubles[0] == (6, 1)
    assert doubles[1][1] < 1


def acey_deucey_boards():
    engine = Engine("acey-deucey")
    positions = [position for position, _ in islice(decisions_in_play(engine, seed=1), 150)]
    return judge_for(engine.variant), boards_of(positions, engine.variant)


def test_a_roll_is_played_alike_whatever_was_looked_at_before():
    judge, boards = acey_deucey_boards()
    together = judge.take_turns(boards).boards
    for number, roll in enumerate(layout.ROLLS):
        alone = judge.take_turns(boards, np.tile(roll, (len(boards), 1))).boards
        assert (alone[:, 0] == together[:, number]).all(), roll


def test_a_glance_at_each_double_names_one_nearly_as_good_as_a_full_look():
    judge, boards = acey_deucey_boards()
    search, dice = Search(judge, Cube(Stakes(), cubeful=False)), np.tile((2, 1), (len(boards), 1))
    glanced = search.equities(Ends.of(judge.take_turns(boards, dice)), 0)[0]
    looked = [
        search.equities(ends_of(search, judge.plays(board, (2, 1)), (2, 1), False), 0)[0].max()
        for board in boards
    ]
    assert np.mean(looked - glanced) < 0.03  # nearly all of it is in the play of the 1-2 itself


def test_acey_deucey_tells_waiting_checkers_from_hit_ones():
    engine, board = Engine("acey-deucey"), {6: 3, 5: 3, 4: 3, 3: 3, 2: 3}
    waiting = Position.from_points({13: 12}, board, waiting=(3, 0))
    hit = Position.from_points({25: 3, 13: 12}, board)
    assert abs(cubeless(engine, waiting) - cubeless(engine, hit)) > 0.01


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("stakes", [Stakes(), Stakes(jacoby=True), Stakes(away=(7, 7))])
def test_when_the_other_side_can_cash_the_play_is_still_a_good_one(level, stakes):
    question = Position.from_id("7c3GAAC23YADAg"), (4, 3), level
    first, second, *_ = ENGINE.rank_plays(*question, stakes=stakes)
    assert first.equity == second.equity == -1
    # Not 20/13, which leaves the anchor and loses 0.2 without a cube.
    chosen = {str(first.play), str(ENGINE.best_play(*question, stakes=stakes))}
    assert chosen <= {"13/6", "13/10 13/9"}


def test_a_board_that_repeats_is_valued_for_its_own_side_and_cube():
    game = variant("backgammon")
    search = Search(judge_for(game), Cube(Stakes(away=(3, 7)), cubeful=True))
    boards = np.tile(board_of(game.start, game), (4, 1))
    question = boards, search.judge.chances(boards), np.array([0, 1, 0, 0]), np.array([0, 0, 1, 0])
    together = search.before_roll(*question, plies=1)[0]
    alone = [search.before_roll(*(x[[i]] for x in question), plies=1)[0][0] for i in range(4)]
    assert together == pytest.approx(np.array(alone))
    assert len({values[0, 0] for values in alone}) == 3


def test_plays_come_best_first_and_an_included_one_is_seen_at_full_depth():
    worst = ENGINE.rank_plays(START, (3, 1), "0-ply")[-1].play
    ranked = ENGINE.rank_plays(START, (3, 1), "2-ply", include=worst.result)
    assert [each.equity for each in ranked] == sorted((p.equity for p in ranked), reverse=True)
    assert next(each.level for each in ranked if each.play.result == worst.result) == "2-ply"


@pytest.mark.parametrize("level", ["0-ply", "2-ply"])
@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "play"),
    [
        ({7: 1, 6: 13, 1: 1}, {1: 2}, (2, 1), "7/5 1/off"),  # saves the gammon
        ({21: 1, 7: 2, 6: 12}, {1: 1}, (2, 1), "21/18"),  # saves the backgammon
        ({6: 1, 5: 1, 2: 1, 1: 1}, {6: 14}, (2, 1), "2/off 1/off"),  # won, so get on with it
        ({6: 6, 5: 6, 2: 1, 1: 1}, {1: 1}, (2, 1), "2/off 1/off"),  # lost, likewise
    ],
)
def test_races_with_a_certain_winner(level, mover, opponent, dice, play):
    position = Position.from_points(mover, opponent)
    assert str(ENGINE.best_play(position, dice, level, cubeful=False)) == play


@pytest.mark.parametrize("level", ["0-ply", "1-ply"])
def test_luck_is_zero_on_average(level):
    stakes = Stakes(2, "opponent", away=(3, 5))
    mean = mean_of_rolls(lambda dice: ENGINE.luck(MIDDLE, dice, stakes, level=level))
    assert mean == pytest.approx(0, abs=1e-9)
    assert ENGINE.luck(START, (3, 1), opening=True, level=level) > 0.1


def test_threads_change_nothing():
    alone = ENGINE.rank_plays(MIDDLE, (2, 1))
    assert Engine(threads=3).rank_plays(MIDDLE, (2, 1)) == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ENGINE.rank_plays, [MIDDLE] * 8, [(2, 1)] * 8)) == [alone] * 8


def test_a_batch_gives_what_single_calls_give():
    array = np.array([(each.mover, each.opponent) for each in (START, MIDDLE)])
    equities, chances = ENGINE.evaluate_many(array, "1-ply")
    assert equities[1] == pytest.approx(ENGINE.evaluate(MIDDLE, "1-ply").equity)
    assert chances[0] == pytest.approx(ENGINE.evaluate(START, "1-ply").chances)
    assert ENGINE.evaluate_many([])[1].shape == (0, 5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ENGINE.best_play(START, (7, 1)), "dice"),
        (lambda: ENGINE.best_play(START, (3, 1), "9-ply"), "no level"),
        (lambda: ENGINE.evaluate(START, stakes=Stakes(3)), "power of two"),
        (lambda: ENGINE.evaluate(START, stakes=Stakes(away=(0, 3))), "points away"),
        (lambda: ENGINE.evaluate(variant("acey-deucey").start), "waiting"),
        (lambda: ENGINE.evaluate_many(np.full((1, 2, 27), 9)), "row 0"),
        (lambda: ENGINE.evaluate_many(np.zeros((1, 54))), "shape"),
        (lambda: Engine("hypergammon").evaluate(START), "over 3 checkers"),
        (lambda: Engine(threads=0), "thread"),
    ],
)
def test_bad_questions_are_refused(call, cause):
    with pytest.raises(TavlaError, match=cause):
        call()


def test_levels_have_an_order_and_equal_their_names():
    names = ["0-ply", "1-ply", "2-ply", "3-ply", "best"]
    assert [*Level] == names
    assert [depth_of(name) for name in (*names, "rollout")] == [0, 1, 2, 3, 4, 5]
