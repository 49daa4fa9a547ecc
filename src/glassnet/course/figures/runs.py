"""The same recipe from many seeds. Every claim that a lesson makes about training is measured here."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from glassnet.course.drawing import (
    ChartPanel,
    CurvePanel,
    Drawing,
    MultiplesPanel,
    Panels,
    Reading,
    ScoresPanel,
    reading,
    written,
)
from glassnet.course.figures.base import Number
from glassnet.course.figures.fits import Canvas
from glassnet.course.figures.recipe import Recipe, scored
from glassnet.course.figures.trials import PILES, Trial, trials
from glassnet.errors import InputError
from glassnet.report.views.chart import ChartView, Series
from glassnet.report.views.curve import Line
from glassnet.report.views.multiples import MultiplesView, Tile
from glassnet.report.views.scores import Score, ScoresView

RANGE = (10, 90)  # percentiles of the seeds
MARKED = 1.15  # a rise or a fall smaller than this ratio is not counted as one


@dataclass(frozen=True, eq=False)
class Case:
    """One variation on the recipe, and its runs."""

    name: str
    label: str
    measure: str
    trials: list[Trial]

    def scores(self, pile: str) -> NDArray[np.float64]:
        return np.array([trial.score(self.measure, pile) for trial in self.trials])

    def badness(self, scores: Any) -> NDArray[np.float64]:
        """Bigger is worse, whatever the measure."""
        return np.asarray(np.negative(scores) if self.measure == "accuracy" else scores, np.float64)

    @property
    def best(self) -> int:
        """By held-back rows if there are any, and never by sealed ones."""
        pile = "held_back" if len(self.trials[0].rows.held_back) else "studied"
        return int(self.badness(self.scores(pile)).argmin())

    def stuck(self, bar: float | None) -> NDArray[np.bool_]:
        worst_allowed = np.inf if bar is None else self.badness(bar)
        return np.asarray(self.badness(self.scores("studied")) > worst_allowed)


class Runs(Recipe):
    slow: ClassVar = True

    show: tuple[str, ...] = ("scores",)
    seeds: int = Field(default=20, ge=2, le=100)
    fresh_rows: bool = False
    cases: dict[str, dict[str, Any]] = Field(default={}, max_length=12)
    stuck_at: Number | None = None
    follow: int = Field(default=1, ge=1, le=100)
    ask: Number = 0
    judge: Literal["last", "held_back"] = "last"  # which pile to plot: the sealed one, if there is one

    @model_validator(mode="after")
    def _check_cases(self) -> Self:
        self._recipes()
        return self

    def _recipes(self) -> list[tuple[str, str, Recipe]]:
        shared = self.recipe().model_dump()
        return [
            (
                name,
                str(case.get("label", name)),
                Recipe(**shared | {k: v for k, v in case.items() if k != "label"}),
            )
            for name, case in (self.cases or {"": {}}).items()
        ]

    def draw(self) -> Drawing:
        cases = []
        for name, label, recipe in self._recipes():
            runs = trials(recipe, self.seeds, self.fresh_rows, max(len(self.cases), 1))
            cases.append(Case(name, label, recipe.measure(runs[0].rows), runs))
        panels: Panels = {
            "scores": lambda: self._scores(cases),
            "tiles": lambda: self._tiles(cases),
            "trend": lambda: self._trend(cases),
            "answers": lambda: self._answers(cases[0]),
        }
        readings = {"seeds": reading("Seeds", self.seeds, 0)}
        for case in cases:
            readings |= {
                f"{case.name}_{key}".lstrip("_"): value for key, value in self._readings(case).items()
            }
        if len(cases) > 3:
            curves = np.array([case.badness(case.scores("held_back")) for case in cases]).T
            readings["humped"] = reading("Seeds that fall, rise and fall", sum(map(_falls_twice, curves)), 0)
        return self.drawing(panels, readings, cases[0].trials[cases[0].best].experiment)

    def _readings(self, case: Case) -> dict[str, Reading]:
        measure, best = case.measure, case.trials[case.best]
        found = {
            pile: scored(measure, f"{name} (median)", float(np.median(case.scores(pile))))
            for pile, name in PILES.items()
        }
        judged = case.scores("held_back" if len(best.rows.held_back) else "studied")
        low, high = np.percentile(judged, RANGE, method="nearest")
        stuck, dead = case.stuck(self.stuck_at), np.array([trial.dead for trial in case.trials])
        found |= {
            "low": scored(measure, "low end", low),
            "high": scored(measure, "high end", high),
            "best": scored(measure, "best run", judged[case.best]),
            "stuck": reading("Stuck", stuck.mean(), "%"),
            "stuck_runs": reading("Runs stuck", stuck.sum(), 0),
            "dead": reading("Dead units", dead.mean(), "%"),
            "dead_if_stuck": reading("Dead in stuck runs", dead[stuck].sum() / max(stuck.sum(), 1), "%"),
            "dead_if_not": reading("Dead in the others", dead[~stuck].sum() / max((~stuck).sum(), 1), "%"),
            "parameters": reading("Parameters", best.network.parameter_count, 0),
        }
        if (canvas := Canvas(best.rows)).is_drawable and not canvas.is_plane:
            said = [Canvas(t.rows).heights(t.network, np.array([self.ask], float))[0] for t in case.trials]
            found["least"] = reading("Lowest answer", min(said), 0)
            found["most"] = reading("Highest answer", max(said), 0)
        return found

    def _scores(self, cases: list[Case]) -> ScoresPanel:
        rows = cases[0].trials[0].rows
        piles = ["studied", "sealed" if len(rows.sealed) and self.judge == "last" else "held_back"][
            : 1 + bool(len(rows.held_back))
        ]
        scores = []
        for case in cases:
            for pile in piles:
                low, middle, high = np.percentile(
                    case.scores(pile), (RANGE[0], 50, RANGE[1]), method="nearest"
                )
                label = f"{case.label}, {PILES[pile]}".removeprefix(", ")
                middle = np.median(case.scores(pile))
                scores.append(
                    Score(label=label, value=middle, low=low, high=high, held_back=pile != "studied")
                )
        return ScoresPanel(
            title=f"The median of {self.seeds} seeds, and the range of the middle 80%",
            view=ScoresView(measure=cases[0].measure, scores=scores, percent=cases[0].measure == "accuracy"),
            wide=True,
        )

    def _tiles(self, cases: list[Case]) -> MultiplesPanel:
        tiles = []
        for case in cases:
            for place, (trial, stuck) in enumerate(zip(case.trials, case.stuck(self.stuck_at), strict=True)):
                canvas = Canvas(trial.rows)
                judged = trial.score(case.measure, "held_back" if len(trial.rows.held_back) else "studied")
                tiles.append(
                    Tile(
                        label=f"{case.label} seed {trial.experiment.design.seed}".strip(),
                        caption=written(judged, "%" if case.measure == "accuracy" else 2),
                        surface=canvas.surface(trial.network, 32) if canvas.is_plane else None,
                        line=()
                        if canvas.is_plane
                        else canvas.heights(trial.network, canvas.axes()[0].steps(40)),
                        flag="stuck" if stuck else "",
                        best=place == case.best,
                    )
                )
        return MultiplesPanel(view=MultiplesView(tiles=tiles), wide=True)

    def _trend(self, cases: list[Case]) -> ChartPanel:
        sizes = [case.trials[0].network.parameter_count for case in cases]
        held_back = np.array([case.scores("held_back") for case in cases])
        low, high = np.percentile(held_back, RANGE, axis=1, method="nearest")
        followed = min(self.follow, self.seeds)
        lines = [
            Series(label="studied", x=sizes, y=[np.median(case.scores("studied")) for case in cases]),
            Series(
                label="held back",
                x=sizes,
                y=np.median(held_back, 1),
                low=low,
                high=high,
                tone="positive",
                dashed=True,
            ),
            Series(
                label=f"run {followed} alone",
                x=sizes,
                y=held_back[:, followed - 1],
                tone="negative",
                dots=True,
            ),
        ]
        view = ChartView(x_label="parameters", y_label=cases[0].measure, series=lines, log_x=True)
        return ChartPanel(title=f"The median of {self.seeds} runs, and one of them", view=view, wide=True)

    def _answers(self, case: Case) -> CurvePanel:
        """Every run's curve, reaching as far as `ask`."""
        canvas = Canvas(case.trials[0].rows)
        if canvas.is_plane:
            raise InputError('This panel needs data that is drawn as a curve, such as "wave".')
        x, y = canvas.axes()
        x = x.model_copy(update={"low": min(x.low, self.ask), "high": max(x.high, self.ask)})
        view = Canvas(canvas.rows, x).curve(case.trials[0].network)
        view.lines = [Line(y=Canvas(t.rows).heights(t.network, x.steps()), tone="muted") for t in case.trials]
        heights = np.nan_to_num([line.y for line in view.lines], posinf=0, neginf=0)
        view.y = y.model_copy(
            update={"low": min(y.low, float(heights.min())), "high": max(y.high, float(heights.max()))}
        )
        view.fitted = np.empty(0, np.float32)
        return CurvePanel(view=view, points=canvas.points(), wide=True)


def _falls_twice(badness: NDArray[np.float64]) -> bool:
    """Whether a curve comes down from its start, climbs to a hump, and comes down again."""
    return any(
        min(badness[0], badness[hump]) > MARKED * badness[1:hump].min()
        and badness[hump] > MARKED * badness[hump + 1 :].min()
        for hump in range(2, len(badness) - 1)
    )
