import numpy as np
import pandas as pd
import pytest
from helpers import shape_of
from sklearn.datasets import make_friedman1
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, StratifiedKFold

import cart

pytestmark = pytest.mark.filterwarnings("error")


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


@pytest.mark.parametrize(
    ("tree", "scoring"),
    [
        (cart.TreeClassifier(max_depth=3, class_weight="balanced"), None),
        (cart.TreeClassifier(max_depth=3), "roc_auc"),
        (cart.TreeRegressor(max_depth=3), "neg_mean_absolute_error"),
    ],
)
def test_groups_and_scores_are_those_of_a_grid_search(tree, scoring):
    X, _ = cart.datasets.penguins()
    y, groups = (X.pop("sex") == "male") * 1, X.pop("year")
    options = {"cv": GroupKFold(3), "scoring": scoring}
    result = cart.prune_cv(tree, X, y, groups=groups, **options)
    search = GridSearchCV(tree, {"ccp_alpha": result.alphas}, **options)
    expected = search.fit(X, y, groups=groups).cv_results_["mean_test_score"]
    assert result.mean_score == pytest.approx(expected) and np.ptp(expected) > 0.1


def test_groups_are_not_ignored_in_silence():
    X, y = cart.datasets.penguins()
    with pytest.raises(ValueError, match="GroupKFold"):
        cart.prune_cv(cart.TreeClassifier(), X, y, groups=X["year"])


def test_folds_of_one_row_need_a_score_other_than_r2():
    X, y, tree = np.arange(12)[:, None], np.arange(12), cart.TreeRegressor()
    with pytest.raises(ValueError, match="one row has no R²"):
        cart.prune_cv(tree, X, y, cv=12)
    result = cart.prune_cv(tree, X, y, cv=12, scoring="neg_mean_squared_error")
    assert result.best_estimator.get_n_leaves() > 3


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame])
def test_a_score_takes_folds_as_masks_as_well_as_positions(form):
    X, y = make_friedman1(60, random_state=0)
    masks = [(np.arange(60) % 3 != i, np.arange(60) % 3 == i) for i in range(3)]
    usual, named = (
        cart.prune_cv(cart.TreeRegressor(max_depth=2), form(X), y, masks, scoring=s)
        for s in (None, "r2")
    )
    assert named.mean_score == pytest.approx(usual.mean_score)


def test_a_score_is_given_the_weights():
    X, y = make_friedman1(60, random_state=0)
    options = {"cv": 3, "sample_weight": np.arange(60) % 4}
    usual = cart.prune_cv(cart.TreeRegressor(max_depth=2), X, y, **options)
    named = cart.prune_cv(
        cart.TreeRegressor(max_depth=2), X, y, scoring="r2", **options
    )
    assert named.mean_score == pytest.approx(usual.mean_score)


@pytest.mark.parametrize("cv", [None, 5, np.int64(5)])
def test_a_number_of_folds_shuffles_sorted_rows(cv):
    X, y = make_friedman1(200, random_state=0)
    X, y, tree = X[y.argsort()], np.sort(y), cart.TreeRegressor()
    scores = cart.prune_cv(tree, X, y, cv).mean_score
    shuffled = KFold(5, shuffle=True, random_state=0)
    assert np.array_equal(scores, cart.prune_cv(tree, X, y, shuffled).mean_score)
    assert scores.max() > 0.4


def test_a_number_of_folds_keeps_the_shares_of_the_classes():
    X, y = cart.datasets.penguins()
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    found, expected = (
        cart.prune_cv(cart.TreeClassifier(), X, y, c) for c in (3, folds)
    )
    assert np.array_equal(found.mean_score, expected.mean_score)


def test_a_splitter_is_used_as_it_is():
    X, y = make_friedman1(200, random_state=0)
    result = cart.prune_cv(cart.TreeRegressor(), X[y.argsort()], np.sort(y), KFold(5))
    assert result.mean_score.max() < 0


def test_no_fold_reads_a_column_in_its_own_way():
    """Without its one odd row, this column would be taken for dates."""
    days = [f"2024-01-{10 + i % 2}" for i in range(29)] + ["lot 7"]
    X, y = pd.DataFrame({"day": days}), np.arange(30) % 2
    result = cart.prune_cv(cart.TreeClassifier(), X, y)
    assert result.mean_score.max() > 0.9
