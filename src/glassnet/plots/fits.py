"""What a network or a fitted estimator predicts, beside the rows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from glassnet.engine import Network
from glassnet.errors import InputError
from glassnet.plots.style import CLASSES, MUTED, NEGATIVE, POSITIVE, SHAPES, axes, plain, ramp
from glassnet.report.views.base import Axis, axis_over
from glassnet.report.views.scores import confusion_view
from glassnet.report.views.surface import grid

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIZE = 160
MOST_NAMED_CLASSES = 20
FEW_ROWS = 5000  # with more, no corner is free for a legend, and looking for one is slow


def surface(model: Any, X: Any, y: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """The prediction over two features, with the boundary between classes and the rows on top."""
    rows, targets, (across, up) = _rows(X, y, features=2)
    outputs, classes = _answers(model, X, grid(across, up, SIZE))
    outputs = outputs.reshape(SIZE, SIZE, -1)
    ax, places = axes(ax), (across.steps(SIZE), up.steps(SIZE))
    if classes is None:
        colours = ramp(NEGATIVE, "white", POSITIVE)
        span = {"vmin": targets.min(), "vmax": targets.max()}
        ax.pcolormesh(*places, outputs[..., 0], cmap=colours, rasterized=True, **span)
        dots = ax.scatter(rows[:, 0], rows[:, 1], 22, targets, cmap=colours, edgecolors=MUTED, lw=0.5, **span)
        ax.figure.colorbar(dots, ax=ax, label=plain(getattr(y, "name", None) or "target"))
    else:
        _shade_classes(ax, outputs, across, up)
        for at, label in enumerate(classes):
            colour, marker = CLASSES[at % len(CLASSES)], SHAPES[at % len(SHAPES)]
            look: dict[str, Any] = {"s": 22, "c": colour, "marker": marker, "ec": "white", "lw": 0.5}
            ax.scatter(*rows[targets == label].T, zorder=3, label=plain(label), **look)
        if len(classes) <= MOST_NAMED_CLASSES:
            ax.legend(loc="best" if len(rows) <= FEW_ROWS else "upper right")
    ax.set(xlabel=plain(across.label), ylabel=plain(up.label))
    return ax


def curve(model: Any, X: Any, y: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """The prediction over one feature, with every miss. For two classes, it is the chance of the second."""
    rows, targets, (across,) = _rows(X, y, features=1)
    outputs, classes = _answers(model, X, np.r_[rows, across.steps(SIZE)[:, None]])
    label = getattr(y, "name", None) or "target"
    if classes is not None:
        targets, label = (targets == classes[-1]).astype(float), f"chance of {classes[-1]}"
    fitted, line = np.split(outputs[:, -1], [len(rows)])
    ax = axes(ax)
    ink = ax.xaxis.label.get_color()
    ax.vlines(rows[:, 0], fitted, targets, np.where(targets > fitted, POSITIVE, NEGATIVE).tolist(), lw=1)
    ax.plot(across.steps(SIZE), line, color=ink)
    ax.scatter(rows[:, 0], targets, 14, color=ink, zorder=3)
    ax.set(xlabel=plain(across.label), ylabel=plain(label))
    return ax


def confusion(actual: ArrayLike, predicted: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """How often each class was taken for each other. Both arguments are labels, one a row."""
    truths, answers = np.ravel(actual), np.ravel(predicted)
    if len(truths) != len(answers):
        raise InputError(f"There are {len(truths):,} actual labels and {len(answers):,} predicted ones.")
    labels, codes = np.unique(np.r_[truths, answers], return_inverse=True)
    view = confusion_view(codes[: len(truths)], codes[len(truths) :], [plain(label) for label in labels])
    counts = np.array(view.counts)
    strength = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    ax = axes(ax)
    right = np.eye(len(labels), dtype=bool)
    ax.imshow(np.where(right, strength, -strength), ramp(NEGATIVE, "white", POSITIVE), vmin=-1.6, vmax=1.6)
    if len(labels) <= MOST_NAMED_CLASSES:
        for row, column in np.argwhere(counts):
            ax.text(column, row, f"{counts[row, column]:,}", ha="center", va="center", color="#1d2430")
        long = sum(map(len, view.classes)) > 40
        ax.set_xticks(range(len(labels)), view.classes, rotation=90 if long else 0)
        ax.set_yticks(range(len(labels)), view.classes)
    ax.set(xlabel="predicted", ylabel="actual")
    return ax


def _shade_classes(ax: Axes, chances: NDArray[Any], across: Axis, up: Axis) -> None:
    """Colour each place by its likeliest class, as strongly as it leads, and draw the boundaries."""
    from matplotlib.colors import to_rgba_array

    winners = chances.argmax(axis=2)
    second, first = np.moveaxis(np.sort(chances, axis=2)[..., -2:], 2, 0)
    picture = to_rgba_array(CLASSES)[winners % len(CLASSES)]
    picture[..., 3] = 0.44 * (first - second)
    ax.imshow(picture, extent=(across.low, across.high, up.low, up.high), origin="lower", aspect="auto")
    for at in np.unique(winners)[1:]:  # the first one's edges all belong to another too
        lead = chances[..., at] - np.where(winners == at, second, first)
        ax.contour(across.steps(SIZE), up.steps(SIZE), lead, [0], colors="#1d2430", linewidths=1)


def _rows(X: Any, y: ArrayLike, features: int) -> tuple[NDArray[np.float64], NDArray[Any], list[Axis]]:
    try:
        rows = np.asarray(X, dtype=np.float64).reshape(len(X), -1)
    except ValueError:
        raise InputError("This plot needs rows whose features are all numbers.") from None
    targets = np.ravel(y)
    if rows.shape != (len(targets), features):
        raise InputError(
            f"This plot needs X shaped (rows, {features}) and one target a row, "
            f"not {rows.shape} and {len(targets):,} targets."
        )
    names = getattr(X, "columns", [f"x{at + 1}" for at in range(features)])
    return rows, targets, [axis_over(str(name), column) for name, column in zip(names, rows.T, strict=True)]


def _answers(model: Any, X: Any, places: NDArray[Any]) -> tuple[NDArray[Any], list[Any] | None]:
    """(places, outputs), with a column of chances for each class if there are classes."""
    if isinstance(model, Network):
        outputs = model.predict(places)
        if model.output == "linear":
            return outputs, None
        chances = np.c_[1 - outputs, outputs] if outputs.shape[1] == 1 else outputs
        return chances, list(range(chances.shape[1]))
    table = pd.DataFrame(places, columns=list(X.columns)) if hasattr(X, "columns") else places
    if getattr(model, "task", None) == "classification":
        return model.predict_proba(table), list(model.classes)
    if hasattr(model, "classes_"):
        return model.predict_proba(table), list(model.classes_)
    return np.reshape(model.predict(table), (len(places), -1)), None
