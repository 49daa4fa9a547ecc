"""Marking a network's answers on one pile of rows, in the target's own units."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glassnet.engine import Network
from glassnet.experiments.cost import affordable_rows
from glassnet.experiments.rows import Indices, Rows, spread

MOST_MARKED = 20_000
INPUTS_AT_ONCE = 500_000  # few enough to stay in the cache
ROOTED = "root mean squared miss"  # its rows' numbers are squares, and the root is taken of their mean
LEAST_CHANCE = 1e-7  # float32 rounds smaller chances to nothing


@dataclass(frozen=True)
class Marks:
    rows: Indices
    actual: NDArray[np.float64]  # numbers, or class numbers
    answers: NDArray[np.float64]  # (rows, 1) numbers, or (rows, classes) chances

    @property
    def misses(self) -> NDArray[np.float64]:
        """Actual − predicted. With many classes: the chance that the right class was not given."""
        if self.answers.shape[1] <= 2:
            return self.actual - self.answers[:, -1]
        return 1 - self._chance_of_truth

    def measures(self) -> dict[str, NDArray[np.float64] | NDArray[np.bool_]]:
        """One number a row for each score; the first is the headline."""
        if self.answers.shape[1] == 1:
            with np.errstate(over="ignore"):
                return {"mean miss": np.abs(self.misses), ROOTED: self.misses**2}
        return {
            "accuracy": self.answers.argmax(axis=1) == self.actual,
            "log loss": -np.log(np.maximum(self._chance_of_truth, LEAST_CHANCE)),
        }

    @property
    def headline(self) -> float | None:
        return float(next(iter(self.measures().values())).mean()) if len(self.rows) else None

    @property
    def _chance_of_truth(self) -> NDArray[np.float64]:
        return np.take_along_axis(self.answers, self.actual.astype(int)[:, None], axis=1)[:, 0]


def mark(network: Network, rows: Rows, pile: Indices) -> Marks:
    chosen = spread(pile, affordable_rows(network, 5e8, fewest=200, most=MOST_MARKED))
    if not len(chosen):
        return Marks(chosen, np.empty(0), np.empty((0, len(rows.classes) or 1)))
    parts = np.array_split(chosen, min(len(chosen), 1 + len(chosen) * rows.X[0].size // INPUTS_AT_ONCE))
    answers = np.concatenate([rows.predict(network, rows.X.take(part, axis=0)) for part in parts])
    return Marks(chosen, rows.targets[chosen, 0], answers)


def mark_baseline(rows: Rows, pile: Indices) -> Marks:
    """The answers of a rule that ignores the features: the studied rows' mean, or their class shares."""
    studied = rows.targets[rows.studied, 0]
    if rows.classes:
        answer = np.bincount(studied.astype(int), minlength=len(rows.classes)) / len(studied)
    else:
        answer = studied.mean(keepdims=True)
    return Marks(pile, rows.targets[pile, 0], np.tile(answer, (len(pile), 1)))
