"""An experiment's rows, ready for the engine, and the edits that can be made to them."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.data.columns import label
from glassnet.data.datasets import Dataset
from glassnet.data.encoding import GAP, Column, Encoding, Features, PictureEncoding
from glassnet.data.limits import check_limit
from glassnet.engine import Network, Run, Trace, Training, trace
from glassnet.errors import InputError, unknown
from glassnet.experiments import inputs
from glassnet.experiments.edits import AddRows, Cells, Edit, MoveToPile, SetRow
from glassnet.experiments.experiment import ROW_ORDER, Data, Experiment
from glassnet.experiments.memory import remembered
from glassnet.experiments.piles import HELD_BACK, PILES, SEALED, STUDIED, deal
from glassnet.experiments.sources import Source, source_for, task_of
from glassnet.experiments.weighing import WeightColumn, Weights, balanced
from glassnet.models.targets import Classes, Numbers, Tags

MAX_INPUT_CELLS = 50_000_000
SPARE_ROWS = 500

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Rows:
    """Never changed in place, so checkpoints and sweeps can share one. Rows keep their numbers for good."""

    dataset: Dataset
    features: tuple[str, ...]
    encoding: Encoding | PictureEncoding
    meaning: Numbers | Classes | Tags  # of the network's outputs
    input_shape: tuple[int, ...]
    values: NDArray[Any]  # (rows, features) in their own units: numbers, seconds, category codes or pixels
    targets: NDArray[np.float64]  # (rows, targets) in their own units, or class numbers
    piles: NDArray[np.int8]
    X: Features
    balance: bool = False
    weight_column: WeightColumn | None = None
    # Longer arrays that begin with these rows, so that adding a row need not copy a large table.
    room: dict[str, dict[str, NDArray[Any]]] = field(default_factory=dict, repr=False)

    @cached_property
    def y(self) -> NDArray[Any]:
        """The targets as the network sees them. A gap is 0 here, but its row is in no pile."""
        with np.errstate(all="ignore"):
            seen = self.meaning.encode(self.targets) if isinstance(self.meaning, Numbers) else self.targets
        seen = np.nan_to_num(seen.astype(np.float32), nan=0, posinf=0, neginf=0)
        if isinstance(self.meaning, Classes):
            return seen[:, 0].astype(np.int64)
        return seen[:, 0] if seen.shape[1] == 1 else seen

    @cached_property
    def weights(self) -> Weights | None:
        """How many times each row counts in a loss, or None if all count the same."""
        if self.weight_column:
            return self.weight_column.weights(len(self.piles), self.studied)
        return balanced(self.y, self.studied) if self.balance else None

    @cached_property
    def studied(self) -> Indices:
        return np.flatnonzero(self.piles == STUDIED)

    @cached_property
    def held_back(self) -> Indices:
        return np.flatnonzero(self.piles == HELD_BACK)

    @cached_property
    def sealed(self) -> Indices:
        return np.flatnonzero(self.piles == SEALED)

    @cached_property
    def classes(self) -> list[str]:
        """The labels of the first target; none if it is a number."""
        if isinstance(self.meaning, Classes):
            return [label(name) for name in self.meaning.labels]
        return ["no", "yes"] if isinstance(self.meaning, Tags) else []

    @property
    def target(self) -> str:
        return inputs.target_names(self.meaning)[0]

    @property
    def task(self) -> Literal["regression", "classification"]:
        return "classification" if self.classes else "regression"

    @property
    def target_centre(self) -> float:
        return self.meaning.center[0] if isinstance(self.meaning, Numbers) else 0.0

    @property
    def target_scale(self) -> float:
        return self.meaning.scale[0] if isinstance(self.meaning, Numbers) else 1.0

    @property
    def frame(self) -> pd.DataFrame:
        """The table before any edit."""
        return self.dataset.frame

    @property
    def picture_shape(self) -> tuple[int, int, int] | None:
        return (
            self.encoding.shape if isinstance(self.encoding, PictureEncoding) else self.dataset.picture_shape
        )

    @property
    def columns(self) -> tuple[Column, ...]:
        """One for each feature. Pictures have none."""
        return self.encoding.columns if isinstance(self.encoding, Encoding) else ()

    @property
    def input_names(self) -> list[str]:
        return self.encoding.names if isinstance(self.encoding, Encoding) else []

    def encode(self, table: Any) -> Features:
        """The network's inputs for other rows, given as a frame or as pixels."""
        return self.encoding.transform(table).reshape(-1, *self.input_shape)

    def inputs_for(self, values: NDArray[Any]) -> Features:
        """The network's inputs for rows shaped like `values`."""
        return _inputs(self.encoding, values).reshape(-1, *self.input_shape)

    def predict(self, network: Network, X: Features) -> NDArray[np.float64]:
        """For the first target: (rows, 1) numbers in its own units, or (rows, classes) chances."""
        outputs = network.predict(X).astype(np.float64)
        with np.errstate(all="ignore"):  # a run that blew up is still shown
            decoded = self.meaning.decode(outputs)
        if isinstance(self.meaning, Tags):
            return np.column_stack([1 - decoded[:, 0], decoded[:, 0]])
        return decoded if self.classes else decoded[:, :1]

    def counted(self, pile: Indices) -> Indices:
        """Those of the rows that have any weight."""
        return pile if self.weights is None else pile[self.weights[pile] > 0]

    def sample(self, pile: Indices, most: int) -> tuple[Features, NDArray[Any], Weights | None]:
        """The inputs, targets and weights of at most so many of the rows that count."""
        chosen = spread(self.counted(pile), most)
        return self.X[chosen], self.y[chosen], None if self.weights is None else self.weights[chosen]

    def loss(self, network: Network, training: Training, pile: Indices, most: int) -> float:
        """The loss that training lowers, on a sample of a pile. NaN if none of its rows counts."""
        X, y, weights = self.sample(pile, most)
        if not len(X):
            return math.nan
        return network.loss(X, y, training.loss, row_weights=weights, huber_delta=training.huber_delta)

    def losses(self, run: Run, most: int) -> tuple[float, float]:
        """Studied and held back. The sealed rows are never looked at."""
        studied, held_back = (
            self.loss(run.network, run.training, pile, most) for pile in (self.studied, self.held_back)
        )
        return studied, held_back

    def trace(self, network: Network, training: Training, pile: Indices, most: int) -> Trace:
        X, y, weights = self.sample(pile, most)
        return trace(network, X, y, training.loss, row_weights=weights, huber_delta=training.huber_delta)

    def for_run(self, *, watch_held_back: bool = True) -> dict[str, Any]:
        """What `Run` and `Run.set_rows` need to study these rows."""
        held_back = self.held_back if watch_held_back and len(self.counted(self.held_back)) else None
        return {
            "X": self.X,
            "y": self.y,
            "row_weights": self.weights,
            "rows": self.studied,
            "held_back": held_back,
        }

    def edited(self, *edits: Edit) -> Rows:
        """A copy with those of the edits made that are to rows. The preprocessing stays as it was fitted."""
        rows = self._copied(0) if any(isinstance(edit, SetRow) for edit in edits) else self
        for edit in edits:
            if isinstance(edit, MoveToPile):
                rows = rows._moved(edit)
            elif isinstance(edit, AddRows):
                rows = rows._grown(edit)
            elif isinstance(edit, SetRow):
                rows._check_numbers((edit.row,))
                rows._fill({edit.row: edit.values})
        return rows

    def _grown(self, edit: AddRows) -> Rows:
        needed = (*self.features, *inputs.target_names(self.meaning))
        if missing := [name for cells in edit.rows for name in needed if name not in cells]:
            raise InputError(f'A new row needs a value for "{missing[0]}".')
        count, more = len(self.piles), len(edit.rows)
        # Taking the room away leaves it to one heir, even among threads. Any other makes its own.
        room = self.room.pop("arrays", None)
        if room is None or len(room["X"]) < count + more:
            room = self._copied(more).room["arrays"]
        piles = np.append(self.piles, np.full(more, STUDIED, np.int8))
        grown = replace(self, piles=piles)._within(room)
        grown._fill(dict(enumerate(edit.rows, start=count)))
        return grown

    def _moved(self, edit: MoveToPile) -> Rows:
        self._check_numbers(edit.rows)
        chosen = list(edit.rows)
        if edit.pile != "removed" and not np.isfinite(self.targets[chosen]).all():
            raise InputError(f'A row with no "{self.target}" can be neither studied nor scored.')
        piles = self.piles.copy()
        piles[chosen] = PILES.index(edit.pile)
        if not (piles == STUDIED).any():
            raise InputError("That would leave no row to study.")
        return replace(self, piles=piles)

    def _check_numbers(self, rows: tuple[int, ...]) -> None:
        if max(rows, default=0) >= len(self.piles):
            raise InputError(f"There is no row {max(rows) + 1:,}: the table has {len(self.piles):,}.")

    def _copied(self, more: int) -> Rows:
        """With arrays of its own, and room behind them for more rows and then some."""
        count, room = len(self.piles), {}
        for name in ("values", "targets", "X"):
            array = getattr(self, name)
            room[name] = np.empty_like(array, shape=(count + more + SPARE_ROWS, *array.shape[1:]))
            room[name][:count] = array
        return self._within(room)

    def _within(self, room: dict[str, NDArray[Any]]) -> Rows:
        arrays: dict[str, Any] = {name: array[: len(self.piles)] for name, array in room.items()}
        return replace(self, **arrays, room={"arrays": room})

    def _fill(self, cells_by_row: dict[int, Cells]) -> None:
        names = inputs.target_names(self.meaning)
        places = {name: place for place, name in enumerate(self.features)}
        for row, cells in cells_by_row.items():
            for name, cell in cells.items():
                if name in names:
                    self.targets[row, names.index(name)] = _number(name, cell, self.classes)
                elif (place := places.get(name)) is not None:
                    self.values[row, place] = self._value(place, cell)
                elif not self.weight_column or name != self.weight_column.name:  # from when it was a feature
                    raise unknown("column", name, (*self.features, *names))
        changed = list(cells_by_row)
        self.X[changed] = self.inputs_for(self.values[changed])
        _check_finite(self.X[changed])

    def _value(self, place: int, cell: float | str) -> float:
        name, column = self.features[place], self.columns[place] if self.columns else None
        if column and column.type == "category" and label(cell) not in column.labels:
            # Since the edit was made, another deal may have left its label unstudied, or too rare.
            in_table = (GAP if pd.isna(each) else label(each) for each in self.frame[name].unique().tolist())
            if label(cell) in in_table:
                return column.value(cell)
        return _number(name, cell, list(column.labels if column else ()))


def prepare_rows(experiment: Experiment, source: Source | None = None) -> Rows:
    """Deal the piles, then fit the preprocessing to the studied rows alone. Edits are left to `Replay`."""
    data = experiment.data
    source = source_for(data, source)
    dataset, frame = source.dataset, source.dataset.frame
    model = source.model if experiment.design.given else None
    if experiment.design.given and model is None:
        raise InputError("This experiment starts from a model of yours. Give it that model too.")

    target = data.target or dataset.target
    names = inputs.target_names(model.target) if model else (target,)
    features = tuple(name for name in frame.columns if name not in names)
    if data.features is not None and not dataset.picture_shape:
        features = tuple(dict.fromkeys(data.features))
    if not dataset.picture_shape:
        features = tuple(name for name in features if name != data.weights)
    if model and isinstance(model.encoding, Encoding):
        features = tuple(model.encoding.types)
    _check_columns(frame, data, features, names)

    meaning: Numbers | Classes | Tags | None = model.target if model else None
    if meaning is None and (data.task or task_of(frame[target])) == "classification":
        meaning = inputs.fit_classes(frame[target])
    if isinstance(meaning, Classes):
        targets = inputs.class_codes(frame[meaning.name], meaning)[:, None]
    else:
        targets = np.column_stack([inputs.numbers_in(frame[name]) for name in names])
    usable = np.asarray(np.isfinite(targets).all(axis=1))
    if not usable.any():
        raise InputError(f'No row has a "{names[0]}", so there is nothing to study.')
    if data.balance and not isinstance(meaning, Classes):
        raise InputError(
            f'"{names[0]}" is not predicted as one of some classes, so there are none to balance.'
        )
    weight_column = None if data.weights is None else WeightColumn.read(frame[data.weights], usable)
    if data.shuffled_targets:
        targets[usable] = np.random.default_rng([data.seed, 2]).permutation(targets[usable])
    piles = deal(dataset, data, usable, targets[:, 0] if isinstance(meaning, Classes) else usable)
    studied = piles == STUDIED
    meaning = meaning or inputs.fit_numbers(target, targets[studied, 0], data.scale)

    if model:
        encoding = model.encoding
    elif dataset.picture_shape:
        encoding = PictureEncoding(shape=dataset.picture_shape)
    else:
        encoding = inputs.fit_encoding(dataset, features, np.flatnonzero(studied), data)
    check_limit(len(frame) * encoding.width, MAX_INPUT_CELLS, "input numbers", "Use fewer rows or features.")
    if isinstance(encoding, Encoding):
        features = tuple(encoding.types)
        values = remembered(dataset, "values", encoding.columns, lambda: encoding.values(frame))
    else:
        values = remembered(dataset, "pixels", features, lambda: frame[list(features)].to_numpy(np.float32))
    X = _inputs(encoding, values)
    _check_finite(X)
    shape = model.networks[0].input_shape if model else X.shape[1:]
    X = np.ascontiguousarray(X.reshape(-1, *shape))
    return Rows(
        dataset, features, encoding, meaning, shape, values, targets, piles, X, data.balance, weight_column
    )


def spread(indices: Indices, most: int) -> Indices:
    """At most so many of the rows, evenly spaced, for pictures and scores that must be quick."""
    return indices if len(indices) <= most else indices[np.linspace(0, len(indices) - 1, most).astype(int)]


def _inputs(encoding: Encoding | PictureEncoding, values: NDArray[Any]) -> Features:
    with np.errstate(over="ignore", invalid="ignore"):
        return encoding.features(values) if isinstance(encoding, Encoding) else encoding.transform(values)


def _check_columns(
    frame: pd.DataFrame, data: Data, features: tuple[str, ...], names: tuple[str, ...]
) -> None:
    for name in (*names, *features, None if data.time == ROW_ORDER else data.time, data.group, data.weights):
        if name is not None and name not in frame.columns:
            raise unknown("column", name, frame.columns)
    if not features:
        raise InputError("No feature is left. Switch on at least one column.")
    if data.weights in names:
        raise InputError(f'"{data.weights}" is the target, so it cannot also weigh the rows.')
    if set(names) & set(features):
        raise InputError(f'"{names[0]}" is the target, so it cannot also be a feature.')


def _check_finite(X: Features) -> None:
    if not np.isfinite(X).all():
        raise InputError("An input is too large for the network's 32-bit numbers. Scale the inputs.")


def _number(name: str, cell: float | str, labels: list[str]) -> float:
    """A cell as its column's number: itself, or the place of its label."""
    if labels:
        if label(cell) not in labels:
            raise unknown(f"{name} label", cell, labels)
        return labels.index(label(cell))
    if isinstance(cell, str):
        raise InputError(f'"{name}" needs a number, not "{cell}".')
    return cell
