"""Fitting one net to examples by gradient descent."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tavla.engine.layout import Array
from tavla.training.soap import Soap

#: Takes a net's layers, their gradients to add to, and examples; says how wrong the net was.
Objective = Callable[[list[Array], list[Array], Array], float]

_WARM_UP_STEPS = 100
_AVERAGE_STEPS = 100  # the net that plays is the mean of about this many steps' weights


class Pace(NamedTuple):
    repeats: float  # how often an example is trained on
    window: int  # how many of the latest examples are drawn from
    batch: int
    part: int = 256  # a batch is worked through in parts that fit the processor's cache


class Learner:
    """A net's weights, their optimisers, and room for so many of the latest examples."""

    def __init__(self, layers: list[Array], objective: Objective, room: int, seed: int) -> None:
        self.layers = [layer.copy() for layer in layers]
        self.average = [layer.copy() for layer in layers]
        self.error = 0.0  # on recent batches
        self._objective, self._room = objective, room
        self._optimisers = [Soap(layer.shape) for layer in layers]
        self._rng = np.random.default_rng(seed)
        self._steps = self._seen = 0
        self._owed = 0.0
        self._memory = np.zeros(0)

    def learn(self, examples: Array, rate: float, pace: Pace) -> None:
        """Remember `examples`, then train on a draw from the latest."""
        if not self._seen:
            self._memory = np.zeros(self._room, examples.dtype)
        self._memory[(self._seen + np.arange(len(examples))) % self._room] = examples
        self._seen += len(examples)
        self._owed += pace.repeats * len(examples) / pace.batch
        # While few have been seen, only the later half counts, or the first would be overlearnt.
        window = min(pace.window, self._room, max(self._seen // 2, len(examples)))
        while self._owed >= 1:
            self._owed -= 1
            ages = self._rng.integers(window, size=pace.batch)
            self._step(self._memory.take((self._seen - 1 - ages) % self._room), rate, pace.part)

    def _step(self, batch: Array, rate: float, part: int) -> None:
        self._steps += 1
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        share = 1 / min(_AVERAGE_STEPS, 1 + self._steps / 20)
        gradients = [np.zeros_like(layer) for layer in self.layers]
        parts = np.split(batch, len(batch) // part)
        errors = [self._objective(self.layers, gradients, each) for each in parts]
        self.error += share * (sum(errors) / len(parts) - self.error)
        for layer, average, optimiser, gradient in zip(
            self.layers, self.average, self._optimisers, gradients, strict=True
        ):
            optimiser.step(layer, gradient, rate)
            average += share * (layer - average)
