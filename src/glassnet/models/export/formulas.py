"""Array arithmetic that is written down instead of done, so that it can be spelled in several languages."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from glassnet.data.encoding import Column

_GIVES = dict.fromkeys(("==", ">", ">=", "<", "&", "isnan"), "bool")
_GIVES |= {"float32": "float32", "float64": "float64", "int64": "int64", "argmax": "int64"}
_GIVES |= {"ask_networks": "float64"}


@dataclass(frozen=True, eq=False)
class Formula:
    """An operation on its arguments: other formulas, numbers, or whole-number settings such as a shape.

    The operations "name", "constant" and "weight" are leaves, whose only argument is a name.
    """

    operation: str
    arguments: tuple[Any, ...]
    dtype: str

    def __add__(self, other: Formula | float) -> Formula:
        return call("+", self, other)

    def __sub__(self, other: Formula | float) -> Formula:
        return call("-", self, other)

    def __rsub__(self, other: float) -> Formula:
        return call("-", other, self)

    def __mul__(self, other: Formula | float) -> Formula:
        return call("*", self, other)

    def __truediv__(self, other: Formula | float) -> Formula:
        return call("/", self, other)

    def __matmul__(self, other: Formula) -> Formula:
        return call("@", self, other)


def call(operation: str, *arguments: Any) -> Formula:
    return Formula(operation, arguments, _GIVES.get(operation) or working_dtype(arguments))


def working_dtype(arguments: tuple[Any, ...]) -> str:
    """That of the first array that is not a condition. Plain numbers beside it take it on."""
    dtypes = [argument.dtype for argument in arguments if isinstance(argument, Formula)]
    return next((dtype for dtype in dtypes if dtype != "bool"), "bool")


@dataclass
class Step:
    name: str
    formula: Formula
    remark: str


@dataclass
class Function:
    """Steps that each give a formula a name. The last step's formula is the result."""

    parameter: str
    dtype: str
    steps: list[Step] = field(default_factory=list)
    constants: dict[str, NDArray[Any]] = field(default_factory=dict)

    @property
    def argument(self) -> Formula:
        return Formula("name", (self.parameter,), self.dtype)

    def let(self, name: str, formula: Formula, remark: str = "") -> Formula:
        """Names and remarks are ours. A user's text never goes in either."""
        self.steps.append(Step(name, formula, remark))
        return Formula("name", (name,), formula.dtype)

    def constant(self, name: str, values: ArrayLike, dtype: DTypeLike = np.float64) -> Formula:
        array = self.constants[name.upper()] = np.array(values, dtype=dtype)
        return Formula("constant", (name.upper(),), array.dtype.name)


@dataclass
class Program:
    """A whole model. `outputs` calls `network` once for each set of `weights`; `choose` makes predictions."""

    inputs: tuple[Column, ...]  # empty if it reads pictures
    picture: tuple[int, ...] | None
    outputs: Function
    network: Function
    choose: Function
    weights: list[dict[str, NDArray[np.float32]]]
    output_names: list[Any]  # the target's names, or its labels
    gives_chances: bool
