"""Tables as CSV text that people can open safely in a spreadsheet."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from glassnet.data.cells.labels import label
from glassnet.data.cells.numbers import is_number

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

_CELLS_AT_ONCE = 500_000  # each is a Python object for a moment
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_MAY_BE_FORMULA = re.compile(r"\n(?:[^\S\n]|[=+@＝＋－＠]|-(?![0-9]+(?:\.[0-9]+)?\n))")
_NEEDS_QUOTES = re.compile('[,"\n]')


class Written(NamedTuple):
    """A table that is ready to be written, a run of rows at a time."""

    names: list[str]
    rows: Callable[[slice], list[str]]  # each as CSV, without a line break

    @classmethod
    def of(cls, frame: "pd.DataFrame") -> "Written":
        spelled = _with_dates_spelled(frame)
        return cls(list(map(str, frame.columns)), lambda rows: csv_rows(spelled.iloc[rows]))


def csv_text(frame: "pd.DataFrame") -> str:
    """CSV with ISO dates, in which no name or cell can act as a spreadsheet formula."""
    table = Written.of(frame)
    parts = ("\n".join(table.rows(rows)) for rows in row_blocks(*frame.shape))
    return "\n".join([csv_header(table.names), *parts, ""])


def csv_header(names: Iterable[str]) -> str:
    return ",".join(map(_cell, names))


def csv_rows(frame: "pd.DataFrame") -> list[str]:
    """Each row of a frame that has no dates, without a line break."""
    parts: list[list[str]] = []
    for are_floats, neighbours in groupby((column for _, column in frame.items()), _holds_floats):
        columns = list(neighbours)
        parts += [_floats(columns)] if are_floats else map(_cells, columns)
    return list(map(",".join, zip(*parts, strict=True)))


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows that are few enough to spell at once."""
    count = max(_CELLS_AT_ONCE // max(width, 1), 1000)
    return (slice(start, start + count) for start in range(0, rows, count))


def _with_dates_spelled(frame: "pd.DataFrame") -> "pd.DataFrame":
    """Dates are spelled a whole column at a time, so that all or none of them show a time of day."""
    spelled = frame.copy(deep=False)
    for place, dtype in enumerate(frame.dtypes):
        if dtype.kind == "M":
            dates = frame.iloc[:, place]
            spelled.isetitem(place, dates.astype(str).where(dates.notna()).array)
    return spelled


def may_start_formula(letter: str) -> bool:
    return letter in _FORMULA_STARTS or letter.isspace()


def spreadsheet_safe(text: str) -> str:
    """Spreadsheets run a cell that starts with = + - or @. An apostrophe stops that; numbers need none."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # a bare return would start a new row
    bare = text.strip()
    is_formula = bare.startswith(_FORMULA_STARTS) and bare.strip("+-") and not is_number(bare, any_unit=True)
    return f"'{text}" if is_formula else text


def clock(seconds: float) -> str:
    """Seconds since midnight as HH:MM:SS, with any fraction."""
    minutes, rest = divmod(round(abs(seconds), 6), 60)
    text = f"{'-' if seconds < 0 else ''}{int(minutes // 60):02}:{int(minutes % 60):02}:{rest:09.6f}"
    return text.rstrip("0").rstrip(".")


def _cell(text: str) -> str:
    safe = spreadsheet_safe(text)
    return '"' + safe.replace('"', '""') + '"' if _NEEDS_QUOTES.search(safe) else safe


def _holds_floats(column: "pd.Series") -> bool:
    return column.dtype in ("float32", "float64")


def _floats(columns: Iterable["pd.Series"]) -> list[str]:
    """Neighbouring columns of floats, row by row. A JSON writer spells them five times as fast as `str`."""
    import numpy as np
    from pydantic_core import to_json

    values = np.column_stack([_widened(c.to_numpy()) if c.dtype == np.float32 else c for c in columns])
    spelled = np.frombuffer(bytearray(to_json(values.ravel().tolist(), inf_nan_mode="constants")), np.uint8)
    spelled[np.flatnonzero(spelled == ord(","))[values.shape[1] - 1 :: values.shape[1]]] = ord("\n")
    text = spelled[1:-1].tobytes().decode()
    if not np.isfinite(values).all():
        text = text.replace("NaN", "").replace("Infinity", "inf")
    return text.split("\n")


def _widened(narrow: "NDArray[np.float32]") -> "NDArray[np.float64]":
    """The shortest decimals that give these float32s. Widened plainly, 0.1 would be 0.10000000149."""
    import numpy as np

    wide = narrow.astype(np.float64)
    is_ordinary = (np.abs(wide) > 1e-14) & (np.abs(wide) < 1e6)  # these need only exact powers of ten
    others = np.flatnonzero(~is_ordinary & (narrow != 0))
    wide[others] = narrow[others].astype(str).astype(np.float64)
    left = np.flatnonzero(is_ordinary)
    power = 10 ** (5 - np.floor(np.log10(np.abs(wide[left]))))
    for _ in range(4):  # six digits, then seven, eight and nine
        rounded = np.rint(wide[left] * power) / power
        fits = rounded.astype(np.float32) == narrow[left]
        wide[left[fits]] = rounded[fits]
        left, power = left[~fits], power[~fits] * 10
    return wide


def _cells(column: "pd.Series") -> list[str]:
    import numpy as np
    import pandas as pd

    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iu":
        return list(map(str, column.tolist()))
    if isinstance(column.dtype, pd.StringDtype):
        texts = list(column.to_numpy(object, na_value="").tolist())
        joined = "\n".join(["", *texts, ""])
        is_plain = joined.count("\n") == len(texts) + 1 and not any(mark in joined for mark in ',"\r')
        if is_plain and not _MAY_BE_FORMULA.search(joined):  # as most columns are, so look at them whole
            return texts
    codes, distinct = pd.factorize(column)
    spell = (lambda time: clock(time.total_seconds())) if column.dtype.kind == "m" else label
    spelled = [*(_cell(spell(value)) for value in distinct.tolist()), ""]  # a gap's code is -1
    return list(np.array(spelled, dtype=object)[codes].tolist())
