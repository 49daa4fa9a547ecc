"""Columns as plain arrays, and the sums over groups of rows that the checks and findings share."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.data.columns import column_type, epoch_seconds

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

SECONDS = {"date": 86_400, "time": 60}


def is_ordered(column: pd.Series) -> bool:
    return column_type(column) in ("number", "date", "time")


def numbers(column: pd.Series) -> Floats:
    """An ordered column with NaN for its gaps. Dates are in days, and times in minutes."""
    if (kind := column_type(column)) in SECONDS:
        return epoch_seconds(column) / SECONDS[kind]
    values = column.to_numpy(np.float64, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)


def codes(column: pd.Series | NDArray[np.generic]) -> Indices:
    """Number the distinct values from 0. A gap counts as a value."""
    return pd.factorize(column, use_na_sentinel=False)[0]


def row_codes(frame: pd.DataFrame) -> Indices:
    """Number the distinct rows from 0. In most tables, the first few columns tell all of them apart."""
    kinds = codes(pd.util.hash_pandas_object(frame.iloc[:, :8], index=False))
    if frame.shape[1] > 8 and len(alike := np.flatnonzero(np.bincount(kinds)[kinds] > 1)):
        kinds[alike] = len(frame) + codes(pd.util.hash_pandas_object(frame.iloc[alike], index=False))
        return codes(kinds)
    return kinds


def all_whole(values: Floats) -> bool:
    return bool((values == np.round(values)).all())


def sample(rows: int, most: int, seed: int = 0) -> Indices:
    """At most `most` row indices, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))


def standard(columns: NDArray[Any]) -> Floats:
    """Each column in standard deviations from its mean."""
    spreads = columns.std(axis=0)
    return np.asarray((columns - columns.mean(axis=0)) / np.where(spreads > 0, spreads, 1))


def group_means(values: Floats, groups: Indices) -> Floats:
    return np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)


def varies_within(values: Floats | Indices, groups: Indices) -> NDArray[np.bool_]:
    """For each group, whether its rows hold more than one value."""
    one_of_each = np.zeros(groups.max() + 1, values.dtype)
    one_of_each[groups] = values
    return np.bincount(groups, values != one_of_each[groups]) > 0
