"""The real GNU Backgammon as the referee."""

import os
import re
import subprocess

import pytest

from tavla import Position
from tavla.external import conversation
from tavla.formats import gnubg_id, read_match
from tavla.rules import Double, IllegalMove, Match, Rules, SetUp
from tavla.training.peers import gnubg_path

GNUBG = gnubg_path()
pytestmark = pytest.mark.skipif(not GNUBG, reason="GNU Backgammon is not installed")


@pytest.fixture
def asked(monkeypatch):
    """Every situation that Tavla is asked about, as it understood it."""
    matches, choose = [], conversation.choose_action

    def noting(match, strength):
        matches.append(match)
        return choose(match, strength)

    monkeypatch.setattr(conversation, "choose_action", noting)
    return matches


def referee(folder, *commands):
    script = "\n".join(["set display off", "set confirm new off", *commands, ""])
    return subprocess.run(
        [GNUBG, "--tty", "--quiet", "--no-rc"],
        input=script,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env=os.environ | {"HOME": str(folder), "LC_ALL": "C"},
        timeout=120,
        check=True,
    ).stdout


@pytest.mark.parametrize("seat", [0, 1])
def test_gnubg_referees_a_whole_match_with_the_cube(player, asked, tmp_path, seat):
    output = referee(
        tmp_path,
        f"set player {seat} external 127.0.0.1:{player.port}",
        f"set player {1 - seat} gnubg",
        f"set player {1 - seat} chequerplay evaluation plies 0",
        f"set player {1 - seat} cubedecision evaluation plies 0",
        "set seed 7",
        "new match 15",
        "export match mat match.mat",
    )
    assert "has won the match" in output
    match = read_match(tmp_path / "match.mat").match
    assert match.winner is not None
    assert not any(isinstance(action, IllegalMove) for action in match.actions)
    assert {action.player for action in match.actions if isinstance(action, Double)} == {0, 1}

    # Tavla understood each question as the record has it: board, dice, cube, score and Crawford.
    def situation(moment):
        return moment.phase, moment.position, moment.dice, moment.stakes

    in_record = {situation(after) for _, _, after in match.history() if after.decider == seat}
    assert {situation(moment) for moment in asked} <= in_record
    assert {moment.phase for moment in asked} == {"roll", "move", "doubled"}


def test_gnubg_referees_beavers_from_both_sides(player, tmp_path):
    def double_in(position, doubler):
        match = Match(Rules(beavers=True), [SetUp(doubler, position)])
        names = "set player 0 name tavla", "set player 1 name person"
        return "new session", *names, f"set gnubgid {gnubg_id(match)}"

    output = referee(
        tmp_path,
        "set automatic game off",
        "set automatic roll off",
        "set player 1 human",
        *double_in(Position.from_points({6: 2}, {1: 1}), doubler=1),
        f"set player 0 external 127.0.0.1:{player.port}",
        "double",
        "take",
        "show cube",
        "set player 0 human",
        *double_in(Position.from_points({6: 1}, {1: 1}), doubler=0),
        f"set player 0 external 127.0.0.1:{player.port}",
        "play",
        "beaver",
        "show cube",
    )
    assert re.findall(r"The cube is at (\d+), and is owned by (\w+)", output) == [
        ("4", "tavla"),
        ("4", "person"),
    ]
