"""A fitted tree as flat arrays, and the routing of rows through it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np

from .. import plain
from .nodes import Array, gather
from .ranking import Ranking

ROUTE_ROWS = 1 << 14  # rows to route at a time, few enough to stay in the cache
ROUTE_STEPS = 4  # steps between looks at which rows have reached a leaf


def blocks(X: Array) -> Iterator[tuple[slice, Array]]:
    """Runs of rows, each with a (features, rows) copy, which is quicker to route."""
    for first in range(0, len(X), ROUTE_ROWS):
        rows = slice(first, first + ROUTE_ROWS)
        yield rows, np.ascontiguousarray(X[rows].T)


def pair_key(node: Array, category: Array) -> Array:
    """One sortable integer for each (node, category code)."""
    return node.astype(np.int64) << 32 | category.astype(np.int64)


@dataclass
class Tree:
    """One entry for each node, depth by depth. The root is node 0.

    A split's right child is ``left + 1``. A leaf's left child is itself and its
    threshold infinite, so a row that has arrived can keep stepping in place.
    These fields are what a pickled model stores.
    """

    left: Array
    feature: Array
    threshold: Array  # NaN for categories; -inf if only missing values go left
    margin: Array  # from the threshold to the nearest training value
    missing_right: Array  # whether a missing value goes right
    saw_missing: Array  # whether training rows decided that
    n_rows: Array
    weight: Array
    value: Array  # (nodes, classes) shares, or (nodes, 1) means
    impurity: Array
    gain: Array  # the split's fall in impurity, times the node's share of the root
    depth: Array
    subsets: Array  # sorted pair_keys of the categories that go left; others go right
    ranking: Ranking | None = None  # in a forest, thresholds are on these ranks instead

    @classmethod
    def blank(cls, n_nodes: int, n_values: int) -> Tree:
        """So many leaves, for the caller to join up and fill in."""
        columns = {
            "left": np.arange(n_nodes),
            "threshold": np.full(n_nodes, np.inf),
            "value": np.zeros((n_nodes, n_values)),
            **{k: np.zeros(n_nodes) for k in ("margin", "weight", "impurity", "gain")},
            **{k: np.zeros(n_nodes, np.intp) for k in ("feature", "n_rows", "depth")},
            **{k: np.zeros(n_nodes, bool) for k in ("missing_right", "saw_missing")},
        }
        return cls(**columns, subsets=np.empty(0, np.int64), ranking=None)

    @classmethod
    def from_plain(cls, root: plain.Tree, classes: Array) -> Tree:
        """A textbook tree, with what is needed to show it and to route rows."""
        queue = [root]
        for node in queue:
            queue += [node.left, node.right] if isinstance(node, plain.Split) else []
        tree, left = cls.blank(len(queue), len(classes)), 1
        for i, node in enumerate(queue):
            tree.n_rows[i] = tree.weight[i] = len(node.y)
            tree.value[i] = (np.asarray(node.y)[:, None] == classes).mean(axis=0)
            if isinstance(node, plain.Split):
                tree.feature[i], tree.threshold[i] = node.feature, node.threshold
                tree.margin[i] = abs(node.threshold) * 1e-13
                tree.missing_right[i] = tree.saw_missing[i] = True  # NaN <= t is false
                tree.left[i], tree.depth[left : left + 2] = left, tree.depth[i] + 1
                left += 2
        return tree

    @property
    def is_split(self) -> Array:
        return self.left != np.arange(len(self.left))

    @property
    def parent(self) -> Array:
        """Each node's parent, and -1 for the root."""
        parent = np.full(len(self.left), -1)
        splits = self.is_split.nonzero()[0]
        parent[self.left[splits]] = parent[self.left[splits] + 1] = splits
        return parent

    def categories(self, node: int) -> Array:
        """The codes of the categories that this node sends left."""
        ends = pair_key(np.array([node, node + 1]), np.zeros(2))
        lo, hi = self.subsets.searchsorted(ends)
        return self.subsets[lo:hi] & 0xFFFFFFFF

    def part(self, nodes: Array) -> Tree:
        """The tree made of these (ascending) nodes, numbered afresh."""
        names = [f.name for f in fields(self) if f.name not in ("subsets", "ranking")]
        kept = {name: getattr(self, name)[nodes] for name in names}
        kept["left"] = nodes.searchsorted(kept["left"])
        subsets = self.subsets
        if len(subsets):
            subsets = subsets[np.isin(subsets >> 32, nodes)]
            subsets = pair_key(nodes.searchsorted(subsets >> 32), subsets & 0xFFFFFFFF)
        return Tree(**kept, subsets=subsets, ranking=self.ranking)

    def cut_back(self, keep_split: Array) -> Tree:
        """Keep only these splits. The splits above a kept one must be kept too."""
        node = np.arange(len(self.left))
        tree = replace(
            self,
            left=np.where(keep_split, self.left, node),
            threshold=np.where(keep_split, self.threshold, np.inf),
            missing_right=self.missing_right & keep_split,
            gain=self.gain * keep_split,
            subsets=self.subsets[keep_split[self.subsets >> 32]],
        )
        return tree.part(node[(node == 0) | keep_split[self.parent]])

    def importances(self, n_features: int) -> Array:
        """Each feature's share of all the impurity that the tree removes."""
        total = np.bincount(self.feature, self.gain, n_features)
        return total / total.sum() if total.any() else total

    def apply(self, X: Array) -> Array:
        """The leaf that each row reaches."""
        leaf, has_missing = np.empty(len(X), np.intp), bool(np.isnan(X).any())
        for rows, columns in blocks(X):
            leaf[rows] = self.route(columns, has_missing)
        return leaf

    def visits(self, X: Array) -> Iterator[tuple[Array, Array]]:
        """Rows and the nodes that they pass, a step at a time from the leaves up."""
        rows, node, parent = np.arange(len(X)), self.apply(X), self.parent
        while len(rows):
            yield rows, node
            rows, node = rows[node > 0], parent[node[node > 0]]

    def route(self, columns: Array, has_missing: bool) -> Array:
        """Step all the rows down together, now and then dropping finished ones."""
        by_subset, n_rows = bool(np.isnan(self.threshold).any()), columns.shape[1]
        if self.ranking:
            columns, coded = columns.copy(), self.ranking.features
            columns[coded] = self.ranking.of_codes(coded, columns[coded])
        column_start = self.feature * n_rows
        leaf, row = np.empty(n_rows, np.intp), np.arange(n_rows)
        node = np.zeros(n_rows, np.intp)
        n_steps = min(3 * ROUTE_STEPS, self.depth[-1])
        while len(row):
            for _ in range(n_steps):
                cell = gather(column_start, node)
                cell += row
                x = gather(columns, cell)
                right = self.goes_right(node, x, has_missing, by_subset)
                node = gather(self.left, node)
                node += right
            leaf[row] = node
            moving = (gather(self.left, node) != node).nonzero()[0]
            row, node, n_steps = row.take(moving), node.take(moving), ROUTE_STEPS
        return leaf

    def goes_right(
        self, node: Array, x: Array, has_missing: bool, by_subset: bool
    ) -> Array:
        threshold = gather(self.threshold, node)
        right = x > threshold
        if by_subset:
            at = (np.isnan(threshold) & ~np.isnan(x)).nonzero()[0]
            key = pair_key(node[at], x[at])
            listed = np.append(self.subsets, -1)
            right[at] = listed[self.subsets.searchsorted(key)] != key
        if has_missing:
            right |= np.isnan(x) & self.missing_right.take(node)
        return right
