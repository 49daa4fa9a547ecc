"""A run: one network in training. It can pause, take edits and go on."""

from __future__ import annotations

import dataclasses
import functools
import math
import threading
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glassnet.engine.arrays import Places, Rows, check_targets, labelled
from glassnet.engine.layers import Conv, Dense
from glassnet.engine.limits import whole
from glassnet.engine.loop import HELD_BACK, STUDIED, plan_step, train_tiles
from glassnet.engine.losses import loss_for
from glassnet.engine.machine.matrices import Floats, integers, matrix
from glassnet.engine.networks import Network
from glassnet.engine.optimizers import OPTIMIZERS
from glassnet.engine.outcomes import Clock, History, Snapshot, Stop, stop_of
from glassnet.engine.piles import HeldBack, deal
from glassnet.engine.records import BAD_LOSS, BAD_WEIGHTS, EARLY, FINISHED, RUNNING, Loop, Pile
from glassnet.engine.settings import Training
from glassnet.engine.tracing import trace_rows
from glassnet.engine.updating import Update, Updater
from glassnet.engine.workspace import Workspace, tile_width
from glassnet.errors import InputError

_EPOCHS_A_CALL = 4096
_ENDLESS_LOSSES = 1000
_NO_GOAL = 2**62


class Run:
    """Trains a copy of a network, which is `run.network`. Its parameters may be edited between steps.

    An `endless` run goes on past `epochs`, which then only sets the length of the schedule, and keeps the
    losses of its latest 1,000 epochs.
    """

    def __init__(
        self,
        network: Network,
        X: ArrayLike | Rows,
        y: ArrayLike,
        training: Training | None = None,
        *,
        row_weights: ArrayLike | None = None,
        rows: ArrayLike | None = None,
        held_back: HeldBack = None,
        endless: bool = False,
    ) -> None:
        if not isinstance(network, Network):
            raise InputError(f"Expected a network from mlp() or network(), not a {type(network).__name__}.")
        if not np.isfinite(network.parameters).all():
            raise InputError("The network has a weight or bias that is not a finite number.")
        self._losses, self._held_back_losses = History(), History()
        self._updater = Updater(network.copy(), training or Training())
        self._switched_off: dict[tuple[int, int], Floats] = {}
        self._loop = Loop(is_endless=endless, best_loss=math.inf)
        self.set_rows(X, y, row_weights=row_weights, rows=rows, held_back=held_back)
        self._loop.stop = RUNNING if endless or self.training.epochs else FINISHED

    @property
    def network(self) -> Network:
        return self._updater.network

    @property
    def training(self) -> Training:
        return self._updater.training

    @property
    def losses(self) -> list[float]:
        """For each epoch, the mean of its batches' losses before their updates."""
        return self._losses.as_list()

    @property
    def held_back_losses(self) -> list[float]:
        """The loss on the held-back rows after each epoch."""
        return self._held_back_losses.as_list()

    @property
    def step(self) -> int:
        """How many updates have been made."""
        return self._loop.step

    @property
    def epoch(self) -> int:
        """How many epochs are complete."""
        return self._loop.epoch

    @property
    def steps_per_epoch(self) -> int:
        return math.ceil(len(self._studied.places) / self._loop.batch_size)

    @property
    def best_epoch(self) -> int | None:
        """With `patience`, the epoch with the best loss so far, counting from 1."""
        return self._loop.best_epoch or None

    @property
    def stop(self) -> Stop | None:
        """Why the run has ended, if it has."""
        return stop_of(self._loop, self.training)

    @property
    def frozen(self) -> NDArray[np.bool_]:
        """A writable flag for each of `network.parameters`. Training leaves the frozen ones alone."""
        return self._updater.frozen

    @property
    def memories(self) -> dict[str, Floats]:
        """What the optimiser remembers of each parameter."""
        return dict(zip(OPTIMIZERS[self.training.optimizer].memories, self._updater.memories, strict=False))

    @property
    def switched_off(self) -> set[tuple[int, int]]:
        return set(self._switched_off)

    def advance(self, steps: int = 1, *, unless: threading.Event | None = None) -> Run:
        """Take this many steps, or fewer if the run stops or another thread sets `unless`."""
        loop = self._loop
        loop.goal = loop.step + whole("steps", steps, 0)
        try:
            while loop.stop == RUNNING and (loop.step < loop.goal or loop.is_scoring):
                if unless and unless.is_set():
                    break
                try:
                    train_tiles(loop, self._workspace.tiles_a_call)
                finally:
                    self._after_call()
        finally:
            if loop.done and not loop.is_scoring:  # interrupted inside a batch: it starts again next time
                loop.done, loop.batch_loss, self._updater.gradient[:] = 0, 0, 0
        return self

    def finish(self, *, unless: threading.Event | None = None) -> Run:
        """Train until `epochs` are complete, or the run stops."""
        if self._loop.is_endless:
            left = (self.training.epochs - self.epoch) * self.steps_per_epoch - self._loop.batches
            return self.advance(max(left, 0), unless=unless)
        return self.advance(_NO_GOAL, unless=unless)

    def change(self, **options: Any) -> None:
        """Change training options from the next step on. A run that had stopped may then go on."""
        old, new, loop = self.training, self.training.changed(options), self._loop
        self._check_targets(new)
        if OPTIMIZERS[new.optimizer].entry is not OPTIMIZERS[old.optimizer].entry:
            self._updater.forget()
        if loop.stop == EARLY or (new.loss, new.patience) != (old.loss, old.patience):
            loop.best_loss, loop.best_epoch = math.inf, 0
        self._updater.training = new
        self._rearrange()
        loop.stop = RUNNING if loop.is_endless or loop.epoch < new.epochs else FINISHED

    def set_rows(
        self,
        X: ArrayLike | Rows,
        y: ArrayLike,
        *,
        row_weights: ArrayLike | None = None,
        rows: ArrayLike | None = None,
        held_back: HeldBack = None,
    ) -> None:
        """Go on with other rows. `rows` picks those to study; by default, all that are not held back."""
        layout, loss = self.network.layout, loss_for(self.network.output, self.training.loss)
        everything = X if isinstance(X, Rows) else labelled(layout, loss, X, y, row_weights)
        self._studied, self._held_back = deal(layout, loss, everything, rows, held_back, self.training.seed)
        self._rearrange()

    def switch(self, layer: int, unit: int, on: bool) -> None:
        """Switch a hidden unit or a filter off, or back on as it was.

        Its weights are set to give zero and are frozen, so it is also silent in a copy or a saved model.
        """
        places, key = self._places_of(layer, unit), (int(layer), int(unit))
        if on and key in self._switched_off:
            self.network.parameters[places], self.frozen[places] = self._switched_off.pop(key), False
        elif not on and key not in self._switched_off:
            self._switched_off[key], self.frozen[places] = self.network.parameters[places], True
            self.network.parameters[places] = 0
            self.network.biases[layer][unit] = self.network.layout.lines[layer].activation.silent_sum

    def next_rows(self) -> Places:
        """The rows of X that the next step will study."""
        loop = self._loop
        self._plan(0)
        return self._order[loop.position : loop.position + loop.batch_size].copy()

    def peek(self, rows: ArrayLike | None = None) -> Update:
        """The next step with all its numbers, not yet taken. Or the step that these rows would make."""
        training = self.training
        batch = self.next_rows()
        places = (
            batch if rows is None else dataclasses.replace(self._studied, row_weights=None).only(rows).places
        )
        chosen, loss = (
            dataclasses.replace(self._studied, places=places),
            loss_for(self.network.output, training.loss),
        )
        width = self._workspace.width
        trace = trace_rows(
            self.network, chosen, loss, width, training.huber_delta, training.dropout, self._plan
        )
        return self._updater.rehearse(trace, places)

    def snapshot(self) -> Snapshot:
        updater = self._updater
        names = [field.name for field in dataclasses.fields(Clock)]
        return Snapshot(
            training=self.training,
            clock=Clock(**{name: getattr(self._holder(name), name) for name in names}),
            parameters=self.network.parameters.copy(),
            previous=updater.previous.copy(),
            memories=updater.memories.copy(),
            best=updater.best[: None if self.best_epoch else 0].copy(),
            frozen=self.frozen.copy(),
            switched_off=dict(self._switched_off),
            losses=tuple(self.losses),
            held_back_losses=tuple(self.held_back_losses),
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Return to a snapshot of this run, or of another with the same layers and rows."""
        snapshot.check(self.network.parameter_count)
        if any(len(kept) != len(self._places_of(*key)) for key, kept in snapshot.switched_off.items()):
            raise InputError("The snapshot's switched-off units do not fit this network.")
        self._check_targets(snapshot.training)
        self._load(snapshot)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (
            self.network,
            self._studied,
            self._held_back,
            self._loop.is_endless,
            self.snapshot(),
        )

    def __repr__(self) -> str:
        loss = f", loss {self.losses[-1]:.6g}" if self.losses else ""
        return f"<Run at step {self.step:,}{loss}. {self.stop.message if self.stop else 'Paused.'}>"

    def _repr_html_(self) -> str:
        from glassnet.report.display import run_html

        return run_html(self)

    def _load(self, snapshot: Snapshot) -> None:
        updater = self._updater
        self.network.parameters[:], updater.previous[:] = snapshot.parameters, snapshot.previous
        updater.memories[:], updater.gradient[:], self.frozen[:] = snapshot.memories, 0, snapshot.frozen
        updater.best[: len(snapshot.best)], updater.training = snapshot.best, snapshot.training
        self._losses, self._held_back_losses = History(snapshot.losses), History(snapshot.held_back_losses)
        self._switched_off = dict(snapshot.switched_off)
        for name, value in vars(snapshot.clock).items():
            setattr(self._holder(name), name, value)
        self._rearrange()

    def _rearrange(self) -> None:
        """The rows or the options have changed. The table is laid out again when it is next needed."""
        loop, count = self._loop, len(self._studied.places)
        vars(self).pop("_workspace", None)
        loop.batch_size = min(self.training.batch_size or count, count)
        loop.shuffled_for, loop.done, loop.batch_loss, loop.is_scoring = -1, 0, 0, False
        if loop.position >= count or loop.batch_size == count:
            loop.position, loop.epoch_loss, loop.batches = 0, 0, 0  # this epoch no longer fits: start again

    @functools.cached_property
    def _workspace(self) -> Workspace:
        """The table for the present rows and options, with the loop pointed at it."""
        loop, training = self._loop, self.training
        space = self._new_workspace(
            tile_width(self.network.layout, loop.batch_size, training.dropout),
            loss=loss_for(self.network.output, training.loss),
            target_columns=self._studied.target_columns,
            gradient=self._updater.gradient,
            dropout=training.dropout,
            huber_delta=training.huber_delta,
        )
        self._order = self._studied.places.copy()
        self._epoch_losses = np.empty((2, _EPOCHS_A_CALL), np.float32)
        loop.tile, loop.update, loop.epoch_losses = (
            space.tile,
            self._updater.wire(),
            matrix(self._epoch_losses),
        )
        loop.studied, loop.unshuffled = self._studied.pile(self._order), integers(self._studied.places)
        loop.held_back = self._held_back.pile() if self._held_back else Pile()
        loop.epochs, loop.patience, loop.seed = training.epochs, training.patience or 0, training.seed
        return space

    def _new_workspace(self, width: int, **options: Any) -> Workspace:
        return Workspace(self.network.layout, self.network.parameters, width, **options)

    def _plan(self, first: int) -> int:
        """Settle the next step's rows, and give the dropout draw for its tile that starts at `first`."""
        space = self._workspace
        plan_step(self._loop, first)
        return int(space.draw[0])

    def _after_call(self) -> None:
        loop = self._loop
        if ended := loop.epochs_ended:
            loop.epochs_ended, most = 0, _ENDLESS_LOSSES if loop.is_endless else None
            self._losses.add(self._epoch_losses[STUDIED, :ended].copy(), most)
            if self._held_back:
                self._held_back_losses.add(self._epoch_losses[HELD_BACK, :ended].copy(), most)
        if loop.stop in (BAD_LOSS, BAD_WEIGHTS):
            self._go_back_to(self._updater.previous)
            self._updater.forget()
        elif loop.stop != RUNNING and loop.best_epoch:
            self._go_back_to(self._updater.best)

    def _go_back_to(self, parameters: Floats) -> None:
        np.copyto(self.network.parameters, parameters, where=~self.frozen)

    def _check_targets(self, training: Training) -> None:
        for pile in (self._studied, self._held_back):
            if pile and pile.targets is not None and training.loss != self.training.loss:
                check_targets(self.network.layout, loss_for(self.network.output, training.loss), pile.targets)

    def _holder(self, name: str) -> object:
        return self._loop if hasattr(Loop, name) else self._updater.step

    def _places_of(self, layer: int, unit: int) -> Places:
        """Where a hidden unit's weights and bias are in the parameters."""
        lines = self.network.layout.lines
        if not (0 <= layer < len(lines) - 1 and isinstance(lines[layer].layer, Dense | Conv)):
            raise InputError(f"Layer {layer} has no hidden units to switch off.")
        line = lines[layer]
        return np.arange(line.first + whole("unit", unit, 0, line.shape[-1] - 1), line.end, line.shape[-1])


def _unpickled(
    network: Network, studied: Rows, held_back: Rows | None, endless: bool, state: Snapshot
) -> Run:
    run = Run(network, studied, (), state.training, endless=endless)
    run._studied, run._held_back = studied, held_back
    run.restore(state)
    return run
