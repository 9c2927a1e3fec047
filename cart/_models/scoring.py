"""The usual scores of a tree, at every step of its pruning at once.

A scorer of scikit-learn's must be given each pruned tree in turn. But a row's answer
depends only on its leaf. So the rows go down the full tree once, each node gets a tally
as if it were a leaf, and each step adds up the tallies of the leaves that it has.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from .._engine.prune import Leaves
from .._engine.tally import FLOAT_BITS, exponent
from .._engine.tree import Tree
from ..plain import Array
from .base import Input

LEAST_SHARE = np.finfo(float).eps  # as in scikit-learn, which keeps log loss finite
TABLE_CELLS = 1 << 15  # to fill at a time, few enough to stay in the cache


class Fold:
    """A tree, its leaves at each alpha, and the rows that were held out from it."""

    def __init__(self, tree: Tree, held: Input, alphas: Array) -> None:
        self.value = tree.value
        self.leaves = Leaves.of(tree, alphas)
        self.held = held
        # These have an element for each *visit* of a row to a node.
        self.row, self.node = np.hstack(list(tree.visits(held.X)))
        self.y = held.y[self.row]

    def by_node(self, per_visit: Array) -> Array:
        return np.bincount(self.node, per_visit, len(self.value))

    def mean(self, per_visit: Array) -> Array:
        """For each alpha, the weighted mean over the rows, each in its leaf."""
        weighted = self.held.weight[self.row] * per_visit
        total = self.leaves.total(self.by_node(weighted))
        return total.clip(0) / self.held.weight.sum()  # rounding may go below 0

    @property
    def error(self) -> Array:
        """Of each visit, in regression."""
        return self.y - self.value[self.node, 0]

    @property
    def true_share(self) -> Array:
        """The share that each visit's node gives to the row's own class."""
        return self.value[self.node, self.y]

    @cached_property
    def answer(self) -> Array:
        """The class that each node predicts."""
        return self.value.argmax(axis=1)

    @cached_property
    def units(self) -> Array:
        """Each visit's weight as a whole number, so an empty tally is exactly 0."""
        weight = self.held.weight
        power = FLOAT_BITS - exponent(weight.sum())
        return np.ceil(np.ldexp(weight, power))[self.row]

    @cached_property
    def class_units(self) -> Array:
        """The weight of each class, in those units."""
        at_root = self.node == 0
        return np.bincount(self.y[at_root], self.units[at_root], self.value.shape[1])

    def by_answer(self, per_visit: Array) -> Array:
        """(alphas, classes): sums over the rows that are predicted to be each class."""
        n_classes = self.value.shape[1]
        return self.leaves.totals(self.by_node(per_visit), self.answer, n_classes)

    @cached_property
    def hits(self) -> Array:
        """(alphas, classes): the weight of the true positives."""
        return self.by_answer(self.units * (self.y == self.answer[self.node]))


def ratio(part: Array, whole: Array) -> Array:
    """0 where there is nothing to divide by, as in scikit-learn."""
    return part / np.maximum(whole, 1)


# Scores of numbers. Each returns a score for each alpha.


def squared_error(fold: Fold) -> Array:
    return fold.mean(fold.error**2)


def r2(fold: Fold) -> Array:
    y, weight = fold.held.y, fold.held.weight
    variance = np.average((y - np.average(y, 0, weight)) ** 2, 0, weight)
    if not variance:  # as scikit-learn defines it for a constant target
        return (fold.leaves.total(fold.by_node(fold.error != 0)) == 0).astype(float)
    return 1 - squared_error(fold) / variance


# Scores of predicted classes. Some return a column for each class.


def accuracy(fold: Fold) -> Array:
    return 1 - fold.mean(fold.y != fold.answer[fold.node])


def precision(fold: Fold) -> Array:
    return ratio(fold.hits, fold.by_answer(fold.units))


def recall(fold: Fold) -> Array:
    return ratio(fold.hits, fold.class_units)


def f1(fold: Fold) -> Array:
    return ratio(2 * fold.hits, fold.by_answer(fold.units) + fold.class_units)


def balanced_accuracy(fold: Fold) -> Array:
    return recall(fold).mean(axis=1, where=fold.class_units > 0)


def f1_macro(fold: Fold) -> Array:
    """The mean over the classes that some row has or is given, whatever its weight."""
    is_given = fold.by_answer(np.ones(len(fold.node))) > 0
    is_held = np.isin(np.arange(fold.value.shape[1]), fold.held.y)
    return f1(fold).mean(axis=1, where=is_given | is_held)


# Scores of predicted shares.


def log_loss(fold: Fold) -> Array:
    return fold.mean(-np.log(fold.true_share.clip(LEAST_SHARE, 1 - LEAST_SHARE)))


def brier(fold: Fold) -> Array:
    """The squared distance from the shares to the truth, halved for two classes."""
    sum_of_squares = np.square(fold.value).sum(axis=1)
    distance = fold.mean(sum_of_squares[fold.node] - 2 * fold.true_share + 1)
    return distance if fold.value.shape[1] > 2 else distance / 2


def by_falling_share(fold: Fold, label: int) -> Iterator[tuple[Array, Array]]:
    """(alphas, thresholds) weights of a class and of the rest, a few alphas at a time.

    Each column is for the rows that are given one share of the class.
    """
    positive = fold.by_node(fold.units * (fold.y == label))
    negative = fold.by_node(fold.units) - positive
    used = np.flatnonzero(fold.leaves.is_ever_leaf & (positive + negative > 0))
    positive, negative = positive[used], negative[used]
    _, column = np.unique(-fold.value[used, label], return_inverse=True)

    # Neighbouring shares with no positive row make no step in a curve, so pool them.
    has_positive = np.bincount(column, positive) > 0
    begins_pool = np.append(False, has_positive[1:] | has_positive[:-1])
    column = begins_pool.cumsum()[column]
    n_columns = column.max() + 1
    for leaves in fold.leaves.part(used).windows(1 + TABLE_CELLS // n_columns):
        yield (
            leaves.totals(positive, column, n_columns),
            leaves.totals(negative, column, n_columns),
        )


def roc_auc(fold: Fold, label: int) -> Array:
    """The chance that a positive row outranks a negative one. A tie counts half."""
    n_positive = fold.class_units[label]
    n_pairs = n_positive * (fold.class_units.sum() - n_positive)
    wins = []
    for positive, negative in by_falling_share(fold, label):
        above = positive.cumsum(axis=1) - positive / 2
        wins.append(np.vecdot(above, negative))
    return np.concatenate(wins) / (n_pairs or np.nan)


def average_precision(fold: Fold, label: int) -> Array:
    """The mean, over the positive rows, of the precision down to that row's share."""
    total = []
    for positive, negative in by_falling_share(fold, label):
        precisions = ratio(
            positive.cumsum(axis=1), (positive + negative).cumsum(axis=1)
        )
        total.append(np.vecdot(precisions, positive))
    return ratio(np.concatenate(total), fold.class_units[label])


def one_against_rest(score: Callable[[Fold, int], Array], fold: Fold) -> Array:
    """The mean of the classes' scores, which is NaN if the fold lacks one."""
    if not fold.class_units.all():
        return np.full(fold.leaves.n_steps, np.nan)
    return np.mean([score(fold, k) for k in range(len(fold.class_units))], axis=0)


Score = Callable[[Fold], Array]


def quick_scores(classes: list[Any] | None) -> dict[str, Score]:
    """The scores that suit these classes, or regression, by scikit-learn's names."""
    if classes is None:
        return {
            "r2": r2,
            "neg_mean_squared_error": lambda fold: -squared_error(fold),
            "neg_root_mean_squared_error": lambda fold: -np.sqrt(squared_error(fold)),
            "neg_mean_absolute_error": lambda fold: -fold.mean(abs(fold.error)),
        }
    scores: dict[str, Score] = {
        "accuracy": accuracy,
        "balanced_accuracy": balanced_accuracy,
        "f1_macro": f1_macro,
        "neg_log_loss": lambda fold: -log_loss(fold),
        "neg_brier_score": lambda fold: -brier(fold),
    }
    if len(classes) > 2:
        scores["roc_auc_ovr"] = lambda fold: one_against_rest(roc_auc, fold)
        scores["average_precision"] = lambda f: one_against_rest(average_precision, f)
    if len(classes) == 2:
        scores["roc_auc"] = scores["roc_auc_ovr"] = lambda fold: roc_auc(fold, 1)
    if len(classes) == 2 and 1 in classes:  # scikit-learn's positive label
        label = classes.index(1)
        scores["precision"] = lambda fold: precision(fold)[:, label]
        scores["recall"] = lambda fold: recall(fold)[:, label]
        scores["f1"] = lambda fold: f1(fold)[:, label]
        scores["average_precision"] = lambda fold: average_precision(fold, label)
    return scores
