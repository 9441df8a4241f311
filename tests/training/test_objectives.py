import numpy as np
import pytest

from tavla import variant
from tavla.engine.judge import Judge, shipped_net
from tavla.engine.net import Net
from tavla.training.learner import Learner, Pace
from tavla.training.objectives import fit_chances, fit_choices
from tavla.training.self_play import play_round
from tavla.training.trainer import FINE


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
