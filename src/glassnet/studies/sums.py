"""Find two or three columns whose plain sum or difference is the target, such as the parts of a total.

The variance of any signed sum follows from the covariance matrix, so every combination is screened without
touching the rows. The most promising few are then checked on the rows themselves.
"""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from glassnet.studies.values import Floats, Indices, standard

MOST_UNEXPLAINED = 0.05  # of the target's variance
SHORTLIST = 40  # columns; the triples of these take a few milliseconds
CHECKED = 30
FEWEST_ROWS = 10

Terms = tuple[tuple[int, int], ...]  # column and sign


def find_sum(X: Floats, y: Floats) -> Terms | None:
    """The fewest columns of X that add up to y, give or take a constant."""
    screens = [_Screen(*filled) for filled in _without_gaps(X, y) if filled[1].std() > 0]
    for size in (2, 3):
        found = []
        for terms in {terms for screen in screens for terms in screen.promising(size)}:
            columns, signs = zip(*terms, strict=True)
            parts = X[:, columns] * signs
            complete = ~np.isnan(parts).any(axis=1)
            miss = _miss(np.nan_to_num(parts), y)  # a blank part is either nothing, or unknown
            if len(y) / 10 <= complete.sum() < len(y):
                miss = min(miss, _miss(parts[complete], y[complete]))
            if miss <= MOST_UNEXPLAINED:
                found.append((miss, terms))
        if found:
            return min(found)[1]
    return None


def _without_gaps(X: Floats, y: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Ways to be rid of the gaps. A sum shows up clearly under at least one."""
    gaps, zeros = np.isnan(X), np.nan_to_num(X)
    yield zeros, y
    if gaps.any():
        means = zeros.sum(axis=0) / np.maximum((~gaps).sum(axis=0), 1)
        filled = np.where(gaps, means, X)
        yield filled, y
        # Keep the rows that are complete in the columns most like the target, for as long as enough are left.
        rows = np.ones(len(y), bool)
        for column in np.argsort(-np.abs(standard(filled).T @ (y - y.mean())))[:SHORTLIST]:
            if np.count_nonzero(fewer := rows & ~gaps[:, column]) >= max(FEWEST_ROWS, len(y) / 20):
                rows = fewer
        yield filled[rows], y[rows]


class _Screen:
    """The covariances of the likeliest columns, in units of the target's variance."""

    def __init__(self, X: Floats, y: Floats) -> None:
        target = (y - y.mean()) / y.std()
        self.columns = _shortlist(X, target)
        X = X[:, self.columns]
        X = (X - X.mean(axis=0)) / y.std()
        self.between, self.with_target = X.T @ X / len(y), X.T @ target / len(y)

    def promising(self, size: int) -> Iterator[Terms]:
        sets = np.array(list(combinations(range(len(self.columns)), size)), np.intp).reshape(-1, size)
        signs = np.array(list(product((1, -1), repeat=size)))
        blocks = self.between[sets[:, :, None], sets[:, None, :]].reshape(len(sets), size * size)
        spread = blocks @ (signs[:, :, None] * signs[:, None, :]).reshape(len(signs), -1).T
        unexplained = 1 - 2 * self.with_target[sets] @ signs.T + spread
        # Gaps blur this screen, so it is lenient. Ranking by gain keeps one strong column from filling it.
        alone = 1 - 2 * np.abs(self.with_target) + np.diag(self.between)
        gain = unexplained / np.maximum(alone[sets].min(axis=1, keepdims=True), 1e-12)
        passed = np.flatnonzero((unexplained < 0.6) & (gain < 0.9))
        for index in passed[np.argsort(gain.flat[passed])[:CHECKED]]:
            columns, sign = self.columns[sets[index // len(signs)]], signs[index % len(signs)]
            yield tuple(zip(columns.tolist(), sign.tolist(), strict=True))


def _miss(parts: Floats, y: Floats) -> float:
    """The share of the variance that the sum leaves, or infinity if one part does nearly as well alone."""
    if len(y) < FEWEST_ROWS or y.var() == 0 or (parts.var(axis=0) == 0).any():
        return np.inf
    miss = float((y - parts.sum(axis=1)).var() / y.var())
    if miss >= (y[:, None] - parts).var(axis=0).min() / y.var() / 3:
        return np.inf
    one_line = 1 - (np.corrcoef(y, parts.T)[0, 1:] ** 2).max()
    if miss < one_line / 3:
        return miss
    # A line through one part does nearly as well, so the sum may be luck. Real parts each count exactly once,
    # so other weights fit them no better. Near copies of one predictor pass that too, but add nothing to it.
    centred = parts - parts.mean(axis=0)
    misses = y - centred @ np.linalg.lstsq(centred, y - y.mean())[0]
    weighted = misses.var(ddof=parts.shape[1]) / y.var()
    sizes = parts.std(axis=0)
    copies = sizes.max() < 1.2 * sizes.min() and miss > 0.75 * one_line
    return miss if miss < 1.25 * weighted and not copies else np.inf


def _shortlist(X: Floats, y: Floats) -> Indices:
    """In a wide table, the columns most correlated with the target and those a joint fit leans on most."""
    if X.shape[1] <= SHORTLIST:
        return np.arange(X.shape[1])
    scaled = standard(X)
    correlated = np.argsort(-np.abs(scaled.T @ y))[:1000]
    scaled = scaled[:, correlated]
    weights = np.linalg.solve(scaled.T @ scaled + 0.01 * np.eye(len(correlated)), scaled.T @ y)
    leaned_on = correlated[np.argsort(-np.abs(weights))]
    return np.union1d(correlated[: SHORTLIST // 2], leaned_on[: SHORTLIST // 2])
