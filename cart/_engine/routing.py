"""Send rows down one tree or many, until each reaches a leaf.

A *walker* is one row in one tree. All the walkers take each step in the same few NumPy
calls, so a few rows go down a whole forest in about the time of one tree.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Protocol

import numpy as np

from .ranking import Ranking
from .runs import Array, Runs, gather

CODE_BITS = 32  # a pair key holds a category's code in this many low bits
CODE_MASK = 2**CODE_BITS - 1

# These change only the speed.
WALKERS = 1 << 15  # to move at a time, few enough to stay in the cache
FIRST_STEPS = 12  # steps down the tree before looking for walkers that have arrived,
LATER_STEPS = 4  # and between later looks


def pair_key(node: Array, category: Array) -> Array:
    """One sortable integer for each (node, category code)."""
    return (node.astype(np.int64) << CODE_BITS) | category.astype(np.int64)


def node_of(key: Array) -> Array:
    return key >> CODE_BITS


def category_of(key: Array) -> Array:
    return key & CODE_MASK


def blocks(n_rows: int) -> Iterator[slice]:
    """As many rows at a time as a `Router` should be given."""
    for first in range(0, n_rows, WALKERS):
        yield slice(first, first + WALKERS)


def end_to_end(arrays: list[Array]) -> Array:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


class Routable(Protocol):
    """The fields of a `Tree` that prediction reads."""

    left: Array
    feature: Array
    threshold: Array
    missing_right: Array
    value: Array
    depth: Array
    subsets: Array
    ranking: Ranking | None


class Router:
    """The questions of some trees, with their nodes numbered on from tree to tree."""

    def __init__(self, trees: Sequence[Routable]) -> None:
        self.trees = trees
        self.roots = Runs(np.array([len(tree.left) for tree in trees])).start
        self.feature = end_to_end([tree.feature for tree in trees])
        self.threshold = end_to_end([tree.threshold for tree in trees])
        self.missing_right = end_to_end([tree.missing_right for tree in trees])
        self.depth = max(tree.depth[-1] for tree in trees)

        left, subsets = [], []
        for tree, root in zip(trees, self.roots, strict=True):
            left.append(tree.left + root if root else tree.left)
            keys = tree.subsets
            subsets.append(pair_key(node_of(keys) + root, category_of(keys)))
        self.left = end_to_end(left)
        self.subsets = end_to_end(subsets)
        self.has_subsets = bool(np.isnan(self.threshold).any())

        # (trees, slots): the rank of each category, if the trees are a forest's.
        self.rank = np.array([tree.ranking.rank for tree in trees if tree.ranking])

    def leaves(self, X: Array) -> Iterator[Array]:
        """For each tree in turn, the leaf that each row of a block reaches."""
        X = np.ascontiguousarray(X)
        has_missing = bool(np.isnan(X).any())
        n_together = min(max(1, WALKERS // len(X)), len(self.trees))
        batches = [
            slice(first, first + n_together)
            for first in range(0, len(self.trees), n_together)
        ]
        if ranking := self.trees[0].ranking:
            tables = self.ranked_copies(X, ranking, batches)
            row = np.arange(n_together * len(X))
        else:  # all the trees read the same table
            tables = repeat(X)
            row = np.tile(np.arange(len(X)), n_together)
        row_start = row * X.shape[1]  # of each walker, in the flat table

        for batch, table in zip(batches, tables, strict=False):
            roots = self.roots[batch]
            node = roots.repeat(len(X))
            leaf = self.descend(node, table, row_start[: len(node)], has_missing)
            yield from leaf.reshape(len(roots), -1) - roots[:, None]

    def ranked_copies(
        self, X: Array, ranking: Ranking, batches: list[slice]
    ) -> Iterator[Array]:
        """A copy of X for each tree of a batch, in its own order of categories.

        Each batch overwrites the one before, to save copying the numbers again.
        """
        codes = X.T[ranking.features]
        slot = ranking.slots(ranking.features, codes)
        rank_to_code = np.where(np.isnan(codes), np.nan, -1.0)
        copies = np.tile(X, (batches[0].stop, 1, 1))
        by_feature = copies.swapaxes(1, 2)  # (trees, features, rows), and no new copy
        for batch in batches:
            rank = self.rank[batch].take(slot, axis=1, mode="wrap")
            by_feature[: len(rank), ranking.features] = rank + rank_to_code
            yield copies

    def descend(
        self, node: Array, table: Array, row_start: Array, has_missing: bool
    ) -> Array:
        """Step the walkers down together, now and then dropping those at a leaf."""
        leaf = np.empty_like(node)
        walker = np.arange(len(node))  # those that are still moving
        n_steps = min(FIRST_STEPS, self.depth)
        while len(walker):
            for _ in range(n_steps):
                cell = gather(self.feature, node)
                cell += row_start
                right = self.goes_right(node, gather(table, cell), has_missing)
                node = gather(self.left, node)
                node += right
            leaf[walker] = node
            moving = (gather(self.left, node) != node).nonzero()[0]
            walker = gather(walker, moving)
            row_start = gather(row_start, moving)
            node = gather(node, moving)
            n_steps = LATER_STEPS
        return leaf

    def goes_right(self, node: Array, x: Array, has_missing: bool) -> Array:
        """Answer each node's question for one value."""
        threshold = gather(self.threshold, node)
        right = x > threshold
        if self.has_subsets:
            by_subset = np.flatnonzero(np.isnan(threshold) & ~np.isnan(x))
            right[by_subset] = ~self.is_listed(node[by_subset], x[by_subset])
        if has_missing:
            right |= np.isnan(x) & gather(self.missing_right, node)
        return right

    def is_listed(self, node: Array, category: Array) -> Array:
        """Whether each category is in its node's subset."""
        key = pair_key(node, category)
        padded = np.append(self.subsets, -1)  # for keys beyond the last
        return padded[self.subsets.searchsorted(key)] == key
