"""The loss over the whole run, and the two headline scores."""

import numpy as np

from glassnet.experiments.edits import Retune
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.marking import mark
from glassnet.lab.session.panel import Panel
from glassnet.report.views.base import View
from glassnet.report.views.chart import ChartView, Mark, series

MOST_MARKS = 4


class LossSection(View):
    step: int
    chart: ChartView
    studied: float | None  # accuracy, or the mean miss
    held_back: float | None


class Loss(Panel):
    name = "loss"
    always_open = True
    seconds_apart = 0.1

    def depends_on(self, bench: Bench) -> object:
        return bench.moment, bench.replay.curve

    def section(self, bench: Bench) -> LossSection:
        replay, rows = bench.replay, bench.rows
        curve = replay.curve
        points = np.array([curve.steps, curve.studied, curve.held_back])
        if not curve.steps or replay.step > curve.steps[-1]:
            points = np.column_stack([points, (replay.step, *replay.losses())])
        steps, studied, held_back = points
        lines = [series("studied", studied, steps)]
        if np.isfinite(held_back).any():
            lines.append(series("held back", held_back, steps, tone="positive", dashed=True))
        retuned = {
            edit.step: next(iter(edit.training), "") for edit in replay.edits if isinstance(edit, Retune)
        }
        latest = {name.replace("_", " "): step for step, name in retuned.items()}
        marks = [Mark(x=step, label=name) for name, step in latest.items()][-MOST_MARKS:]
        positive = studied[studied > 0]
        wide = bool(positive.size and positive.max() / 50 > positive.min())
        return LossSection(
            step=replay.step,
            chart=ChartView(x_label="step", y_label="loss", series=lines, marks=marks, log_y=wide),
            studied=mark(replay.run.network, rows, rows.studied).headline,
            held_back=mark(replay.run.network, rows, rows.held_back).headline,
        )
