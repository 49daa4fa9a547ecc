"""The one way in for a table, shared by the study, `predict`, the lab and `gn.read_table`."""

import os
import re
import warnings
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from glassnet.data.cells.labels import name_key, tidy
from glassnet.data.columns import column_type, distinct_names, type_columns
from glassnet.data.files.delimited import check_short_rows, read_delimited
from glassnet.data.files.grid import Grid, filled
from glassnet.data.files.parquet import read_parquet
from glassnet.data.files.sections import set_aside_headings
from glassnet.data.files.totals import set_aside_totals
from glassnet.data.files.workbooks import read_workbook
from glassnet.data.inference import Indices
from glassnet.data.limits import MAX_FILE_BYTES, check_limit
from glassnet.data.options import AmbiguousError, ColumnType, ReadOptions
from glassnet.data.signs import Signs, attach_signs
from glassnet.data.writing import Written
from glassnet.errors import InputError, unknown

__all__ = ["AmbiguousError", "ReadOptions", "Reading", "read", "read_table"]

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass
class Reading:
    """A typed table, and an account of how it was read."""

    frame: pd.DataFrame
    name: str
    format: str
    how: dict[str, str]  # by column, such as "decimal comma"; blank when there is nothing to say
    notes: list[str]  # what was passed over or read as a gap, with its line
    lines: Indices  # where each row is in the file
    written: Written | None  # for a model's file: the same rows as the file has them, under its own names


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    types: Mapping[str, ColumnType] | None = None,
    dates: str | None = None,
    decimal: str | None = None,
    separator: str | None = None,
    header: int | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, text, Excel, OpenDocument or Parquet file into a typed frame.

    The options are those of `glassnet columns`. What that command would note becomes a warning.
    """
    reading = read(path, ReadOptions(sheet, encoding, types or {}, dates, decimal, separator, header))
    for note in reading.notes:
        warnings.warn(note, stacklevel=2)
    return reading.frame


def read(
    source: str | os.PathLike[str] | bytes,
    options: ReadOptions | None = None,
    *,
    name: str = "",
    expected: Mapping[str, ColumnType] | None = None,
    studied: Mapping[str, Signs] | None = None,
) -> Reading:
    """Read a file, or an upload's bytes. `expected` holds a model's columns' types, `studied` their signs."""
    options = options or ReadOptions()
    name = name or ("the file" if isinstance(source, bytes) else Path(source).name or str(source))
    wanted = {**(expected or {}), **options.types}
    grid = _read_grid(source, name, options, wanted)

    used = [place for place, title in enumerate(grid.names) if title or filled(grid.cells[place]).any()]
    own_names = distinct_names(
        tidy(grid.names[place]) or f"column {n}" for n, place in enumerate(used, start=1)
    )
    renames = {found: column for column, found in _match(expected or {}, own_names).items()}
    cells = grid.cells if len(used) == len(grid.names) else grid.cells[used]
    cells = cells.set_axis([renames.get(title, title) for title in own_names], axis="columns")
    columns = {str(title): column for title, column in cells.items()}
    types = dict(expected or {})
    found = _match(options.types, columns)
    for column, kind in options.types.items():
        if column not in found:
            raise unknown("column", column, columns)
        types[found[column]] = kind

    unneeded = set() if expected is None else columns.keys() - types.keys()
    given = {option: way for option, way in (("dates", options.dates), ("decimal", options.decimal)) if way}
    typed = type_columns(
        columns,
        types,
        grid.locate,
        given=given,
        shown=grid.shown,
        separator=grid.separator,
        unneeded=unneeded,
        raw=grid.format != "Parquet",
        studied=studied,
    )
    frame = pd.DataFrame({title: column.values for title, column in typed.items()}, copy=False)
    attach_signs(frame, {title: column.signs for title, column in typed.items()})
    notes = grid.notes + [note for title in typed if title not in unneeded for note in typed[title].notes]
    notes += [_serial_note(title) for title in typed if title not in types and _looks_serial(title, frame)]
    how = {title: column.how for title, column in typed.items()}
    written = None if expected is None else _written(grid, used, own_names)
    return Reading(frame, name, grid.format, how, notes, grid.lines, written)


def _written(grid: Grid, used: list[int], names: list[str]) -> Written:
    if (copy := grid.copy) and len(used) == len(grid.names):
        lines = grid.lines
        return Written(names, lambda rows: copy(lines[rows]))
    cells = grid.reread(grid.lines) if grid.reread else grid.cells
    return Written.of(cells[used].set_axis(names, axis="columns"))


def _read_grid(
    source: str | os.PathLike[str] | bytes, name: str, options: ReadOptions, wanted: Mapping[str, ColumnType]
) -> Grid:
    data = memoryview(source) if isinstance(source, bytes) else _read_bytes(Path(source).expanduser())
    try:
        check_limit(len(data), MAX_FILE_BYTES, "bytes", "Use a sample of the rows.", "It")
        if not data:
            raise InputError("It is empty.")
        # The content decides the format, because files are often misnamed.
        if (start := bytes(data[:5])).startswith(_WORKBOOK_STARTS):
            grid = read_workbook(bytes(data), options, wanted)
        elif options.sheet is not None:
            raise InputError("It is not a workbook, so it has no sheets. Leave out --sheet.")
        elif start == b"PAR1\x15" or start[:4] == bytes(data[-4:]) == b"PAR1":
            return read_parquet(bytes(data))
        else:
            grid = read_delimited(data, options, wanted)
        set_aside_headings(grid, wanted)
        set_aside_totals(grid)
        check_short_rows(grid)
        if not len(grid.lines):
            raise InputError("It has column names but no rows.")
    except InputError as error:
        raise InputError(f'Cannot read "{name}". {error}') from error
    return grid


def _read_bytes(path: Path) -> memoryview:
    try:
        if path.is_dir():
            raise InputError(f'"{path}" is a folder. Name a table file.')
        check_limit(path.stat().st_size, MAX_FILE_BYTES, "bytes", "Use a sample of the rows.", f'"{path}"')
        with path.open("rb") as file:
            if not path.is_file() or not path.stat().st_size:  # a pipe has no size
                return memoryview(file.read(MAX_FILE_BYTES + 1))
            return np.fromfile(file, np.uint8).data  # NumPy asks for large pages, which fill 3× as fast
    except FileNotFoundError as error:
        raise InputError(f'There is no file "{path}". Check its name and folder.') from error
    except OSError as error:
        raise InputError(f'Cannot read "{path}": {error.strerror}.') from error


def _match(wanted: Collection[str], names: Collection[str]) -> dict[str, str]:
    """Find each wanted column: by its exact name, or else by the only name that differs just in form."""
    spare: dict[str, list[str]] = {}
    for name in names:
        if name not in wanted:
            spare.setdefault(name_key(name), []).append(name)
    found = {column: column for column in wanted if column in names}
    for column in wanted:
        if column not in found and len(spare.get(name_key(column), [])) == 1:
            found[column] = spare.pop(name_key(column))[0]
    return found


def _looks_serial(name: str, frame: pd.DataFrame) -> bool:
    """Spreadsheets count days from 1900, and an export that loses the format shows the count."""
    if not re.search(r"date|datum|fecha|timestamp|(?<![a-z])day\b|[ _](?:at|on)$", name, re.IGNORECASE):
        return False
    column = frame[name]
    return bool(column_type(column) == "number" and column.min() > 25_000 and column.max() < 60_000)


def _serial_note(name: str) -> str:
    return f'Column "{name}" may hold a spreadsheet\'s date numbers. If so, use --type "{name}=date".'
