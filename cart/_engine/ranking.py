"""Rank the categories once for a whole tree of a forest.

A node that ranks many categories by its own rows, and then scores cuts on the same
rows, finds a strong split in pure noise. So a forest's tree ranks them by rows that it
is not grown on, and then splits the ranks like numbers.
"""

from copy import copy
from typing import NamedTuple

import numpy as np

from .features import Features
from .nodes import Array, Nodes, Runs

PRIOR_ROWS = 10  # a category's mean is smoothed with this many rows of the overall mean


class Ranking(NamedTuple):
    """For each categorical feature, a run of new ranks: one for each old one."""

    features: Array
    size: Array
    rank: Array

    def of_codes(self, feature: Array, codes: Array) -> Array:
        """The values that stand for some codes, given in a line for each feature."""
        i = self.features.searchsorted(feature)[:, None]
        old = np.fmin(codes + 1, self.size[i] - 1).astype(np.intp)
        value = self.rank.take(Runs(self.size).start[i] + old) - 1.0
        return np.where(np.isnan(codes), np.nan, value)


def rank_categories(features: Features, y: Array, weight: Array, seed: int) -> Ranking:
    """Rank categories by their smoothed mean target, in the rows that have weight."""
    rng = np.random.default_rng([seed, 2])
    which, rows = np.flatnonzero(features.is_categorical), np.flatnonzero(weight)
    runs, n_slots = Runs(features.n_ranks[which]), features.n_ranks[which].sum()
    slot = features.rank[which].take(rows, axis=1) + runs.start[:, None]
    y, weight = y[rows], np.tile(weight[rows] / weight[rows].mean(), (len(which), 1))
    count = np.bincount(slot.ravel(), weight.ravel(), n_slots) + PRIOR_ROWS

    def smoothed_means(target: Array) -> Array:
        excess = target - (weight * target).mean(axis=1, keepdims=True)
        return np.bincount(slot.ravel(), (weight * excess).ravel(), n_slots) / count

    if features.n_classes <= 2:
        mean = smoothed_means(y)
    else:
        # Classes have no order, so give them random scores. Then score categories by
        # their classes, and classes by their categories, to find the main contrast.
        mean = smoothed_means(rng.normal(size=features.n_classes)[y])
        cell = y + features.n_classes * np.arange(len(which))[:, None]
        for _ in range(3):
            score = np.bincount(cell.ravel(), (weight * mean[slot]).ravel())
            mean = smoothed_means(score[cell])
    mean[runs.start] = -np.inf  # so that missing keeps rank 0
    order = np.lexsort((rng.random(n_slots), mean, runs.owner))
    rank = np.empty(n_slots, features.rank.dtype)
    rank[order] = np.arange(n_slots) - runs.spread(runs.start)
    return Ranking(which, runs.size, rank)


def with_rankings(
    features: Features, roots: Nodes, rankings: list[Ranking]
) -> tuple[Features, Nodes]:
    """The same roots, each with its own copy of its rows, in which all is numeric."""
    ranked, which = copy(features), rankings[0].features
    ranked.rank = features.rank.take(roots.rows, axis=1)
    ranked.is_categorical = np.zeros_like(features.is_categorical)
    first_slot = Runs(rankings[0].size).start[:, None]
    for ranking, start, size in zip(rankings, roots.start, roots.size, strict=True):
        mine = ranked.rank[:, start : start + size]
        mine[which] = ranking.rank.take(first_slot + mine[which])
    return ranked, Nodes(roots.size, np.arange(len(roots.rows)), roots.y, roots.weight)
