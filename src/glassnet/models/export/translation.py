"""A model as formulas: its preprocessing, the mean of its networks, and what that mean stands for."""

import math
from collections import Counter

import numpy as np

from glassnet.data.encoding import Encoding
from glassnet.data.encoding_operations import (
    Codes,
    Cycles,
    Gaps,
    OneHots,
    Operation,
    Products,
    Scaled,
    Sines,
    Waves,
)
from glassnet.errors import InputError
from glassnet.models.export.formulas import Formula, Function, Program, call
from glassnet.models.export.layers import named_weights, network_function
from glassnet.models.model import Model
from glassnet.models.targets import Classes, Numbers, Tags


def translate(model: Model) -> Program:
    encoding, target, first = model.encoding, model.target, model.networks[0]
    if any((each.layers, each.output) != (first.layers, first.output) for each in model.networks):
        raise InputError("This model's networks have different layers. Export a model of each in turn.")
    if isinstance(encoding, Encoding):
        outputs = Function("values", "float64")
        features = call("float32", _features(outputs, encoding))
        inputs, picture, shape = encoding.columns, None, (encoding.width,)
    else:
        outputs = Function("pictures", "float32")
        features = outputs.let("features", (outputs.argument - encoding.center) / encoding.scale)
        inputs, picture = (), encoding.shape
    if (picture or shape) != first.input_shape:
        features = call("reshape", features, first.input_shape)
    features, network = network_function(first, outputs, features)
    mean = outputs.let("mean", call("ask_networks", features), "Ask each network, and take the mean.")
    _decode(outputs, target, mean, first.layout.outputs)
    return Program(
        inputs,
        picture,
        outputs,
        network,
        _choose(target),
        [named_weights(each) for each in model.networks],
        list(target.labels if isinstance(target, Classes) else target.names),
        gives_chances=not isinstance(target, Numbers),
    )


def _features(function: Function, encoding: Encoding) -> Formula:
    made: list[Formula] = []
    uses = Counter[str]()
    for operation in encoding.operations:
        uses[operation.kind] += 1
        name = operation.kind + (f"_{uses[operation.kind]}" if uses[operation.kind] > 1 else "")
        source = _joined(made) if isinstance(operation, Products | Sines) else function.argument
        made.append(_operation(function, name, operation, source))
    features = _joined(made)
    if encoding.keep is not None:
        features = call("columns", features, function.constant("keep", encoding.keep, np.int64))
    return function.let("features", features)


def _joined(parts: list[Formula]) -> Formula:
    return call("join", *parts) if len(parts) > 1 else parts[0]


def _operation(function: Function, name: str, operation: Operation, source: Formula) -> Formula:
    """What `operation.apply` does."""

    def fitted(field: str) -> Formula:
        return function.constant(f"{name}_{field}", getattr(operation, field))

    def pick(field: str = "sources") -> Formula:
        return call(
            "columns", source, function.constant(f"{name}_{field}", getattr(operation, field), np.int64)
        )

    remark = (operation.__doc__ or "").splitlines()[0]
    match operation:
        case Scaled(squash=squash):
            x = function.let(name, pick(), remark)
            x = function.let(name, call("where", call("isnan", x), fitted("fill"), x))
            x = call("clip", x, fitted("low"), fitted("high"))
            x = function.let(name, (x - fitted("center")) / fitted("scale"))
            return function.let(name, x / call("sqrt", call("square", x / squash) + 1.0)) if squash else x
        case Cycles() | Waves():
            periods = fitted("periods")
            turns = function.let("turns", call("%", pick(), periods) / periods, remark)
            if isinstance(operation, Cycles):
                return function.let(name, call("where", call("isnan", turns), 0.5, turns))
            wave = call("sin", (turns + fitted("phases")) * math.tau)
            return function.let(name, call("where", call("isnan", turns), 0.0, wave))
        case Gaps():
            formula = call("float64", call("isnan", pick()))
        case OneHots():
            formula = call("float64", call("==", pick(), fitted("codes")))
        case Codes():
            formula = pick()
        case Products():
            formula = pick("left") * pick("right")
        case Sines():
            formula = call("sin", pick())
    return function.let(name, formula, remark)


def _decode(function: Function, target: Numbers | Classes | Tags, mean: Formula, width: int) -> None:
    """What `target.decode` does."""
    if isinstance(target, Classes):
        chances = call("join", 1.0 - mean, mean) if width == 1 else mean / call("sum", mean)
        function.let("chances", chances)
    elif isinstance(target, Numbers):
        scale = function.constant("target_scale", target.scale)
        center = function.constant("target_center", target.center)
        numbers = function.let("numbers", mean * scale + center, "Back to the target's own units.")
        if target.log_shift is not None:
            numbers = function.let("numbers", call("exp", numbers) - target.log_shift)
        for operation, bound in (("maximum", target.low), ("minimum", target.high)):
            if bound is not None:
                numbers = function.let("numbers", call(operation, numbers, bound))


def _choose(target: Numbers | Classes | Tags) -> Function:
    """What `target.choose` does."""
    function = Function("answers", "float64")
    answers = function.argument
    if isinstance(target, Classes):
        answers = call("label", call("argmax", answers))
    elif isinstance(target, Tags):
        answers = call("int64", call(">", answers, 0.5))
    elif len(target.names) == 1:
        answers = call("reshape", answers, ())
    function.let("predictions", answers)
    return function
