"""A fitted tree as flat arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np

from .. import plain
from .ranking import Ranking
from .routing import Router, blocks, category_of, node_of, pair_key
from .runs import Array

NO_PARENT = -1
PLAIN_MARGIN = 1e-13  # a plain tree keeps no margins, so allow only for rounding


@dataclass
class Tree:
    """Arrays with an element for each node, depth by depth. The root is node 0.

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
        return cls(
            left=np.arange(n_nodes),
            feature=np.zeros(n_nodes, np.intp),
            threshold=np.full(n_nodes, np.inf),
            margin=np.zeros(n_nodes),
            missing_right=np.zeros(n_nodes, bool),
            saw_missing=np.zeros(n_nodes, bool),
            n_rows=np.zeros(n_nodes, np.intp),
            weight=np.zeros(n_nodes),
            value=np.zeros((n_nodes, n_values)),
            impurity=np.zeros(n_nodes),
            gain=np.zeros(n_nodes),
            depth=np.zeros(n_nodes, np.intp),
            subsets=np.empty(0, np.int64),
        )

    @classmethod
    def from_plain(cls, root: plain.Tree, classes: Array) -> Tree:
        """A textbook tree, with what is needed to show it and to route rows."""
        by_depth = [root]
        for node in by_depth:  # the list grows as it is read
            if isinstance(node, plain.Split):
                by_depth += [node.left, node.right]

        tree = cls.blank(len(by_depth), len(classes))
        left = 1  # the number of the next split's left child
        for i, node in enumerate(by_depth):
            tree.n_rows[i] = tree.weight[i] = len(node.y)
            tree.value[i] = (np.asarray(node.y)[:, None] == classes).mean(axis=0)
            if isinstance(node, plain.Split):
                tree.feature[i] = node.feature
                tree.threshold[i] = node.threshold
                tree.margin[i] = abs(node.threshold) * PLAIN_MARGIN
                tree.missing_right[i] = tree.saw_missing[i] = True  # NaN <= t is false
                tree.left[i] = left
                tree.depth[left : left + 2] = tree.depth[i] + 1
                left += 2
        return tree

    @property
    def is_split(self) -> Array:
        return self.left != np.arange(len(self.left))

    @property
    def parent(self) -> Array:
        """Each node's parent, and NO_PARENT for the root."""
        parent = np.full(len(self.left), NO_PARENT)
        splits = self.is_split.nonzero()[0]
        parent[self.left[splits]] = splits
        parent[self.left[splits] + 1] = splits
        return parent

    def categories(self, node: int) -> Array:
        """The codes of the categories that this node sends left."""
        lowest_keys = pair_key(np.array([node, node + 1]), np.zeros(2))
        start, stop = self.subsets.searchsorted(lowest_keys)
        return category_of(self.subsets[start:stop])

    def part(self, nodes: Array) -> Tree:
        """The tree made of these (ascending) nodes, numbered afresh."""
        renumber = nodes.searchsorted
        names = [f.name for f in fields(self) if f.name not in ("subsets", "ranking")]
        per_node = {name: getattr(self, name)[nodes] for name in names}
        per_node["left"] = renumber(per_node["left"])
        subsets = self.subsets
        if len(subsets):
            kept = subsets[np.isin(node_of(subsets), nodes)]
            subsets = pair_key(renumber(node_of(kept)), category_of(kept))
        return Tree(**per_node, subsets=subsets, ranking=self.ranking)

    def cut_back(self, keep_split: Array) -> Tree:
        """Keep only these splits. The splits above a kept one must be kept too."""
        node = np.arange(len(self.left))
        with_new_leaves = replace(
            self,
            left=np.where(keep_split, self.left, node),
            threshold=np.where(keep_split, self.threshold, np.inf),
            missing_right=self.missing_right & keep_split,
            gain=self.gain * keep_split,
            subsets=self.subsets[keep_split[node_of(self.subsets)]],
        )
        is_reached = (node == 0) | keep_split[self.parent]
        return with_new_leaves.part(node[is_reached])

    def importances(self, n_features: int) -> Array:
        """Each feature's share of all the impurity that the tree removes."""
        total = np.bincount(self.feature, self.gain, n_features)
        return total / total.sum() if total.any() else total

    def apply(self, X: Array) -> Array:
        """The leaf that each row reaches."""
        router = Router([self])
        leaf = np.empty(len(X), np.intp)
        for rows in blocks(len(X)):
            [leaf[rows]] = router.leaves(X[rows])
        return leaf

    def visits(self, X: Array) -> Iterator[tuple[Array, Array]]:
        """Rows and the nodes that they pass, a step at a time from the leaves up."""
        return self.steps_up(self.apply(X))

    def steps_up(self, node: Array) -> Iterator[tuple[Array, Array]]:
        """The same, given each row's leaf."""
        parent = self.parent
        rows = np.arange(len(node))
        while len(rows):
            yield rows, node
            is_below_root = node > 0
            rows = rows[is_below_root]
            node = parent[node[is_below_root]]
