"""The training rows of many nodes, laid end to end, and sorted within each node."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from .runs import Array, Runs, gather


@dataclass
class Nodes(Runs):
    """A run of entries for each node."""

    rows: Array  # (entries,) row numbers in X
    y: Array  # (entries,)
    weight: Array | None  # (entries,) bootstrap counts, floats, or None for all 1

    @cached_property
    def n_left(self) -> Array:
        """How many entries of its node a cut after each position sends left."""
        return np.arange(1, len(self.rows) + 1) - self.spread(self.start)

    @cached_property
    def node_weight(self) -> Array:
        return self.size if self.weight is None else self.total(self.weight)

    def weighted(self, per_entry: Array) -> Array:
        return per_entry if self.weight is None else per_entry * self.weight

    def rescaled_target(self) -> Array:
        """A numeric target, moved and stretched to run from 0 to 1 in each node."""
        lowest = np.minimum.reduceat(self.y, self.start)
        shifted = self.y - self.spread(lowest)
        highest = np.maximum.reduceat(shifted, self.start)
        return shifted / self.spread(highest)

    def select(self, keep: Array) -> Nodes:
        """The nodes where `keep` is true."""
        if keep.all():
            return self
        entries = self.spread(keep).nonzero()[0]
        return self._take(self.size[keep], entries)

    def repeated(self, n_times: int) -> Nodes:
        """All the nodes, and then all of them again."""
        entries = np.tile(np.arange(len(self.rows)), n_times)
        return self._take(np.tile(self.size, n_times), entries)

    def children(self, goes_right: Array) -> Nodes:
        """Every node's left child, then every node's right child."""
        left = np.flatnonzero(~goes_right)
        right = np.flatnonzero(goes_right)
        n_right = self.total(goes_right)
        size = np.concatenate([self.size - n_right, n_right])
        return self._take(size, np.concatenate([left, right]))

    def groups(self, n_entries: int) -> Iterator[tuple[slice, Nodes]]:
        """Neighbouring nodes, about n_entries at a time. A larger node is alone."""
        window = self.start // n_entries
        begins_group = window[1:] != window[:-1]
        begins_group |= self.size[1:] > n_entries
        edges = [0, *(begins_group.nonzero()[0] + 1), len(self)]
        for first, stop in pairwise(edges):
            end = self.start[stop - 1] + self.size[stop - 1]
            entries = slice(self.start[first], end)
            yield slice(first, stop), self._take(self.size[first:stop], entries)

    def _take(self, size: Array, entries: Array | slice) -> Nodes:
        def part(per_entry: Array) -> Array:
            if isinstance(entries, slice):
                return per_entry[entries]  # which makes no copy
            return gather(per_entry, entries)

        weight = None if self.weight is None else part(self.weight)
        return Nodes(size, part(self.rows), part(self.y), weight)


def roots(y: Array, weights: Sequence[Array] | None) -> Nodes:
    """A root for each tree's row weights, or one root with every row if there are none.

    A row of weight 0 is left out.
    """
    if weights is None:
        return Nodes(np.array([len(y)]), np.arange(len(y)), y, None)
    rows_by_tree = [np.flatnonzero(weight) for weight in weights]
    size = np.array([len(rows) for rows in rows_by_tree])
    rows = np.concatenate(rows_by_tree)
    kept = [w[mine] for w, mine in zip(weights, rows_by_tree, strict=True)]
    return Nodes(size, rows, y[rows], np.concatenate(kept))


# Sort the entries of many nodes at once, by node and then by rank.
#
# NumPy's quicksort would save about a tenth on some CPUs, but is several times slower
# on others, such as AMD's Zen 4. A radix sort takes about as long on all of them.

PIECE_BITS = 16  # NumPy sorts integers of up to this size by counting


def sort_within_nodes(rank: Array, nodes: Nodes, n_ranks: int) -> Array:
    """The order that sorts each line of ranks, by node and then by rank."""
    n_keys = len(nodes) * n_ranks
    node_key = np.arange(0, n_keys, n_ranks, dtype=np.min_scalar_type(n_keys))
    key = rank + nodes.spread(node_key)
    return radix_sort(key, n_keys)


def radix_sort(key: Array, n_keys: int) -> Array:
    """Cut keys below n_keys into 16-bit pieces, which NumPy sorts by counting."""
    pieces = []
    for shift in range(0, n_keys.bit_length(), PIECE_BITS):
        fits_byte = n_keys >> shift < 256  # which halves the work
        pieces.append((key >> shift).astype(np.uint8 if fits_byte else np.uint16))
    return np.lexsort(pieces)


def line_starts(lines: Array) -> Array:
    """(lines, 1): where each line would begin if the array were flat."""
    return np.arange(0, lines.size, lines.shape[1])[:, None]


def in_order(lines: Array, order: Array) -> Array:
    """Each line in that line's order, all as one flat array."""
    return gather(lines, order + line_starts(lines)).ravel()
