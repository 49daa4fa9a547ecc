"""Which rows are held back."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import datasets

from glassnet.data.columns import typed_frame
from glassnet.errors import InputError
from glassnet.studies.plan import plan_study
from glassnet.studies.splits import shuffled_folds

DAYS = pd.date_range("2021-01-01", periods=60).repeat(2)


def table(rows=120, **columns):
    x, y = np.random.default_rng(0).normal(size=(2, rows))
    return typed_frame(pd.DataFrame({"x": x, "y": y, **columns}))


def parted(plan, values):
    """Whether any value is on both sides of a fold."""
    values = np.asarray(values)
    return any(np.isin(values[held_back], values[studied]).any() for studied, held_back in plan.folds)


@pytest.mark.parametrize(
    "column",
    [
        {"when": DAYS},
        {"when": DAYS[np.random.default_rng(0).permutation(120)]},
        {"season": np.repeat(np.arange(2001, 2013), 10)},
        {"year": np.tile(np.arange(2001, 2013), 10)},
        {"year": np.r_[np.repeat(np.arange(2001, 2018), 7), 2009]},
        {"date": DAYS.strftime("%Y%m%d").astype(int)[::-1]},
        {"timestamp": 1_700_000_000 + np.random.default_rng(0).permutation(120) * 977},
        {"model_year": np.repeat(np.arange(82, 70, -1), 10)},
        {"year": 1990 + np.arange(120) / 12},
        {"week": np.arange(1, 121)},
        {"Day No": np.repeat(np.arange(40), 3)},
    ],
)
def test_folds_study_the_past_and_hold_back_the_future(column):
    plan = plan_study(table(**column), "y")
    (times,) = column.values()
    assert (plan.split.kind, len(plan.folds)) == ("time", 5)
    for studied, held_back in plan.folds:
        assert times[studied].max() < times[held_back].min()


@pytest.mark.parametrize(
    "column",
    [
        {"year_built": np.random.default_rng(0).integers(1950, 2020, 120)},
        {"years_employed": np.repeat(np.arange(12), 10)},
        {"date_of_birth": DAYS},
        {"DOB": DAYS},
        {"day": np.tile(np.arange(1, 31), 4)},
        {"built": np.tile(["1950-1959", "1960-1969", "1970-1979"], 40)},
        {"weight": np.arange(1900, 2020)},
        {"exported": DAYS[[0] * 117 + [9] * 3]},
        {"cancelled": DAYS.where(np.arange(120) % 3 == 0)},
    ],
)
def test_other_years_and_dates_do_not_order_the_rows(column):
    assert plan_study(table(**column), "y").split.kind == "shuffled"


@pytest.mark.parametrize("form", ["{0}Q{1}", "{0}-Q{1}", "Q{1} {0}", "{0}-W0{1}"])
def test_quarters_and_weeks_order_the_rows(form):
    periods = np.random.default_rng(0).integers(24, size=120)
    plan = plan_study(table(period=[form.format(2015 + at // 4, at % 4 + 1) for at in periods]), "y")
    assert (plan.split.kind, len(plan.folds)) == ("time", 5)
    assert all(periods[studied].max() < periods[held_back].min() for studied, held_back in plan.folds)


@pytest.mark.parametrize("name", ["uid", "cust", "acct", "OBJECTID", "empid", "seq", "paid", "uric_acid"])
def test_unique_whole_numbers_are_codes_only_when_named_like_them(name):
    plan = plan_study(table(**{name: np.random.default_rng(0).choice(10**6, 120, replace=False)}), "y")
    assert (name in plan.features) == (name in ("paid", "uric_acid"))


def test_of_several_dates_the_event_orders_the_rows():
    shuffled = DAYS[np.random.default_rng(0).permutation(120)]
    joined = shuffled[::-1] - pd.Timedelta(days=900)
    assert plan_study(table(joined=joined, visit=shuffled), "y").split.column == "visit"
    assert plan_study(table(due=shuffled + pd.Timedelta(days=90), visit=DAYS), "y").split.column == "visit"


def test_a_date_that_gives_the_class_away_does_not_order_the_rows():
    seen = pd.date_range("2021-01-01", periods=300)
    plan = plan_study(table(300, last_seen=seen, y=seen < seen[100]), "y")
    assert (plan.split.kind, plan.features) == ("shuffled", ["x"])


def test_a_series_with_no_date_is_pointed_out():
    drifting = table().assign(y=lambda rows: rows.y.rolling(10, min_periods=1).mean())
    assert "--time" in plan_study(drifting, "y").notes[0]
    assert not plan_study(table().sort_values("y"), "y").notes


def walks(rows=300):
    return pd.DataFrame(np.random.default_rng(1).normal(size=(rows, 3)).cumsum(axis=0), columns=list("abc"))


SPELLS = np.array(["calm", "gusty", "storm"])[np.random.default_rng(0).integers(3, size=30)].repeat(10)
SERIES = {
    "spells": walks().assign(y=SPELLS),
    "a class that follows a feature": walks().assign(y=lambda t: t.a + np.sin(t.index) > t.a.median()),
    "rare bursts": walks().assign(y=np.arange(300) % 70 < 4),
    "one drifting feature": table(300).assign(a=walks().a, y=SPELLS),
    "gaps": walks().mask(np.random.default_rng(0).random((300, 3)) < 0.2).assign(y=SPELLS),
    "a running total": walks().assign(total=np.arange(300) ** 1.1, y=SPELLS),
    "a season": walks().assign(season=np.repeat(list("pqr"), 100), y=SPELLS),
    "a number, and a rare flag": walks().rename(columns={"c": "y"}).assign(flag=np.arange(300) % 41 == 9),
}


@pytest.mark.parametrize("name", SERIES)
def test_a_series_with_no_date_runs_forward(name):
    plan = plan_study(typed_frame(SERIES[name]), "y")
    assert (plan.split.kind, len(plan.folds)) == ("time", 5)
    assert all(studied.max() < held_back.min() for studied, held_back in plan.folds)
    assert plan_study(typed_frame(SERIES[name]), "y", split="shuffled").split.kind == "shuffled"


def test_recordings_of_one_class_each_run_forward_side_by_side():
    plan = plan_study(typed_frame(walks().assign(y=np.repeat(["sit", "walk", "run"], 100))), "y")
    assert plan.split.kind == "time"
    for studied, held_back in plan.folds:
        assert (studied % 100).max() < (held_back % 100).min() and len(set(plan.y[studied])) == 3


@pytest.mark.parametrize("load", [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer])
@pytest.mark.parametrize("by", [[], [-1], [2], [-1, 0]])
def test_a_table_that_was_merely_sorted_is_shuffled(load, by):
    rows = load(as_frame=True).frame
    rows = rows.sort_values(list(rows.columns[by]), kind="stable")
    doubled = rows.loc[rows.index.repeat(2)]
    for each in (rows, rows[::-1], doubled, pd.concat([rows[::2], rows[1::2]])):
        assert plan_study(each, "target").split.kind == "shuffled"


def test_a_grid_of_settings_is_shuffled():
    grid = pd.DataFrame(itertools.product(range(20), range(20)), columns=["a", "b"])
    assert plan_study(grid.assign(y=np.hypot(grid.a - 9, grid.b - 9) < 7), "y").split.kind == "shuffled"


@pytest.mark.parametrize(("visits", "one_target"), [(2, False), (3, False), (10, True)])
def test_entities_stay_together_unasked_when_parting_them_could_only_flatter(visits, one_target):
    patient = np.random.default_rng(0).permutation(300) // visits
    rows = table(300, patient_id=patient, **({"y": np.sin(patient) > 0} if one_target else {}))
    plan = plan_study(rows, "y")
    assert (plan.split.kind, plan.features) == ("group", ["x"])
    assert not parted(plan, patient)
    assert plan_study(rows, "y", split="shuffled").split.kind == "shuffled"


def test_of_two_entities_the_larger_stays_together_wherever_its_column_is():
    rows = table(300, patient_id=np.arange(300) // 2 * 7, household_id=np.arange(300) // 4 * 7)
    assert [plan_study(each, "y").split.column for each in (rows, rows.iloc[:, ::-1])] == ["household_id"] * 2


def test_shops_with_many_different_rows_are_a_feature_and_are_pointed_out():
    plan = plan_study(table(300, shop_id=np.arange(300) * 7 % 25), "y")
    assert (plan.split.kind, plan.features) == ("shuffled", ["x", "shop_id"])
    assert '--group "shop_id"' in plan.notes[0]


def test_only_asking_for_a_shuffle_stops_time_running_forward():
    assert plan_study(table(when=DAYS), "y", drop=["when"]).split.kind == "time"
    assert plan_study(table(when=DAYS), "y", split="shuffled").split.kind == "shuffled"


def test_a_row_with_no_date_is_in_no_fold():
    plan = plan_study(table(when=DAYS.where(np.arange(120) != 7)), "y")
    assert not any(7 in rows for fold in plan.folds for rows in fold)


def test_a_group_is_never_parted_and_is_no_feature():
    patient = np.resize([f"p{index}" for index in range(17)], 120)
    plan = plan_study(table(patient=patient, when=DAYS), "y", group="patient", split="shuffled")
    assert (plan.split.kind, plan.features) == ("group", ["x", "when"])
    assert not parted(plan, patient)


@pytest.mark.parametrize("time", [None, "when"])
@pytest.mark.parametrize("shop", [np.arange(120) // 7, *(np.arange(120) % shops for shops in (2, 3, 12, 50))])
def test_groups_in_a_dated_table_are_kept_apart_and_time_still_runs_forward(shop, time):
    plan = plan_study(table(shop=shop, when=DAYS), "y", group="shop", time=time)
    assert (plan.split.kind, plan.split.column, len(plan.folds)) == ("time", "when", 5)
    assert not parted(plan, shop)
    for studied, held_back in plan.folds:
        assert DAYS[studied].max() < DAYS[held_back].min()
        assert len(studied) >= np.sum(DAYS[held_back].min() > DAYS) / 3
    assert len(set(shop[np.concatenate([fold.held_back for fold in plan.folds])])) >= 0.8 * len(set(shop))


def test_groups_that_leave_no_past_to_study_are_refused():
    with pytest.raises(InputError, match="Too few rows are left"):
        plan_study(table(10, shop=np.arange(10) % 2, when=DAYS[:20:2]), "y", group="shop")


def test_in_a_dated_table_only_entities_with_one_target_are_kept_apart_unasked():
    patient = np.arange(120) % 40
    rows = table(patient_id=patient, when=DAYS)
    assert parted(plan_study(rows, "y"), patient)
    plan = plan_study(rows.assign(y=np.sin(patient)), "y")
    assert plan.split.kind == "time" and not parted(plan, patient)


@pytest.mark.parametrize("copies", [2, 15])
def test_copied_rows_share_a_fold_even_under_new_row_numbers(copies):
    copied = pd.concat([table(40)] * copies, ignore_index=True).reset_index(names="id")
    assert not parted(plan_study(copied, "y"), copied["x"])


@pytest.mark.parametrize("target", [{}, {"y": list("abbab") * 3}, {"x": np.arange(15) ** 2}])
def test_many_copies_of_a_few_rows_share_a_fold(target):
    copied = pd.concat([table(15, **target)] * 30, ignore_index=True)
    assert not parted(plan_study(copied, "y"), copied["x"])


def test_copies_of_rows_that_hold_only_categories_share_a_fold():
    letters = pd.DataFrame(np.random.default_rng(0).choice(list("abc"), (100, 7)), columns=list("stuvwxy"))
    copied = pd.concat([letters] * 3, ignore_index=True)
    assert not parted(plan_study(typed_frame(copied), "y"), copied.sum(axis=1))


@pytest.mark.parametrize("repeats", [6, 100])
def test_the_chance_repeats_of_a_coarse_table_are_spread_over_the_folds(repeats):
    cells = pd.DataFrame(list(itertools.product(range(3), range(3))) * repeats, columns=["a", "b"])
    plan = plan_study(cells.assign(y=(cells.a + cells.b) % 2), "y")
    assert len(np.unique(plan.groups)) == len(cells)


def test_rows_without_a_target_are_counted_and_set_aside():
    gappy = table().assign(y=lambda rows: rows.y.where(rows.index % 10 > 0))
    plan = plan_study(gappy, "y")
    assert (len(plan.y), plan.rows_without_target, plan.positions[0]) == (108, 12, 1)


def test_a_rare_class_is_spread_over_the_folds_and_named():
    plan = plan_study(table(y=["common"] * 117 + ["rare"] * 3), "y")
    assert sorted(plan.y[fold.held_back].sum() for fold in plan.folds) == [0, 0, 1, 1, 1]
    assert '"rare"' in plan.notes[0]


@given(st.lists(st.integers(1, 30), min_size=2, max_size=40), st.integers(2, 8), st.integers(1, 4))
def test_every_row_is_held_back_once_and_no_fold_is_empty(sizes, folds, classes):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    made = shuffled_folds(groups, groups % classes, folds, seed=0)
    assert sorted(np.concatenate([fold.held_back for fold in made])) == list(range(len(groups)))
    for studied, held_back in made:
        assert len(held_back) and not set(groups[studied]) & set(groups[held_back])


@pytest.mark.parametrize(
    ("load", "by"), [(datasets.load_iris, 2), (datasets.load_wine, 6), (datasets.load_breast_cancer, 0)]
)
def test_a_table_that_was_sorted_by_a_column_it_lacks_is_shuffled(load, by):
    rows = load(as_frame=True).frame
    name = rows.columns[by]
    assert plan_study(rows.sort_values(name).drop(columns=name), "target").split.kind == "shuffled"


def test_a_table_that_was_sorted_by_name_is_shuffled():
    random = np.random.default_rng(0)
    maker = np.sort(random.integers(26, size=400))
    rows = pd.DataFrame(
        {
            "name": [f"{chr(97 + each)}model {row}" for row, each in enumerate(maker)],
            "weight": random.normal(size=26)[maker] + 0.7 * random.normal(size=400),
            "power": random.normal(size=400),
            "origin": random.choice(["east", "west", "north"], 26)[maker],
        }
    )
    assert plan_study(rows, "origin").split.kind == "shuffled"
    assert plan_study(rows.drop(columns="name"), "origin").split.kind == "time"
