"""Whole numbers under a name that says nothing: handed out, or measured?"""

import numpy as np
import pandas as pd

from glassnet.studies.identifiers import uninformative


def is_left_out(values):
    return uninformative(pd.Series(values, name="v3")) is not None


def test_codes_that_never_collide_are_left_out():
    random = np.random.default_rng(0)
    drawn = 10_000 + random.choice(90_000, 2000, replace=False)
    filtered = 500_000 + np.flatnonzero(random.random(3000) < 0.15)
    by_year = np.concatenate([year * 10_000 + np.arange(100) for year in (2021, 2022, 2023)])
    assert list(map(is_left_out, [drawn, filtered, random.permutation(filtered), by_year])) == [True] * 4


def test_measurements_of_any_spread_stay():
    random = np.random.default_rng(0)
    for rows in (100, 500, 2000):
        for spread in np.geomspace(100, 500_000, 30):
            assert not is_left_out(random.normal(5_000_000, spread, rows).round())
    assert not is_left_out(20_000 + random.integers(0, 30, 1000).cumsum())  # a meter that sometimes rests
    assert not is_left_out(random.integers(1, 9, 1000).cumsum())  # a running total
