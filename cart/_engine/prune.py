"""Weakest-link pruning, for every alpha in one pass over the tree."""

import heapq

import numpy as np

from .nodes import Array
from .tree import Tree

ALPHA_TIE = 1e-10  # alphas closer than this fraction differ only by rounding


def collapse_alphas(tree: Tree) -> Array:
    """The alpha at which each split is pruned away. For a leaf, -inf."""
    splits = tree.is_split.nonzero()[0].tolist()
    left, own_gain = tree.left.tolist(), tree.gain.tolist()
    alpha = np.full(len(left), -np.inf)
    # Below each node, the groups of splits that fall together, strongest first,
    # as a heap of (-strength, gain, number of splits).
    below: dict[int, list[tuple[float, float, int]]] = {}
    for node in reversed(splits):
        few, groups = sorted((below.pop(left[node] + i, []) for i in (0, 1)), key=len)
        for group in few:
            heapq.heappush(groups, group)
        gain, count = own_gain[node], 1
        # A stronger group cannot outlive the split above it, so it props it up.
        while groups and -groups[0][0] >= gain / count:
            _, more_gain, more = heapq.heappop(groups)
            gain, count = gain + more_gain, count + more
        heapq.heappush(groups, (-gain / count, gain, count))
        alpha[node], below[node] = gain / count, groups
    parent = tree.parent.tolist()
    for node in splits[1:]:
        alpha[node] = min(alpha[node], alpha[parent[node]])
    return alpha


def reach(alpha: Array | float) -> Array:
    """The strongest link that each alpha cuts. An alpha of 0 cuts none."""
    return np.where(np.equal(alpha, 0), -1.0, np.multiply(alpha, 1 + ALPHA_TIE))


def prune(tree: Tree, alpha: float) -> Tree:
    return tree.cut_back(collapse_alphas(tree) > reach(alpha)) if alpha else tree


def pruning_path(tree: Tree) -> tuple[Array, Array]:
    """The alphas at which the tree shrinks, and its leaves' impurity at each."""
    collapse, is_split = collapse_alphas(tree), tree.is_split
    alphas = [0.0]
    for alpha in np.sort(collapse[is_split]).tolist():
        if alpha > alphas[-1] * (1 + ALPHA_TIE):
            alphas.append(alpha)
    step = reach(np.array(alphas)).searchsorted(collapse[is_split])
    lost = np.bincount(step, tree.gain[is_split], len(alphas))[: len(alphas)]
    full = (tree.impurity * tree.weight)[~is_split].sum() / tree.weight[0]
    return np.array(alphas), full + lost.cumsum()


def sum_over_leaves(tree: Tree, per_node: Array, alphas: Array) -> Array:
    """For each of the rising alphas, add up per_node over the pruned tree's leaves."""
    # A node is a leaf from its own collapse until its parent's.
    begins = reach(alphas).searchsorted(collapse_alphas(tree))
    ends = np.append(begins, len(alphas))[tree.parent]
    n = len(alphas) + 1
    change = np.bincount(begins, per_node, n) - np.bincount(ends, per_node, n)
    return change.cumsum()[:-1]
