"""What the studied rows looked like, so that a row unlike any of them can be flagged."""

from collections.abc import Sequence
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from glassnet.data.cells.labels import UNSEEN
from glassnet.data.encoding import Column, Features
from glassnet.data.encoding_fit import content_order
from glassnet.data.encoding_operations import NO_BOUND, Description, Indices, Positives, Values

MARGIN = 0.1  # of a column's range: a new row may set a small record without being strange
_MOST_JOINT_COLUMNS = 60
_SAMPLE = 20_000
_MOST_REASONS = 3

PICTURE_MEASURES = tuple(Column(name=name, type="number") for name in ("brightness", "contrast", "grain"))


class Cloud(Description):
    """How the numbers vary together. 2 m is a usual height and 40 kg a usual weight, but not in one row."""

    sources: Indices
    center: tuple[float, ...]
    scale: Positives
    whitening: tuple[tuple[float, ...], ...]  # turns the cloud of studied rows into a ball
    radius: float

    @model_validator(mode="after")
    def _square(self) -> Self:
        sizes = {len(self.center), len(self.scale), len(self.whitening), *map(len, self.whitening)}
        if sizes != {len(self.sources)} or not self.sources:
            raise ValueError("its lists differ in length")
        return self

    def distances(self, values: Values) -> Values:
        """Each row's Mahalanobis distance from the middle; NaN for a row with a gap."""
        with np.errstate(all="ignore"):
            standard = (values[:, self.sources] - self.center) / self.scale
            distances: Values = np.linalg.norm(standard @ np.array(self.whitening), axis=1)
        return distances


class Familiar(Description):
    """For each column: the range of its values, whether it had gaps, and whether its labels are all known."""

    low: tuple[float, ...]
    high: tuple[float, ...]
    gaps: tuple[bool, ...]
    cloud: Cloud | None = None

    def fits(self, columns: int) -> bool:
        lengths = {len(self.low), len(self.high), len(self.gaps)}
        return lengths == {columns} and (self.cloud is None or max(self.cloud.sources) < columns)

    def reasons(self, columns: Sequence[Column], values: Values) -> NDArray[np.object_]:
        """Why each row is unusual; "" for an ordinary one."""
        reasons = np.full(len(values), "", dtype=object)
        counts = np.zeros(len(values), dtype=np.int64)

        def flag(rows: NDArray[np.bool_], reason: str) -> None:
            if rows.any():
                reasons[rows & (counts > 0) & (counts < _MOST_REASONS)] += "; "
                reasons[rows & (counts < _MOST_REASONS)] += reason
                counts[rows] += 1

        for index, column in enumerate(columns):
            cells, name = values[:, index], column.name
            if column.type == "category":
                flag(cells < self.low[index], f"{name} has a label or gap that was not studied")
                continue
            less, more = ("earlier", "later") if column.type in ("date", "time") else ("lower", "higher")
            flag(cells < self.low[index], f"{name} is {less} than any studied")
            flag(cells > self.high[index], f"{name} is {more} than any studied")
            if not self.gaps[index]:
                flag(np.isnan(cells), f"{name} is missing, and never was in the studied rows")
        if self.cloud:
            far = self.cloud.distances(values) > self.cloud.radius
            flag(far & (counts == 0), "no studied row combines its numbers like this")
        return reasons


def fit_familiar(columns: Sequence[Column], values: Values) -> Familiar:
    bounds = [_bounds(column, values[:, index]) for index, column in enumerate(columns)]
    low, high = zip(*bounds, strict=True)
    gaps = tuple(np.asarray(np.isnan(values).any(axis=0)).tolist())
    return Familiar(low=low, high=high, gaps=gaps, cloud=_fit_cloud(columns, values))


def measure_pictures(pixels: Features) -> Values:
    """`PICTURE_MEASURES` for each picture: enough to tell a blank, inverted or noisy one."""
    axes = (1, 2, 3)
    grain = np.abs(np.diff(pixels, axis=2, prepend=pixels[:, :, :1])).mean(axis=axes)
    return np.stack([pixels.mean(axis=axes), pixels.std(axis=axes), grain], axis=1).astype(np.float64)


def _bounds(column: Column, cells: Values) -> tuple[float, float]:
    known = cells[np.isfinite(cells)]
    if not len(known):
        return -NO_BOUND, NO_BOUND
    least, most = float(known.min()), float(known.max())
    if column.type == "category":
        # Where over a twentieth of the studied rows had a label of their own, so will the new rows.
        return (UNSEEN if np.mean(known == UNSEEN) > 0.05 else 0), most
    margin = MARGIN * (most - least) + 1e-6 * max(abs(least), abs(most)) * (column.type == "number")
    return max(least - margin, -NO_BOUND), min(most + margin, NO_BOUND)


def _fit_cloud(columns: Sequence[Column], values: Values) -> Cloud | None:
    sample = values[:: -(-len(values) // _SAMPLE)]
    order = content_order(values, [column.name for column in columns])
    numbers = [index for index in order if columns[index].type == "number"]
    usable = (i for i in numbers if np.mean(np.abs(sample[:, i]) < 1e100) > 0.95)
    sources = tuple(islice((i for i in usable if len(np.unique(sample[:, i])) > 5), _MOST_JOINT_COLUMNS))
    whole = sample[:, sources]
    whole = whole[(np.abs(whole) < 1e100).all(axis=1)]
    if len(sources) < 2 or len(whole) < 10 * len(sources):
        return None
    center, scale = whole.mean(axis=0), whole.std(axis=0)
    scale[scale == 0] = 1.0
    standard = (whole - center) / scale
    variances, directions = np.linalg.eigh(standard.T @ standard / len(whole))
    whitening = directions / np.sqrt(variances + 1e-3)  # the floor forgives rounding in columns that add up
    radius = 1.25 * float(np.linalg.norm(standard @ whitening, axis=1).max())
    return Cloud(
        sources=sources,
        center=center.tolist(),
        scale=scale.tolist(),
        whitening=whitening.tolist(),
        radius=radius,
    )
