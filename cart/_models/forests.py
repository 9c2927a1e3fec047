"""Random forests, as scikit-learn estimators."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from scipy.sparse import csr_matrix, hstack
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from .._engine.forest import Plan
from .._engine.routing import Router, blocks
from .._engine.sampling import copies_of_rows
from .._engine.tree import Tree
from .._input import warn
from ..plain import Array
from .base import Classifier, Input, Model, Regressor
from .trees import TreeClassifier, TreeModel, TreeRegressor

# Joining a forest's trees takes longer than predicting a row, so the result is kept for
# as long as its first tree lives. Kept here, it is no part of the model or its pickle.
ROUTERS: WeakKeyDictionary[TreeModel, Router] = WeakKeyDictionary()


def router_for(members: list[TreeModel]) -> Router:
    trees = [member._tree for member in members]
    router = ROUTERS.get(members[0])
    # A user may have changed `estimators_`, say to try only the first ten trees.
    if router is None or list(map(id, router.trees)) != list(map(id, trees)):
        router = ROUTERS[members[0]] = Router(trees)
    return router


def mean_value(router: Router, X: Array) -> Array:
    total = np.zeros((len(X), router.trees[0].value.shape[1]))
    for rows in blocks(len(X)):
        part = total[rows]
        for tree, leaf in zip(router.trees, router.leaves(X[rows]), strict=True):
            part += tree.value.take(leaf, axis=0, mode="wrap")
    return total / len(router.trees)


def is_fair_sample(scored: Array, y: Array, weight: Array, data: Plan) -> bool:
    """Whether the rows with an out-of-bag prediction can stand for all the rows.

    Heavy rows are drawn most often, so they are the first to go unscored. They are
    often the hard ones too, such as those of a rare class.
    """
    if scored.all():
        return True
    if data.copies is not None or not scored.any():
        return False
    lacks_heavy_rows = weight[~scored].max() > weight[weight > 0].min()
    lacks_a_class = data.settings.n_classes and not np.isin(y, y[scored]).all()
    return not (lacks_heavy_rows or lacks_a_class)


def show_progress(done: int, total: int) -> None:
    bar = "#" * (20 * done // total)
    end = "\n" if done == total else ""
    print(f"\r[{bar:<20}] {done}/{total} trees", end=end, flush=True)


@dataclass(kw_only=True, eq=False, repr=False)
class ForestModel(Model):
    _member: ClassVar[type[TreeModel]]

    n_estimators: int = field(default=100, kw_only=False)
    bootstrap: bool = True
    oob_score: Any = False
    n_jobs: int | None = None
    verbose: int = 0

    def _grow(self, given: Input) -> None:
        data = self._plan(given)
        rng = check_random_state(self.random_state)
        seeds = rng.randint(2**31 - 1, size=self.n_estimators).astype(np.uint64)
        n_batches = max(data.n_batches(len(seeds)), effective_n_jobs(self.n_jobs))
        trees: list[Tree] = []
        for batch in self._run(
            delayed(data.grow)(part, self.bootstrap, self.ccp_alpha)
            for part in np.array_split(seeds, min(n_batches, len(seeds)))
        ):
            trees += batch
            if self.verbose:
                show_progress(len(trees), len(seeds))
        self.estimators_ = self._as_estimators(trees, seeds.tolist())

        for name in ("oob_score_", "oob_decision_function_", "oob_prediction_"):
            self.__dict__.pop(name, None)
        if self.oob_score:
            self._score_out_of_bag(given, data, seeds)

    def _plan(self, given: Input) -> Plan:
        features, y, weight, settings = self._prepare(given)
        # Only sample_weight can be a count. A class's weight adds no evidence.
        sample_weight = given.weight[self._weights(given) > 0]
        copies = copies_of_rows(features, y, sample_weight)
        return Plan(features, y, weight, settings, copies)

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
        learned = ["n_features_in_", "feature_names_in_", "classes_"]
        shared = {*blank.get_params(), *learned, "_columns", "_has_names"}
        blank.__dict__.update({k: v for k, v in vars(self).items() if k in shared})
        members = [copy(blank) for _ in trees]
        for member, tree, seed in zip(members, trees, seeds, strict=True):
            member._tree, member.random_state = tree, seed
        return members

    def _score_out_of_bag(self, given: Input, data: Plan, seeds: Array) -> None:
        total = np.zeros((len(given.y), self.estimators_[0]._tree.value.shape[1]))
        votes, weight = np.zeros(len(given.y)), self._weights(given)
        for member, seed in zip(self.estimators_, seeds.tolist(), strict=True):
            is_out = weight == 0
            is_out[~is_out] = np.add(*data.sample(seed, True)) == 0
            total[is_out] += member._values(given.X[is_out])
            votes += is_out
        values, scored = total / np.where(votes, votes, np.nan)[:, None], votes > 0
        can_score = is_fair_sample(scored, given.y, weight, data)
        if not scored.all():
            self._warn_of_unscored(~scored, given.y, weight, data, can_score)
        if isinstance(self, Classifier):
            self.oob_decision_function_, metric = values, accuracy_score
            truth, guess = given.y[scored], values[scored].argmax(axis=1)
            if callable(self.oob_score):
                truth, guess = self.classes_[truth], self.classes_[guess]
        else:
            self.oob_prediction_, metric = values[:, 0], r2_score
            truth, guess = given.y[scored], values[scored, 0]
        metric = self.oob_score if callable(self.oob_score) else metric
        self.oob_score_ = metric(truth, guess) if can_score else np.nan

    def _warn_of_unscored(
        self, unscored: Array, y: Array, weight: Array, data: Plan, can_score: bool
    ) -> None:
        cause, rows = "Use more trees.", "rows"
        if data.copies is not None:
            cause = (
                "This looks like a table of counts, so each row stands for as many as "
                "its sample_weight. Score the forest on other counts, or repeat the "
                "rows."
            )
        elif (heavy := unscored & (weight > 3 * weight[weight > 0].mean())).any():
            if isinstance(self, Classifier):
                rows += f" of the classes {self.classes_[np.unique(y[heavy])].tolist()}"
            cause = (
                f"Some {rows} weigh so much, by class_weight or sample_weight, "
                "that nearly every tree draws them. Use cross-validation instead."
            )
        outcome = " and are not scored."
        if not can_score:
            outcome = ". A score without them could mislead, so oob_score_ is NaN."
        warn(
            f"{unscored.sum()} of {len(y)} rows were used by every tree, so they have "
            f"no out-of-bag prediction{outcome} {cause}",
            UserWarning,
        )

    def _values(self, X: Array) -> Array:
        router = router_for(self.estimators_)
        n_workers = min(effective_n_jobs(self.n_jobs), len(X))
        if n_workers == 1:  # joblib alone would take longer than a few rows do
            return mean_value(router, X)
        # Workers share out rows, not trees, so the sums are added in one order.
        parts = np.array_split(X, n_workers)
        run = Parallel(self.n_jobs, prefer="threads")
        return np.vstack(run(delayed(mean_value)(router, part) for part in parts))

    def apply(self, X: Any) -> Array:
        """(rows, trees): the number of the leaf that each row reaches in each tree."""
        X = self._encode(X)
        router = router_for(self.estimators_)
        by_block = [list(router.leaves(X[rows])) for rows in blocks(len(X))]
        return np.hstack(by_block).T

    def decision_path(self, X: Any) -> tuple[csr_matrix, Array]:
        """The trees' decision paths side by side, and the column where each begins."""
        X = self._encode(X)
        paths = [member._paths(X) for member in self.estimators_]
        return hstack(paths, "csr"), np.cumsum([0, *(path.shape[1] for path in paths)])

    @property
    def feature_importances_(self) -> Array:
        """Each feature's share of the impurity removed, averaged over the trees."""
        check_is_fitted(self)
        total = np.sum([m.feature_importances_ for m in self.estimators_], axis=0)
        return total / total.sum() if total.any() else total


@dataclass(kw_only=True, eq=False, repr=False)
class ForestClassifier(Classifier, ForestModel):
    """A random forest of classification trees, which are kept in `estimators_`.

    Each tree ranks the categories of a text column once, and splits the ranks like
    numbers. If a column has more than 10 categories, each tree sets aside a quarter of
    the rows for this, with or without `bootstrap`, and is grown on the rest. If the
    table has text and is one of counts, such as a row for each shop and outcome with
    its count as `sample_weight`, the rows are drawn as if they were repeated.

    Parameters
    ----------
    n_estimators : int
        The number of trees.
    criterion : str
        How to measure impurity, as in `TreeClassifier`. The default is "gini".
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
        the same total weight. Weights set the chance of being drawn, so each bootstrap
        sample is then about balanced, and there is no "balanced_subsample".
    bootstrap : bool
        Whether each tree gets its own sample of the rows, drawn with replacement.
    oob_score : bool or callable
        Whether to predict each row with the trees that did not use it, and score that.
        The predictions go in `oob_decision_function_`, and their accuracy in
        `oob_score_`, with no weights. A function of (truth, prediction) gives another
        score. It is NaN if leaving out the rows that every tree used could bias it, as
        when they are the heavier ones.
    n_jobs : int or None
        How many joblib workers to use. The forest is the same for any number.
    verbose : bool or int
        Whether to print a progress bar.
    random_state : int, RandomState or None
        The seed for every random choice: the rows of each tree, the features of each
        split, and the rankings of categories.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> forest = cart.ForestClassifier(50, oob_score=True, random_state=0).fit(X, y)
    >>> len(forest.estimators_), forest.oob_decision_function_.shape
    (50, (150, 3))
    """

    _member = TreeClassifier

    max_features: float | str | None = "sqrt"


@dataclass(kw_only=True, eq=False, repr=False)
class ForestRegressor(Regressor, ForestModel):
    """A random forest of regression trees, which are kept in `estimators_`.

    By default each split tries every feature, which is plain bagging. Text columns are
    handled as in `ForestClassifier`.

    Parameters
    ----------
    n_estimators : int
        The number of trees.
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
    bootstrap : bool
        Whether each tree gets its own sample of the rows, drawn with replacement.
    oob_score : bool or callable
        Whether to predict each row with the trees that did not use it, and score that.
        The predictions go in `oob_prediction_`, and their R² in
        `oob_score_`, with no weights. A function of (truth, prediction) gives another
        score. It is NaN if leaving out the rows that every tree used could bias it, as
        when they are the heavier ones.
    n_jobs : int or None
        How many joblib workers to use. The forest is the same for any number.
    verbose : bool or int
        Whether to print a progress bar.
    random_state : int, RandomState or None
        The seed for every random choice: the rows of each tree, the features of each
        split, and the rankings of categories.

    Examples
    --------
    >>> import cart
    >>> forest = cart.ForestRegressor(random_state=0).fit([[0], [1], [2]], [0, 10, 20])
    >>> bool(forest.predict([[100]]) <= 20)  # flat beyond the training range
    True
    """

    _member = TreeRegressor

    max_features: float | str | None = 1.0
