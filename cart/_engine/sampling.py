"""A forest's random draws.

Each node has a seed of its own, made from its parent's. So a tree is the same
whichever other trees were grown beside it, and in whichever process.
"""

import math

import numpy as np

from .features import Features
from .runs import Array

# The constants of SplitMix64. Unlike NumPy's generators, it can take a whole array
# of seeds in one call.
INCREMENT = np.uint64(0x9E3779B97F4A7C15)
FIRST_MIXER = np.uint64(0xBF58476D1CE4E5B9)
SECOND_MIXER = np.uint64(0x94D049BB133111EB)

N_CHILDREN = 2  # a node's stream gives their seeds first, and then its features
FEATURE_BITS = 32
FEATURE_MASK = 2**FEATURE_BITS - 1


def random_bits(seeds: Array, first: int, count: int) -> Array:
    """(seeds, count) numbers from each seed's SplitMix64 stream, `first` onwards."""
    steps = np.arange(first + 1, first + count + 1, dtype=np.uint64)
    z = seeds[:, None] + steps * INCREMENT
    z = (z ^ (z >> 30)) * FIRST_MIXER
    z = (z ^ (z >> 27)) * SECOND_MIXER
    return z ^ (z >> 31)


def child_seeds(seeds: Array) -> Array:
    """Seeds for all the left children, then all the right children."""
    return random_bits(seeds, 0, N_CHILDREN).T.ravel()


def shuffled_features(seeds: Array, n_features: int) -> Array:
    """(features, nodes): all the features, in a random order for each node."""
    # Each key is random in its high bits, and carries its feature in the low ones.
    key = random_bits(seeds, N_CHILDREN, n_features) << FEATURE_BITS
    key |= np.arange(n_features, dtype=np.uint64)
    key.sort(axis=1)
    return (key & FEATURE_MASK).astype(np.intp).T


def bootstrap_counts(seed: int, weight: Array) -> Array:
    """How often each row comes up, in as many draws as there are rows with weight."""
    rows = weight.nonzero()[0]
    are_equal = weight.dtype.kind != "f"  # whole weights here are only ever 0 and 1
    chance = None if are_equal else weight[rows] / weight.sum()
    drawn = np.random.default_rng(seed).choice(rows, len(rows), p=chance)
    return np.bincount(drawn, minlength=len(weight))


def bootstrap_copies(seed: int, weight: Array, n_draws: int) -> Array:
    """How often each row comes up in n_draws, at a cost that ignores their number."""
    rows = weight.nonzero()[0]
    chance = weight[rows] / weight.sum()
    counts = np.zeros(len(weight))
    counts[rows] = np.random.default_rng(seed).multinomial(n_draws, chance)
    return counts


# Tell a table of counts from a table of weighted rows.
#
# A row in a table of counts stands for many, as in (shop, "sold", 950). If a tree left
# that row out whole, it would conclude that the shop never sells. So a forest shares
# out the row's copies, just as it would the repeated rows.
#
# Elsewhere that would be a leak: some copies of a heavy row would rank its identifier,
# and the others would confirm the ranking. The weights cannot tell the two tables
# apart, but their *cells* can. A cell is one distinct row of X. Counting leaves a
# pattern in the cells that rows collected one by one almost never have.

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
