"""The one or two features that the picture is drawn over, and the network's answers across them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glassnet.data.encoding import DAY, Column, Features
from glassnet.engine import Network
from glassnet.experiments.cost import affordable_rows
from glassnet.experiments.edits import Cells
from glassnet.experiments.piles import HELD_BACK
from glassnet.experiments.rows import Rows, spread
from glassnet.lab.session.axes import Axes, usual_axes
from glassnet.lab.session.bench import Bench
from glassnet.report.views.base import Axis, Points, Tone, axis_over
from glassnet.report.views.curve import CurveView, Line
from glassnet.report.views.surface import SurfaceView, first_sums, grid, surface_view

MOST_POINTS = 1500
CURVE_PLACES = 120
PROBE_SIZE = 20
MOST_GRIDS = 8
SCATTER = 0.7  # of a stripe's width
STRIDES = (0.7548777, 0.5698403)  # their multiples fill a square evenly
TONES: tuple[Tone, ...] = ("negative", "positive", "third", "fourth")
_UNITS = {"time": 3600.0, "date": DAY}  # seconds are drawn as hours, and as days


@dataclass(frozen=True)
class Side:
    """A feature along one side of the picture."""

    place: int
    column: Column
    axis: Axis

    @classmethod
    def of(cls, rows: Rows, columns: tuple[Column, ...], place: int) -> Side:
        column = columns[place]
        if labels := list(column.labels):
            axis = Axis(label=column.name, low=-0.49, high=len(labels) - 0.51, labels=labels)
            return cls(place, column, axis)
        values = rows.values[:, place]
        # Counted from the first date, because points travel as 32-bit numbers, which would blur the hours.
        since = float(np.nan_to_num(np.fmin.reduce(values))) if column.type == "date" else None
        axis = axis_over(column.name, (values - (since or 0)) / _UNITS.get(column.type, 1))
        axis.clock, axis.days_since = column.type == "time", since
        return cls(place, column, axis)

    def drawn(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.asarray((values - (self.axis.days_since or 0)) / _UNITS.get(self.column.type, 1))

    def scattered(self, rows: Rows, numbers: NDArray[np.intp], stride: float) -> NDArray[Any]:
        """Rows of one category are spread across its stripe, each to a place that its number decides."""
        room = SCATTER if self.column.labels else 0
        return np.asarray(self.drawn(rows.values[numbers, self.place]) + room * (numbers * stride % 1 - 0.5))

    def value(self, drawn: Any) -> Any:
        if self.column.labels:
            return np.clip(np.round(drawn), 0, len(self.column.labels) - 1)
        return np.asarray(drawn, np.float64) * _UNITS.get(self.column.type, 1) + (self.axis.days_since or 0)


class Plane:
    """With `y`, a surface over two features; without, a curve over one. The rest are held at one row's."""

    def __init__(self, rows: Rows, axes: Axes | None, through: NDArray[Any]) -> None:
        self.rows, self.through, self.columns = rows, through.copy(), rows.columns
        x, y = axes if axes and {*axes} <= {*rows.features, None} else usual_axes(rows)
        self.x = Side.of(rows, self.columns, rows.features.index(x))
        self.y = None if y is None else Side.of(rows, self.columns, rows.features.index(y))
        others = [place for place, name in enumerate(rows.features) if name not in (x, y)]
        # One other feature with a few labels, such as rain, gets a curve for each label.
        few = y is None and len(others) == 1 and 0 < len(self.columns[others[0]].labels) <= len(TONES)
        self.split_by = others[0] if few and len(rows.classes) <= 2 else None
        self._held = others if self.split_by is None else []
        self.is_slice = bool(self._held)
        self.target_axis = axis_over(rows.target, rows.targets[:, 0], margin=0.12)
        if rows.classes:
            whose = rows.classes[1] if len(rows.classes) == 2 else "each class"
            self.target_axis = Axis(label=f"chance of {whose}", low=-0.06, high=1.06)
        self._colour_span = None if rows.classes else _most_of(rows.targets[spread(rows.studied, 500), 0])
        self._made: dict[tuple[int, int | None], Features] = {}

    def passes_through(self, row: NDArray[Any]) -> bool:
        return np.array_equal(self.through[self._held], row[self._held], equal_nan=True)

    def inputs(self, size: int, label: int | None = None) -> Features:
        """The network's inputs at evenly spaced places: size² of them on a surface."""
        if (size, label) not in self._made:
            if len(self._made) >= MOST_GRIDS:
                self._made.clear()
            self._made[size, label] = self._inputs(size, label)
        return self._made[size, label]

    def _inputs(self, size: int, label: int | None) -> Features:
        sides = [self.x] if self.y is None else [self.x, self.y]
        places = self.x.axis.steps(size)[:, None] if self.y is None else grid(self.x.axis, self.y.axis, size)
        values = np.tile(self.through, (len(places), 1))
        for side, drawn in zip(sides, places.T, strict=True):
            values[:, side.place] = side.value(drawn)
        if label is not None:
            values[:, self.split_by] = label
        return self.rows.inputs_for(values)

    def probe(self, network: Network) -> Features:
        """Where each unit's own picture is taken. A large network's units are small, and get fewer places."""
        return self.inputs(math.isqrt(affordable_rows(network, 1e8, fewest=8**2, most=PROBE_SIZE**2)))

    def surface(
        self, network: Network, size: int = 56, *, lines: bool = False, note: str = ""
    ) -> SurfaceView:
        assert self.y is not None
        lines = lines and not (
            self.x.column.labels or self.y.column.labels
        )  # they would only trace the stripes
        size = math.isqrt(affordable_rows(network, 1e8, fewest=12**2, most=size**2))
        return surface_view(
            self.rows.predict(network, self.inputs(size)),
            self.x.axis,
            self.y.axis,
            classes=self.rows.classes,
            span=self._colour_span,
            sums=first_sums(network, self.inputs(PROBE_SIZE)) if lines else None,
            note=note,
        )

    def curve(self, network: Network, *, fitted: Any = (), note: str = "") -> CurveView:
        classes = self.rows.classes
        if self.split_by is not None:
            column = self.columns[self.split_by]
            names = [f"{column.name}: {text}" for text in column.labels]
            heights = [
                self.rows.predict(network, self.inputs(CURVE_PLACES, at))[:, -1] for at in range(len(names))
            ]
        else:
            answers = self.rows.predict(network, self.inputs(CURVE_PLACES))
            names, heights = (classes, list(answers.T)) if len(classes) > 2 else ([""], [answers[:, -1]])
        tones: tuple[Tone, ...] = TONES if len(names) > 1 else ("ink",)
        lines = [
            Line(label=name, y=y, tone=tones[at % len(tones)], dashed=at >= len(tones))
            for at, (name, y) in enumerate(zip(names, heights, strict=True))
        ]
        if self.split_by is not None and not classes:
            classes = names  # so that each point takes the colour of its curve
        return CurveView(
            x=self.x.axis, y=self.target_axis, lines=lines, fitted=fitted, classes=classes, note=note
        )

    def shown(self, rows: Rows) -> NDArray[np.intp]:
        """The rows to draw. Sealed ones stay out of sight, and a gap has no place to be drawn."""
        sides = [side.place for side in (self.x, self.y) if side]
        placed = np.isfinite(rows.values[:, sides]).all(axis=1) & (rows.piles <= HELD_BACK)
        first, added = np.split(np.flatnonzero(placed), [placed[: len(self.rows.piles)].sum()])
        return np.concatenate([spread(first, MOST_POINTS), added])

    def points(self, rows: Rows, shown: NDArray[np.intp]) -> Points:
        targets = rows.targets[shown, 0]
        heights = np.ones_like(targets) if len(rows.classes) > 2 else targets
        return Points(
            x=self.x.scattered(rows, shown, STRIDES[0]),
            y=heights if self.y is None else self.y.scattered(rows, shown, STRIDES[1]),
            target=targets if self.split_by is None or rows.classes else rows.values[shown, self.split_by],
            held_back=rows.piles[shown] == HELD_BACK,
            rows=shown,
        )

    def cells_at(self, x: float, y: float) -> Cells:
        """What a place in the picture says about a row."""
        cells = {self.x.column.name: cell(self.x.column, self.x.value(x))}
        if self.y is not None:
            cells[self.y.column.name] = cell(self.y.column, self.y.value(y))
        elif not self.rows.classes:
            cells[self.rows.target] = float(f"{y:.5g}")
        elif len(self.rows.classes) == 2:  # the height is the chance of the second
            cells[self.rows.target] = self.rows.classes[int(y > 0.5)]
        return cells


def _most_of(targets: NDArray[np.float64]) -> tuple[float, float]:
    """A range without the extremes, which would leave every other row the same grey."""
    low, high = np.quantile(targets, [0.02, 0.98])
    return (low, high) if low < high else (targets.min() - 0.5, targets.max() + 0.5)


def cell(column: Column, value: float) -> float | str:
    """A value as an edit records it. Seven digits keep links short."""
    if column.labels:
        return column.labels[int(np.clip(np.nan_to_num(value), 0, len(column.labels) - 1))]
    return float(round(value) if column.type == "date" else f"{value:.7g}")


def plane_of(bench: Bench) -> Plane | None:
    """The plane through the chosen row, or None for pictures. It is made again only when that changes."""
    rows = bench.replay.first_rows  # so that the axes hold still while points are moved
    if rows.picture_shape:
        return None
    through = bench.rows.values[bench.row]
    plane: Plane | None = bench.cache.get("plane")
    same = plane and plane.rows is rows and bench.cache["axes"] == bench.axes
    if plane is None or not same or not plane.passes_through(through):
        plane = Plane(rows, bench.axes, through)
        bench.cache.update(plane=plane, axes=bench.axes)
    return plane
