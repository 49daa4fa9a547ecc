"""In a wide table, find the columns that say most about the target on their own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glassnet.studies.rival_inputs import one_hots
from glassnet.studies.values import Floats, Indices, sample

BANDS = 6
MOST_ROWS = 5000
LUCK = 3  # standard deviations


def ranking(values: Floats, categories: Sequence[int], y: NDArray[Any], classes: int) -> tuple[Indices, int]:
    """The columns' places, most telling first, and how many of them tell more than luck would."""
    rows = sample(len(y), MOST_ROWS)
    strengths = _strengths(_bands(values[rows], categories), _targets(y[rows], classes)).max(axis=1)
    return np.argsort(-strengths, kind="stable"), int(np.count_nonzero(strengths > LUCK))


def _targets(y: NDArray[Any], classes: int) -> Floats:
    """A flag for each class. For a number, also its distance from the middle, which shows up products."""
    targets = y[:, None] == np.unique(y) if classes else np.column_stack([y, np.abs(y - np.median(y))])
    spreads = targets.std(axis=0)
    return np.asarray((targets - targets.mean(axis=0)) / np.where(spreads > 0, spreads, 1))


def _bands(values: Floats, categories: Sequence[int]) -> Indices:
    """Each cell's band within its column: a share of the numbers, or a label. Gaps are band 0."""
    known = np.count_nonzero(~np.isnan(values), axis=0)
    edges = np.take_along_axis(np.sort(values, axis=0), np.arange(BANDS)[:, None] * known // BANDS, axis=0)
    bands = ((values > edges[:, None]).sum(axis=0, dtype=np.uint8) + np.isfinite(values)).astype(np.intp)
    bands[:, categories] = np.nan_to_num(values[:, categories] + 1)
    return np.asarray(bands)


def _strengths(bands: Indices, targets: Floats) -> Floats:
    """How far each target's mean differs between each column's bands, in standard deviations of luck."""
    sizes = bands.max(axis=0) + 1
    hot, starts = one_hots(bands, sizes.tolist()), np.cumsum(sizes) - sizes
    counts = hot.sum(axis=0)
    squares = np.add.reduceat((hot.T @ targets) ** 2 / np.maximum(counts, 1)[:, None], starts)
    freedom = np.maximum(np.add.reduceat(np.sign(counts), starts) - 1, 1)[:, None]
    return np.asarray((squares - freedom) / np.sqrt(2 * freedom))
