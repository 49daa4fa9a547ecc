"""Activations. Each is a curve and its slope. Menus and options pick them up from here."""

from collections.abc import Callable
from dataclasses import dataclass

from glassnet.engine.machine import functions
from glassnet.engine.machine.compiler import Entry, kernel
from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.products import joined
from glassnet.engine.machine.vectors import Vector, filled, where
from glassnet.engine.records import Operation

Curve = Callable[[Vector], Vector]
Slope = Callable[[Vector, Vector], Vector]


@dataclass(frozen=True)
class Activation:
    name: str
    about: str
    formula: str
    forward: Entry[Operation] | None = None  # None: the outputs are the sums
    backward: Entry[Operation] | None = None
    start: str = "glorot"  # the starting weights that suit it
    silent_sum: float = 0  # where it gives zero
    needs_sums: bool = False  # if its slope does not, outputs overwrite sums and the tile is smaller


ACTIVATIONS = {"linear": Activation("linear", "Passes the sum on unchanged.", "x")}


def define(
    curve: Curve,
    slope: Slope,
    formula: str,
    *,
    start: str = "glorot",
    silent_sum: float = 0,
    needs_sums: bool = False,
) -> None:
    """Add `curve(x)` to ACTIVATIONS, with `slope(x, y)`, where y is curve(x)."""
    name = curve.__name__
    kernel(curve), kernel(slope)

    def forward(op: Operation, rows: int) -> None:
        sums, outputs = joined(op.sums, rows), joined(op.outputs, rows)
        for unit in range(sums.rows):
            for row in range(0, sums.columns, LANES):
                outputs[unit, row] = curve(sums[unit, row])

    def backward(op: Operation, rows: int) -> None:
        sums, outputs = joined(op.sums, rows), joined(op.outputs, rows)
        d_sums, d_outputs = joined(op.d_sums, rows), joined(op.d_outputs, rows)
        for unit in range(sums.rows):
            for row in range(0, sums.columns, LANES):
                d_sums[unit, row] = d_outputs[unit, row] * slope(sums[unit, row], outputs[unit, row])

    entries = Entry(forward, f"{name}_forward"), Entry(backward, f"{name}_backward")
    ACTIVATIONS[name] = Activation(
        name, curve.__doc__ or "", formula, *entries, start, silent_sum, needs_sums
    )


def relu(x: Vector) -> Vector:
    """A hinge: zero below zero, and the sum itself above."""
    return functions.at_least(x, 0)


def relu_slope(x: Vector, y: Vector) -> Vector:
    return where(y > 0, 1, 0)


def leaky_relu(x: Vector) -> Vector:
    """A hinge that keeps a small slope below zero, so that a unit cannot die."""
    return where(x < 0, 0.01 * x, x)


def leaky_relu_slope(x: Vector, y: Vector) -> Vector:
    return where(y > 0, 1, 0.01)


def tanh(x: Vector) -> Vector:
    """An S from −1 to 1."""
    return functions.tanh(x)


def tanh_slope(x: Vector, y: Vector) -> Vector:
    return 1 - y * y


def sigmoid(x: Vector) -> Vector:
    """An S from 0 to 1."""
    return functions.sigmoid(x)


def sigmoid_slope(x: Vector, y: Vector) -> Vector:
    return y * (1 - y)


def silu(x: Vector) -> Vector:
    """A hinge with a rounded corner."""
    return x * functions.sigmoid(x)


def silu_slope(x: Vector, y: Vector) -> Vector:
    # y is x × sigmoid(x), so a division gives the sigmoid back at a third of its cost.
    gate = where(abs(x) < 1e-20, 0.5, y / x)
    return gate + y * (1 - gate)


def step(x: Vector) -> Vector:
    """On or off. It has no slope, so it is for units built by hand."""
    return where(x > 0, 1, 0)


def step_slope(x: Vector, y: Vector) -> Vector:
    return filled(0)


define(relu, relu_slope, "max(0, x)", start="he")
define(leaky_relu, leaky_relu_slope, "max(0.01 x, x)", start="he")
define(tanh, tanh_slope, "tanh(x)")
define(sigmoid, sigmoid_slope, "1 / (1 + e^−x)", silent_sum=-100)
define(silu, silu_slope, "x / (1 + e^−x)", start="he", needs_sums=True)
define(step, step_slope, "1 if x > 0, else 0")
