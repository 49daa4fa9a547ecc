"""Spare a network for tables a fifth of its work: blaming the inputs of its first dense layer.

That blame would serve only the Scale before it, and there is a shorter way. A scale s and a weight w act as
one weight, s × w. If g is the gradient of that one, then w's is s × g, and s's is the sum of w × g over its
weights. So the dense layer gathers g from the unscaled inputs, and it is shared out once for each batch.
"""

import copy

from glassnet.engine.layers import Dense, Embedding, Scale, Skip
from glassnet.engine.layout import Layout
from glassnet.engine.machine.compiler import Call, Entry
from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.matrices import Matrix, get, put
from glassnet.engine.machine.structs import Struct, struct
from glassnet.engine.machine.vectors import filled, lane_numbers, total, where
from glassnet.engine.records import Operation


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


def foldable_scale(layout: Layout) -> int | None:
    """Where a Scale feeds only a dense layer, with no weights before it but an Embedding's."""
    layers, lines = layout.layers, layout.lines
    at = next((at for at, layer in enumerate(layers[:-1]) if isinstance(layer, Scale)), None)
    if at is None or not isinstance(layers[at + 1], Dense):
        return None
    first = lines[at - 1 if at and isinstance(layers[at - 1], Embedding) else at]
    is_skipped = any(isinstance(skip, Skip) and end - skip.back <= at + 1 for end, skip in enumerate(layers))
    return None if first.first or is_skipped else at


def fold(
    layout: Layout, at: int, scale: Operation, dense: Operation, *, keep: bool
) -> tuple[list[Call], Call]:
    """The calls for the dense layer's backward pass, and the one that finishes a batch's gradient."""
    finish = Fold(scale.weights, scale.d_weights, dense.weights, dense.d_weights)
    scale.d_weights = Matrix()
    before = layout.layers[at - 1] if at else None
    looked_up = len(before.categories) * before.size if isinstance(before, Embedding) else 0

    short, unblamed = copy.copy(dense), dense.d_inputs.rows - looked_up
    short.inputs = scale.inputs
    for view in (short.weights, short.d_inputs):  # an Embedding still needs the blame of what it looked up
        view.address, view.rows = view.address + 4 * unblamed * view.stride, view.rows - unblamed
    calls: list[Call] = [(Dense.backward, short)]
    if keep:  # a trace shows every blame
        blame_only = copy.copy(dense)
        blame_only.inputs.rows = blame_only.d_weights.rows = 0
        calls.insert(0, (Dense.backward, blame_only))
    return calls, (share_with_scales, finish)
