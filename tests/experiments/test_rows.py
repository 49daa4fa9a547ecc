"""Dealing rows into piles, and turning them into inputs."""

import numpy as np
import pandas as pd
import pytest

from glassnet import InputError
from glassnet.experiments.edits import AddRows, SetRow
from glassnet.experiments.experiment import ROW_ORDER, Experiment
from glassnet.experiments.rows import SPARE_ROWS, prepare_rows
from glassnet.experiments.sources import read_source


def rows_of(table=None, **data):
    experiment = Experiment.parse({"data": {"own": table is not None, **data}})
    return prepare_rows(experiment, None if table is None else read_source(table))


def measurements(count=200):
    random = np.random.default_rng(0)
    return pd.DataFrame({"size": random.normal(50, 9, count), "price": random.normal(5, 1, count)})


def test_the_piles_have_their_shares_and_each_class_is_spread_evenly():
    rows = rows_of(name="blobs", rows=400, classes=4, held_back=0.3, sealed=0.1)
    assert [len(rows.studied), len(rows.held_back), len(rows.sealed)] == [240, 120, 40]
    assert np.bincount(rows.y[rows.held_back]).tolist() == [30] * 4


def test_holding_more_back_never_unseals_a_row():
    assert np.array_equal(rows_of(held_back=0.1).sealed, rows_of(held_back=0.6).sealed)


def test_scaling_is_fitted_to_the_studied_rows_alone():
    table = measurements()
    rows = rows_of(table)
    table.loc[np.r_[rows.held_back, rows.sealed]] *= 100
    changed = rows_of(table)
    assert np.array_equal(changed.X[rows.studied], rows.X[rows.studied])
    assert np.array_equal(changed.y[rows.studied], rows.y[rows.studied])


def test_without_scaling_the_network_sees_the_tables_own_numbers():
    table = measurements()
    rows = rows_of(table, scale=False)
    assert rows.X[:, 0] == pytest.approx(table["size"])
    assert rows.y == pytest.approx(table["price"])


def test_derived_features_are_what_their_names_say():
    rows = rows_of(name="xor", scale=False, derived=("squares", "products"))
    x1, x2 = rows.values.T
    assert np.allclose(rows.X, np.column_stack([x1, x2, x1**2, x2**2, x1 * x2]), atol=1e-6)


def test_copies_of_a_row_share_a_pile():
    piles = rows_of(pd.concat([measurements()] * 2)).piles
    assert np.array_equal(piles[:200], piles[200:])


def test_in_time_order_the_latest_rows_are_set_aside():
    rows = rows_of(measurements().assign(day=np.arange(200)), target="price", time="day")
    assert rows.studied.max() < rows.held_back.min() <= rows.held_back.max() < rows.sealed.min()


@pytest.mark.parametrize(
    ("spells", "last"), [("ab", [*range(75, 100), *range(175, 200)]), ("abab", [*range(150, 200)])]
)
def test_in_row_order_the_end_is_held_back_and_of_each_class_if_it_has_one_spell(spells, last):
    table = measurements().assign(kind=np.repeat(list(spells), 200 // len(spells)))
    assert rows_of(table, time=ROW_ORDER, sealed=0).held_back.tolist() == last


@pytest.mark.parametrize(("years", "expected"), [([40] * 5, [120, 40, 40]), ([30, 170], [30, 170, 0])])
def test_rows_of_one_year_share_a_pile_and_the_shares_come_as_close_as_they_can(years, expected):
    table = measurements().assign(year=np.repeat(range(len(years)), years))
    rows = rows_of(table, target="price", time="year")
    assert [len(rows.studied), len(rows.held_back), len(rows.sealed)] == expected


def test_a_row_without_a_target_is_in_no_pile():
    table = measurements()
    table.loc[7, "price"] = np.nan
    rows = rows_of(table)
    assert sorted([*rows.studied, *rows.held_back, *rows.sealed]) == [row for row in range(200) if row != 7]


def test_one_table_dealt_in_many_ways_gives_what_a_fresh_copy_would():
    table = measurements().assign(kind=list("abcd") * 50, day=np.arange(200) % 40)
    source = read_source(table)
    for data in [
        {"target": "price"},
        {"target": "price", "seed": 1},
        {"target": "kind", "seed": 1},
        {"target": "kind", "seed": 1, "shuffled_targets": True},
        {"target": "price", "group": "day"},
        {"target": "price", "time": "day"},
        {"target": "price", "time": "day", "studied": 2},  # which see only some of the kinds
    ]:
        again = prepare_rows(Experiment.parse({"data": {"own": True, **data}}), source)
        fresh = rows_of(table, **data)
        assert np.array_equal(again.piles, fresh.piles)
        assert np.array_equal(again.X, fresh.X)


def test_an_added_row_keeps_a_label_that_no_studied_row_has_any_more():
    table = measurements().assign(town=["Ely"] * 100 + ["Rye"] * 99 + ["Wem"], day=np.arange(200))
    rows = rows_of(table, target="price", time="day", features=("town",))
    grown = rows.edited(AddRows(rows=({"town": "Wem", "price": 1},)))
    assert grown.X[200].tolist() == rows.X[199].tolist() == [0, 0]
    with pytest.raises(InputError, match="Wim"):
        rows.edited(AddRows(rows=({"town": "Wim", "price": 1},)))


def test_rows_that_are_added_share_a_table_and_yet_no_branch_sees_anothers():
    def added(size, count=1):
        return AddRows(rows=({"size": size, "price": 1},) * count)

    first = rows_of(measurements(), scale=False)
    trunk = first.edited(added(1))
    left, right = trunk.edited(added(2)), trunk.edited(added(3))
    moved = left.edited(SetRow(row=200, values={"size": 4}), added(5))
    overflowing = left.edited(added(6, SPARE_ROWS))
    assert np.shares_memory(trunk.X, left.X)
    expected = [[], [1], [1, 2], [1, 3], [4, 2, 5], [1, 2, *[6] * SPARE_ROWS]]
    for rows, sizes in zip((first, trunk, left, right, moved, overflowing), expected, strict=True):
        assert rows.X[200:, 0].tolist() == rows.values[200:, 0].tolist() == sizes
        assert np.array_equal(rows.X[:200], first.X)
