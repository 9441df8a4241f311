import random
from contextlib import closing

import pytest
from typer.testing import CliRunner

from tavla import Engine, Position, TavlaError, variant
from tavla.cli import build_app
from tavla.engine import tables
from tavla.rules import BAR, ROLLS
from tavla.training.solver import Solver


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    Engine()  # with the bear-off tables of the usual cache
    monkeypatch.setattr(tables, "cache_folder", lambda: tmp_path)


def random_position(chance):
    while True:
        mover, opponent = (chance.choices(range(1, BAR + 1), k=chance.randint(1, 2)) for _ in "ab")
        if chance.random() < 0.3:
            opponent = opponent[:1] * 2
        if not {BAR - point for point in mover} & set(opponent):
            return Position.from_points(*({p: s.count(p) for p in s} for s in (mover, opponent)))


def test_the_two_checker_solution_is_a_fixed_point_of_the_readable_rules():
    assert "Solved" in CliRunner().invoke(build_app(), ["solve", "hypergammon-2"]).stdout
    game, chance = variant("hypergammon-2"), random.Random(1)
    engine = Engine(game)
    for position in [game.start, *(random_position(chance) for _ in range(60))]:
        expected = 0
        for dice in ROLLS:
            results = [p.result for p in game.legal_plays(position, dice)] or [position.flipped()]
            best = -engine.evaluate_many(results, cubeful=False)[0].min()
            expected += best * (1 if dice[0] == dice[1] else 2) / 36
        found = engine.evaluate(position, "0-ply", cubeful=False).equity
        assert found == pytest.approx(expected, abs=1e-4), position


def test_a_stopped_solver_goes_on_where_it_was(tmp_path):
    with closing(Solver(1).solve(1)) as sweeps:
        assert [next(sweeps).number, next(sweeps).number] == [1, 2]
    assert not tables.solved_path(1).exists()
    assert min(sweep.number for sweep in Solver(1).solve(1)) == 3
    assert [path.name for path in tmp_path.iterdir()] == [tables.solved_path(1).name]


def test_a_damaged_table_is_ignored_and_solved_again():
    tables.solved_path(1).write_bytes(b"\x93NUMPY cut off")
    assert "+0.31426" in CliRunner().invoke(build_app(), ["solve", "hypergammon-1"]).stdout


def test_backgammon_is_not_solved():
    with pytest.raises(TavlaError, match="too many positions"):
        CliRunner().invoke(build_app(), ["solve", "backgammon"], catch_exceptions=False)
