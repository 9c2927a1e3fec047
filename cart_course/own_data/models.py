"""The models of a first look. Each makes its choices from its training rows alone."""

from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.metrics import r2_score

import cart
from cart.plain import Array

from .folds import Fold, Scheme

LOPSIDED = 0.75  # if one class has this share of the rows, accuracy says too little
LEAF_SIZES = [1, 5, 25, 100]
MANY_CATEGORIES = 10  # a single tree finds patterns in more than this, even in noise
# A large table gives a steady score with fewer folds and trees, and would be slow.
ENOUGH_TESTED = 4000  # rows, over all the folds
MEDIUM, LARGE = 2000, 6000  # rows of up to 20 columns, or as many cells


class Effort(NamedTuple):
    """How many trees a forest has, for each of its uses."""

    to_choose: int
    to_score: int
    to_keep: int


def size_of(X: pd.DataFrame) -> float:
    return len(X) * max(1, X.shape[1] / 20)


def effort_for(X: pd.DataFrame) -> Effort:
    return Effort(40, 100, 100) if size_of(X) <= LARGE else Effort(15, 30, 50)


def auc(is_it: Array, chance: Array) -> float:
    """As scikit-learn's, whose checks would be most of the time of the importances."""
    n_in, n_out = is_it.sum(), np.sum(~is_it)
    n_beaten = rankdata(chance)[is_it].sum() - n_in * (n_in + 1) / 2
    return float(n_beaten / (n_in * n_out))


def score_for(y: pd.Series, is_number: bool) -> str:
    if is_number:
        return "R²"
    return "AUC" if y.value_counts(normalize=True).max() >= LOPSIDED else "accuracy"


def enough_of(folds: list[Fold], n_rows: int, fewest: int) -> list[Fold]:
    """The first folds, until they test this many rows."""
    n_tested = np.cumsum([len(test) for _, test in folds])
    return folds[: max(fewest, int(np.searchsorted(n_tested, n_rows)) + 1)]


@dataclass(frozen=True)
class Task:
    """Some rows, what to predict of them, and how they are related."""

    X: pd.DataFrame
    y: pd.Series
    classes: list[Any]  # all of the whole table's, or none for a quantity
    scheme: Scheme

    def of_rows(self, rows: Array) -> "Task":
        part = self.X.iloc[rows], self.y.iloc[rows]
        return Task(*part, self.classes, self.scheme.of_rows(rows))

    def with_only(self, columns: list[str]) -> "Task":
        return replace(self, X=self.X[columns])

    @property
    def truth(self) -> Array:
        """A column of 0 and 1 for each class, or one column of quantities."""
        if not self.classes:
            return self.y.to_numpy(float)[:, None]
        return np.eye(len(self.classes))[self.scheme.label]

    def answers(self, model: Any) -> Array:
        """A model's predictions, in the form of `truth`."""
        X = self.X[list(model.feature_names_in_)]
        if not self.classes:
            return model.predict(X)[:, None]
        chances = pd.DataFrame(model.predict_proba(X), columns=model.classes_)
        return chances.reindex(columns=self.classes, fill_value=0).to_numpy()

    def loss(self, answers: Array) -> float:
        """The squared error, which is steadier than the scores, for making choices."""
        return float(np.mean((answers - self.truth) ** 2))

    def score(self, answers: Array, name: str) -> float:
        truth = self.truth
        if name == "R²":
            return float(r2_score(truth, answers))
        if name == "accuracy":
            return float(np.mean(answers.argmax(axis=1) == self.scheme.label))
        present = np.flatnonzero(truth.any(axis=0))
        # With two classes, either one's AUC is the other's.
        ranked = present[1:] if len(self.classes) == 2 else present
        return float(np.mean([auc(truth[:, k] == 1, answers[:, k]) for k in ranked]))

    def tree(self, **settings: Any) -> Any:
        return (cart.TreeClassifier if self.classes else cart.TreeRegressor)(**settings)

    def forest(self, leaf_size: int, n_trees: int) -> Any:
        kind = cart.ForestClassifier if self.classes else cart.ForestRegressor
        forest = kind(
            n_trees,
            min_samples_leaf=leaf_size,
            max_features="sqrt" if self.classes or self.X.shape[1] > 15 else 0.5,
            random_state=self.scheme.seed,
        )
        return forest.fit(self.X, self.y)


def one_column_tree(task: Task, column: str) -> Any:
    tree = task.tree(max_depth=4, min_samples_leaf=max(5, len(task.y) // 100))
    return tree.fit(task.X[[column]], task.y)


def best_leaf_size(task: Task, n_trees: int) -> int:
    folds = enough_of(task.scheme.folds(), ENOUGH_TESTED // 4, fewest=1)[:3]
    if not folds:
        return LEAF_SIZES[1]
    parts = [(task.of_rows(train), task.of_rows(test)) for train, test in folds]

    def loss(size: int) -> float:
        return sum(b.loss(b.answers(a.forest(size, n_trees))) for a, b in parts)

    return min((size for size in LEAF_SIZES if 10 * size <= len(task.y)), key=loss)


def small_tree(task: Task, max_depth: int | None) -> Any:
    """A tree that is pruned to the splits which hold up on other rows."""
    folds = task.scheme.folds()
    if len(folds) < 2:  # too few times to test on, so test on other rows of those times
        folds = replace(task.scheme, time=None).folds()
    if len(folds) < 2:
        folds = task.scheme.shuffled().folds()
    folds = enough_of(folds, ENOUGH_TESTED, fewest=3)
    tree = task.tree(max_depth=max_depth, min_samples_leaf=5)
    y = task.scheme.label if task.classes else task.y
    scoring = "neg_brier_score" if task.classes else "r2"

    def pruned(columns: list[str]) -> tuple[float, float, list[str]]:
        result = cart.prune_cv(tree, task.X[columns], y, folds, scoring=scoring)
        chosen = worthwhile(result.mean_score, result.std_error)
        return result.mean_score[chosen], result.alphas[chosen], columns

    # A column of many categories has to earn its place, by beating a tree without any.
    plain = [name for name, values in task.X.items() if not has_many_categories(values)]
    options = [plain] if 0 < len(plain) < task.X.shape[1] else []
    _, alpha, columns = max(map(pruned, [*options, list(task.X)]), key=itemgetter(0))
    return tree.set_params(ccp_alpha=alpha).fit(task.X[columns], task.y)


def has_many_categories(values: pd.Series) -> bool:
    return bool(values.dtype == "category" and values.nunique() > MANY_CATEGORIES)


def worthwhile(scores: Array, errors: Array) -> int:
    """Of some subtrees, from the largest to one leaf, the smallest that is good enough.

    That is the one-standard-error rule, but that it never gives up more than a tenth of
    what the best tree gains. Folds of different times or groups have large errors.
    """
    best = int(scores.argmax())
    gain = scores[best] - scores[-1]
    if gain <= errors[best] / 2:
        return len(scores) - 1
    allowed = min(errors[best], gain / 10)
    return int(np.flatnonzero(scores >= scores[best] - allowed)[-1])
