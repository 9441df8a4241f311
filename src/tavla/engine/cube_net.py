"""The small nets that judge the cube's efficiency. They go with a game, whatever net plays it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tavla.engine.layout import CUBE_TERMS, CUBE_UNITS, FEATURES, MAX_CHECKERS, Array
from tavla.rules import Variant


class CubeNet(NamedTuple):
    first: Array  # a row for each input, then the bias
    last: Array  # a row for each place of the cube, which ends with its bias

    @classmethod
    def flat(cls, efficiency: float) -> "CubeNet":
        """The same efficiency everywhere."""
        last = np.zeros((3, CUBE_UNITS + 1), np.float32)
        last[:, -1] = efficiency
        return cls(np.zeros((FEATURES + CUBE_TERMS + 1, CUBE_UNITS), np.float32), last)

    @classmethod
    def load(cls, path: Path) -> "CubeNet":
        with np.load(path) as file:
            return cls(*(file[name].astype(np.float32) for name in cls._fields))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, first=self.first.astype("<f2"), last=self.last.astype("<f2"))


@cache
def shipped_cube_net(variant: Variant) -> CubeNet:
    name = "hypergammon" if variant.checkers < MAX_CHECKERS else "backgammon"
    name = "acey-deucey" if variant.acey_deucey else name
    return CubeNet.load(Path(__file__).parent / "data" / "cubes" / f"{name}.npz")
