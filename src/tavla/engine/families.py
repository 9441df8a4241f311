"""The nets of each family of games, and the records from which kernels learn the family."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tavla.engine.layout import (
    BAR,
    BOARD_ROWS,
    FEATURES,
    HEAD,
    HEADS,
    LANES,
    LARGE_WIDTHS,
    MAX_CHECKERS,
    OFF,
    OUTCOMES,
    PINNED,
    SIDE,
    SLOTS,
    SMALL_FEATURES,
    SMALL_WIDTHS,
    WAITING,
    Array,
    Record,
    new_record,
)
from tavla.rules import Variant

_SWITCHES = "all_or_nothing_doubles", "acey_deucey", "no_hit_and_run"
_BANS = "first_checker", "starting_quarter", "unblocking", "head", "block"


def layer_shapes(*sizes: int) -> list[tuple[int, int]]:
    return [(inputs + 1, outputs) for inputs, outputs in itertools.pairwise(sizes)]


def _packed(inputs: int, units: int, *nets: int) -> tuple[str, tuple[int, ...]]:
    """Two weights to a word, see `kernels.simd.load_packed`. The last row is the bias."""
    return "u4", (*nets, inputs + 1, units // 2)


@dataclass(frozen=True, eq=False)
class Family:
    name: str
    depths: dict[int, int]  # for each slot, how many of its checkers have an input of their own
    large: tuple[int, int, int]  # the units of each hidden layer; none wider than backgammon's
    small: tuple[int, int, int]
    pins: bool = False
    heads: tuple[int, ...] = (1,)  # the most that each large net can have

    @cached_property
    def checker_inputs(self) -> Array:
        """The input that the k-th checker on a slot turns on. A tall stack shares its slot's last.

        A pinned checker counts `PINNED`, and sets the input in that column to -1.
        """
        inputs = np.zeros((SLOTS, MAX_CHECKERS + 1), np.int32)
        used = 0
        for side, (slot, depth) in itertools.product((0, SIDE), self.depths.items()):
            inputs[side + slot] = used + np.minimum(np.arange(MAX_CHECKERS + 1), depth - 1)
            used += depth
            if self.pins and slot != OFF:
                inputs[side + slot, PINNED], used = used, used + 1
        return inputs

    @cached_property
    def board_inputs(self) -> int:
        return int(self.checker_inputs.max()) + 1

    @property
    def large_shapes(self) -> list[tuple[int, int]]:
        return layer_shapes(self.board_inputs + FEATURES, *self.large, OUTCOMES)

    @property
    def small_shapes(self) -> list[tuple[int, int]]:
        return layer_shapes(self.board_inputs + SMALL_FEATURES, *self.small)

    @cached_property
    def game(self) -> np.dtype[Any]:
        """A variant's switches. The last field only names the family, for `jit.by_family`."""
        return np.dtype([(name, "?") for name in (*_SWITCHES, *_BANS, self.name)], align=True)

    @cached_property
    def weights(self) -> np.dtype[Any]:
        """A net as the kernels want it. With the fields of `game`, it serves as one too."""
        large, small, nets = self.large, self.small, len(self.heads)
        heads = sum(self.heads)
        fields = [
            ("large1", *_packed(BOARD_ROWS + FEATURES, large[0], nets)),
            ("large2", *_packed(*large[:2], heads)),
            ("large3", *_packed(*large[1:], heads)),
            ("small1", *_packed(BOARD_ROWS + SMALL_FEATURES, small[0])),
            ("small2", *_packed(*small[:2])),
            ("small3", *_packed(*small[1:])),
            # What one more checker on a slot adds to the small net, at `count * SLOTS + slot`.
            ("one_more", "u4", (BOARD_ROWS, small[0] // 2)),
            ("large4", "f4", (heads, large[2] + 1, LANES)),
            ("bend", "f4", (nets,)),
            ("salt", "u8"),  # tells this net's entries in a thread's cache from another's
            ("has_small_net", "?"),
            ("has_slow_net", "?"),
            ("has_heads", "u1", (nets,)),
        ]
        return np.dtype(fields + [(name, "?") for name in self.game.names or ()], align=True)


_POINTS = {OFF: MAX_CHECKERS, **dict.fromkeys(range(1, BAR), 6)}
_FROM_THE_HEAD = _POINTS | {HEAD: MAX_CHECKERS}

HITTING = Family("hitting", _POINTS | {BAR: 4, WAITING: 8}, LARGE_WIDTHS, SMALL_WIDTHS, heads=HEADS)
FAMILIES = {
    each.name: each
    for each in (
        HITTING,
        Family("pinning", _FROM_THE_HEAD, (256, 64, 64), (128, 64, 128), pins=True),
        Family("running", _FROM_THE_HEAD, (256, 64, 64), (128, 64, 128)),
    )
}


def game_record(variant: Variant, layout: np.dtype[Any] | None = None) -> Record:
    """What kernels call `game`: its type gives the family, and its fields the switches."""
    record = new_record(FAMILIES[variant.family].game if layout is None else layout)
    for name in _SWITCHES:
        record[name] = getattr(variant, name)
    for name in variant.bans:
        record[name] = True
    return record
