"""How often the verdict claims what is not there, and how often it finds what is.

    python benchmarks/verdict.py                      # hundreds of tables, with quick stand-in models
    python benchmarks/verdict.py --real --trials 100  # the study's own contenders; takes minutes

Both use the study's own checks, folds and test. Every table comes from a seed.
"""

import argparse

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from glassnet.studies.evidence import FALSE_CLAIMS, HeldBack, best_and_tied, recent_guesses
from glassnet.studies.metrics import choose_metric, metrics_for
from glassnet.studies.plan import plan_study
from glassnet.studies.run import compare

FEATURES = ["a", "b", "c", "d"]


def noise(random, rows):
    return pd.DataFrame(random.normal(size=(rows, 5)), columns=[*FEATURES, "y"])


def coin_flips(random, rows):
    return noise(random, rows).assign(y=random.choice(["heads", "tails"], rows))


def copied_noise(random, rows):
    return pd.concat([noise(random, rows // 3)] * 3, ignore_index=True)


def skewed_noise(random, rows):
    return noise(random, rows).assign(y=random.lognormal(0, 1.5, rows))


def drifting_noise(random, rows, memory=0.9):
    """Unrelated columns that each wander slowly, so that they seem related for long stretches."""
    table = noise(random, rows + 100).apply(lambda column: lfilter([1], [1, -memory], column))[100:]
    return table.assign(day=pd.date_range("2020-01-01", periods=rows))


def random_walks(random, rows):
    return drifting_noise(random, rows, memory=1)


def undated_drift(random, rows, memory=0.9):
    return drifting_noise(random, rows, memory).drop(columns="day")


def undated_classes(random, rows, memory=0.9):
    table = undated_drift(random, rows, memory)
    return table.assign(y=np.where(table["y"] > table["y"].median(), "high", "low"))


def dated_patients(random, rows):
    """Twenty patients, seen in turn. Each has a target, and features that say who they are but no more."""
    patient = np.arange(rows) % 20
    table = noise(random, 20).iloc[patient].reset_index(drop=True)
    table[FEATURES] += 0.2 * noise(random, rows)[FEATURES]
    return table.assign(patient=patient, day=pd.date_range("2020-01-01", periods=rows))


def dated_signal(random, rows):
    return drifting_noise(random, rows, memory=0.5).eval("y = y + a")


def two_signals(random, rows):
    return noise(random, rows).eval("y = y + a + b")


def one_signal(random, rows):
    return noise(random, rows).eval("y = y + a")


def mean(X, y, new):
    return np.full(len(new), y.mean())


def ridge(columns):
    def model(X, y, new):
        center = X[:, columns].mean(axis=0)
        X = X[:, columns] - center
        return y.mean() + (new[:, columns] - center) @ np.linalg.solve(
            X.T @ X + np.eye(len(columns)), X.T @ y
        )

    return model


def neighbours(count):
    def model(X, y, new):
        distances = ((new[:, None] - X[None]) ** 2).sum(axis=2)
        return y[np.argsort(distances, axis=1)[:, :count]].mean(axis=1)

    return model


STAND_INS = {
    "baseline": mean,
    "linear": ridge([0, 1, 2, 3, 4]),
    "network": neighbours(15),
    "booster": neighbours(5),
}
# Each sees one of two equally useful features, so neither is better.
EQUALS = {"baseline": mean, "linear": ridge([0]), "network": ridge([1]), "booster": mean}


def tied_stand_ins(table, models, metric=None):
    plan = plan_study(table, "y")
    y, held = plan.y.astype(float), HeldBack.of(plan)
    trend = np.zeros(len(y)) if plan.times is None else np.linspace(-2, 2, len(y))
    X = np.column_stack([plan.frame[FEATURES], trend])
    metric, losses = choose_metric(metric, metrics_for(len(plan.classes))), {}
    for name, model in models.items():
        guess = np.concatenate([model(X[studied], y[studied], X[new]) for studied, new in plan.folds])
        if plan.classes:
            guess = np.column_stack([1 - guess, guess]).clip(0.02, 0.98)
        losses[name] = metric.sign * held.per_row(metric, guess)
    recent = [metric.sign * held.per_row(metric, guess) for guess in recent_guesses(plan)]
    return best_and_tied(held, losses, recent, bold=metric.is_share)[1]


def beats_guessing(make, rows, trials, real=False, metric=None):
    """The share of tables on which the verdict says that something beats guessing."""
    tables = (make(np.random.default_rng([rows, seed]), rows) for seed in range(trials))
    ties = (
        compare(table, "y", metric=metric).verdict.tied if real else tied_stand_ins(table, STAND_INS, metric)
        for table in tables
    )
    return np.mean(["baseline" not in tied for tied in ties])


def parts_equals(rows, trials):
    """The share of tables on which the verdict tells two equally good models apart."""
    tables = (two_signals(np.random.default_rng([rows, seed]), rows) for seed in range(trials))
    return np.mean([not {"linear", "network"} <= set(tied_stand_ins(table, EQUALS)) for table in tables])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--real", action="store_true", help="use the study's own contenders")
    arguments = parser.parse_args()
    trials, real, sizes = arguments.trials, arguments.real, (30, 100, 400)

    def show(name, shares):
        print(f"{name:38}" + "".join(f"{share:10.1%}" for share in shares), flush=True)
        return shares

    print(f"{f'False claims in {trials} tables':38}" + "".join(f"{rows:5} rows" for rows in sizes))
    false = [
        show(make.__name__.replace("_", " "), [beats_guessing(make, rows, trials, real) for rows in sizes])
        for make in (
            noise,
            coin_flips,
            skewed_noise,
            copied_noise,
            drifting_noise,
            random_walks,
            undated_drift,
            undated_classes,
            dated_patients,
        )
    ]
    false.append(show("equal models (stand-ins)", [parts_equals(rows, trials) for rows in sizes]))
    print(f"\nWorst: {np.max(false):.1%}, against a limit of {FALSE_CLAIMS:.0%}.\n\nTrue findings")
    show("a signal with R² 0.5", [beats_guessing(one_signal, rows, trials, real) for rows in sizes])
    show("the same, in time order", [beats_guessing(dated_signal, rows, trials, real) for rows in sizes])
    seeds = range(trials if real else 20)
    found = [compare("commute", seed=seed).verdict.recommended != "baseline" for seed in seeds]
    show(f"commute, over {len(seeds)} seeds", [np.mean(found)])


if __name__ == "__main__":
    main()
