"""Copy a text table's rows out as plain CSV, by editing their bytes.

Reading every cell as text and writing it again gives the same rows, and costs ten times as much.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glassnet.data.files import bits
from glassnet.data.inference import Indices
from glassnet.data.writing import may_start_formula, spreadsheet_safe

_NEWLINE, _QUOTE, _COMMA, _APOSTROPHE = b"\n\",'"
_END = "\0"  # of a row: a cell may hold a line break, but never this
_SUSPECT_BYTES = np.array([byte >= 128 or may_start_formula(chr(byte)) for byte in range(256)])


def plain_rows(data: bytes, separator: str, is_text: Sequence[bool]) -> list[str]:
    """`data` is whole rows with regular quotes, and a cell for each of `is_text`. The rest are numbers."""
    text = np.frombuffer(bytearray(data.replace(b"\r", b"") if b"\r" in data else data), np.uint8)
    quotes, breaks = bits.pack(text == _QUOTE), bits.pack(text == _NEWLINE)
    quoted = bits.between_pairs(quotes)
    edges = (breaks | bits.pack(text == ord(separator))) & ~quoted
    ends = np.flatnonzero(bits.unpack(edges))  # of each cell
    starts = np.append(0, ends[:-1] + 1)
    has_quotes = text[starts] == _QUOTE

    inner_quotes = bits.after(quotes) & quotes & quoted  # the second of a doubled one
    awkward = (bits.pack(text == _COMMA) | breaks | inner_quotes) & ~edges
    needs_quotes = np.zeros(len(ends), dtype=bool)
    needs_quotes[bits.count_before(edges, bits.positions(awkward))] = True

    words = np.arange(len(ends)).reshape(-1, len(is_text))[:, np.flatnonzero(is_text)].ravel()
    formulas = _formulas(text, starts[words] + has_quotes[words], ends[words] - has_quotes[words])

    text[ends] = _COMMA
    text[ends[len(is_text) - 1 :: len(is_text)]] = ord(_END)
    spare, lacking = has_quotes & ~needs_quotes, needs_quotes & ~has_quotes
    text[starts[spare]] = text[ends[spare] - 1] = ord("\r")  # to be dropped
    added = np.concatenate([starts[lacking], ends[lacking], formulas])
    if len(added):
        text = np.insert(
            text, added, np.where(np.arange(len(added)) < 2 * lacking.sum(), _QUOTE, _APOSTROPHE)
        )
    return text.tobytes().replace(b"\r", b"").decode().split(_END)[:-1]


def _formulas(text: NDArray[np.uint8], starts: Indices, ends: Indices) -> Indices:
    """The starts of the cells that a spreadsheet would run."""
    suspects = _SUSPECT_BYTES[text[starts]] & (ends > starts)
    data, starts, ends = text.tobytes(), starts[suspects], ends[suspects]

    @cache
    def is_formula(cell: bytes) -> bool:
        return spreadsheet_safe(cell.decode()) != cell.decode()

    found = [
        start
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        if is_formula(data[start:end])
    ]
    return np.array(found, dtype=np.intp)
