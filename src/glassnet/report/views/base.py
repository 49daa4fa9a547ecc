"""What all view data is made of: packed arrays, axes and points."""

import base64
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, WithJsonSchema
from pydantic_core import CoreSchema, core_schema


class View(BaseModel):
    """Data for the browser. Its TypeScript type is generated from the class."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True, validate_default=True)


class Packed:
    """A flat array. JSON carries it as base64, which is quicker and smaller than digits, and keeps NaN."""

    def __init__(self, dtype: str) -> None:
        self.dtype = dtype

    def read(self, value: Any) -> NDArray[Any]:
        if isinstance(value, str):
            return np.frombuffer(base64.b64decode(value), self.dtype)
        with np.errstate(over="ignore"):  # a run that blew up is still drawn
            return np.array(value, self.dtype, order="C").ravel()  # a copy: training goes on changing weights

    def write(self, value: Any) -> str:
        return base64.b64encode(np.asarray(value, self.dtype).tobytes()).decode()

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        to_text = core_schema.plain_serializer_function_ser_schema(self.write, when_used="json")
        return core_schema.no_info_plain_validator_function(self.read, serialization=to_text)


_IN_TYPESCRIPT = WithJsonSchema({"type": "string", "tsType": "string | ArrayLike<number>"})
Floats = Annotated[Any, Packed("<f4"), _IN_TYPESCRIPT]
Bytes = Annotated[Any, Packed("u1"), _IN_TYPESCRIPT]

Tone = Literal["ink", "positive", "negative", "muted", "third", "fourth"]


class Axis(View):
    """One side of a plot.

    With `clock`, its numbers are hours and are written as times of day. With `days_since`, which is in
    seconds since 1970, they are days and are written as dates.
    """

    label: str
    low: float
    high: float
    clock: bool = False
    days_since: float | None = None
    labels: list[str] = []  # of categories, which stand at 0, 1, 2 and so on

    def steps(self, count: int = 120) -> NDArray[np.float64]:
        return np.linspace(self.low, self.high, count)


def axis_over(label: str, values: ArrayLike, margin: float = 0.06) -> Axis:
    """An axis that holds all the values, with a little room at each end."""
    numbers = np.asarray(values, dtype=np.float64)
    numbers = numbers[np.isfinite(numbers)]
    low, high = (numbers.min(), numbers.max()) if numbers.size else (0.0, 1.0)
    room = (high - low) * margin if high > low else max(abs(low) * margin, 0.5)
    return Axis(label=label, low=low - room, high=high + room)


class Points(View):
    """Rows on a plot. `target` is a class number or a value; `rows` names them, by position if empty."""

    x: Floats
    y: Floats
    target: Floats = ()
    held_back: Bytes = ()
    rows: Floats = ()
