"""One description of an experiment, shared by Python, links, saved files and lessons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from glassnet.engine import Dense, Layer, Training
from glassnet.engine.limits import MAX_LAYERS
from glassnet.errors import InputError
from glassnet.experiments.described import Described, plain_errors
from glassnet.experiments.edits import Edit

if TYPE_CHECKING:
    from glassnet.experiments.replay import Replay
    from glassnet.models.model import Model

VERSION = 1
MAX_EDITS = 10_000
MAX_STEP = 10**12
MOST_SET_ASIDE = 0.9
ROW_ORDER = "(row order)"  # as the time of a series that has no column for it

Seed = Annotated[int, Field(ge=0, lt=2**32)]
Share = Annotated[float, Field(ge=0, le=MOST_SET_ASIDE)]
Derived = Literal["squares", "products", "sines"]


class Data(Described):
    """Which rows, how they become inputs, and how they are dealt into piles."""

    name: str = Field(default="circle", max_length=300)
    own: bool = False  # the rows are the user's, and travel beside the description
    rows: int | None = None  # this, noise and classes: None is the built-in data set's default
    noise: float | None = None
    classes: int | None = None
    seed: Seed = 0

    target: str | None = None  # None: the data set's own
    task: Literal["regression", "classification"] | None = None
    features: tuple[str, ...] | None = None  # None: every other column
    derived: tuple[Derived, ...] = ()
    scale: bool = True
    embed: bool = False  # categories enter as codes for an embedding, not as one-hots
    shuffled_targets: bool = False  # so that there is nothing to learn, only to memorise

    balance: bool = False  # weigh the rows so that every class counts equally in the loss
    weights: str | None = None  # or weigh them by this column, which is then no feature

    held_back: Share = 0.25
    sealed: Share = 0.1
    time: str | None = None  # set aside the latest rows by this column, or by ROW_ORDER
    group: str | None = None  # rows that agree in this column share a pile
    studied: int | None = Field(default=None, ge=1)  # study at most this many rows

    @model_validator(mode="after")
    def _leave_rows_to_study(self) -> Self:
        if self.held_back + self.sealed > MOST_SET_ASIDE + 1e-9:
            raise InputError("That would set aside over 90% of the rows. Hold back or seal fewer.")
        return self

    @model_validator(mode="after")
    def _weigh_rows_one_way(self) -> Self:
        if self.balance and self.weights is not None:
            raise InputError("Either balance the classes or weigh the rows by a column, not both.")
        return self


class Design(Described):
    """The hidden layers and their starting weights. The output layer follows from the target."""

    layers: tuple[Annotated[Layer, Field(discriminator="kind")], ...] = Field(
        default=(Dense(8, "tanh"), Dense(8, "tanh")), max_length=MAX_LAYERS
    )
    start: str = "auto"
    seed: Seed = 0
    given: bool = False  # start from a model that travels beside the description

    @classmethod
    def dense(cls, units: Sequence[int], activation: str = "tanh", seed: int = 0) -> Design:
        return cls(layers=tuple(Dense(count, activation) for count in units), seed=seed)


class Experiment(Described):
    """All that decides a run: on one machine, the same experiment always gives the same bits."""

    version: Literal[1] = 1
    data: Data = Data()
    design: Design = Design()
    training: Training = Training()  # at step 0; edits may change it later
    edits: tuple[Edit, ...] = Field(default=(), max_length=MAX_EDITS)
    step: int = Field(default=0, ge=0, le=MAX_STEP)  # how far it was trained
    sealed_looks: int = Field(default=0, ge=0, le=10**6)  # how often its sealed pile has been opened

    @model_validator(mode="after")
    def _keep_edits_in_order(self) -> Self:
        if any(later.step < earlier.step for earlier, later in pairwise(self.edits)):
            raise InputError("An experiment's edits must be in the order of their steps.")
        return self

    @classmethod
    def parse(cls, description: Mapping[str, Any] | str | bytes) -> Experiment:
        """Read a dictionary or JSON from anyone."""
        with plain_errors("The experiment"):
            if isinstance(description, str | bytes):
                return cls.model_validate_json(description)
            return cls.model_validate(description)

    def changed(self, **changes: Any) -> Experiment:
        """A checked copy. Dictionaries are merged in: `changed(training={"learning_rate": 0.1})`."""
        merged = {name: getattr(self, name) for name in type(self).model_fields}
        for name, change in changes.items():
            part = isinstance(change, Mapping) and name in ("data", "design", "training")
            merged[name] = self.model_dump(include={name})[name] | dict(change) if part else change
        return Experiment.parse(merged)

    def seeded(self, seed: int) -> Experiment:
        """The same rows and options from other starting weights, not yet trained."""
        return self.changed(design={"seed": seed}, training={"seed": seed}, step=0)

    def replay(self, table: object = None, model: Model | None = None) -> Replay:
        """Train up to `step`. Your own rows are a frame, a table file or a folder of pictures."""
        from glassnet.experiments.replay import Replay
        from glassnet.experiments.sources import read_source

        replay = Replay(self, None if table is None else read_source(table, model))
        replay.seek(self.step)
        return replay


def check_version(version: object, what: str) -> None:
    if version != VERSION:
        raise InputError(
            f"This {what} has format version {str(version)[:20]}, and this glassnet reads version {VERSION}. "
            "Update glassnet to open it."
        )
