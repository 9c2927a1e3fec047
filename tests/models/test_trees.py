import subprocess
import sys

import numpy as np
import pytest
from helpers import partition, shape_of
from sklearn.datasets import load_wine, make_friedman1
from sklearn.model_selection import GridSearchCV, KFold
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


@pytest.mark.parametrize(
    ("tree", "data"),
    [
        (cart.TreeClassifier(), cart.datasets.jungle_party()),
        (cart.TreeRegressor(max_depth=3), make_friedman1(80, random_state=0)),
    ],
)
def test_prune_cv_equals_a_grid_search(tree, data):
    folds = KFold(4, shuffle=True, random_state=0)
    result = cart.prune_cv(tree, *data, cv=folds)
    search = GridSearchCV(tree, {"ccp_alpha": result.alphas}, cv=folds).fit(*data)
    found = search.cv_results_
    assert result.mean_score == pytest.approx(found["mean_test_score"])
    assert result.std_error == pytest.approx(found["std_test_score"] / np.sqrt(3))
    path = tree.cost_complexity_pruning_path(*data).ccp_alphas
    assert result.alphas[:-1] == pytest.approx(np.sqrt(path[:-1] * path[1:]))
    refits = [type(tree)(**tree.get_params() | {"ccp_alpha": a}) for a in result.alphas]
    assert [t.fit(*data).get_n_leaves() for t in refits] == result.n_leaves.tolist()
    assert (np.diff(result.n_leaves) < 0).all() and result.n_leaves[-1] == 1
    chosen = result.alphas.tolist().index(result.best_alpha)
    assert result.mean_score[chosen] == pytest.approx(search.best_score_)
    assert shape_of(result.best_estimator) == shape_of(refits[chosen])
    assert not hasattr(tree, "n_features_in_")


def test_one_standard_error_rule_takes_the_smallest_tree_within_reach():
    X, y = make_friedman1(200, noise=2, random_state=0)
    result = cart.prune_cv(cart.TreeRegressor(), X, y, rule="1se")
    best = result.mean_score.argmax()
    good = result.mean_score >= result.mean_score[best] - result.std_error[best]
    assert result.best_estimator.get_n_leaves() == result.n_leaves[good].min()
    assert result.n_leaves[good].min() < result.n_leaves[best]


def test_prune_cv_scores_one_leaf_as_one_leaf():
    result = cart.prune_cv(cart.TreeClassifier(), *cart.datasets.jungle_party())
    assert result.mean_score[-1] == pytest.approx(1 / 3)


def test_prune_cv_refuses_what_it_cannot_do():
    X, y = cart.datasets.jungle_party()
    with pytest.raises(ValueError, match="'min' or '1se'"):
        cart.prune_cv(cart.TreeClassifier(), X, y, rule="best")
    with pytest.raises(TypeError, match="ForestClassifier"):
        cart.prune_cv(cart.ForestClassifier(), X, y)


def test_matplotlib_loads_only_when_asked_for():
    code = (
        "import sys, cart; assert 'matplotlib' not in sys.modules; "
        "cart.plot.tree; assert 'matplotlib' in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
