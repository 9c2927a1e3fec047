"""A forest gains from a useful text column, and loses little to a useless one."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import shape_of
from sklearn.metrics import r2_score

import cart
from cart._engine import forest as batches

pytestmark = pytest.mark.filterwarnings("error")
N = 1500  # rows to train on, and as many again to test on
CASES = {
    "numbers": (0, {}),
    "two classes": (2, {}),
    "four classes": (4, {}),
    "no bootstrap": (0, {"bootstrap": False}),
    "row weights": (0, {"sample_weight": np.linspace(0.2, 3, N)}),
    "class weights": (2, {"class_weight": {0: 1, 1: 3}}),
}


def towns(n_towns, effect, n_classes=0):
    rng = np.random.default_rng(0)
    a, b, c, noise = rng.normal(size=(4, 2 * N))
    town = rng.integers(n_towns, size=2 * N)
    y = a + b * c + noise / 2 + effect * rng.normal(size=n_towns)[town]
    if n_classes:
        y = pd.qcut(y, n_classes, labels=False)
    return pd.DataFrame({"a": a, "b": b, "c": c, "town": [f"t{t}" for t in town]}), y


@cache
def held_out(case, n_towns, effect, form):
    n_classes, params = CASES[case]
    X, y = towns(n_towns, effect, n_classes)
    codes = pd.factorize(X["town"])[0]
    X = {"text": X, "codes": X.assign(town=codes), "none": X.iloc[:, :3]}[form]
    kind = cart.ForestClassifier if n_classes else cart.ForestRegressor
    params, weight = params.copy(), params.get("sample_weight")
    params.pop("sample_weight", None)
    forest = kind(60, max_features=2, random_state=0, **params)
    return forest.fit(X[:N], y[:N], weight).score(X[N:], y[N:])


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("n_towns", [10, 100, 1500])
def test_a_column_of_noise_costs_little(case, n_towns):
    assert held_out(case, n_towns, 0, "text") > held_out(case, 1, 0, "none") - 0.03


@pytest.mark.parametrize("case", CASES)
def test_a_useful_column_beats_integer_codes(case):
    assert held_out(case, 100, 1, "text") > held_out(case, 100, 1, "codes") + 0.02


@pytest.mark.parametrize("n_classes", [0, 4])
@pytest.mark.parametrize(("n_towns", "effect"), [(10, 1), (500, 1), (1500, 0)])
def test_the_out_of_bag_score_is_honest(n_classes, n_towns, effect):
    X, y = towns(n_towns, effect, n_classes)
    kind = cart.ForestClassifier if n_classes else cart.ForestRegressor
    forest = kind(oob_score=True, random_state=0).fit(X[:N], y[:N])
    assert forest.oob_score_ == pytest.approx(forest.score(X[N:], y[N:]), abs=0.05)


def test_with_two_rows_a_category_out_of_bag_is_leave_one_out():
    """Both see one row of the category, where a new row has the benefit of two."""
    rng = np.random.default_rng(0)
    effect = rng.normal(size=30).repeat(2)
    X = pd.DataFrame({"shop": [f"s{i // 2}" for i in range(60)]})
    y, y_new = effect + 0.4 * rng.normal(size=(2, 60))
    forest = cart.ForestRegressor(40, random_state=0)
    left_out = [
        forest.fit(X.drop(i), np.delete(y, i)).predict(X.loc[[i]])[0] for i in range(60)
    ]
    forest.set_params(n_estimators=300, oob_score=True).fit(X, y)
    assert forest.oob_score_ == pytest.approx(r2_score(y, left_out), abs=0.05)
    assert forest.oob_score_ < forest.score(X, y_new)


def test_rows_are_set_aside_only_for_many_categories():
    forest = cart.ForestRegressor(1, max_depth=1, bootstrap=False)
    trees = [forest.fit(*towns(n, 1)).estimators_[0] for n in (10, 11)]
    assert [tree.tree_.n_node_samples[0] for tree in trees] == [2 * N, 1.5 * N]


def test_a_tree_depends_on_neither_its_company_nor_oob_score(monkeypatch):
    X, y = towns(30, 1, 3)

    def shapes(**params):
        forest = cart.ForestClassifier(60, max_depth=3, random_state=0, **params)
        return [shape_of(tree) for tree in forest.fit(X[:100], y[:100]).estimators_]

    expected = shapes()
    monkeypatch.setattr(batches, "BATCH_CELLS", 2000)
    assert shapes(oob_score=True) == expected


@pytest.mark.parametrize("dtype", [str, "category"])
def test_a_single_tree_warns_of_categories_that_it_will_memorise(dtype):
    X, y = towns(500, 0)
    with pytest.warns(cart.MisreadWarning, match="'town' has 49. categories") as caught:
        cart.prune_cv(cart.TreeRegressor(max_depth=2), X.astype({"town": dtype}), y)
    assert len(caught) == 1
    cart.TreeRegressor(max_depth=2).fit(*towns(100, 0))
