import json

import numpy as np
import pytest

from tavla import Engine, TavlaError, variant
from tavla.engine.judge import Judge, shipped_net
from tavla.engine.layout import FEATURES, HOME, OUTCOMES, SIDE, SLOTS, money_equity
from tavla.engine.net import BOARD_INPUTS, CHECKER_INPUTS, Net
from tavla.engine.positions import board_of
from tavla.rules import Position
from tavla.training.kernels import describe_boards
from tavla.training.starts import starting_boards

BACKGAMMON = variant("backgammon")
NET = Net.load(shipped_net(BACKGAMMON))


def features_of(board):
    features = np.empty((1, FEATURES), np.float32)
    describe_boards(board[None].copy(), features, np.empty((1, OUTCOMES), np.float32))
    return features[0]


def plain_forward_pass(layers, board, features=()):
    values = np.zeros(BOARD_INPUTS)
    for slot in range(SLOTS):
        np.add.at(values, CHECKER_INPUTS[slot, : board[slot]], 1)
    values = np.append(values, features)
    for layer in layers:
        sums = values @ layer[:-1] + layer[-1]
        values = np.maximum(sums, 0)
    return 1 / (1 + np.exp(-sums))


def test_vector_code_computes_the_large_net():
    boards = np.unique(starting_boards(BACKGAMMON, 100, seed=1), axis=0)
    boards = boards[boards[:, HOME + 1 : SIDE].any(axis=1)]  # bear-offs come from a table
    expected = [plain_forward_pass(NET.large, each, features_of(each))[0] for each in boards]
    assert Judge(NET, BACKGAMMON).chances(boards)[:, 0] == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize("dice", [(6, 2), (4, 3), (2, 2), (5, 1)])
def test_the_incrementally_updated_small_net_picks_what_a_fresh_pass_picks(dice):
    position = Position.from_id("sGfwATDgc/ABMA")
    judge, board = Judge(NET, BACKGAMMON), board_of(position, BACKGAMMON)
    picked = judge.take_turns(board[None], np.array([dice]), sieve=(1, 0.0)).boards[0, 0, 0]
    plays = judge.plays(board, dice).boards
    best = min(plays, key=lambda each: money_equity(plain_forward_pass(NET.small, each)))
    assert picked.tolist() == best.tolist()


@pytest.mark.parametrize(("distance", "shots"), [(1, 11), (6, 17), (8, 6), (11, 2), (20, 1)])
def test_the_net_is_told_how_many_rolls_hit(distance, shots):
    position = Position.from_points({24: 1}, {1 + distance: 1})
    assert features_of(board_of(position, BACKGAMMON))[0] * 24 == pytest.approx(shots)


def test_a_saved_net_loads_the_same(tmp_path):
    NET.save(tmp_path / "net.npz")
    again = Engine(net=tmp_path / "net.npz")
    assert again.evaluate(BACKGAMMON.start) == Engine().evaluate(BACKGAMMON.start)


@pytest.mark.parametrize("content", [None, b"", b"not a net", b"PK\x03\x04 cut off"])
def test_a_missing_or_foreign_net_is_refused_by_name(tmp_path, content):
    if content is not None:
        (tmp_path / "odd.npz").write_bytes(content)
    with pytest.raises(TavlaError, match=r"odd\.npz"):
        Engine(net=tmp_path / "odd.npz")


def test_changed_weights_are_noticed(tmp_path):
    about = json.dumps({"format": 1, "sha256": "0", "training": []})
    np.savez(tmp_path / "net.npz", *NET.large, *NET.small, about=about)
    with pytest.raises(TavlaError, match="do not match their hash"):
        Net.load(tmp_path / "net.npz")
