"""The engine's shortcuts, each held to the general route."""

import numpy as np
import pytest
from helpers import IMPURITY, criteria, messy_tables, seeds, shape_of, tree_for
from hypothesis import given
from hypothesis import strategies as st

import cart
from cart import plain
from cart._engine import binned_search, features, routing, scan, sparse
from cart._engine.criteria import FOR_CLASSES, FOR_NUMBERS
from cart._engine.nodes import Nodes, sort_within_nodes

pytestmark = pytest.mark.filterwarnings("ignore::cart.MisreadWarning")
SORTED = [(scan, "CELLS_PER_ITEM", 0)]
TABLE = [(scan, "CELLS_PER_ITEM", np.inf), (scan, "BINS_PER_ITEM", 1)]
BY_COUNTS, BY_CHANGES = ([(binned_search, "COUNTS_PER_ITEM", n)] for n in (np.inf, 0))
TINY = [(scan, "BLOCK", 1), (scan, "GROUP", 7), (scan, "SPARE", 0)]


@given(seeds, st.sampled_from([2, 300, 70_000, 2**31]))
def test_the_sort_is_a_stable_sort_by_node_and_rank(seed, n_ranks):
    rng = np.random.default_rng(seed)
    size = rng.integers(1, 70, rng.integers(1, 9))
    rank = rng.integers(n_ranks, size=(3, size.sum()))
    rank = rank.astype(np.min_scalar_type(n_ranks))
    nodes = Nodes(size, rank[0], rank[0], None)
    expected = [np.lexsort((row, nodes.owner)) for row in rank]
    assert np.array_equal(sort_within_nodes(rank, nodes, n_ranks), expected)


@given(
    messy_tables(),
    seeds,
    criteria,
    st.fixed_dictionaries(
        {
            "min_samples_leaf": st.sampled_from([1, 1, 2, 3]),
            "min_weight_fraction_leaf": st.sampled_from([0, 0, 0.15]),
            "bootstrap": st.booleans(),
            "max_features": st.sampled_from([1, 2, None]),
        }
    ),
)
def test_the_route_and_the_block_sizes_change_no_tree(table, seed, criterion, params):
    X, y = table
    weight = np.random.default_rng(seed).uniform(1, 9, len(y)) if seed % 2 else None
    is_number = criterion in FOR_NUMBERS
    kind = cart.ForestRegressor if is_number else cart.ForestClassifier
    forest = kind(2, criterion=criterion, random_state=seed, **params)

    def shapes(settings):
        with pytest.MonkeyPatch.context() as patch:
            for setting in settings:
                patch.setattr(*setting)
            return [shape_of(member) for member in forest.fit(X, y, weight).estimators_]

    expected = shapes(SORTED + BY_COUNTS)
    assert shapes(TABLE + BY_COUNTS + TINY) == expected
    assert shapes(SORTED + BY_CHANGES) == shapes(TABLE + BY_CHANGES) == expected


@pytest.mark.parametrize(
    "criterion", [name for name in IMPURITY if name in FOR_CLASSES]
)
def test_many_classes_give_the_plain_tree(criterion):
    rng = np.random.default_rng(0)
    X, y = rng.integers(40, size=(120, 2)), rng.integers(60, size=120)
    slow = plain.grow(X, y, IMPURITY[criterion])
    assert shape_of(tree_for(criterion).fit(X, y)) == shape_of(slow)


def test_a_nodes_categories_are_found_with_32_bit_integers():
    """In a browser, NumPy's usual integers have 32 bits, and `node << 32` is 0."""
    X, y = cart.datasets.penguins()
    fitted = cart.TreeClassifier(max_depth=2).fit(X, y)
    [node] = np.flatnonzero(np.isnan(fitted.tree_.threshold))
    assert node and fitted.tree_.left_categories(np.int32(node)) == [
        "Dream",
        "Torgersen",
    ]


def test_rows_are_routed_alike_in_blocks_of_any_size(monkeypatch):
    X, y = cart.datasets.penguins()
    forest = cart.ForestClassifier(3, random_state=0).fit(X, y)
    leaves, shares = forest.apply(X), forest.predict_proba(X)
    monkeypatch.setattr(routing, "WALKERS", 50)
    assert (forest.apply(X) == leaves).all()
    assert (forest.predict_proba(X) == shares).all()


@given(messy_tables(), seeds, st.sampled_from([1, 30, 100, 10_000]))
def test_trees_route_together_as_they_do_alone(table, seed, n_walkers):
    X, y = table
    forest = cart.ForestRegressor(5, random_state=seed).fit(X[::2], y[::2])
    leaves = np.column_stack([member.apply(X) for member in forest.estimators_])
    mean = sum(member.predict(X) for member in forest.estimators_) / 5
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(routing, "WALKERS", n_walkers)
        assert np.array_equal(forest.apply(X), leaves)
        assert np.array_equal(forest.predict(X), mean)


def test_trees_that_split_on_subsets_route_together():
    """The trees of a forest did so in the earliest pickles."""
    X, y = cart.datasets.penguins()
    X = X[["island", "sex"]]
    models = [cart.TreeClassifier(max_depth=depth).fit(X, y) for depth in (1, 3, 2)]
    router = routing.Router([model._tree for model in models])
    leaves = list(router.leaves(models[0]._encode(X)))
    assert np.array_equal(leaves, [model.apply(X) for model in models])


@pytest.mark.parametrize("seed", range(150))
def test_the_sparse_search_changes_no_tree(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    shape = rng.integers(2, 80), rng.integers(1, 25)
    X = rng.choice([[1, 1, 1], [-1, 0.5, 2], [-3, 1, np.nan]][seed % 3], shape)
    if seed % 2:
        X = X * rng.random(shape)
    X = np.where(rng.random(shape) < rng.choice([0, 0.03, 0.1, 0.5]), X, 0)
    if rng.random() < 0.3:  # a full column, and one that is mostly missing
        X = np.column_stack([X, rng.random(len(X)), np.where(X[:, 0], 1, np.nan)])
    y = rng.integers(rng.choice([2, 3, 20]), size=len(X))
    weight = rng.uniform(1, 9, len(y)) if rng.random() < 0.5 else None
    criterion = str(rng.choice(["gini", "entropy", "squared_error"]))
    kind = cart.ForestRegressor if criterion in FOR_NUMBERS else cart.ForestClassifier
    forest = kind(
        3,
        criterion=criterion,
        random_state=seed,
        bootstrap=bool(rng.integers(2)),
        max_features=[None, "sqrt", 0.6][rng.integers(3)],
        min_samples_leaf=rng.choice([1, 1, 3]),
        min_weight_fraction_leaf=rng.choice([0, 0, 0.1]),
    )

    def trees(most_share):
        monkeypatch.setattr(features, "MOST_NONZERO", most_share)
        monkeypatch.setattr(sparse, "MOST_UNUSUAL", most_share)
        monkeypatch.setattr(sparse, "MOST_COUNTS", np.inf)
        members = forest.fit(X, y, weight).estimators_
        return [(shape_of(m), m.tree_.missing_go_to_left.tolist()) for m in members]

    assert trees(most_share=1) == trees(most_share=-1)


def test_only_a_sparse_table_is_searched_as_one():
    one_hot = np.eye(30)[np.random.default_rng(0).integers(30, size=200)]
    are_numbers = np.zeros(30, bool)
    assert features.Features(one_hot, are_numbers, 2).sparse
    assert features.Features(1 - one_hot, are_numbers, 2).sparse
    assert not features.Features(one_hot.cumsum(axis=1), are_numbers, 2).sparse
