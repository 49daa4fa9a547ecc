"""With no settings, the estimators cope with the tables that people have."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss, r2_score, root_mean_squared_error

import glassnet as gn
from glassnet.models.ensemble import held_back_rows
from tests.models.trips import trips


def regressor(X, y, **settings):
    return gn.NetworkRegressor(random_state=0, **settings).fit(X, y)


def classifier(X, y):
    return gn.NetworkClassifier(random_state=0).fit(X, y)


def test_a_raw_frame_is_learned_nearly_down_to_its_noise():
    table, minutes = trips(500, seed=1)
    assert root_mean_squared_error(minutes, regressor(*trips(800)).predict(table)) < 1.4


def test_ten_rows_are_enough_for_a_clear_line():
    x = np.arange(10.0)[:, None]
    assert regressor(x, 3 * x[:, 0] + 5).score(x[:-1] + 0.5, 3 * x[:-1, 0] + 6.5) > 0.9


def test_noise_is_answered_with_about_the_base_rate():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(2400, 20)), random.random(2400) < 0.3
    chances = classifier(X[:400], y[:400]).predict_proba(X[400:])
    assert log_loss(y[400:], chances) < 1.03 * log_loss(y[400:], np.full(2000, 0.3))


def test_strange_rows_get_finite_and_moderate_predictions():
    table, minutes = trips()
    strange = table.head(5).copy()
    strange["distance"] = [1e300, -np.inf, np.nan, 5, 5]
    strange["mode"] = ["bus", "bus", None, "boat", "bus"]
    strange["day"] = pd.to_datetime(["2023-02-01", None, "1900-01-01", "2200-01-01", "2023-02-01"])
    assert np.abs(regressor(table, minutes).predict(strange)).max() < 3 * minutes.max()


def test_constant_empty_and_free_text_columns_do_no_harm():
    table, minutes = trips(400)
    table = table.assign(same=1, empty=np.nan, note=[f"trip number {row}" for row in range(400)])
    assert regressor(table[:300], minutes[:300]).score(table[300:], minutes[300:]) > 0.97


def test_the_units_of_the_target_do_not_matter():
    table, minutes = trips(100)
    plain, moved = (regressor(table, y, epochs=5).predict(table) for y in (minutes, 1e9 + minutes / 1000))
    np.testing.assert_allclose((moved - 1e9) * 1000, plain, atol=0.05)


def test_a_skewed_positive_target_is_predicted_well_for_typical_rows():
    random = np.random.default_rng(0)
    X = random.normal(size=(2000, 4))
    typical = np.exp(1.5 * X[:, 0] + X[:, 1])
    predicted = regressor(X[:1000], (typical * random.lognormal(0, 0.3, 2000))[:1000]).predict(X[1000:])
    assert predicted.min() >= 0
    assert np.median(np.abs(predicted / typical[1000:] - 1)) < 0.2


def test_a_category_with_hundreds_of_labels_is_looked_up_and_learned():
    random = np.random.default_rng(0)
    shop, effects = random.integers(400, size=6000), random.normal(size=400)
    table, y = (
        pd.DataFrame({"shop": [f"s{code}" for code in shop]}),
        effects[shop] + random.normal(0, 0.3, 6000),
    )
    fitted = regressor(table[:5000], y[:5000])
    assert "embedding" in [layer.kind for layer in fitted.model_.networks[0].layers]
    assert fitted.score(table[5000:], y[5000:]) > 0.85


def test_many_classes_and_a_class_with_one_row():
    random = np.random.default_rng(0)
    y = np.r_[60, random.integers(60, size=1999)]
    X = random.normal(size=(61, 8))[y] + random.normal(0, 0.3, (2000, 8))
    fitted = classifier(X[:1500], y[:1500])
    assert fitted.predict_proba(X).shape == (2000, 61)
    assert fitted.score(X[1500:], y[1500:]) > 0.93


def test_the_future_follows_the_week_and_the_seasons_from_the_latest_level():
    days = pd.date_range("2020-01-01", periods=1280)
    passed = np.arange(1280)
    sales = 100 + passed / 50 + 20 * np.sin(passed * 2 * np.pi / 365.25) + 30 * (days.day_of_week >= 5)
    noisy = sales + np.random.default_rng(0).normal(0, 3, 1280)
    table = pd.DataFrame({"day": days})
    fitted = regressor(table[:1100], noisy[:1100])
    assert r2_score(sales[1100:], fitted.predict(table[1100:])) > 0.9
    far = fitted.predict(table + pd.Timedelta(days=20_000))
    assert noisy.min() - 10 < far.min() < far.max() < noisy.max() + 15


@pytest.mark.parametrize("jobs", [2, -1])
def test_the_number_of_threads_does_not_change_a_bit(jobs):
    one, many = (regressor(*trips(150), n_jobs=count, dropout=0.1).model_.to_bytes() for count in (1, jobs))
    assert one == many


def test_groups_keep_copies_of_a_row_from_vouching_for_each_other():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(60), 5)
    X, y = random.normal(size=(60, 10))[groups], random.normal(size=60)[groups]
    fooled = regressor(X, y)
    honest = gn.NetworkRegressor(random_state=0).fit(X, y, groups=groups)
    assert min(fooled.validation_loss_curve_) < 0.3 < 0.7 < min(honest.validation_loss_curve_)


def test_a_skewed_target_is_predicted_at_its_mean_and_not_its_median(tmp_path):
    random = np.random.default_rng(0)
    X = random.normal(size=(4000, 2))
    fitted = regressor(X, np.exp(X[:, 0] + random.normal(size=4000)))
    assert fitted.model_.target.log_shift is not None
    fitted.model_.save(tmp_path / "model.glassnet")
    assert gn.load(tmp_path / "model.glassnet").predict([[0, 0]]) == pytest.approx([np.exp(0.5)], rel=0.15)


def test_a_skewed_target_that_adds_up_is_not_learned_as_a_logarithm():
    X = np.random.default_rng(0).lognormal(0, 1.5, (1500, 2))
    fitted = regressor(X[:1000], X[:1000] @ [3, 1])
    usual = X[1000:][X[1000:].max(axis=1) < X[:1000].max(axis=0).min()]
    assert fitted.model_.target.log_shift is None
    assert fitted.score(usual, usual @ [3, 1]) > 0.995


def test_one_slipped_decimal_point_in_the_target_spoils_nothing():
    table, minutes = trips(800)
    minutes[5] *= 1000
    new, truth = trips(500, seed=1)
    assert root_mean_squared_error(truth, regressor(table, minutes).predict(new)) < 1.6


def test_a_rare_but_real_group_of_huge_targets_is_kept():
    is_big = np.arange(1000) % 100 == 0
    y = np.where(is_big, 5000, 10) + np.random.default_rng(0).normal(size=1000)
    table = pd.DataFrame({"kind": np.where(is_big, "ship", "car")})
    assert regressor(table, y).predict(table[:1]) == pytest.approx([5000], rel=0.02)


def test_two_useful_columns_are_found_among_hundreds():
    X = np.random.default_rng(0).normal(size=(500, 400))
    y = 2 * X[:, 0] - X[:, 1]
    assert regressor(X[:250], y[:250]).score(X[250:], y[250:]) > 0.93


def test_a_trend_runs_on_into_the_near_future():
    table = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=330)})
    sales = np.arange(330) + np.random.default_rng(0).normal(0, 5, 330)
    assert regressor(table[:300], sales[:300]).predict(table[-7:]).mean() == pytest.approx(326, abs=14)


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_targets_too_small_or_large_to_square_are_learned(size):
    table, minutes = trips()
    assert r2_score(minutes, regressor(table, minutes * size).predict(table) / size) > 0.98


def test_the_largest_float_as_a_code_for_a_gap_does_no_harm():
    table, minutes = trips()
    table["stops"] = table.stops.fillna(np.finfo(float).max)
    assert regressor(table, minutes).score(table, minutes) > 0.98


def test_a_column_that_was_empty_may_later_hold_anything():
    table, minutes = trips()
    fitted = regressor(table.assign(remark=None), minutes)
    assert fitted.score(table.assign(remark="late again"), minutes) > 0.98


def test_the_only_row_of_a_class_and_a_huge_group_are_always_studied():
    classes = np.r_[2, np.arange(39) % 2]
    assert set(np.concatenate(held_back_rows(classes, None, 8, 8, seed=0))) == set(range(1, 40))
    groups = np.r_[np.zeros(36), 1, 1, 2, 2]
    assert set(np.concatenate(held_back_rows(np.zeros(40), groups, 8, 8, seed=0))) == {36, 37, 38, 39}


@pytest.mark.parametrize("estimator", [gn.NetworkRegressor, gn.NetworkClassifier])
def test_the_order_and_names_of_the_columns_change_nothing(estimator):
    table, minutes = trips()
    random = np.random.default_rng(0)
    table = table.assign(
        shop=random.integers(40, size=len(table)).astype(str).astype(object) + "th",
        street=random.integers(60, size=len(table)).astype(str).astype(object) + "b",
        twice=table.distance * 2,
    )
    y = minutes if estimator is gn.NetworkRegressor else minutes > 35
    moved = table[table.columns[::-1]].rename(columns={"stops": "a stop count", "shop": "zone"})
    first, second = (estimator(epochs=5, random_state=0).fit(X, y).model_ for X in (table, moved))
    np.testing.assert_array_equal(first.outputs(first.inputs(table)), second.outputs(second.inputs(moved)))
    assert [column.name for column in second.encoding.columns] == list(moved)  # arrays are read by position


def test_a_few_telling_categories_are_found_among_many():
    random = np.random.default_rng(0)
    codes, effects = random.integers(20, size=(1500, 60)), random.normal(size=(3, 20))
    table = pd.DataFrame(codes).add_prefix("kind").astype("category")
    y = effects[np.arange(3), codes[:, :3]].sum(axis=1)
    fitted = regressor(table[:600], y[:600], n_networks=2)
    assert fitted.model_.networks[0].layers[1].categories == (20,) * 60
    assert fitted.score(table[600:], y[600:]) > 0.9
