"""The nets of one game, large and small, as they are trained and stored."""

import hashlib
import itertools
import json
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tavla.engine.cache_folder import replacing
from tavla.engine.families import FAMILIES, HITTING, layer_shapes
from tavla.engine.layout import OUTCOMES, Array
from tavla.errors import TavlaError
from tavla.rules import Variant

# A file that needs no more is one that older releases read.
FORMAT, _WITH_SLOW_GAMES, _GROWN = 2, 3, 4
_HEAD_LAYERS = 3
_Shapes = list[tuple[int, int]]

# A grown net is stored in whole steps, which moves an equity less than the kernels' 16 bits do.
# Counted from this zero, most weights differ only in their lowest byte.
_STEP, _ZERO = 2**-10, 0x80808080


def heads_of(large: list[Array]) -> list[list[Array]]:
    return [large[at : at + _HEAD_LAYERS] for at in range(1, len(large), _HEAD_LAYERS)]


def _stored_shapes(version: object, name: str) -> Iterable[tuple[_Shapes, ...]]:
    """The large, small and slow nets that a file of this format may hold."""
    family = FAMILIES.get(name)
    if family is HITTING and version == 1:
        large = layer_shapes(family.board_inputs + 38, 384, 128, 64, OUTCOMES)
        return [(large, layer_shapes(family.board_inputs, 128, 32, OUTCOMES), [])]
    if not family:
        return []
    plain, small = family.large_shapes, [family.small_shapes, []]
    if version == FORMAT:
        return itertools.product([plain], small, [[]])
    if family is HITTING and version == _WITH_SLOW_GAMES:
        return itertools.product([plain], small, [plain])
    if version != _GROWN:
        return []
    first, *head = plain
    ordinary, *slow = ([plain, [first, *head * most]] for most in family.heads)
    return itertools.product(ordinary, small, [[], *itertools.chain(*slow)])


def random_layers(shapes: _Shapes, rng: "np.random.Generator") -> list[Array]:
    # About 50 of the first layer's inputs are on at a time.
    spreads = [0.1, *(height**-0.5 for height, _ in shapes[1:])]
    return [
        rng.normal(0, spread, shape).astype(np.float32)
        for spread, shape in zip(spreads, shapes, strict=True)
    ]


def _widened(large: list[Array]) -> list[Array]:
    """The same function in today's shapes. New units listen but are not heard until trained."""
    layers = random_layers(HITTING.large_shapes, np.random.default_rng(0))
    for new, old in zip(layers, large, strict=True):
        height, width = old.shape
        new[height - 1 : -1] = 0
        new[: height - 1, :width], new[-1, :width] = old[:-1], old[-1]
    return layers


def _as_bytes(layer: Array) -> Array:
    """All the lowest bytes, then all the next, and so on: a quarter smaller once compressed."""
    steps = (np.round(layer / _STEP).astype(np.int64) + _ZERO).astype("<u4")
    return np.moveaxis(steps[..., None].view(np.uint8), -1, 0).copy()


def _from_bytes(stored: Array) -> Array:
    steps = np.moveaxis(stored, 0, -1).copy().view("<u4")[..., 0]
    layer: Array = (steps.astype(np.int64) - _ZERO) * _STEP
    return layer


def _digest(layers: list[Array]) -> str:
    return hashlib.sha256(b"".join(layer.tobytes() for layer in layers)).hexdigest()


@dataclass(frozen=True)
class Net:
    """Each layer is an (inputs + 1, outputs) matrix whose last row is the bias.

    Until a small net has been trained, `small` is empty and the large net sees every play. Until
    the course on slow games, `slow` is empty and the large net values those too.

    A large net's first layer is followed by one head, or by one for each kind of game. `bends` says
    how far the first layer's units have gone from the ReLU to its square, in `large` and `slow`.
    """

    large: list[Array]
    small: list[Array]
    training: list[dict[str, Any]] = field(default_factory=list)  # the runs that made it
    family: str = HITTING.name
    slow: list[Array] = field(default_factory=list)
    bends: tuple[float, float] = (0, 0)

    @classmethod
    def random(cls, rng: "np.random.Generator", family: str = HITTING.name) -> "Net":
        shapes = FAMILIES[family].large_shapes, FAMILIES[family].small_shapes
        return cls(random_layers(shapes[0], rng), random_layers(shapes[1], rng), [], family)

    def check(self, variant: Variant) -> None:
        if self.family != variant.family:
            raise TavlaError(
                f"this net is for the {self.family} games, and {variant.name} is a"
                f" {variant.family} game"
            )

    def save(self, path: Path) -> None:
        layers = self.large + self.small + self.slow
        about: dict[str, object] = {"training": self.training, "family": self.family}
        if any(self.bends) or len(heads_of(self.large)) > 1 or len(heads_of(self.slow)) > 1:
            layers = [_as_bytes(layer) for layer in layers]
            about |= {"format": _GROWN, "bends": self.bends}
        else:
            layers = [layer.astype("<f2") for layer in layers]
            about["format"] = _WITH_SLOW_GAMES if self.slow else FORMAT
        about["sha256"] = _digest(layers)
        with replacing(path) as file:
            np.savez_compressed(file, *layers, about=json.dumps(about))

    @classmethod
    def load(cls, path: Path) -> "Net":
        try:
            with np.load(path) as file:
                about = json.loads(str(file["about"]))
                version, digest = about["format"], about["sha256"]
                stored = [file[f"arr_{i}"] for i in range(len(file) - 1)]
                layers = list(map(_from_bytes, stored)) if version == _GROWN else stored
                family = about.get("family", HITTING.name)
                known = _stored_shapes(version, family)
                bend, slow_bend = map(float, about.get("bends", (0, 0)))
        except OSError as error:
            raise TavlaError(f"cannot read the net {path}: {error.strerror or error}") from None
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
            raise TavlaError(f"{path} is not a Tavla net, or is damaged") from None
        shapes = [layer.shape for layer in layers]
        nets = next((each for each in known if [*itertools.chain(*each)] == shapes), None)
        if nets is None:
            raise TavlaError(f"{path} is a net for another release of Tavla (format {version})")
        if _digest(stored) != digest:
            raise TavlaError(f"{path} is damaged: its weights do not match their hash")
        unread = iter(layers)
        large, small, slow = ([next(unread).astype(np.float32) for _ in each] for each in nets)
        if version == 1:  # its small net was of another kind, and only ever saved time
            large, small = _widened(large), []
        return cls(large, small, about["training"], family, slow, (bend, slow_bend))
