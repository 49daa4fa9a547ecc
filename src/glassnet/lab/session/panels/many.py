"""Many runs at once, as small multiples with their spread."""

import time

from pydantic import NonNegativeInt

from glassnet.errors import InputError
from glassnet.experiments.replay import Replay
from glassnet.experiments.rows import Rows
from glassnet.experiments.sources import Source
from glassnet.experiments.sweeps import Sweep, Variation
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.panel import TrainingPanel, command
from glassnet.lab.session.panels.compare import tile
from glassnet.lab.session.plane import Plane
from glassnet.lab.session.wording import number_text, run_text
from glassnet.report.views.base import View
from glassnet.report.views.multiples import MultiplesView
from glassnet.report.views.scores import Score, ScoresView


class ManyResults(View):
    about: str
    progress: float
    stuck: int
    best: int | None  # once all have finished
    spread: ScoresView
    tiles: MultiplesView


class ManySection(View):
    running: bool
    opened: int | None
    results: ManyResults | None


class ManyRuns(TrainingPanel):
    name = "many"
    seconds_apart = 0.3

    def __init__(self) -> None:
        self._sweep: Sweep | None = None
        self._source: Source | None = None
        self._about = ""
        self._planes: dict[Rows, Plane | None] = {}
        self._opened: int | None = None

    def tick(self, bench: Bench, deadline: float) -> None:
        assert self._sweep is not None
        self._sweep.advance(deadline - time.monotonic())
        self._running = not self._sweep.done

    def depends_on(self, bench: Bench) -> object:
        return self._sweep, self._running, self._opened

    def section(self, bench: Bench) -> ManySection:
        results = self._results(self._sweep) if self._sweep else None
        return ManySection(running=self._running, opened=self._opened, results=results)

    @command
    def start(self, bench: Bench, vary: Variation, steps: int) -> None:
        experiment, source = bench.experiment, bench.replay.source
        self._sweep = sweep = Sweep(experiment, source, vary, steps, bench.rows)
        self._source, self._running, self._opened = source, True, None
        self._about = run_text(experiment, bench.replay.run.training).rpartition(" · ")[0]  # without its seed
        through = bench.rows.values[bench.row]
        distinct = {trial.rows for trial in sweep.trials}
        self._planes = {
            rows: None if rows.picture_shape else Plane(rows, bench.axes, through) for rows in distinct
        }

    @command
    def open(self, bench: Bench, number: NonNegativeInt) -> None:
        if self._sweep is None or number >= len(self._sweep.trials):
            raise InputError("That run is no longer there. Run them all again.")
        experiment = self._sweep.trials[number].experiment
        bench.swap(Replay(experiment, self._source))
        bench.hurry_to(experiment.step)
        self._opened = number

    def _results(self, sweep: Sweep) -> ManyResults:
        summary, tiles = sweep.summary(rough=self._running), []
        for place, (trial, score) in enumerate(zip(sweep.trials, summary.trials, strict=True)):
            name = f"seed {trial.seed}" if sweep.vary == "seed" else trial.label
            drawn = tile(self._planes[trial.rows], trial.run.network, name)
            drawn.caption = (
                "blew up" if trial.run.stop and score.stuck else number_text(float(f"{score.score:.2g}"))
            )
            drawn.flag = "stuck" if score.stuck and not self._running else ""
            drawn.best = place == summary.best and not self._running
            tiles.append(drawn)
        groups = [
            Score(label=g.label, value=g.median, low=g.low, high=g.high, note=f"{g.stuck_share:.0%} stuck")
            for g in summary.groups
        ]
        pile = "held-back" if len(sweep.trials[0].rows.held_back) else "studied"
        return ManyResults(
            about=f"{self._about} · {sweep.steps:,} steps each",
            progress=1 if sweep.done else summary.progress,
            stuck=sum(score.stuck for score in summary.trials),
            best=None if self._running else summary.best,
            spread=ScoresView(measure=f"{pile} loss: the middle seed, and the range", scores=groups),
            tiles=MultiplesView(tiles=tiles),
        )
