"""Rows about the same person or thing. A model that has met one of them can recognise the rest."""

import numpy as np
import pandas as pd

from glassnet.errors import InputError
from glassnet.studies.duplicates import merge_groups
from glassnet.studies.names import names_an_entity
from glassnet.studies.summary import LeftOut
from glassnet.studies.targets import Target
from glassnet.studies.values import Indices, codes, row_codes, varies_within

FEWEST_ENTITIES = 20


def entity_column(frame: pd.DataFrame, target: Target, left_out: list[LeftOut], dated: bool) -> str | None:
    """An identifier that plainly should keep its rows together, although nobody asked.

    Either each entity has so few rows that a new row will be about a new one, or it has only one target, so
    that nobody would ask about it twice. Otherwise, as with shops and their sales, it is the user's choice.
    Where time runs forward, entities that come back are as they will be in use, so only the second counts.
    """
    identifiers = {entry.column for entry in left_out if entry.reason == "identifier"}
    named = filter(names_an_entity, frame.columns.drop(target.name))
    for count, name in sorted((frame[name].nunique(), name) for name in named):  # households before people
        entities = _numbered(frame[name])
        settled = (name in identifiers and not dated) or not varies_within(target.y, entities).any()
        if count < FEWEST_ENTITIES or entities.max() + 1 > 0.8 * len(frame) or not settled:
            continue
        # Copied rows repeat an identifier too.
        distinct = row_codes(frame.drop(columns=list(identifiers - {name}), errors="ignore")).max() + 1
        if entities.max() + 1 <= 0.8 * distinct:
            return name
    return None


def entity_groups(column: pd.Series, copies: Indices, folds: int) -> Indices:
    """Number the rows by entity, joining entities that hold copies of one row."""
    if column.nunique() < 2:
        raise InputError(f'--group needs at least two groups, and "{column.name}" has one. Choose another.')
    entities = _numbered(column)
    merged = merge_groups(entities, copies)
    # Chance repeats can chain most entities into one. The entities are what was asked for.
    chained = np.bincount(merged).max() > max(np.bincount(entities).max(), len(column) / folds)
    return entities if chained else merged


def grouping_advice(features: pd.DataFrame) -> list[str]:
    """Point at entities that only the user can confirm."""
    return [
        f'Several rows share each "{name}", so the scores are for ones that the models have met. To score '
        f'them on new ones, use --group "{name}".'
        for name in filter(names_an_entity, features.columns)
        if 10 <= features[name].nunique() <= 0.9 * len(features)
    ][:3]


def _numbered(column: pd.Series) -> Indices:
    """Rows with no entity have nothing in common, so each is its own."""
    return codes(np.where(column.isna(), -1 - np.arange(len(column)), codes(column)))
