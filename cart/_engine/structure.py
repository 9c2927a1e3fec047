"""A fitted tree in the form of scikit-learn's `tree_`, for users and for figures."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .nodes import Array
from .tree import Tree


class Structure:
    """A fitted tree's `tree_`: read-only arrays, with an entry for each node.

    The root is node 0. Nodes are numbered depth by depth, as `apply` numbers them,
    where scikit-learn numbers them branch by branch.

    Attributes
    ----------
    children_left, children_right
        The nodes that a yes and a no lead to. Both are -1 at a leaf.
    feature
        The position of the column that the node asks about, or -2 at a leaf.
    threshold
        A value that is at most this goes left. It is -2 at a leaf, NaN at a split on
        categories, and minus infinity if only missing values go left. Dates are in
        microseconds since 1970, in UTC.
    missing_go_to_left
        It is 1 where a missing value goes left, and otherwise 0.
    value
        The class shares, of shape (nodes, 1, classes), or the mean target, of shape
        (nodes, 1, 1).
    impurity, n_node_samples, weighted_n_node_samples
        The impurity, number and total weight of the node's training rows.
    node_count, n_leaves, max_depth, n_features, n_outputs, n_classes, max_n_classes
        The sizes, as in scikit-learn.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.penguins()
    >>> nodes = cart.TreeClassifier(max_depth=1).fit(X[["island"]], y).tree_
    >>> nodes.children_left.tolist(), nodes.threshold.tolist()
    ([1, -1, -1], [nan, -2.0, -2.0])
    >>> nodes.left_categories(0), nodes.n_node_samples.tolist()
    (['Biscoe'], [344, 168, 176])
    """

    def __init__(self, tree: Tree, levels: Sequence[Sequence[str]]) -> None:
        """`levels` has the names of each feature's categories, if it has any."""
        is_split = tree.is_split
        by_subset = is_split & np.array([bool(names) for names in levels])[tree.feature]
        # A ranked split is shown mirrored if need be, so that the unseen go right.
        mirrored = np.zeros_like(is_split)
        if tree.ranking:
            unseen = tree.ranking.of_codes(tree.feature[by_subset], np.array(np.inf))
            mirrored[by_subset] = unseen[:, 0] <= tree.threshold[by_subset]
        threshold = np.where(by_subset, np.nan, tree.threshold)
        arrays = {
            "children_left": np.where(is_split, tree.left + mirrored, -1),
            "children_right": np.where(is_split, tree.left + ~mirrored, -1),
            "feature": np.where(is_split, tree.feature, -2),
            "threshold": np.where(is_split, threshold, -2),
            "missing_go_to_left": np.uint8(is_split & (tree.missing_right == mirrored)),
            "value": tree.value[:, None],
            "impurity": tree.impurity[:],
            "n_node_samples": tree.n_rows[:],
            "weighted_n_node_samples": tree.weight[:],
            "n_classes": np.array(tree.value.shape[1:]),
        }
        for array in arrays.values():
            array.flags.writeable = False
        vars(self).update(arrays, _tree=tree, _levels=levels, n_outputs=1)
        vars(self).update(node_count=len(is_split), n_leaves=int(np.sum(~is_split)))
        vars(self).update(max_depth=int(tree.depth.max()), n_features=len(levels))
        vars(self).update(max_n_classes=tree.value.shape[1])

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"tree_ is read-only, so {name} cannot be set.")

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def compute_node_depths(self) -> Array:
        """The depth of each node. As in scikit-learn, the root's is 1."""
        return self._tree.depth + 1

    def left_categories(self, node: int) -> list[str]:
        """The categories that a node sends left, as text. Other nodes have none.

        All the rest go right, including any that training did not see.
        """
        tree, feature = self._tree, self.feature[[node]]
        if not np.isnan(self.threshold[node]):
            return []
        names, codes = self._levels[feature[0]], tree.categories(node)
        if tree.ranking:
            rank = tree.ranking.of_codes(feature, np.arange(len(names)))[0]
            side = tree.left[node] + (rank > tree.threshold[node])
            codes = np.flatnonzero(side == self.children_left[node])
        return [names[code] for code in codes]
