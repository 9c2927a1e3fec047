"""A fitted tree in the form of scikit-learn's `tree_`, for users and for figures."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from .runs import Array
from .tree import NO_PARENT, Tree

# What scikit-learn's arrays hold at a leaf.
NO_CHILD = -1
UNDEFINED = -2


class NoThreshold(float):
    """The NaN of a split on categories. It refuses to be rounded for display.

    scikit-learn's `export_graphviz` would otherwise draw the question "soil <= nan".
    """

    def __round__(self, ndigits: Any = None) -> NoReturn:
        raise ValueError(
            "This split is on categories, so it has no threshold to show. Use "
            "cart.plot.tree or cart.export_text, or fit the tree on "
            "pandas.get_dummies(X)."
        )


class Thresholds(np.ndarray):
    """An array that gives NoThreshold for a single NaN."""

    def __getitem__(self, index: Any) -> Any:
        found = np.asarray(self)[index]
        is_nan = np.ndim(found) == 0 and np.isnan(found)
        return NoThreshold(found) if is_nan else found


class Structure:
    """The arrays are documented with the estimators' `tree_`."""

    def __init__(self, tree: Tree, levels: Sequence[Sequence[str]]) -> None:
        """`levels` has the names of each feature's categories, if it has any."""
        is_categorical = np.array([bool(names) for names in levels])
        arrays = node_arrays(tree, is_categorical)
        if np.isnan(arrays["threshold"]).any():
            arrays["threshold"] = arrays["threshold"].view(Thresholds)
        for array in arrays.values():
            array.flags.writeable = False
        vars(self).update(  # since __setattr__ refuses
            arrays,
            node_count=len(tree.left),
            n_leaves=int(np.sum(~tree.is_split)),
            max_depth=int(tree.depth.max()),
            n_features=len(levels),
            n_outputs=1,
            max_n_classes=tree.value.shape[1],
            _tree=tree,
            _levels=levels,
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"tree_ is read-only, so {name} cannot be set.")

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def compute_node_depths(self) -> Array:
        """The depth of each node. As in scikit-learn, the root's is 1."""
        return self._tree.depth + 1

    def left_categories(self, node: int) -> list[str]:
        """The categories that reach a node and go left. Only their splits have any."""
        if not np.isnan(self.threshold[node]):
            return []
        feature = self.feature[node]
        names = self._levels[feature]
        if self._tree.ranking:
            child = self.children_left[node]
            codes = codes_that_reach(self._tree, child, feature, len(names))
        else:
            codes = self._tree.categories(node)
        return [names[code] for code in codes]


def node_arrays(tree: Tree, is_categorical: Array) -> dict[str, Array]:
    is_split = tree.is_split
    by_subset = is_split & is_categorical[tree.feature]
    # A ranked split is shown mirrored if need be, so that the unseen go right.
    mirrored = np.zeros_like(is_split)
    if tree.ranking:
        unseen = tree.ranking.of_codes(tree.feature[by_subset], np.array(np.inf))
        mirrored[by_subset] = unseen[:, 0] <= tree.threshold[by_subset]
    threshold = np.where(by_subset, np.nan, tree.threshold)
    missing_left = is_split & (tree.missing_right == mirrored)
    return {
        "children_left": np.where(is_split, tree.left + mirrored, NO_CHILD),
        "children_right": np.where(is_split, tree.left + ~mirrored, NO_CHILD),
        "feature": np.where(is_split, tree.feature, UNDEFINED),
        "threshold": np.where(is_split, threshold, UNDEFINED),
        "missing_go_to_left": missing_left.astype(np.uint8),
        "value": tree.value[:, None],
        # These can be made read-only while the tree's own arrays stay as they are.
        "impurity": tree.impurity.view(),
        "n_node_samples": tree.n_rows.view(),
        "weighted_n_node_samples": tree.weight.view(),
        "n_classes": np.array(tree.value.shape[1:]),
    }


def codes_that_reach(tree: Tree, node: int, feature: int, n_codes: int) -> Array:
    """The categories of a ranked feature that every split above a node lets through."""
    assert tree.ranking
    codes = np.arange(n_codes)
    [rank] = tree.ranking.of_codes(np.array([feature]), codes)
    parents = tree.parent
    while (parent := parents[node]) != NO_PARENT:
        if tree.feature[parent] == feature:
            goes_right = rank[codes] > tree.threshold[parent]
            codes = codes[tree.left[parent] + goes_right == node]
        node = parent
    return codes
