"""Bins for a table in which most cells hold their feature's *usual* value, often zero.

Counts of words and one-hot columns are like that. Only the unusual items are looked at.
The usual ones of a node and line make one bin, whose sums are the node's less those of
the other bins. All the sums are exact, so the trees are the same as by any other bins.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .binned_search import Bins
from .nodes import Nodes, radix_sort
from .runs import Array, Runs, distinct, gather, runs_ending_at

# These change only the speed.
SAMPLE_ROWS = 64  # about this many tell whether a table is sparse
MOST_UNUSUAL = 0.125  # of the cells. With more, it is quicker to look at them all
MOST_COUNTS = 1  # for each cell of X, in a table of every class in every bin


class Items(NamedTuple):
    """Some unusual items. Every field has an element for each."""

    line: Array
    entry: Array
    rank: Array


class Sparse:
    """Each feature's usual rank, and a list of the other cells, row by row."""

    def __init__(self, rank: Array, n_ranks: Array, usual: Array) -> None:
        self.n_ranks = n_ranks
        self.usual = usual
        n_rows = rank.shape[1]
        feature, row = np.divmod(np.flatnonzero(rank != usual[:, None]), n_rows)
        by_row = radix_sort(row, n_rows)
        self.feature = feature[by_row]
        self.rank = rank[feature, row][by_row]
        self.n_in_row = np.bincount(row, minlength=n_rows)
        self.row_start = self.n_in_row.cumsum() - self.n_in_row
        self.cells_per_row = len(row) / n_rows

    @classmethod
    def of(cls, rank: Array, n_ranks: Array, n_classes: int) -> Sparse | None:
        """The list for (features, rows) ranks, or None if it would not pay."""
        step = max(1, rank.shape[1] // SAMPLE_ROWS)
        sample = np.sort(rank[:, ::step], axis=1)
        usual = sample[:, sample.shape[1] // 2]  # what most rows have is the median
        share = np.mean(sample != usual[:, None])
        pays = share <= MOST_UNUSUAL and share * n_classes <= MOST_COUNTS
        return cls(rank, n_ranks, usual) if pays else None

    def bins(self, nodes: Nodes, feature: Array) -> SparseBins:
        """The bins of (lines, nodes) features, or of (lines, 1) for all in order."""
        items = self.items(nodes)
        if len(feature) < len(self.usual):
            items = in_hand(items, nodes, feature, len(self.usual))
        n_ranks = self.n_ranks[feature].max(axis=1)
        return pool(items, nodes, self.usual[feature], n_ranks)

    def items(self, nodes: Nodes) -> Items:
        """The unusual items, with a line for every feature."""
        entries = Runs(self.n_in_row[nodes.rows])
        shift = self.row_start[nodes.rows] - entries.start
        cell = entries.spread(shift) + np.arange(len(entries.owner))
        return Items(gather(self.feature, cell), entries.owner, gather(self.rank, cell))


def in_hand(items: Items, nodes: Nodes, hand: Array, n_features: int) -> Items:
    """Keep the items of each node's own hand, and number their lines as it does."""
    n_lines = len(hand)
    line_of = np.full((len(nodes), n_features), n_lines, np.min_scalar_type(n_lines))
    line_of[np.arange(len(nodes)), hand] = np.arange(n_lines)[:, None]
    line = gather(line_of, gather(nodes.owner * n_features, items.entry) + items.line)
    kept = np.flatnonzero(line < n_lines)
    return Items(line[kept].astype(np.intp), items.entry[kept], items.rank[kept])


@dataclass
class SparseBins(Bins):
    """Runs for only the nodes and lines that have an unusual item, node by node."""

    line: Array  # (runs,) among the originals
    node: Array  # (runs,) likewise
    usual_run: Array  # the runs that have usual items too,
    usual_bin: Array  # and the bin of those, none of which is listed

    lists_every_item = False

    def lines_and_nodes(self, n_nodes: int) -> tuple[Array, Array]:
        return self.line[self.source_run], self.node[self.source_run]

    def completed(self, per_original: Array, per_node: Array) -> Array:
        originals = Runs(self.size[: len(self.node)])
        listed = originals.total(per_original).take(self.usual_run, axis=-1)
        whole = per_node.take(self.node[self.usual_run], axis=-1)
        per_original[..., self.usual_bin] = whole - listed
        return self.with_copies(per_original)


def pool(items: Items, nodes: Nodes, usual: Array, n_ranks: Array) -> SparseBins:
    """Pool the items, given (lines, nodes) or (lines, 1) usual ranks."""
    # A key sorts by node, then by line, then by rank.
    line_key = Runs(n_ranks).start
    keys_per_node = np.int64(n_ranks.sum())
    item_node = gather(nodes.owner, items.entry)
    item_key = item_node * keys_per_node + gather(line_key, items.line) + items.rank
    key, item_bin = distinct(item_key, len(nodes) * int(keys_per_node))

    example = np.empty(len(key), np.intp)  # any one item of each bin
    example[item_bin] = np.arange(len(item_bin))
    rank = items.rank[example].astype(np.intp)
    run_key = key - rank
    runs = runs_ending_at(np.flatnonzero(np.diff(run_key, append=-1)))
    line = items.line[example[runs.start]]
    node = item_node[example[runs.start]]

    # Put in a bin for the usual rank, wherever some entries are not yet in a bin.
    has_usual = runs.total(np.bincount(item_bin)) < nodes.size[node]
    usual_rank = np.broadcast_to(usual, (len(usual), len(nodes)))[line, node]
    is_after_usual = runs.spread(has_usual) & (rank > runs.spread(usual_rank))
    n_earlier = has_usual.cumsum() - has_usual  # usual bins, in the runs before each
    moved = np.arange(len(key)) + runs.spread(n_earlier) + is_after_usual
    size = runs.size + has_usual
    bin_rank = usual_rank.repeat(size).astype(np.intp)
    bin_rank[moved] = rank
    is_usual = np.ones(len(bin_rank), bool)
    is_usual[moved] = False

    return SparseBins(
        size=size,
        low=bin_rank,
        high=bin_rank,
        bin=gather(moved, item_bin),
        entry=items.entry,
        line=line,
        node=node,
        usual_run=has_usual.nonzero()[0],
        usual_bin=is_usual.nonzero()[0],
    )
