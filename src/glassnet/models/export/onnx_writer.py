"""Spell a program as an ONNX graph, with one input for each column and the prediction as its first output."""

import json
import math
import re
from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from glassnet import __version__
from glassnet.data.cells.labels import GAPS, SYNONYMS, label, label_key, without_zeros
from glassnet.data.encoding import Column
from glassnet.models.export.formulas import Formula, Function, Program, working_dtype

OPSET, ML_OPSET, IR_VERSION = 17, 2, 8  # of 2022, so that older runtimes can load the file

_DIRECT = {
    **{"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "@": "MatMul", "&": "And"},
    **{
        "==": "Equal",
        ">": "Greater",
        ">=": "GreaterOrEqual",
        "<": "Less",
        "isnan": "IsNaN",
        "where": "Where",
    },
    **{"maximum": "Max", "minimum": "Min", "sqrt": "Sqrt", "sin": "Sin", "exp": "Exp", "rows": "Gather"},
    **{"tanh": "Tanh", "sigmoid": "Sigmoid", "softmax": "Softmax"},
}
_TYPES = {"float32": TensorProto.FLOAT, "float64": TensorProto.DOUBLE, "int64": TensorProto.INT64}
_LABELLED = ("category", "boolean")
_ANSWERS = ("yes", "no", *SYNONYMS, "t", "f", "1", "0", "1.0", "0.0")
_DIGIT_CODE = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_WIDEST_PADDING = 14  # of a code with leading zeros, as in the longest barcodes
_POOLS = {"max_pool": "MaxPool", "average_pool": "AveragePool"}


def write_onnx(program: Program) -> bytes:
    graph = _Graph(program)
    if program.picture:
        inputs, values = [_tensor("pictures", TensorProto.FLOAT, *program.picture)], "pictures"
    else:
        inputs = [
            _tensor(column.name, TensorProto.STRING if column.type in _LABELLED else TensorProto.DOUBLE)
            for column in program.inputs
        ]
        values = graph.node("Concat", *map(graph.column, program.inputs), axis=1)
    answers = graph.run(program.outputs, values)
    chosen = program.choose.steps[-1].formula
    width = len(program.output_names)
    kind = TensorProto.STRING if chosen.operation == "label" else _TYPES[chosen.dtype]
    shape = () if chosen.operation in ("label", "reshape") else (width,)
    outputs = [_tensor(graph.output("prediction", graph.run(program.choose, answers)), kind, *shape)]
    if program.gives_chances:
        outputs.append(_tensor(graph.output("probabilities", answers), TensorProto.DOUBLE, width))

    model = helper.make_model(
        helper.make_graph(graph.nodes, "glassnet", inputs, outputs, graph.arrays),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("ai.onnx.ml", ML_OPSET)],
        ir_version=IR_VERSION,
        producer_name="glassnet",
        producer_version=__version__,
    )
    facts = {"columns": {each.name: each.type for each in program.inputs}, "outputs": program.output_names}
    helper.set_model_props(model, {key: json.dumps(value) for key, value in facts.items()})
    return bytes(model.SerializeToString())


def _tensor(name: str, kind: int, *shape: int) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, kind, ["rows", *shape])


def _likely_spellings(column: Column) -> set[str]:
    """ONNX can only look a label up whole. The model itself says what each of these is worth."""
    forms = (str, str.lower, str.upper, str.title, str.capitalize, label_key)
    likely = {form(word) for word in ("", *column.labels, *_ANSWERS) for form in forms} | {*GAPS, " "}
    for code in filter(_DIGIT_CODE.fullmatch, column.labels):
        bare = without_zeros(code)
        likely |= {
            bare,
            f"{bare}.0",
            f"{code}.0",
            *(code.zfill(width) for width in range(_WIDEST_PADDING + 1)),
        }
    return likely


class _Graph:
    """Nodes and arrays so far. Values go by name, and no name of ours may be a column's."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.nodes: list[NodeProto] = []
        self.arrays: list[TensorProto] = []
        self._columns = {column.name for column in program.inputs}
        self._numbers = count()
        self._stored: dict[int, str] = {}

    def run(
        self, function: Function, argument: str, weights: Mapping[str, NDArray[Any]] | None = None
    ) -> str:
        names = {function.parameter: argument}
        arrays = {**function.constants, **(weights or {})}
        for step in function.steps:
            names[step.name] = self._value(step.formula, names, arrays)
        return names[function.steps[-1].name]

    def column(self, column: Column) -> str:
        """A raw column as (rows, 1) doubles."""
        values = self.node("Reshape", column.name, self._array([-1, 1], "int64"))
        if column.type not in _LABELLED:
            return values
        unseen = float(column.value("\0"))
        codes_of = {text: float(column.value(text)) for text in sorted(_likely_spellings(column))}
        known = {text: code for text, code in codes_of.items() if code != unseen and not math.isnan(code)}
        known = known or {"": unseen}  # the table may not be empty
        table = {"keys_strings": list(known), "values_floats": list(known.values())}
        codes = self.node("LabelEncoder", values, domain="ai.onnx.ml", default_float=unseen, **table)
        return self.node("Cast", codes, to=TensorProto.DOUBLE)

    def output(self, name: str, value: str) -> str:
        self.nodes.append(helper.make_node("Identity", [value], [self._free(name)]))
        return self._free(name)

    def node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = self._free(f"{kind}_{next(self._numbers)}")
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def _free(self, name: str) -> str:
        while name in self._columns:
            name += "_"
        return name

    def _array(self, values: Any, dtype: Any = None) -> str:
        name = self._free(f"array_{next(self._numbers)}")
        self.arrays.append(numpy_helper.from_array(np.array(values, dtype), name))
        return name

    def _value(self, formula: Formula, names: Mapping[str, str], arrays: Mapping[str, NDArray[Any]]) -> str:
        operation, arguments = formula.operation, formula.arguments
        if operation == "name":
            return names[arguments[0]]
        if operation in ("constant", "weight"):
            array = arrays[arguments[0]]
            if id(array) not in self._stored:  # the networks share their constants
                self._stored[id(array)] = self._array(array)
            return self._stored[id(array)]

        def spelled(argument: Any) -> Any:
            if isinstance(argument, Formula):
                return self._value(argument, names, arrays)
            return (
                self._array(argument, working_dtype(arguments)) if isinstance(argument, float) else argument
            )

        return self._apply(operation, [spelled(argument) for argument in arguments])

    def _apply(self, operation: str, arguments: list[Any]) -> str:
        node, (x, *rest) = self.node, arguments
        match operation:
            case _ if operation in _DIRECT:
                return node(_DIRECT[operation], *arguments)
            case _ if operation in _TYPES:
                return node("Cast", x, to=_TYPES[operation])
            case "%":  # ONNX's own remainder keeps the sign of a date before 1970
                return node("Sub", x, node("Mul", node("Floor", node("Div", x, rest[0])), rest[0]))
            case "clip":
                return node("Min", node("Max", x, rest[0]), rest[1])
            case "square":
                return node("Mul", x, x)
            case "columns":
                return node("Gather", *arguments, axis=1)
            case "first_columns":
                return node("Slice", x, *(self._array([part], "int64") for part in (0, rest[0], 1)))
            case "join":
                return node("Concat", *arguments, axis=1)
            case "reshape":
                return node("Reshape", x, self._array([-1, *rest[0]], "int64"))
            case "sum":
                return node("ReduceSum", x, self._array([1], "int64"))
            case "mean":
                return node("ReduceMean", x, axes=rest[0])
            case "argmax":
                return node("ArgMax", x, axis=1, keepdims=0)
            case "label":
                return node("Gather", self._array(list(map(label, self.program.output_names)), object), x)
            case "convolve":
                filters = node("Transpose", rest[0], perm=[3, 2, 0, 1])
                return self._channels_first("Conv", x, filters, strides=[rest[1]] * 2, pads=[rest[2]] * 4)
            case "max_pool" | "average_pool":
                return self._channels_first(
                    _POOLS[operation], x, kernel_shape=[rest[0]] * 2, strides=[rest[1]] * 2
                )
            case "ask_networks":
                answers = [self.run(self.program.network, x, weights) for weights in self.program.weights]
                total = node("Sum", *(node("Cast", answer, to=TensorProto.DOUBLE) for answer in answers))
                return node("Div", total, self._array(len(answers), "float64"))
        raise KeyError(operation)

    def _channels_first(self, kind: str, pictures: str, *others: str, **attributes: Any) -> str:
        result = self.node(kind, self.node("Transpose", pictures, perm=[0, 3, 1, 2]), *others, **attributes)
        return self.node("Transpose", result, perm=[0, 2, 3, 1])
