"""SOAP (Vyas et al., 2024): Adam in the eigenbasis of a layer's gradient covariances."""

import numpy as np

from tavla.engine.layout import Array

_MOMENTUM, _MEMORY = 0.95, 0.99
_SAMPLE_EVERY, _REFRESH_EVERY = 4, 80  # steps; both cost more than the step itself
_WEIGHT_DECAY = 0.01
_TINY = 1e-30  # keeps sums of squares clear of denormals, which are very slow


class Soap:
    """The optimiser of one weight matrix."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._steps = 0
        self._covariances = [np.zeros((size, size), np.float32) for size in shape]
        self._bases = [np.eye(size, dtype=np.float32) for size in shape]
        self._mean = np.zeros(shape, np.float32)  # these two in the eigenbasis
        self._square: Array = np.zeros(shape, np.float32)

    def step(self, weights: Array, gradient: Array, rate: float) -> None:
        if self._steps % _SAMPLE_EVERY == 0:
            for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance *= _MEMORY**_SAMPLE_EVERY
                covariance += side @ side.T + _TINY
        if self._steps % _REFRESH_EVERY == 0 or self._steps in (8, 24):
            self._refresh()
        self._steps += 1

        left, right = self._bases
        turned = left.T @ gradient @ right
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += (1 - _MEMORY) * (turned * turned + _TINY - self._square)
        rate_now = rate * (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        weights *= 1 - rate * _WEIGHT_DECAY
        weights -= rate_now * (left @ (self._mean / (np.sqrt(self._square) + 1e-9)) @ right.T)

    def _refresh(self) -> None:
        bases = [np.linalg.eigh(c.astype(float))[1].astype(np.float32) for c in self._covariances]
        for basis in bases:
            basis[np.abs(basis) < 1e-10] = 0
        left, right = (new.T @ old for new, old in zip(bases, self._bases, strict=True))
        self._mean = left @ self._mean @ right.T
        self._square = (left * left + 1e-12) @ (self._square + 1e-20) @ (right * right + 1e-12).T
        self._bases = bases
