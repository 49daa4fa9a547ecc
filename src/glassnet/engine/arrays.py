"""Check the user's arrays and put them in the form that kernels read. Kernels check nothing themselves."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glassnet.engine.layers.base import shape_text
from glassnet.engine.layout import Layout
from glassnet.engine.losses import Loss
from glassnet.engine.machine.matrices import Floats, Matrix, integers, matrix
from glassnet.engine.records import Pile
from glassnet.errors import InputError

Places = NDArray[np.int64]

_BLOCK = 2**18  # numbers checked at once, so that there is no large temporary


@dataclass(frozen=True, eq=False)
class Rows:
    """Checked arrays, and which of their rows to use."""

    features: Floats
    targets: Floats | None
    row_weights: Floats | None
    places: Places

    @property
    def target_columns(self) -> int:
        return 0 if self.targets is None else self.targets.shape[1]

    def pile(self, order: Places | None = None) -> Pile:
        targets, weights = (
            Matrix() if each is None else matrix(each) for each in (self.targets, self.row_weights)
        )
        return Pile(
            matrix(self.features), targets, weights, integers(self.places if order is None else order)
        )

    def only(self, chosen: ArrayLike | None, name: str = "rows") -> "Rows":
        """Some of the rows. Their weights are scaled to a mean of 1, so that a batch's mean needs no more."""
        places = self.places if chosen is None else _places(chosen, len(self.features), name)
        weights = self.row_weights
        if weights is not None:
            mean = weights[places].mean(dtype=np.float64)
            if not mean > 0:
                raise InputError(f"The row weights of {name} are all zero, so there is nothing to average.")
            weights = (weights / mean).astype(np.float32)
        return Rows(self.features, self.targets, weights, places)


def unlabelled(layout: Layout, X: ArrayLike) -> Rows:
    features = _features(layout, X)
    return Rows(features, None, None, np.arange(len(features), dtype=np.int64))


def labelled(layout: Layout, loss: Loss, X: ArrayLike, y: ArrayLike, row_weights: ArrayLike | None) -> Rows:
    features = _features(layout, X)
    if not len(features):
        raise InputError("X has no rows.")
    weights = None
    if row_weights is not None:
        weights = _column(_numbers(row_weights, "row_weights"), len(features), "row_weights")
        if weights.shape[1] != 1 or weights.min() < 0:
            raise InputError("row_weights must be one number for each row, and none may be negative.")
    targets = _column(_numbers(y, "y"), len(features), "y")
    check_targets(layout, loss, targets)
    return Rows(features, targets, weights, np.arange(len(features), dtype=np.int64))


def check_targets(layout: Layout, loss: Loss, targets: Floats) -> None:
    outputs, columns = layout.outputs, targets.shape[1]
    if layout.output == "softmax" and columns == 1:
        wrong = (targets < 0) | (targets >= outputs) | (targets != np.rint(targets))
        _refuse(wrong, targets, f"labels for {outputs} classes are whole numbers from 0 to {outputs - 1}")
    elif columns != outputs:
        raise InputError(
            f"y has {columns} column{'s' * (columns != 1)}, and the network has {outputs} outputs."
        )
    elif loss.output:
        _refuse((targets < 0) | (targets > 1), targets, "targets for cross-entropy lie from 0 to 1")
        if loss.output == "softmax":
            sums = targets.sum(axis=1, keepdims=True)
            _refuse(abs(sums - 1) > 1e-3, sums, "a row's class chances must add up to 1")


def _features(layout: Layout, X: ArrayLike) -> Floats:
    array, shape = _numbers(X, "X"), layout.input_shape
    size = math.prod(shape)
    allowed = [shape, (size,), *([shape[:2]] if shape[2:] == (1,) else [])]
    if array.shape[1:] not in allowed and not (array.ndim == 1 and size == 1):
        advice = " For one row, use [row]." if array.shape in allowed else ""
        raise InputError(
            f"X is shaped ({', '.join(map(str, array.shape))}), and the network takes rows of "
            f"{shape_text(shape)}: (rows, {', '.join(map(str, shape))}).{advice}"
        )
    return array.reshape(len(array), size)


def _numbers(given: ArrayLike, name: str) -> Floats:
    if isinstance(given, np.ma.MaskedArray) and np.any(given.mask):
        raise InputError(f"{name} has masked values. Fill the gaps, or leave those rows out.")
    try:
        array = np.asarray(given)
        if array.dtype.kind not in "biufO" or array.ndim == 0:
            raise TypeError
        if array.dtype != np.float32:
            with np.errstate(over="ignore"):
                numbers = array.astype(np.float32, order="C")
        else:
            numbers = np.ascontiguousarray(array)
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must be an array of numbers, with rows of equal length. "
            "For tables with text or gaps, use NetworkRegressor or NetworkClassifier."
        ) from None
    flat = numbers.ravel()
    if not all(np.isfinite(flat[at : at + _BLOCK]).all() for at in range(0, len(flat), _BLOCK)):
        place = tuple(np.argwhere(~np.isfinite(numbers))[0].tolist())
        raise InputError(
            f"{name}[{', '.join(map(str, place))}] is {array[place]}. Every value must be a finite number "
            "under 3e38: fill the gaps, or leave those rows out."
        )
    return numbers


def _column(array: Floats, rows: int, name: str) -> Floats:
    if len(array) != rows or array.ndim > 2:
        raise InputError(f"{name} is shaped {array.shape}, and X has {rows:,} rows. They must match.")
    return array[:, None] if array.ndim == 1 else array


def _refuse(wrong: NDArray[np.bool_], values: Floats, rule: str) -> None:
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        raise InputError(f"Row {row} of y gives {values[row, column]:g}, but {rule}.")


def _places(chosen: ArrayLike, count: int, name: str) -> Places:
    array: NDArray[Any] = np.asarray(chosen)
    if array.dtype == bool and array.shape == (count,):
        array = np.flatnonzero(array)
    if (
        array.ndim != 1
        or not array.size
        or array.dtype.kind not in "iu"
        or array.min() < 0
        or array.max() >= count
    ):
        raise InputError(f"{name} must list at least one row, by numbers from 0 to {count - 1}.")
    return np.array(array, np.int64)
