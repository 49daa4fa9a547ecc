"""In a wide table, find the columns that say most about the target on their own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glassnet.studies.rival_inputs import one_hots
from glassnet.studies.values import Floats, Indices, sample, standard

BANDS = 6
MOST_ROWS = 5000
LUCK = 3  # standard deviations
TOGETHER = np.sqrt(2 + 2 / np.sqrt(BANDS - 1))  # the spread of a difference plus the trend within it


def strengths(values: Floats, categories: Sequence[int], y: NDArray[Any], classes: int) -> Floats:
    """How much each column tells, in standard deviations of luck."""
    rows = sample(len(y), MOST_ROWS)
    bands, targets = _bands(values[rows], categories), _targets(y[rows], classes)
    each = (_differences(bands, targets) + _trends(bands, targets)) / TOGETHER
    # The best of many classes would be lucky in every column, so they are pooled. One follows from the rest.
    return np.asarray(each.mean(axis=1) * np.sqrt(each.shape[1] - bool(classes)))


def is_concentrated(told: Floats, most: int) -> bool:
    """Whether fewer than `most` columns tell something, and the others together no more than luck."""
    others = told[told < LUCK]
    return len(told) - len(others) < most and bool(others.sum() < LUCK * np.sqrt(len(others)))


def _targets(y: NDArray[Any], classes: int) -> Floats:
    """A flag for each class. For a number, also its distance from the middle, which shows up products."""
    return standard(y[:, None] == np.unique(y) if classes else np.column_stack([y, np.abs(y - np.median(y))]))


def _bands(values: Floats, categories: Sequence[int]) -> Indices:
    """Each cell's band within its column: a share of the numbers, or a label. Gaps are band 0."""
    known = np.count_nonzero(~np.isnan(values), axis=0)
    edges = np.take_along_axis(np.sort(values, axis=0), np.arange(BANDS)[:, None] * known // BANDS, axis=0)
    bands = ((values > edges[:, None]).sum(axis=0, dtype=np.uint8) + np.isfinite(values)).astype(np.intp)
    bands[:, categories] = np.nan_to_num(values[:, categories] + 1)
    return np.asarray(bands)


def _differences(bands: Indices, targets: Floats) -> Floats:
    """How far each target's mean differs between each column's bands, in standard deviations of luck."""
    sizes = bands.max(axis=0) + 1
    hot, starts = one_hots(bands, sizes.tolist()), np.cumsum(sizes) - sizes
    counts = hot.sum(axis=0)
    squares = np.add.reduceat((hot.T @ targets) ** 2 / np.maximum(counts, 1)[:, None], starts)
    freedom = np.maximum(np.add.reduceat(np.sign(counts), starts) - 1, 1)[:, None]
    return np.asarray((squares - freedom) / np.sqrt(2 * freedom))


def _trends(bands: Indices, targets: Floats) -> Floats:
    """The same for a steady rise or fall through the bands, which can be seen when it is fainter."""
    return np.asarray(((standard(bands).T @ targets) ** 2 / len(bands) - 1) / np.sqrt(2))
