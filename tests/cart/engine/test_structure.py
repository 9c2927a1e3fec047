"""`tree_` and `decision_path`, against scikit-learn's and against their own meaning."""

import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import messy_tables, seeds
from hypothesis import given
from sklearn.datasets import make_friedman1
from sklearn.exceptions import NotFittedError
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cart

ARRAYS = ["feature", "threshold", "value", "impurity"]
ARRAYS += ["n_node_samples", "weighted_n_node_samples"]
SIZES = ["node_count", "n_leaves", "max_depth", "n_features", "n_outputs"]
SIZES += ["n_classes", "max_n_classes"]


def branch_by_branch(nodes, node=0):
    sides = nodes.children_left[node], nodes.children_right[node]
    return [node, *(n for s in sides if s >= 0 for n in branch_by_branch(nodes, s))]


@pytest.mark.parametrize("is_number", [False, True])
def test_the_arrays_are_scikit_learns_but_for_the_numbering(is_number):
    X, y = make_friedman1(400, random_state=0)
    y, weight = y if is_number else y // 10, 1 + X[:, 9]
    kinds = [cart.TreeClassifier, DecisionTreeClassifier]
    kinds = [cart.TreeRegressor, DecisionTreeRegressor] if is_number else kinds
    ours, theirs = (
        k(max_depth=3, min_samples_leaf=20).fit(X, y, weight) for k in kinds
    )
    order = branch_by_branch(ours.tree_)
    for name in ARRAYS:
        found, wanted = getattr(ours.tree_, name), getattr(theirs.tree_, name)
        assert found[order] == pytest.approx(wanted, abs=1e-6)
    for name in SIZES:
        assert getattr(ours.tree_, name) == getattr(theirs.tree_, name)
    depths = ours.tree_.compute_node_depths()[order]
    assert (depths == theirs.tree_.compute_node_depths()).all()
    paths = ours.decision_path(X).toarray()[:, order]
    assert (paths == theirs.decision_path(X).toarray()).all()


def follow(nodes, row):
    """A row's path, by nothing but what the documentation of `tree_` says."""
    path = [0]
    while nodes.children_left[node := path[-1]] != -1:
        value = row[nodes.feature[node]]
        if pd.isna(value):
            goes_left = nodes.missing_go_to_left[node]
        elif np.isnan(nodes.threshold[node]):
            goes_left = value in nodes.left_categories(node)
        else:
            goes_left = value <= nodes.threshold[node]
        path.append((nodes.children_left if goes_left else nodes.children_right)[node])
    return path


@pytest.mark.filterwarnings("ignore::cart.MisreadWarning")
@given(messy_tables(), seeds)
def test_the_arrays_route_any_row_as_the_model_does(table, seed):
    X, y = table
    text = X.select_dtypes("category").columns
    X = X.astype(float)
    X[text] = X[text].map("level {}".format, na_action="ignore")
    half = slice(len(y) // 2 + 1)  # the other half has categories that are new
    forest = cart.ForestRegressor(2, ccp_alpha=0.02 * (seed % 2), random_state=seed)
    trees = forest.fit(X[half], y[half]).estimators_
    for tree in [*trees, cart.TreeClassifier().fit(X[half], y[half])]:
        paths = [follow(tree.tree_, row) for row in X.to_numpy(object)]
        assert tree.apply(X).tolist() == [path[-1] for path in paths]
        assert tree.decision_path(X).tolil().rows.tolist() == paths


def test_a_forests_tree_lists_only_categories_that_can_reach_the_node():
    X = pd.DataFrame({"letter": list("abcdefgh") * 20})
    forest = cart.ForestRegressor(5, random_state=0).fit(X, np.arange(160) % 8)
    for tree in forest.estimators_:
        nodes, paths = tree.tree_, tree.decision_path(X).toarray()
        for node in np.flatnonzero(nodes.feature >= 0):
            went_left = X["letter"][paths[:, nodes.children_left[node]] == 1]
            assert nodes.left_categories(node) == sorted(set(went_left))


def test_a_forests_paths_are_those_of_its_trees():
    X, y = cart.datasets.penguins()
    forest = cart.ForestClassifier(3, random_state=0).fit(X, y)
    paths, starts = forest.decision_path(X)
    for i, tree in enumerate(forest.estimators_):
        assert (paths[:, starts[i] : starts[i + 1]] != tree.decision_path(X)).nnz == 0
    assert starts[-1] == paths.shape[1]


def test_the_structure_is_read_only_and_follows_the_fit():
    X, y = cart.datasets.jungle_party()
    tree = cart.TreeClassifier(max_depth=1)
    with pytest.raises(NotFittedError):
        assert tree.tree_
    stored = pickle.dumps(tree.fit(X, y))
    for name in [*ARRAYS, "children_left", "children_right", "missing_go_to_left"]:
        with pytest.raises(ValueError, match="read-only"):
            getattr(tree.tree_, name)[0] = 1
        with pytest.raises(AttributeError, match="read-only"):
            setattr(tree.tree_, name, None)
    with pytest.raises(AttributeError):
        tree.tree_ = None
    assert pickle.dumps(tree) == stored
    assert tree.set_params(max_depth=2).fit(X, y).tree_.node_count == 7
