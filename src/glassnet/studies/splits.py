"""Choose which rows are studied and which are held back."""

from typing import NamedTuple

import numpy as np

from glassnet.studies.timeline import time_blocks
from glassnet.studies.values import Floats, Indices, codes

FEWEST_STUDIED = 5


class Fold(NamedTuple):
    studied: Indices
    held_back: Indices


def forward_folds(times: Floats, folds: int) -> list[Fold]:
    """Each fold studies the past and holds back the stretch of time that follows it."""
    blocks = time_blocks(times, folds + 1)
    every = [
        Fold(np.flatnonzero((blocks >= 0) & (blocks < block)), np.flatnonzero(blocks == block))
        for block in range(1, blocks.max() + 1)
    ]
    return [fold for fold in every if len(fold.studied) >= FEWEST_STUDIED]


def keep_apart(folds: list[Fold], groups: Indices, seed: int) -> list[Fold]:
    """Trim forward folds, so that each studies only the past of groups that it does not hold back.

    Where the same groups run through the whole table, holding back all would leave nothing to study. So they
    take turns, and a fold holds back only as many as leave it half of its past.
    """
    turns = np.random.default_rng(seed).random(groups.max() + 1)  # the fraction breaks ties
    trimmed = []
    for past, future in folds:
        present = np.unique(groups[future])
        present = present[np.argsort(turns[present])]
        costs = np.bincount(groups[past], minlength=len(turns))[present]
        affordable = costs <= len(past) / 2
        chosen = (costs == 0) | (affordable & (np.cumsum(costs * affordable) <= len(past) / 2))
        held = present[chosen] if chosen.any() else present[[costs.argmin()]]
        turns[held] += 1
        trimmed.append(Fold(past[~np.isin(groups[past], held)], future[np.isin(groups[future], held)]))
    return trimmed


def shuffled_folds(groups: Indices, classes: Indices | None, folds: int, seed: int) -> list[Fold]:
    """Deal whole groups into folds of about equal size, with each class spread over them.

    scikit-learn's StratifiedGroupKFold does this one group at a time, which takes minutes on a large table.
    """
    groups = codes(groups)
    sizes = np.bincount(groups)
    folds = min(folds, len(sizes))
    strata = np.zeros(len(sizes), np.intp)
    if classes is not None:
        strata[groups] = classes
    order = np.random.default_rng(seed).permutation(len(sizes))
    order = order[np.argsort(strata[order], kind="stable")]

    # Large groups go first, each to the emptiest fold. The rest are dealt round like cards.
    large = sizes[order] > max(1, len(groups) / (50 * folds))
    fold_of = np.empty(len(sizes), np.intp)
    filled = np.zeros((strata.max() + 1, folds))
    for group in order[large][np.argsort(-sizes[order[large]], kind="stable")]:
        totals = filled.sum(axis=0)
        fold_of[group] = np.lexsort((totals, filled[strata[group]], totals > 0))[0]
        filled[strata[group], fold_of[group]] += sizes[group]
    emptiest_first = np.argsort(filled.sum(axis=0), kind="stable")
    fold_of[order[~large]] = np.resize(emptiest_first, np.count_nonzero(~large))

    rows = fold_of[groups]
    return [Fold(np.flatnonzero(rows != fold), np.flatnonzero(rows == fold)) for fold in range(folds)]
