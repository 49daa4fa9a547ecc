"""The models that a network has to beat. Each makes its choices on inner folds of its studied rows."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, Ridge

from glassnet.studies.metrics import metrics_for
from glassnet.studies.rival_inputs import Inputs, booster_inputs, linear_inputs
from glassnet.studies.screening import is_concentrated, strengths
from glassnet.studies.splits import Fold, shuffled_folds
from glassnet.studies.values import Floats, Indices, sample

Predictor = Callable[[Inputs], Floats]  # numbers, or (rows, classes) chances

PENALTIES = 10.0 ** np.arange(4, -4.5, -1)
PENALTY_ROWS = 4000  # with more rows than this, the penalty hardly matters
BINS = 6000
FEW_ROUNDS = 25
BOOSTER_SPACE: dict[str, list[Any]] = {
    "learning_rate": [0.03, 0.06, 0.1, 0.2],
    "max_leaf_nodes": [4, 8, 16, 31, 63],
    "min_samples_leaf": [2, 5, 10, 20, 50],
    "l2_regularization": [0.1, 1.0, 10.0],
    "max_features": [0.25, 0.5, 1.0],
}


def fit_baseline(y: NDArray[Any], classes: int, metric: str) -> Predictor:
    """Always the same guess: the classes' shares, or the number that is best by the metric."""
    guess = np.bincount(y) / len(y) if classes else np.median(y) if metric == "mae" else y.mean()
    return lambda inputs: np.full((len(inputs), *np.shape(guess)), guess)


def fit_linear(inputs: Inputs, y: NDArray[Any], groups: Indices, classes: int, seed: int) -> Predictor:
    """Ridge or logistic regression, with the penalty eased until the inner folds' score stops improving."""
    X, encode = linear_inputs(inputs)
    X = X.astype(np.float32, copy=False) if classes else X  # twice as quick, and ample for a search by steps
    some = sample(len(y), max(PENALTY_ROWS, 20 * classes), seed)
    folds = [Fold(some[a], some[b]) for a, b in inner_folds(y[some], groups[some], classes, seed)]
    # Many rows choose a penalty steadily, and so do many classes, since each row is then many questions.
    enough = 5 if len(y) < 100 else 3 if len(y) * max(1, classes / 5) < 1500 else 1
    folds = [_with_every_class(fold, y, classes) for fold in folds[:enough]]
    metric = next(iter(metrics_for(classes).values()))

    def make() -> Any:
        # Each penalty starts from the last one's weights, so that it needs only a few steps.
        return LogisticRegression(warm_start=True, max_iter=100, tol=1e-3) if classes else Ridge()

    def fit(model: Any, penalty: float, X: Any, y: NDArray[Any]) -> Any:
        return model.set_params(**({"C": 1 / penalty} if classes else {"alpha": penalty})).fit(X, y)

    trials = [(make(), X[studied], y[studied], X[held], y[held]) for studied, held in folds if len(held)]
    best, best_loss, worse, start = 1.0, np.inf, 0, make()
    for penalty in (PENALTIES[1:-2] if classes else PENALTIES) if trials else ():
        loss = sum(
            metric.score(y_held, _outputs(fit(model, penalty, X_studied, y_studied), X_held))
            for model, X_studied, y_studied, X_held, y_held in trials
        )
        if loss < 0.9999 * best_loss:
            best, best_loss, worse, start = penalty, loss, 0, deepcopy(trials[0][0])
        else:
            worse += 1
        # A classifier's lightest penalties are its slowest to fit, and once it is overconfident it stays so.
        if worse == (2 if classes else 4) or (classes and loss > 1.05 * best_loss):
            break
    final = fit(start.set_params(tol=1e-4) if classes else Ridge(copy_X=False), best, X, y)
    return lambda inputs: _outputs(final, encode(inputs))


def fit_booster(
    inputs: Inputs, y: NDArray[Any], groups: Indices, classes: int, seed: int, **settings: Any
) -> Predictor:
    """Gradient-boosted trees, sized to the table, and stopped when an inner fold's score stops improving."""
    X, encode, categories = booster_inputs(inputs)
    # Its stopping rule has a fixed tolerance, so a number is put in standard units.
    center, scale = (0, 1) if classes else (y.mean(), y.std() or 1.0)
    y = y if classes else (y - center) / scale
    parts = 5 if len(y) < 5000 else 10
    studied, held = _with_every_class(inner_folds(y, groups, classes, seed, parts)[0], y, classes)
    used = _worth_trying(X, categories, y, classes, studied)
    X, categories = X[:, used], np.flatnonzero(np.isin(np.arange(X.shape[1])[used], categories)).tolist()

    kind = HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor
    model = kind(categorical_features=categories or None, random_state=seed)
    # Every split looks at every bin of every feature, so a wide table gets fewer. A label needs one.
    labels = int(np.nan_to_num(X[:, categories]).max(initial=0)) + 2
    model.set_params(max_bins=int(np.clip(max(BINS // X.shape[1], labels), 16, 255)))
    model.set_params(**_booster_settings(len(y), X.shape[1], classes) | settings)

    trial = {"X": X[studied], "y": y[studied], "X_val": X[held], "y_val": y[held]}
    if len(y) >= 5000 and len(held):
        model.set_params(early_stopping=True).fit(**trial)
    else:  # a small table cannot spare its inner fold, which only counts the rounds
        rounds = _best_rounds(clone(model), trial) if len(held) else 30
        model.set_params(early_stopping=False, max_iter=rounds).fit(X, y)
    return lambda inputs: _outputs(model, encode(inputs)[:, used]) * scale + center


def _best_rounds(model: Any, trial: dict[str, Any]) -> int:
    """With many classes there are few rounds, and a booster that starts well will use them all."""
    most = int(model.set_params(early_stopping=True, warm_start=True).max_iter)
    if most <= FEW_ROUNDS:
        *_, before, after = model.set_params(max_iter=5).fit(**trial).validation_score_
        if after - before > 0.015 * abs(after):
            return most
    return max(1, int(np.argmax(model.set_params(max_iter=most).fit(**trial).validation_score_)))


def _worth_trying(
    X: Floats, categories: list[int], y: NDArray[Any], classes: int, rows: Indices
) -> Indices | slice:
    """Where few of many columns say anything, a tree that splits on one of the rest was only lucky."""
    most = max(100, len(rows) // 8) if classes < 10 else max(30, len(rows) // (4 * classes))
    if X.shape[1] < 2 * most:
        return slice(None)
    told = strengths(X[rows], categories, y[rows], classes)
    return np.sort(np.argsort(-told, kind="stable")[:most]) if is_concentrated(told, most) else slice(None)


def _booster_settings(rows: int, features: int, classes: int) -> dict[str, Any]:
    """Small leaves for small tables. With a tree a round for each of many classes, fewer and longer steps."""
    trees = min(400 + rows // 10, 2000)
    rounds = int(np.clip(trees // (classes if classes > 2 else 1), 20 if classes < 100 else 10, 300))
    least_rate, patience = (0.1, 15) if rows < 2000 else (0.15, 8)
    rate = float(np.clip(14 / rounds, least_rate, 0.3))
    leaves = np.clip(np.sqrt(rows) / 3, 10, 31)
    return {
        "learning_rate": rate,
        "max_iter": rounds,
        "max_leaf_nodes": int(np.clip(rows / classes / 2, 4, leaves) if classes > 2 else leaves),
        "min_samples_leaf": int(np.clip(min(rows / 16, 8 + rows / 400), 2, 20)),
        "l2_regularization": 1.0,
        "max_features": 1.0 if features < 8 else 0.5,
        "n_iter_no_change": round(patience * least_rate / rate),
        "tol": 5e-4 if classes else 1e-4,
    }


def inner_folds(y: NDArray[Any], groups: Indices, classes: int, seed: int, folds: int = 5) -> list[Fold]:
    """Folds of the studied rows. If those are all one group, the rows stand alone."""
    return shuffled_folds(
        groups if np.ptp(groups) else np.arange(len(y)), y if classes else None, folds, seed
    )


def _with_every_class(fold: Fold, y: NDArray[Any], classes: int) -> Fold:
    """Give the studied side a row of each class that it lacks, so that every class gets a chance."""
    if not classes:
        return fold
    lacking = np.setdiff1d(np.arange(classes), y[fold.studied])
    moved = np.unique(y, return_index=True)[1][lacking]
    return Fold(np.union1d(fold.studied, moved), np.setdiff1d(fold.held_back, moved))


def _outputs(model: Any, X: Any) -> Floats:
    return np.asarray(model.predict_proba(X) if hasattr(model, "classes_") else model.predict(X), np.float64)
