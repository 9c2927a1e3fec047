"""A forest's random draws.

Each node has a seed of its own, made from its parent's. So a tree is the same
whichever other trees were grown beside it, and in whichever process.
"""

import numpy as np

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
