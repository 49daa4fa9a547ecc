"""Spare a network for tables a fifth of its work: blaming the inputs of its first dense layer.

That blame would serve only the Scale before it, and there is a shorter way. A scale s and a weight w act as
one weight, s × w. If g is the gradient of that one, then w's is s × g, and s's is the sum of w × g over its
weights. So the dense layer gathers g from the unscaled inputs, and it is shared out once for each batch.
"""

import copy
from typing import NamedTuple

from glassnet.engine.layers import Dense, Embedding, Scale, Skip
from glassnet.engine.layout import Layout
from glassnet.engine.machine.compiler import Call, Entry
from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.matrices import Matrix, get, put
from glassnet.engine.machine.structs import Struct, struct
from glassnet.engine.machine.vectors import filled, lane_numbers, total, where
from glassnet.engine.records import Operation

_WORTHWHILE = 40 * LANES  # units × rows; with fewer, the blame costs less than sharing out does


@struct
class Fold(Struct):
    scales: Matrix
    d_scales: Matrix
    weights: Matrix
    d_weights: Matrix


@Entry
def share_with_scales(fold: Fold, count: int) -> None:
    scales, d_scales, weights, d_weights = fold.scales, fold.d_scales, fold.weights, fold.d_weights
    for i in range(scales.columns):
        blame, scale = filled(0), get(scales, 0, i)
        for j in range(0, weights.columns, LANES):
            shared, is_inside = d_weights[i, j], lane_numbers() < weights.columns - j
            blame += where(is_inside, weights[i, j] * shared, 0)
            d_weights[i, j] = where(is_inside, scale * shared, shared)
        put(d_scales, 0, i, total(blame))


class Folded(NamedTuple):
    """The calls for the two layers' backward passes, and for finishing a batch's gradient."""

    scale: list[Call]
    dense: list[Call]
    finish: list[Call]


def foldable_scale(layout: Layout, width: int) -> int | None:
    """Where a Scale feeds only a dense layer, with no weights before it but an Embedding's."""
    layers = layout.layers
    at = next((at for at, layer in enumerate(layers[:-1]) if isinstance(layer, Scale)), None)
    if at is None or not isinstance(dense := layers[at + 1], Dense) or dense.units * width < _WORTHWHILE:
        return None
    weights_before = layout.lines[at - 1 if _looked_up(layout, at) else at].first
    is_skipped = any(isinstance(skip, Skip) and end - skip.back <= at + 1 for end, skip in enumerate(layers))
    return None if weights_before or is_skipped else at


def fold(layout: Layout, at: int, scale: Operation, dense: Operation, *, keep: bool) -> Folded:
    """Make the calls from copies of the two operations. A matrix with no rows is work that is not done."""
    unblamed = dense.d_inputs.rows - _looked_up(layout, at)  # an Embedding still needs its outputs' blame
    gather, pass_back, blame_all = copy.copy(dense), copy.copy(scale), copy.copy(dense)
    gather.inputs = scale.inputs
    gather.weights, gather.d_inputs = dense.weights.rows_from(unblamed), dense.d_inputs.rows_from(unblamed)
    pass_back.d_weights = blame_all.inputs = blame_all.d_weights = Matrix()
    for_a_trace: list[Call] = [(Dense.backward, blame_all)] if keep else []
    return Folded(
        scale=[(Scale.backward, pass_back)],
        dense=[*for_a_trace, (Dense.backward, gather)],
        finish=[(share_with_scales, Fold(scale.weights, scale.d_weights, dense.weights, dense.d_weights))],
    )


def _looked_up(layout: Layout, at: int) -> int:
    """How many of a layer's inputs, the last ones, an Embedding has just looked up."""
    before = layout.layers[at - 1] if at else None
    return len(before.categories) * before.size if isinstance(before, Embedding) else 0
