"""A forest draws a table of counts as if repeated, and no other weighted table."""

import numpy as np
import pandas as pd
import pytest
from helpers import shape_of
from sklearn.metrics import roc_auc_score

import cart
from cart._models import forests

either_way = pytest.mark.parametrize("bootstrap", [True, False])
each_seed = pytest.mark.parametrize("seed", range(3))


def sales(seed=0, n_shops=12):
    """Two rows for each shop, which count what it sold and did not, and its share."""
    share = np.random.default_rng(seed).permutation(np.linspace(0.05, 0.95, n_shops))
    X = pd.DataFrame({"shop": [f"s{i}" for i in range(n_shops)]})
    weight = 1000 * np.c_[share, 1 - share].ravel()
    return X.loc[X.index.repeat(2)], np.tile([1, 0], n_shops), weight, share


@either_way
@each_seed
@pytest.mark.parametrize("n_shops", [6, 12, 60])
def test_the_shares_are_those_that_were_counted(bootstrap, seed, n_shops):
    X, y, weight, share = sales(seed, n_shops)
    forest = cart.ForestClassifier(30, bootstrap=bootstrap, random_state=seed)
    found = forest.fit(X, y, weight).predict_proba(X[::2])[:, 1]
    assert found == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize("scale", [1e-3, 1e15])
def test_counts_may_be_shares_or_huge(scale):
    X, y, weight, share = sales()
    forest = cart.ForestRegressor(random_state=0).fit(X, y, weight * scale)
    assert forest.predict(X[::2]) == pytest.approx(share, abs=0.05)


@either_way
@pytest.mark.parametrize(
    "params",
    [
        {},
        {"max_depth": 2, "max_features": None},
        {"min_weight_fraction_leaf": 0.2, "max_features": None},
        {"class_weight": {0: 3, 1: 1, 2: 0}},
    ],
    ids=str,
)
def test_a_grouped_table_gives_what_its_rows_give(bootstrap, params):
    rng = np.random.default_rng(0)
    shop = rng.choice(14, 6000, p=np.arange(3, 17) / 133)
    day = rng.integers(2, size=6000)
    y = np.digitize(shop / 4 + day + rng.normal(size=6000) * 0.7, [1.5, 3])
    rows = pd.DataFrame({"shop": [f"s{i}" for i in shop], "day": day, "y": y})
    counted = rows.value_counts().reset_index()
    forest = cart.ForestClassifier(60, bootstrap=bootstrap, random_state=0, **params)
    X = rows[["shop", "day"]]
    expected = forest.fit(X, y).predict_proba(X)
    forest.fit(counted[["shop", "day"]], counted["y"], counted["count"])
    assert np.abs(forest.predict_proba(X) - expected).mean() < 0.015


@either_way
def test_a_table_of_means_is_one_of_counts(bootstrap):
    X, _, _, share = sales(n_shops=30)
    forest = cart.ForestRegressor(5, bootstrap=bootstrap, random_state=0)
    found = forest.fit(X[::2], share, np.full(30, 1000)).predict(X[::2])
    assert found == pytest.approx(share)


def test_an_outcome_may_be_counted_on_several_rows():
    X, y, weight, share = sales()
    twice = np.tile(np.arange(len(y)), 2)
    forest = cart.ForestRegressor(30, random_state=0)
    forest.fit(X.iloc[twice], y[twice], weight[twice])
    assert forest.predict(X[::2]) == pytest.approx(share, abs=0.02)


def test_a_table_of_counts_has_no_rows_out_of_bag_and_says_why():
    X, y, weight, _ = sales()
    forest = cart.ForestClassifier(5, oob_score=True, random_state=0)
    with pytest.warns(UserWarning, match="24 of 24.*table of counts"):
        assert np.isnan(forest.fit(X, y, weight).oob_score_)


def people(seed, n_towns, is_coarse):
    """Rows collected one by one, with a rare class and a column of noise."""
    rng = np.random.default_rng(seed)
    numbers = rng.normal(size=(2000, 3))
    numbers = np.sign(numbers) if is_coarse else numbers
    risk = numbers.sum(axis=1) + rng.normal(size=2000)
    town = [f"t{i}" for i in rng.integers(n_towns, size=2000)]
    X = pd.DataFrame(numbers, columns=list("abc")).assign(town=town)
    return X, risk > np.quantile(risk, 0.9)


@pytest.mark.filterwarnings("ignore:Column 'town' holds no value that was seen")
@either_way
@each_seed
@pytest.mark.parametrize("by_class", [True, False])
def test_heavy_rows_do_not_leak_through_an_identifier(bootstrap, seed, by_class):
    X, y = people(seed, 10**9, is_coarse=False)
    forest = cart.ForestClassifier(30, bootstrap=bootstrap, random_state=seed)
    forest.set_params(class_weight="balanced" if by_class else None)
    weight = None if by_class else np.where(y[:800], 900, 100)

    def held_out(X):
        shares = forest.fit(X[:800], y[:800], weight).predict_proba(X[800:])
        return roc_auc_score(y[800:], shares[:, 1])

    assert held_out(X) > held_out(X.drop(columns="town")) - 0.02


@pytest.mark.parametrize("is_number", [False, True])
@pytest.mark.parametrize("n_towns", [5, 30, 200, 10**9])
def test_rows_that_agree_by_chance_are_not_counts(n_towns, is_number, monkeypatch):
    X, y = people(0, n_towns, is_coarse=True)
    rng = np.random.default_rng(0)
    y = y + is_number * rng.normal(size=len(y))
    weight = rng.integers(20, 200, len(y))
    forest = cart.ForestRegressor(1, max_depth=3, random_state=0)
    found = shape_of(forest.fit(X, y, weight).estimators_[0])
    monkeypatch.setattr(forests, "copies_of_rows", lambda *_: None)
    assert found == shape_of(forest.fit(X, y, weight).estimators_[0])


def test_equal_groups_of_many_rows_keep_their_out_of_bag_score():
    X = pd.DataFrame({"plot": list("abc") * 30})
    y = np.arange(90) % 3 + np.random.default_rng(0).normal(size=90) / 10
    forest = cart.ForestRegressor(30, oob_score=True, random_state=0)
    assert forest.fit(X, y, np.full(90, 1000)).oob_score_ > 0.9


def test_class_weights_are_never_counts():
    X, _, _, _ = sales()
    forest = cart.ForestClassifier(1, bootstrap=False, class_weight={0: 1000, 1: 50})
    [tree] = forest.fit(X, np.arange(24) % 2).estimators_
    assert tree.tree_.n_node_samples[0] == 18  # a quarter was set aside whole
