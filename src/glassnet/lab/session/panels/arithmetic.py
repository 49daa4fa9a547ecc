"""The chosen row's way forward and back through the network, in the engine's own numbers."""

import math

import numpy as np
from pydantic import NonNegativeInt

from glassnet.engine import Update
from glassnet.errors import InputError
from glassnet.experiments.piles import STUDIED
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.panel import Panel, command
from glassnet.lab.session.wording import category_labels, cell_text, number_text, output_names
from glassnet.report.views.arithmetic import ArithmeticView, NudgeView, arithmetic_view, nudge_views
from glassnet.report.views.base import View
from glassnet.report.views.diagram import MOST_SAVED_WEIGHTS

MOST_CELLS = 4  # of the row, in the note
MOST_NUDGED = 1000  # parameters
TOO_LARGE = "This network is too large for the page to hold its gradients, or its largest layers' weights."


class ArithmeticSection(View):
    view: ArithmeticView
    nudge: NudgeView | None
    whole_batch: bool
    note: str


class Arithmetic(Panel):
    name = "arithmetic"
    seconds_apart = 0.25
    numbers_a_parameter = 11

    def __init__(self, *, offline: bool = False) -> None:
        self._offline = offline  # such a page has no engine to ask later, and must stay small enough to open
        self._nudged: int | None = None
        self._whole_batch = False

    def section(self, bench: Bench) -> ArithmeticSection:
        rows, run = bench.rows, bench.replay.run
        update, place = self._update(bench)
        count = run.network.parameter_count
        too_large = self._offline and count > MOST_SAVED_WEIGHTS
        view = arithmetic_view(
            update.trace if too_large else update,
            row=place,
            training=run.training,
            inputs=rows.input_names,
            outputs=output_names(rows),
            title=f"Row {update.rows[place] + 1:,} at step {run.step:,}",
            frozen=run.frozen,
            switched_off=run.switched_off,
            categories=category_labels(rows),
            nudges=self._offline and count <= MOST_NUDGED,
            backward=not too_large,
            most_weights=MOST_SAVED_WEIGHTS if too_large else math.inf,
        )
        nudge = None
        if self._nudged is not None and self._nudged < count:
            (nudge,) = nudge_views(update.trace, [self._nudged], run.training)
        note = TOO_LARGE if too_large else self._note(bench, update, place)
        return ArithmeticSection(view=view, nudge=nudge, whole_batch=self._whole_batch, note=note)

    @command
    def nudge(self, bench: Bench, index: NonNegativeInt) -> None:
        if index >= bench.replay.run.network.parameter_count:
            raise InputError(f"There is no parameter {index:,} to nudge.")
        self._nudged = index

    @command
    def batch(self, bench: Bench, whole: bool) -> None:
        self._whole_batch = whole

    def _update(self, bench: Bench) -> tuple[Update, int]:
        if not self._whole_batch:
            return bench.replay.run.peek([bench.row]), 0
        update = bench.replay.run.peek()
        return update, int(np.argmax(update.rows == bench.row))

    def _note(self, bench: Bench, update: Update, place: int) -> str:
        rows = bench.rows
        if self._whole_batch:
            notes = [f"The update is the very next step, on its batch of {len(update.rows):,} rows."]
        elif rows.piles[bench.row] == STUDIED:
            notes = ["The update is the one that a step on this row alone would make."]
        else:
            notes = ["This row is held back, so its update is shown but never made."]
        if rows.weights is not None:
            weight = number_text(float(update.trace.row_weights[place]))
            notes.append(f"Its row weight is {weight}, where the average studied row's is 1.")
        if bench.replay.described.data.scale and rows.columns and not rows.picture_shape:
            cells = zip(rows.columns[:MOST_CELLS], rows.values[update.rows[place]], strict=False)
            row = ", ".join(
                f"{column.name} = {cell_text(column, value) or 'a gap'}" for column, value in cells
            )
            notes.append(
                f"The inputs are scaled, from {row}{', …' if len(rows.columns) > MOST_CELLS else '.'}"
            )
        if (rows.target_centre, rows.target_scale) != (0, 1):
            centre, scale = number_text(rows.target_centre), number_text(rows.target_scale)
            notes.append(f"The target is scaled: the network sees ({rows.target} − {centre}) ÷ {scale}.")
        return " ".join(notes)
