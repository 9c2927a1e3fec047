import numpy as np
import pytest
from helpers import partition, shape_of, tree_for
from sklearn.datasets import load_wine, make_friedman1
from sklearn.tree import DecisionTreeRegressor

import cart


@pytest.mark.parametrize(
    "params",
    [
        {"max_depth": 3},
        {"min_samples_leaf": 7},
        {"min_samples_leaf": 0.05},
        {"min_samples_split": 40},
        {"min_samples_split": 0.2},
        {"min_weight_fraction_leaf": 0.04},
        {"min_impurity_decrease": 0.2},
        {"ccp_alpha": 0.3},
    ],
    ids=str,
)
@pytest.mark.parametrize("weighted", [False, True])
def test_parameters_mean_what_they_do_in_scikit_learn(params, weighted):
    X, y = make_friedman1(300, noise=1, random_state=0)
    weight = np.random.default_rng(0).uniform(0.2, 3, 300) if weighted else None
    ours = cart.TreeRegressor(**params).fit(X, y, weight)
    theirs = DecisionTreeRegressor(**params, random_state=0).fit(X, y, weight)
    assert partition(ours.apply(X)) == partition(theirs.apply(X))
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert ours.get_depth() == theirs.get_depth()
    assert ours.get_n_leaves() == theirs.get_n_leaves()


def test_importances_are_scikit_learns():
    X, y = make_friedman1(300, random_state=0)
    ours = cart.TreeRegressor(max_depth=3).fit(X, y)
    theirs = DecisionTreeRegressor(max_depth=3, random_state=0).fit(X, y)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


def test_the_seed_matters_only_when_features_are_drawn():
    X, y = load_wine(return_X_y=True)

    def n_distinct(**params):
        trees = [cart.TreeClassifier(random_state=s, **params) for s in (0, 0, 1, 2)]
        return len({shape_of(tree.fit(X, y)) for tree in trees})

    assert (n_distinct(), n_distinct(max_features=2)) == (1, 3)


@pytest.mark.parametrize("name", ["min_samples_leaf", "min_samples_split"])
def test_a_fraction_counts_the_rows_of_weight_zero_too(name):
    X, y = make_friedman1(200, random_state=0)
    weight = np.arange(200) % 2
    ours = cart.TreeRegressor(**{name: 0.1}).fit(X, y, weight)
    theirs = DecisionTreeRegressor(**{name: 0.1}, random_state=0).fit(X, y, weight)
    assert partition(ours.apply(X[1::2])) == partition(theirs.apply(X[1::2]))


def test_log_loss_is_entropy():
    X, y = load_wine(return_X_y=True)
    shapes = [shape_of(tree_for(c).fit(X, y)) for c in ("log_loss", "entropy", "gini")]
    assert shapes[0] == shapes[1] != shapes[2]
