"""A network's forward pass as formulas. A new layer or activation needs one entry here to be exported."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from glassnet.engine import (
    AveragePool,
    Conv,
    Dense,
    Embedding,
    Expand,
    Flatten,
    MaxPool,
    Network,
    Normalize,
    Scale,
    Skip,
)
from glassnet.engine.layers.normalize import EPSILON
from glassnet.errors import InputError
from glassnet.models.export.formulas import Formula, Function, call

CURVES: dict[str, Callable[[Formula], Formula]] = {
    "relu": lambda x: call("maximum", x, 0.0),
    "leaky_relu": lambda x: call("where", call("<", x, 0.0), x * 0.01, x),
    "tanh": lambda x: call("tanh", x),
    "sigmoid": lambda x: call("sigmoid", x),
    "silu": lambda x: x * call("sigmoid", x),
    "step": lambda x: call("float32", call(">", x, 0.0)),
    "softmax": lambda x: call("softmax", x),
}


def named_weights(network: Network) -> dict[str, NDArray[np.float32]]:
    return {
        f"{part}_{place}": arrays[place]
        for place in range(len(network.layers))
        for part, arrays in (("weights", network.weights), ("biases", network.biases))
        if arrays[place].size
    }


def network_function(network: Network, caller: Function, inputs: Formula) -> tuple[Formula, Function]:
    """What the `caller` should give the network, and the network's function.

    Bins and one-hots at the start have no weights, so the caller makes them once for all its networks.
    """
    function = Function("x", "float32")
    layers = network.layers
    skipped_to = {place - layer.back for place, layer in enumerate(layers) if isinstance(layer, Skip)}
    is_shared = isinstance(layers[0], Expand) and len(layers) > 1 and 0 not in skipped_to
    if is_shared:
        inputs = _layer(caller, network, 0, inputs)
    for place in range(is_shared, len(layers)):
        if place in skipped_to:
            function.let(f"before_{place}", function.argument)
        _layer(function, network, place, function.argument)
    return inputs, function


def _layer(function: Function, network: Network, place: int, x: Formula) -> Formula:
    """Add the steps that leave one layer's outputs in `x`."""
    layer, first_step = network.layers[place], len(function.steps)
    x = function.let("x", _sums(function, network, place, x))
    curve = network.output if place == len(network.layers) - 1 else layer.activation
    if curve != "linear":
        if curve not in CURVES:
            raise InputError(f'Layer {place} has the activation "{curve}", which cannot be exported yet.')
        x = function.let("x", CURVES[curve](x))
    sizes = " x ".join(map(str, network.shapes[place]))
    about = f"{layer.kind.replace('_', ' ')}{'' if curve == 'linear' else f', then {curve}'}"
    function.steps[first_step].remark = f"Layer {place}: {about}. Its outputs are {sizes} a row."
    return x


def _sums(function: Function, network: Network, place: int, x: Formula) -> Formula:
    """One layer's outputs, before its activation."""
    weights, biases = (Formula("weight", (f"{part}_{place}",), "float32") for part in ("weights", "biases"))
    given = (network.input_shape, *network.shapes)[place]
    match layer := network.layers[place]:
        case Dense():
            return x @ weights + biases
        case Scale():
            return x * (call("reshape", weights, given) if len(given) > 1 else weights)
        case Flatten():
            return call("reshape", x, (math.prod(given),))
        case Conv():
            return call("convolve", x, weights, layer.stride, layer.border) + biases
        case MaxPool() | AveragePool():
            return call(layer.kind, x, layer.size, layer.stride or layer.size)
        case Normalize():
            axes = tuple(range(1, len(given) + 1))
            x = function.let("x", x - call("mean", x, axes))
            return x / call("sqrt", call("mean", call("square", x), axes) + EPSILON) * weights + biases
        case Skip():
            return x + Formula("name", (f"before_{place - layer.back}",), "float32")
        case Expand():
            return _expand(function, f"expand_{place}", layer, x)
        case Embedding():
            return _look_up(
                function, f"embedding_{place}", layer, x, weights, given[0] - len(layer.categories)
            )


def _expand(function: Function, name: str, layer: Expand, x: Formula) -> Formula:
    """Every term is one clipped line, plus 1 if it is a one-hot that matches. A copy has no bounds."""
    terms, most = layer.terms, float(np.finfo(np.float32).max)
    lines = {"copy": (0, 1, -most, most), "equals": (0, 0, 0, 0)}
    fitted = [lines.get(t.kind) or (t.low, 1 / (t.high - t.low), 0, 1) for t in terms]
    start, slope, floor, ceiling = (
        function.constant(f"{name}_{part}", numbers, np.float32)
        for part, numbers in zip(("start", "slope", "floor", "ceiling"), np.transpose(fitted), strict=True)
    )
    sources = function.constant(f"{name}_sources", [term.source for term in terms], np.int64)
    codes = function.constant(f"{name}_codes", [term.low for term in terms], np.float32)
    is_hot = function.constant(f"{name}_is_one_hot", [term.kind == "equals" for term in terms], bool)
    x = function.let("x", call("columns", x, sources))
    ramps = function.let("ramps", call("clip", (x - start) * slope, floor, ceiling))
    return ramps + call("float32", call("&", call("==", x, codes), is_hot))


def _look_up(
    function: Function, name: str, layer: Embedding, x: Formula, table: Formula, passed: int
) -> Formula:
    count = len(layer.categories)
    sources = function.constant(f"{name}_sources", passed + np.arange(count), np.int64)
    sizes = function.constant(f"{name}_sizes", layer.categories, np.float32)
    starts = function.constant(f"{name}_starts", np.cumsum([0, *layer.categories[:-1]]), np.int64)
    codes = function.let("chosen", call("columns", x, sources))
    known = function.let("known", call("&", call(">=", codes, 0.0), call("<", codes, sizes)))
    lines = function.let("lines", call("int64", call("where", known, codes, 0.0)) + starts)
    found = call("rows", table, lines) * call("reshape", call("float32", known), (count, 1))
    flat = call(
        "reshape", function.let("found", found, "An unseen category gets zeros."), (count * layer.size,)
    )
    if not passed:
        return flat
    return call("join", call("first_columns", x, passed), flat)
