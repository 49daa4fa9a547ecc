"""The prediction at every place on a plane of two features."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glassnet.engine import Dense, Network
from glassnet.engine.layout import Layout
from glassnet.report.views.base import Axis, Floats, View

MOST_LINES = 16


class SurfaceView(View):
    """Square grids of `size` a side, from low y to high.

    `values` holds one grid for a number or for the chance of the second of two classes, else one per class.
    `sums` holds a grid of `sums_size` a side for each first-layer unit, whose line is where it crosses zero.
    """

    x: Axis
    y: Axis
    size: int
    values: Floats
    classes: list[str] = []
    low: float = 0
    high: float = 1
    threshold: float = 0.5
    sums: Floats = ()
    sums_size: int = 0
    note: str = ""


def grid(x: Axis, y: Axis, size: int = 64) -> NDArray[np.float32]:
    """Evenly spaced places on the plane, shaped (size², 2), with x changing fastest."""
    return np.stack(np.meshgrid(x.steps(size), y.steps(size)), axis=-1).reshape(-1, 2).astype(np.float32)


def first_sums(network: Network, inputs: ArrayLike) -> NDArray[np.float32]:
    """The sums of the first hidden layer's units, before their activation. No columns if there is none."""
    rows = np.asarray(inputs, dtype=np.float32)
    hidden = [at for at, layer in enumerate(network.layers[:-1]) if isinstance(layer, Dense)]
    if not hidden:
        return np.empty((len(rows), 0), dtype=np.float32)
    layers = [*network.layers[: hidden[0]], Dense(network.shapes[hidden[0]][0])]  # the rest need not run
    front = Layout(network.input_shape, layers, "linear")
    return Network(front, network.parameters[: front.parameter_count]).predict(rows)[:, :MOST_LINES]


def surface_view(
    outputs: ArrayLike,
    x: Axis,
    y: Axis,
    *,
    classes: Sequence[str] = (),
    span: tuple[float, float] | None = None,
    sums: ArrayLike | None = None,
    threshold: float = 0.5,
    note: str = "",
) -> SurfaceView:
    """From the outputs over `grid(x, y)`. With no classes they are numbers, coloured over `span`."""
    values = np.asarray(outputs)
    values = values.reshape(len(values), -1)
    if len(classes) == 2:
        values = values[:, -1:]
    if span is None:
        finite = values[np.isfinite(values)]
        span = (finite.min(), finite.max()) if finite.size and not len(classes) else (0, 1)
    lines = np.empty((0, 0)) if sums is None else np.asarray(sums)
    return SurfaceView(
        x=x,
        y=y,
        size=math.isqrt(len(values)),
        values=values.T,
        classes=list(classes),
        low=span[0],
        high=span[1],
        threshold=threshold,
        sums=lines.T,
        sums_size=math.isqrt(len(lines)),
        note=note,
    )
