"""Rank the categories once for a whole tree of a forest.

A node that ranks many categories by its own rows, and then scores cuts on the same
rows, finds a strong split in pure noise. So a forest's tree ranks them by rows that it
is not grown on, and then splits the ranks like numbers.

A *slot* is one old rank of one categorical feature. Each feature is a run of slots.
"""

from copy import copy
from typing import NamedTuple

import numpy as np

from .features import Features
from .nodes import Nodes
from .runs import Array, Runs

PRIOR_ROWS = 10  # a category's mean is smoothed with this many rows of the overall mean
N_ROUNDS = 3  # of scoring classes by their categories, and the reverse
RANKING_STREAM = 2  # keeps these draws apart from the others of the same seed


class Ranking(NamedTuple):
    """A new rank for each slot. These fields are what a pickled forest stores."""

    features: Array  # the categorical ones
    size: Array  # how many slots each of them has
    rank: Array  # (slots,)

    def slots(self, feature: Array, codes: Array) -> Array:
        """The slots of some codes, given in a line for each feature."""
        run = self.features.searchsorted(feature)[:, None]
        unseen = self.size[run] - 1  # the last slot, which fmin also gives to NaN
        old_rank = np.fmin(codes + 1, unseen).astype(np.intp)
        return Runs(self.size).start[run] + old_rank

    def of_codes(self, feature: Array, codes: Array) -> Array:
        """The values that stand for those codes in the tree's questions."""
        new_code = self.rank.take(self.slots(feature, codes)) - 1.0
        return np.where(np.isnan(codes), np.nan, new_code)


class Sample:
    """The rows that rank the categories, with a line for each categorical feature."""

    def __init__(
        self, features: Features, y: Array, weight: Array, n_copies: float | None
    ) -> None:
        rows = np.flatnonzero(weight)
        self.y = y[rows]
        self.features = np.flatnonzero(features.is_categorical)
        self.slots = Runs(features.n_ranks[self.features])
        self.n_slots = self.slots.size.sum()
        old_rank = features.rank[self.features].take(rows, axis=1)
        self.slot = old_rank + self.slots.start[:, None]
        # With a mean weight of 1, the prior is worth PRIOR_ROWS at any scale.
        relative_weight = weight[rows] / weight[rows].mean()
        self.weight = np.tile(relative_weight, (len(self.features), 1))
        copies_per_row = 1 if n_copies is None else n_copies / len(rows)
        self.count = self.by_slot(self.weight) + PRIOR_ROWS / copies_per_row

    def by_slot(self, values: Array) -> Array:
        return np.bincount(self.slot.ravel(), values.ravel(), self.n_slots)

    def smoothed_means(self, target: Array) -> Array:
        """Each slot's mean target, measured from the overall mean."""
        overall = (self.weight * target).mean(axis=1, keepdims=True)
        return self.by_slot(self.weight * (target - overall)) / self.count

    def main_contrast(self, class_scores: Array) -> Array:
        """Slot means for classes, which have no order and so start with random scores.

        Scoring categories by their classes, and classes by their categories, turns
        the scores towards the contrast that best tells the categories apart.
        """
        mean = self.smoothed_means(class_scores[self.y])
        line = np.arange(len(self.features))[:, None]
        cell = self.y + len(class_scores) * line  # each feature scores the classes anew
        for _ in range(N_ROUNDS):
            votes = self.weight * mean[self.slot]
            score = np.bincount(cell.ravel(), votes.ravel())
            mean = self.smoothed_means(score[cell])
        return mean


def rank_categories(
    features: Features, y: Array, weight: Array, seed: int, n_copies: float | None
) -> Ranking:
    """Rank categories by their smoothed mean target, in the rows that have weight.

    In a table of counts, those rows stand for `n_copies` in all.
    """
    rng = np.random.default_rng([seed, RANKING_STREAM])
    sample = Sample(features, y, weight, n_copies)
    if features.n_classes <= 2:
        mean = sample.smoothed_means(sample.y)
    else:
        mean = sample.main_contrast(rng.normal(size=features.n_classes))
    slots = sample.slots
    mean[slots.start] = -np.inf  # so that missing keeps rank 0
    tie_break = rng.random(sample.n_slots)
    order = np.lexsort((tie_break, mean, slots.owner))
    rank = np.empty(sample.n_slots, features.rank.dtype)
    rank[order] = slots.places()
    return Ranking(sample.features, slots.size, rank)


def with_rankings(
    features: Features, roots: Nodes, rankings: list[Ranking]
) -> tuple[Features, Nodes]:
    """The same roots, each with its own copy of its rows, in which all is numeric."""
    ranked = copy(features)
    ranked.rank = features.rank.take(roots.rows, axis=1)
    ranked.is_categorical = np.zeros_like(features.is_categorical)
    categorical = rankings[0].features
    first_slot = Runs(rankings[0].size).start[:, None]
    for ranking, start, size in zip(rankings, roots.start, roots.size, strict=True):
        own_copy = ranked.rank[:, start : start + size]
        own_copy[categorical] = ranking.rank.take(first_slot + own_copy[categorical])
    new_rows = np.arange(len(roots.rows))
    return ranked, Nodes(roots.size, new_rows, roots.y, roots.weight)
