"""Doubts about weighted categories, and amounts taken for classes."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.datasets import load_digits

import cart

pytestmark = pytest.mark.filterwarnings("error")


SHOPS = pd.DataFrame({"shop": [f"shop {i}" for i in range(30)]})


def test_heavy_rows_count_as_many_and_shares_as_one_each():
    y = np.arange(30)
    tree = cart.TreeRegressor().fit(SHOPS, y, sample_weight=[1000] * 30)
    assert tree.predict(SHOPS).tolist() == y.tolist()
    with pytest.warns(cart.MisreadWarning, match="no value that was seen"):
        tree.predict(SHOPS + "!")
    cart.TreeRegressor().fit(pd.concat([SHOPS] * 10), np.tile(y, 10), [1 / 300] * 300)


@pytest.mark.parametrize(
    ("weights", "rows"),
    [([1] * 30, "1.0"), ([3] * 30, "3.0"), ([1] * 60 + [0] * 540, "2.0")],
)
def test_light_rows_are_still_memorised(weights, rows):
    X = pd.concat([SHOPS] * (len(weights) // 30))
    with pytest.warns(cart.MisreadWarning, match=f"with {rows} rows each"):
        cart.TreeRegressor().fit(X, np.arange(len(X)) % 7, weights)


def rents(n_rows, step=1):
    drawn = np.random.default_rng(0).normal(1500, 300, n_rows)
    return pd.Series(step * (drawn // step).astype(int), name="rent")


def fit_stump(y, kind=cart.TreeClassifier, **options):
    X = np.arange(len(y))[:, None] % 2
    return kind(max_depth=1).fit(X, y, **options)


@pytest.mark.parametrize(
    "y",
    [
        rents(15),
        rents(60),
        rents(60).astype(float),
        rents(300, step=50),
        rents(3000, step=25),
        rents(60).map("{:,}".format),
    ],
)
def test_amounts_as_classes_look_like_a_quantity(y):
    with pytest.warns(cart.MisreadWarning, match="'rent' looks like a quantity") as w:
        fit_stump(y)
    assert len(w) == 1
    fit_stump(y.astype("category"))  # which silences it


def test_a_forest_doubts_them_too():
    with pytest.warns(cart.MisreadWarning, match="quantity.*ForestRegressor"):
        fit_stump(rents(60).tolist(), cart.ForestClassifier)


@pytest.mark.parametrize(
    "y",
    [
        load_digits().target,
        np.arange(10_000) % 1000,
        np.arange(10_000) % 1000 * 7 + 10_001,
        np.arange(2000) % 1000,
        np.repeat(np.arange(1, 41), 120 // np.arange(1, 41)),
        [f"species {i // 2}" for i in range(80)],
        pl.Series(rents(60).map("{:,}".format).tolist(), dtype=pl.Categorical),
    ],
)
def test_many_honest_classes_raise_no_doubt(y):
    assert len(fit_stump(y).classes_) == len(set(y))


def test_classes_in_a_table_of_counts_raise_no_doubt():
    y = np.arange(30) * 7 + 100
    assert len(fit_stump(y, sample_weight=[50] * 30).classes_) == 30
