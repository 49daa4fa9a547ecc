"""A run that remembers its edits and a few checkpoints, so that any earlier step can be rebuilt exactly."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from glassnet.data.encoding import Encoding
from glassnet.data.limits import check_limit
from glassnet.engine import Dense, Embedding, Flatten, Layer, Network, Run, Snapshot, network
from glassnet.errors import InputError
from glassnet.experiments.cost import affordable_rows
from glassnet.experiments.curve import Curve
from glassnet.experiments.edits import Edit, Freeze, Retune, RowEdit, SetParameters, Switch, overwrites
from glassnet.experiments.experiment import MAX_EDITS, MAX_STEP, Experiment
from glassnet.experiments.rows import Rows, prepare_rows
from glassnet.experiments.sources import Source, source_for
from glassnet.models.model import Model

LOOK_AHEAD = 4000  # steps; a seek further than that may well be stopped on the way
MOST_CHECKPOINTS = 32
CHECKPOINT_BYTES = 16 * 2**20  # fewer are kept of a large network
MAX_CELLS_COPIED = 2 * 10**9  # each edit to a row copies the table


@dataclass(frozen=True, eq=False)
class Checkpoint:
    step: int
    edits_made: int
    rows: Rows
    snapshot: Snapshot


@dataclass(frozen=True, eq=False)
class Bookmark:
    """A moment that can be returned to at once: for undo, pinned runs and saved files."""

    experiment: Experiment  # with any edits still to come
    source: Source
    first_rows: Rows
    checkpoint: Checkpoint
    curve: Curve
    furthest: int
    tip: Bookmark | None = None  # the furthest moment, if this one was rewound from it


class Replay:
    """Trains an experiment from step 0, making each of its edits when its step comes.

    The run never ends by itself: `epochs` only sets the length of the rate schedule. Unless it is `charted`,
    it keeps no loss curve, which for a small network costs more than the training.
    """

    def __init__(
        self,
        experiment: Experiment,
        source: Source | None = None,
        rows: Rows | None = None,
        *,
        charted: bool = True,
    ) -> None:
        self.source = source_for(experiment.data, source)
        self.rows = rows or prepare_rows(experiment, self.source)
        self.edits = experiment.edits  # after a rewind, also those still to come
        self.furthest = 0
        self.tip: Bookmark | None = None  # the furthest moment, while the run is rewound
        self.curve = Curve()
        self.described = experiment  # as it was given; `experiment` follows the run
        self._edits_made = 0
        self._charted = charted
        # Early stopping reads the held-back rows, and an edit may switch it on.
        retuned = any(isinstance(edit, Retune) for edit in self.edits)
        self._watching = charted or retuned or bool(experiment.training.patience)
        self.run = Run(
            starting_network(experiment, self.rows, self.source),
            training=experiment.training,
            endless=True,
            **self.rows.for_run(watch_held_back=self._watching),
        )
        self._checkpoints = [self._checkpoint()]
        self._checkpoint_spacing = 64
        self._curve_rows = affordable_rows(self.run.network, 5e7, fewest=100, most=1000)
        self._check_count(self.edits)
        self._arrive()
        self._rehearse()

    @classmethod
    def resume(cls, bookmark: Bookmark) -> Replay:
        unedited = bookmark.experiment.model_copy(update={"edits": ()})  # they have been rehearsed before
        replay = cls(unedited, bookmark.source, bookmark.first_rows)
        replay.described, replay.edits = bookmark.experiment, bookmark.experiment.edits
        replay._restore(bookmark.checkpoint)
        if not replay.blown_up:
            replay._checkpoints.append(bookmark.checkpoint)
        replay.curve, replay.furthest, replay.tip = bookmark.curve, bookmark.furthest, bookmark.tip
        return replay

    @property
    def step(self) -> int:
        return self.run.step

    @property
    def experiment(self) -> Experiment:
        """The description of this very moment. If the run blew up, that includes the step that failed."""
        step = self.step + self.blown_up
        return self.described.model_copy(update={"edits": self.edits[: self._edits_made], "step": step})

    @property
    def blown_up(self) -> bool:
        return self.run.stop is not None and self.run.stop.reason == "blew_up"

    @property
    def first_rows(self) -> Rows:
        """The rows before any edit."""
        return self._checkpoints[0].rows

    def bookmark(self) -> Bookmark:
        whole = self.experiment.model_copy(update={"edits": self.edits})
        now = self._checkpoint()
        return Bookmark(whole, self.source, self.first_rows, now, self.curve, self.furthest, self.tip)

    def bookmark_at(self, snapshot: Snapshot, edits_made: int, curve: Curve, furthest: int) -> Bookmark:
        """A moment of this run that was recorded in a file. It is checked by going there."""
        made, to_come = self.edits[:edits_made], self.edits[edits_made:]
        rows = self.first_rows.edited(*made)
        self._restore(Checkpoint(snapshot.clock.step, len(made), rows, snapshot))
        if any(edit.step > self.step for edit in made) or any(edit.step <= self.step for edit in to_come):
            raise InputError("Its edits do not match its step.")
        self.curve, self.furthest = curve, min(max(furthest, self.step), MAX_STEP)
        return replace(self.bookmark(), experiment=self.described)

    def model(self) -> Model:
        """The network as it is now, with its preprocessing. A switched-off unit stays silent in it."""
        return Model(self.rows.encoding, [self.run.network.copy()], self.rows.meaning)

    def losses(self) -> tuple[float, float]:
        """On the studied rows and on the held-back rows (NaN if there are none), without dropout."""
        return self.rows.losses(self.run, self._curve_rows)

    def advance(self, steps: int, deadline: float = math.inf) -> None:
        """Take steps, or fewer if the run stops or `time.monotonic()` reaches the deadline."""
        goal, stride = self.step + steps, 1 if deadline < math.inf else steps
        while self.step < goal and self.run.stop is None:
            step, began = self.step, time.monotonic()
            stops = [goal, step + stride, _next_multiple(step, self.curve.spacing) if self._charted else goal]
            stops += [edit.step for edit in self.edits[self._edits_made : self._edits_made + 1]]
            self.run.advance(min(stops) - step)
            self._arrive()
            if deadline < math.inf:
                # How many more steps fit, judging by these. Pausing never changes a run's numbers.
                now = time.monotonic()
                stride = int((deadline - now) * (self.step - step) / (now - began + 1e-6))
                if stride < 1:
                    return

    def seek(self, step: int, deadline: float = math.inf) -> None:
        """Go to a step, from the nearest checkpoint. With a deadline, call again until it is there."""
        nearest = max((c for c in self._checkpoints if c.step <= step), key=lambda c: (c.step, c.edits_made))
        if step < self.step == self.furthest:
            self.tip = self.bookmark()
        if not nearest.step <= self.step <= step - self.blown_up:
            self._restore(nearest)
            self._arrive()
        self.curve = self.curve.reaching(min(step, self.step + LOOK_AHEAD))
        self.advance(step - self.step, deadline)

    def edit(self, edit: Edit) -> None:
        """Make a change now. After a rewind this starts a branch: the old future is forgotten.

        A run that blew up has no "now" that a replay could return to, so it first goes back a step.
        """
        if self.blown_up:
            self._check_count((*self.edits, edit))
            Replay.resume(self.bookmark())._make(edit)  # so that a bad edit is refused before the rewind
            self.seek(max(self.step - 1, 0))
        edit = edit.model_copy(update={"step": self.step})
        past = self.edits[: self._edits_made]
        if past and overwrites(edit, past[-1]):
            past = past[:-1]
        self._check_count((*past, edit))
        self._make(edit)
        self.edits, self._edits_made, self.furthest = (*past, edit), len(past) + 1, self.step
        self._checkpoints = [
            c for c in self._checkpoints if c.step <= self.step and c.edits_made <= len(past)
        ]
        self.curve = self.curve.until(self.step - 1)
        self._arrive()

    def _rehearse(self) -> None:
        """Try the edits to come, so that a bad one is refused now and not in the middle of the run."""
        if to_come := self.edits[self._edits_made :]:
            now = self._checkpoint()
            self._make_together(to_come)
            self._restore(now)

    def _make_together(self, edits: Sequence[Edit]) -> None:
        """With one copy of the table for them all. Within an epoch, that could change the next batch."""
        if (rows := self.rows.edited(*edits)) is not self.rows:
            self._use(rows)
        for edit in edits:
            if not isinstance(edit, RowEdit):
                self._make(edit)

    def _make(self, edit: Edit) -> None:
        run = self.run
        if isinstance(edit, RowEdit):
            self._use(self.rows.edited(edit))
        elif isinstance(edit, Retune):
            run.change(**edit.training)
        elif isinstance(edit, Switch):
            run.switch(edit.layer, edit.unit, edit.on)
        elif isinstance(edit, Freeze):
            run.frozen[self._places(list(edit.indices))] = edit.on
        elif isinstance(edit, SetParameters):
            run.network.parameters[self._places(list(edit.values))] = list(edit.values.values())

    def _arrive(self) -> None:
        """Do what is due at this step."""
        step = self.step
        if step == self._edits_made == 0:
            first = [edit for edit in self.edits if edit.step == 0]
            self._make_together(first)
            self._edits_made = len(first)
        while self._edits_made < len(self.edits) and self.edits[self._edits_made].step <= step:
            self._make(self.edits[self._edits_made])
            self._edits_made += 1
        if step >= self.furthest:
            self.furthest, self.tip = step, None
        if self.run.stop is not None:
            return
        if self._charted and self.curve.lacks(step):
            self.curve = self.curve.plus(step, *self.losses())
        if step >= self._checkpoints[-1].step + self._checkpoint_spacing:
            self._keep_checkpoint()

    def _keep_checkpoint(self) -> None:
        self._checkpoints.append(self._checkpoint())
        size = 4 * self.run.network.parameters.nbytes + (self.rows.X.nbytes if self.edits else 0)
        if len(self._checkpoints) > np.clip(CHECKPOINT_BYTES // size, 4, MOST_CHECKPOINTS):
            self._checkpoints = self._checkpoints[::2]
            self._checkpoint_spacing = max(self._checkpoint_spacing, self.step // len(self._checkpoints))

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self.step, self._edits_made, self.rows, self.run.snapshot())

    def _restore(self, checkpoint: Checkpoint) -> None:
        if checkpoint.rows is not self.rows:
            self._use(checkpoint.rows)
        self.run.restore(checkpoint.snapshot)
        self._edits_made = checkpoint.edits_made

    def _use(self, rows: Rows) -> None:
        self.run.set_rows(**rows.for_run(watch_held_back=self._watching))
        self.rows = rows

    def _places(self, indices: list[int]) -> list[int]:
        if max(indices, default=0) >= (count := self.run.network.parameter_count):
            raise InputError(f"There is no parameter {max(indices):,}: the network has {count:,}.")
        return indices

    def _check_count(self, edits: tuple[Edit, ...]) -> None:
        most = min(MAX_EDITS, MAX_CELLS_COPIED // self.rows.X.size)
        check_limit(len(edits), most, "edits", "Reset the run to start a new list of them.")


def starting_network(experiment: Experiment, rows: Rows, source: Source | None = None) -> Network:
    """The design's hidden layers, fitted to the inputs and followed by the output that the target needs."""
    design = experiment.design
    if design.given and source and source.model:
        return source.model.networks[0].copy()
    layers: list[Layer] = list(design.layers)
    if experiment.data.embed and isinstance(rows.encoding, Encoding):
        size = layers[0].size if layers and isinstance(layers[0], Embedding) else 2
        counts = tuple(len(column.labels) for column in rows.encoding.columns if column.type == "category")
        layers = [Embedding(counts, size), *(layer for layer in layers if not isinstance(layer, Embedding))]
    classes = len(rows.classes)
    layers.append(Dense(classes if classes > 2 else 1))
    if len(rows.input_shape) > 1 and not any(isinstance(layer, Flatten) for layer in layers):
        layers.insert(next(at for at, layer in enumerate(layers) if isinstance(layer, Dense)), Flatten())
    output = "softmax" if classes > 2 else "sigmoid" if classes else "linear"
    return network(rows.input_shape, layers, output=output, seed=design.seed, start=design.start)


def _next_multiple(step: int, spacing: int) -> int:
    return (step // spacing + 1) * spacing
