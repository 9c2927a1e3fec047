"""What keeps a tree with hundreds of classes quick and small."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from helpers import shape_of

import cart
from cart._engine import features, grow

pytestmark = pytest.mark.filterwarnings("ignore::cart.MisreadWarning")


def shops(n_classes, seed=0, n_rows=400):
    """Each class is mostly found in one shop, and some shops are missing."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(2 * n_rows) % n_classes)
    home = rng.integers(30, size=n_classes)
    shop = np.where(rng.random(len(y)) < 0.8, home[y], rng.integers(30, size=len(y)))
    size = rng.normal(size=n_classes)[y] + rng.normal(size=len(y)) / 4
    X = pd.DataFrame({"shop": [f"s{i}" if i else None for i in shop], "size": size})
    return X[:n_rows], y[:n_rows], X[n_rows:], y[n_rows:]


def test_up_to_32_classes_each_has_a_ranking(monkeypatch):
    X, y, _, _ = shops(32)
    found = shape_of(cart.TreeClassifier().fit(X, y))
    monkeypatch.setattr(features, "MOST_MEAN_VIEWS", 1000)
    assert found == shape_of(cart.TreeClassifier().fit(X, y))


def test_the_number_of_rankings_stops_growing_with_the_classes():
    codes = np.arange(5.0)[:, None]
    ranked = features.Features(codes, np.array([True]), n_classes=1000)
    _, view = ranked.views(np.zeros((1, 1), int))
    assert len(view) == 32


def test_a_heavy_class_has_a_ranking_whatever_its_label():
    y = np.arange(100).repeat(2)
    shop = np.random.default_rng(0).integers(20, size=200)
    shop[-2:] = [20, 21]
    names = np.random.default_rng(1).permutation(22)[shop].astype(str)
    X = pd.DataFrame({"shop": np.char.add("s", names)})
    stump = cart.TreeClassifier(max_depth=1).fit(X, y, np.where(y == 99, 50, 1))
    leaf = stump.apply(X)
    assert ((leaf == leaf[-1]) == (y == 99)).all()


def test_weights_still_equal_repeated_rows_in_any_order():
    X, y, _, _ = shops(80)
    rng = np.random.default_rng(0)
    counts = rng.integers(1, 4, len(y))
    rows = rng.permutation(np.arange(len(y)).repeat(counts))
    weighted = cart.TreeClassifier().fit(X, y, counts / 10)
    repeated = cart.TreeClassifier().fit(X.iloc[rows], y[rows])
    assert (weighted.apply(X) == repeated.apply(X)).all()
    assert weighted.score(X, y) == 1


@pytest.mark.parametrize("seed", range(3))
def test_fewer_rankings_cost_little_accuracy(seed, monkeypatch):
    X, y, X_new, y_new = shops(80, seed)
    found = cart.TreeClassifier().fit(X, y).score(X_new, y_new)
    monkeypatch.setattr(features, "MOST_MEAN_VIEWS", 1000)
    assert found > cart.TreeClassifier().fit(X, y).score(X_new, y_new) - 0.03


def test_the_class_shares_are_held_only_once():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(2000, 2)), rng.integers(500, size=2000)
    tree = cart.TreeClassifier()
    tracemalloc.start()
    tree.fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.6 * tree.tree_.value.nbytes
    assert tree.tree_.value[0, 0] == pytest.approx(np.unique_counts(y).counts / 2000)
    assert tree.score(X, y) == 1


@pytest.mark.parametrize("kind", [cart.TreeClassifier, cart.ForestClassifier])
def test_running_out_of_memory_names_the_cause_and_the_remedy(kind, monkeypatch):
    def too_large(*_):
        raise MemoryError

    monkeypatch.setattr(grow.Tree, "blank", too_large)
    X, y, _, _ = shops(40)
    with pytest.raises(MemoryError, match="40 classes.*min_samples_leaf"):
        kind(max_depth=1).fit(X, y)
