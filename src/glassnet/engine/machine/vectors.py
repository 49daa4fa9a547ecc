"""A `Vector` is LANES 32-bit numbers in one register. Arithmetic on it reads as it does on one number."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir
from numba.core import types
from numba.extending import models, register_model

from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.teaching import INTEGER, IR, SINGLE, Builder, call_llvm, instruction, teach


class Mask(Protocol):
    """A yes or no for each lane."""


class Vector(Protocol):
    """Exists only in compiled code. A plain number on either side of an operator fills every lane."""

    def __add__(self, other: Vector | float) -> Vector: ...
    def __sub__(self, other: Vector | float) -> Vector: ...
    def __mul__(self, other: Vector | float) -> Vector: ...
    def __truediv__(self, other: Vector | float) -> Vector: ...
    def __radd__(self, other: float) -> Vector: ...
    def __rsub__(self, other: float) -> Vector: ...
    def __rmul__(self, other: float) -> Vector: ...
    def __rtruediv__(self, other: float) -> Vector: ...
    def __neg__(self) -> Vector: ...
    def __abs__(self) -> Vector: ...
    def __eq__(self, other: Vector | float) -> Mask: ...  # type: ignore[override]
    def __lt__(self, other: Vector | float) -> Mask: ...
    def __gt__(self, other: Vector | float) -> Mask: ...


FLOATS = ir.VectorType(SINGLE, LANES)
WHOLES = ir.VectorType(ir.IntType(32), LANES)
ZEROS = FLOATS([0.0] * LANES)
HALVINGS = LANES.bit_length() - 1  # that take a vector down to one lane


class _LanesType(types.Type):  # type: ignore[misc]
    pass


VECTOR, MASK = _LanesType("Vector"), _LanesType("Mask")


@register_model(_LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, FLOATS if kind == VECTOR else ir.VectorType(ir.IntType(1), LANES))


def shuffled(builder: Builder, a: IR, b: IR, lanes: list[int]) -> IR:
    """Pick lanes from two vectors laid end to end."""
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def spread(builder: Builder, value: IR) -> IR:
    """A plain number in every lane. A vector stays as it is."""
    if isinstance(value.type, ir.VectorType):
        return value
    if value.type == INTEGER:
        value = builder.sitofp(value, SINGLE)
    return _in_every_lane(builder, value)


def _in_every_lane(builder: Builder, value: IR) -> IR:
    empty = ir.VectorType(value.type, LANES)(ir.Undefined)
    return shuffled(builder, builder.insert_element(empty, value, INTEGER(0)), empty, [0] * LANES)


def _wholes(value: int) -> IR:
    return WHOLES([value] * LANES)


def _lanewise(emit: Callable[..., IR]) -> Callable[..., Vector]:
    teach(emit, VECTOR, emit, convert=spread)
    return emit


def _teach_operators() -> None:
    def arithmetic(name: str) -> Callable[..., IR]:
        # "contract" lets a multiplication and an addition become one instruction.
        return lambda builder, a, b: getattr(builder, name)(a, b, flags=("contract",))

    def comparison(sign: str) -> Callable[..., IR]:
        return lambda builder, a, b: builder.fcmp_ordered(sign, a, b)

    def size(builder: Builder, a: IR) -> IR:
        return call_llvm(builder, f"llvm.fabs.v{LANES}f32", FLOATS, a)

    pairs = [(VECTOR, VECTOR), (VECTOR, types.Number), (types.Number, VECTOR)]
    for name, opcode in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
        for word in (getattr(operator, name), getattr(operator, f"i{name}")):
            teach(word, VECTOR, arithmetic(opcode), patterns=pairs, convert=spread)
    for word, sign in {operator.lt: "<", operator.gt: ">", operator.eq: "=="}.items():
        teach(word, MASK, comparison(sign), patterns=pairs, convert=spread)
    teach(operator.neg, VECTOR, lambda builder, a: builder.fneg(a), patterns=[(VECTOR,)])
    teach(abs, VECTOR, size, patterns=[(VECTOR,)])


_teach_operators()


@_lanewise
def filled(builder: Builder, value: IR) -> IR:
    """`filled(x)`: x in every lane."""
    return value


@_lanewise
def lane_numbers(builder: Builder) -> IR:
    """0, 1, 2 and so on."""
    return FLOATS([float(lane) for lane in range(LANES)])


@_lanewise
def where(builder: Builder, mask: IR, yes: IR, no: IR) -> IR:
    return builder.select(mask, yes, no)


@_lanewise
def sqrt(builder: Builder, x: IR) -> IR:
    return call_llvm(builder, f"llvm.sqrt.v{LANES}f32", FLOATS, x)


@_lanewise
def two_to_low_bits(builder: Builder, x: IR) -> IR:
    """2 to the power n, where the lowest bits of x hold n + 127: they move into the exponent's place."""
    return builder.bitcast(builder.shl(builder.bitcast(x, WHOLES), _wholes(23)), FLOATS)


@_lanewise
def binary_exponent(builder: Builder, x: IR) -> IR:
    """The whole part of log2(x), for a positive x."""
    stored = builder.lshr(builder.bitcast(x, WHOLES), _wholes(23))
    return builder.sitofp(builder.sub(stored, _wholes(127)), FLOATS)


@instruction(types.float64)
def total(builder: Builder, x: IR) -> IR:
    """The sum of the lanes: neighbours first, then neighbouring pairs, and so on."""
    for level in range(HALVINGS):
        x = builder.fadd(x, shuffled(builder, x, x, [lane ^ 2**level for lane in range(LANES)]))
    return builder.fpext(builder.extract_element(x, INTEGER(0)), ir.DoubleType())


@instruction(VECTOR)
def uniform(builder: Builder, key: IR) -> IR:
    """Numbers from 0 up to 1 that look random, and depend only on `key` plus the lane's number."""
    bits = builder.add(
        _in_every_lane(builder, builder.trunc(key, ir.IntType(32))), WHOLES(list(range(LANES)))
    )
    for shift, multiplier in ((16, 0x7FEB352D), (15, 0x846CA68B)):
        bits = builder.mul(builder.xor(bits, builder.lshr(bits, _wholes(shift))), _wholes(multiplier))
    return builder.fmul(builder.sitofp(builder.lshr(bits, _wholes(8)), FLOATS), FLOATS([2.0**-24] * LANES))
