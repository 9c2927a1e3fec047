"""Single trees, as scikit-learn estimators."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn import get_config
from sklearn.base import clone
from sklearn.utils import Bunch, check_random_state
from sklearn.utils.validation import check_is_fitted

from .._engine.grow import grow
from .._engine.nodes import roots
from .._engine.prune import prune, pruning_path
from .._engine.runs import Runs
from .._engine.structure import Structure
from .._input.column import Column
from ..plain import Array
from .base import Classifier, Input, Model, Regressor


class TreeModel(Model):
    def _doubt(self, column: Column) -> str | None:
        if not column.has_levels_rarer_than(10):
            return None
        return (
            f"has {len(column.levels):,} categories, with {column.rows_per_level:.1f} "
            "rows each on average, so a single tree will memorise them. Drop it if it "
            "is a name or an identifier. Otherwise merge the rare categories, or use "
            "a forest."
        )

    def _grow(self, given: Input) -> None:
        features, y, weight, settings = self._prepare(given)
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        seeds = np.array([seed], np.uint64)
        root = roots(y, None if weight is None else [weight])
        [tree] = grow(features, root, seeds, settings)
        self._tree = prune(tree, self.ccp_alpha)

    @cached_property
    def _nodes(self) -> Structure:
        check_is_fitted(self)
        return Structure(self._tree, [column.categories for column in self._columns])

    @property
    def tree_(self) -> Structure:
        """The nodes, as read-only arrays with the names that scikit-learn uses.

        Each array has an entry for each node, and the root is node 0. Nodes are
        numbered depth by depth, where scikit-learn numbers them branch by branch.

        - `children_left` and `children_right` are the nodes that a yes and a no lead
          to. Both are -1 at a leaf.
        - `feature` is the position of the column asked about, or -2 at a leaf.
        - `threshold` is the largest value that goes left, or -2 at a leaf. It is minus
          infinity if only missing values go left. Dates are microseconds since 1970.
        - At a split on categories, `threshold` is NaN, and `left_categories(node)`
          lists, as text, those that go left. Any other that arrives goes right, even
          one that training did not see. scikit-learn's `export_graphviz` cannot show
          such a split, and raises an error.
        - `missing_go_to_left` is 1 where a missing value goes left, and otherwise 0.
        - `value` has the class shares, in the shape (nodes, 1, classes), or the mean
          target, in the shape (nodes, 1, 1).
        - `impurity`, `n_node_samples` and `weighted_n_node_samples` are the impurity,
          number and total weight of the node's training rows.

        As in scikit-learn, there are also `node_count`, `n_leaves`, `max_depth`,
        `n_features`, `n_outputs`, `n_classes`, `max_n_classes` and
        `compute_node_depths()`.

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
        return self._nodes

    def _values(self, X: Array) -> Array:
        return self._tree.value.take(self._tree.apply(X), axis=0)

    def apply(self, X: Any) -> Array:
        """The number of the leaf that each row reaches."""
        X = self._encode(X)
        return self._tree.apply(X)

    def decision_path(self, X: Any) -> csr_matrix:
        """A sparse (rows, nodes) matrix, with a 1 for each node that a row passes."""
        return self._paths(self._encode(X))

    def _paths(self, X: Array) -> csr_matrix:
        tree = self._tree
        leaf = tree.apply(X)
        paths = Runs(tree.depth[leaf] + 1)  # a run of nodes for each row, root first
        nodes = np.empty(paths.size.sum(), np.intp)
        for rows, node in tree.steps_up(leaf):
            nodes[paths.start[rows] + tree.depth[node]] = node
        edges = np.append(paths.start, len(nodes))
        return csr_matrix((np.ones_like(nodes), nodes, edges), (len(X), len(tree.left)))

    def get_depth(self) -> int:
        """The most questions that any row is asked."""
        check_is_fitted(self)
        return int(self._tree.depth.max())

    def get_n_leaves(self) -> int:
        """The number of leaves."""
        check_is_fitted(self)
        return int((~self._tree.is_split).sum())

    @property
    def feature_importances_(self) -> Array:
        """Each feature's share of the impurity that the splits remove."""
        check_is_fitted(self)
        return self._tree.importances(self.n_features_in_)

    def cost_complexity_pruning_path(
        self, X: Any, y: Any, sample_weight: Any = None
    ) -> Bunch:
        """Grow an unpruned tree, and find each alpha at which it shrinks.

        Returns `ccp_alphas`, which start at 0 and rise strictly, and `impurities`,
        the weighted impurity of the leaves at each. This estimator is not changed.
        """
        full = clone(self).set_params(ccp_alpha=0.0).fit(X, y, sample_weight)
        alphas, impurities = pruning_path(full._tree)
        return Bunch(ccp_alphas=alphas, impurities=impurities)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any] | tuple[Any, Any]:
        """In a notebook, a fitted tree shows itself as a diagram."""
        if not hasattr(self, "_tree") or get_config()["display"] == "text":
            return super()._repr_mimebundle_(**options)
        from ..plot._diagram import png  # late, since fitting needs no matplotlib

        image, width = png(self)
        bundle = {"text/plain": repr(self), "image/png": image}
        return bundle, {"image/png": {"width": width}}

    def _ipython_display_(self) -> None:
        """Show only that bundle, since scikit-learn's HTML would take precedence."""
        from IPython.display import display

        bundle = self._repr_mimebundle_()
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle, None)
        display(data, metadata=metadata, raw=True)


class TreeClassifier(Classifier, TreeModel):
    """A classification tree. After fitting, its nodes are in `tree_`.

    Parameters
    ----------
    criterion : "gini", "entropy" or "log_loss"
        How to measure impurity: by Gini impurity, or by entropy in bits. As in
        scikit-learn, "log_loss" is another name for entropy.
    max_depth : int or None
        The most questions that a row may be asked.
    min_samples_split : int or float
        The fewest rows that a node needs in order to be split. A float is a fraction
        of all the rows.
    min_samples_leaf : int or float
        The fewest rows that a split may leave on either side, or a fraction likewise.
    min_weight_fraction_leaf : float
        The least share of the total weight that a split may leave on either side.
    min_impurity_decrease : float
        A node is split only if the gain, times its share of the weight, is this much.
    max_features : int, float, "sqrt", "log2" or None
        How many features to draw at random for each split. A float is a fraction of
        them, and None means all.
    ccp_alpha : float
        The complexity parameter: the cost of one leaf in pruning, in units of
        impurity. With 0, nothing is pruned.
    class_weight : dict, "balanced" or None
        A factor on the weight of each class's rows. "balanced" gives all the classes
        the same total weight.
    random_state : int, RandomState or None
        The seed for the draws of `max_features`. If all the features are tried, the
        tree is the same for every seed, unlike scikit-learn's.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> tree = cart.TreeClassifier(max_depth=2).fit(X, y)
    >>> tree.get_n_leaves(), round(tree.score(X, y), 3)
    (4, 0.773)
    """


class TreeRegressor(Regressor, TreeModel):
    """A regression tree: each leaf predicts the mean of its training targets.

    Parameters
    ----------
    criterion : "squared_error"
        Impurity is the mean squared error. scikit-learn's other criteria are not
        offered.
    max_depth : int or None
        The most questions that a row may be asked.
    min_samples_split : int or float
        The fewest rows that a node needs in order to be split. A float is a fraction
        of all the rows.
    min_samples_leaf : int or float
        The fewest rows that a split may leave on either side, or a fraction likewise.
    min_weight_fraction_leaf : float
        The least share of the total weight that a split may leave on either side.
    min_impurity_decrease : float
        A node is split only if the gain, times its share of the weight, is this much.
    max_features : int, float, "sqrt", "log2" or None
        How many features to draw at random for each split. A float is a fraction of
        them, and None means all.
    ccp_alpha : float
        The complexity parameter: the cost of one leaf in pruning, in units of
        impurity. With 0, nothing is pruned.
    random_state : int, RandomState or None
        The seed for the draws of `max_features`. If all the features are tried, the
        tree is the same for every seed, unlike scikit-learn's.

    Examples
    --------
    >>> import cart
    >>> tree = cart.TreeRegressor(max_depth=1).fit([[0], [1], [2], [3]], [0, 2, 10, 12])
    >>> tree.predict([[0.5], [7]]).tolist()
    [1.0, 11.0]
    """
