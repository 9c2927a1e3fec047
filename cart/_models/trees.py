"""Single trees, as scikit-learn estimators."""

from typing import Any, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils import Bunch, check_random_state
from sklearn.utils.validation import check_is_fitted

from .._engine.grow import grow, roots
from .._engine.nodes import Array
from .._engine.prune import prune, pruning_path
from .base import Classifier, Model, Regressor


class TreeModel(Model):
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree, and prune it if `ccp_alpha` is above 0.

        X is an array or a DataFrame, which may hold text, categories, dates and
        missing values. A row of weight 2 counts twice; one of weight 0 is left out.
        """
        features, y, weight, settings = self._prepare(self._read(X, y, sample_weight))
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        [tree] = grow(
            features, roots(y, [weight]), np.array([seed], np.uint64), settings
        )
        self._tree = prune(tree, self.ccp_alpha)
        return self

    def _values(self, X: Array) -> Array:
        return self._tree.value.take(self._tree.apply(X), axis=0)

    def apply(self, X: Any) -> Array:
        """The number of the leaf that each row reaches."""
        X = self._encode(X)
        return self._tree.apply(X)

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
        if not hasattr(self, "_tree"):
            return super()._repr_mimebundle_(**options)
        from ..plot._diagram import png  # late, so that importing cart stays light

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
    """A classification tree.

    Parameters
    ----------
    criterion : "gini" or "entropy"
        The impurity that splits lower. Entropy is in bits.
    max_depth : int or None
        The most questions that a row may be asked.
    min_samples_split : int or float
        The fewest rows that a node needs to be split. A float is a share of all rows.
    min_samples_leaf : int or float
        The fewest rows that a split may leave on either side.
    min_weight_fraction_leaf : float
        The least share of the total weight that a split may leave on either side.
    min_impurity_decrease : float
        The least gain, times the node's share of the weight, worth a split.
    max_features : int, float, "sqrt", "log2" or None
        How many features to draw at random for each split. None tries them all.
    ccp_alpha : float
        The price of a leaf in pruning, in units of impurity. 0 prunes nothing.
    class_weight : dict, "balanced" or None
        A factor on the weight of each class's rows. "balanced" gives all classes
        the same total weight.
    random_state : int, RandomState or None
        Seeds the draws of `max_features`. It has no other effect.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> tree = cart.TreeClassifier(max_depth=2).fit(X, y)
    >>> tree.get_n_leaves(), round(tree.score(X, y), 3)
    (4, 0.773)
    """

    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_weight_fraction_leaf: float = 0.0,
        min_impurity_decrease: float = 0.0,
        max_features: float | str | None = None,
        ccp_alpha: float = 0.0,
        class_weight: dict[Any, float] | str | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self._remember(locals())


class TreeRegressor(Regressor, TreeModel):
    """A regression tree: each leaf predicts the mean of its training targets.

    The only `criterion` is "squared_error". The other parameters are those of
    `TreeClassifier`.

    Examples
    --------
    >>> import cart
    >>> tree = cart.TreeRegressor(max_depth=1).fit([[0], [1], [2], [3]], [0, 2, 10, 12])
    >>> tree.predict([[0.5], [7]]).tolist()
    [1.0, 11.0]
    """

    def __init__(
        self,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_weight_fraction_leaf: float = 0.0,
        min_impurity_decrease: float = 0.0,
        max_features: float | str | None = None,
        ccp_alpha: float = 0.0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self._remember(locals())
