"""Fitted preprocessing as data: raw columns in, a network's float32 features out.

There are two stages. Each column first becomes one float64 *value* a row (a number, seconds, or a category's
code). A list of array operations then makes the *features* from those values. `encoding_fit` fits them.
"""

import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Annotated, Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_scalar
from pydantic import Field, model_validator

from glassnet.data.cells.dates import parse_date, parse_time
from glassnet.data.cells.labels import category_code, codes_by_key, label, truth_code
from glassnet.data.cells.ledger import split_side
from glassnet.data.cells.numbers import parse_number
from glassnet.data.columns import (
    ColumnType,
    as_pandas,
    column_type,
    epoch_seconds,
    places,
    plain_numbers,
    type_columns,
)
from glassnet.data.encoding_operations import (
    Cycles,
    Description,
    Gaps,
    Indices,
    OneHots,
    Operation,
    Products,
    Scaled,
    Sines,
    Values,
    Waves,
)
from glassnet.data.signs import Side, Signs
from glassnet.errors import InputError, unknown

Features = NDArray[np.float32]

DAY = 86_400.0
WEEK = 7 * DAY
YEAR = 365.2425 * DAY
GAP = ""  # the label of a missing category

_CYCLE_NAMES = {DAY: "day", WEEK: "week", YEAR: "year"}
_NUMBERS = (float, int, np.floating, np.integer)
_READINGS: dict[str, Callable[[str], Sequence[float]]] = {  # what a text is worth under each convention
    "number": lambda text: (parse_number(text).point, parse_number(text).comma),
    "date": parse_date,
    "time": lambda text: (parse_time(text),),
}
_CELLS_AT_ONCE = 2**16  # the operations' temporary arrays then stay in the processor's cache


class Column(Description):
    """One raw column that a model reads. A category's code is its place in `labels`.

    `date_order` is how the fitted frame wrote its dates, if as text: a few new rows may not show it.
    `unit` and `minus` are the signs that its numbers were written with.
    """

    name: str
    type: Literal["number", "boolean", "category", "date", "time"]
    labels: tuple[str, ...] = ()
    date_order: Literal["day-first", "month-first", "year-first"] | None = None
    unit: str = ""
    minus: Side | None = None

    def values(self, cells: "pd.Series[Any]") -> Values:
        """The column as numbers: NaN for a gap, seconds for dates and times, codes for categories."""
        if self.type in ("category", "boolean"):
            found, distinct = pd.factorize(cells)  # a gap is found at -1
            return np.array([self._code(label(cell)) for cell in (*distinct.tolist(), GAP)], float)[found]
        if column_type(cells) != self.type or not isinstance(cells.dtype, np.dtype):
            cells = self._typed(cells)
        return cells.to_numpy(np.float64, na_value=np.nan) if self.type == "number" else epoch_seconds(cells)

    def value(self, cell: Any) -> float:
        """`values` for one cell. Ordinary cells skip pandas, which would be most of the time for one row."""
        if self.type == "number" and isinstance(cell, _NUMBERS):
            return float(cell)
        is_gap = not isinstance(cell, str) and pd.isna(cell)
        if self.type in ("category", "boolean"):
            return self._code(GAP if is_gap else label(cell))
        if is_gap:
            return np.nan
        if self.type == "date" and isinstance(cell, pd.Timestamp):
            return cell.timestamp()
        if self.type == "time" and isinstance(cell, pd.Timedelta):
            return cell.total_seconds()
        readings = _READINGS[self.type](str(cell))
        is_plain = not self.unit and not split_side(str(cell))[1]
        if is_plain and all(reading == readings[0] for reading in readings):  # never true of NaN
            return readings[0]
        return float(self.values(pd.Series([cell]))[0])

    def _typed(self, cells: "pd.Series[Any]") -> "pd.Series[Any]":
        locate = partial(places, "row", np.arange(1, len(cells) + 1))
        shown = [("dates", self.date_order)] if self.date_order else []
        types, studied = {self.name: self.type}, {self.name: Signs(self.unit, self.minus)}
        typed = type_columns({self.name: cells}, types, locate, shown=shown, studied=studied)[self.name]
        for note in typed.notes:
            warnings.warn(note, stacklevel=2)
        return typed.values

    def _code(self, text: str) -> float:
        if text in self._codes:  # as nearly all are, so the keys are seldom worked out
            return self._codes[text]
        if self.type == "boolean":
            return truth_code(text)
        return category_code(text, self._codes, self._codes_by_key)

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {text: code for code, text in enumerate(self.labels)}

    @cached_property
    def _codes_by_key(self) -> dict[str, int]:
        return codes_by_key(self._codes)


class Encoding(Description):
    """How a table becomes features. `keep` picks and orders them at the end; None keeps all."""

    kind: Literal["table"] = "table"
    columns: tuple[Column, ...]
    operations: Annotated[tuple[Operation, ...], Field(min_length=1)]
    keep: Indices | None = None

    @model_validator(mode="after")
    def _sources_exist(self) -> Self:
        if len(self.types) < len(self.columns):
            raise ValueError("two columns have the same name")
        try:
            if not self.names:
                raise ValueError("it makes no features")
        except IndexError:
            raise ValueError("an operation reads a column, label or feature that does not exist") from None
        return self

    @cached_property
    def types(self) -> dict[str, ColumnType]:
        return {column.name: column.type for column in self.columns}

    @property
    def signs(self) -> dict[str, Signs]:
        return {column.name: Signs(column.unit, column.minus) for column in self.columns}

    @property
    def names(self) -> list[str]:
        """A readable name for each feature."""
        return [name for name, _ in self._described]

    @property
    def origins(self) -> list[tuple[str, ...]]:
        """The raw columns behind each feature."""
        return [origin for _, origin in self._described]

    @property
    def width(self) -> int:
        return len(self._described)

    def transform(self, table: Any) -> Features:
        """Raw columns to (rows, width) features."""
        return self.features(self.values(table))

    def values(self, table: Any) -> Values:
        """The first stage, (rows, columns). Frames and dicts are read by name, and arrays by position."""
        if isinstance(table, pd.Series):  # one row of a frame
            table = table.to_dict()
        if isinstance(table, Mapping):
            if all(map(is_scalar, table.values())):
                return self._one_row(table)
        elif isinstance(table, list) and table and isinstance(table[0], Mapping):
            table = pd.DataFrame(table)
        elif not hasattr(table, "columns"):
            array = table if isinstance(table, np.ndarray) else np.array(table, dtype=object)
            if array.ndim != 2 or array.shape[1] != len(self.columns):
                raise InputError(
                    f"The model reads {len(self.columns)} columns, so it needs an array shaped "
                    f"(rows, {len(self.columns)}), not {array.shape}."
                )
            if array.dtype.kind in "fiub" and set(self.types.values()) == {"number"}:
                return array.astype(np.float64, copy=False)
            table = pd.DataFrame(array, columns=list(self.types))
        elif len(table) == 1 and not isinstance(table, pd.DataFrame):
            import narwhals

            return self._one_row(next(narwhals.from_native(table, eager_only=True).iter_rows(named=True)))
        frame = as_pandas(table)
        names = [str(name) for name in frame.columns.tolist()]
        if len(frame) == 1:
            return self._one_row(dict(zip(names, frame.iloc[0].tolist(), strict=True)))
        place_of = {name: place for place, name in enumerate(names)}
        self.check_columns(place_of)
        values = np.empty((len(frame), len(self.columns)), order="F")
        numbers = {i: place_of[c.name] for i, c in enumerate(self.columns) if c.type == "number"}
        done = plain_numbers(frame, numbers, values)
        rest = [index for index in range(len(self.columns)) if index not in done]
        others = frame.take([place_of[self.columns[index].name] for index in rest], axis=1)
        for index, (_, cells) in zip(rest, others.items(), strict=True):
            values[:, index] = self.columns[index].values(cells)
        return values

    def features(self, values: Values) -> Features:
        """The second stage: (rows, columns) values to (rows, width) features."""
        features = np.empty((len(values), self.width), dtype=np.float32)
        rows = max(64, _CELLS_AT_ONCE // self.width)
        for start in range(0, len(values), rows):
            chunk = values[start : start + rows]
            made: list[Values] = []
            for operation in self.operations:
                derived = isinstance(operation, Products | Sines)
                made.append(operation.apply(np.hstack(made) if derived else chunk))
            whole = np.concatenate(made, axis=1)
            features[start : start + rows] = whole if self.keep is None else whole[:, self.keep]
        return features

    def _one_row(self, row: Mapping[str, object]) -> Values:
        self.check_columns(row)
        return np.array([[column.value(row[column.name]) for column in self.columns]], dtype=np.float64)

    def check_columns(self, given: Collection[str]) -> None:
        """Name the columns that the encoding needs and that are not among those given."""
        if missing := [name for name in self.types if name not in given]:
            spare = [name for name in given if name not in self.types]
            quoted = ", ".join(f'"{name}"' for name in missing[:10]) + (", …" if len(missing) > 10 else "")
            hint = f" {unknown('column', missing[0], spare)}" if spare else ""
            raise InputError(
                f"The model needs {quoted}, which this table lacks."
                f"{hint if 'Did you mean' in hint else ''} Add or rename columns; cells may be blank."
            )

    @cached_property
    def _described(self) -> list[tuple[str, tuple[str, ...]]]:
        made: list[tuple[str, tuple[str, ...]]] = []
        for operation in self.operations:
            if not (described := list(self._describe(operation, made))):
                raise ValueError("an operation makes no features")
            made += described
        return made if self.keep is None else [made[index] for index in self.keep]

    def _describe(
        self, operation: Operation, made: list[tuple[str, tuple[str, ...]]]
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        if isinstance(operation, Products):
            for left, right in zip(operation.left, operation.right, strict=True):
                name = f"{made[left][0]}²" if left == right else f"{made[left][0]} × {made[right][0]}"
                yield name, tuple(dict.fromkeys(made[left][1] + made[right][1]))
            return
        for index, source in enumerate(operation.sources):
            if isinstance(operation, Sines):
                yield f"sin({made[source][0]})", made[source][1]
                continue
            column = self.columns[source]
            name = column.name
            if isinstance(operation, Scaled) and made:
                name += ", unsquashed"
            elif isinstance(operation, Gaps):
                name += " is missing"
            elif isinstance(operation, OneHots):
                text = column.labels[operation.codes[index]]
                name += " is missing" if text == GAP else f" = {text}"
            elif isinstance(operation, Cycles | Waves):
                cycle = _CYCLE_NAMES.get(operation.periods[index], "cycle")
                if isinstance(operation, Waves):
                    name += f": {'cosine' if operation.phases[index] else 'sine'} of the {cycle}"
                else:
                    name += f": part of the {cycle}"
            yield name, (column.name,)


class PictureEncoding(Description):
    """How pictures become features: one (height, width, channels) shape, centred and scaled."""

    kind: Literal["picture"] = "picture"
    shape: tuple[
        Annotated[int, Field(gt=0, le=4096)],
        Annotated[int, Field(gt=0, le=4096)],
        Annotated[int, Field(gt=0, le=4096)],
    ]
    center: float = 0.0
    scale: Annotated[float, Field(gt=0)] = 1.0

    @property
    def width(self) -> int:
        """The numbers in one picture."""
        return self.shape[0] * self.shape[1] * self.shape[2]

    def pixels(self, pictures: Any) -> Features:
        """Pictures as (pictures, height, width, channels). Grey ones may leave out their channel."""
        pixels = np.asarray(pictures, dtype=np.float32)
        shapes = [self.shape, (self.width,), *([self.shape[:2]] if self.shape[2] == 1 else [])]
        if pixels.shape[1:] not in shapes:
            raise InputError(
                f"The model reads pictures shaped {self.shape} (height, width, channels), so it needs an "
                f"array shaped {('pictures', *self.shape)}, not {pixels.shape}."
            )
        return pixels.reshape(-1, *self.shape)

    def transform(self, pictures: Any) -> Features:
        return (self.pixels(pictures) - np.float32(self.center)) / np.float32(self.scale)
