"""Which features the picture is drawn over, until the learner chooses."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from glassnet.experiments.rows import Rows, spread

Axes = tuple[str, str | None]  # across, and up. With one feature, the prediction goes up

SAMPLE = 1000
BINS = 6
FEW_VALUES = 8  # a feature with fewer draws the rows in stripes, one on top of another

_CHOSEN: WeakKeyDictionary[Rows, Axes] = WeakKeyDictionary()


def usual_axes(rows: Rows) -> Axes:
    """The numbers, or if there are more than two, the two that say most about the studied rows' target."""
    if rows not in _CHOSEN:
        numbers = [place for place, column in enumerate(rows.columns) if not column.labels]
        places = numbers or list(range(len(rows.columns)))
        if len(places) > 2:
            sample = spread(rows.studied, SAMPLE)
            targets = (
                np.eye(len(rows.classes))[rows.y[sample].astype(int)] if rows.classes else rows.y[sample]
            )
            moved, spreads = _merits(rows.values[sample][:, places], targets - targets.mean(axis=0))
            places = [places[at] for at in np.lexsort((-moved, ~spreads))]
        _CHOSEN[rows] = rows.features[places[0]], rows.features[places[1]] if len(places) > 1 else None
    return _CHOSEN[rows]


def _merits(features: NDArray[Any], targets: NDArray[Any]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """For each feature: how far the target's mean moves between its bins, and if it spreads the rows out."""
    in_order, known = np.sort(features, axis=0), ~np.isnan(features)  # gaps are sorted last
    edges = np.take_along_axis(in_order, np.outer(range(1, BINS), known.sum(axis=0) - 1) // BINS, axis=0)
    bins = np.where(known, (features > edges[:, None]).sum(axis=0, dtype=np.int8), -1)

    def pull(members: NDArray[np.bool_]) -> NDArray[np.float64]:
        sums = members.T.astype(np.float64) @ targets.reshape(len(targets), -1)
        return np.asarray((sums**2).sum(axis=1) / np.maximum(members.sum(axis=0), 1))

    moved = np.sum([pull(bins == at) for at in range(BINS)], axis=0) - pull(known)
    return moved, (in_order[1:] > in_order[:-1]).sum(axis=0) + 1 >= FEW_VALUES
