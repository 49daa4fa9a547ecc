"""A network: a layout, and one flat buffer that holds all its weights and biases."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glassnet.engine.arrays import labelled, unlabelled
from glassnet.engine.layers import KINDS, Layer
from glassnet.engine.layers.base import Shape, shape_text
from glassnet.engine.layout import Layout
from glassnet.engine.losses import loss_for
from glassnet.engine.machine.host import padded
from glassnet.engine.machine.matrices import Floats, roomy
from glassnet.engine.workspace import Workspace, tile_width
from glassnet.errors import InputError, unknown

_MOST_IDLE, _MOST_IDLE_BYTES = 8, 32_000_000
_NUMBERS_A_READ = 100_000


class LayerArrays(tuple[Floats, ...]):
    """One array for each layer. Assigning to an item writes into it, since it is part of the network."""

    __slots__ = ()

    def __setitem__(self, layer: int, values: ArrayLike) -> None:
        given, own = np.asarray(values), self[layer]
        if given.ndim and given.shape != own.shape:
            raise InputError(f"Layer {layer} needs an array shaped {own.shape}, not {given.shape}.")
        own[...] = given


class Network:
    """Made by `mlp` or `network`.

    `weights[i]` and `biases[i]` belong to `layers[i]`, and are empty if it has none. They are writable views
    of `parameters`, which holds each layer's weights and then its biases, in order.
    """

    def __init__(self, layout: Layout, parameters: ArrayLike = 0) -> None:
        self.layout = layout
        self._parameters = roomy(layout.parameter_count)
        self._parameters[:] = parameters
        self._idle: dict[object, Workspace] = {}

    @property
    def parameters(self) -> Floats:
        return self._parameters

    @functools.cached_property
    def _views(self) -> list[LayerArrays]:
        return [LayerArrays(arrays) for arrays in self.split(self.parameters)]

    @property
    def weights(self) -> LayerArrays:
        return self._views[0]

    @property
    def biases(self) -> LayerArrays:
        return self._views[1]

    @property
    def parameter_count(self) -> int:
        return self.layout.parameter_count

    @property
    def layers(self) -> tuple[Layer, ...]:
        return self.layout.layers

    @property
    def input_shape(self) -> Shape:
        return self.layout.input_shape

    @property
    def shapes(self) -> list[Shape]:
        """Of each layer's outputs, for one row."""
        return [line.shape for line in self.layout.lines]

    @property
    def output(self) -> str:
        return self.layout.output

    def predict(self, X: ArrayLike) -> Floats:
        """The outputs, shaped (rows, outputs)."""
        rows = unlabelled(self.layout, X)
        predictions = np.empty((len(rows.places), self.layout.outputs), np.float32)
        with self._workspace(tile_width(self.layout, len(predictions))) as space:
            space.sweep(rows, predictions)
        return predictions

    def activations(self, X: ArrayLike) -> list[Floats]:
        """Every layer's outputs, each shaped (rows, *its shape)."""
        return self._every_layer(X, "outputs")

    def sums(self, X: ArrayLike) -> list[Floats]:
        """Every layer's sums, before its activation."""
        return self._every_layer(X, "sums")

    def loss(
        self,
        X: ArrayLike,
        y: ArrayLike,
        loss: str | None = None,
        *,
        row_weights: ArrayLike | None = None,
        huber_delta: float = 1,
    ) -> float:
        """The mean loss on these rows."""
        chosen = loss_for(self.output, loss)
        rows = labelled(self.layout, chosen, X, y, row_weights).only(None)
        width = tile_width(self.layout, len(rows.places))
        options: dict[str, Any] = {"target_columns": rows.target_columns, "huber_delta": huber_delta}
        with self._workspace(width, loss=chosen, **options) as space:
            return space.sweep(rows)

    def split(self, flat: NDArray[Any]) -> tuple[tuple[NDArray[Any], ...], tuple[NDArray[Any], ...]]:
        """View any array laid out like `parameters` as each layer's weights, and each layer's biases."""
        return self.layout.split(flat)

    def copy(self) -> Network:
        return Network(self.layout, self.parameters)

    def describe(self) -> dict[str, Any]:
        """Everything but the parameters, ready for JSON."""
        layers = [dataclasses.asdict(layer) for layer in self.layers]
        return {"input_shape": list(self.input_shape), "layers": layers, "output": self.output}

    @classmethod
    def from_description(cls, description: Mapping[str, Any], parameters: ArrayLike) -> Network:
        """The reverse of `describe`, for a description from anyone."""
        try:
            layers = [_layer(**fields) for fields in description["layers"]]
            layout = Layout(description["input_shape"], layers, description["output"])
        except (KeyError, TypeError) as error:
            raise InputError(
                f"The network's description has a part missing or misplaced ({error})."
            ) from None
        if np.shape(parameters) != (layout.parameter_count,):
            raise InputError(
                f"The network needs {layout.parameter_count:,} parameters, not {np.size(parameters):,}."
            )
        return cls(layout, parameters)

    def _every_layer(self, X: ArrayLike, part: str) -> list[Floats]:
        rows = unlabelled(self.layout, X)
        count = len(rows.places)
        found = [np.empty((count, math.prod(shape)), np.float32) for shape in self.shapes]
        width = padded(min(count, _NUMBERS_A_READ // self.layout.units) or 1)
        with self._workspace(width, keep=part == "sums") as space:
            for tile, _ in space.tiles(rows, going_back=False):
                for array, op in zip(found, space.operations, strict=True):
                    array[tile] = space.read(getattr(op, part), tile.stop - tile.start)
        return [array.reshape(count, *shape) for array, shape in zip(found, self.shapes, strict=True)]

    @contextmanager
    def _workspace(self, width: int, **options: Any) -> Iterator[Workspace]:
        """Laying out a table costs more than predicting a row, so the last few are kept.

        One is taken out while it is in use, so that another thread makes its own.
        """
        key = width, *options.items()
        space = self._idle.pop(key, None) or Workspace(self.layout, self.parameters, width, **options)
        yield space
        self._idle[key] = space
        held = 0
        for age, (kept, each) in enumerate(reversed(list(self._idle.items()))):
            held += each.size
            if age >= _MOST_IDLE or (age and held > _MOST_IDLE_BYTES):
                self._idle.pop(kept, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.layout, self.parameters)

    def __repr__(self) -> str:
        sizes = " → ".join(shape_text(shape) for shape in (self.input_shape, *self.shapes))
        return f"<Network {sizes}, {self.output} output, {self.parameter_count:,} parameters>"

    def _repr_html_(self) -> str:
        from glassnet.report.display import network_html

        return network_html(self)


def _layer(kind: str, **fields: Any) -> Layer:
    if kind not in KINDS:
        raise unknown("kind of layer", kind, KINDS)
    return KINDS[kind](**fields)
