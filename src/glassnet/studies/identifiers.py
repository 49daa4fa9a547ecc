"""Find columns that describe nothing about a row: constants, row numbers, unique codes and free text."""

import re

import numpy as np
import pandas as pd

from glassnet.data.columns import column_type
from glassnet.studies.names import MEASURES, mentions, names_a_code, names_an_entity
from glassnet.studies.summary import LeftOut
from glassnet.studies.timeline import counts_steps, holds_dates, holds_years
from glassnet.studies.values import Floats, all_whole, numbers

FEW_SHARE = "It is a name or code that few rows share, so it says nothing about a new row."


def uninformative(column: pd.Series) -> LeftOut | None:
    """Say why a column should be left out, if it should. Pass distinct rows: copies hide uniqueness."""
    name, kind, present = str(column.name), column_type(column), column.dropna()
    if present.empty:
        return LeftOut(column=name, reason="constant", why="It is empty.")
    distinct = present.nunique()
    if distinct == 1 and len(present) == len(column):  # with gaps, it is a tick box
        return LeftOut(column=name, reason="constant", why="It has the same value in every row.")
    if kind == "number" and (why := _numbering(name, numbers(present), distinct)):
        return LeftOut(column=name, reason="identifier", why=why)
    whole = kind in ("category", "text") or (kind == "number" and all_whole(numbers(present)))
    if whole and names_an_entity(name) and distinct >= max(20, len(present) / 4):
        return LeftOut(column=name, reason="identifier", why=FEW_SHARE)
    return _labels(present, distinct) if kind in ("category", "text") else None


def _labels(present: pd.Series, distinct: int) -> LeftOut | None:
    name = str(present.name)
    counts = present.iloc[:2000].astype(str).value_counts()
    words = np.mean([len(re.findall(r"(?<!\S)[^\s\d]+(?!\S)", text)) for text in counts.index])
    unique = column_type(present) == "text" or distinct >= max(5, 0.9 * len(present))
    if unique and (words < 1.5 or names_a_code(name)):
        return LeftOut(column=name, reason="identifier", why=FEW_SHARE)
    # Remarks repeat too, but many are written only once.
    once = np.count_nonzero(counts == 1)
    if unique or (words >= 5 and distinct >= 5 and once >= max(0.4 * len(counts), 0.05 * counts.sum())):
        return LeftOut(column=name, reason="text", why="It is free text, which these models cannot read.")
    return None


def _numbering(name: str, values: Floats, distinct: int) -> str | None:
    """Tell numbers that were handed out from numbers that were measured."""
    rows = len(values)
    timed = (test(name, values) for test in (holds_years, holds_dates, counts_steps))
    if rows < 5 or not all_whole(values) or any(timed):
        return None
    if names_a_code(name):
        if distinct >= 0.9 * rows:
            return "It is a code that is different in each row."
        if np.mean(np.abs(np.diff(values)) == 1) >= 0.8 and distinct > max(31, rows / 10):
            return "It counts the rows, starting again now and then."
    if distinct < 0.98 * rows or mentions(name, MEASURES):
        return None
    # Measurements packed this tightly would repeat. A short run, such as 20 to 59, may still be measured.
    low, high = values.min(), values.max()
    unbroken = high - low + 1 == distinct and (low in (0, 1) or low >= 1000)
    if unbroken or (rows >= 100 and high - low < 2 * rows):
        return "It numbers the rows."
    # Long codes are drawn evenly from the numbers with so many digits. Large measurements never are.
    digits = len(f"{high:.0f}")
    if digits >= 8 and rows >= 50 and low >= 10.0 ** (digits - 1) and high > 5 * low:
        quarters = np.histogram(values, 4)[0]
        if quarters.min() > rows / 4 - 1.5 * np.sqrt(rows):
            return "It is a long code that is different in each row."
    return None
