import hashlib
import itertools
import json
from dataclasses import replace

import numpy as np
import pytest

from tavla import Engine, TavlaError, variant
from tavla.engine.families import HITTING
from tavla.engine.judge import WIDE_SIEVE, Judge
from tavla.engine.layout import (
    FEATURES,
    HEADS,
    HOME,
    SIDE,
    SLOTS,
    TACTICS,
    flip_boards,
    flip_chances,
    pack,
)
from tavla.engine.net import Net, heads_of, random_layers
from tavla.engine.positions import board_of
from tavla.engine.shipped import shipped_net
from tavla.rules import Position
from tavla.training.objectives import described, heads_for
from tavla.training.slow_games import are_slow
from tavla.training.starts import starting_boards

BACKGAMMON = variant("backgammon")
NET = Net.load(shipped_net(BACKGAMMON))
BOARDS = np.unique(starting_boards(BACKGAMMON, 100, seed=1), axis=0)
BOARDS = BOARDS[BOARDS[:, HOME + 1 : SIDE].any(axis=1)]  # bear-offs come from a table


def features_of(board):
    return described(board[None].copy())[0][0]


def first_layer(layers, board, features):
    values = np.zeros(HITTING.board_inputs)
    for slot in range(SLOTS):
        np.add.at(values, HITTING.checker_inputs[slot, : board[slot]], 1)
    return np.append(values, features) @ layers[0][:-1] + layers[0][-1]


def plain_forward_pass(layers, board, features, bend=0, slow=False):
    units, heads = np.maximum(first_layer(layers, board, features), 0), heads_of(layers)
    sums = (1 - bend) * units + bend * units**2 / 2
    for layer in heads[heads_for(board[None].copy(), len(heads), slow)[0]]:
        sums = np.maximum(sums, 0) @ layer[:-1] + layer[-1]
    return sums


def wins_by_plain_pass(layers, boards, features=FEATURES, **how):
    sums = [plain_forward_pass(layers, x, features_of(x)[:features], **how) for x in boards]
    return 1 / (1 + np.exp(-np.array(sums)[:, 0]))


def random_net(heads=HEADS, bends=(1, 0.5)):
    rng, (first, *head) = np.random.default_rng(0), HITTING.large_shapes
    large, slow = (random_layers([first, *head * count], rng) for count in heads)
    return Net(large, NET.small, [{"games": 7}], slow=slow, bends=bends)


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize("net", [NET, random_net(), random_net((1, 2), (0, 1)), random_net((9, 1))])
def test_vector_code_computes_each_large_net(net, slow):
    boards, layers = BOARDS[are_slow(BOARDS) == slow], net.slow if slow else net.large
    wins = wins_by_plain_pass(layers, boards, bend=net.bends[slow], slow=slow)
    misses = Judge(net, BACKGAMMON).chances(boards)[:, 0] - wins
    assert np.abs(misses).mean() < 0.001  # the kernels' weights have 16 bits
    assert np.abs(misses).max() < 0.005


@pytest.mark.parametrize(
    ("mine", "theirs", "slow"),
    [
        ({24: 2, 22: 2, 13: 5, 6: 6}, {13: 3, 8: 4, 6: 4, 5: 4}, True),  # a back game
        ({24: 2, 22: 1, 13: 6, 6: 6}, {13: 3, 8: 4, 6: 4, 5: 4}, False),  # one anchor
        ({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}, {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}, False),  # level
        ({25: 1, 2: 2, 1: 2}, {13: 3, 8: 4, 6: 4, 5: 4}, True),  # a late hit
        ({14: 1, 2: 2, 1: 2}, {8: 5, 6: 5, 5: 5}, False),  # and past the last of them
    ],
)
def test_which_games_are_slow(mine, theirs, slow):
    board = board_of(Position.from_points(mine, theirs), BACKGAMMON)
    assert are_slow(np.array([board, flip_boards(board)])).tolist() == [slow, slow]


@pytest.mark.parametrize(
    ("back", "kind"),
    [({17: 2}, 0), ({18: 1}, 0), ({19: 1}, 1), ({25: 2, 24: 1}, 1), ({18: 2}, 2), ({24: 2}, 2)],
)
def test_each_side_s_back_checkers_choose_the_head(back, kind):
    board = board_of(Position.from_points(back | {6: 5}, {23: 1, 5: 5}), BACKGAMMON)
    heads = heads_for(np.array([board, flip_boards(board)]), HEADS[0], slow=False)
    assert heads.tolist() == [3 * kind + 1, 3 + kind]


def test_packed_weights_keep_two_decimal_digits_and_are_never_denormal():
    weights = np.random.default_rng(0).normal(size=(3, 128)).astype(np.float32)
    weights[0, ::3] = 0
    words = pack(weights).reshape(3, 2, 32)
    unpacked = np.concatenate([words, words << 16], axis=2).view(np.float32).reshape(3, 128)
    assert unpacked == pytest.approx(weights, rel=2**-8, abs=1e-15)
    assert (np.abs(unpacked[unpacked != 0]) >= np.finfo(np.float32).tiny).all()


@pytest.mark.parametrize("dice", [(6, 2), (4, 3), (2, 2), (5, 1), (6, 4), (4, 4)])
def test_the_small_net_followed_step_by_step_picks_what_a_fresh_pass_picks(dice):
    position = Position.from_id("4HPkASLgc/ABMA")  # with blots to hit
    judge, board = Judge(NET, BACKGAMMON), board_of(position, BACKGAMMON)
    features = np.append(features_of(flip_boards(board)), [1, 1, 1, 1, 0])
    attention = plain_forward_pass(NET.small, flip_boards(board), features)

    def score(play):
        return attention @ np.maximum(first_layer(NET.small, play, features), 0)

    picked = judge.take_turns(board[None], np.array([dice]), sieve=(1, 0.0)).boards[0, 0, 0]
    assert score(picked) > max(map(score, judge.plays(board, dice).boards)) - 0.05


@pytest.mark.parametrize("prices", [(1, 1, 1, 1), (0, 0, 0, 0), (2, 0, 0, 0), (0, 0, 2, 2)])
def test_the_sieve_loses_little_at_any_price_of_gammons(prices):
    def worth(net):
        turns = Judge(net, BACKGAMMON).take_turns(BOARDS, None, np.array(prices), WIDE_SIEVE)
        return flip_chances(turns.chances) @ (np.array([2, *prices]) * (1, 1, 1, -1, -1))

    assert 0 < (worth(replace(NET, small=[])) - worth(NET)).mean() < 0.002


def test_a_net_of_format_1_still_gives_its_own_values(tmp_path):
    rng = np.random.default_rng(0)
    large = random_layers([(381, 384), (385, 128), (129, 64), (65, 5)], rng)
    small = random_layers([(343, 128), (129, 32), (33, 5)], rng)
    layers = [layer.astype("<f2") for layer in large + small]
    digest = hashlib.sha256(b"".join(layer.tobytes() for layer in layers)).hexdigest()
    about = {"format": 1, "sha256": digest, "training": [{"games": 7}]}
    np.savez(tmp_path / "old.npz", *layers, about=json.dumps(about))

    net = Net.load(tmp_path / "old.npz")
    wins = Judge(net, BACKGAMMON).chances(BOARDS)[:, 0]
    assert wins == pytest.approx(wins_by_plain_pass(large, BOARDS, features=38), abs=0.002)
    assert net.training == about["training"]
    assert Engine(net=tmp_path / "old.npz").best_play(BACKGAMMON.start, (3, 1), "1-ply")


@pytest.mark.parametrize(("distance", "shots"), [(1, 11), (6, 17), (8, 6), (11, 2), (20, 1)])
def test_the_net_is_told_how_many_rolls_hit(distance, shots):
    position = Position.from_points({24: 1}, {1 + distance: 1})
    assert features_of(board_of(position, BACKGAMMON))[0] * 24 == pytest.approx(shots)


def tactics_of(mine, theirs):
    board = board_of(Position.from_points(mine, theirs), BACKGAMMON)
    return features_of(board)[FEATURES - 2 * TACTICS : FEATURES - TACTICS]


def test_the_net_is_told_the_shots_at_each_blot():
    shots = 12 * tactics_of({24: 1}, {2: 1, 7: 1, 12: 1})[-24:]
    assert {i + 1: round(n) for i, n in enumerate(shots) if n} == {23: 11, 18: 17, 13: 2}


@pytest.mark.parametrize(
    "mine", [{6: 3, 5: 2, 4: 2}, {6: 2, 5: 3, 4: 4, 3: 3}, {8: 2, 6: 4, 5: 3, 4: 2, 3: 2, 2: 2}]
)
def test_the_count_of_rolls_that_leave_a_shot_is_near_the_true_one(mine):
    position = Position.from_points(mine, {24: 2})
    unsafe = sum(
        all(1 in play.result.opponent for play in BACKGAMMON.legal_plays(position, dice) or [])
        and bool(BACKGAMMON.legal_plays(position, dice))
        for dice in itertools.product(range(1, 7), repeat=2)
    )
    assert 18 * tactics_of(mine, {24: 2})[8] == pytest.approx(unsafe, abs=6)


@pytest.mark.parametrize(
    ("left_out", "version"), [((), 3), (("small",), 3), (("slow",), 2), (("small", "slow"), 2)]
)
def test_a_saved_net_loads_the_same_from_the_oldest_format_that_holds_it(
    tmp_path, left_out, version
):
    net, path = replace(NET, **{name: [] for name in left_out}), tmp_path / "net.npz"
    net.save(path)
    np.testing.assert_equal(vars(Net.load(path)), vars(net))
    with np.load(path) as file:
        assert json.loads(str(file["about"]))["format"] == version


@pytest.mark.parametrize(("version", "heads", "slow"), [(2, 1, 1), (2, 9, 0), (3, 1, 0), (3, 9, 1)])
def test_layers_that_their_format_cannot_hold_are_refused(tmp_path, version, heads, slow):
    net, about = random_net((heads, 1)), {"format": version, "sha256": "0", "training": []}
    np.savez(tmp_path / "net.npz", *net.large, *net.slow * slow, about=json.dumps(about))
    with pytest.raises(TavlaError, match="another release"):
        Net.load(tmp_path / "net.npz")


@pytest.mark.parametrize(
    ("heads", "bends"), [(HEADS, (1, 1)), ((1, 1), (0.5, 0)), ((1, 2), (0, 0))]
)
def test_a_grown_net_loads_the_same(tmp_path, heads, bends):
    assert format_after_a_round_trip(random_net(heads, bends), tmp_path / "net.npz") == 4


def test_a_grown_net_keeps_weights_of_any_size(tmp_path):
    net = random_net()
    net.large[2][0, :2] = 5000, -5000
    assert format_after_a_round_trip(net, tmp_path / "net.npz") == 4


def format_after_a_round_trip(net, path):
    net.save(path)
    loaded = Net.load(path)
    for name in ("large", "small", "slow"):
        for got, given in zip(getattr(loaded, name), getattr(net, name), strict=True):
            np.testing.assert_allclose(got, given, rtol=2**-11, atol=2**-11)
    assert (loaded.bends, loaded.training) == (net.bends, net.training)
    with np.load(path) as file:
        return json.loads(str(file["about"]))["format"]


@pytest.mark.parametrize("content", [None, b"", b"not a net", b"PK\x03\x04 cut off"])
def test_a_missing_or_foreign_net_is_refused_by_name(tmp_path, content):
    if content is not None:
        (tmp_path / "odd.npz").write_bytes(content)
    with pytest.raises(TavlaError, match=r"odd\.npz"):
        Engine(net=tmp_path / "odd.npz")


def test_changed_weights_are_noticed(tmp_path):
    about = json.dumps({"format": 2, "sha256": "0", "training": []})
    np.savez(tmp_path / "net.npz", *NET.large, *NET.small, about=about)
    with pytest.raises(TavlaError, match="do not match their hash"):
        Net.load(tmp_path / "net.npz")
