import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.random_play import scattered_position
from tavla import TavlaError, variant
from tavla.rules import (
    ROLLS,
    AmbiguousError,
    IllegalError,
    RuleError,
    UnreadableError,
    parse_dice,
    scripted_dice,
    seeded_dice,
)
from tests.rules.boards import board

GAME = variant("backgammon")
START = "24:2 13:5 8:3 6:5"


@pytest.mark.parametrize("text", ["8/5 6/5", "6/5 8/5", " 8-5, 6-5 ", "8 / 5\t6 / 5", "8->5 6->5"])
def test_a_play_may_be_typed_in_many_ways(text):
    assert str(GAME.parse_play(GAME.start, (3, 1), text)) == "8/5 6/5"


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "text", "written"),
    [
        ("24:1", "7:1", (6, 5), "24/18*/13", "24/18*/13"),
        ("24:1", "7:1", (6, 5), "18/13 24/18", "24/18*/13"),
        ("24:1", "7:1", (6, 5), "24/13", "24/13"),
        ("24:1", "7:1 6:2", (6, 5), "24/13", "24/18*/13"),
        ("25:1 8:1", "6:2", (3, 1), "8/7 BAR/22", "bar/22 8/7"),
        ("25:1 8:1", "6:2", (3, 1), "25/22 8/7", "bar/22 8/7"),
        ("6:5", "6:2", (6, 6), "6/Off(2) 6/0 (2)", "6/off(4)"),
        ("6:1 2:1", "6:2", (6, 5), "2/off 6/off", "6/off 2/off"),
        ("6:4", "24:1", (5, 5), "6/1*(4)", "6/1*(4)"),
        ("6:4", "24:1", (5, 5), "6/1(4)*", "6/1*(4)"),
        ("13:2", "6:2", (2, 2), "13/9(2)", "13/9(2)"),
    ],
)
def test_reading_and_writing(mover, opponent, dice, text, written):
    assert str(GAME.parse_play(board(mover, opponent), dice, text)) == written


@pytest.mark.parametrize("text", ["in/19 in/20", "bar/19 bar/20", "off/20 25/19"])
def test_a_waiting_checker_enters_by_any_of_its_names(text):
    game = variant("acey-deucey")
    assert str(game.parse_play(game.start, (6, 5), text)) == "in/20 in/19"


@pytest.mark.parametrize("text", ["", "8/x", "8", "8/5/", "26/20", "8/5(0)", "8/5 " * 100, "\x1b"])
def test_unreadable(text):
    with pytest.raises(UnreadableError) as refusal:
        GAME.parse_play(GAME.start, (3, 1), text)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "text", "code"),
    [
        (START, START, (5, 1), "24/19 6/5", "point_closed"),
        (START, START, (3, 1), "7/4 6/5", "no_checker"),
        (START, START, (3, 1), "6/9 6/5", "backwards"),
        (START, START, (3, 1), "8/6 6/5", "wrong_distance"),
        (START, START, (3, 1), "8/5 6/5 6/5", "too_many_moves"),
        (START, START, (3, 1), "8/5", "both_dice"),
        (START, START, (3, 3), "8/5(2)", "all_moves"),
        (START, START, (3, 1), "8/5* 6/5", "nothing_to_hit"),
        (START, START, (6, 1), "6/off 6/5", "not_all_home"),
        ("25:1 8:2", "6:2", (3, 1), "8/5 8/7", "bar_first"),
        ("5:2 2:2", "6:2", (6, 4), "2/off(2)", "higher_checker"),
        ("13:1", "18:2", (4, 2), "13/11", "higher_die"),
        ("13:1", "16:2 14:2", (4, 2), "13/7", "point_closed"),
    ],
)
def test_an_illegal_play_names_its_rule(mover, opponent, dice, text, code):
    with pytest.raises(IllegalError) as refusal:
        GAME.parse_play(board(mover, opponent), dice, text)
    assert refusal.value.code == code


def test_a_span_that_hits_either_way_is_ambiguous():
    with pytest.raises(AmbiguousError, match=r"24/18\*/13, 24/19\*/13") as refusal:
        GAME.parse_play(board("24:1", "7:1 6:1"), (6, 5), "24/13")
    assert isinstance(refusal.value, TavlaError)
    assert pickle.loads(pickle.dumps(refusal.value)).params == refusal.value.params


def test_every_play_reads_back_from_its_text():
    chance = random.Random(1)
    for _ in range(300):
        position, dice = scattered_position(chance), chance.choice(ROLLS)
        legal = GAME.legal_plays(position, dice)
        for play in chance.sample(legal, min(len(legal), 8)):
            assert GAME.parse_play(position, dice, str(play)).result == play.result, play


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*"1256803/*() ", "24", "13", "bar", "off", "in"]), max_size=12),
    st.sampled_from(ROLLS),
)
def test_any_text_is_a_legal_play_or_a_refusal(parts, dice):
    try:
        play = GAME.parse_play(GAME.start, dice, "".join(parts))
    except RuleError:
        return
    assert play.result in [legal.result for legal in GAME.legal_plays(GAME.start, dice)]


def test_dice_may_be_typed_scripted_or_seeded():
    assert {parse_dice(text) for text in ("31", "3-1", " 3, 1")} == {(3, 1)}
    with pytest.raises(UnreadableError):
        parse_dice("71")
    assert list(scripted_dice("31 66")) == [(3, 1), (6, 6)]
    first, second = seeded_dice(5), seeded_dice(5)
    rolls = [next(first) for _ in range(500)]
    assert rolls == [next(second) for _ in range(500)]
    assert len(set(rolls)) == 36
