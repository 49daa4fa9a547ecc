"""Which features matter and how, found by altering held-back rows and asking the folds' models again."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from glassnet.data.encoding_fit import fit_columns
from glassnet.studies.contenders import Fitted, Material
from glassnet.studies.findings import Importance
from glassnet.studies.metrics import metrics_for
from glassnet.studies.misses import bands, curve
from glassnet.studies.rival_inputs import BOOSTER_LABELS
from glassnet.studies.screening import strengths
from glassnet.studies.values import Floats, Indices, sample

SHUFFLED_ROWS = 10_000  # over all features: asking a model about more would cost as much as training it
SHUFFLED_CELLS = 2_000_000
MOST_SHUFFLED = 100
MOST_LISTED = 20
MOST_CURVES = 6
CURVE_ROWS = 50
CURVE_POINTS = 12


def importance(
    folds: Sequence[tuple[Fitted, Indices]], positive: int, effect_of: str, material: Material
) -> list[Importance]:
    """`folds` pairs each model with rows that it held back. With classes, curves show the positive one."""
    frame = material.inputs
    assert isinstance(frame, pd.DataFrame)
    metric = next(iter(metrics_for(material.classes).values()))
    budget = min(SHUFFLED_ROWS, SHUFFLED_CELLS // frame.shape[1])
    names = _likeliest(frame, material, int(np.clip(budget // 50, 10, MOST_SHUFFLED)))
    most = max(10, min(600, max(50, budget // len(names))) // len(folds))
    random = np.random.default_rng(material.seed)

    targets, outputs = [], []
    for fitted, held_back in folds:
        rows = np.resize(held_back[sample(len(held_back), most)], min(most, 10 * len(held_back)))
        donors = random.integers(len(frame), size=len(rows))
        targets.append(material.y[rows])
        outputs.append(_ask(fitted, frame, rows, [(names[0], rows), *((name, donors) for name in names)]))
    shuffled = np.concatenate(outputs, axis=1)
    before, *after = (metric.score(np.concatenate(targets), each) for each in shuffled)
    ranked = sorted(zip(names, np.subtract(after, before).tolist(), strict=True), key=lambda pair: -pair[1])

    fitted, held_back = folds[-1]
    rows, some = held_back[sample(len(held_back), CURVE_ROWS)], sample(len(frame), 5000)
    typical = {name: some[bands(frame[name].iloc[some], CURVE_POINTS)[1]] for name, _ in ranked[:MOST_CURVES]}
    changes = [(name, np.full(len(rows), row)) for name in typical for row in typical[name]]
    means = _ask(fitted, frame, rows, changes).mean(axis=1)
    means = means[:, positive] if material.classes else means
    parts = np.split(means, np.cumsum([len(points) for points in typical.values()]))
    effects = {
        name: curve(frame[name].iloc[points], part)
        for (name, points), part in zip(typical.items(), parts, strict=False)
        if len(points) > 1
    }
    return [
        Importance(column=name, worsening=worsening, effect=effects.get(name), effect_of=effect_of)
        for name, worsening in ranked[:MOST_LISTED]
    ]


def _ask(
    fitted: Fitted, frame: pd.DataFrame, rows: Indices, changes: Sequence[tuple[str, Indices]]
) -> Floats:
    """Predict once per change, in one call. A change takes one column's values from other rows."""
    changed = frame.iloc[np.tile(rows, len(changes))].reset_index(drop=True)
    for name in dict(changes):
        places = np.concatenate([donors if name == which else rows for which, donors in changes])
        changed[name] = frame[name].array.take(places)
    outputs = fitted.outputs(changed)
    return outputs.reshape(len(changes), len(rows), *outputs.shape[1:])


def _likeliest(frame: pd.DataFrame, material: Material, most: int) -> list[str]:
    """In a wide table, the features that say most about the target on their own."""
    if frame.shape[1] <= most:
        return list(frame.columns)
    rows = sample(len(frame), 2000)
    columns, values = fit_columns(frame.iloc[rows], BOOSTER_LABELS)
    categories = [place for place, column in enumerate(columns) if column.type == "category"]
    told = strengths(values, categories, material.y[rows], material.classes)
    return list(frame.columns[np.argsort(-told, kind="stable")[:most]])
