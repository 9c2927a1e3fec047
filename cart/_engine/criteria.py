"""The rules that a tree is grown by: its measure of impurity, and its limits.

All that is particular to one measure is in its class.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from .nodes import Nodes
from .runs import Array

# Gains closer than this fraction of the node's impurity are tied. Measuring against
# the impurity, and not the best gain, keeps ties at zero gain safe from rounding.
TIE = 1e-12
TINY = 1e-300  # stands in for 0 in a logarithm or a divisor


class Summary(NamedTuple):
    """What some nodes are like."""

    weight: Array  # (nodes,)
    value: Array  # (nodes, classes) shares, or (nodes, 1) means
    impurity: Array  # (nodes,)
    is_mixed: Array  # (nodes,) whether there is anything left to separate


class Side(NamedTuple):
    """The rows on one side of many cuts."""

    counts: Array  # (classes, cuts) the weight of each class
    weight: Array  # (cuts,) the weight of them all


class Criterion(ABC):
    label: str  # for the axis of a figure

    @abstractmethod
    def summarise(self, nodes: Nodes, n_classes: int) -> Summary:
        """Each node's weight, prediction and impurity."""

    @abstractmethod
    def is_variance(self, n_classes: int) -> bool:
        """Whether the impurity is in proportion to the variance of y.

        If so, a sum of residuals scores every cut, and that is the quickest way.
        """

    @abstractmethod
    def curve(self, y: Array, n_left: Array) -> Array:
        """The children's weighted impurity, when the first n_left rows go left."""


class SquaredError(Criterion):
    label = "squared_error"

    def summarise(self, nodes: Nodes, n_classes: int) -> Summary:
        weight = nodes.node_weight
        # Measured from one of the node's own values, a large offset costs no digits,
        # and the mean of equal values is that value exactly.
        origin = nodes.y[nodes.start]
        shifted = nodes.y - nodes.spread(origin)
        mean = nodes.total(nodes.weighted(shifted)) / weight
        squares = (shifted - nodes.spread(mean)) ** 2
        variance = nodes.total(nodes.weighted(squares)) / weight
        is_mixed = np.logical_or.reduceat(shifted != 0, nodes.start)
        return Summary(weight, (origin + mean)[:, None], variance, is_mixed)

    def is_variance(self, n_classes: int) -> bool:
        return True

    def curve(self, y: Array, n_left: Array) -> Array:
        y = y - y[0]  # so that a large offset costs no digits
        residual_sum = (y - y.mean()).cumsum()[n_left - 1]
        gain = residual_sum**2 / n_left / (len(y) - n_left)
        return (y.var() - gain).clip(0)


class ClassCriterion(Criterion):
    """An impurity of the class shares. The searches rely on its being concave.

    A new one needs a label and the three abstract methods. The others follow from
    those, and are overridden only where there is a quicker or more exact way.
    """

    @abstractmethod
    def loss(self, share: Array) -> Array:
        """What a row costs if its class has this share. The impurity is the mean."""

    @abstractmethod
    def term(self, count: Array) -> Array:
        """One class's part of a sum that decides the impurity: convex, and 0 at 0."""

    @abstractmethod
    def total_loss(self, weight: Array, sum_of_terms: Array) -> Array:
        """The impurity times the weight, given the sum of the classes' terms."""

    def is_variance(self, n_classes: int) -> bool:
        return False

    def impurity(self, shares: Array) -> Array:
        """The impurity of each column of (classes, nodes) shares."""
        return (shares * self.loss(shares)).sum(axis=0)

    def perfect_score(self, node: Side) -> Array:
        """The score of a cut with two pure children, on the scale of `scores`."""
        return node.weight * self.impurity(node.counts / node.weight)

    def scores(self, left: Side, right: Side, perfect: Array) -> Array:
        """Each cut's score. This may overwrite the counts."""
        return perfect - self.perfect_score(left) - self.perfect_score(right)

    def summarise(self, nodes: Nodes, n_classes: int) -> Summary:
        counts = class_counts(nodes, n_classes)
        weight = counts.sum(axis=0)
        shares = counts / weight
        is_mixed = np.count_nonzero(counts, axis=0) > 1
        return Summary(weight, shares.T, self.impurity(shares), is_mixed)

    def curve(self, y: Array, n_left: Array) -> Array:
        n_right = len(y) - n_left
        impurity = np.zeros(len(n_left))
        for label in np.unique(y):
            running = np.cumsum(y == label)
            on_left = running[n_left - 1]
            on_right = running[-1] - on_left
            for count, n_rows in [(on_left, n_left), (on_right, n_right)]:
                impurity += count * self.loss(count / n_rows) / len(y)
        return impurity


class Gini(ClassCriterion):
    label = "Gini"

    def loss(self, share: Array) -> Array:
        return 1 - share

    def term(self, count: Array) -> Array:
        return np.square(count, dtype=float)

    def total_loss(self, weight: Array, sum_of_terms: Array) -> Array:
        return (self.term(weight) - sum_of_terms) / weight

    def is_variance(self, n_classes: int) -> bool:
        return n_classes <= 2  # labels 0 and 1 have a variance of half their Gini

    def perfect_score(self, node: Side) -> Array:
        others = (node.weight - node.counts).astype(float)
        return (node.counts * others).sum(axis=0)

    def scores(self, left: Side, right: Side, perfect: Array) -> Array:
        """The gain grows with the squared gap between the two sides' class shares.

        Both shares are put over one denominator, so that equal ones cancel exactly.
        """
        gap, right_part = left.counts, right.counts
        gap *= right.weight
        right_part *= left.weight
        gap -= right_part
        sum_of_squares = np.einsum("kb,kb->b", gap, gap)
        return sum_of_squares / (left.weight * right.weight)


class Entropy(ClassCriterion):
    label = "entropy"

    def loss(self, share: Array) -> Array:
        # A bare minus sign would give a pure node an entropy of -0.0.
        return 0.0 - np.log2(np.maximum(share, TINY))

    def term(self, count: Array) -> Array:
        return count * np.log2(np.maximum(count, 1))

    def total_loss(self, weight: Array, sum_of_terms: Array) -> Array:
        return self.term(weight) - sum_of_terms

    def perfect_score(self, node: Side) -> Array:
        # -log(share) is log(1 + odds against), which keeps its digits near share = 1.
        others = (node.weight - node.counts).astype(float)
        odds_against = others / np.maximum(node.counts, 1)
        return (node.counts * np.log1p(odds_against)).sum(axis=0) / np.log(2)

    def scores(self, left: Side, right: Side, perfect: Array) -> Array:
        def log_likelihood(side: Side) -> Array:
            return side.counts * np.log2(np.maximum(side.counts / side.weight, TINY))

        return perfect + (log_likelihood(left) + log_likelihood(right)).sum(axis=0)


def class_counts(nodes: Nodes, n_classes: int) -> Array:
    """(classes, nodes): the weight of each class in each node."""
    if n_classes == 2:  # two plain sums are quicker than a table
        return np.array([nodes.total(nodes.weighted(nodes.y == k)) for k in (0, 1)])
    cell = nodes.y.astype(np.intp) * len(nodes) + nodes.owner
    counts = np.bincount(cell, nodes.weight, n_classes * len(nodes))
    return counts.reshape(n_classes, len(nodes))


# The values that an estimator's `criterion` may have.
FOR_CLASSES: dict[str, ClassCriterion] = {
    "gini": Gini(),
    "entropy": Entropy(),
    "log_loss": Entropy(),
}
FOR_NUMBERS: dict[str, Criterion] = {"squared_error": SquaredError()}
CRITERIA: dict[str, Criterion] = {**FOR_CLASSES, **FOR_NUMBERS}


class Settings(NamedTuple):
    criterion: Criterion
    n_classes: int  # 0 in regression
    max_depth: float
    min_samples_split: int
    min_samples_leaf: int
    min_leaf_weight: float
    min_impurity_decrease: float
    max_features: int
