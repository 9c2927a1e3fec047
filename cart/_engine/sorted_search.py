"""Score the cut after every entry, by one sort and a running sum of residuals.

This is the search of chapter 4, and the quickest when most values differ. Its arrays
are (lines, entries).
"""

import numpy as np

from .criteria import TIE
from .cuts import Cuts
from .nodes import in_order, sort_within_nodes
from .runs import Array, gather
from .tally import Tally


class SortedSearch:
    """It is made once for some nodes, and then asked about a few lines at a time."""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.nodes = tally.nodes
        self.residual = tally.residual
        self.leaves_enough = tally.leaves_enough()
        self.node_weight = self.nodes.spread(tally.node_weight)

    def best_cuts(self, rank: Array, n_ranks: int, has_ties: bool) -> Cuts:
        """The cuts that tie for best in each node, by line and then by rank."""
        nodes, perfect = self.nodes, self.tally.perfect
        n_lines, n_entries = rank.shape
        order = sort_within_nodes(rank, nodes, n_ranks)
        is_cut = np.tile(self.leaves_enough, (n_lines, 1))
        if has_ties:  # equal values cannot be parted
            ascending = in_order(rank, order)
            is_cut.ravel()[:-1] &= ascending[:-1] != ascending[1:]
        score = self.scores(order, is_cut)

        # A node with no cut scores only -inf. A best of 0 keeps those from tying.
        best = np.maximum.reduceat(score.max(axis=0), nodes.start).clip(0)
        tied = np.flatnonzero(score >= nodes.spread(best - TIE * perfect))
        line = tied // n_entries
        line_start = line * n_entries
        node = nodes.owner.take(tied - line_start)
        return Cuts(
            relative_gain=score.take(tied) / perfect.take(node),
            node=node,
            line=line,
            below=rank.take(line_start + order.take(tied)),
            above=rank.take(line_start + order.take(tied + 1)),
            missing_right=np.zeros(len(tied), bool),
        )

    def scores(self, order: Array, is_cut: Array) -> Array:
        running = gather(self.residual, order)
        running.cumsum(axis=1, out=running)
        score = running.astype(float, copy=False)
        score *= score
        with np.errstate(invalid="ignore"):  # 0/0 after each node's last entry
            score /= self.size_products(order)
        score.ravel()[np.flatnonzero(~is_cut)] = -np.inf
        return score

    def size_products(self, order: Array) -> Array:
        """n_left * n_right at every cut, where n is a weight."""
        if self.tally.weight is None:
            n_left = self.nodes.n_left  # the same in every line
        else:
            weight = gather(self.tally.weight, order)
            n_left = self.nodes.accumulate(weight, self.tally.node_weight)
        product = (self.node_weight - n_left).astype(float, copy=False)
        product *= n_left
        return product
