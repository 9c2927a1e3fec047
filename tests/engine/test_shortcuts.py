"""The engine's shortcuts, each held to the general route."""

import numpy as np
import pytest
from helpers import seeds, shape_of, tables
from hypothesis import given
from hypothesis import strategies as st

import cart
from cart._engine import grow, scan, searches, sorting, tallies, tree
from cart._engine.nodes import Nodes


@given(seeds, st.sampled_from([2, 300, 70_000, 2**31]))
def test_both_sorts_are_stable_sorts_by_node_and_rank(seed, n_ranks):
    rng = np.random.default_rng(seed)
    size = rng.integers(1, 70, rng.integers(1, 9))
    rank = rng.integers(n_ranks, size=(3, size.sum()))
    rank = rank.astype(np.min_scalar_type(n_ranks))
    nodes = Nodes(size, rank[0], rank[0], None)
    expected = [np.lexsort((row, nodes.owner)) for row in rank]
    for sort in (sorting.by_counting, sorting.by_comparing):
        assert np.array_equal(sort(rank, nodes, n_ranks), expected)


@given(
    tables(),
    seeds,
    st.fixed_dictionaries(
        {
            "criterion": st.sampled_from(["gini", "entropy"]),
            "min_samples_leaf": st.integers(1, 3),
            "min_weight_fraction_leaf": st.sampled_from([0, 0.15]),
            "bootstrap": st.booleans(),
            "max_features": st.sampled_from([1, None]),
        }
    ),
)
def test_the_route_and_the_block_sizes_change_no_tree(table, seed, params):
    X, y = table
    X = X * 4
    if seed % 2:
        X[np.random.default_rng(seed).random(X.shape) < 0.2] = np.nan

    def shapes(*settings):
        with pytest.MonkeyPatch.context() as patch:
            for setting in settings:
                patch.setattr(*setting)
            forest = cart.ForestClassifier(3, random_state=seed, **params).fit(X, y)
        return [shape_of(member) for member in forest.estimators_]

    never, always = ((searches, "CELLS_PER_ENTRY", n) for n in (0, 1000))
    tiny = (scan, "BLOCK", 1), (grow, "GROUP", 7), (tallies, "TABLE_CELLS", 1)
    assert shapes(never) == shapes(always) == shapes(never, *tiny)
    assert shapes(never) == shapes(always, *tiny)


def test_rows_are_routed_alike_in_blocks_of_any_size(monkeypatch):
    X, y = cart.datasets.penguins()
    forest = cart.ForestClassifier(3, random_state=0).fit(X, y)
    leaves, shares = forest.apply(X), forest.predict_proba(X)
    monkeypatch.setattr(tree, "ROUTE_ROWS", 50)
    assert (forest.apply(X) == leaves).all()
    assert (forest.predict_proba(X) == shares).all()
