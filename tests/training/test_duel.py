import importlib.util

import pytest

from tavla import Position, Rules, Stakes, TavlaError, variant
from tavla.training.duel import Duel, duel, fight
from tavla.training.peers import GnuBackgammon, OpenSage, gnubg_path
from tavla.workers import Workers, open_workers

PEERS = [
    pytest.param(GnuBackgammon, marks=pytest.mark.skipif(not gnubg_path(), reason="needs gnubg")),
    pytest.param(
        OpenSage,
        marks=pytest.mark.skipif(not importlib.util.find_spec("bgsage"), reason="needs bgsage"),
    ),
]


def result(players, rules, pairs, workers=None):
    *_, last = fight(Duel(players, rules, pairs), workers or Workers())
    return last


@pytest.mark.parametrize("rules", [Rules(), Rules(length=2), Rules("acey-deucey")])
def test_a_player_is_exactly_level_with_itself(rules):
    assert result(("0-ply", "0-ply"), rules, 2)[1:] == (0, 0, 0)


def test_with_luck_taken_out_few_games_tell_the_stronger_player():
    duel = ("0-ply", "beginner"), Rules(cube=False), 6
    alone = result(*duel)
    assert alone.lead > alone.margin
    with open_workers(2) as workers:
        assert result(*duel, workers) == alone


@pytest.mark.parametrize("peer", PEERS)
def test_peers_are_told_the_score_and_the_cube_the_right_way_round(peer):
    player, start = peer(0), variant("backgammon").start
    assert str(player.play(start, (3, 1), Stakes())) == "8/5 6/5"
    # The leader at 2-away has a dead cube to lose; the trailer at 4-away doubles early.
    lead = Position.from_points({6: 5, 5: 5}, {6: 6, 5: 4})
    assert player.cube(lead, Stakes(2, "mover", away=(7, 2)))[0]
    assert not player.cube(lead, Stakes(2, "mover", away=(3, 7)))[0]


@pytest.mark.skipif(not gnubg_path(), reason="needs gnubg")
def test_gnubg_processes_share_no_folder_to_race_for(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert GnuBackgammon(0).play(variant("backgammon").start, (3, 1), Stakes())
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("name", "game", "cause"),
    [
        ("nobody", "backgammon", "no player 'nobody'"),
        ("gnubg:0-ply", "turkish", "does not play turkish"),
        ("0-ply@missing.npz", "backgammon", "cannot read the net"),
    ],
)
def test_unknown_players_are_refused(name, game, cause):
    with pytest.raises(TavlaError, match=cause):
        result(("0-ply", name), Rules(game), 2)


def test_a_player_of_ones_own_is_asked_only_at_its_decisions():
    asked = set()

    def first_play(match):
        asked.add(match.phase)
        return match.legal_plays()[0]

    standing = duel(first_play, "0-ply", Rules("hypergammon", cube=False), games=20)
    assert (standing.played, asked) == (20, {"move"})
    assert standing.lead < -standing.margin
    with pytest.raises(TavlaError, match="answered None"):
        duel(lambda _: None, "0-ply", games=6)
