"""Pool the entries that no cut will part, so that each pool is scored just once.

Most columns of a real table have few distinct values, and so few bins.
"""

from dataclasses import dataclass

import numpy as np

from .nodes import Array, Nodes, Runs, gather
from .sorting import in_order, sort_within_nodes
from .tally import Tally, add_up


@dataclass
class Bins(Runs):
    """A run of bins, by rising rank, for each node in each line of ranks.

    An *item* is one entry in one line. A run that begins with a bin of missing values
    comes again after all the others, with that bin moved to its end.
    """

    low: Array  # (bins,) the lowest rank in the bin
    high: Array  # (bins,)
    bin: Array  # (items,) leaving out the repeats
    entry: Array | None  # (items,), or None if each line lists the entries in turn

    def __post_init__(self) -> None:
        self.n_first_bins, start = len(self.low), Runs(self.size).start
        again = np.flatnonzero((self.low[start] == 0) & (self.size > 2))
        runs = Runs(self.size[again])
        shift = runs.spread(start[again] + 1 - runs.start)
        self.repeated = np.arange(len(shift)) + shift  # the bin that each repeat is of
        self.repeated[runs.start + runs.size - 1] = start[again]
        self.original = np.append(np.arange(len(self)), again)  # of each run
        self.size = self.size[self.original]
        self.low, self.high = self.with_repeats(self.low), self.with_repeats(self.high)

    def with_repeats(self, per_bin: Array) -> Array:
        if not len(self.repeated):
            return per_bin
        return np.concatenate([per_bin, per_bin.take(self.repeated, -1)], -1)

    def per_item(self, per_entry: Array) -> Array:
        if self.entry is None:
            return np.tile(per_entry, len(self.bin) // len(per_entry))
        return gather(per_entry, self.entry)

    def sums(self, per_item: Array | None) -> Array:
        """Add up a whole number over each bin's items, or count them."""
        return self.with_repeats(add_up(self.bin, per_item, self.n_first_bins))

    def sides(self, per_bin: Array, totals: Array) -> tuple[Array, Array]:
        """The totals on the left and the right of the cut after each bin."""
        left, right = self.accumulate(per_bin, totals), self.spread(totals)
        right -= left
        return left.astype(float, copy=False), right.astype(float, copy=False)


def by_table(rank: Array, nodes: Nodes, n_ranks: Array) -> Bins:
    """Tick off the ranks that each run holds, in a table with a cell for each."""
    first_cell = Runs(n_ranks.ravel()).start
    cell = nodes.spread(first_cell.reshape(n_ranks.shape))
    cell += rank
    is_held = np.zeros(n_ranks.sum(), bool)
    is_held[cell.ravel()] = True
    held = is_held.nonzero()[0]
    number = np.empty(len(is_held), np.intp)
    number[held] = np.arange(len(held))
    size = np.diff(held.searchsorted(first_cell), append=len(held))
    held -= first_cell.repeat(size)
    return Bins(size, held, held, gather(number, cell.ravel()), None)


def by_sorting(rank: Array, tally: Tally, n_ranks: int) -> Bins:
    """Sort the entries, and end a bin wherever a cut could be the best."""
    nodes = tally.nodes
    order = sort_within_nodes(rank, nodes, n_ranks)
    ascending, entry = in_order(rank, order), order.ravel()
    line_start = np.arange(0, rank.size, rank.shape[1])[:, None]
    last = (line_start + nodes.start + nodes.size - 1).ravel()
    is_end = np.append(ascending[:-1] != ascending[1:], True)
    has_limits = tally.min_weight is not None or (tally.min_rows > 1 and not rank.all())
    if tally.criterion.n_classes and not has_limits:
        # Gain is convex along a stretch of one class. So a cut inside the stretch
        # loses to one of its two neighbours, provided that both are allowed.
        is_cut = is_end & np.tile(tally.leaves_enough(), len(rank))
        label = gather(nodes.y, entry)
        is_inside = (label[1:-1] == label[2:]) & is_cut[:-2] & is_cut[2:]
        is_end[1:-1] &= ~is_inside | (ascending[1:-1] == 0)
    is_end[last] = True
    ends = is_end.nonzero()[0]
    bins = Runs(np.diff(ends, prepend=-1))
    size = np.diff(ends.searchsorted(last), prepend=-1)
    low, high = gather(ascending, ends + 1 - bins.size), gather(ascending, ends)
    return Bins(size, low, high, bins.owner, entry)
