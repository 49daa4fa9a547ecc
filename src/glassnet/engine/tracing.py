"""Look inside one forward and backward pass. The numbers are read out of the kernels' own matrices."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from glassnet.engine.arrays import Rows, labelled, unlabelled
from glassnet.engine.layers import Conv, Dense, Scale
from glassnet.engine.limits import number, whole
from glassnet.engine.losses import Loss, loss_for
from glassnet.engine.machine.matrices import Floats, roomy
from glassnet.engine.networks import Network
from glassnet.engine.passes import Request, run_calls
from glassnet.engine.workspace import Workspace, tile_width
from glassnet.errors import InputError


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """Each list has one array for each layer, shaped (rows, *the layer's shape).

    Gradients are of `loss`, the mean over the rows, so one row's part in them shrinks as rows are added.
    """

    network: Network  # a copy, as it was
    inputs: Floats
    targets: Floats
    loss_name: str
    loss: float
    row_losses: Floats  # before any weighting
    row_weights: Floats  # how many times each row counts in `loss`
    received: list[Floats]  # what each layer was given, after any dropout
    sums: list[Floats]
    activations: list[Floats]
    slopes: list[Floats]  # of the activation, at each sum
    d_activations: list[Floats]
    d_sums: list[Floats]  # each unit's blame
    d_inputs: Floats
    gradient: Floats  # laid out like `network.parameters`

    @property
    def outputs(self) -> Floats:
        return self.activations[-1]

    @property
    def weight_gradients(self) -> tuple[Floats, ...]:
        return self.network.split(self.gradient)[0]

    @property
    def bias_gradients(self) -> tuple[Floats, ...]:
        return self.network.split(self.gradient)[1]

    def layer_inputs(self, layer: int) -> Floats:
        return self.received[layer]

    def products(self, layer: int, row: int = 0, place: tuple[int, int] = (0, 0)) -> Floats:
        """Input × weight for one row, shaped like the layer's weights. A filter needs a (y, x) place."""
        kind, weights, inputs = (
            self.network.layers[layer],
            self.network.weights[layer],
            self.received[layer][row],
        )
        if isinstance(kind, Conv):
            y, x = (at * kind.stride for at in place)
            inputs = np.pad(inputs, [(kind.border,) * 2] * 2 + [(0, 0)])[y : y + kind.size, x : x + kind.size]
        elif not isinstance(kind, Dense | Scale):
            raise InputError(
                f"Layer {layer} is a {kind.kind} layer, which does not multiply inputs by weights."
            )
        return np.asarray(weights * (inputs.ravel() if isinstance(kind, Scale) else inputs[..., None]))

    def __repr__(self) -> str:
        return f"<Trace of {len(self.inputs):,} rows through {len(self.sums)} layers, loss {self.loss:.6g}>"

    def _repr_html_(self) -> str:
        from glassnet.report.display import trace_html

        return trace_html(self)


def trace(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    loss: str | None = None,
    *,
    row_weights: ArrayLike | None = None,
    huber_delta: float = 1,
) -> Trace:
    """One forward and backward pass over these rows, with every number kept."""
    chosen = loss_for(network.output, loss)
    rows = labelled(network.layout, chosen, X, y, row_weights).only(None)
    return trace_rows(network, rows, chosen, tile_width(network.layout, len(rows.places)), huber_delta)


def trace_rows(
    network: Network,
    rows: Rows,
    loss: Loss,
    width: int,
    huber_delta: float,
    dropout: float = 0,
    draw: Callable[[int], int] = lambda first: 0,
) -> Trace:
    """`draw(first)` decides dropout for the tile that starts at a row."""
    network, count = network.copy(), len(rows.places)
    layout, gradient = network.layout, roomy(network.parameter_count)
    space = Workspace(
        layout,
        network.parameters,
        width,
        loss=loss,
        target_columns=rows.target_columns,
        gradient=gradient,
        dropout=dropout,
        huber_delta=huber_delta,
        keep=True,
    )

    def per_layer(*, given: bool = False) -> list[Floats]:
        return [np.ones((count, *(line.given if given else line.shape)), np.float32) for line in layout.lines]

    def save(array: Floats, values: Floats) -> None:
        array[tile].reshape(size, -1)[:] = values[:, : array[0].size]

    received, slopes = per_layer(given=True), per_layer()
    found = {"inputs": received} | {name: per_layer() for name in ("sums", "outputs", "d_outputs", "d_sums")}
    row_losses, d_inputs, mean = np.empty(count, np.float32), np.empty_like(received[0]), 0.0
    space.draw[0] = draw(0)
    for tile, visit in space.tiles(rows, going_back=True):
        size, mean, space.draw[0] = tile.stop - tile.start, visit.loss, draw(tile.stop)
        save(row_losses, space.read(space.tile.losses, size))
        save(d_inputs, space.read(space.operations[0].d_inputs, size))
        for name, arrays in found.items():
            for array, op in zip(arrays, space.operations, strict=True):
                save(array, space.read(getattr(op, name), size))
        for array, op, line in zip(slopes, space.operations, layout.lines, strict=True):
            if line.activation.backward:  # what it makes of a blame of 1 is its slope
                space.read(op.d_outputs, size)[:] = 1
                line.activation.backward(op, size)
                save(array, space.read(op.d_sums, size))
    if space.tile.finish.length:  # or a first trace would compile this for nothing
        run_calls(Request(space.tile.finish), 0)
    if network.output == "softmax":
        slopes[-1] = found["outputs"][-1] * (1 - found["outputs"][-1])  # of each chance, by its own sum
    assert rows.targets is not None
    return Trace(
        network=network,
        inputs=received[0],
        targets=rows.targets[rows.places],
        loss_name=loss.name,
        loss=mean,
        row_losses=row_losses,
        row_weights=np.ones_like(row_losses)
        if rows.row_weights is None
        else rows.row_weights[rows.places, 0],
        received=received,
        sums=found["sums"],
        activations=found["outputs"],
        slopes=slopes,
        d_activations=found["d_outputs"],
        d_sums=found["d_sums"],
        d_inputs=d_inputs,
        gradient=gradient,
    )


def sensitivity(network: Network, X: ArrayLike, output: int = 0) -> Floats:
    """How fast one output's sum rises with each input: which features or pixels matter."""
    layout, rows = network.layout, unlabelled(network.layout, X)
    output = whole("output", output, 0, layout.outputs - 1)
    width = tile_width(layout, len(rows.places))
    space = Workspace(layout, network.parameters, width, gradient=roomy(layout.parameter_count), keep=True)
    found = np.empty_like(rows.features)
    for tile, _ in space.tiles(rows, going_back=False):
        size = tile.stop - tile.start
        space.read(space.operations[-1].d_sums, width)[:] = np.arange(layout.outputs) == output
        run_calls(Request(space.tile.backward), size)
        found[tile] = space.read(space.operations[0].d_inputs, size)
    return found.reshape(-1, *layout.input_shape)


@dataclass(frozen=True)
class Nudge:
    """A check of one gradient: the loss with the parameter moved up and down, and the slope between."""

    above: float
    below: float
    slope: float
    gradient: float


def nudge(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    index: int,
    size: float = 0.01,
    loss: str | None = None,
    *,
    row_weights: ArrayLike | None = None,
    huber_delta: float = 1,
) -> Nudge:
    """Check the gradient of `network.parameters[index]`."""
    return nudges(network, X, y, [index], size, loss, row_weights=row_weights, huber_delta=huber_delta)[0]


def nudges(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    indices: Iterable[int],
    size: float = 0.01,
    loss: str | None = None,
    *,
    row_weights: ArrayLike | None = None,
    huber_delta: float = 1,
) -> list[Nudge]:
    """`nudge` for each of many parameters, with one trace for them all."""
    indices = [whole("index", index, 0, network.parameter_count - 1) for index in indices]
    size, chosen, layout = number("size", size, 1e-12), loss_for(network.output, loss), network.layout
    rows = labelled(layout, chosen, X, y, row_weights).only(None)
    width, moved = tile_width(layout, len(rows.places)), network.copy().parameters
    gradient = trace_rows(network, rows, chosen, width, huber_delta).gradient
    space = Workspace(
        layout, moved, width, loss=chosen, target_columns=rows.target_columns, huber_delta=huber_delta
    )

    def loss_with(index: int, shift: float) -> float:
        moved[index] += shift
        found, moved[index] = space.sweep(rows), network.parameters[index]
        return found

    pairs = ((index, loss_with(index, size), loss_with(index, -size)) for index in indices)
    return [
        Nudge(above, below, (above - below) / (2 * size), float(gradient[i])) for i, above, below in pairs
    ]
