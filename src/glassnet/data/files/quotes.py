"""Cells in single quotes, as databases and Weka export them. They are given the double quotes of CSV."""

import re
from collections import Counter
from functools import cache

import numpy as np

from glassnet.data.files.outline import Outline
from glassnet.data.files.records import records
from glassnet.data.files.text import unix_lines

_HEAD_BYTES = 100_000
_ROWS_TO_TRY = 20
_LETTER = r"[\w\x80-\xff]"
_ESCAPED = re.compile(rb"''|\\'")


def is_single_quoted(data: memoryview, separator: str) -> bool:
    """All the names are in single quotes, or many cells are. A stray, as in `'90s`, shows an apostrophe."""
    head = unix_lines(data[:_HEAD_BYTES]).rpartition(b"\n")[0] + b"\n"
    if b"'" not in head:
        return False
    counts = _separator_counts(head, separator)
    usual = _usual(counts)

    def mark(cell: re.Match[bytes]) -> bytes:
        return b"x" if cell[1] is None else cell[0] if _joins_rows(cell, separator, usual) else b"\0"

    marked = _quoted_cell(separator).sub(mark, head)
    rows = [[cell.strip() for cell in line.split(separator.encode())] for line in marked.split(b"\n")]
    rows = [row for row in rows if any(row)]
    if any(cell.startswith(b"'") for row in rows[:-1] for cell in row):  # the last may have been cut
        return False
    if len(set(counts)) == 1 and len(set(map(len, rows))) > 1:  # the rows were even until cells were joined
        return False
    return bool(rows) and (set(rows[0]) == {b"\0"} or sum(b"\0" in row for row in rows) > 1 + len(rows) / 5)


def quotes_explain_long_rows(data: memoryview, separator: str, shape: Outline) -> bool:
    """Some programs quote only the cells that hold a separator, and the first may be far down."""
    usual = np.bincount(shape.widths, minlength=2)[1:].argmax() + 1
    for row in np.flatnonzero(shape.widths > usual)[:_ROWS_TO_TRY]:
        line = data[shape.offsets[row] : next(iter(shape.offsets[row + 1 :]), len(data))]
        _, cells = next(records(bytes(double_quoted(line, separator)), separator))
        if len(cells) == usual:
            return True
    return False


def double_quoted(data: memoryview, separator: str) -> memoryview:
    text = unix_lines(data)
    usual = _usual(_separator_counts(text[:_HEAD_BYTES], separator))

    def respell(cell: re.Match[bytes]) -> bytes:
        if cell[1] is None or _joins_rows(cell, separator, usual):
            return cell[0]
        return b'"%b"' % _ESCAPED.sub(b"'", cell[1]).replace(b'"', b'""')

    return memoryview(_quoted_cell(separator).sub(respell, text))


def _separator_counts(head: bytes, separator: str) -> list[int]:
    return [line.count(separator.encode()) for line in head.split(b"\n") if line] or [0]


def _usual(counts: list[int]) -> int:
    """The separators in a row. The first line may be a title, and most lines may be parts of rows."""
    return max(counts[0], Counter(counts).most_common(1)[0][0])


def _joins_rows(cell: re.Match[bytes], separator: str, usual: int) -> bool:
    """Whether it starts on one whole row and ends on another, as from `'90s` down to `Truckin'`."""
    if b"\n" not in cell[1]:
        return False
    text = cell.string
    lines = text[text.rfind(b"\n", 0, cell.start()) + 1 : text.find(b"\n", cell.end())].split(b"\n")
    return all(line.count(separator.encode()) >= usual for line in (lines[0], lines[-1]))


@cache
def _quoted_cell(separator: str) -> re.Pattern[bytes]:
    """A whole cell in either kind of quotes. Group 1 is what single ones hold."""
    edge, padding = f"[{re.escape(separator)}\n]", "" if separator == " " else " *+"
    inner_quote = rf"''|\\'(?!{edge})|(?<={_LETTER})'(?={_LETTER})"  # the last is as in O'Brien
    single, double = rf"'((?:{inner_quote}|[^'])*+)'", '"(?:[^"]|"")*+"'
    return re.compile(rf"(?:^|(?<={edge})){padding}(?:{single}|{double}){padding}(?={edge})".encode())
