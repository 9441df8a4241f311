from contextlib import closing
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from typer.testing import CliRunner

from tavla import Engine, Rules, TavlaError, variant
from tavla.cli import build_app
from tavla.engine.judge import Judge, judge_for
from tavla.engine.net import Net, heads_of
from tavla.engine.shipped import shipped_net
from tavla.training.back_games import back_games
from tavla.training.duel import Duel, fight
from tavla.training.self_play import play_round
from tavla.training.slow_games import are_slow, play_slow_round
from tavla.training.trainer import FINE, SLOW, Run, Trainer
from tavla.workers import Workers


def train(trainer, rounds):
    with closing(trainer.train(Workers())) as runs:
        *_, last = islice(runs, rounds)
    return last


def test_self_play_from_random_weights_learns_and_resumes(tmp_path):
    path, untrained = tmp_path / "net.npz", Net.random(np.random.default_rng(0))
    untrained.save(tmp_path / "untrained.npz")
    stopped = train(Trainer(untrained, Run("hypergammon", 60, 0.003, 0), path), 5)
    resumed = train(Trainer.resume(path), 5)
    assert resumed.games == 2 * stopped.games
    assert [run["games"] for run in Net.load(path).training] == [resumed.games]

    players = f"0-ply@{path}", f"0-ply@{tmp_path / 'untrained.npz'}"
    *_, standing = fight(Duel(players, Rules("hypergammon", cube=False), 30), Workers())
    assert standing.lead > standing.margin


@pytest.mark.parametrize("name", ["backgammon", "acey-deucey"])
def test_the_targets_of_a_trained_net_lie_near_its_own_values(name):
    game = variant(name)
    judge = Judge(Net.load(shipped_net(game)), game)
    examples = play_round(judge, FINE.method, 3, np.random.default_rng(0)).pairs
    wins = judge.chances(examples["boards"].reshape(-1, 64))[:, 0]
    assert 0 < np.abs(wins - examples["targets"].reshape(-1, 5)[:, 0]).mean() < 0.015


def test_the_command_writes_a_net_and_never_overwrites_one(tmp_path):
    path = tmp_path / "net.npz"
    arguments = ["train", str(path), "--minutes", "0.01", "--variant", "hypergammon"]
    assert "Done" in CliRunner().invoke(build_app(), arguments).stdout
    written = path.read_bytes()
    assert Engine("hypergammon", net=path).best_play(variant("hypergammon").start, (3, 1))
    with pytest.raises(TavlaError, match="--resume"):
        CliRunner().invoke(build_app(), arguments, catch_exceptions=False)
    assert path.read_bytes() == written


def test_a_run_by_games_ignores_the_clock(tmp_path):
    path = tmp_path / "net.npz"
    arguments = [
        "--games",
        "600",
        "--minutes",
        "0.01",
        "--variant",
        "hypergammon",
        "--threads",
        "1",
    ]
    assert "Done" in CliRunner().invoke(build_app(), ["train", str(path), *arguments]).stdout
    assert Net.load(path).training[-1]["games"] == 600


def test_a_net_without_a_small_one_is_left_alone_while_it_teaches_one(tmp_path, monkeypatch):
    monkeypatch.setattr("tavla.training.trainer._TEACHING_TURNS", 10_000)
    old, path = Net.load(shipped_net(variant("hypergammon"))), tmp_path / "net.npz"
    trainer = Trainer(Net(old.large, [], old.training), Run("hypergammon", 60, 0.003, 0), path)
    train(trainer, 1)
    assert Net.load(path).small == []
    while trainer.run.turns < 10_000:
        train(trainer, 1)
    taught = Net.load(path)
    assert len(taught.small) == 3
    assert taught.large[1] == pytest.approx(old.large[1], abs=0.001)


def test_steered_games_end_up_as_back_games():
    judge = judge_for(variant("backgammon"))
    sides = back_games(judge, 40, np.random.default_rng(0)).reshape(-1, 2, 32)
    holds_two = (sides[:, :, 19:25] >= 2).sum(axis=2) >= 2
    pips = sides @ np.arange(32)
    assert len(sides) > 10
    assert (holds_two & (pips > pips[:, ::-1])).any(axis=1).all()


def test_the_course_on_slow_games_learns_from_those_alone():
    judge = judge_for(variant("backgammon"))
    pairs = play_slow_round(judge, SLOW.method, 8, np.random.default_rng(0)).pairs
    assert pairs["rivals"].sum() > 10
    assert are_slow(pairs["boards"].reshape(-1, 64)).all()


def test_the_course_on_slow_games_leaves_the_other_nets_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("tavla.training.trainer.SLOW", replace(SLOW, games=24))
    shipped, path = Net.load(shipped_net(variant("backgammon"))), tmp_path / "net.npz"
    run = Run("backgammon", 60, 0.01, 0, slow_games=True)
    stopped = train(Trainer(replace(shipped, slow=[]), run, path), 1)
    taught = Net.load(path)
    assert all(map(np.array_equal, taught.large + taught.small, shipped.large + shipped.small))
    assert 0 < np.abs(taught.slow[1] - heads_of(shipped.large)[-1][0]).mean() < 0.01
    assert taught.bends == (shipped.bends[0],) * 2
    assert Trainer.resume(path).run == stopped
    with pytest.raises(TavlaError, match="--from"):
        Trainer.begin(None, run, tmp_path / "other.npz")


@pytest.mark.parametrize(("name", "heads"), [("acey-deucey", 9), ("plakoto", 1)])
def test_a_net_grows_by_degrees_and_goes_on_growing_when_resumed(
    tmp_path, monkeypatch, name, heads
):
    for stage in ("FINE", "NARROW"):
        monkeypatch.setattr(f"tavla.training.trainer.{stage}", replace(FINE, games=4))
    path, run = tmp_path / "net.npz", Run(name, 60, 0.001, 0, games_asked=1000, grow=True)
    train(Trainer.begin(shipped_net(variant(name)), run, path), 2)
    stopped = Net.load(path)
    train(Trainer.resume(path), 1)
    assert len(heads_of(stopped.large)) == heads
    assert 0 < stopped.bends[0] < Net.load(path).bends[0] < 1


@pytest.mark.parametrize(("name", "kept"), [("nackgammon", True), ("acey-deucey", False)])
def test_only_games_like_backgammon_inherit_its_net_for_slow_games(tmp_path, name, kept):
    net, path = Net.random(np.random.default_rng(0)), tmp_path / "net.npz"
    Trainer(replace(net, slow=net.large), Run(name, 1, 0.001, 0), path).save()
    assert bool(Net.load(path).slow) == kept
