"""The options of a training run."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from glassnet.engine.limits import number, whole
from glassnet.engine.losses import LOSSES
from glassnet.engine.optimizers import OPTIMIZERS
from glassnet.engine.records import Knobs
from glassnet.engine.schedules import SCHEDULES
from glassnet.errors import unknown

_MENUS: dict[str, Any] = {"optimizer": OPTIMIZERS, "schedule": SCHEDULES, "loss": LOSSES}


@dataclasses.dataclass(frozen=True)
class Training:
    """How to train. Penalties and decay touch weights only, and are not counted in the reported loss."""

    optimizer: str = "adam"
    learning_rate: float = 0.01
    batch_size: int | None = None  # None: every row in each step
    epochs: int = 500
    loss: str | None = None  # None: the one that follows from the output
    schedule: str = "constant"
    l1: float = 0.0  # adds l1 × |w| for each weight
    l2: float = 0.0  # adds l2 × w² / 2
    weight_decay: float | None = None  # shrinks by rate × decay × w a step. None: 0.01 for adamw, otherwise 0
    dropout: float = 0.0  # the chance that a hidden unit is silenced on its way into a dense layer
    momentum: float = 0.9  # also Adam's β₁
    beta2: float = 0.999
    huber_delta: float = 1.0
    scale_rate: float = 1.0  # how much faster than other weights an input scale learns
    patience: int | None = None  # stop after so many epochs without a better loss, and go back to the best
    seed: int = 0  # of the shuffles and of dropout

    def __post_init__(self) -> None:
        self._check(vars(self))

    def changed(self, options: Mapping[str, Any]) -> "Training":
        for name in options.keys() - vars(self).keys():
            raise unknown("training option", name, vars(self))
        changed = object.__new__(type(self))  # the other options were checked already
        vars(changed).update(vars(self))
        changed._check(options)
        return changed

    def _check(self, options: Mapping[str, Any]) -> None:
        vars(self).update({name: _checked(name, value) for name, value in options.items()})

    @property
    def decay(self) -> float:
        """The weight decay in force."""
        return OPTIMIZERS[self.optimizer].weight_decay if self.weight_decay is None else self.weight_decay

    def knobs(self) -> Knobs:
        return Knobs(self.momentum, self.beta2, self.l1, self.l2, self.decay, self.scale_rate)


def _checked(name: str, value: Any) -> Any:
    if value is None and name in ("batch_size", "loss", "weight_decay", "patience"):
        return None
    if name in _MENUS:
        if not isinstance(value, str) or value not in _MENUS[name]:
            raise unknown(name, value, _MENUS[name])
        return value
    if name in ("batch_size", "patience", "epochs", "seed"):
        return whole(name, value, lowest=int(name in ("batch_size", "patience")))
    return number(name, value, 0, 1 if name in ("dropout", "momentum", "beta2") else 1e30)
