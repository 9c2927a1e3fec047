"""What a node is like: its weight, its prediction and its impurity."""

from typing import NamedTuple

import numpy as np

from .nodes import Array, Nodes

# Gains closer than this share of the node's impurity are tied. Measuring against
# the impurity, and not the best gain, keeps ties at zero gain safe from rounding.
TIE = 1e-12


class Criterion(NamedTuple):
    name: str  # "gini", "entropy" or "squared_error"
    n_classes: int = 0  # none, in regression


class Summary(NamedTuple):
    weight: Array  # (nodes,)
    value: Array  # (nodes, classes) shares, or (nodes, 1) means
    impurity: Array  # (nodes,)
    is_mixed: Array  # (nodes,) whether there is anything left to separate


def summarise(nodes: Nodes, criterion: Criterion) -> Summary:
    if not criterion.n_classes:
        return summarise_numbers(nodes)
    n_classes = criterion.n_classes
    if n_classes == 2:
        counts = np.array([nodes.total(nodes.weighted(nodes.y == k)) for k in (0, 1)])
    else:
        cell = nodes.y.astype(np.intp) * len(nodes) + nodes.owner
        counts = np.bincount(cell, nodes.weight, n_classes * len(nodes))
        counts = counts.reshape(n_classes, len(nodes))
    weight = counts.sum(axis=0)
    p = counts / weight
    terms = p * (1 - p) if criterion.name == "gini" else 0.0 - weighted_log(p, 1.0)
    is_mixed = np.count_nonzero(counts, axis=0) > 1
    return Summary(weight, p.T, terms.sum(axis=0), is_mixed)


def summarise_numbers(nodes: Nodes) -> Summary:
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


def rescaled_target(nodes: Nodes) -> Array:
    """A numeric target moved and stretched to run from 0 to 1 in each node."""
    shifted = nodes.y - nodes.spread(np.minimum.reduceat(nodes.y, nodes.start))
    return shifted / nodes.spread(np.maximum.reduceat(shifted, nodes.start))


def weighted_log(count: Array, total: Array | float) -> Array:
    """count * log2(count / total), which is 0 where the count is."""
    return count * np.log2(np.maximum(count / total, 1e-300))
