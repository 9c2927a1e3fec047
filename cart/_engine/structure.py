"""A fitted tree in the form of scikit-learn's `tree_`, for users and for figures."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .nodes import Array
from .tree import Tree


class Structure:
    """The arrays are documented with the estimators' `tree_`."""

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
        """The categories that reach a node and go left. Only their splits have any."""
        tree, feature = self._tree, self.feature[[node]]
        if not np.isnan(self.threshold[node]):
            return []
        names, codes = self._levels[feature[0]], tree.categories(node)
        if tree.ranking:
            codes, child = np.arange(len(names)), self.children_left[node]
            rank, parent = tree.ranking.of_codes(feature, codes)[0], tree.parent
            while (node := parent[child]) >= 0:
                if tree.feature[node] == feature[0]:
                    side = tree.left[node] + (rank[codes] > tree.threshold[node])
                    codes = codes[side == child]
                child = node
        return [names[code] for code in codes]
