"""The arrays and records that plain Python and the kernels share.

A **board** is 64 bytes, one vector register: the side on roll in slots 0-31 and the other side in
32-63, each in its own numbering. **Chances** are five floats for the side on roll: win, win a
gammon or better, win a backgammon, lose a gammon or worse, lose a backgammon.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Record: TypeAlias = Any  # a NumPy record, whose fields kernels read as attributes

OFF, HOME, BAR, WAITING = 0, 6, 25, 26
SIDE = 32
SLOTS = 64
MAX_CHECKERS = 15

WIN, WIN_GAMMON, WIN_BACKGAMMON, LOSE_GAMMON, LOSE_BACKGAMMON = range(5)
OUTCOMES = 5
LANES = 8  # the outcomes, padded to a vector

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)], np.int8)
ROLL_ODDS = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1 / 36, 2 / 36)

SIDE_FEATURES = 18
FEATURES = 2 * SIDE_FEATURES + 2
LARGE_WIDTHS = (384, 128, 64)
SMALL_WIDTHS = (128, 32)

# A first layer has one row for each count on each slot, at `count * SLOTS + slot`.
BOARD_ROWS = (MAX_CHECKERS + 1) * SLOTS

# Four moves can be shared among 15 checkers in C(18, 4) ways; with the shorter plays, C(19, 4).
MAX_NODES = 3876
MAX_SHORTLIST = 16
CACHE_ENTRIES = 1 << 16

# A position's **cube values** are its equities for the side on roll, one for each of `LEVELS`
# sizes of the cube (as it is, doubled, redoubled...) and each place that the cube can be in.
LEVELS = 4
OWNED, CENTRED, UNAVAILABLE = range(3)

# The weights as the kernels want them, and a variant's switches. In each layer the bias comes last.
MIND = np.dtype(
    [
        ("large1", "f4", (BOARD_ROWS + FEATURES + 1, LARGE_WIDTHS[0])),
        ("large2", "f4", (LARGE_WIDTHS[0] + 1, LARGE_WIDTHS[1])),
        ("large3", "f4", (LARGE_WIDTHS[1] + 1, LARGE_WIDTHS[2])),
        ("small1", "f4", (BOARD_ROWS + 1, SMALL_WIDTHS[0])),
        ("small2", "f4", (SMALL_WIDTHS[0] + 1, SMALL_WIDTHS[1])),
        ("large4", "f4", (LARGE_WIDTHS[2] + 1, LANES)),
        ("small3", "f4", (SMALL_WIDTHS[1] + 1, LANES)),
        ("salt", "u8"),  # tells this mind's entries in a desk's cache from another's
        ("all_or_nothing", "?"),
        ("acey_deucey", "?"),
    ],
    align=True,
)

# One thread's working memory, so that kernels never allocate.
DESK = np.dtype(
    [
        # The tree of part-made plays. Node 0 is the position before the roll.
        ("boards", "i1", (MAX_NODES, SLOTS)),
        ("sums", "f4", (MAX_NODES, SMALL_WIDTHS[0])),  # the small net's first layer
        ("chances", "f4", (MAX_NODES, LANES)),
        ("activations", "f4", (2, LARGE_WIDTHS[0])),
        ("spare", "i1", (2, SLOTS)),
        ("cache", [("key", "u8"), ("chances", "f4", 6)], CACHE_ENTRIES),
        ("trail", "i8", MAX_NODES),  # the steps so far, see `kernels.moves.STEP_BITS`
        ("key", "u8", MAX_NODES),
        ("parent", "i4", MAX_NODES),
        ("score", "f4", MAX_NODES),
        ("shortlist", "i4", MAX_SHORTLIST + 1),
        # The inputs of a layer that are not zero.
        ("rows", "i4", LARGE_WIDTHS[0] + 1),
        ("values", "f4", LARGE_WIDTHS[0] + 1),
        ("features", "f4", FEATURES),
    ],
    align=True,
)


def new_record(layout: np.dtype[Any]) -> Record:
    """A zeroed record that starts on a cache line: split loads halve a vector kernel's speed."""
    memory = np.zeros(layout.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + layout.itemsize].view(layout)[0]


def flip_boards(boards: Array) -> Array:
    """The same boards with the other side on roll."""
    return np.concatenate([boards[..., SIDE:], boards[..., :SIDE]], axis=-1)


def flip_chances(chances: Array) -> Array:
    """The other side's chances."""
    flipped = chances[..., [WIN, LOSE_GAMMON, LOSE_BACKGAMMON, WIN_GAMMON, WIN_BACKGAMMON]]
    flipped[..., WIN] = 1 - flipped[..., WIN]
    return flipped


def for_mover(chances: Array, again: Array) -> Array:
    """Chances after a turn, seen by the side that played it; `again` if it is still on roll."""
    return np.where(again[..., None], chances, flip_chances(chances))


def money_equity(chances: Array) -> Array:
    """Points per game without a cube."""
    equity: Array = chances @ np.array([2, 1, 1, -1, -1], np.float32) - 1
    return equity


def game_over(boards: Array) -> Array:
    return np.asarray(~boards[..., 1:SIDE].any(axis=-1) | ~boards[..., SIDE + 1 :].any(axis=-1))
