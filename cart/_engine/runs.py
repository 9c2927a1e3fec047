"""Many short arrays held as one long one, so that one NumPy call works on them all."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

CELLS_PER_KEY = 8  # a table with more cells than this loses to a sort


def gather(values: Array, index: Array) -> Array:
    """values.flat[index], for indices known to be in range: "wrap" skips a check."""
    return values.take(index, mode="wrap")


def distinct(key: Array, n_keys: int) -> tuple[Array, Array]:
    """The distinct keys, which are below n_keys, and each key's place among them."""
    if n_keys > CELLS_PER_KEY * len(key):
        return np.unique(key, return_inverse=True)
    key = key.astype(np.intp, copy=False)
    is_held = np.bincount(key) > 0
    return is_held.nonzero()[0], (is_held.cumsum() - 1).take(key)


@dataclass
class Runs:
    """An array cut into runs: the first size[0] elements, then the next size[1]...

    >>> runs = Runs(np.array([2, 3]))
    >>> runs.total(np.array([1, 2, 10, 20, 30])).tolist()
    [3, 60]
    >>> runs.spread(np.array([7, 8])).tolist()
    [7, 7, 8, 8, 8]
    """

    size: Array  # never zero

    def __len__(self) -> int:
        return len(self.size)

    @cached_property
    def start(self) -> Array:
        """The position of each run's first element."""
        return self.size.cumsum() - self.size

    @property
    def last(self) -> Array:
        """The position of each run's last element."""
        return self.start + self.size - 1

    @cached_property
    def owner(self) -> Array:
        """The run of each element."""
        return self.spread(np.arange(len(self)))

    def owner_of(self, positions: Array) -> Array:
        """The same as owner[positions], and quicker when there are only a few."""
        return self.start.searchsorted(positions, "right") - 1

    def places(self) -> Array:
        """Each element's place in its own run, from 0."""
        starts = self.spread(self.start)
        return np.arange(len(starts)) - starts

    def spread(self, per_run: Array) -> Array:
        """Give each element its run's value."""
        return per_run.repeat(self.size, axis=-1)

    def total(self, per_element: Array) -> Array:
        """Add up each run's elements."""
        return np.add.reduceat(per_element, self.start, axis=-1)

    def accumulate(self, per_element: Array, totals: Array) -> Array:
        """Turn whole numbers into running sums that restart with each run, in place."""
        # Each run begins by taking away all that the one before it added.
        per_element[..., self.start[1:]] -= totals[..., :-1]
        return per_element.cumsum(axis=-1, dtype=per_element.dtype, out=per_element)


def runs_ending_at(last: Array) -> Runs:
    """The runs whose last elements are at these rising positions."""
    return Runs(np.diff(last, prepend=-1))
