"""CSV, TSV and other text tables. The first rows decide the layout, and every row is checked against it."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from glassnet.data.cells.labels import GAPS, name_key
from glassnet.data.files.body import Body
from glassnet.data.files.endings import set_aside_endings
from glassnet.data.files.grid import Grid, filled
from glassnet.data.files.header import Header, find_header, head_rows
from glassnet.data.files.outline import outline
from glassnet.data.files.quotes import double_quoted, is_single_quoted, quotes_explain_long_rows
from glassnet.data.files.records import find_separator, first_rows, unwrapped
from glassnet.data.files.rows import Row, is_value
from glassnet.data.files.spacing import spaces_to_tabs
from glassnet.data.files.text import as_utf8, unix_lines
from glassnet.data.inference import Indices
from glassnet.data.limits import check_table_size
from glassnet.data.options import SEPARATORS, ColumnType, ReadOptions
from glassnet.errors import InputError

SMALL_FILE_BYTES = 500_000  # up to here, every cell of a narrow table is read as text

_SEP_LINE = re.compile(rb'"?sep=([\t -~])"?[ ,;\t]*(?=[\r\n])', re.IGNORECASE)


def read_delimited(data: memoryview, options: ReadOptions, wanted: Mapping[str, ColumnType]) -> Grid:
    """`wanted` holds the columns whose types are known. Unless they are numbers, digits stay as written."""
    data, encoding, notes = as_utf8(data, options.encoding)
    separator = SEPARATORS.get(options.separator or "", options.separator)
    if stated := _SEP_LINE.match(data):
        separator = separator or bytes(stated[1]).decode().replace('"', "")
        data = data[stated.end() :]  # the line is left blank, so that the others keep their numbers
    if separator is None:
        data = unwrapped(data)
        separator = find_separator(data)
    separator_name = next((name for name, mark in SEPARATORS.items() if mark == separator), separator)
    if is_single_quoted(data, separator):
        data = double_quoted(data, separator)
    if separator == " ":
        spaced = unix_lines(data)
        check_table_size(spaced.count(b"\n") - 1, 1)
        data, separator = memoryview(spaces_to_tabs(spaced)), "\t"

    data, shape = outline(data, separator)
    if quotes_explain_long_rows(data, separator, shape):
        data, shape = outline(double_quoted(data, separator), separator)
    widest = int(shape.widths.max())
    if not widest:
        raise InputError("It is empty.")
    check_table_size(int(np.count_nonzero(shape.widths)) - 1, widest)
    count = head_rows(widest, options.header)
    head_end = next(iter(shape.offsets[shape.widths > 0][count:]), len(data))
    head = first_rows(bytes(data[:head_end]), separator, count)
    header = find_header([Row(*row) for row in head], options.header, "line", wanted)
    rows = np.flatnonzero((shape.lines >= header.first_line) & (shape.widths > 0))
    if not len(rows):
        raise InputError("It has column names but no rows.")
    span = slice(rows[0], None)
    widths = shape.widths[span]
    width = max(int(widths.max()), len(header.names))
    check_table_size(len(widths), width)

    if separator != "," and _has_row_names(head, header):
        header.names = ["", *header.names]
        header.notes.append("Every row has one more cell than the header: the first was read as its name.")
    names = header.names + [""] * (width - len(header.names))
    body = Body(data, separator, shape.offsets[span], width, shape.loose_quotes)
    is_large = len(data) > SMALL_FILE_BYTES or width > 100
    if is_large:
        keys = {name_key(name) for name, kind in wanted.items() if kind != "number"}
        free = [place for place, name in enumerate(names) if name_key(name) not in keys]
        cells, mark = body.with_numbers(free, shape.padded)
    else:
        cells, mark = body.as_text(), None
    described = f"{separator_name}-separated text" if width > 1 else "text"
    grid = Grid(names, cells, shape.lines[span], f"{described}, {encoding}", "line", separator)
    grid.notes, grid.shown = notes + header.notes, [("decimal", mark)] if mark else []
    body_lines, is_text = shape.lines[span], [dtype.kind == "O" for dtype in cells.dtypes]
    if is_large:
        grid.reread = lambda lines: _only(body.as_text(), np.searchsorted(body_lines, lines))
    grid.keep(widths > 0)
    _check_ragged_rows(grid, shape.widths[rows], header)
    if is_large and not shape.loose_quotes and not np.isin(body_lines[widths < width], grid.lines).any():
        grid.copy = lambda lines: body.as_csv(np.searchsorted(body_lines, lines), is_text)
    return grid


def _only(cells: pd.DataFrame, rows: Indices) -> pd.DataFrame:
    return cells if len(rows) == len(cells) else cells.iloc[rows].reset_index(drop=True)


def _has_row_names(head: list[tuple[int, list[str]]], header: Header) -> bool:
    """R leaves out the header's first cell. Among commas, an unquoted decimal comma would look the same."""
    rows = [cells for line, cells in head if line >= header.first_line]
    is_longer = all(len(cells) == len(header.names) + 1 and cells[-1].strip() for cells in rows)
    return is_longer and len({cells[0] for cells in rows}) == len(rows) > 1 < len(header.names)


def _check_ragged_rows(grid: Grid, widths: Indices, header: Header) -> None:
    """Extra cells cannot be placed, so they stop the reading. A short row is read from the left."""
    usual = int(np.bincount(widths).argmax())
    named = max((place + 1 for place, name in enumerate(header.names) if name), default=usual)
    allowed = len(header.names) or usual
    spills = np.zeros(len(widths), dtype=bool)
    for place in range(named, len(grid.names)):
        spills |= filled(grid.cells[place]) & ((widths > usual) & (widths > allowed) | (place >= allowed))
    grid.short = {int(grid.lines[row]): int(widths[row]) for row in np.flatnonzero(widths < named)}
    lines = grid.lines
    set_aside_endings(grid)  # remarks have any number of cells
    if len(grid.lines) < len(lines):
        kept = np.searchsorted(lines, grid.lines)
        spills, widths = spills[kept], widths[kept]
    if spills.any():
        rows = np.flatnonzero(spills)
        raise InputError(
            f"There are too many cells on {grid.locate(rows)}: {widths[rows[0]]} instead of {allowed}. "
            "Put quotes around any cell that holds the separator, or check --separator and --header."
        )
    if len(long := np.flatnonzero(widths > max(usual, allowed))):
        grid.notes.append(
            f"There are extra, empty cells on {grid.locate(long)}. Check that none has shifted."
        )


def check_short_rows(grid: Grid) -> None:
    """Some programs leave off a row's last gaps. A cell lost further left shifts the rest, and shows."""
    is_short = np.isin(grid.lines, list(grid.short))
    if not len(short := np.flatnonzero(is_short)):
        return
    named = max((place + 1 for place, name in enumerate(grid.names) if name), default=len(grid.names))
    whole = [grid.row(row) for row in np.flatnonzero(~is_short)[:50]]
    usual = [{is_value(cell) for cell in cells if cell not in GAPS} for cells in zip(*whole, strict=True)]

    def too_few(rows: Indices) -> str:
        count = grid.short[grid.lines[rows[0]]]
        return f"There are too few cells on {grid.locate(rows)}: {count} instead of {named}."

    for row in short[:200]:
        for name, cell, kinds in zip(grid.names, grid.row(row), usual, strict=False):
            if cell not in GAPS and kinds == {not is_value(cell)}:
                raise InputError(
                    f'{too_few(np.array([row]))} That puts "{cell[:40]}" under "{name}". '
                    "Add the missing separator, or delete the line."
                )
    grid.notes.append(f"{too_few(short)} They were read from the left, with gaps for the rest.")
