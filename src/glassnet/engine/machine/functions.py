"""exp, tanh, sigmoid and log on vectors. The system's own take one number at a time, about ten times slower.

Each is within 1e-6 of the true value, relative to its size, and passes NaN on. The tests hold them to that.
"""

import math

from glassnet.engine.machine.compiler import kernel
from glassnet.engine.machine.vectors import Vector, binary_exponent, two_to_low_bits, where

_LOG_2 = math.log(2)
_LOG_2_HEAD = 355 / 512  # so few digits that a multiple of it is exact
_ROUNDER = 1.5 * 2**23 + 127  # adding this leaves a float no room for a fraction


@kernel
def at_least(x: Vector, floor: Vector | float) -> Vector:
    return where(x < floor, floor, x)


@kernel
def at_most(x: Vector, ceiling: Vector | float) -> Vector:
    return where(x > ceiling, ceiling, x)


@kernel
def sign(x: Vector) -> Vector:
    return where(x > 0, 1, where(x < 0, -1, 0))


@kernel
def _split(x: Vector) -> tuple[Vector, Vector]:
    """exp(x) = 2ⁿ × exp(r), where r is small enough for a short series. Gives 2ⁿ and r."""
    x = at_most(at_least(x, -88), 88)
    rounded = x * (1 / _LOG_2) + _ROUNDER
    n = rounded - _ROUNDER
    return two_to_low_bits(rounded), x - n * _LOG_2_HEAD - n * (_LOG_2 - _LOG_2_HEAD)


@kernel
def exp(x: Vector) -> Vector:
    """Zero from about −88 down."""
    power, r = _split(x)
    square = r * r
    tail = (1 / 2 + r * (1 / 6)) + square * ((1 / 24 + r * (1 / 120)) + square * (1 / 720))
    return power * (r + square * tail) + power


@kernel
def sigmoid(x: Vector) -> Vector:
    """1 / (1 + exp(−x)). There is a division anyway, so exp(r) can be a fraction, with a shorter series."""
    power, r = _split(-x)
    square = r * r
    c = 2 + square * (1 / 6 - square * (1 / 360))  # r / tanh(r / 2), for which exp(r) = (c + r) / (c − r)
    return (c - r) / ((c - r) + power * (c + r))


@kernel
def tanh(x: Vector) -> Vector:
    """(exp(2x) − 1) / (exp(2x) + 1), by the same fraction. It is flat far out, so a rougher split will do."""
    x = at_most(at_least(x, -10), 10)
    halving_rounder = _ROUNDER - 1  # leaves n − 1 in the low bits
    rounded = x * (2 / _LOG_2) + halving_rounder
    r = x - (rounded - halving_rounder) * (_LOG_2 / 2)  # exp(2x) = 2ⁿ × exp(2r)
    square = r * r
    top = (1 + r) + square * (1 / 3 - square * (1 / 45))  # c + r, where c is r / tanh(r)
    half_power = two_to_low_bits(rounded)
    return ((half_power - 0.5) * top + r) / ((half_power + 0.5) * top - r)


@kernel
def log(x: Vector) -> Vector:
    """For positive x. Writes it as 2ⁿ × m with m near 1, and sums the series 2 atanh((m − 1) / (m + 1))."""
    n = binary_exponent(x * math.sqrt(2))
    m = x * two_to_low_bits(_ROUNDER - n)
    s = (m - 1) / (m + 1)
    square = s * s
    return n * _LOG_2 + s * (2 + square * (2 / 3 + square * (2 / 5 + square * (2 / 7))))
