"""How a run ended, and a run's state as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from glassnet.engine.limits import whole
from glassnet.engine.machine.matrices import Floats
from glassnet.engine.records import BAD_LOSS, BAD_WEIGHTS, EARLY, FINISHED, RUNNING, Loop
from glassnet.engine.settings import Training
from glassnet.errors import InputError


class BlewUpWarning(RuntimeWarning):
    """A run's numbers grew past what can be held, and it stopped with its last finite weights."""


@dataclass(frozen=True)
class Stop:
    reason: Literal["finished", "early", "blew_up"]
    step: int
    message: str


def stop_of(loop: Loop, training: Training) -> Stop | None:
    if loop.stop == RUNNING:
        return None
    if loop.stop == FINISHED:
        return Stop("finished", loop.step, f"Finished {loop.epoch:,} epochs.")
    if loop.stop == EARLY:
        message = (
            f"Stopped early after epoch {loop.epoch:,}, and went back to the best, epoch {loop.best_epoch:,}."
        )
        return Stop("early", loop.step, message)
    what = "The loss" if loop.stop == BAD_LOSS else "A weight or its gradient"
    advice = f"Lower the learning rate from {training.learning_rate:g}, or scale" if loop.step else "Scale"
    message = (
        f"Blew up at step {loop.step + 1:,}. {what} grew too large to hold, so the run stopped with its last "
        f"finite weights. {advice} the inputs and targets to about 1."
    )
    return Stop("blew_up", loop.step + 1, message)


class History:
    """A loss for each epoch. Making a list can take longer than a tiny run, so that waits for a reader."""

    def __init__(self, losses: Iterable[float] = ()) -> None:
        self._listed = list(losses)
        self._waiting: list[Floats] = []

    def add(self, losses: Floats, most: int | None = None) -> None:
        self._waiting.append(losses)
        if most:
            del self.as_list()[:-most]

    def as_list(self) -> list[float]:
        while self._waiting:
            self._listed += self._waiting.pop(0).tolist()
        return self._listed


@dataclass(frozen=True)
class Clock:
    """Where a run has got to. The names are those of `Loop` and `Step`."""

    step: int
    epoch: int
    position: int
    batches: int
    epoch_loss: float
    best_epoch: int
    best_loss: float  # infinite until there is a best epoch
    stop: int
    first_bias: float
    second_bias: float


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All of a run but its rows. Restoring one and going on gives the same bits as never having stopped."""

    training: Training
    clock: Clock
    parameters: Floats
    previous: Floats
    memories: Floats  # (2, parameters)
    best: Floats  # empty until there is a best epoch
    frozen: NDArray[np.bool_]
    switched_off: dict[tuple[int, int], Floats]  # the weights and bias that each such unit had
    losses: tuple[float, ...]
    held_back_losses: tuple[float, ...]

    def check(self, count: int) -> None:
        """A snapshot may have come from a file, so nothing in it reaches a kernel unchecked."""
        clock = self.clock
        shapes = [
            array.shape for array in (self.parameters, self.previous, self.frozen, self.memories, self.best)
        ]
        if shapes != [(count,), (count,), (count,), (2, count), (count if clock.best_epoch else 0,)]:
            raise InputError(f"The snapshot does not fit this network of {count:,} parameters.")
        for name in ("step", "epoch", "position", "batches", "best_epoch"):
            whole(f"The snapshot's {name}", getattr(clock, name), 0)
        whole("The snapshot's stop", clock.stop, RUNNING, BAD_WEIGHTS)
        if not all(
            np.isfinite(array).all() for array in (self.parameters, self.previous, self.memories, self.best)
        ):
            raise InputError("The snapshot holds a weight that is not a finite number.")
