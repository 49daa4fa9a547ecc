"""A learned scale for each input, with which a network can turn a useless feature down."""

from dataclasses import dataclass
from typing import Literal

from glassnet.engine.layers.base import NOTHING, BaseLayer, Shape
from glassnet.engine.machine.compiler import Entry
from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.matrices import get, put
from glassnet.engine.machine.vectors import filled, total
from glassnet.engine.records import SCALE, Operation


@Entry
def scale_forward(op: Operation, rows: int) -> None:
    inputs, sums, scales = op.inputs, op.sums, op.weights
    for unit in range(sums.rows):
        for row in range(0, rows, LANES):
            sums[unit, row] = get(scales, 0, unit) * inputs[unit, row]


@Entry
def scale_backward(op: Operation, rows: int) -> None:
    inputs, scales, d_sums, d_scales, d_inputs = op.inputs, op.weights, op.d_sums, op.d_weights, op.d_inputs
    for unit in range(d_scales.columns):  # none, where `folding.py` finds this gradient
        blame = filled(0)
        for row in range(0, rows, LANES):
            blame += inputs[unit, row] * d_sums[unit, row]
        put(d_scales, 0, unit, get(d_scales, 0, unit) + total(blame))
    for unit in range(d_inputs.rows):
        for row in range(0, rows, LANES):
            d_inputs[unit, row] = get(scales, 0, unit) * d_sums[unit, row]


@dataclass(frozen=True, repr=False)
class Scale(BaseLayer):
    """Weights are (inputs,), and start at 1."""

    kind: Literal["scale"] = "scale"

    forward, backward, role = scale_forward, scale_backward, SCALE

    def parameter_shapes(self, given: Shape) -> tuple[Shape, Shape]:
        return (self.work(given),), NOTHING
