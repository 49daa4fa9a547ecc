"""The six column types, and the typing of whole tables, whether from a file or from memory.

| Type | dtype |
|---|---|
| number | float64, or int64 when whole and without gaps |
| boolean | category of two: no then yes, in the table's own spelling |
| category | category of strings |
| date, time | datetime64, timedelta64 |
| text | string |
"""

import warnings
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types as dtypes

from glassnet.data.bulk import convert_in_bulk
from glassnet.data.cells.labels import label, label_key
from glassnet.data.conventions import Floats
from glassnet.data.cores import on_all_cores
from glassnet.data.inference import Indices, Locate, TextColumn, Typed, are_whole, from_floats
from glassnet.data.options import COLUMN_TYPES, AmbiguousError, ColumnType
from glassnet.data.signs import Signs, attach_signs, check_unit, signs_of
from glassnet.errors import InputError, unknown

__all__ = [
    "COLUMN_TYPES",
    "ColumnType",
    "as_pandas",
    "column_type",
    "distinct_names",
    "epoch_seconds",
    "label",
    "label_key",
    "places",
    "plain_numbers",
    "truth",
    "type_columns",
    "typed_column",
    "typed_frame",
]

_CELLS_AT_ONCE = 2**20


def column_type(column: pd.Series) -> ColumnType:
    """The type of a typed column."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        labels = column.dtype.categories
        return "boolean" if len(labels) == 2 and list(map(label_key, labels)) == ["no", "yes"] else "category"
    by_kind: dict[str, ColumnType] = {"b": "boolean", "M": "date", "m": "time"}
    return "number" if column.dtype.kind in "iuf" else by_kind.get(column.dtype.kind, "text")


def truth(column: pd.Series) -> Floats:
    """A boolean column as 1, 0 and NaN."""
    codes = typed_column(column, "boolean").cat.codes.to_numpy()
    return np.where(codes < 0, np.nan, codes).astype(np.float64)


def epoch_seconds(column: pd.Series) -> Floats:
    """Dates as seconds since 1970, or times as seconds since midnight, with NaN for gaps."""
    ticks = column.dt.as_unit("us").to_numpy()
    return np.where(np.isnat(ticks), np.nan, ticks.view(np.int64) / 1e6)


def plain_numbers(frame: pd.DataFrame, wanted: Mapping[int, int], values: Floats) -> set[int]:
    """Fill those columns of `values` whose `wanted` column of the frame holds NumPy numbers, and say which.

    They go together, because a pandas call for each would be most of the time on a wide table.
    """
    is_plain = [isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in frame.dtypes.tolist()]
    found = [index for index, place in wanted.items() if is_plain[place]]
    count = _CELLS_AT_ONCE // max(len(frame), 1) + 1
    for some in (found[start : start + count] for start in range(0, len(found), count)):
        values[:, some] = frame.take([wanted[index] for index in some], axis=1).to_numpy(np.float64)
    return set(found)


def typed_frame(
    table: Any, types: Mapping[str, ColumnType] | None = None, studied: Mapping[str, Signs] | None = None
) -> pd.DataFrame:
    """Type a pandas, polars or Arrow table, or a 2-D array, by the same rules as a file.

    `types` fixes the types of the columns that it names, and `studied` gives a model's signs for them.
    What a file's reader would note becomes a warning.
    """
    frame = as_pandas(table)
    columns = dict(zip(distinct_names(map(str, frame.columns)), (c for _, c in frame.items()), strict=True))
    locate = partial(places, "row", np.arange(1, len(frame) + 1))
    typed = type_columns(columns, types or {}, locate, studied=studied)
    for note in (note for column in typed.values() for note in column.notes):
        warnings.warn(note, stacklevel=2)
    values = {name: column.values.set_axis(frame.index) for name, column in typed.items()}
    result = pd.DataFrame(values, index=frame.index, copy=False)
    attach_signs(result, signs_of(frame) | {name: c.signs for name, c in typed.items() if any(c.signs)})
    return result


def typed_column(values: Any, kind: ColumnType | None = None) -> pd.Series:
    """Type one column, as `typed_frame` would."""
    column = values if isinstance(values, pd.Series) else pd.Series(np.asarray(values))
    name = "values" if column.name is None else str(column.name)
    typed = typed_frame(column.to_frame(name), {name: kind} if kind else None)[name]
    typed.name = column.name
    return typed


def type_columns(
    columns: Mapping[str, pd.Series],
    types: Mapping[str, ColumnType],
    locate: Locate,
    *,
    given: Mapping[str, str] | None = None,
    shown: Iterable[tuple[str, str]] = (),
    separator: str = ",",
    unneeded: Collection[str] = (),
    raw: bool = False,
    studied: Mapping[str, Signs] | None = None,
) -> dict[str, Typed]:
    """Convert every column. One that is ambiguous alone waits for the others to settle it.

    `given` conventions come from options and `shown` ones from the file. An `unneeded` column never raises.
    In `raw` columns, the category dtype is only a compact way to hold text. `studied` signs are a model's.
    """

    def convert(name: str, kind: ColumnType | None, settled: Mapping[str, str]) -> Typed:
        column = columns[name] if columns[name].name == name else columns[name].rename(name)
        unit, minus = (studied or {}).get(name, Signs())
        settled = {**settled, "minus": minus} if minus else settled
        if raw and column.dtype.kind == "O":
            result = convert_in_bulk(column, kind) or TextColumn(column, locate).convert(kind, settled)
        else:
            result = _convert(column, kind, locate, settled)
        check_unit(name, result.signs.unit, unit)
        return result

    def alone(name: str) -> Typed | None:
        try:
            return convert(name, types.get(name), given or {})
        except AmbiguousError:
            return None

    is_long = any(len(column) > 100_000 for column in columns.values())
    first_tries = dict(zip(columns, on_all_cores(alone, list(columns), is_long), strict=True))
    typed = {name: column for name, column in first_tries.items() if column}
    waiting = [name for name in columns if name not in typed]
    proofs = {*shown, *(proof for column in typed.values() for proof in column.shows.items())}
    agreed = {option: way for option, way in proofs if sum(option == other for other, _ in proofs) == 1}
    settled = {**agreed, **(given or {}), "separator": separator}
    for name in waiting:
        try:
            typed[name] = convert(name, types.get(name), settled)
        except AmbiguousError:
            if name not in unneeded:
                raise
            typed[name] = convert(name, "text", settled)
    return {name: typed[name] for name in columns}


def distinct_names(names: Iterable[str]) -> list[str]:
    """Number the repeats: `x`, `x (2)`."""
    wanted = list(names)
    taken, repeats, distinct = set(wanted), dict[str, int](), []
    for name in wanted:
        unique = name
        while name in repeats and unique in taken:
            repeats[name] += 1
            unique = f"{name} ({repeats[name]})"
        repeats.setdefault(name, 1)
        taken.add(unique)
        distinct.append(unique)
    return distinct


def places(word: str, numbers: Indices, rows: Indices) -> str:
    """Say where some rows are: `line 4`, or `lines 4, 9, 11, 12, 20 and 3 more`."""
    shown = [str(number) for number in numbers[rows[:5]]]
    if len(rows) == 1:
        return f"{word} {shown[0]}"
    last = f"{len(rows) - 5:,} more" if len(rows) > 5 else shown.pop()
    return f"{word}s {', '.join(shown)} and {last}"


def _convert(column: pd.Series, kind: ColumnType | None, locate: Locate, settled: Mapping[str, str]) -> Typed:
    if kind is not None and kind not in COLUMN_TYPES:
        raise unknown("column type", kind, COLUMN_TYPES)
    if column.dtype == object:
        column = _from_objects(column)
    if column.dtype.kind == "c":
        raise InputError(f'Complex data not supported: split column "{column.name}" into two real columns.')
    own = column_type(column)
    if column.dtype.kind == "b" and kind == "number":
        return Typed(from_floats(column.to_numpy(np.float64, na_value=np.nan), "number"))
    if column.dtype.kind == "b" and kind in (None, "boolean"):
        codes = column.to_numpy(np.int8, na_value=-1)
        return Typed(pd.Series(pd.Categorical.from_codes(codes, dtype=pd.CategoricalDtype([False, True]))))
    if kind in (None, own):
        if own == "boolean" or _is_typed_number(column):
            return Typed(column)
        if own == "number":
            return Typed(from_floats(column.to_numpy(np.float64, na_value=np.nan), "number"))
        if own == "date":
            stamps = pd.DatetimeIndex(column)
            return Typed(pd.Series((stamps.tz_convert(None) if stamps.tz else stamps).as_unit("us")))
        if own == "time":
            return Typed(pd.Series(pd.TimedeltaIndex(column).as_unit("us")))
    if own == "text" and (typed := convert_in_bulk(column, kind)):
        return typed
    text = TextColumn(column, locate)
    if kind is None and own == "category":  # someone chose this dtype, so 1, 2, 3 stay labels
        answers = 0 < len(text.texts) < 20 and {*map(label_key, text.texts)} <= {"yes", "no"}
        kind = "boolean" if answers else "category"
    return text.convert(kind, {**settled, "decimal": "point"} if own == "number" else settled)


def _is_typed_number(column: pd.Series) -> bool:
    dtype = column.dtype
    return dtype in (np.float32, np.int64) or (dtype == np.float64 and not are_whole(column.to_numpy()))


def _from_objects(column: pd.Series) -> pd.Series:
    """Find the real dtype of a column of Python objects, or else make them strings."""
    match dtypes.infer_dtype(column, skipna=True):
        case "string" | "empty":
            return column
        case "boolean":
            return column.astype("boolean")
        case "integer" | "floating" | "mixed-integer-float" | "decimal":
            return column.mask(column.isna(), np.nan).astype(np.float64)
        case "timedelta" | "timedelta64":
            return pd.to_timedelta(column)
    return column.map(label, na_action="ignore").astype(object)


def as_pandas(table: Any) -> pd.DataFrame:
    if isinstance(table, pd.DataFrame):
        return table
    if isinstance(table, Mapping):
        return pd.DataFrame(dict(table))
    import narwhals

    frame = narwhals.from_native(table, eager_only=True, pass_through=True)
    if isinstance(frame, narwhals.DataFrame):
        # Column by column, because `to_pandas` would need pyarrow.
        columns = {}
        for column in frame.iter_columns():
            native = column.dtype.is_numeric() or column.dtype in (narwhals.Datetime, narwhals.Duration)
            values = pd.Series(
                column.to_numpy() if native else column.to_list(), dtype=None if native else object
            )
            labelled = column.dtype in (narwhals.Categorical, narwhals.Enum)
            columns[column.name] = values.astype("category") if labelled else values
        return pd.DataFrame(columns)
    array = np.asarray(table, dtype=object if isinstance(table, list | tuple) else None)
    if array.ndim != 2:
        raise InputError(
            f"Expected a table of rows and columns, but got shape {array.shape}. "
            "Reshape your data: .reshape(-1, 1) for one column, or .reshape(1, -1) for one row."
        )
    return pd.DataFrame(array, columns=[f"x{place}" for place in range(array.shape[1])], copy=False)
