"""Many runs of one experiment, over seeds or over the values of one setting, trained a slice at a time."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, PriorityQueue
from typing import Literal, get_args

import numpy as np
from pydantic import BaseModel

from glassnet.engine import Run
from glassnet.errors import InputError, unknown
from glassnet.experiments.cores import CORES, THREADS
from glassnet.experiments.cost import affordable_rows
from glassnet.experiments.experiment import Experiment
from glassnet.experiments.redesign import with_depth, with_width
from glassnet.experiments.replay import starting_network
from glassnet.experiments.restarts import restarted
from glassnet.experiments.rows import Rows, prepare_rows
from glassnet.experiments.sources import Source, source_for
from glassnet.experiments.vitals import guessing_loss

Variation = Literal["seed", "rate", "width", "depth", "rows"]
VARIATIONS: tuple[Variation, ...] = get_args(Variation)

SEEDS = 60
SEEDS_FOR_EACH_VALUE = 5
USUAL_STEPS = 1000
MAX_STEPS = 1_000_000
MAX_NUMBERS = 20_000_000  # in the weights, or in the inputs, of all the runs together
SLICE_WORK = 2e7  # multiplications between looks at the clock
SHARED_SECONDS = 0.008  # a busy server gives shorter turns, and they are not worth waking other cores for
SCORED_ROWS = 1000
ROUGH_WORK = 2e6  # multiplications in a rough score
FAR_BEHIND = 0.15  # of the loss of guessing
STILL_FALLING = 0.03  # of the loss of guessing, over the last third of the steps


@dataclass
class Trial:
    label: str
    value: float
    seed: int
    start: Experiment
    rows: Rows
    run: Run
    guessing: float
    earlier: float = math.inf  # the studied loss two thirds of the way through

    @property
    def experiment(self) -> Experiment:
        """Replaying this gives exactly the network in `run`."""
        return self.start.model_copy(update={"step": self.run.step})

    def losses(self, *, rough: bool = False) -> tuple[float, float]:
        most = affordable_rows(self.run.network, ROUGH_WORK, 32, SCORED_ROWS) if rough else SCORED_ROWS
        return self.rows.losses(self.run, most)

    def advance(self, steps: int) -> None:
        """One slice of the way to so many steps."""
        run, rows, two_thirds = self.run, self.rows, 2 * steps // 3
        if run.step == two_thirds:
            self.earlier = rows.loss(run.network, run.training, rows.studied, SCORED_ROWS)
        batch = min(run.training.batch_size or math.inf, len(rows.studied))
        stride = int(SLICE_WORK / (max(batch, 32) * max(run.network.layout.work, 500)))
        run.advance(min(max(stride, 1), (two_thirds if run.step < two_thirds else steps) - run.step))


class TrialScore(BaseModel):
    label: str
    seed: int
    studied: float
    held_back: float  # NaN if no row is held back
    stuck: bool

    @property
    def score(self) -> float:
        """The held-back loss if there is one. A run that blew up comes last."""
        score = self.studied if math.isnan(self.held_back) else self.held_back
        return score if math.isfinite(score) else float(np.finfo(np.float32).max)


class Spread(BaseModel):
    """The scores of the seeds that share one value of the setting: their least, middle and greatest."""

    label: str
    value: float
    low: float
    median: float
    high: float
    stuck_share: float


class SweepSummary(BaseModel):
    vary: Variation
    steps: int
    progress: float
    trials: list[TrialScore]
    groups: list[Spread]
    stuck_share: float
    best: int  # the place in `trials` of the lowest score


class Sweep:
    """`Sweep(experiment, vary="rate").advance()` trains all the runs. Given seconds, it goes in slices."""

    def __init__(
        self,
        experiment: Experiment,
        source: Source | None = None,
        vary: Variation = "seed",
        steps: int | None = None,
        rows: Rows | None = None,
    ) -> None:
        """`rows` saves preparing the experiment's rows again, if they are at hand with its edits made."""
        if vary not in VARIATIONS:
            raise unknown("setting to sweep", vary, VARIATIONS)
        if experiment.design.given:
            raise InputError("This network starts from your model's weights. Change a layer to sweep afresh.")
        self.vary = vary
        self.steps = min(experiment.step or USUAL_STEPS, MAX_STEPS) if steps is None else steps
        if not 1 <= self.steps <= MAX_STEPS:
            raise InputError(f"A sweep trains for 1 to {MAX_STEPS:,} steps, not {self.steps:,}.")
        start, source = restarted(experiment), source_for(experiment.data, source)
        self.trials = list(_trials(start, source, rows or _edited_rows(start, source), vary))
        self._waiting: PriorityQueue[tuple[int, int]] = PriorityQueue()  # steps, and places in `trials`
        for place in range(len(self.trials)):
            self._waiting.put((0, place))

    @property
    def progress(self) -> float:
        return sum(1 if t.run.stop else t.run.step / self.steps for t in self.trials) / len(self.trials)

    @property
    def done(self) -> bool:
        return self._waiting.empty()

    def advance(self, seconds: float = math.inf) -> None:
        """Train whichever runs are furthest behind, so that they can be compared at any moment."""
        deadline, stopped = time.monotonic() + seconds, threading.Event()
        spare_cores = CORES - 1 if seconds >= SHARED_SECONDS else 0
        others = [THREADS.submit(self._work, deadline, stopped) for _ in range(spare_cores)]
        try:
            self._work(deadline, stopped)
            for other in others:
                if not other.cancel():
                    other.result()
        finally:
            stopped.set()  # after Ctrl-C, the other threads must not train on unseen

    def summary(self, *, rough: bool = False) -> SweepSummary:
        """A rough one scores a large network on fewer rows, so that watching a sweep does not slow it."""
        scores: list[TrialScore] = []
        groups = []
        for label in dict.fromkeys(trial.label for trial in self.trials):
            trials = [trial for trial in self.trials if trial.label == label]
            scores += (group := _scores(trials, rough))
            low, median, high = np.quantile([score.score for score in group], [0, 0.5, 1])
            value, stuck = trials[0].value, _stuck_share(group)
            groups.append(
                Spread(label=label, value=value, low=low, median=median, high=high, stuck_share=stuck)
            )
        return SweepSummary(
            vary=self.vary,
            steps=self.steps,
            progress=self.progress,
            trials=scores,
            groups=groups,
            stuck_share=_stuck_share(scores),
            best=int(np.argmin([score.score for score in scores])),
        )

    def _work(self, deadline: float, stopped: threading.Event) -> None:
        with suppress(Empty):
            while not stopped.is_set():
                _, place = self._waiting.get_nowait()
                trial = self.trials[place]
                try:
                    trial.advance(self.steps)
                finally:
                    if trial.run.stop is None and trial.run.step < self.steps:
                        self._waiting.put((trial.run.step, place))
                if time.monotonic() >= deadline:
                    return


def _scores(trials: list[Trial], rough: bool) -> list[TrialScore]:
    """Against the best start with the same settings."""
    losses = [trial.losses(rough=rough) for trial in trials]
    best = min((studied for studied, _ in losses if math.isfinite(studied)), default=math.inf)
    return [
        TrialScore(
            label=trial.label,
            seed=trial.seed,
            studied=studied,
            held_back=held_back,
            stuck=_is_stuck(trial, studied, best),
        )
        for trial, (studied, held_back) in zip(trials, losses, strict=True)
    ]


def _is_stuck(trial: Trial, loss: float, best: float) -> bool:
    """It has barely beaten guessing, or is far behind the best; and it has stopped, or its loss has."""
    behind = not loss < min(0.95 * trial.guessing, best + FAR_BEHIND * trial.guessing)
    falling = loss < min(trial.earlier - STILL_FALLING * trial.guessing, 2 * trial.guessing)
    return behind and (trial.run.stop is not None or not falling)


def _stuck_share(scores: list[TrialScore]) -> float:
    return sum(score.stuck for score in scores) / len(scores)


def _trials(experiment: Experiment, source: Source, rows: Rows, vary: Variation) -> Iterator[Trial]:
    variants = _variants(experiment, vary, len(rows.studied))
    seeds = range(SEEDS if vary == "seed" else SEEDS_FOR_EACH_VALUE)
    weights = sum(starting_network(variant, rows, source).parameter_count for *_, variant in variants)
    if max(weights * len(seeds), rows.X.size * len(variants) * (vary == "rows")) > MAX_NUMBERS:
        raise InputError(
            f"These runs would hold over {MAX_NUMBERS:,} numbers. Use a smaller network or table."
        )
    for label, value, variant in variants:
        if vary == "rows":
            rows = _edited_rows(variant, source)
        guessing = None
        # Only early stopping reads the held-back rows during a run, and it costs a pass every epoch.
        arrays = rows.for_run(watch_held_back=bool(variant.training.patience))
        for seed in seeds:
            start = variant.seeded(seed)
            network = starting_network(start, rows, source)
            run = Run(network, training=start.training, endless=True, **arrays)
            guessing = guessing or guessing_loss(rows, network.output, start.training)
            yield Trial(label, value, seed, start, rows, run, guessing)


def _edited_rows(experiment: Experiment, source: Source) -> Rows:
    return prepare_rows(experiment, source).edited(*experiment.edits)


def _variants(experiment: Experiment, vary: Variation, studied: int) -> list[tuple[str, float, Experiment]]:
    if vary == "rate":
        rates = [
            float(f"{experiment.training.learning_rate * times:.2g}")
            for times in (0.01, 0.1, 0.3, 1, 10, 100)
        ]
        return [(f"rate {r:g}", r, experiment.changed(training={"learning_rate": r})) for r in rates]
    if vary == "width":
        return [(_counted(n, "unit"), n, with_width(experiment, n)) for n in (1, 2, 4, 8, 16, 32)]
    if vary == "depth":
        return [(_counted(n, "layer"), n, with_depth(experiment, n)) for n in (0, 1, 2, 3, 5, 8)]
    if vary == "rows":
        counts = (
            np.unique(np.geomspace(min(studied, max(4, studied / 50)), studied, 6).round())
            .astype(int)
            .tolist()
        )
        return [(_counted(n, "row"), n, experiment.changed(data={"studied": n})) for n in counts]
    return [("every seed", 0, experiment)]


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
