"""Fitting one net to examples by gradient descent."""

from typing import NamedTuple

import numpy as np

from tavla.engine.layout import FEATURES, OUTCOMES, SLOTS, Array, money_equity
from tavla.engine.net import BOARD_INPUTS
from tavla.training.kernels import add_checker_gradients, add_checker_rows, describe_boards
from tavla.training.soap import Soap

BATCH_PAIRS = 1024
_WARM_UP_STEPS = 100
_AVERAGE_STEPS = 100  # the net that plays is the mean of about this many steps' weights


class Examples(NamedTuple):
    """Boards and the chances to learn for them, in pairs along the second axis."""

    boards: Array
    targets: Array
    rivals: Array  # whether the pair are two plays of one roll


class Learner:
    """A net's weights, their optimisers, and the latest examples.

    A play is chosen by the difference between two positions, so for rivals an error in that
    difference counts `rivalry` times over on top of the cross-entropy of each.
    """

    def __init__(self, layers: list[Array], rivalry: float, memory: int, seed: int) -> None:
        self.layers = [layer.copy() for layer in layers]
        self.average = [layer.copy() for layer in layers]
        self.error = 0.0  # root mean square, in points a game, on recent batches
        self._optimisers = [Soap(layer.shape) for layer in layers]
        self._rivalry = rivalry
        self._rng = np.random.default_rng(seed)
        self._steps = self._seen = 0
        self._owed = 0.0
        self._memory = np.zeros(
            memory,
            [
                ("boards", "i1", (2, SLOTS)),
                ("features", "f4", (2, FEATURES)),
                ("possible", "f4", (2, OUTCOMES)),
                ("targets", "f4", (2, OUTCOMES)),
                ("rivals", "f4"),
            ],
        )

    def learn(self, examples: Examples, rate: float, repeats: float, window: int) -> None:
        """Remember `examples`, then train on `repeats` times as many from the last `window`."""
        count = len(examples.boards)
        self._remember(examples)
        self._owed += repeats * count / BATCH_PAIRS
        while self._owed >= 1:
            self._owed -= 1
            ages = self._rng.integers(min(window, self._seen, len(self._memory)), size=BATCH_PAIRS)
            self._step(self._memory[(self._seen - 1 - ages) % len(self._memory)], rate)

    def _remember(self, examples: Examples) -> None:
        count = len(examples.boards)
        features = np.empty((2 * count, FEATURES), np.float32)
        possible = np.empty((2 * count, OUTCOMES), np.float32)
        describe_boards(
            np.ascontiguousarray(examples.boards).reshape(-1, SLOTS), features, possible
        )
        places = (self._seen + np.arange(count)) % len(self._memory)
        self._memory["features"][places] = features.reshape(count, 2, FEATURES)
        self._memory["possible"][places] = possible.reshape(count, 2, OUTCOMES)
        for name, values in examples._asdict().items():
            self._memory[name][places] = values
        self._seen += count

    def _step(self, batch: Array, rate: float) -> None:
        self._steps += 1
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        share = 1 / min(_AVERAGE_STEPS, 1 + self._steps / 20)
        for layer, average, optimiser, gradient in zip(
            self.layers, self.average, self._optimisers, self.gradients(batch), strict=True
        ):
            optimiser.step(layer, gradient, rate)
            average += share * (layer - average)

    def gradients(self, batch: Array) -> list[Array]:
        size = 2 * len(batch)
        boards = np.ascontiguousarray(batch["boards"]).reshape(size, SLOTS)
        first = self.layers[0]
        dense = [first[BOARD_INPUTS:], *self.layers[1:]]  # the small net's first is only a bias

        inputs = [batch["features"].reshape(size, FEATURES)[:, : len(dense[0]) - 1]]
        for depth, weights in enumerate(dense):
            sums = inputs[-1] @ weights[:-1]
            sums += weights[-1]
            if depth == 0:
                add_checker_rows(sums, boards, first)
            inputs.append(np.maximum(sums, 0, out=sums) if depth < len(dense) - 1 else sums)

        guesses = 1 / (1 + np.exp(-inputs.pop().clip(-20, 20).reshape(-1, 2, OUTCOMES)))
        misses = (guesses - batch["targets"]) * batch["possible"]
        self.error += 0.02 * (float(np.sqrt(np.mean((money_equity(misses) + 1) ** 2))) - self.error)
        misses += self._rivalry * batch["rivals"][:, None, None] * (misses - misses[:, ::-1])
        errors = (misses * batch["possible"]).reshape(size, OUTCOMES) / np.float32(size)

        gradients = []
        for depth in reversed(range(len(dense))):
            gradients.append(np.vstack([inputs[depth].T @ errors, errors.sum(axis=0)]))
            if depth:
                errors = errors @ dense[depth][:-1].T
                errors *= inputs[depth] > 0
        by_checker = np.zeros_like(first[:BOARD_INPUTS])
        add_checker_gradients(by_checker, boards, errors)
        gradients[-1] = np.vstack([by_checker, gradients[-1]])
        return gradients[::-1]
