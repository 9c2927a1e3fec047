"""The training rows of many nodes, laid end to end."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def gather(values: Array, index: Array) -> Array:
    """values.flat[index], for indices known to be in range: "wrap" skips a check."""
    return values.take(index, mode="wrap")


@dataclass
class Runs:
    """An array cut into runs: the first size[0] items, then the next size[1]..."""

    size: Array  # never zero

    def __len__(self) -> int:
        return len(self.size)

    @cached_property
    def start(self) -> Array:
        """The first item of each run."""
        return self.size.cumsum() - self.size

    @cached_property
    def owner(self) -> Array:
        """The run of each item."""
        return self.spread(np.arange(len(self)))

    def spread(self, per_run: Array) -> Array:
        """Give each item its run's value."""
        return per_run.repeat(self.size, axis=-1)

    def total(self, per_item: Array) -> Array:
        """Add up each run's items."""
        return np.add.reduceat(per_item, self.start, axis=-1)

    def accumulate(self, per_item: Array, totals: Array) -> Array:
        """Turn whole numbers into running sums that restart with each run, in place."""
        per_item[..., self.start[1:]] -= totals[..., :-1]
        return per_item.cumsum(axis=-1, dtype=per_item.dtype, out=per_item)


@dataclass
class Nodes(Runs):
    """A run of entries for each node. An entry is one training row in one node."""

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

    def select(self, keep: Array) -> Nodes:
        """The nodes where `keep` is true."""
        if keep.all():
            return self
        return self._take(self.size[keep], self.spread(keep).nonzero()[0])

    def repeated(self, n_times: int) -> Nodes:
        """All the nodes, and then all of them again."""
        entries = np.tile(np.arange(len(self.rows)), n_times)
        return self._take(np.tile(self.size, n_times), entries)

    def children(self, goes_right: Array) -> Nodes:
        """Every node's left child, then every node's right child."""
        left, right = (~goes_right).nonzero()[0], goes_right.nonzero()[0]
        n_right = self.total(goes_right)
        size = np.concatenate([self.size - n_right, n_right])
        return self._take(size, np.concatenate([left, right]))

    def groups(self, n_entries: int) -> Iterator[tuple[slice, Nodes]]:
        """Runs of whole nodes, of about n_entries each. A larger node is alone."""
        window = self.start // n_entries
        begins = (window[1:] != window[:-1]) | (self.size[1:] > n_entries)
        for a, b in pairwise([0, *(begins.nonzero()[0] + 1), len(self)]):
            entries = slice(self.start[a], self.start[b - 1] + self.size[b - 1])
            yield slice(a, b), self._take(self.size[a:b], entries)

    def _take(self, size: Array, entries: Array | slice) -> Nodes:
        def part(a: Array) -> Array:
            return a[entries] if isinstance(entries, slice) else gather(a, entries)

        weight = None if self.weight is None else part(self.weight)
        return Nodes(size, part(self.rows), part(self.y), weight)
