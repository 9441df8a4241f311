"""Vectors and bit tricks for kernels, as LLVM code that maps to whatever processor is at hand.

Offsets count elements from the start of an array, whatever its shape. Nothing checks bounds.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

from tavla.engine.layout import BLOCK, LANES, SIDE, SLOTS

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_BOARD = ir.VectorType(ir.IntType(8), SLOTS)


class Floats(types.Type):  # type: ignore[misc]
    """So many 32-bit floats, held in registers."""

    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Floats{width}")


@register_model(Floats)
class _FloatsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, floats: Floats) -> None:
        super().__init__(manager, floats, ir.VectorType(ir.FloatType(), floats.width))


def intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    """`typer` gets a typing context and the types of a call's arguments."""
    made: Callable[..., Any] = extending.intrinsic(prefer_literal=True)(typer)
    return made


def emits(signature: Any, emit: Callable[..., Any]) -> Any:
    """An intrinsic's answer. `emit` gets the builder and the arguments, arrays as pointers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, arguments, strict=True)
        ]
        result = emit(builder, *values)
        return context.get_dummy_value() if signature.return_type is types.void else result

    return signature, generate


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    kind = arguments[0].type
    suffix = f"v{kind.count}f32" if isinstance(kind, ir.VectorType) else str(kind)
    prototype = ir.FunctionType(kind, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, prototype, f"llvm.{name}.{suffix}")
    return builder.call(function, arguments)


def _read(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(pointer, kind.as_pointer()), align=1)


def _write(builder: Any, pointer: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(pointer, vector.type.as_pointer()), align=1)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(lanes))(lanes))


def spread(builder: Any, scalar: Any, kind: Any) -> Any:
    return _shuffle(builder, builder.insert_element(kind(None), scalar, _I32(0)), [0] * kind.count)


def lane_bits(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), _I64)


def _at_least(builder: Any, vector: Any, floor: float) -> Any:
    bound = vector.type(floor)
    return builder.select(builder.fcmp_ordered(">", vector, bound), vector, bound)


# Floats


@intrinsic
def load(_: Any, array: Any, offset: Any, width: Any) -> Any:
    count = width.literal_value
    kind = ir.VectorType(ir.FloatType(), count)
    return emits(
        Floats(count)(array, types.int64, width),
        lambda b, data, at, _: _read(b, b.gep(data, [at]), kind),
    )


@intrinsic
def load_packed(_: Any, array: Any, offset: Any) -> Any:
    """A block of weights that `layout.pack` made. The offset counts weights, not words."""

    def emit(b: Any, data: Any, at: Any) -> Any:
        words = _read(b, b.gep(data, [b.lshr(at, _I64(1))]), ir.VectorType(_I32, BLOCK // 2))
        every_lane = ir.VectorType(_I32, BLOCK)(list(range(BLOCK)))
        both = b.shuffle_vector(words, b.shl(words, words.type(16)), every_lane)
        return b.bitcast(both, ir.VectorType(ir.FloatType(), BLOCK))

    return emits(Floats(BLOCK)(array, types.int64), emit)


@intrinsic
def store(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    return emits(
        types.void(array, types.int64, vector),
        lambda b, data, at, value: _write(b, b.gep(data, [at]), value),
    )


@intrinsic
def add(_: Any, left: Any, right: Any) -> Any:
    return emits(left(left, right), lambda b, x, y: b.fadd(x, y))


@intrinsic
def subtract(_: Any, left: Any, right: Any) -> Any:
    return emits(left(left, right), lambda b, x, y: b.fsub(x, y))


@intrinsic
def add_scaled(_: Any, total: Any, scale: Any, vector: Any) -> Any:
    """total + scale * vector"""
    return emits(
        total(total, types.float32, vector),
        lambda b, t, s, v: _call(b, "fmuladd", spread(b, s, v.type), v, t),
    )


@intrinsic
def multiply(_: Any, left: Any, right: Any) -> Any:
    return emits(left(left, right), lambda b, x, y: b.fmul(x, y))


@intrinsic
def relu(_: Any, vector: Any) -> Any:
    return emits(vector(vector), lambda b, v: _at_least(b, v, 0.0))


@intrinsic
def sum_of_lanes(_: Any, vector: Any) -> Any:
    def emit(b: Any, v: Any) -> Any:
        while half := v.type.count // 2:
            v = b.fadd(*(_shuffle(b, v, list(range(at, at + half))) for at in (0, half)))
        return b.extract_element(v, _I32(0))

    return emits(types.float32(vector), emit)


@intrinsic
def positive_lanes(_: Any, vector: Any) -> Any:
    """A bit for each lane above zero."""
    return emits(
        types.int64(vector), lambda b, v: lane_bits(b, b.fcmp_ordered(">", v, v.type(0.0)))
    )


@intrinsic
def sigmoid(_: Any, vector: Any) -> Any:
    """1 / (1 + e^-x) within 1e-5: a cubic for e^(-x/64), squared six times."""

    def emit(b: Any, x: Any) -> Any:
        y = _at_least(b, b.fmul(_at_least(b, x, -20.0), x.type(-1 / 64)), -20 / 64)
        power = x.type(1 / 6)
        for coefficient in (0.5, 1.0, 1.0):
            power = _call(b, "fmuladd", power, y, x.type(coefficient))
        for _ in range(6):
            power = b.fmul(power, power)
        return b.fdiv(x.type(1.0), b.fadd(power, x.type(1.0)))

    return emits(vector(vector), emit)


# Boards


@intrinsic
def copy_board(_: Any, target: Any, source: Any) -> Any:
    return emits(types.void(target, source), lambda b, t, s: _write(b, t, _read(b, s, _BOARD)))


@intrinsic
def flip_board(_: Any, target: Any, source: Any) -> Any:
    """Copy with the sides exchanged; the two may be one board."""
    lanes = [slot ^ SIDE for slot in range(SLOTS)]
    return emits(
        types.void(target, source),
        lambda b, t, s: _write(b, t, _shuffle(b, _read(b, s, _BOARD), lanes)),
    )


@intrinsic
def copy_moved(_: Any, target: Any, source: Any, minus: Any, plus: Any) -> Any:
    """Copy with one checker fewer on slot `minus` and one more on `plus`.

    Done in the register: reading a whole board just after writing one byte of it stalls.
    """

    def emit(b: Any, t: Any, s: Any, *slots: Any) -> None:
        numbers = _BOARD(list(range(SLOTS)))
        out, into = (
            b.zext(b.icmp_signed("==", numbers, spread(b, slot, _BOARD)), _BOARD) for slot in slots
        )
        _write(b, t, b.add(b.sub(_read(b, s, _BOARD), out), into))

    return emits(types.void(target, source, types.int8, types.int8), emit)


@intrinsic
def slots_with(_: Any, board: Any, count: Any) -> Any:
    """A bit for each slot that holds at least `count` checkers."""
    return emits(
        types.int64(board, types.int8),
        lambda b, data, n: lane_bits(
            b, b.icmp_signed(">=", _read(b, data, _BOARD), spread(b, n, _BOARD))
        ),
    )


@intrinsic
def slots_changed(_: Any, one: Any, other: Any) -> Any:
    """A bit for each slot in which two boards differ."""
    return emits(
        types.int64(one, other),
        lambda b, x, y: lane_bits(b, b.icmp_signed("!=", _read(b, x, _BOARD), _read(b, y, _BOARD))),
    )


@intrinsic
def board_word(_: Any, board: Any, slot: Any) -> Any:
    """Eight slots as one number."""
    return emits(
        types.uint64(board, types.int64), lambda b, data, at: _read(b, b.gep(data, [at]), _I64)
    )


# Bit masks

_ON_MASKS = types.int64(types.int64)


@intrinsic
def lowest_bit(_: Any, mask: Any) -> Any:
    return emits(_ON_MASKS, lambda b, m: b.cttz(m, cgutils.false_bit))


@intrinsic
def highest_bit(_: Any, mask: Any) -> Any:
    """Its number, or -1 for an empty mask."""
    return emits(_ON_MASKS, lambda b, m: b.sub(_I64(63), b.ctlz(m, cgutils.false_bit)))


@intrinsic
def without_lowest(_: Any, mask: Any) -> Any:
    return emits(_ON_MASKS, lambda b, m: b.and_(m, b.sub(m, _I64(1))))


@intrinsic
def copy_raised(_: Any, target: Any, offset: Any, source: Any, amount: Any) -> Any:
    """Write `LANES` 32-bit numbers, each raised by `amount`."""

    def emit(b: Any, t: Any, at: Any, s: Any, n: Any) -> None:
        kind = ir.VectorType(_I32, LANES)
        _write(b, b.gep(t, [at]), b.add(_read(b, s, kind), spread(b, n, kind)))

    return emits(types.void(target, types.int64, source, types.int32), emit)


@intrinsic
def count_bits(_: Any, mask: Any) -> Any:
    return emits(_ON_MASKS, lambda b, m: b.ctpop(m))


@intrinsic
def mirror(_: Any, mask: Any) -> Any:
    """Bits 0 to 25 in the other side's numbering."""
    return emits(_ON_MASKS, lambda b, m: b.lshr(_call(b, "bitreverse", m), _I64(63 - 25)))
