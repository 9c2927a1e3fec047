"""Weakest-link pruning, for every alpha in one pass over the tree.

`plain.pruning_path` works out every link's strength again after each cut. Here each
split gets, once, the alpha at which it *collapses* into a leaf.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .runs import Array
from .tree import Tree

ALPHA_TIE = 1e-10  # alphas closer than this fraction differ only by rounding

# Splits that collapse together: minus their strength, their gain, and their number.
# The minus sign makes a heap, which gives the smallest first, give the strongest.
Group = tuple[float, float, int]


def collapse_alphas(tree: Tree) -> Array:
    """The alpha at which each split is pruned away. For a leaf, -inf."""
    splits = tree.is_split.nonzero()[0].tolist()
    left = tree.left.tolist()
    gain = tree.gain.tolist()
    alpha = np.full(len(left), -np.inf)
    groups_from: dict[int, list[Group]] = {}  # a heap for each node's branch
    for node in reversed(splits):  # so children come before their parents
        on_left = groups_from.pop(left[node], [])
        on_right = groups_from.pop(left[node] + 1, [])
        groups_from[node] = merged(on_left, on_right)
        alpha[node] = add_split(groups_from[node], gain[node])

    parent = tree.parent.tolist()
    for node in splits[1:]:  # a split goes with its parent, if not before
        alpha[node] = min(alpha[node], alpha[parent[node]])
    return alpha


def merged(one: list[Group], other: list[Group]) -> list[Group]:
    """Two heaps as one. Moving the smaller keeps a lopsided tree quick."""
    smaller, larger = (one, other) if len(one) <= len(other) else (other, one)
    for group in smaller:
        heapq.heappush(larger, group)
    return larger


def add_split(groups: list[Group], gain: float) -> float:
    """Add a split to the heap of the groups below it, and return its strength."""
    n_splits = 1
    # A stronger group cannot outlive the split above it, so it props it up.
    while groups and -groups[0][0] >= gain / n_splits:
        _, more_gain, more_splits = heapq.heappop(groups)
        gain += more_gain
        n_splits += more_splits
    strength = gain / n_splits
    heapq.heappush(groups, (-strength, gain, n_splits))
    return strength


def reach(alpha: Array | float) -> Array:
    """The strongest link that each alpha cuts. An alpha of 0 cuts none."""
    with_ties = np.multiply(alpha, 1 + ALPHA_TIE)
    return np.where(np.equal(alpha, 0), -1.0, with_ties)


def prune(tree: Tree, alpha: float) -> Tree:
    if alpha == 0:
        return tree
    return tree.cut_back(collapse_alphas(tree) > reach(alpha))


def pruning_path(tree: Tree) -> tuple[Array, Array]:
    """The alphas at which the tree shrinks, and its leaves' impurity at each."""
    is_split = tree.is_split
    collapse = collapse_alphas(tree)[is_split]
    alphas = [0.0]
    for alpha in np.sort(collapse).tolist():
        if alpha > alphas[-1] * (1 + ALPHA_TIE):
            alphas.append(alpha)

    step = reach(np.array(alphas)).searchsorted(collapse)  # at which each split goes
    # If no split gains anything, they all go after the last step, and lose nothing.
    gain_lost = np.bincount(step, tree.gain[is_split], len(alphas))[: len(alphas)]
    unpruned = (tree.impurity * tree.weight)[~is_split].sum() / tree.weight[0]
    return np.array(alphas), unpruned + gain_lost.cumsum()


class Leaves(NamedTuple):
    """Which nodes are the leaves at each step, as a tree is pruned by rising alphas."""

    begins: Array  # (nodes,) the step at which the node collapses into a leaf,
    ends: Array  # (nodes,) and the step at which its parent does
    n_steps: int

    @staticmethod
    def of(tree: Tree, alphas: Array) -> Leaves:
        begins = reach(alphas).searchsorted(collapse_alphas(tree))
        ends = np.append(begins, len(alphas))[tree.parent]  # the root's parent is -1
        return Leaves(begins, ends, len(alphas))

    @property
    def is_ever_leaf(self) -> Array:
        return self.begins < self.ends

    def part(self, nodes: Array) -> Leaves:
        return Leaves(self.begins[nodes], self.ends[nodes], self.n_steps)

    def windows(self, n_steps: int) -> Iterator[Leaves]:
        """So many steps at a time, each time numbered from 0."""
        for first in range(0, self.n_steps, n_steps):
            size = min(n_steps, self.n_steps - first)
            begins = (self.begins - first).clip(0, size)
            ends = (self.ends - first).clip(0, size)
            yield Leaves(begins, ends, size)

    def total(self, per_node: Array) -> Array:
        """For each step, add up per_node over the leaves."""
        return self.totals(per_node, np.zeros_like(self.begins), 1)[:, 0]

    def totals(self, per_node: Array, column: Array, n_columns: int) -> Array:
        """(steps, columns): the same, where each node counts only in its own column."""
        per_leaf = per_node * self.is_ever_leaf
        n_cells = (self.n_steps + 1) * n_columns
        change = np.bincount(self.begins * n_columns + column, per_leaf, n_cells)
        np.subtract.at(change, self.ends * n_columns + column, per_leaf)
        return change.reshape(-1, n_columns)[:-1].cumsum(axis=0)
