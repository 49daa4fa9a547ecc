"""Fitting an experiment's preprocessing, and the meaning of its outputs, to the studied rows."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.data.columns import ColumnType, column_type, label, label_key, truth
from glassnet.data.datasets import Dataset
from glassnet.data.encoding import Encoding
from glassnet.data.encoding_fit import Derived, fit_columns, plain_encoding
from glassnet.data.encoding_operations import Codes
from glassnet.data.limits import MAX_CLASSES, check_limit
from glassnet.errors import InputError
from glassnet.experiments.experiment import Data
from glassnet.experiments.memory import remembered
from glassnet.models.targets import Classes, Numbers, Tags

MAX_DERIVED = 300


def column_types(dataset: Dataset) -> dict[str, ColumnType]:
    def find() -> dict[str, ColumnType]:
        return {str(name): column_type(cells) for name, cells in dataset.frame.items()}

    return remembered(dataset, "types", None, find)


def fit_encoding(dataset: Dataset, features: tuple[str, ...], rows: NDArray[np.intp], data: Data) -> Encoding:
    studied, types = dataset.frame[list(features)].take(rows), column_types(dataset)
    kinds = {name: types[name] for name in features}
    numbers = [name for name, kind in kinds.items() if kind in ("number", "date", "time")]
    embedded = [name for name, kind in kinds.items() if data.embed and kind in ("category", "text")]
    if data.embed and not embedded:
        raise InputError("An embedding needs a column of categories among the features.")
    derived = _derived(numbers, data)
    if not embedded:
        return plain_encoding(studied, scale=data.scale, derived=derived)

    coded, _ = fit_columns(studied[embedded])
    others = studied.drop(columns=embedded)
    plain = None if others.empty else plain_encoding(others, scale=data.scale, derived=derived)
    columns, operations = (plain.columns, plain.operations) if plain else ((), ())
    codes = Codes(sources=tuple(range(len(columns), len(columns) + len(coded))))
    return Encoding(columns=columns + coded, operations=(*operations, codes))  # an embedding reads the last


def _derived(numbers: list[str], data: Data) -> list[Derived]:
    derived: list[Derived] = []
    if "squares" in data.derived:
        derived += [("square", name) for name in numbers]
    if "products" in data.derived:
        derived += [("product", *pair) for pair in combinations(numbers, 2)]
    if "sines" in data.derived:
        derived += [("sine", name) for name in numbers]
    check_limit(len(derived), MAX_DERIVED, "derived features", "Switch off some columns first.")
    return derived


def fit_classes(cells: "pd.Series[Any]") -> Classes:
    """The labels that occur, in the table's own spelling."""
    if column_type(cells) in ("date", "time"):
        raise InputError(f'"{cells.name}" holds dates or times. Predict a column of numbers or labels.')
    distinct = pd.factorize(cells, sort=True)[1].tolist()
    if len(distinct) < 2:
        raise InputError(f'"{cells.name}" has fewer than two values, so there is nothing to predict.')
    check_limit(len(distinct), MAX_CLASSES, "classes", "Predict another column.")
    whole = [int(value) if isinstance(value, float) and value.is_integer() else value for value in distinct]
    return Classes(name=str(cells.name), labels=tuple(whole))


def fit_numbers(name: str, studied: NDArray[np.float64], scale: bool) -> Numbers:
    if not scale:
        return Numbers(names=(name,))
    return Numbers(names=(name,), center=(float(studied.mean()),), scale=(float(studied.std()) or 1.0,))


def class_codes(cells: "pd.Series[Any]", classes: Classes) -> NDArray[np.float64]:
    """Each row's place among the labels, or NaN for a gap."""
    names = [label(name) for name in classes.labels]
    codes = {label_key(name): code for code, name in enumerate(names)}
    codes |= {name: code for code, name in enumerate(names)}
    places, distinct = pd.factorize(cells)
    found = [codes.get(text, codes.get(label_key(text))) for text in map(label, distinct.tolist())]
    if None in found:
        raise InputError(
            f'"{cells.name}" holds "{distinct[found.index(None)]}", not one of the model\'s classes: '
            f"{', '.join(names[:20])}."
        )
    return np.array([*found, np.nan], np.float64)[places]  # a gap's place is -1


def numbers_in(cells: "pd.Series[Any]") -> NDArray[np.float64]:
    if column_type(cells) == "boolean":
        return truth(cells)
    if column_type(cells) != "number":
        raise InputError(f'"{cells.name}" does not hold numbers, so it can only be predicted as classes.')
    return cells.to_numpy(np.float64)


def target_names(meaning: Numbers | Classes | Tags) -> tuple[str, ...]:
    return (meaning.name,) if isinstance(meaning, Classes) else meaning.names
