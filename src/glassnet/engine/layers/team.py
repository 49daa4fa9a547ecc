"""A dense layer of LANES small networks at once, one in each lane. `teams.py` says when and why."""

from dataclasses import dataclass

from glassnet.engine.layers.base import Shape
from glassnet.engine.layers.dense import Dense
from glassnet.engine.machine.blocks import (
    OVERWRITING,
    dots_side_by_side,
    team_product,
    team_transposed_product,
)
from glassnet.engine.machine.compiler import Entry
from glassnet.engine.machine.host import LANES
from glassnet.engine.records import Operation


@Entry
def team_forward(op: Operation, rows: int) -> None:
    team_transposed_product(op.weights, op.inputs, op.sums, rows, OVERWRITING)


@Entry
def team_backward(op: Operation, rows: int) -> None:
    inputs, d_sums, d_weights = op.inputs, op.d_sums, op.d_weights
    for j in range(d_sums.rows):
        for i in range(inputs.rows):
            d_weights[i, j * LANES] += dots_side_by_side(inputs, i, d_sums, j, rows)
    if op.d_inputs.rows:
        team_product(op.weights, d_sums, op.d_inputs, rows, OVERWRITING)


@dataclass(frozen=True, repr=False)
class TeamDense(Dense):
    """Each weight is a vector of the networks' weights, and each row of the tile comes once for each."""

    forward, backward = team_forward, team_backward

    def parameter_shapes(self, given: Shape) -> tuple[Shape, Shape]:
        return (given[0], self.units * LANES), (self.units * LANES,)
