"""Tell a table of counts from a table of weighted rows.

A row in a table of counts stands for many, as in (shop, "sold", 950). If a tree left
that row out whole, it would conclude that the shop never sells. So a forest shares out
the row's copies, just as it would the repeated rows.

Elsewhere that would be a leak: some copies of a heavy row would rank its identifier,
and the others would confirm the ranking. The weights cannot tell the two tables apart,
but their *cells* can. A cell is one distinct row of X. Counting leaves a pattern in the
cells that rows collected one by one almost never have.
"""

import math

import numpy as np

from .features import Features
from .runs import Array

LEAST_COVERAGE = 0.75  # with less, too many new rows would fall in unseen cells
LEAST_REGULAR = 0.9  # of the cells. Chance gives at most about half of them one size
FEW_ROWS = 10  # a cell with more can spare whole rows
MOST_COPIES = 10**8  # in all. NumPy's hypergeometric draw takes fewer than 10**9


def copies_of_rows(features: Features, y: Array, sample_weight: Array) -> Array | None:
    """How many rows each stands for, or None if this is not a table of counts."""
    copies = as_copies(sample_weight)
    if copies.max() == 1 or not features.is_categorical.any():
        return None
    cells = Cells(features)
    return copies if cells.are_regular() or cells.list_outcomes(y, copies) else None


def as_copies(weight: Array) -> Array:
    """Weights as whole numbers from 1. Shares are counted in units of the lightest."""
    unit = min(weight.min(), 1)
    unit = max(unit, weight.sum() / MOST_COPIES)
    return np.rint(weight / unit).clip(1).astype(int)


class Cells:
    """The distinct rows of X, in the *grid* of all combinations of its values."""

    def __init__(self, features: Features) -> None:
        self.of_row = np.zeros(features.rank.shape[1], np.int64)
        for rank, n_ranks in zip(features.rank, features.n_ranks, strict=True):
            pair = self.of_row.astype(np.int64) * n_ranks + rank
            _, self.of_row = np.unique(pair, return_inverse=True)
            if self.of_row.max() == len(rank) - 1:  # every row is alone already
                break
        self.size = np.bincount(self.of_row)  # in rows

        n_values = [np.count_nonzero(np.bincount(rank)) for rank in features.rank]
        n_combinations = math.prod(map(int, n_values))  # too many for NumPy's integers
        self.share_of_grid = len(self.size) / n_combinations

    def are_regular(self) -> bool:
        """Whether nearly all have equally few rows, as in a table of means."""
        usual_size = np.bincount(self.size).argmax()
        share = np.mean(self.size == usual_size)
        if usual_size == 1:  # as with any identifier, so the grid must be full too
            share *= self.share_of_grid
        return bool(usual_size <= FEW_ROWS and share >= LEAST_REGULAR)

    def list_outcomes(self, y: Array, copies: Array) -> bool:
        """Whether each lists an outcome at most once, where chance would repeat it."""
        outcomes, outcome = np.unique(y, return_inverse=True)
        has_few_outcomes = len(outcomes) ** 2 <= len(y)
        is_shared = self.size[self.of_row] > 1
        coverage = max(np.average(is_shared, weights=copies), self.share_of_grid)
        if not has_few_outcomes or coverage < LEAST_COVERAGE:
            return False
        pair = self.of_row.astype(np.int64) * len(outcomes) + outcome
        return len(np.unique(pair)) == len(y)
