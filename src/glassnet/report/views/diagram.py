"""The network as a diagram: its weights, each unit's own picture, and the sum behind its parameter count."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glassnet.engine import Embedding, Expand, Layer, Network, Scale
from glassnet.report.views.base import Bytes, Floats, View

MOST_PICTURES = 256  # units in one layer
MOST_SAVED_WEIGHTS = 200_000  # what a saved page can hold and stay a few megabytes


class DiagramLayer(View):
    """One layer. Its `weights` are a (sources, columns) matrix, which starts at parameter `first_weight`.

    `link` says how it is joined to the layer before: every unit to every unit, each unit to the one
    before it, through a table of weights that are shared or looked up, or with no weights to show.
    """

    kind: str
    label: str
    activation: str
    shape: list[int]
    names: list[str]  # empty where units are simply numbered
    link: Literal["every", "each", "table", "none"]
    columns: int
    weights: Floats
    biases: Floats
    first_weight: int
    first_bias: int
    back: int  # for a skip: how many layers it passes round
    off: list[int]
    pictures: Bytes  # one for each unit, 128 standing for zero


class DiagramView(View):
    input_shape: list[int]
    input_names: list[str]
    input_pictures: Bytes
    layers: list[DiagramLayer]
    picture_shape: Literal["square", "line"]
    picture_size: int
    frozen: Bytes  # one for each parameter, or empty if none is
    parameter_count: int
    parameter_sum: str


def diagram_view(
    network: Network,
    *,
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    probe: ArrayLike | None = None,
    probe_shape: Literal["square", "line"] = "square",
    frozen: ArrayLike | None = None,
    switched_off: Collection[tuple[int, int]] = (),
    categories: Mapping[str, Sequence[str]] | None = None,
    most_weights: float = math.inf,
) -> DiagramView:
    """`probe` is the network's inputs over a grid or along a line, from which each unit's picture is made.

    `categories` gives the labels behind inputs that are category codes. To keep within `most_weights`, the
    largest layers are drawn without theirs.
    """
    rows = np.empty((0, 0)) if probe is None else np.asarray(probe, dtype=np.float32)
    answers = network.activations(rows) if len(rows) else [rows] * len(network.layers)
    flat = len(network.input_shape) == 1
    names = list(inputs) or [f"x{at + 1}" for at in range(network.input_shape[0] if flat else 0)]
    input_names, layers = names, []
    sizes = np.array([weights.size for weights in network.weights])
    order = np.argsort(sizes, kind="stable")
    too_large = order[np.cumsum(sizes[order]) > most_weights]
    for at, layer in enumerate(network.layers):
        is_last = at == len(network.layers) - 1
        weights, shape = np.empty(0) if at in too_large else network.weights[at], network.shapes[at]
        biases, line = network.biases[at], network.layout.lines[at]
        names = _names_after(layer, names, categories or {})
        activation = network.output if is_last else layer.activation
        layers.append(
            DiagramLayer(
                kind=layer.kind,
                label="output" if is_last else layer.kind.replace("_", " "),
                activation=activation,
                shape=list(shape),
                names=_output_names(outputs, math.prod(shape)) if is_last else names,
                link=_link(layer.kind, weights.size),
                columns=weights.shape[-1] if weights.size else 0,
                weights=weights,
                biases=biases,
                first_weight=line.first if weights.size else -1,
                first_bias=line.first_bias if biases.size else -1,
                back=getattr(layer, "back", 0),
                off=sorted(unit for place, unit in switched_off if place == at),
                pictures=_pictures(answers[at], chances=is_last and activation != "linear"),
            )
        )
    return DiagramView(
        input_shape=list(network.input_shape),
        input_names=input_names,
        input_pictures=_pictures(rows),
        layers=layers,
        picture_shape=probe_shape,
        picture_size=len(rows) if probe_shape == "line" else math.isqrt(len(rows)),
        frozen=frozen if frozen is not None and np.any(frozen) else (),
        parameter_count=network.parameter_count,
        parameter_sum=parameter_sum(network),
    )


def parameter_sum(network: Network) -> str:
    """Each layer's weights and biases as a sum, such as `(2 × 3 + 3) + (3 × 1 + 1)`."""
    terms: list[tuple[str, int]] = []
    for weights, biases in zip(network.weights, network.biases, strict=True):
        if weights.size:
            term = " × ".join(map(str, weights.shape)) + (f" + {biases.size}" if biases.size else "")
            repeats = terms.pop()[1] if terms and terms[-1][0] == term else 0
            terms.append((term, repeats + 1))
    return " + ".join(f"({term})" if repeats == 1 else f"{repeats} × ({term})" for term, repeats in terms)


def _link(kind: str, weights: int) -> Literal["every", "each", "table", "none"]:
    if kind == "dense":
        return "every" if weights else "none"
    if kind in ("scale", "skip", "normalize"):
        return "each"
    return "table" if weights else "none"


def _output_names(outputs: Sequence[str], units: int) -> list[str]:
    """A single output for two classes is the chance of the second."""
    if len(outputs) >= units:
        return list(outputs[-units:])
    return ["output"] if units == 1 else [f"output {unit + 1}" for unit in range(units)]


def _names_after(layer: Layer, names: list[str], categories: Mapping[str, Sequence[str]]) -> list[str]:
    """Features keep their names through the layers that only recode or rescale them."""
    if names and isinstance(layer, Embedding):
        kept = len(names) - len(layer.categories)
        return names[:kept] + [f"{name}, place {at + 1}" for name in names[kept:] for at in range(layer.size)]
    if names and isinstance(layer, Expand):
        bins: dict[int, int] = {}
        expanded = []
        for term in layer.terms:
            name = names[term.source]
            if term.kind == "ramp":
                bins[term.source] = bins.get(term.source, 0) + 1
                name += f", bin {bins[term.source]}"
            elif term.kind == "equals":
                labels = dict(enumerate(categories.get(name, ())))
                name += f" = {labels.get(int(term.low), f'{term.low:g}') or '(gap)'}"
            expanded.append(name)
        return expanded
    return names if isinstance(layer, Scale) else []


def _pictures(answers: NDArray[Any], *, chances: bool = False) -> NDArray[np.uint8]:
    """Each unit's answers as bytes, on its own scale. One that barely answers stays pale."""
    if answers.ndim != 2 or not answers.size or answers.shape[1] > MOST_PICTURES:
        return np.empty(0, dtype=np.uint8)
    units = np.nan_to_num(answers.T * 2 - 1 if chances else answers.T)
    reach = 1 if chances else np.maximum(np.abs(units).max(axis=1, keepdims=True), 0.5)
    return np.asarray(units / reach * 127 + 128.5).astype(np.uint8)
