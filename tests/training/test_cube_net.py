import numpy as np
import pytest

from tavla import Stakes, variant
from tavla.engine.cube import cube_for
from tavla.engine.cube_net import CubeNet
from tavla.engine.judge import judge_for
from tavla.engine.search import Search
from tavla.training.cube import boards_in_play, examples, fit_efficiency, main


def efficiencies(found, first, last):
    units = np.maximum(found["inputs"] @ first[:-1] + first[-1], 0)
    return units @ last[:, :-1].T + last[:, -1]


@pytest.mark.parametrize("stakes", [Stakes(), Stakes(jacoby=True), Stakes(away=(3, 6))])
def test_the_trainer_and_the_kernel_see_the_same_net(stakes):
    judge = judge_for(variant("backgammon"))
    boards = boards_in_play(judge, 4, np.random.default_rng(0))
    found = examples(judge, boards, stakes)
    gains = efficiencies(found, *judge.cube_net).clip(0, 1) * found["premiums"]

    cube, zeros = cube_for(stakes, True), np.zeros(len(boards), np.int64)
    ahead, chances = Search(judge, cube).before_roll(boards, None, zeros, zeros, plies=1)
    misses = (cube.estimate(judge, boards, chances, zeros, zeros) - ahead)[:, 0]
    assert gains - found["gains"] == pytest.approx(misses, abs=1e-4)


def test_the_gradient_is_that_of_the_squared_miss():
    judge, rng = judge_for(variant("backgammon")), np.random.default_rng(0)
    found = examples(judge, boards_in_play(judge, 4, rng), Stakes())
    layers = [layer.astype(float) for layer in judge.cube_net]
    gradients = [np.zeros_like(layer) for layer in layers]
    fit_efficiency(layers, gradients, found)

    def loss(first, last):
        misses = efficiencies(found, first, last) * found["premiums"] - found["gains"]
        return np.square(misses).sum() / 2

    nudges = [1e-8 * rng.normal(size=layer.shape) for layer in layers]
    change = loss(*map(np.add, layers, nudges)) - loss(*layers)
    assert change == pytest.approx(sum(map(np.vdot, gradients, nudges)), rel=1e-3, abs=0)


def test_the_command_writes_a_net_that_loads(tmp_path):
    main("hypergammon", tmp_path / "cube.npz", rounds=1)
    assert CubeNet.load(tmp_path / "cube.npz").last[:, :-1].any()
