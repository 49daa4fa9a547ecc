"""A straight line through the commute: set by hand, or fitted exactly."""

from typing import Annotated, ClassVar, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from glassnet.course.drawing import (
    CombPanel,
    CurvePanel,
    Drawing,
    Grip,
    Panels,
    Pick,
    Pull,
    Reading,
    ScoresPanel,
    SumsPanel,
    TablePanel,
    factor,
    reading,
    short,
    written,
)
from glassnet.course.figures import commute
from glassnet.course.figures.base import Clock, Figure, Number
from glassnet.course.figures.commute import CENTRE, WEATHER, Aim, Floats, Mornings, answers, best_line
from glassnet.errors import InputError
from glassnet.report.views.base import Axis, Tone
from glassnet.report.views.curve import Line
from glassnet.report.views.scores import CombView, Score, ScoresView

Row = Annotated[int, Field(ge=0, le=commute.COUNT)]

EARLY_HOURS = Axis(label="departure", low=5.75, high=8.25, clock=True)
SLOPE_GRIP = -1.0  # hours from the centre
RIVAL_TONES: dict[Aim, Tone] = {"mean": "ink", "squared": "third", "worst": "fourth"}


class LineFigure(Figure):
    """A line and its misses."""

    gestures: ClassVar = ("row", "held_back")

    show: tuple[str, ...] = ("fit",)
    up_to: Annotated[Clock, Field(ge=7)] = 8
    freak: bool = False
    fit: Literal["hand", "none", "squared", "mean", "worst"] = "hand"
    base: Number = 40
    slope: Number = 0
    rivals: bool = False
    weather: bool = False
    click: Literal["nothing", "explain", "hold_back"] = "nothing"
    row: Row = 0
    held_back: tuple[Row, ...] = Field(default=(), max_length=commute.COUNT)
    fold: int = Field(default=0, ge=0, le=12)
    folds: int = Field(default=3, ge=2, le=12)

    def mornings(self) -> Mornings:
        everyone = commute.mornings()
        rows = everyone[everyone.clock <= self.up_to]
        return rows.with_freak() if self.freak else rows

    def notches(self) -> dict[str, range]:
        return {"row": range(len(self.mornings()))} if self.click == "explain" else {}

    def draw(self) -> Drawing:
        rows = self.mornings()
        held = self._fold(rows, self.fold) if self.fold else np.isin(np.arange(len(rows)), self.held_back)
        if self.row >= len(rows):
            raise InputError(f"There are {len(rows)} rows here, counted from 0, so no row {self.row}.")
        if len(set(rows.clock[~held])) < 2:
            raise InputError("A line needs mornings at two different times. Hold back fewer.")
        base, slope = self._line(rows[~held])
        misses = _misses(rows, base, slope)
        pick = {"explain": Pick(setting="row"), "hold_back": Pick(setting="held_back", many=True)}.get(
            self.click
        )
        selected = self.row if self.click == "explain" else None
        by_time = np.argsort(rows.clock, kind="stable")  # the freak morning is the last row
        panels: Panels = {
            "fit": lambda: self._plot(rows, held, base, slope, pick, selected),
            "comb": lambda: CombPanel(
                view=CombView(
                    misses=misses[by_time],
                    rows=by_time,
                    held_back=held[by_time],
                    groups=rows.wet[by_time] if self.weather else (),
                    group_names=WEATHER if self.weather else [],
                    labels=[written(hour, "clock") for hour in rows.clock[by_time]],
                    unit="minutes",
                ),
                pick=pick,
                selected=selected,
            ),
            "sums": lambda: _sums(rows, self.row, base, slope),
            "folds": lambda: self._fold_bars(rows),
            "rivals": lambda: _rival_table(rows),
            "table": lambda: TablePanel(
                columns=["departure", "weather", "minutes"],
                rows=[[*rows.name(at).split(", "), short(rows.minutes[at])] for at in range(len(rows))],
            ),
        }
        lab = commute.in_the_lab(
            commute.line(base, slope),
            rows=len(rows) - self.freak,
            held_back=np.flatnonzero(held).tolist(),
            freak=self.freak,
        )
        return self.drawing(panels, self._readings(rows, held, base, slope, misses), lab)

    def _line(self, studied: Mornings) -> tuple[float, float]:
        if self.fit == "hand" or self.fit == "none":
            return self.base, self.slope
        return best_line(studied, self.fit)

    def _fold(self, rows: Mornings, fold: int) -> NDArray[np.bool_]:
        return np.equal(np.arange(len(rows)) % self.folds, fold - 1)

    def _fold_misses(self, rows: Mornings) -> list[float]:
        piles = [self._fold(rows, fold) for fold in range(1, min(self.folds, len(rows)) + 1)]
        return [float(np.abs(_misses(rows[held], *best_line(rows[~held]))).mean()) for held in piles]

    def _fold_bars(self, rows: Mornings) -> ScoresPanel:
        misses = enumerate(self._fold_misses(rows), 1)
        scores = [Score(label=f"fold {fold}", value=miss, strong=fold == self.fold) for fold, miss in misses]
        return ScoresPanel(
            title="Held-back mean miss, fold by fold",
            view=ScoresView(measure="minutes", scores=scores),
            bars=True,
        )

    def _readings(
        self, rows: Mornings, held: NDArray[np.bool_], base: float, slope: float, misses: Floats
    ) -> dict[str, Reading]:
        studied, wet = np.abs(misses[~held]), misses[rows.wet == 1]
        found = {
            "base": reading("Base", base, 1),
            "slope": reading("Slope", slope, 1),
            "midnight": reading("Base, if time began at midnight", base - CENTRE * slope, 0),
            "mean_miss": reading("Mean miss, studied" if held.any() else "Mean miss", studied.mean()),
            "squared_miss": reading("Mean squared miss", (studied**2).mean(), 1),
            "worst_miss": reading("Worst miss", studied.max()),
            "held_back_rows": reading("Rows held back", held.sum(), 0),
            "held_back_miss": reading(
                "Mean miss, held back", np.abs(misses[held]).mean() if held.any() else np.nan
            ),
            "actual": reading("Actual", rows.minutes[self.row], 0),
            "predicted": reading("Predicted", rows.minutes[self.row] - misses[self.row], 1),
            "miss": reading("Miss", misses[self.row]),
            "wet_least": reading("Smallest wet miss", wet.min(), 1),
            "wet_most": reading("Largest wet miss", wet.max(), 1),
            "wet_mean": reading("Average wet miss", wet.mean(), 1),
            "dry_mean": reading("Average dry miss", misses[rows.wet == 0].mean(), 1),
        }
        if self.fold:
            found["folds_miss"] = reading("Mean over the folds", float(np.mean(self._fold_misses(rows))))
        return found

    def _plot(
        self,
        rows: Mornings,
        held: NDArray[np.bool_],
        base: float,
        slope: float,
        pick: Pick | None,
        selected: int | None,
    ) -> CurvePanel:
        x = EARLY_HOURS if self.up_to <= 8 else commute.DAY
        y = Axis(label="minutes", low=0, high=85 if self.up_to <= 8 else 115)
        view = commute.day_view(commute.line(base, slope), x, y, rows)
        view.classes = WEATHER if self.weather else []
        if self.fit == "none":
            view.lines, view.fitted = [], np.empty(0, np.float32)
        if self.rivals:
            view.lines = [
                Line(
                    label=aim,
                    y=answers(commute.line(*best_line(rows, aim)), x.steps()),
                    tone=RIVAL_TONES[aim],
                    dashed=aim != self.fit,
                )
                for aim in get_args(Aim)
            ]
        grips = [
            Grip(label="base", x=CENTRE, y=base, up=Pull(setting="base")),
            Grip(
                label="slope",
                x=CENTRE + SLOPE_GRIP,
                y=base + SLOPE_GRIP * slope,
                up=Pull(setting="slope", offset=base, scale=SLOPE_GRIP),
            ),
        ]
        points = rows.points(weather=self.weather, held_back=held)
        return CurvePanel(view=view, points=points, grips=grips, pick=pick, selected=selected)


def _misses(rows: Mornings, base: float, slope: float) -> Floats:
    return rows.minutes - answers(commute.line(base, slope), rows.clock)


def _sums(rows: Mornings, row: int, base: float, slope: float) -> SumsPanel:
    miss, actual = _misses(rows, base, slope)[row], rows.minutes[row]
    return SumsPanel(
        title=f"The morning of {written(rows.clock[row], 'clock')}",
        lines=[
            ("time", "hours after 07:30", short(rows.time[row])),
            (
                "predicted",
                f"{short(base)} + {factor(slope)} × {factor(rows.time[row])}",
                short(actual - miss),
            ),
            ("miss", f"{short(actual)} − {factor(actual - miss)}", short(miss)),
        ],
    )


def _rival_table(rows: Mornings) -> TablePanel:
    sizes = {aim: np.abs(_misses(rows, *best_line(rows, aim))) for aim in get_args(Aim)}
    scores = np.array([[size.mean(), (size**2).mean(), size.max()] for size in sizes.values()])
    cells = [
        [
            f"{'★ ' if score == least else ''}{written(score)}"
            for score, least in zip(line, scores.min(0), strict=True)
        ]
        for line in scores
    ]
    return TablePanel(
        title="Three lines, three scores (★ wins its column)",
        columns=["fitted for", "mean miss", "mean squared", "worst miss"],
        rows=[[aim, *line] for aim, line in zip(sizes, cells, strict=True)],
    )
