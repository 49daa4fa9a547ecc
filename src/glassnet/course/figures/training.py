"""One training run, which the learner can play, scrub and change."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from glassnet.course.drawing import (
    ChartPanel,
    ConfusionPanel,
    CurvePanel,
    DiagramPanel,
    Drawing,
    EmbeddingPanel,
    GalleryPanel,
    Panel,
    Panels,
    SurfacePanel,
    reading,
)
from glassnet.course.figures.base import Number
from glassnet.course.figures.fits import Canvas
from glassnet.course.figures.recipe import Recipe, dead_share, prepared, score, scored, stops_up_to
from glassnet.data.encoding import Encoding
from glassnet.engine import Network
from glassnet.errors import InputError
from glassnet.experiments.edits import AddRows, Edit, SetRow
from glassnet.experiments.experiment import Experiment
from glassnet.experiments.replay import Replay
from glassnet.experiments.rows import Rows
from glassnet.report.pictures.embedding import embedding_views
from glassnet.report.pictures.galleries import GalleryView, mistakes_gallery, weights_gallery
from glassnet.report.pictures.sketch import Picture
from glassnet.report.views.chart import ChartView, Mark, Series
from glassnet.report.views.diagram import diagram_view
from glassnet.report.views.pixels import pixels_view
from glassnet.report.views.scores import confusion_view

EXAMPLES = 30

Place = tuple[Number, Number]
Stroke = Annotated[tuple[Place, ...], Field(max_length=2000)]


@dataclass(frozen=True, eq=False)
class Moment:
    experiment: Experiment
    network: Network
    rows: Rows
    scores: dict[str, tuple[float, float]]  # by measure: on studied rows, and on held-back rows


class TrainingFigure(Recipe):
    gestures: ClassVar = ("added", "drawn")

    show: tuple[str, ...] = ("fit", "progress")
    step: int | None = Field(default=None, ge=0)
    lines: bool = False
    log_steps: bool = False
    added: tuple[Place, ...] = Field(default=(), max_length=50)
    added_at: int | None = Field(default=None, ge=0)
    drawable: bool = False
    drawn: Stroke = ()

    def stops(self) -> list[int]:
        return stops_up_to(self.steps)

    def edits(self) -> list[Edit]:
        """A drawn curve moves the rows under it. An added point disagrees with its nearest neighbour."""
        rows = prepared(self.experiment().data)
        edits: list[Edit] = []
        if (self.drawable or self.drawn) and rows.features != ("x",):
            raise InputError('A curve can be drawn only on data with one feature, such as "wave".')
        if self.added_at is not None and not (Canvas(rows).is_plane and rows.classes):
            raise InputError('Points can be added only to two features and classes, such as "rings".')
        if self.drawn:
            x, y = np.array(sorted(self.drawn)).T
            heights = np.interp(rows.values[:, 0], x, y)
            edits += [SetRow(row=row, values={"y": height}) for row, height in enumerate(heights.tolist())]
        for x1, x2 in self.added if self.added_at is not None else ():
            nearest = np.linalg.norm(rows.values - [x1, x2], axis=1).argmin()
            label = rows.classes[int(rows.targets[nearest, 0]) - 1]
            edits.append(AddRows(step=self.added_at or 0, rows=({"x1": x1, "x2": x2, "label": label},)))
        return edits

    def draw(self) -> Drawing:
        film = _film(self.model_copy(update={"step": None, "show": (), "lines": False, "log_steps": False}))
        so_far = [moment for moment in film if self.step is None or moment.experiment.step <= self.step]
        now = so_far[-1]
        network, rows = now.network, now.rows
        measure = self.measure(rows)
        panels: Panels = {
            "fit": lambda: self._fit(so_far),
            "progress": lambda: self._progress(so_far, measure),
            "loss": lambda: self._progress(so_far, "loss"),
            "network": lambda: _diagram(now),
            "confusion": lambda: _confusion(now),
            "examples": lambda: GalleryPanel(view=_examples(rows), wide=True),
            "weights": lambda: GalleryPanel(view=weights_gallery(network, _pictures(rows).shape[1:])),
            "mistakes": lambda: GalleryPanel(
                view=mistakes_gallery(network, _pictures(rows), rows.y[rows.held_back], rows.classes)
            ),
            "embedding": lambda: EmbeddingPanel(view=embedding_views(network, _categories(rows))[0]),
        }
        studied, held_back = now.scores[measure]
        losses = [moment.scores["loss"][1] for moment in film]
        lowest = film[int(np.argmin(np.nan_to_num(losses, nan=np.inf)))]
        readings = {
            "step": reading("Step", now.experiment.step, 0),
            "parameters": reading("Parameters", network.parameter_count, 0),
            "studied_rows": reading("Rows studied", len(rows.studied), 0),
            "held_back_rows": reading("Rows held back", len(rows.held_back), 0),
            "studied": scored(measure, "studied", studied),
            "held_back": scored(measure, "held back", held_back),
            "held_back_loss": reading("Loss, held back", now.scores["loss"][1], 3),
            "best_step": reading("Step with the least held-back loss", lowest.experiment.step, 0),
            "won_over": reading("Added points that it now agrees with", _won_over(now), 0),
            "dead": reading("Dead units", dead_share(network, rows), "%"),
        }
        return self.drawing(panels, readings, now.experiment)

    def _fit(self, so_far: list[Moment]) -> Panel:
        canvas = Canvas(so_far[-1].rows)
        panel = canvas.panel(so_far[-1].network, lines=self.lines)
        if isinstance(panel, SurfacePanel) and self.added_at is not None:
            panel.adds = "added"
            panel.selected = len(canvas.rows.piles) - 1 if so_far[-1].experiment.edits else None
        if isinstance(panel, CurvePanel) and self.drawable:
            panel.draws = "drawn"
        return panel

    def _progress(self, so_far: list[Moment], measure: str) -> ChartPanel:
        so_far = so_far[self.log_steps :] or so_far  # a log scale has no place for step 0
        steps = [moment.experiment.step for moment in so_far]
        scores = np.array([moment.scores[measure] for moment in so_far]) * (
            100 if measure == "accuracy" else 1
        )
        lines = [Series(label="studied", x=steps, y=scores[:, 0])]
        if len(so_far[-1].rows.held_back):
            lines.append(Series(label="held back", x=steps, y=scores[:, 1], tone="positive", dashed=True))
        marks = [Mark(x=self.added_at, label="point added")] if self.added and self.added_at else []
        label = "accuracy, %" if measure == "accuracy" else measure
        view = ChartView(
            x_label="step",
            y_label=label,
            series=lines,
            marks=marks,
            log_x=self.log_steps and steps[0] > 0,
            span=(50, 100) if measure == "accuracy" else (0, 0),  # or a stalled run would fill the chart
        )
        return ChartPanel(view=view, x_max=self.steps)


@lru_cache(maxsize=48)
def _film(figure: TrainingFigure) -> list[Moment]:
    """Train once and keep the network at each stop, so that scrubbing costs no training."""
    figure.check_size()
    experiment = figure.experiment(figure.edits())
    replay = Replay(experiment, rows=prepared(experiment.data), charted=False)
    film = []
    for stop in figure.stops():
        replay.advance(stop - replay.step)
        network, rows = replay.run.network, replay.rows
        scores: dict[str, tuple[float, float]] = {
            measure: (
                score(measure, network, rows, rows.studied),
                score(measure, network, rows, rows.held_back),
            )
            for measure in ("loss", figure.measure(rows))
        }
        film.append(Moment(replay.experiment, network.copy(), rows, scores))
        if replay.run.stop:
            break
    return film


def _diagram(now: Moment) -> DiagramPanel:
    canvas, rows = Canvas(now.rows), now.rows
    outputs = rows.classes if len(rows.classes) > 2 else [rows.target]
    if canvas.is_plane or not canvas.is_drawable:
        probe = canvas.over(20) if canvas.is_plane else None
        return DiagramPanel(
            view=diagram_view(now.network, inputs=rows.input_names, outputs=outputs, probe=probe)
        )
    probe = canvas.along(canvas.axes()[0].steps(40))
    view = diagram_view(
        now.network, inputs=rows.input_names, outputs=outputs, probe=probe, probe_shape="line"
    )
    return DiagramPanel(view=view)


def _confusion(now: Moment) -> ConfusionPanel:
    rows = now.rows
    if not rows.classes or not len(rows.held_back):
        raise InputError("This panel needs data with classes, and some rows held back.")
    said = rows.predict(now.network, rows.X[rows.held_back]).argmax(1)
    return ConfusionPanel(
        title="Held-back rows", view=confusion_view(rows.y[rows.held_back], said, rows.classes)
    )


def _pictures(rows: Rows) -> Picture:
    """The held-back ones."""
    if not rows.picture_shape or not len(rows.held_back):
        raise InputError('This panel needs pictures, such as "digits", and some rows held back.')
    return rows.X[rows.held_back]


def _examples(rows: Rows) -> GalleryView:
    labelled = zip(_pictures(rows)[:EXAMPLES], rows.y[rows.held_back], strict=False)
    pictures = [pixels_view(picture, label=rows.classes[label]) for picture, label in labelled]
    return GalleryView(title="Some of the rows, with their labels", pictures=pictures, total=len(pictures))


def _categories(rows: Rows) -> dict[str, tuple[str, ...]]:
    columns = rows.encoding.columns if isinstance(rows.encoding, Encoding) else ()
    return {column.name: column.labels for column in columns if column.type == "category"}


def _won_over(now: Moment) -> int:
    added = slice(len(now.rows.frame), None)
    if not len(now.rows.X[added]):
        return 0
    return int((now.rows.predict(now.network, now.rows.X[added]).argmax(1) == now.rows.y[added]).sum())
