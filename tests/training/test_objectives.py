from functools import partial

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from tavla import variant
from tavla.engine.families import HITTING
from tavla.engine.judge import Judge
from tavla.engine.net import Net, random_layers
from tavla.engine.positions import board_of
from tavla.engine.shipped import shipped_net
from tavla.training.learner import Learner, Pace
from tavla.training.objectives import CHOICE, PAIR, fit_chances, fit_choices
from tavla.training.self_play import play_round
from tavla.training.slow_games import play_slow_round
from tavla.training.trainer import FINE


@pytest.fixture(autouse=True)
def one_thread():
    """As in training. On a busy machine, BLAS's threads would wait for each other for minutes."""
    with threadpool_limits(1):
        yield


@pytest.mark.parametrize(
    ("half", "objective", "kind"),
    [("large", fit_chances, "pairs"), ("small", fit_choices, "choices")],
)
def test_random_weights_learn_their_examples(half, objective, kind):
    game, rng = variant("backgammon"), np.random.default_rng(0)
    judge = Judge(Net.load(shipped_net(game)), game)
    examples = getattr(play_round(judge, FINE.method, 8, rng), kind)
    learner = Learner(getattr(Net.random(rng), half), objective, len(examples), seed=0)

    def error():
        return objective(learner.layers, [0 * layer for layer in learner.layers], examples)

    before = error()
    learner.learn(examples, 0.01, Pace(repeats=60, window=len(examples), batch=256))
    assert error() < before / 5


@pytest.mark.parametrize(("bend", "slow"), [(0.5, False), (1, False), (1, True)])
def test_what_a_grown_net_learns_is_what_the_kernels_play(bend, slow):
    game, rng = variant("backgammon"), np.random.default_rng(0)
    play = play_slow_round if slow else play_round
    pairs = play(Judge(Net.load(shipped_net(game)), game), FINE.method, 16, rng).pairs
    first, *head = HITTING.large_shapes
    layers = random_layers([first, *head * HITTING.heads[slow]], rng)
    learner = Learner(layers, partial(fit_chances, slow=slow, bend=bend), len(pairs), seed=0)

    def error():
        large, for_slow = (Net.random(rng).large, learner.layers) if slow else (learner.layers, [])
        judge = Judge(Net(large, [], slow=for_slow, bends=(bend, bend)), game)
        chances = judge.chances(pairs["boards"].reshape(-1, 64))
        return np.abs(chances - pairs["targets"].reshape(-1, 5)).mean()

    before = error()
    learner.learn(pairs, 0.01, Pace(repeats=40, window=len(pairs), batch=256))
    assert error() < before / 10


def gradients_of(objective, layers, examples):
    gradients = [0 * layer for layer in layers]
    objective(layers, gradients, examples)
    return gradients


def test_scores_that_drift_together_are_pulled_back():
    game, layers = variant("backgammon"), Net.random(np.random.default_rng(0)).small
    layers[-1][-1] = 100
    choice = np.zeros(1, CHOICE)
    choice["board"] = choice["plays"] = board_of(game.start, game)
    choice["behind"][:, 2:] = np.inf  # two equal plays, so the ranking is perfect
    assert gradients_of(fit_choices, layers, choice)[-1][-1].sum() > 0


def test_a_chance_of_nothing_is_not_chased_for_ever():
    game, layers = variant("backgammon"), Net.random(np.random.default_rng(0)).large
    layers[-1][-1] = -100
    pair = np.zeros(1, PAIR)
    pair["boards"] = board_of(game.start, game)
    assert (gradients_of(fit_chances, layers, pair)[-1][-1] < 0).all()
