"""Tell a series that has no date from a table that was merely sorted.

Columns that each wander slowly seem related for long stretches, and shuffled folds would take that for
a signal. Sorting makes neighbouring rows alike too, but only in blocks, or along one steady slope.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri

from glassnet.data.columns import column_type
from glassnet.studies.names import MOMENTS, mentions
from glassnet.studies.timeline import in_order
from glassnet.studies.values import Floats, Indices, codes, group_means, is_ordered, numbers

FEWEST_ROWS = 20
MOST_ROWS = 5000
LONG = 100  # rows: enough for a series to show more than one slope or spell
FEWEST_LEVELS = 10  # fewer may be the settings of an experiment, taken in turn
FEWEST_INITIALS = 8


class Series(NamedTuple):
    times: Floats
    order: str  # in words


def find_series(
    table: pd.DataFrame, names: list[str], y: NDArray[Any], classes: int, copies: Indices
) -> Series | None:
    """Each row's time, if the target and the features drift as a series does although no column says so.

    `names` are the features. The other columns may show how the table was sorted.
    """
    whole = Series(np.arange(len(y), dtype=np.float64), "in the table's order")
    rows = np.unique(copies, return_index=True)[1]  # a row is like its copy, in any kind of table
    if len(rows) < FEWEST_ROWS or not (_persists(y[rows]) if classes else _wanders(y[rows[:MOST_ROWS]])):
        return None
    features, early = table[names].iloc[rows[:MOST_ROWS]], y[rows[:MOST_ROWS]]
    if not classes:
        labels = np.zeros(len(early), np.intp)
        return whole if not _steps_together(features, early) and _features_drift(features, labels) else None
    # A table that is sorted by class has one spell of each, and a long one may be two such, joined.
    spells = int(np.count_nonzero(np.diff(y[rows]))) + 1
    by_class = spells <= (classes if len(rows) < LONG else 2 * classes)
    is_sorted = by_class or any(_is_alphabetical(column) for _, column in table.items())
    if not _features_drift(features, early, is_sorted):
        return None
    if spells > classes:
        return whole
    # One recording of each class, end to end. In the table's order, the past would lack the next class.
    places = pd.Series(y).groupby(y).cumcount().to_numpy()
    return Series((places + 0.5) / np.bincount(y)[y], "of each class")


def order_advice(features: pd.DataFrame, y: NDArray[Any]) -> list[str]:
    """Point out a series with no date. Only the user can tell it from a table that was merely sorted."""
    y = y.astype(np.float64)
    drifts = len(y) >= 50 and _correlation(y[1:], y[:-1]) > 0.6
    counts_time = any(mentions(name, MOMENTS) and _is_sorted(features[name]) for name in features.columns)
    if not counts_time and (not drifts or in_order(y) or any(_is_sorted(c) for _, c in features.items())):
        return []
    return [
        "Neighbouring rows are alike. If they are in time order, shuffled folds flatter the scores: name a "
        "column that counts the time or the rows with --time."
    ]


def _persists(classes: Indices) -> bool:
    return _beyond_luck(_persistence(classes), len(classes))


def _wanders(y: Floats) -> bool:
    return not _one_way(y) and np.mean(np.diff(y) != 0) >= 0.5 and _like_neighbours(y)


def _steps_together(features: pd.DataFrame, y: Floats) -> bool:
    """Whether some feature's steps go with the target's, which no drift could bring about."""
    steps = np.diff(y)
    by_luck = -ndtri(0.002 / features.shape[1]) / np.sqrt(len(steps))
    for _, column in features.items():
        own = np.nan_to_num(np.diff(numbers(column) if is_ordered(column) else codes(column)))
        if max(abs(_correlation(own, steps)), _correlation(np.abs(own), np.abs(steps))) > by_luck:
            return True
    return False


def _features_drift(features: pd.DataFrame, labels: Indices, is_sorted: bool = False) -> bool:
    """Whether features drift among rows with one label. In a sorted table most must, and plainly."""
    measured: list[Floats] = []
    block_ends = np.zeros(len(labels) - 1, bool)
    for _, column in features.items():
        values = codes(column)
        if np.mean(changes := np.diff(values) != 0) < 0.1 and _persistence(values) > 0.8:
            block_ends |= changes
        elif is_ordered(column) and values.max() + 1 >= FEWEST_LEVELS:
            measured.append(np.asarray(pd.Series(numbers(column)).rank(), np.float64))
    kinds = codes(np.r_[0, np.cumsum(block_ends)] * (labels.max() + 1) + labels)
    columns = [(ranks[~np.isnan(ranks)], kinds[~np.isnan(ranks)]) for ranks in measured]
    if is_sorted or block_ends.any() or any(_one_way(ranks) for ranks, _ in columns):
        return sum(_moves_smoothly(*column) for column in columns) > len(columns) / 2
    return any(_like_neighbours(_wobble(*column), len(columns)) for column in columns)


def _wobble(ranks: Floats, kinds: Indices) -> Floats:
    """Take away each kind's level. With classes, also its slope: a missing column may have sorted them."""
    left = ranks - group_means(ranks, kinds)[kinds]
    if len(ranks) < LONG or not kinds.any():
        return left
    for kind in np.flatnonzero(np.bincount(kinds) > 3):
        rows = np.flatnonzero(kinds == kind)
        left[rows] -= np.polynomial.Polynomial.fit(rows, left[rows], 1)(rows)
    return left


def _moves_smoothly(values: Floats, kinds: Indices) -> bool:
    """Whether neighbours differ far less than rows a little apart. A steady slope adds to neither spread."""
    apart = int(np.clip(len(values) // 20, 4, 20))
    near, far = ((values[gap:] - values[:-gap])[kinds[gap:] == kinds[:-gap]] for gap in (1, apart))
    return min(len(near), len(far)) >= FEWEST_ROWS and not _one_way(values) and near.var() < 0.4 * far.var()


def _like_neighbours(values: Floats, tries: int = 1) -> bool:
    enough = len(values) >= FEWEST_ROWS
    return enough and _beyond_luck(_correlation(values[1:], values[:-1]), len(values), tries)


def _persistence(labels: Indices) -> float:
    """How much more often than by chance a row has its neighbour's label: 0 if shuffled, near 1 if sorted."""
    shares = np.bincount(labels) / len(labels)
    by_chance = 1 - shares @ shares
    return float(1 - np.mean(np.diff(labels) != 0) / by_chance) if by_chance else 0.0


def _beyond_luck(likeness: float, rows: int, tries: int = 1) -> bool:
    """The target and a feature must both pass, so shuffled rows are very seldom taken for a series."""
    return bool(likeness > max(0.3, -ndtri(0.02 / tries) / np.sqrt(rows)))


def _one_way(values: Floats) -> bool:
    """Whether a column was sorted, overall or within blocks."""
    ups, downs = np.count_nonzero(np.diff(values) > 0), np.count_nonzero(np.diff(values) < 0)
    return bool(max(ups, downs) > 0.85 * (ups + downs))


def _is_alphabetical(column: pd.Series) -> bool:
    """Whether names were sorted. Codes that count the rows, such as S001, have too few initials."""
    if column_type(column) not in ("category", "text"):
        return False
    initials = codes(column.dropna().astype(str).str[:1].str.lower())
    letters, changes = len(np.unique(initials)), int(np.count_nonzero(np.diff(initials)))
    return letters >= FEWEST_INITIALS and changes < 2 * letters


def _is_sorted(column: pd.Series) -> bool:
    return column_type(column) == "number" and bool(column.is_monotonic_increasing) and column.nunique() >= 10


def _correlation(first: Floats, second: Floats) -> float:
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else 0.0
