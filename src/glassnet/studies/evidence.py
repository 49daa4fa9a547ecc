"""Intervals for scores, and the test that says which contenders cannot be told from the best.

Contenders are compared row by row, since five fold means are too few to show anything on a small table.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from glassnet.studies.metrics import Metric
from glassnet.studies.plan import Plan
from glassnet.studies.values import Floats, Indices, codes

FALSE_CLAIMS = 0.05
TIME_BLOCKS = 10
FEWEST_ALONE = 10  # rows for a fold to have an R² of its own; half as many of each class for an AUC
RECENT_SHARES = (0.005, 0.05, 0.25)
RECENT_DOUBT = 0.1  # a second hurdle, so it can be lower than the first


@dataclass(frozen=True)
class HeldBack:
    """The held-back rows of every fold, end to end. Predictions are arrays in the same order."""

    rows: Indices
    folds: Indices
    y: NDArray[Any]
    clusters: Indices  # rows that move together, and so count as one piece of evidence
    independent: int  # the groups of rows; in a time split with no entities, the rows
    entities: Indices | None = None  # in a time split, a second way in which rows move together

    @classmethod
    def of(cls, plan: Plan, folds: Sequence[int] | None = None) -> "HeldBack":
        parts = [plan.folds[fold].held_back for fold in folds or range(len(plan.folds))]
        rows = np.concatenate(parts)
        clusters = plan.groups[rows]
        if plan.times is not None:
            # Rows with the same time, such as a year, follow each other as they do in the table.
            clusters = np.argsort(np.argsort(plan.times[rows], kind="stable")) * TIME_BLOCKS // len(rows)
        numbers = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        clusters = codes(clusters) if np.ptp(clusters) else np.arange(len(rows))
        if plan.times is None:
            return cls(rows, numbers, plan.y[rows], clusters, clusters.max() + 1)
        if plan.group is None or not np.ptp(entities := codes(plan.groups[rows])):
            return cls(rows, numbers, plan.y[rows], clusters, len(rows))
        return cls(rows, numbers, plan.y[rows], clusters, entities.max() + 1, entities)

    def per_row(self, metric: Metric, predicted: Floats) -> Floats:
        cuts = np.flatnonzero(np.diff(self.folds)) + 1
        folds = np.split(self.y, cuts), np.split(predicted, cuts)
        if metric.pool is None or all(map(self._can_be_scored_alone, folds[0])):
            return np.concatenate(list(map(metric.per_row, *folds)))
        parts = np.concatenate(list(map(metric.parts, *folds)))
        values = metric.pool(self.y, parts)  # every row counts alike, so undo the weight that `mean` gives it
        return np.asarray(values.mean() + (values - values.mean()) / (len(values) * self._weights()))

    def mean(self, values: Floats) -> float:
        """The mean of the folds' means."""
        return float(self._weights() @ values)

    def margin(self, values: Floats, tail: float) -> float:
        """How far the mean could be from the truth by luck, all but `tail` of the time in each direction."""
        return max(self._margin(pulls, tail) for pulls in self._pulls(values))

    def least_gain(self, gaps: Floats, tail: float, widening: float = 1) -> float:
        """The mean gap, less what luck could have added to it.

        A model with one disastrous miss would escape a plain t-test, because that miss swells the margin as
        much as the gap. Forgiving it its worst misses can only shrink the true gap, so that is tried too.
        """
        return self.mean(gaps) - max(self._luck(pulls, tail, widening) for pulls in self._pulls(gaps))

    def interval(self, metric: Metric, values: Floats) -> tuple[float, float]:
        mean, margin = self.mean(values), self.margin(values, 0.025)
        if metric.is_share and np.isclose(mean, 1):  # no miss so far does not mean none ever
            margin = 3 / len(values)
        return max(mean - margin, metric.bounds[0]), min(mean + margin, metric.bounds[1])

    def _can_be_scored_alone(self, y: NDArray[Any]) -> bool:
        if y.dtype.kind == "f":
            return len(y) >= FEWEST_ALONE and bool(np.ptp(y))
        return bool(np.bincount(y, minlength=self.y.max() + 1).min() >= FEWEST_ALONE // 2)

    def _pulls(self, values: Floats) -> list[Floats]:
        """How far each cluster pulls the mean, for each way of clustering the rows."""
        pulls = self._weights() * (values - self.mean(values))
        ways = (self.clusters, self.entities)
        return [np.asarray(np.bincount(way, pulls)) for way in ways if way is not None]

    def _luck(self, pulls: Floats, tail: float, widening: float) -> float:
        descending, bounds = np.sort(pulls)[::-1], []
        for forgiven in {0, int(len(pulls) >= TIME_BLOCKS), len(pulls) // 200, len(pulls) // 50}:
            capped = np.minimum(pulls, descending[forgiven])
            bounds.append(widening * self._margin(capped - capped.mean(), tail) - capped.sum())
        return float(min(bounds))

    def _weights(self) -> Floats:
        sizes = np.bincount(self.folds)
        return np.asarray(1 / (len(sizes) * sizes[self.folds]))

    def _margin(self, pulls: Floats, tail: float) -> float:
        pieces = len(pulls)
        if self.y.dtype.kind != "f":  # where one class is nearly all, the few other rows are the evidence
            others = len(self.y) - np.bincount(self.y).max()
            pieces = min(pieces, others) if others < len(self.y) / 4 else pieces
        pieces = max(pieces, 2)
        return float(stdtrit(pieces - 1, 1 - tail) * np.sqrt(pulls @ pulls * pieces / (pieces - 1)))


def recent_guesses(plan: Plan) -> list[Floats]:
    """In a time split, held-back predictions that only repeat the level of the latest studied rows.

    A target that merely wanders stays near where it last was, and a model that knows the date can profit
    from that without having learned anything.
    """
    if plan.times is None:
        return []
    classes = len(plan.classes)
    guesses: dict[float, list[Floats]] = {share: [] for share in RECENT_SHARES}
    for studied, held_back in plan.folds:
        past = plan.y[studied[np.argsort(plan.times[studied], kind="stable")]]
        for share, folds in guesses.items():
            recent = past[-math.ceil(share * len(past)) :]
            if classes:
                level = (np.bincount(recent, minlength=classes) + 1) / (len(recent) + classes)
            else:
                level = recent.mean()
            folds.append(np.full((len(held_back), *np.shape(level)), level))
    return [np.concatenate(folds) for folds in guesses.values()]


def best_and_tied(
    held: HeldBack, losses: dict[str, Floats], guesses: Sequence[Floats] = (), bold: bool = False
) -> tuple[str, list[str]]:
    """From each contender's per-row losses, simplest first: the best, and all not clearly worse.

    `guesses` holds the losses of other ways to guess. To beat guessing, a model must get ahead of those too.
    `bold` is for a metric such as AUC, which charges nothing for confidence in a pattern that is only luck.
    """
    best = min(losses, key=lambda name: held.mean(losses[name]))
    tail = FALSE_CLAIMS / (len(losses) - 1)  # any of the others could have been the lucky one

    def beats(name: str, other: Floats, tail: float, widening: float = 1) -> bool:
        return held.least_gain(other - losses[name], tail, widening) > 1e-12 * abs(held.mean(other))

    def beats_guessing(name: str) -> bool:
        ahead = all(beats(name, guess, RECENT_DOUBT) for guess in guesses)
        # With a dozen independent rows, even a model of noise is trained luckily now and then.
        return ahead and beats(name, losses["baseline"], tail, math.sqrt(1 + bold + 4 / held.independent))

    def beaten(name: str) -> bool:
        if name == "baseline":  # a steady model may beat it beyond doubt where an erratic best does not
            return any(map(beats_guessing, losses))
        # Rows show the luck of testing but not the luck of training, which is about as large again.
        # Guessing has next to none of that.
        return beats(best, losses[name], tail, 1 if best == "baseline" else math.sqrt(2))

    return best, [name for name in losses if not beaten(name)]
