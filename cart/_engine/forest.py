"""Share out the rows among a forest's trees, and grow them in batches."""

import math
from typing import NamedTuple

import numpy as np

from .features import Features
from .grow import grow, roots
from .nodes import Array
from .prune import prune
from .ranking import rank_categories, with_rankings
from .sampling import bootstrap_counts
from .settings import Settings
from .tree import Tree

BATCH_ROWS = 1 << 18  # trees grow together until their rows add up to this,
BATCH_CELLS = 1 << 23  # or their copies of X, if they need them, add up to this
FEW_CATEGORIES = 10  # too few for a ranking of them to fit noise
ASIDE = 0.25  # with more, this share of the rows is set aside to rank them


class Training(NamedTuple):
    """The training rows of positive weight, and the rules to grow trees by."""

    features: Features
    y: Array
    weight: Array | None  # None if all are 1
    settings: Settings

    def n_batches(self, n_trees: int) -> int:
        n_rows = n_trees * len(self.y) * (1 - self.aside)
        n_cells = n_rows * len(self.features.rank) * self.features.is_categorical.any()
        return math.ceil(max(n_rows / BATCH_ROWS, n_cells / BATCH_CELLS))

    @property
    def aside(self) -> float:
        """The share of the rows that each tree sets aside, to rank categories by."""
        n_ranks = self.features.n_ranks[self.features.is_categorical].max(initial=0)
        return ASIDE if min(n_ranks - 2, len(self.y)) > FEW_CATEGORIES else 0

    def sample(self, seed: int, bootstrap: bool) -> tuple[Array, Array]:
        """Each row's weight in growing one tree, and in ranking its categories."""
        whole = to_grow = (
            np.ones(len(self.y), int) if self.weight is None else self.weight
        )
        if self.aside:
            lots = np.random.default_rng([seed, 1]).permutation(len(whole))
            to_grow = whole * (lots >= self.aside * len(whole))
        drawn = bootstrap_counts(seed, to_grow) if bootstrap else to_grow
        return drawn, whole - to_grow if self.aside else drawn

    def grow(self, seeds: Array, bootstrap: bool, alpha: float) -> list[Tree]:
        """A tree for each seed, pruned at alpha."""
        features, samples, rankings = self.features, [], []
        for seed in seeds.tolist():
            to_grow, to_rank = self.sample(seed, bootstrap)
            samples.append(to_grow)
            if features.is_categorical.any():
                rankings.append(rank_categories(features, self.y, to_rank, seed))
        nodes = roots(self.y, samples)
        if rankings:
            features, nodes = with_rankings(features, nodes, rankings)
        least = self.settings.min_leaf_weight * (1 - self.aside)
        trees = grow(
            features, nodes, seeds, self.settings._replace(min_leaf_weight=least)
        )
        for tree, ranking in zip(trees, rankings, strict=False):
            tree.ranking = ranking
        return [prune(tree, alpha) for tree in trees]
