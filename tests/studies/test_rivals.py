"""The linear model and the booster get a fair go."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss
from sklearn.metrics import root_mean_squared_error as rmse

from glassnet.data.columns import typed_frame
from glassnet.studies import rival_inputs
from glassnet.studies.rivals import fit_booster, fit_linear
from glassnet.studies.screening import is_concentrated, strengths


def held_back_miss(fit, table, y, rows):
    table = typed_frame(pd.DataFrame(table))
    return rmse(y[rows:], fit(table[:rows], y[:rows], np.arange(rows), 0, 0)(table[rows:]))


def default_miss(model, X, y, rows):
    return rmse(y[rows:], model.fit(X[:rows], y[:rows]).predict(X[rows:]))


def test_the_linear_models_penalty_suits_both_noisy_and_nearly_equal_columns():
    random = np.random.default_rng(0)
    X = random.normal(size=(1000, 60))
    y = X[:, 0] + 2 * random.normal(size=1000)
    assert held_back_miss(fit_linear, X, y, 80) < 0.8 * default_miss(Ridge(), X, y, 80)
    twins = X[:, :1] + 0.01 * X[:, 1:3]
    y = X[:, 1] - X[:, 2] + 0.1 * X[:, 3]
    assert held_back_miss(fit_linear, twins, y, 80) < 0.2 * default_miss(Ridge(), twins, y, 80)


def test_a_wild_value_does_not_spoil_the_linear_model():
    x, error = np.random.default_rng(0).normal(size=(2, 400))
    assert held_back_miss(fit_linear, np.where(np.arange(400) % 199, x, 999_999), 3 * x + error, 300) < 1.3


def test_the_booster_can_learn_from_thirty_rows():
    x = np.random.default_rng(0).uniform(-2, 2, (500, 1))
    y = np.abs(x[:, 0])
    assert held_back_miss(fit_booster, x, y, 30) < 0.4 * default_miss(
        HistGradientBoostingRegressor(), x, y, 30
    )


def test_the_booster_stops_before_it_learns_noise():
    X = np.random.default_rng(0).normal(size=(2000, 6))
    assert held_back_miss(fit_booster, X[:, 1:], X[:, 0], 500) < 1.03 * X[500:, 0].std()


@pytest.mark.parametrize("labels", [3, 900])
def test_a_table_that_is_encoded_in_blocks_comes_out_the_same(labels, monkeypatch):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"x": random.normal(size=2500), "kind": random.integers(labels, size=2500)})
    table = typed_frame(table, {"kind": "category"})
    whole = rival_inputs.linear_inputs(table)[0]
    monkeypatch.setattr(rival_inputs, "BLOCK_CELLS", 1)
    assert (rival_inputs.linear_inputs(table)[0] != whole).sum() == 0


@pytest.mark.parametrize(("apart", "share_of_guessing"), [(0, 1.05), (2, 0.5)])
def test_with_many_classes_the_booster_stops_on_noise_and_goes_on_with_a_signal(apart, share_of_guessing):
    random = np.random.default_rng(0)
    y = np.arange(1000) % 25
    table = typed_frame(random.normal(size=(1000, 5)) + apart * random.normal(size=(25, 5))[y])
    chances = fit_booster(table[:600], y[:600], np.arange(600), 25, 0)(table[600:])
    assert log_loss(y[600:], chances) < share_of_guessing * np.log(25)


def test_the_booster_finds_the_few_columns_that_matter_among_hundreds():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(900, 250))).assign(kind=random.choice(list("abcdefgh"), 900))
    table[7] = table[7].mask(random.random(900) < 0.4)
    y = (np.abs(table[200]) + table[7].isna() + table["kind"].isin(["b", "g"])).to_numpy()
    assert held_back_miss(fit_booster, table, y, 600) < 0.2 * y.std()


def test_columns_that_tell_one_class_or_only_a_spread_rank_first():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(1000, 50)), random.integers(20, size=1000)
    product, X[:, 0] = X[:, 3] * X[:, 4], random.integers(200, size=1000)
    assert set(np.argsort(strengths(X, [0], product, 0))[-2:]) == {3, 4}
    X[:, 9] += 3 * (y == 13)
    assert strengths(X, [0], y, 20).argmax() == 9


@pytest.mark.parametrize(("telling", "concentrated"), [(5, True), (300, False)])
def test_columns_are_not_set_aside_when_each_tells_a_little(telling, concentrated):
    X = np.random.default_rng(0).normal(size=(1500, 300))
    assert is_concentrated(strengths(X, [], X[:, :telling].sum(axis=1), 0), 100) == concentrated


def test_both_rivals_learn_a_category_with_many_labels():
    random = np.random.default_rng(0)
    shop = random.integers(600, size=14_000) % random.choice([100, 600], 14_000, p=[0.9, 0.1])
    y = random.normal(size=600)[shop] + random.normal(0, 0.3, 14_000)
    for fit in (fit_linear, fit_booster):
        assert held_back_miss(fit, {"shop": [f"shop {each}" for each in shop]}, y, 12_000) < 0.45


def test_both_rivals_learn_weekends_from_a_date():
    days = pd.date_range("2022-01-01", periods=500)
    y = 10.0 * (days.day_of_week >= 5)
    for fit in (fit_linear, fit_booster):
        assert held_back_miss(fit, {"day": days}, y, 400) < 1
