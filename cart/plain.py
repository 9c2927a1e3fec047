"""Classification trees, pruning and forests, as a textbook would write them.

This module is the definition that the fast estimators are tested against. It
is written to be read: it is slow, takes numbers only, and trusts its input.
Throughout, ``X`` has one row for each example and one column for each feature,
and ``y`` holds the rows' labels.

Examples
--------
>>> import numpy as np
>>> from cart import plain
>>> tree = plain.grow(np.array([[1], [2], [3]]), np.array(["a", "a", "b"]))
>>> tree.threshold, plain.predict(tree, np.array([[0], [9]])).tolist()
(2.5, ['a', 'b'])
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Impurity = Callable[[Array], float]

# Scores that differ by less than these fractions are equal but for rounding.
_TIE = 1e-12
_ALPHA_TIE = 1e-10


def _shares(y: ArrayLike) -> Array:
    """The fraction of the rows that each class holds."""
    _, counts = np.unique(y, return_counts=True)
    return counts / counts.sum()


def gini(y: ArrayLike) -> float:
    """The chance that two random draws from y differ."""
    p = _shares(y)
    return float(np.sum(p * (1 - p)))


def entropy(y: ArrayLike) -> float:
    """The average surprise of a draw from y, in bits."""
    p = _shares(y)
    return float(np.sum(p * np.log2(1 / p)))


def majority(y: ArrayLike) -> Any:
    """The most common label; of equals, the first in order."""
    labels, counts = np.unique(y, return_counts=True)
    return labels.tolist()[counts.argmax()]


class Leaf(NamedTuple):
    """An answer: the majority of y."""

    y: Array  # labels of the training rows that got here


class Split(NamedTuple):
    """A question: is row[feature] <= threshold?"""

    feature: int
    threshold: float
    left: Tree  # yes
    right: Tree  # no
    y: Array


Tree = Leaf | Split


def thresholds(x: Array) -> Iterator[float]:
    """The midpoints between neighbouring values of x."""
    for a, b in pairwise(np.unique(x).tolist()):
        middle = a / 2 + b / 2
        # Rounding can push the midpoint up onto b.
        yield middle if middle < b else a


def gain(y: Array, goes_left: Array, impurity: Impurity = gini) -> float:
    """How far a split lowers the impurity of y."""
    left, right = y[goes_left], y[~goes_left]
    after = len(left) * impurity(left) + len(right) * impurity(right)
    return impurity(y) - after / len(y)


def best_split(
    X: Array, y: Array, impurity: Impurity = gini
) -> tuple[int, float] | None:
    """The feature and threshold of highest gain, if any."""
    best, best_gain = None, -np.inf
    tolerance = _TIE * impurity(y)  # any closer is a tie
    for feature in range(X.shape[1]):
        x = X[:, feature]
        for threshold in thresholds(x):
            this_gain = gain(y, x <= threshold, impurity)
            if this_gain > best_gain + tolerance:
                best, best_gain = (feature, threshold), this_gain
    return best


Chooser = Callable[[Array, Array, Impurity], tuple[int, float] | None]


def grow(
    X: Array,
    y: Array,
    impurity: Impurity = gini,
    max_depth: float = np.inf,
    choose: Chooser = best_split,
) -> Tree:
    """Split the rows, then grow a tree on each part."""
    if max_depth == 0 or np.all(y == y[0]):
        return Leaf(y)
    split = choose(X, y, impurity)
    if split is None:
        return Leaf(y)
    feature, threshold = split
    yes = X[:, feature] <= threshold
    left = grow(X[yes], y[yes], impurity, max_depth - 1, choose)
    right = grow(X[~yes], y[~yes], impurity, max_depth - 1, choose)
    return Split(feature, threshold, left, right, y)


def find_leaf(tree: Tree, row: Array) -> Leaf:
    """Answer the tree's questions until a leaf is reached."""
    while isinstance(tree, Split):
        yes = row[tree.feature] <= tree.threshold
        tree = tree.left if yes else tree.right
    return tree


def predict(tree: Tree, X: Array) -> Array:
    """For each row, the majority label of its leaf."""
    return np.array([majority(find_leaf(tree, row).y) for row in X])


def leaves(tree: Tree) -> list[Leaf]:
    """The leaves, from left to right."""
    if isinstance(tree, Leaf):
        return [tree]
    return leaves(tree.left) + leaves(tree.right)


def splits(tree: Tree) -> list[Split]:
    """The splits, each one before those below it."""
    if isinstance(tree, Leaf):
        return []
    return [tree, *splits(tree.left), *splits(tree.right)]


def cost(tree: Tree, n: int, impurity: Impurity = gini) -> float:
    """Leaf impurities, weighted by their shares of n rows."""
    return sum(len(leaf.y) / n * impurity(leaf.y) for leaf in leaves(tree))


def link_strength(split: Split, n: int, impurity: Impurity = gini) -> float:
    """The cost that a branch saves, per leaf that it adds."""
    as_leaf = cost(Leaf(split.y), n, impurity)
    saved = as_leaf - cost(split, n, impurity)
    if saved <= _TIE * as_leaf:
        return 0.0
    return saved / (len(leaves(split)) - 1)


def cut_links(tree: Tree, alpha: float, n: int, impurity: Impurity = gini) -> Tree:
    """Make a leaf of each link no stronger than alpha."""
    if isinstance(tree, Leaf):
        return tree
    # The children go first: a branch is stronger without its weak links.
    tree = tree._replace(
        left=cut_links(tree.left, alpha, n, impurity),
        right=cut_links(tree.right, alpha, n, impurity),
    )
    if link_strength(tree, n, impurity) <= alpha * (1 + _ALPHA_TIE):
        return Leaf(tree.y)
    return tree


def pruning_path(tree: Tree, impurity: Impurity = gini) -> dict[float, Tree]:
    """Each alpha at which the tree shrinks, and what is left."""
    n = len(tree.y)
    path = {0.0: tree}
    while isinstance(tree, Split):
        alpha = min(link_strength(s, n, impurity) for s in splits(tree))
        tree = cut_links(tree, alpha, n, impurity)
        path[alpha] = tree
    return path


def prune(tree: Tree, alpha: float, impurity: Impurity = gini) -> Tree:
    """The best subtree when each leaf costs alpha."""
    if alpha == 0:  # leaves are free, so keep them all
        return tree
    path = pruning_path(tree, impurity)
    return path[max(a for a in path if a <= alpha * (1 + _ALPHA_TIE))]


def random_chooser(max_features: int, rng: np.random.Generator) -> Chooser:
    """A best_split that sees only a few random features."""

    def choose(X: Array, y: Array, impurity: Impurity) -> tuple[int, float] | None:
        order = rng.permutation(X.shape[1])
        # Go on to more features only if these cannot split.
        for start in range(0, len(order), max_features):
            drawn = order[start : start + max_features]
            split = best_split(X[:, drawn], y, impurity)
            if split is not None:
                i, threshold = split
                return int(drawn[i]), threshold
        return None

    return choose


def grow_forest(
    X: Array, y: Array, n_trees: int, max_features: int, seed: int = 0
) -> list[Tree]:
    """Grow each tree on its own bootstrap sample."""
    rng = np.random.default_rng(seed)
    choose = random_chooser(max_features, rng)
    forest = []
    for _ in range(n_trees):
        rows = rng.integers(len(y), size=len(y))
        forest.append(grow(X[rows], y[rows], choose=choose))
    return forest


def predict_forest(forest: list[Tree], X: Array) -> Array:
    """For each row, the label that most trees vote for."""
    votes = np.array([predict(tree, X) for tree in forest])
    return np.array([majority(column) for column in votes.T])
