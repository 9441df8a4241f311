"""A net made ready for the kernels, and the calls that hand them batches of boards."""

import os
import threading
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tavla.engine.bearoff_tables import reach
from tavla.engine.cube_net import shipped_cube_net
from tavla.engine.families import FAMILIES, Family, game_record
from tavla.engine.kernels.judge import judge_boards
from tavla.engine.kernels.turns import judge_plays, pick_play, take_turns
from tavla.engine.layout import (
    BOARD_ROWS,
    MAX_CHECKERS,
    OUTCOMES,
    PINNED,
    ROLLS,
    SCRATCH,
    SLOTS,
    Array,
    Record,
    new_record,
    pack,
)
from tavla.engine.net import Net, heads_of
from tavla.engine.shipped import check_playable, shipped_net
from tavla.engine.tables import solved_path, tables_for
from tavla.rules import Variant

MONEY_PRICES = np.ones(4, np.float32)

# How many plays the small net passes to the large one, and how far behind its favourite's score.
# Against showing it twelve, these lose about 0.00003 and 0.0002 a turn.
Sieve = tuple[int, float]
WIDE_SIEVE, NARROW_SIEVE = (5, 3.0), (3, 1.8)


class Turns(NamedTuple):
    """Indexed by board, then by roll; `boards` and `chances` then by place, best first."""

    boards: Array
    chances: Array  # for the side on roll after the turn
    again: Array  # whether that is the side that moved


class Plays(NamedTuple):
    """Every legal play of one roll; for a turn without a move, one with an empty trail."""

    boards: Array
    chances: Array  # for the other side, which is on roll in `boards`
    trails: Array
    whole: bool  # whether they use all of the roll


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.scratch = new_record(SCRATCH)


_thread = _PerThread()


def thread_scratch() -> Record:
    return _thread.scratch


def _first_layer(weights: Array, family: Family) -> Array:
    """From one row for the k-th checker on a slot to one row for all k of them."""
    rows = weights[family.checker_inputs.T]
    stacks = rows[:MAX_CHECKERS].cumsum(axis=0).reshape(BOARD_ROWS - SLOTS, -1)
    return np.concatenate([-rows[PINNED], stacks, weights[family.board_inputs :]])


def _weights(net: Net, variant: Variant) -> Record:
    check_playable(variant)
    net.check(variant)
    family = FAMILIES[net.family]
    weights = game_record(variant, family.weights)
    weights["has_small_net"], weights["has_slow_net"] = bool(net.small), bool(net.slow)
    for which, layers in enumerate(filter(None, (net.large, net.slow))):
        heads = heads_of(layers)
        weights["bend"][which], weights["has_heads"][which] = net.bends[which], len(heads) > 1
        weights["large1"][which] = pack(_first_layer(layers[0], family))
        for head, (second, third, last) in enumerate(heads, start=sum(family.heads[:which])):
            weights["large2"][head], weights["large3"][head] = pack(second), pack(third)
            weights["large4"][head, :, :OUTCOMES] = last
    if net.small:
        for number, rows in enumerate((_first_layer(net.small[0], family), *net.small[1:]), 1):
            weights[f"small{number}"] = pack(rows)
        by_count = np.roll(family.checker_inputs.T, 1, axis=0)
        weights["one_more"] = pack(net.small[0])[by_count.ravel()]
    weights["salt"] = int.from_bytes(os.urandom(8))
    return weights


class Judge:
    """What one net thinks under one variant's rules, at 0-ply. Threads may share it."""

    def __init__(self, net: Net, variant: Variant, solved: bool = True) -> None:
        self.variant = variant
        self.tables = tables_for(variant, solved)
        self.cube_net = shipped_cube_net(variant)
        self._weights = _weights(net, variant)

    @property
    def is_exact(self) -> bool:
        """Whether the whole game is solved, and the net is not asked."""
        return len(self.tables.solved) > 0

    def chances(self, boards: Array) -> Array:
        reach(boards)
        out = np.empty((len(boards), OUTCOMES), np.float32)
        judge_boards(
            self._weights, self.tables, _thread.scratch, np.require(boards, "i1", ["C", "W"]), out
        )
        return out

    def take_turns(
        self,
        boards: Array,
        dice: Array | None = None,
        prices: Array = MONEY_PRICES,
        sieve: Sieve = NARROW_SIEVE,
        keep: int = 1,
    ) -> Turns:
        """Play one roll on each board (`dice`, higher first), or else each of the 21."""
        reach(boards)
        count = len(boards)
        dice = (
            ROLLS[None].repeat(count, axis=0) if dice is None else dice[:, None].astype("i1", "C")
        )
        shape = (count, dice.shape[1], keep)
        turns = Turns(
            np.empty((*shape, SLOTS), np.int8),
            np.empty((*shape, OUTCOMES), np.float32),
            np.empty(shape[:2], bool),
        )
        boards = np.array(boards, np.int8, order="C")
        prices = np.full((count, 4), prices, np.float32)
        take_turns(self._weights, self.tables, _thread.scratch, sieve, boards, dice, prices, *turns)
        return turns

    def plays(self, board: Array, dice: tuple[int, int]) -> Plays:
        reach(board)
        scratch = _thread.scratch
        first, last, whole = judge_plays(self._weights, self.tables, scratch, board, dice)
        return Plays(
            scratch["boards"][first:last].copy(),
            scratch["chances"][first:last, :OUTCOMES].copy(),
            scratch["trail"][first:last].copy(),
            whole,
        )

    def pick(self, board: Array, dice: tuple[int, int], prices: Array) -> tuple[int, Array]:
        """The best cubeless play in one call: its trail and its board."""
        reach(board)
        result = np.empty(SLOTS, np.int8)
        trail = pick_play(
            self._weights, self.tables, _thread.scratch, WIDE_SIEVE, board, dice, prices, result
        )
        return trail, result


_loading = threading.Lock()


def judge_for(variant: Variant, net: Path | None = None) -> Judge:
    """A shared judge with the shipped net and a solved table if there is one, or with `net`."""
    with _loading:
        if net is None:
            solved = _version(solved_path(variant.checkers))
            return _judge(variant, shipped_net(variant), bool(solved), solved)
        return _judge(variant, net, False, _version(net))


def _version(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


@lru_cache(maxsize=16)
def _judge(variant: Variant, net: Path, solved: bool, _of_file: int) -> Judge:
    return Judge(Net.load(net), variant, solved)
