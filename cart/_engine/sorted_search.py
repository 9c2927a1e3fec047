"""Score the cut after every entry, by one sort and a running sum of residuals.

This is the search of chapter 4, and the quickest when most values differ. Arrays
are (lines, entries), with a line for each view of a feature.
"""

import numpy as np

from .criteria import TIE
from .cuts import Cuts
from .nodes import Array, gather
from .sorting import in_order, sort_within_nodes
from .tally import Tally


class SortedSearch:
    def __init__(self, tally: Tally) -> None:
        self.tally, self.nodes, self.residual = tally, tally.nodes, tally.residual
        self.allowed = tally.leaves_enough()
        self.whole = self.nodes.spread(tally.node_weight)

    def size_products(self, order: Array) -> Array:
        """n_left * n_right at every cut, where n is a weight."""
        left, weight = self.nodes.n_left, self.tally.weight
        if weight is not None:
            left = self.nodes.accumulate(gather(weight, order), self.tally.node_weight)
        product = (self.whole - left).astype(float, copy=False)
        product *= left
        return product

    def scores(self, order: Array, is_cut: Array) -> Array:
        running = gather(self.residual, order)
        score = running.cumsum(axis=1, out=running).astype(float, copy=False)
        score *= score
        with np.errstate(invalid="ignore"):  # 0/0 after each node's last entry
            score /= self.size_products(order)
        score.ravel()[np.flatnonzero(~is_cut)] = -np.inf
        return score

    def best_cuts(self, rank: Array, n_ranks: int, has_ties: np.bool_) -> Cuts:
        """The cuts that tie for best in each node, by line and then by rank."""
        nodes, perfect = self.nodes, self.tally.perfect
        is_cut = np.tile(self.allowed, (len(rank), 1))
        order = sort_within_nodes(rank, nodes, n_ranks)
        if has_ties:  # equal values cannot be parted
            ascending = in_order(rank, order)
            is_cut.ravel()[:-1] &= ascending[:-1] != ascending[1:]
        score = self.scores(order, is_cut)

        best = np.maximum.reduceat(score.max(axis=0), nodes.start).clip(0)
        at = np.flatnonzero(score >= nodes.spread(best - TIE * perfect))
        line = at // rank.shape[1]
        position = at - line * rank.shape[1]
        node = nodes.owner.take(position)
        below, above = (rank.take(at - position + order.take(i)) for i in (at, at + 1))
        share = score.take(at) / perfect.take(node)
        return Cuts(share, node, line, below, above, np.zeros(len(at), bool))
