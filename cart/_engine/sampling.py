"""A forest's random draws.

Each node has a seed of its own, made from its parent's. So a tree is the same
whichever other trees were grown beside it, and in whichever process.
"""

import numpy as np

from .nodes import Array


def random_bits(seeds: Array, first: int, count: int) -> Array:
    """(seeds, count) numbers from each seed's SplitMix64 stream, `first` onwards."""
    steps = np.arange(first + 1, first + count + 1, dtype=np.uint64)
    z = seeds[:, None] + steps * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> 27) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> 31


def child_seeds(seeds: Array) -> Array:
    """Seeds for all the left children, then all the right children."""
    return random_bits(seeds, 0, 2).T.ravel()


def shuffled_features(seeds: Array, n_features: int) -> Array:
    """(features, nodes): all the features, in a random order for each node."""
    feature = np.arange(n_features, dtype=np.uint64)
    key = random_bits(seeds, 2, n_features) << 32 | feature
    key.sort(axis=1)
    return (key & 0xFFFFFFFF).astype(np.intp).T


def bootstrap_counts(seed: int, weight: Array) -> Array:
    """How often each row comes up, in as many draws as there are rows with weight."""
    rows = weight.nonzero()[0]
    chance = weight[rows] / weight.sum() if weight.dtype.kind == "f" else None
    drawn = np.random.default_rng(seed).choice(rows, len(rows), p=chance)
    return np.bincount(drawn, minlength=len(weight))
