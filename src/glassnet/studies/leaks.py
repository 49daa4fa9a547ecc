"""Find columns that give the target away. Each rule asks for far more than a strong predictor shows."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.data.columns import column_type
from glassnet.studies.rescaling import rescales
from glassnet.studies.sums import find_sum
from glassnet.studies.timeline import holds_years
from glassnet.studies.values import Floats, Indices, codes, is_ordered, numbers, varies_within

THRESHOLD_ROWS = 200  # on fewer rows, honest measurements often separate the classes
RELABELLED = "It is the target under other labels."
DAYS_IN = {
    "days": 1,
    "hours": 1 / 24,
    "minutes": 1 / 1440,
    "seconds": 1 / 86_400,
    "weeks": 7,
    "months": 30.44,
    "years": 365.25,
}
UNSEEN_LEAKS = (
    "The checks find a column that relabels or rescales the target, a threshold that gives the class, and "
    "two or three columns that add up to the target. They cannot see a column that is only recorded after "
    "the outcome, a noisy copy of the target, a product or ratio that gives it, a sum of four or more "
    "columns, or rows about one person or thing that nothing marks as such. Ask of each feature: would you "
    "know it at the moment you need the prediction?"
)
UNSEEN_PICTURE_LEAKS = (
    "Identical pictures share a fold. No check can see near copies, such as frames of one video, or a "
    "background, stamp or camera that gives the class away."
)

Leaks = Iterator[tuple[str, str]]  # a column, and how it gives the target away


def class_leaks(frame: pd.DataFrame, y: Indices) -> Leaks:
    flags = {}
    for name in frame.columns:
        column = frame[name]
        values, present = codes(column), column.notna().to_numpy()
        if not present.all() and _one_to_one(codes(present), y) and np.bincount(y).min() >= 3:
            yield name, "It is filled in for one class and blank for the other."
        elif _one_to_one(values, y) or _relabels_where_present(values, y, present):
            yield name, RELABELLED
        elif is_ordered(column) and _thresholds_give_class(numbers(column), y):
            yield name, "A threshold on it gives the class."
        elif values.max() == 1 and not varies_within(values, y).any():
            sides = [np.unique(y[values == side]) for side in (0, 1)]
            flags[name] = min(sides, key=len)
    # One flag may be honest: only birds have feathers. A flag for every class is the target, spelled out.
    flags = {name: classes for name, classes in flags.items() if len(classes) == 1}
    if len({classes[0] for classes in flags.values()}) >= max(2, y.max()):
        yield from ((name, "It is one of a set of flags that spell out the class.") for name in flags)


def number_leaks(frame: pd.DataFrame, y: Floats) -> Leaks:
    """Pass distinct rows: copies would make any column look like a set of labels."""
    columns = {name: frame[name] for name in frame.columns}
    orders = [np.arange(len(y))]
    orders += [np.argsort(numbers(column)) for column in columns.values() if column_type(column) == "date"]
    running = any(len({*np.sign(np.diff(y[order]))} - {0}) == 1 for order in orders)
    parts = {}
    for name, column in columns.items():
        if why := _leaks_number(column, y, running):
            yield name, why
        elif is_ordered(column):
            parts[name] = numbers(column)

    days = {name: parts.pop(name) for name in list(parts) if column_type(columns[name]) == "date"}
    minutes = {name: parts[name] for name in parts if column_type(columns[name]) == "time"}
    yield from _sums(parts, y, "")
    for spans, per_day in ((days, 1), ({name: parts[name] for name in minutes if name in parts}, 1440)):
        for unit, length in DAYS_IN.items():
            yield from _sums(spans, y * length * per_day, f", in {unit}")


def _leaks_number(column: pd.Series, y: Floats, running: bool) -> str | None:
    present = column.notna().to_numpy()
    values, y = codes(codes(column)[present]), y[present]
    if len(y) < 8 or np.ptp(y) == 0:
        return None
    # Any two columns of unique values pair up one to one, so only repeats are evidence.
    if np.median(np.bincount(values)) >= 2 and _one_to_one(values, y):
        return RELABELLED
    if column_type(column) in ("number", "time"):
        x = numbers(column)[present]
        known = ~np.isnan(x)
        if known.sum() < 8 or holds_years(str(column.name), x[known]):
            return None
        if rescales(x[known], y[known], running):
            return "It is the target on another scale."
    if not running and _bands(values, y):
        return "It is the target cut into bands."
    return None


def _sums(parts: dict[str, Floats], y: Floats, unit: str) -> Leaks:
    """Take the columns of each sum out of `parts`, until what is left holds none."""
    while len(parts) >= 2 and (terms := find_sum(np.column_stack(list(parts.values())), y)):
        names = list(parts)
        signed = [(names[index], sign) for index, sign in sorted(terms, key=lambda term: -term[1])]
        formula = " ".join(f'{"+" if sign > 0 else "−"} "{name}"' for name, sign in signed).removeprefix("+ ")
        for name, _ in signed:
            del parts[name]
            yield name, f"The target can be worked out from {formula}{unit}."


def _one_to_one(x: Indices, y: Floats | Indices) -> bool:
    y = codes(y)
    return bool(x.max() == y.max() > 0 and not varies_within(y, x).any())


def _relabels_where_present(x: Indices, y: Indices, present: NDArray[np.bool_]) -> bool:
    if present.all() or not present.any():
        return False
    x, y = codes(x[present]), codes(y[present])
    return _one_to_one(x, y) and (present.mean() >= 0.5 or (_beyond_chance(y) and len(y) >= 5 * y.max()))


def _beyond_chance(y: Indices) -> bool:
    """Whether the classes can be arranged in so many ways that no column follows them by luck."""
    arrangements = math.lgamma(len(y) + 1) - sum(math.lgamma(size + 1) for size in np.bincount(y))
    return arrangements >= math.log(1e6)


def _thresholds_give_class(x: Floats, y: Indices) -> bool:
    """Whether every class has a stretch of the column to itself."""
    known = ~np.isnan(x)
    if len(y) < THRESHOLD_ROWS or known.sum() < THRESHOLD_ROWS / 2:
        return False
    x, y = x[known], codes(y[known])
    if np.count_nonzero(np.diff(y[np.argsort(x)])) > len(y) / 4 + y.max():  # a quick look, which most fail
        return False
    return _beyond_chance(y) and all(_separate(*pair) for pair in pairwise(_sorted_by_label(x, y)))


def _sorted_by_label(values: Floats, labels: Indices) -> list[Floats]:
    """Each label's values in order, with the lowest label first."""
    parts = np.split(values[np.lexsort((values, labels))], np.cumsum(np.bincount(labels))[:-1])
    return sorted(parts, key=lambda part: (part[len(part) // 2], part[0]))


def _separate(lower: Floats, upper: Floats) -> bool:
    """Whether two sorted classes meet only at one value, as they do after rounding, and in a stray typo."""
    smaller = min(len(lower), len(upper))
    strays = smaller // 500
    top, bottom = lower[-1 - strays], upper[strays]
    ties = min(np.count_nonzero(lower == top), np.count_nonzero(upper == top))
    if top != bottom:
        return bool(top < bottom)
    return bool(lower[0] < top < upper[-1] and ties <= smaller / 10)


def _bands(labels: Indices, y: Floats) -> bool:
    """Whether the labels cut the target at sharp lines, through places where its values lie thick.

    A telling category can part the target's values too, but with thin tails and a gap between them.
    """
    if len(y) < THRESHOLD_ROWS or not 0 < labels.max() < len(y) / 10:
        return False
    in_target_order = labels[np.argsort(y, kind="stable")]
    if np.count_nonzero(np.diff(in_target_order)) > labels.max():
        return False
    thinning = []
    for lower, upper in pairwise(np.unique(part) for part in _sorted_by_label(y, labels)):
        if lower[-1] >= upper[0]:
            return False
        if min(len(lower), len(upper)) >= 8:
            usual = max(np.median(np.diff(lower)), np.median(np.diff(upper)))
            thinning.append((upper[3] - lower[-4]) / 7 / usual)
    return bool(thinning and np.median(thinning) < 3)
