"""The main picture: the network's answers, the rows on top of them, and editing those rows by hand."""

from collections.abc import Iterable
from typing import Annotated, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from glassnet.errors import InputError, unknown
from glassnet.experiments.edits import MAX_ROWS_ADDED, AddRows, Cells, MoveToPile, Number, SetRow
from glassnet.experiments.inputs import target_names
from glassnet.experiments.piles import HELD_BACK, SEALED
from glassnet.experiments.rows import spread
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.panel import Panel, command
from glassnet.lab.session.plane import Plane, cell, plane_of
from glassnet.lab.session.wording import answer_text, target_text
from glassnet.report.views.base import Points, View
from glassnet.report.views.curve import CurveView
from glassnet.report.views.pixels import PixelsView, pixels_view
from glassnet.report.views.surface import SurfaceView

GALLERY = 24
STROKE_ROWS = 60  # for a stroke right across the picture


class Exhibit(View):
    row: int
    pixels: PixelsView
    actual: str


class RowsSection(View):
    """What holds still while the network learns."""

    points: Points | None = None
    gallery: list[Exhibit] = []
    features: list[str] = []
    x: str | None = None
    y: str | None = None
    split_by: str | None = None  # a feature that has a curve for each of its labels
    split_labels: list[str] = []
    row: int
    row_held_back: bool
    row_actual: str


class PictureSection(View):
    step: int
    surface: SurfaceView | None = None
    curve: CurveView | None = None
    guesses: list[int] = []  # the class given to each picture in the gallery
    row_answer: str


def _gallery(bench: Bench) -> np.ndarray:
    rows = bench.rows
    return spread(rows.held_back if len(rows.held_back) else rows.studied, GALLERY)


class RowsInPicture(Panel):
    name = "rows"
    always_open = True

    def depends_on(self, bench: Bench) -> object:
        return bench.rows, bench.row, bench.axes

    def section(self, bench: Bench) -> RowsSection:
        rows, plane = bench.rows, plane_of(bench)
        held_back, actual = bool(rows.piles[bench.row] == HELD_BACK), target_text(rows, bench.row)
        section = RowsSection(row=bench.row, row_held_back=held_back, row_actual=actual)
        if plane:
            section.points, section.features = plane.points(rows, plane.shown(rows)), list(rows.features)
            section.x, section.y = plane.x.column.name, plane.y.column.name if plane.y else None
            if plane.split_by is not None:
                column = plane.columns[plane.split_by]
                section.split_by, section.split_labels = column.name, list(column.labels)
        elif shape := rows.picture_shape:
            section.gallery = [
                Exhibit(
                    row=row,
                    pixels=pixels_view(rows.values[row].reshape(shape)),
                    actual=target_text(rows, row),
                )
                for row in _gallery(bench).tolist()
            ]
        return section

    @command
    def choose(self, bench: Bench, row: int) -> None:
        bench.choose(row)

    @command
    def next(self, bench: Bench, back: bool = False) -> None:
        visible = np.flatnonzero(bench.rows.piles <= HELD_BACK)
        bench.choose(int(visible[(np.searchsorted(visible, bench.row) + (-1 if back else 1)) % len(visible)]))

    @command
    def axes(self, bench: Bench, x: str, y: str | None) -> None:
        for name in {x, y or x}.difference(bench.rows.features):
            raise unknown("feature", name, bench.rows.features)
        bench.axes = x, None if y == x else y

    @command
    def hold_back(self, bench: Bench, row: int) -> None:
        """Hold a studied row back, or study one that was held back."""
        bench.choose(row)
        bench.edit(
            MoveToPile(rows=(row,), pile="studied" if bench.rows.piles[row] == HELD_BACK else "held_back")
        )

    @command
    def remove(self, bench: Bench, row: int) -> None:
        bench.choose(row)
        bench.edit(MoveToPile(rows=(row,), pile="removed"))

    @command
    def relabel(self, bench: Bench, row: int) -> None:
        """Give a row the next class."""
        bench.choose(row)
        if not (classes := bench.rows.classes):
            raise InputError("This target is a number, so it has no labels. Move the point instead.")
        following = classes[(int(bench.rows.targets[row, 0]) + 1) % len(classes)]
        bench.edit(SetRow(row=row, values={bench.rows.target: following}))

    @command
    def move(self, bench: Bench, row: int, x: Number, y: Number) -> None:
        bench.choose(row)
        bench.edit(SetRow(row=row, values=_plane(bench).cells_at(x, y)), gesture=("move", row))

    @command
    def add(self, bench: Bench, x: Number, y: Number, cells: Cells | None = None) -> None:
        bench.edit(AddRows(rows=_new_rows(bench, [(x, y)], cells or {})))

    @command
    def draw(
        self,
        bench: Bench,
        stroke: Annotated[list[tuple[Number, Number]], Field(min_length=1, max_length=5000)],
        cells: Cells | None = None,
    ) -> None:
        """Add rows along a stroke. A curve over one feature replaces the rows that were under it."""
        plane, rows, gesture = _plane(bench), bench.rows, object()
        places = _along(np.array(stroke), plane)
        bench.edit(AddRows(rows=_new_rows(bench, places, cells or {})), gesture)
        if plane.y is None and len(places) > 1:
            at = plane.x.drawn(rows.values[:, plane.x.place])
            under = (at >= places[0, 0]) & (at <= places[-1, 0]) & (rows.piles <= SEALED)
            if plane.split_by is not None:
                under &= rows.values[:, plane.split_by] == bench.rows.values[-1, plane.split_by]
            bench.edit(MoveToPile(rows=tuple(np.flatnonzero(under).tolist()), pile="removed"), gesture)
        if len(rows.held_back):  # so that what was drawn is tested too
            every_fourth = range(len(rows.piles) + 2, len(bench.rows.piles), 4)
            bench.edit(MoveToPile(rows=tuple(every_fourth), pile="held_back"), gesture)


def _plane(bench: Bench) -> Plane:
    if (plane := plane_of(bench)) is None:
        raise InputError("Pictures cannot be placed on a plot.")
    return plane


def _along(stroke: NDArray[np.float64], plane: Plane) -> NDArray[np.float64]:
    """Evenly spaced places on a stroke: along its length on a surface, and from left to right on a curve."""
    widths = [side.axis.high - side.axis.low for side in (plane.x, plane.y) if side]
    if plane.y is None:
        stroke = stroke[np.argsort(stroke[:, 0])]
    moves = np.linalg.norm(np.diff(stroke[:, : len(widths)] / widths, axis=0), axis=1)
    travelled = np.concatenate([[0], moves.cumsum()])
    count = min(1 + round(STROKE_ROWS / len(widths) * travelled[-1]), MAX_ROWS_ADDED)
    stops = np.linspace(0, travelled[-1], count)
    return np.column_stack([np.interp(stops, travelled, side) for side in stroke.T])


def _new_rows(bench: Bench, places: Iterable[Any], given: Cells) -> tuple[Cells, ...]:
    """Whatever neither the place nor `given` says is copied from the chosen row."""
    plane, rows = _plane(bench), bench.rows
    known = rows.values[bench.row]
    usual = pd.DataFrame(rows.values[spread(rows.studied, 200)]).median().fillna(0)
    values = np.where(np.isnan(known), usual, known)
    cells = {column.name: cell(column, value) for column, value in zip(plane.columns, values, strict=True)}
    for name, target in zip(target_names(rows.meaning), rows.targets[bench.row], strict=True):
        cells[name] = rows.classes[int(target)] if rows.classes else float(target)
    return tuple(cells | given | plane.cells_at(x, y) for x, y in places)


class Picture(Panel):
    name = "picture"
    always_open = True

    def depends_on(self, bench: Bench) -> object:
        return bench.moment, bench.row, bench.axes

    def section(self, bench: Bench) -> PictureSection:
        rows, network, plane = bench.rows, bench.replay.run.network, plane_of(bench)
        answer = rows.predict(network, rows.X[[bench.row]])[0]
        section = PictureSection(step=bench.replay.step, row_answer=answer_text(rows, answer))
        if plane is None:
            section.guesses = rows.predict(network, rows.X[_gallery(bench)]).argmax(axis=1).tolist()
            return section
        note = ""
        if plane.is_slice:
            note = f"A slice through row {bench.row + 1:,}: the other features are held at its values."
        if plane.y is not None:
            section.surface = plane.surface(network, lines=True, note=note)
        elif len(rows.classes) > 2 or not len(shown := plane.shown(rows)):
            section.curve = plane.curve(network, note=note)
        else:
            section.curve = plane.curve(
                network, fitted=rows.predict(network, rows.X[shown])[:, -1], note=note
            )
        return section
