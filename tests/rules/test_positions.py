import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tavla import Match, Position, variant
from tavla.rules import IllegalError, Stakes, UnreadableError, position_svg
from tests.rules.boards import board

START = variant("backgammon").start


def test_the_start_has_its_well_known_id():
    assert START.id == "4HPwATDgc/ABMA"
    assert Position.from_id(" 4HPwATDgc/ABMA\n") == START
    assert START.pips == (167, 167)


def test_an_id_puts_the_opponent_first():
    play = variant("backgammon").parse_play(START, (3, 1), "8/5 6/5")
    assert play.result.id == "sGfwATDgc/ABMA"
    assert play.result.pips == (167, 163)


def test_an_id_tells_waiting_checkers_from_hit_ones():
    position = board("26:3 25:1", "26:15")
    assert position.id.endswith("~3~15")
    assert Position.from_id(position.id) == position


@pytest.mark.parametrize("text", ["", "4HPwATDgc/ABM", "4HPwATDgc!ABMA", "/" * 14])
def test_unreadable_ids(text):
    with pytest.raises(UnreadableError):
        Position.from_id(text)


@pytest.mark.parametrize(
    ("mover", "opponent", "cause"),
    [
        ({6: 16}, {6: 1}, "over 15 checkers"),
        ({6: 1}, {19: 1}, "both sides are on point 6"),
        ({26: 1}, {6: 1}, "no point 26"),
        ({6: -1}, {6: 1}, "-1 checkers"),
        ({"{": 1}, {6: 1}, "no point"),
        ({6: 1.5}, {6: 1}, "1.5 checkers"),
        ({"bar": 1}, {6: 1}, "no point 'bar'"),
    ],
)
def test_impossible_positions(mover, opponent, cause):
    with pytest.raises(IllegalError, match=cause) as refusal:
        Position.from_points(mover, opponent)
    assert pickle.loads(pickle.dumps(refusal.value)).params == refusal.value.params


def test_a_race_begins_when_the_sides_have_passed():
    assert board("12:1", "12:1").is_race
    assert not board("13:1", "13:1").is_race
    assert not board("1:1", "25:1").is_race


def test_text_board():
    assert str(board("25:1 6:7 1:1", "6:2")).splitlines() == [
        " 13 14 15 16 17 18  19 20 21 22 23 24",
        "+------------------+------------------+",
        "| .  .  .  .  .  . | O  .  .  .  .  . |",
        "|                  | O                |",
        *["|                  |                  |"] * 4,
        "|                  | 7                |",
        *["|                  | X                |"] * 3,
        "| .  .  .  .  .  . | X  .  .  .  .  X |",
        "+------------------+------------------+",
        " 12 11 10  9  8  7   6  5  4  3  2  1",
        "X (on roll): 68 pips, 1 on the bar",
        "O: 12 pips",
    ]


def test_a_match_prints_its_board_and_state():
    text = str(Match().roll((1, 3)))
    assert text == f"{START}\nbackgammon for money, 0-0, X is player 1, dice 31"


@pytest.mark.parametrize("shown", [START, Match().roll((3, 1))])
def test_notebooks_draw_every_checker(shown):
    circles = ElementTree.fromstring(shown._repr_svg_()).findall("{*}circle")
    assert sum(circle.get("r") == "18" for circle in circles) == 30


def test_a_caption_stays_text():
    picture = ElementTree.fromstring(position_svg(START, (6, 5), Stakes(), caption="<b>&\x00"))
    assert picture.findall("{*}text")[-1].text == "<b>&"


def test_the_library_loads_no_numpy_until_the_engine_is_used():
    code = "import sys, tavla, tavla.formats, tavla.analysis; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
