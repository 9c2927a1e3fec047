"""Random forests, as scikit-learn estimators."""

import warnings
from copy import copy
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from .._engine.grow import grow, roots
from .._engine.nodes import Array
from .._engine.prune import prune
from .._engine.sampling import bootstrap_counts
from .._engine.tree import Tree, blocks
from .base import Classifier, Input, Model, Regressor, Training
from .trees import TreeClassifier, TreeModel, TreeRegressor

BATCH_ROWS = 1 << 17  # trees grow together until their rows add up to this


def grow_batch(
    data: Training, seeds: Array, bootstrap: bool, alpha: float
) -> list[Tree]:
    weights = [
        bootstrap_counts(seed, len(data.y), data.weight) if bootstrap else data.weight
        for seed in seeds.tolist()
    ]
    trees = grow(data.features, roots(data.y, weights), seeds, data.settings)
    return [prune(tree, alpha) for tree in trees]


def mean_value(trees: list[Tree], X: Array) -> Array:
    has_missing = bool(np.isnan(X).any())
    total = np.zeros((len(X), trees[0].value.shape[1]))
    for rows, columns in blocks(X):
        for tree in trees:
            total[rows] += tree.value.take(tree.route(columns, has_missing), axis=0)
    return total / len(trees)


def show_progress(done: int, total: int) -> None:
    bar = "#" * (20 * done // total)
    end = "\n" if done == total else ""
    print(f"\r[{bar:<20}] {done}/{total} trees", end=end, flush=True)


class ForestModel(Model):
    _member: type[TreeModel]

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees. X is as for a single tree.

        With `bootstrap`, a row's weight sets its chance of being drawn.
        """
        given = self._read(X, y, sample_weight)
        data = self._prepare(given)
        rng = check_random_state(self.random_state)
        seeds = rng.randint(2**31 - 1, size=self.n_estimators).astype(np.uint64)
        n_batches = -(-len(seeds) * len(data.y) // BATCH_ROWS)
        n_batches = min(max(n_batches, effective_n_jobs(self.n_jobs)), len(seeds))
        trees: list[Tree] = []
        for batch in self._run(
            delayed(grow_batch)(data, part, self.bootstrap, self.ccp_alpha)
            for part in np.array_split(seeds, n_batches)
        ):
            trees += batch
            if self.verbose:
                show_progress(len(trees), len(seeds))
        self.estimators_ = self._as_estimators(trees, seeds.tolist())

        for name in ("oob_score_", "oob_decision_function_", "oob_prediction_"):
            self.__dict__.pop(name, None)
        if self.oob_score:
            self._score_out_of_bag(given, data)
        return self

    def _run(self, jobs: Any) -> Any:
        """Results in order: as they arrive, if the joblib backend can do that.

        The default backend is processes. Growing holds Python's lock too much of
        the time to gain from threads.
        """
        try:
            return_as = "generator" if self.verbose else "list"
            parallel = Parallel(self.n_jobs, return_as=return_as)
        except ValueError:
            parallel = Parallel(self.n_jobs)
        return parallel(jobs)

    def _as_estimators(self, trees: list[Tree], seeds: list[int]) -> list[TreeModel]:
        blank = self._member()
        learned = (
            "n_features_in_",
            "feature_names_in_",
            "classes_",
            "_columns",
            "_has_names",
        )
        shared = {*blank.get_params(), *learned} & vars(self).keys()
        blank.__dict__.update({name: getattr(self, name) for name in shared})
        members = [copy(blank) for _ in trees]
        for member, tree, seed in zip(members, trees, seeds, strict=True):
            member._tree, member.random_state = tree, seed
        return members

    def _score_out_of_bag(self, given: Input, data: Training) -> None:
        total = np.zeros((len(given.y), self.estimators_[0]._tree.value.shape[1]))
        votes = np.zeros(len(given.y))
        for member in self.estimators_:
            is_out = given.weight == 0
            counts = bootstrap_counts(member.random_state, len(data.y), data.weight)
            is_out[~is_out] = counts == 0
            total[is_out] += member._values(given.X[is_out])
            votes += is_out
        if not votes.all():
            warnings.warn(
                f"{(votes == 0).sum()} of {len(votes)} rows were in every tree's "
                "sample, so they have no out-of-bag prediction and are not scored. "
                "Use more trees.",
                stacklevel=3,
            )
        values = total / np.where(votes > 0, votes, np.nan)[:, None]
        scored = (votes > 0) & (given.sample_weight > 0)
        if isinstance(self, Classifier):
            self.oob_decision_function_, metric = values, accuracy_score
            truth, guess = self.classes_[given.y], self.classes_[values.argmax(axis=1)]
        else:
            self.oob_prediction_, metric = values[:, 0], r2_score
            truth, guess = given.y, values[:, 0]
        if not scored.any():
            self.oob_score_ = np.nan
        elif callable(self.oob_score):
            self.oob_score_ = self.oob_score(truth[scored], guess[scored])
        else:
            weight = given.sample_weight[scored]
            self.oob_score_ = metric(truth[scored], guess[scored], sample_weight=weight)

    def _values(self, X: Array) -> Array:
        trees = [member._tree for member in self.estimators_]
        # Workers share out rows, not trees, so the sums are added in one order.
        parts = np.array_split(X, min(effective_n_jobs(self.n_jobs), len(X)))
        run = Parallel(self.n_jobs, prefer="threads")
        return np.vstack(run(delayed(mean_value)(trees, part) for part in parts))

    def apply(self, X: Any) -> Array:
        """(rows, trees): the number of the leaf that each row reaches in each tree."""
        X = self._encode(X)
        return np.column_stack([member._tree.apply(X) for member in self.estimators_])

    @property
    def feature_importances_(self) -> Array:
        """Each feature's share of the impurity removed, averaged over the trees."""
        check_is_fitted(self)
        total = np.sum([m.feature_importances_ for m in self.estimators_], axis=0)
        return total / total.sum() if total.any() else total


class ForestClassifier(Classifier, ForestModel):
    """A random forest of classification trees.

    It takes the parameters of `TreeClassifier`, and those below. After fitting,
    the trees are in `estimators_`.

    Parameters
    ----------
    n_estimators : int
        The number of trees.
    bootstrap : bool
        Whether each tree gets its own sample of the rows, drawn with replacement.
    oob_score : bool or callable
        Whether to predict each row with the trees that did not draw it, into
        `oob_decision_function_`, and to put the accuracy in `oob_score_`.
        A function of (truth, prediction) replaces accuracy.
    n_jobs : int or None
        How many joblib workers to use. The forest is the same for any number.
    verbose : bool or int
        Whether to print a progress bar.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> forest = cart.ForestClassifier(50, oob_score=True, random_state=0).fit(X, y)
    >>> len(forest.estimators_), forest.oob_decision_function_.shape
    (50, (150, 3))
    """

    _member = TreeClassifier

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_weight_fraction_leaf: float = 0.0,
        min_impurity_decrease: float = 0.0,
        max_features: float | str | None = "sqrt",
        ccp_alpha: float = 0.0,
        class_weight: dict[Any, float] | str | None = None,
        bootstrap: bool = True,
        oob_score: Any = False,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self._remember(locals())


class ForestRegressor(Regressor, ForestModel):
    """A random forest of regression trees.

    The parameters are those of `TreeRegressor` and `ForestClassifier`. By default
    each split tries every feature, which is plain bagging. With `oob_score`, the
    predictions are in `oob_prediction_` and their R² is in `oob_score_`.

    Examples
    --------
    >>> import cart
    >>> forest = cart.ForestRegressor(random_state=0).fit([[0], [1], [2]], [0, 10, 20])
    >>> bool(forest.predict([[100]]) <= 20)  # flat beyond the training range
    True
    """

    _member = TreeRegressor

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_weight_fraction_leaf: float = 0.0,
        min_impurity_decrease: float = 0.0,
        max_features: float | str | None = 1.0,
        ccp_alpha: float = 0.0,
        bootstrap: bool = True,
        oob_score: Any = False,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self._remember(locals())
