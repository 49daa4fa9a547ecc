"""Dealing rows into three piles: studied, held back, and sealed until the very end."""

from typing import Any, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.data.datasets import Dataset
from glassnet.experiments.edits import Pile
from glassnet.experiments.experiment import ROW_ORDER, Data
from glassnet.experiments.memory import remembered

PILES: tuple[Pile, ...] = get_args(Pile)
STUDIED, HELD_BACK, SEALED, REMOVED = range(4)
FEWEST_GROUPS = 20  # with fewer, equal rows are the table's nature and not copies


def deal(dataset: Dataset, data: Data, usable: NDArray[np.bool_], strata: NDArray[Any]) -> NDArray[np.int8]:
    """Give each row its pile. Sealed rows are drawn first, so holding more rows back never unseals one."""
    drawn_by = data.own, data.seed, data.time, data.group, usable.tobytes(), strata.tobytes()
    queue, places = remembered(
        dataset, "queue", drawn_by, lambda: _queue(dataset.frame, data, usable, strata)
    )
    sealed, held_back = round(data.sealed * len(queue)), round(data.held_back * len(queue))
    if held_back:  # at least the next turn, however many rows share it
        held_back = max(held_back, places[places >= sealed].min(initial=len(queue)) + 1 - sealed)
    set_aside = min(sealed + held_back, places[-1])
    first_held_back, first_studied = np.searchsorted(places, [min(sealed, set_aside), set_aside])
    piles = np.full(len(usable), REMOVED, np.int8)
    piles[queue[:first_held_back]] = SEALED
    piles[queue[first_held_back:first_studied]] = HELD_BACK
    piles[queue[first_studied:][: data.studied]] = STUDIED
    return piles


def _queue(
    frame: pd.DataFrame, data: Data, usable: NDArray[np.bool_], strata: NDArray[Any]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows in the order that they are drawn, and their places in that queue.

    Rows with the same turn all take the middle one's place, so that they share a pile.
    """
    turns = _turns(frame if usable.all() else frame[usable], data, strata[usable])
    order = np.argsort(turns, kind="stable")
    turns = turns[order]
    first, after = (np.searchsorted(turns, turns, side) for side in ("left", "right"))
    return np.flatnonzero(usable)[order], (first + after - 1) // 2


def _turns(frame: pd.DataFrame, data: Data, strata: NDArray[Any]) -> NDArray[np.floating[Any]]:
    """When each row is drawn: the latest first, or at random with every class spread evenly."""
    if data.time == ROW_ORDER:
        # In a table with one spell of each class, each spell is a series, and gives up its own end.
        is_sorted = np.count_nonzero(np.diff(strata)) < len(np.unique(strata))
        rows = pd.Series(np.arange(len(frame))).groupby(strata * is_sorted)
        return ((rows.rank(ascending=False) - 0.5) / rows.transform("size")).to_numpy(float)
    if data.time is not None:
        return frame[data.time].rank(method="dense", ascending=False, na_option="bottom").to_numpy(float)
    random = np.random.default_rng([data.seed, 1])  # not the stream that made the rows
    classes, order = strata.astype(np.int16), np.argsort(random.random(len(frame)))
    order = order[np.argsort(classes[order], kind="stable")]
    sizes, ranks = np.bincount(classes), np.empty(len(frame))
    class_starts = np.repeat(sizes.cumsum() - sizes, sizes)
    ranks[order] = np.arange(1, len(frame) + 1) - class_starts
    turns = (ranks - random.random(len(frame))) / sizes[classes]
    return pd.Series(turns).groupby(_groups(frame, data)).transform("first").to_numpy() if data.own else turns


def _groups(frame: pd.DataFrame, data: Data) -> NDArray[Any]:
    """Copies of a row belong together: a held-back copy of a studied row would test only memory."""
    if data.group is not None:
        return pd.factorize(frame[data.group])[0]
    counters = [name for name, column in frame.items() if column.dtype.kind in "iO" and column.is_unique]
    compared = frame.drop(columns=counters)
    if len(compared.columns):
        groups = pd.factorize(pd.util.hash_pandas_object(compared, index=False))[0]
        if groups.max() >= FEWEST_GROUPS:
            return groups
    return np.arange(len(frame))
