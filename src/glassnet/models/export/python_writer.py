"""Spell a program as one readable Python file, for NumPy or for PyTorch.

A user's text (column names and labels) reaches the file only through `repr`, so it is never code.
"""

import ast
import base64
import inspect
import math
import re
import textwrap
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from glassnet import __version__
from glassnet.data.cells import labels
from glassnet.data.encoding import Column
from glassnet.models.export import parts
from glassnet.models.export.formulas import Formula, Function, Program

_PRECEDENCE = {"==": 1, ">": 1, ">=": 1, "<": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "%": 4, "@": 4}
_WHOLE = 5  # binds tighter than any operator
_MOST_WRITTEN_OUT = 400  # numbers in one array

# In a spelling, {0} is an argument, {atom} the first in brackets if it needs them, and {all} every one.
_SHARED = {
    "name": "{0}",
    "columns": "{atom}[:, {1}]",
    "first_columns": "{atom}[:, :{1}]",
    "rows": "{atom}[{1}]",
    "reshape": "{atom}.reshape(-1, *{1})",
}
_PLAIN = ("where", "isnan", "clip", "square", "sqrt", "sin", "exp", "tanh")
NUMPY = _SHARED | {name: f"np.{name}({{all}})" for name in (*_PLAIN, "maximum", "minimum")}
NUMPY |= {name: f"{name}({{all}})" for name in ("sigmoid", "softmax", "convolve")}
NUMPY |= {name: f"{{atom}}.astype(np.{name})" for name in ("float32", "float64", "int64")}
NUMPY |= {
    "constant": "{0}",
    "weight": 'own["{0}"]',
    "join": "np.hstack([{all}])",
    "sum": "{atom}.sum(axis=1, keepdims=True)",
    "mean": "{atom}.mean(axis={1}, keepdims=True)",
    "max_pool": "windows({all}).max(axis=(4, 5))",
    "average_pool": "windows({all}).mean(axis=(4, 5))",
    "ask_networks": "np.mean([network({0}, own) for own in NETWORKS], axis=0, dtype=np.float64)",
    "argmax": "{atom}.argmax(axis=1)",
    "label": "np.array(OUTPUTS)[{0}]",
}
TORCH = _SHARED | {name: f"torch.{name}({{all}})" for name in (*_PLAIN, "sigmoid")}
TORCH |= {
    "constant": "self.{0}",
    "weight": "self.{0}",
    "float32": "{atom}.float()",
    "float64": "{atom}.double()",
    "int64": "{atom}.long()",
    "maximum": "{atom}.clamp(min={1})",
    "minimum": "{atom}.clamp(max={1})",
    "softmax": "{atom}.softmax(dim=1)",
    "join": "torch.hstack([{all}])",
    "sum": "{atom}.sum(dim=1, keepdim=True)",
    "mean": "{atom}.mean(dim={1}, keepdim=True)",
    # PyTorch wants a picture's channels first.
    "convolve": "F.conv2d({atom}.movedim(3, 1), {1}.permute(3, 2, 0, 1), None, {2}, {3}).movedim(1, 3)",
    "max_pool": "F.max_pool2d({atom}.movedim(3, 1), {1}, {2}).movedim(1, 3)",
    "average_pool": "F.avg_pool2d({atom}.movedim(3, 1), {1}, {2}).movedim(1, 3)",
    "ask_networks": "torch.stack([network({0}) for network in self.networks]).double().mean(dim=0)",
}

_AS_NUMBERS = "as_numbers(table[{name!r}])"
_READERS = {
    "category": "as_codes(table[{name!r}], LABELS[{name!r}])",
    "boolean": "as_truths(table[{name!r}])",
}

_TABLE = """\
A table is a dict of columns, or a data frame. COLUMNS lists those that are read. Give numbers with NaN
for gaps, labels and yes/no answers as strings, dates as seconds since 1970, and times as seconds since
midnight."""
_PICTURES = """\
Pictures are an array shaped (pictures, *PICTURE): height, width and channels, with the range of brightness
that the model was trained on. For a folder of picture files, that is 0 to 1."""
_RULE = "# " + "-" * 100


def write_numpy(program: Program) -> str:
    given = _given(program)
    code = [
        _predictors(program, f"in_blocks(outputs, encode({given}))"),
        _encoder(program),
        f'def outputs({program.outputs.parameter}):\n    """{_about_outputs(program)}"""',
        _body(program.outputs, NUMPY, 1) + "\n\n",
        'def network(x, own):\n    """One network\'s forward pass, with its `own` weights and biases."""',
        _body(program.network, NUMPY, 1),
    ]
    return _file(program, "NumPy", "import numpy as np", "\n".join(code))


def write_torch(program: Program) -> str:
    given, parameter = _given(program), program.outputs.parameter
    code = f'''\
class Model(torch.nn.Module):
    """{_about_outputs(program)}"""

    def __init__(self):
        super().__init__()
        self.networks = torch.nn.ModuleList(Network(own) for own in NETWORKS)
{_buffers(program.outputs)}
    def forward(self, {parameter}):
        """Takes {"pictures" if program.picture else "a table"}, or a tensor of what `encode` returns."""
        if not torch.is_tensor({parameter}):
            {parameter} = torch.tensor(encode({parameter}))
{_body(program.outputs, TORCH, 2)}


class Network(torch.nn.Module):
    """One network, with its `own` weights and biases."""

    def __init__(self, own):
        super().__init__()
        for name, array in own.items():
            self.register_parameter(name, torch.nn.Parameter(torch.tensor(array)))
{_buffers(program.network)}
    def forward(self, x):
{_body(program.network, TORCH, 2)}


{_predictors(program, f"in_blocks(ask_saved_model, encode({given}))")}
@functools.cache
def saved_model():
    return Model().requires_grad_(False)


def ask_saved_model({parameter}):
    return saved_model()(torch.tensor({parameter})).numpy()


{_encoder(program).rstrip()}'''
    imports = "import numpy as np\nimport torch" + "\nimport torch.nn.functional as F" * ("F." in code)
    return _file(program, "PyTorch and NumPy", imports, code)


def _given(program: Program) -> str:
    return "pictures" if program.picture else "table"


def _about_outputs(program: Program) -> str:
    each = "the chance of" if program.gives_chances else "a number for"
    return f"Preprocess, then ask the networks. Each row gets {each} each of OUTPUTS."


def _predictors(program: Program, answers: str) -> str:
    given = _given(program)
    text = f'def predict({given}):\n    """The prediction for each row."""\n    answers = {answers}\n'
    text += _body(program.choose, NUMPY, 1) + "\n\n"
    if program.gives_chances:
        text += f'\ndef predict_proba({given}):\n    """For each row, the chance of each of OUTPUTS."""\n'
        text += f"    return {answers}\n\n"
    return text


def _encoder(program: Program) -> str:
    if program.picture:
        return "def encode(pictures):\n    return as_pixels(pictures, PICTURE)\n\n"
    lines = [f"        {_READERS.get(c.type, _AS_NUMBERS).format(name=c.name)}," for c in program.inputs]
    opening = 'def encode(table):\n    """Each column as one number a row."""\n    return np.column_stack(['
    return "\n".join([opening, *lines, "    ])\n\n"])


def _buffers(function: Function) -> str:
    return "".join(
        f'        self.register_buffer("{name}", torch.tensor({name}))\n' for name in function.constants
    )


def _body(function: Function, spellings: Mapping[str, str], depth: int) -> str:
    lines = []
    for step in function.steps:
        lines += [f"# {step.remark}"] if step.remark else []
        start = "return" if step is function.steps[-1] else f"{step.name} ="
        lines.append(f"{start} {_spell(step.formula, spellings)}")
    return textwrap.indent("\n".join(lines), "    " * depth)


def _spell(formula: Any, spellings: Mapping[str, str], binding: int = 0) -> str:
    """A formula as Python, in brackets if what surrounds it is more `binding` than its own operator."""
    if not isinstance(formula, Formula):
        return _number(formula) if isinstance(formula, float) else str(formula)
    operation, arguments = formula.operation, formula.arguments
    if own := _PRECEDENCE.get(operation):
        text = (
            f"{_spell(arguments[0], spellings, own)} {operation} {_spell(arguments[1], spellings, own + 1)}"
        )
        return f"({text})" if own < binding else text
    texts = [_spell(argument, spellings) for argument in arguments]
    text = spellings[operation].format(
        *texts, all=", ".join(texts), atom=_spell(arguments[0], spellings, _WHOLE)
    )
    return re.sub(r", \*\(([\d, ]*?),?\)", lambda shape: f", {shape[1]}" * bool(shape[1]), text)


def _number(value: float) -> str:
    return "np.nan" if math.isnan(value) else repr(float(value))


def _file(program: Program, needs: str, imports: str, code: str) -> str:
    arrays = {**program.outputs.constants, **program.network.constants}
    fitted = [f"{name} = {_array(array, '')}" for name, array in arrays.items()]
    if categories := [column for column in program.inputs if column.type == "category"]:
        fitted.insert(0, "\n".join(["LABELS = {", *map(_labels, categories), "}"]))
    fitted.append("NETWORKS = [")
    for own in program.weights:
        fitted += [
            "    {",
            *(f'        "{name}": {_array(a, " " * 8)},' for name, a in own.items()),
            "    },",
        ]
    fitted.append("]")

    called = _names_in(ast.parse(code))
    is_packed = any(a.size > _MOST_WRITTEN_OUT for a in (*arrays.values(), *program.weights[0].values()))
    carried = _definitions(called | ({"unpack"} if is_packed else set()))
    used = called | _names_in(ast.parse(carried))
    modules = [name for name in ("base64", "collections", "functools", "re", "unicodedata") if name in used]
    imports = "".join(f"import {name}\n" for name in modules) + "\n" * bool(modules) + imports
    described = [f"PICTURE = {program.picture}"]
    if not program.picture:
        described = ["COLUMNS = {", *(f"    {each.name!r}: {each.type!r}," for each in program.inputs), "}"]
    described.append(f"OUTPUTS = {program.output_names!r}")
    opening = (
        f'"""A model exported by glassnet {__version__}, with its preprocessing. It needs only {needs}.\n\n'
        f"    predict({_given(program)})\n\n{_PICTURES if program.picture else _TABLE}\n"
        '"""'
    )
    sections = [f"{opening}\n\n{imports}\n\n" + "\n".join(described), code, carried]
    sections.append(f"{_RULE}\n# The rest of this file is what was learned.\n\n" + "\n".join(fitted))
    return "\n\n\n".join(section for section in sections if section) + "\n"


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _labels(column: Column) -> str:
    lines = "".join(f"        {text!r},\n" for text in column.labels)
    return f"    {column.name!r}: [\n{lines}    ],"


def _array(array: NDArray[Any], indent: str) -> str:
    """Small arrays are written out, to be read. Both forms give back the same bits."""
    if array.size > _MOST_WRITTEN_OUT:
        little = array.astype(array.dtype.newbyteorder("<"))
        text = base64.b64encode(little.tobytes()).decode()
        lines = "\n".join(text[start : start + 100] for start in range(0, len(text), 100))
        return f'unpack("{little.dtype.str}", {array.shape}, """\n{lines}\n{indent}""")'
    cells = ", ".join(map(str, array.ravel()))
    if len(cells) > 50:
        wrapped = textwrap.fill(cells, 96, break_on_hyphens=False)
        cells = f"\n{textwrap.indent(wrapped, indent + '    ')}\n{indent}"
    dtype = "bool" if array.dtype == bool else f"np.{array.dtype.name}"
    return f"np.array([{cells}], {dtype})" + f".reshape{array.shape}" * (array.ndim > 1)


def _definitions(called: set[str]) -> str:
    """The source of the parts that are called, and of all that they use in turn, without type hints."""
    statements: dict[str, ast.stmt] = {}
    for module in (labels, parts):
        for statement in ast.parse(inspect.getsource(module)).body:
            if isinstance(statement, ast.FunctionDef):
                statement.returns = None
                for argument in statement.args.args:
                    argument.annotation = None
                statements[statement.name] = statement
            elif isinstance(statement, ast.Assign):
                statements[ast.unparse(statement.targets[0])] = statement
    wanted = set(called)
    for name in reversed(statements):  # each uses only what is defined before it
        if name in wanted:
            wanted |= _names_in(statements[name])
    return "\n\n\n".join(ast.unparse(statement) for name, statement in statements.items() if name in wanted)
