"""Share out the rows among a forest's trees, and grow them in batches."""

import math
from typing import NamedTuple

import numpy as np

from .criteria import Settings
from .features import EXTRA_RANKS, Features
from .grow import grow
from .nodes import roots
from .prune import prune
from .ranking import Ranking, rank_categories, with_rankings
from .runs import Array
from .sampling import bootstrap_copies, bootstrap_counts
from .tree import Tree

BATCH_ROWS = 1 << 18  # trees grow together until their rows add up to this,
BATCH_CELLS = 1 << 23  # or their copies of X, if they need them, add up to this
FEW_CATEGORIES = 10  # too few for a ranking of them to fit noise
ASIDE = 0.25  # with more, this fraction of the rows is set aside to rank them
ASIDE_STREAM = 1  # keeps that draw apart from the others of the same seed


class Training(NamedTuple):
    """The training rows of positive weight, and the rules to grow trees by."""

    features: Features
    y: Array
    weight: Array | None  # None if all are 1
    settings: Settings


class Plan(NamedTuple):
    """A forest's `Training`, and the way that its trees share out the rows."""

    features: Features
    y: Array
    weight: Array | None
    settings: Settings
    copies: Array | None  # how many rows each stands for, if this is a table of counts

    @property
    def has_categories(self) -> bool:
        return bool(self.features.is_categorical.any())

    @property
    def aside(self) -> float:
        """The fraction of the rows that each tree sets aside, to rank categories by."""
        n_ranks = self.features.n_ranks[self.features.is_categorical].max(initial=0)
        most_categories = min(n_ranks - EXTRA_RANKS, len(self.y))
        return ASIDE if most_categories > FEW_CATEGORIES else 0

    def n_batches(self, n_trees: int) -> int:
        n_rows = n_trees * len(self.y) * (1 - self.aside)
        n_cells = n_rows * len(self.features.rank) if self.has_categories else 0
        return math.ceil(max(n_rows / BATCH_ROWS, n_cells / BATCH_CELLS))

    def sample(self, seed: int, bootstrap: bool) -> tuple[Array, Array]:
        """Each row's weight in growing one tree, and in ranking its categories."""
        n_rows = len(self.y)
        weight = np.ones(n_rows, int) if self.weight is None else self.weight
        if self.copies is not None:
            return self.sample_copies(seed, bootstrap, weight, self.copies)
        if not self.aside:
            to_grow = bootstrap_counts(seed, weight) if bootstrap else weight
            return to_grow, to_grow
        lots = np.random.default_rng([seed, ASIDE_STREAM]).permutation(n_rows)
        is_aside = lots < self.aside * n_rows
        rest = weight * ~is_aside
        to_grow = bootstrap_counts(seed, rest) if bootstrap else rest
        return to_grow, weight * is_aside

    def sample_copies(
        self, seed: int, bootstrap: bool, weight: Array, copies: Array
    ) -> tuple[Array, Array]:
        """The same for a table of counts, drawn as if its rows were repeated."""
        rng = np.random.default_rng([seed, ASIDE_STREAM])
        n_aside = math.ceil(self.aside * copies.sum())
        copies_aside = rng.multivariate_hypergeometric(copies, n_aside)
        share_aside = copies_aside / copies
        rest = weight * (1 - share_aside)
        n_draws = copies.sum() - n_aside
        to_grow = bootstrap_copies(seed, rest, n_draws) if bootstrap else rest
        to_rank = weight * share_aside if self.aside else to_grow
        return to_grow, to_rank

    def rank(self, weight: Array, seed: int) -> Ranking:
        """Rank the categories for one tree, by the rows that have weight."""
        n_copies = None
        if self.copies is not None:
            n_copies = self.copies.sum() * (self.aside or 1)
        return rank_categories(self.features, self.y, weight, seed, n_copies)

    def grow(self, seeds: Array, bootstrap: bool, alpha: float) -> list[Tree]:
        """A tree for each seed, pruned at alpha."""
        samples, rankings = [], []
        for seed in seeds.tolist():
            to_grow, to_rank = self.sample(seed, bootstrap)
            samples.append(to_grow)
            if self.has_categories:
                rankings.append(self.rank(to_rank, seed))
        features, nodes = self.features, roots(self.y, samples)
        if rankings:
            features, nodes = with_rankings(features, nodes, rankings)

        # The limit is a fraction of the weight that a tree is grown on.
        min_leaf_weight = self.settings.min_leaf_weight * (1 - self.aside)
        if bootstrap and self.copies is not None:  # a draw for each copy, not each row
            min_leaf_weight *= self.copies.mean()
        settings = self.settings._replace(min_leaf_weight=min_leaf_weight)
        trees = grow(features, nodes, seeds, settings)
        for tree, ranking in zip(trees, rankings, strict=False):
            tree.ranking = ranking
        return [prune(tree, alpha) for tree in trees]
