"""Long columns in which nearly every cell differs: identifiers, remarks and timestamps.

`inference` would give the same result, by making a Python string of every cell, which costs five times more.
"""

import re
from contextlib import suppress

import pandas as pd

from glassnet.data.cells.labels import GAPS
from glassnet.data.inference import FREE_TEXT, Typed, likely_kind
from glassnet.data.options import ColumnType

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:[-+:.\dZ]+)?")


def convert_in_bulk(column: pd.Series, kind: ColumnType | None) -> Typed | None:
    """The converted column, or None if it needs a closer look."""
    if len(column) <= FREE_TEXT or kind not in (None, "text", "date") or column.dtype == "category":
        return None
    # Cell by cell, because a slice would copy the whole column.
    picked = (column.iat[row] for row in range(0, len(column), len(column) // 100))
    sample = [cell for cell in picked if isinstance(cell, str)]
    if len(set(sample)) < 0.9 * len(sample) or column.iloc[: 2 * FREE_TEXT].nunique() <= FREE_TEXT:
        return None
    texts = [text for text in map(str.strip, sample) if text not in GAPS]
    is_text = kind == "text" or (kind is None and likely_kind(texts) is None)
    if not is_text and not all(map(_ISO.fullmatch, texts)):
        return None
    cells = column.astype("string").str.strip().reset_index(drop=True)
    gaps = cells.isna() | cells.isin(GAPS)
    cells = cells.mask(gaps) if gaps.any() else cells
    if is_text:
        return Typed(cells)
    stamps = _parse_iso(cells)
    if stamps.isna().sum() > gaps.sum() or cells.str.len().min() < len("2024-01-31"):
        return None
    return Typed(stamps)


def _parse_iso(cells: pd.Series) -> pd.Series:
    if getattr(cells.dtype, "storage", "") == "pyarrow":
        with suppress(ValueError, TypeError):  # Arrow is eight times as fast, but takes no zones or strays
            return cells.astype(pd.api.types.pandas_dtype("timestamp[us][pyarrow]")).astype("datetime64[us]")
    stamps = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True, cache=False)
    return stamps.dt.tz_localize(None).dt.as_unit("us")
