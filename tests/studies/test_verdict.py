"""Scores, their intervals, and a verdict that is neither rash nor mute."""

from functools import partial

import numpy as np
import pytest
from sklearn import metrics as reference
from sklearn.metrics import r2_score

from benchmarks import verdict as simulation
from glassnet.studies.chances import calibration
from glassnet.studies.evidence import HeldBack, best_and_tied
from glassnet.studies.metrics import metrics_for
from glassnet.studies.plan import plan_study
from glassnet.studies.run import compare

RANKING = ("auc", "balanced_accuracy", "f1")


def independent(y):
    rows = np.arange(len(y))
    return HeldBack(rows, rows * 5 // len(y), y, rows, len(y))


def test_every_metric_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    y, guess = random.normal(size=(2, 200))
    labels, chance = (y > 0.5).astype(int), (1 / (1 + np.exp(-y - guess))).round(1).clip(0.05, 0.95)
    chances = np.column_stack([1 - chance, chance])
    scores = {name: metric.score(y, guess) for name, metric in metrics_for(0).items()}
    scores |= {name: metric.score(labels, chances) for name, metric in metrics_for(2).items()}
    assert scores == pytest.approx(
        {
            "rmse": reference.root_mean_squared_error(y, guess),
            "mae": reference.mean_absolute_error(y, guess),
            "r2": reference.r2_score(y, guess),
            "log_loss": reference.log_loss(labels, chances),
            "accuracy": reference.accuracy_score(labels, chance > 0.5),
            "balanced_accuracy": reference.balanced_accuracy_score(labels, chance > 0.5),
            "brier": reference.brier_score_loss(labels, chance),
            "auc": reference.roc_auc_score(labels, chance),
            "f1": reference.f1_score(labels, chance > 0.5),
        }
    )


@pytest.mark.parametrize("name", [*metrics_for(0), *metrics_for(2)])
def test_an_interval_holds_the_long_run_score_about_95_times_in_100(name):
    metric, random = (metrics_for(0) | metrics_for(2))[name], np.random.default_rng(0)
    scores, intervals = [], []
    for _ in range(300):
        guess, error = random.normal(size=(2, 500))
        y = guess + error
        if name in metrics_for(2):
            y, guess = (y > 0.5).astype(int), 1 / (1 + np.exp(np.outer(guess, [1, -1])))
        held = independent(y)
        values = held.per_row(metric, guess)
        scores.append(held.mean(values))
        intervals.append(held.interval(metric, values))
    assert 0.91 < np.mean([low < np.mean(scores) < high for low, high in intervals]) < 0.985


def test_the_tied_are_those_that_the_best_does_not_clearly_beat():
    losses = np.random.default_rng(0).normal([[3], [2], [1.02], [1]], 1, (4, 400))
    named = dict(zip(["baseline", "linear", "network", "booster"], losses, strict=True))
    assert best_and_tied(independent(np.zeros(400)), named)[1] == ["network", "booster"]


@pytest.mark.parametrize(
    "make", [simulation.noise, simulation.copied_noise, simulation.drifting_noise, simulation.random_walks]
)
def test_noise_seldom_beats_guessing(make):
    assert simulation.beats_guessing(make, rows=100, trials=100) <= 0.05


def test_one_disastrous_miss_does_not_save_a_worse_model():
    losses = np.random.default_rng(0).normal([[3], [1.5], [1]], 1, (3, 400))
    losses[1, 7] = 1000
    named = dict(zip(["baseline", "linear", "network"], losses, strict=True))
    assert best_and_tied(independent(np.zeros(400)), named)[1] == ["network"]


def test_equal_models_are_seldom_told_apart():
    assert simulation.parts_equals(rows=200, trials=100) <= 0.05


@pytest.mark.parametrize("make", [simulation.one_signal, simulation.dated_signal])
def test_a_real_signal_is_found(make):
    assert simulation.beats_guessing(make, rows=400, trials=20) >= 0.9


@pytest.mark.parametrize("seed", range(4))
def test_the_commute_has_a_signal_whatever_the_seed(seed):
    assert "baseline" not in compare("commute", seed=seed).verdict.tied


def test_guessing_explains_about_none_of_the_variance_however_small_the_folds():
    scores = compare("commute").models
    assert -0.25 < scores["baseline"].scores["r2"] <= 0
    assert scores["network"].scores["r2"] > 0.85


def test_folds_that_lack_a_rare_class_do_not_bend_its_scores():
    y = np.isin(np.arange(100), [3, 25, 47]).astype(int)
    held, metrics = independent(y), metrics_for(2)
    for chances, expected in ((np.eye(2)[y], [1, 1, 1]), (np.tile([0.97, 0.03], (100, 1)), [0.5, 0.5, 0])):
        found = [held.mean(held.per_row(metrics[name], chances)) for name in RANKING]
        assert found == pytest.approx(expected)


@pytest.mark.parametrize("positives", [3, 30])
def test_noise_seldom_beats_guessing_by_auc(positives):
    def rare(random, rows):
        return simulation.noise(random, rows).assign(y=np.arange(rows) < positives)

    assert simulation.beats_guessing(rare, rows=120, trials=100, metric="auc") <= 0.05


@pytest.mark.parametrize("seed", range(3))
def test_saying_yes_at_random_is_no_win_by_f1(seed):
    table = simulation.noise(np.random.default_rng(seed), 200).assign(y=np.arange(200) < 85)
    assert compare(table, "y", metric="f1").verdict.recommended == "baseline"


def test_one_wild_target_does_not_hand_the_network_a_win():
    table = simulation.one_signal(np.random.default_rng(0), 150)
    table.loc[7, "y"] = 1e6
    summary = compare(table, "y", metric="mae")
    assert summary.verdict.recommended == "linear"
    assert "1000000" in summary.notes[0]


def test_chances_three_times_too_high_for_a_rare_class_are_not_believed():
    y = (np.arange(5000) < 50).astype(int)
    assert "not at face value" in calibration(y, np.tile([0.97, 0.03], (5000, 1)), 1).text
    assert "taken at face value" in calibration(y, np.tile([0.99, 0.01], (5000, 1)), 1).text


def test_a_model_that_only_follows_a_wandering_level_is_shown_up():
    verdict = compare(simulation.random_walks(np.random.default_rng(0), 150), "y").verdict
    assert verdict.recommended == "baseline"
    assert "repeating its latest level" in verdict.text


def test_a_rare_class_is_explained_by_its_ranking_where_accuracy_shows_nothing():
    table = simulation.noise(np.random.default_rng(0), 1000).eval("y = a + 1.5 * y > 2.8")
    verdict = compare(table, "y").verdict
    assert "ranks them the right way round" in verdict.text


@pytest.mark.parametrize("make", [simulation.undated_drift, simulation.undated_classes])
@pytest.mark.parametrize("memory", [0.7, 1])
def test_drifting_noise_with_no_date_seldom_beats_guessing(make, memory):
    assert simulation.beats_guessing(partial(make, memory=memory), rows=200, trials=100) <= 0.05


def test_a_short_series_of_classes_seldom_beats_guessing():
    assert simulation.beats_guessing(simulation.undated_classes, rows=30, trials=100) <= 0.05


def test_recognising_patients_over_time_seldom_beats_guessing():
    assert simulation.beats_guessing(simulation.dated_patients, rows=400, trials=60) <= 0.05


@pytest.mark.parametrize("formula", ["y = y + a", "y = y + a ** 2"])
def test_drifting_columns_that_really_move_together_stay_shuffled(formula):
    table = simulation.undated_drift(np.random.default_rng(0), 300).eval(formula)
    assert plan_study(table, "y").split.kind == "shuffled"


def test_a_score_that_divides_is_still_the_mean_over_folds_of_a_fair_size():
    random = np.random.default_rng(0)
    folds = np.repeat(np.arange(3), [20, 30, 40])
    y = random.normal(size=90) + 5 * folds
    predicted = y + random.normal(size=90)
    held = HeldBack(np.arange(90), folds, y, np.arange(90), 90)
    expected = np.mean([r2_score(y[folds == fold], predicted[folds == fold]) for fold in range(3)])
    assert held.mean(held.per_row(metrics_for(0)["r2"], predicted)) == pytest.approx(expected)
