"""A mask of points for each of the 21 rolls, side by side in vector registers.

`&`, `|`, `^`, `<<` and `>>` work roll by roll, and a plain integer stands for itself in each.
So `own >> dice` is where each roll's die takes the checkers. A **set of rolls** is a plain
integer with a bit for each lane.
"""

import operator
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import extending, types

from tavla.engine.kernels.jit import inner
from tavla.engine.kernels.simd import count_bits, emits, intrinsic, lane_bits, spread
from tavla.engine.layout import ROLLS

Masks: TypeAlias = Any

# The 15 mixed rolls come first, then the 6 doubles; the last three lanes only fill a register.
_ORDER = [*sorted(ROLLS.tolist(), key=lambda roll: roll[0] == roll[1]), *[[1, 1]] * 3]
HIGH_DICE, LOW_DICE = np.array(_ORDER, np.int32).T.copy()
MIXED, DOUBLES = (1 << 15) - 1, 0b111111 << 15

_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, len(_ORDER))


class _MasksType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Masks")


@extending.register_model(_MasksType)
class _MasksModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _MasksType) -> None:
        super().__init__(manager, kind, _VECTOR)


_MASKS = _MasksType()


def _define(operation: Any, instruction: str) -> None:
    def typer(left: Any, right: Any) -> Any:
        return _MASKS if _MASKS in (left, right) else None

    def emit(_context: Any, builder: Any, _signature: Any, sides: Any) -> Any:
        vectors = [
            side if side.type == _VECTOR else spread(builder, builder.trunc(side, _WORD), _VECTOR)
            for side in sides
        ]
        return getattr(builder, instruction)(*vectors)

    extending.type_callable(operation)(lambda _context: typer)
    for kinds in ((_MASKS, _MASKS), (_MASKS, types.Integer), (types.Integer, _MASKS)):
        extending.lower_builtin(operation, *kinds)(emit)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")


@intrinsic
def by_roll(_: Any, numbers: Any) -> Any:
    """An array with a 32-bit number for each lane."""
    return emits(
        _MASKS(numbers), lambda b, data: b.load(b.bitcast(data, _VECTOR.as_pointer()), align=4)
    )


@intrinsic
def rolls_with(_: Any, masks: Any) -> Any:
    """The set of rolls whose mask is not empty."""
    return emits(
        types.int64(masks), lambda b, m: lane_bits(b, b.icmp_unsigned("!=", m, _VECTOR(0)))
    )


@intrinsic
def provided(_: Any, masks: Any, condition: Any) -> Any:
    """`masks`, emptied for each roll whose `condition` is empty."""
    return emits(
        _MASKS(masks, condition),
        lambda b, m, c: b.select(b.icmp_unsigned("!=", c, _VECTOR(0)), m, _VECTOR(0)),
    )


@intrinsic
def for_doubles(_: Any, doubles: Any, mixed: Any) -> Any:
    """The first masks for the doubles, and the second for the other rolls."""
    lanes = ir.VectorType(ir.IntType(1), len(_ORDER))([high == low for high, low in _ORDER])
    return emits(_MASKS(doubles, mixed), lambda b, d, m: b.select(lanes, d, m))


@intrinsic
def several(_: Any, masks: Any) -> Any:
    """The set of rolls whose mask has two points or more."""

    def emit(b: Any, m: Any) -> Any:
        return lane_bits(b, b.icmp_unsigned("!=", b.and_(m, b.sub(m, _VECTOR(1))), _VECTOR(0)))

    return emits(types.int64(masks), emit)


@inner
def ways(rolls: int) -> int:
    """In how many of the 36 throws a set of rolls comes up."""
    count: int = 2 * count_bits(rolls & MIXED) + count_bits(rolls & DOUBLES)
    return count
