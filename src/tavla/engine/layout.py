"""The arrays and records that plain Python and the kernels share.

A **board** is 64 bytes, one vector register: the side on roll in slots 0-31 and the other side in
32-63, each in its own numbering. **Chances** are five floats for the side on roll: win, win a
gammon or better, win a backgammon, lose a gammon or worse, lose a backgammon.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Record: TypeAlias = Any  # a NumPy record, whose fields kernels read as attributes

OFF, HOME, BAR, WAITING = 0, 6, 25, 26
SIDE = 32
SLOTS = 64
MAX_CHECKERS = 15
HEAD = 24  # where all checkers start in the pinning and the running family
PINNED = -1  # the count of a slot whose one checker is pinned

WIN, WIN_GAMMON, WIN_BACKGAMMON, LOSE_GAMMON, LOSE_BACKGAMMON = range(5)
OUTCOMES = 5
LANES = 8  # the outcomes, padded to a vector

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)], np.int8)
WAYS = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2)
ROLL_ODDS = WAYS / 36

SIDE_FEATURES, TACTICS = 18, 33  # each for one side
FEATURES = 2 * SIDE_FEATURES + 2 + 2 * TACTICS  # a multiple of `LANES`
LARGE_WIDTHS = (512, 128, 64)  # backgammon's; `families` has the others'
# A **head** is a large net's layers after the first. A grown net has one for each kind of game.
HEADS = (9, 2)  # in backgammon's ordinary net, and in that for slow games

# The small net is also told the four gammon prices, and whether the mover will roll again.
SMALL_FEATURES = FEATURES + 5
MAX_PRICE = 2.5  # the dearest that it is trained on
SMALL_WIDTHS = (256, 64, 256)  # the last layer gives a weight to each unit of the first

BLOCK = 64  # floats summed at once: four AVX-512 registers or eight of AVX2

# A first layer has one row for each count on each slot, at `count * SLOTS + slot`. A pinned
# checker has the row of the count 0.
BOARD_ROWS = (MAX_CHECKERS + 1) * SLOTS

# Four moves can be shared among 15 checkers in C(18, 4) ways; with the shorter plays, C(19, 4).
MAX_NODES = 3876
MAX_SHORTLIST = 16
CACHE_ENTRIES = 1 << 16

DECIDED = 0.001  # a side with less chance than this has lost
TIE = 0.0003  # in a decided game, plays this close in equity are as good as each other

# A position's **cube values** are its equities for the side on roll, one for each of `CUBE_SIZES`
# sizes of the cube (as it is, doubled, redoubled...) and each place that the cube can be in.
CUBE_SIZES = 4
OWNED, CENTRED, UNAVAILABLE = range(3)
CUBE_TERMS, CUBE_UNITS = 10, 32  # the cube's net: its inputs beyond the features, and its width


class Tables(NamedTuple):
    """Exact values. A table that does not hold under a variant's rules is empty."""

    one_sided: Array  # bear-offs
    two_sided: Array
    solved: Array  # the whole game


# One thread's working memory, so that kernels never allocate.
SCRATCH = np.dtype(
    [
        # The tree of part-made plays. Node 0 is the position before the roll.
        ("boards", "i1", (MAX_NODES, SLOTS)),
        ("sums", "f4", (MAX_NODES, SMALL_WIDTHS[0])),  # the small net's first layer
        ("chances", "f4", (MAX_NODES, LANES)),
        ("activations", "f4", (2, LARGE_WIDTHS[0])),
        ("attention", "f4", SMALL_WIDTHS[2]),  # the small net's last layer
        ("spare", "i1", (2, SLOTS)),
        ("cache", [("key", "u8"), ("chances", "f4", 6)], CACHE_ENTRIES),
        ("premiums", "f8", (CUBE_SIZES, 3)),  # what a live cube is worth more than a dead one
        ("cube_terms", "f4", (CUBE_SIZES, CUBE_TERMS)),
        ("trail", "i8", MAX_NODES),  # the steps so far, see `kernels.moves.STEP_BITS`
        ("key", "u8", MAX_NODES),
        ("tiers", "i8", 6),  # see `kernels.walk`
        ("parent", "i4", MAX_NODES),
        ("score", "f4", MAX_NODES),
        ("shortlist", "i4", MAX_SHORTLIST + 1),
        ("inputs", "f4", BOARD_ROWS + FEATURES + LANES),  # only those in `rows` are up to date
        ("rows", "u4", LARGE_WIDTHS[0] + LANES),  # the inputs of a layer that are not zero
        ("order_matters", "?"),  # whether a ban has refused a step that another order may allow
        ("any_order", "?"),  # whether steps are being tried in every order
        ("reading", "i1"),  # how the small net last saw node 0, see `kernels.turns`
    ],
    align=True,
)


def new_record(layout: np.dtype[Any]) -> Record:
    """A zeroed record that starts on a cache line: split loads halve a vector kernel's speed."""
    memory = np.zeros(layout.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + layout.itemsize].view(layout)[0]


def pack(weights: Array) -> Array:
    """Round to 16 bits, and pair each weight in the first half of a block with one in the second.

    The kernels wait on memory more than on arithmetic, so half the size is nearly half the time.
    """
    bits = np.ascontiguousarray(weights, np.float32).view(np.uint32)
    halves = bits.reshape(len(bits), -1, 2, BLOCK // 2)
    low = (halves[:, :, 1] + 0x8000) >> 16
    # The upper weight is read with the lower as its last digits, so it is rounded to suit them.
    upper = halves[:, :, 0]
    size = np.maximum(upper & 0x7FFFFFFF, 0x20000000)  # and never as a denormal, which is slow
    high = upper & 0x80000000 | (size + 0x8000 - low) & 0xFFFF0000
    packed: Array = (high | low).reshape(len(bits), -1)
    return packed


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
    """A side has all its checkers off, or Plakoto's mother rule has ended the game."""
    all_off = ~boards[..., 1:SIDE].any(axis=-1) | ~boards[..., SIDE + 1 :].any(axis=-1)
    mine, theirs = boards[..., HEAD], boards[..., SIDE + HEAD]
    return np.asarray(all_off | (mine + theirs < 0) & (np.maximum(mine, theirs) <= 0))
