"""What must hold of any tree, checked against brute force where there is one."""

from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from helpers import IMPURITY, criteria, messy_tables, partition, seeds, tables, tree_for
from hypothesis import given
from hypothesis import strategies as st

import cart
from cart import plain

pytestmark = pytest.mark.filterwarnings("ignore::cart.MisreadWarning")


def leaves_of(criterion, X, y, **params):
    return partition(tree_for(criterion, **params).fit(X, y).apply(X))


def cost(criterion, y, leaves):
    impurity = IMPURITY[criterion]
    return sum(np.mean(leaves == i) * impurity(y[leaves == i]) for i in set(leaves))


@given(messy_tables(), criteria, seeds, st.sampled_from([1, 0.1, 1e-30, 1e30]))
def test_weights_equal_repeated_rows(table, criterion, seed, scale):
    X, y = table
    counts = np.random.default_rng(seed).integers(4, size=len(y))
    counts[0] += 1
    rows = np.arange(len(y)).repeat(counts)
    weighted = tree_for(criterion).fit(X, y, counts * scale)
    repeated = tree_for(criterion).fit(X.iloc[rows], y[rows])
    assert weighted.apply(X).tolist() == repeated.apply(X).tolist()
    assert weighted.feature_importances_ == pytest.approx(repeated.feature_importances_)


@given(messy_tables(), criteria, seeds)
def test_row_order_changes_nothing(table, criterion, seed):
    X, y = table
    rows = np.random.default_rng(seed).permutation(len(y))
    shuffled = tree_for(criterion).fit(X.iloc[rows], y[rows])
    assert shuffled.apply(X).tolist() == tree_for(criterion).fit(X, y).apply(X).tolist()


@given(
    tables(),
    criteria,
    st.sampled_from([1e-12, 0.3, 7, 1e12]),
    st.sampled_from([0, 1e6]),
)
def test_rescaling_and_shifting_change_no_partition(table, criterion, scale, shift):
    X, y = table
    expected = leaves_of(criterion, X, y)
    assert leaves_of(criterion, (X + shift) * scale, y) == expected
    if criterion == "squared_error":
        assert leaves_of(criterion, X, y * scale) == expected
        assert leaves_of(criterion, X, y + shift**2) == expected


def subtrees(tree):
    yield plain.Leaf(tree.y)
    if isinstance(tree, plain.Split):
        for left, right in product(subtrees(tree.left), subtrees(tree.right)):
            yield tree._replace(left=left, right=right)


@given(tables(max_rows=14), criteria)
def test_a_pruned_tree_is_the_smallest_of_the_best_subtrees(table, criterion):
    X, y = table
    impurity = IMPURITY[criterion]
    costs, sizes = np.transpose(
        [
            (plain.cost(tree, len(y), impurity), len(plain.leaves(tree)))
            for tree in subtrees(plain.grow(X, y, impurity))
        ]
    )
    path = tree_for(criterion).cost_complexity_pruning_path(X, y).ccp_alphas
    for alpha in [1e-6, *path[1:], *path[1:] * 0.999, *path[1:] * 1.2]:
        tree = tree_for(criterion, ccp_alpha=alpha).fit(X, y)
        totals = costs + alpha * sizes
        found = cost(criterion, y, tree.apply(X)) + alpha * tree.get_n_leaves()
        assert found == pytest.approx(totals.min())
        assert tree.get_n_leaves() == sizes[totals < totals.min() + 1e-11].min()


@given(criteria, seeds)
def test_the_best_subset_of_categories_is_found(criterion, seed):
    rng = np.random.default_rng(seed)
    codes = rng.integers(7, size=40)
    y = (
        rng.normal(size=40)
        if criterion == "squared_error"
        else rng.integers(2, size=40)
    )
    X = pd.DataFrame({"kind": np.array([None, *"abcdef"])[codes]})
    subsets = [s for n in range(4) for s in combinations(range(7), n)]
    best = min(cost(criterion, y, np.isin(codes, subset)) for subset in subsets)
    stump = tree_for(criterion, max_depth=1).fit(X, y)
    assert cost(criterion, y, stump.apply(X)) == pytest.approx(best)


@given(tables(), criteria, seeds)
def test_missing_values_go_to_the_better_side(table, criterion, seed):
    X, y = table
    X[np.random.default_rng(seed).random(X.shape) < 0.3] = np.nan
    sides = [
        (x <= t) | (np.isnan(x) & missing_left)
        for x in X.T
        for t in [-np.inf, *x]
        for missing_left in (False, True)
    ]
    stump = tree_for(criterion, max_depth=1).fit(X, y)
    best = min(cost(criterion, y, side) for side in sides)
    assert cost(criterion, y, stump.apply(X)) == pytest.approx(best)


@given(messy_tables(), criteria, st.integers(1, 4), st.sampled_from([0, 0.02]))
def test_rows_are_routed_as_they_were_in_training(table, criterion, least, alpha):
    X, y = table
    tree = tree_for(criterion, min_samples_leaf=least, ccp_alpha=alpha).fit(X, y)
    leaves, counts = np.unique(tree.apply(X), return_counts=True)
    assert len(leaves) == tree.get_n_leaves() and counts.min() >= min(least, len(y))
    assert counts.tolist() == tree.tree_.n_node_samples[leaves].tolist()


@given(messy_tables(), seeds)
def test_a_forest_on_a_messy_table_is_the_same_for_any_n_jobs(table, seed):
    one, two = (cart.ForestClassifier(3, n_jobs=n, random_state=seed) for n in (1, 2))
    assert (one.fit(*table).apply(table[0]) == two.fit(*table).apply(table[0])).all()


@given(messy_tables())
def test_class_weights_are_row_weights(table):
    X, y = table
    for class_weight, weight in [
        ("balanced", 1 / np.bincount(y)[y]),
        ({y[0]: 2.5}, np.where(y == y[0], 2.5, 1)),
    ]:
        by_class = cart.TreeClassifier(class_weight=class_weight).fit(X, y)
        by_row = cart.TreeClassifier().fit(X, y, weight)
        assert by_class.predict_proba(X) == pytest.approx(by_row.predict_proba(X))
