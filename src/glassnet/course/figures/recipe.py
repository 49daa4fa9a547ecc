"""The settings shared by every figure that trains, and their translation into the lab's `Experiment`."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from glassnet.course.drawing import Reading, reading
from glassnet.course.figures.base import Figure, Rate, Seed
from glassnet.data.limits import check_limit
from glassnet.engine import Conv, Dense, Embedding, Layer, MaxPool, Network, Training, residual
from glassnet.experiments.edits import Edit, SetParameters
from glassnet.experiments.experiment import Data, Design, Experiment
from glassnet.experiments.replay import starting_network
from glassnet.experiments.rows import Rows, prepare_rows

STOPS = 50
MAX_WORK = 10**12  # parameters × rows × steps × runs in one figure: about a minute
MAX_PARAMETERS = 200_000
MAX_ROWS = 50_000
DIGIT_SIDE = 8

Units = Annotated[int, Field(ge=1, le=512)]
Share = Annotated[float, Field(ge=0, le=0.9)]


@lru_cache(maxsize=128)
def prepared(data: Data) -> Rows:
    return prepare_rows(Experiment(data=data))


def with_weights(network: Network, data: Data, edits: Sequence[Edit] = ()) -> Experiment:
    """An experiment that starts from a given dense network."""
    weights = SetParameters(values=dict(enumerate(network.parameters.tolist())))
    return Experiment(data=data, design=Design(layers=tuple(network.layers[:-1])), edits=(*edits, weights))


def stops_up_to(steps: int) -> list[int]:
    """Close together at first, where training changes most."""
    if steps <= STOPS:
        return list(range(steps + 1))
    return sorted({round(steps * (stop / STOPS) ** 2) for stop in range(STOPS + 1)})


class Recipe(Figure):
    data: str = "circle"
    rows: int | None = Field(default=None, le=MAX_ROWS)
    noise: float | None = None
    data_seed: Seed = 0
    held_back: Share = 0.25
    sealed: Share = 0
    studied: int | None = Field(default=None, ge=1)
    random_labels: bool = False
    scale: bool = True

    hidden: tuple[Units, ...] = Field(default=(8, 8), max_length=8)
    repeat: int = Field(default=1, ge=1, le=40)
    skips: bool = False
    activation: str = "tanh"
    filters: tuple[Annotated[int, Field(ge=1, le=64)], ...] = Field(default=(), max_length=3)
    embedding: int = Field(default=0, ge=0, le=16)

    optimizer: str = "adam"
    rate: Rate = 0.01
    batch: int | None = Field(default=None, ge=1)
    steps: int = Field(default=1000, ge=1, le=100_000)
    dropout: Share = 0
    weight_decay: float = Field(default=0, ge=0, le=100)
    patience: int | None = Field(default=None, ge=1)
    seed: Seed = 0
    score: Literal["usual", "loss"] = "usual"

    def recipe(self) -> "Recipe":
        """Only what decides the training, so that figures which differ in other ways can share a run."""
        return Recipe(**self.model_dump(include=set(Recipe.model_fields) - {"show"}))

    def experiment(self, edits: Sequence[Edit] = ()) -> Experiment:
        layers: list[Layer] = [Embedding((1,), size=self.embedding)] if self.embedding else []
        layers += [Conv(channels, padding="same", activation="relu") for channels in self.filters]
        if self.filters:
            layers.append(MaxPool(DIGIT_SIDE))  # each filter's strongest match, wherever it was
        widths = self.hidden * self.repeat
        for place, units in enumerate(widths):
            dense = Dense(units, self.activation)
            layers += residual(dense) if self.skips and place and units == widths[place - 1] else [dense]
        data = Data(
            name=self.data,
            seed=self.data_seed,
            shuffled_targets=self.random_labels,
            embed=bool(self.embedding),
            **self.model_dump(include={"rows", "noise", "held_back", "sealed", "studied", "scale"}),
        )
        training = Training(
            learning_rate=self.rate,
            batch_size=self.batch,
            **self.model_dump(include={"optimizer", "dropout", "weight_decay", "patience", "seed"}),
        )
        design = Design(layers=tuple(layers), seed=self.seed)
        return Experiment(data=data, design=design, training=training, edits=tuple(edits))

    def check_size(self, runs: int = 1) -> None:
        """Refuse too much before any of it is trained. `runs` says how many like this the figure needs."""
        experiment = self.experiment()
        rows = prepared(experiment.data)
        count, studied = starting_network(experiment, rows).parameter_count, len(rows.studied)
        check_limit(count, MAX_PARAMETERS, "parameters", "Use a smaller network, or the lab.")
        uses = DIGIT_SIDE**2 if self.filters else 1
        work = count * uses * min(self.batch or studied, studied) * self.steps * runs
        check_limit(work, MAX_WORK, "multiplications", "Use fewer steps, seeds, rows or units.")

    def measure(self, rows: Rows) -> Literal["loss", "accuracy", "mean miss"]:
        return "loss" if self.score == "loss" else "accuracy" if rows.classes else "mean miss"


def score(measure: str, network: Network, rows: Rows, pile: NDArray[np.intp]) -> float:
    if not len(pile):
        return np.nan
    if measure == "loss":
        return network.loss(rows.X[pile], rows.y[pile])
    said, actual = rows.predict(network, rows.X[pile]), rows.targets[pile, 0]
    return float(np.mean(said.argmax(1) == actual if measure == "accuracy" else np.abs(said[:, 0] - actual)))


def scored(measure: str, what: str, value: float) -> Reading:
    return reading(f"{measure.capitalize()}, {what}", value, "%" if measure == "accuracy" else 2)


def dead_share(network: Network, rows: Rows) -> float:
    """The share of dense ReLU units that give 0 for every studied row."""
    relus = [isinstance(layer, Dense) and layer.activation == "relu" for layer in network.layers]
    if not any(relus):
        return 0.0
    outputs = compress(network.activations(rows.X[rows.studied]), relus)
    return float(np.concatenate([(out == 0).all(0) for out in outputs]).mean())
