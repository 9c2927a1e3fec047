"""Each feature as ranks, so that the entries of a node can be sorted as integers.

A numeric feature has one view. A categorical feature is ranked afresh in each node, by
the mean target of its categories. With more than two classes it has such a view for
each class, or past MOST_MEAN_VIEWS, for each of that many of the node's heaviest
classes. With missing values it has one more, which asks only "missing or not".
"""

from dataclasses import replace

import numpy as np

from .cuts import MISSING
from .nodes import Nodes, line_starts
from .runs import Array, Runs, distinct, gather
from .sparse import Sparse

EXTRA_RANKS = 2  # beside a feature's categories: for missing values, and unseen ones
# The ranks of the view "missing or not". Ties between views go to the lower cut, so a
# change here would change some trees.
KNOWN_IN_VIEW, MISSING_IN_VIEW = 2, 3
MEAN_DIGITS = 12  # categories whose means agree this far are tied
MOST_MEAN_VIEWS = 32  # each view costs as much to search as a whole feature does

N_BYTE_VALUES = 256
# These two change only the speed.
MOST_NONZERO = 0.25  # of any column, for it to pay to rank them without their zeros
FEW_ENTRIES = 64  # with under 1 in so many of the rows, copying a feature is wasteful


class Features:
    """X, ranked once for all nodes and all trees.

    A category's rank is its code plus one, and the last rank of a categorical feature
    is left free for categories that training did not see.
    """

    def __init__(self, X: Array, is_categorical: Array, n_classes: int) -> None:
        self.is_categorical = is_categorical
        self.n_classes = n_classes
        self.n_mean_views = min(n_classes, MOST_MEAN_VIEWS) if n_classes > 2 else 1

        rank, values, n_distinct = dense_ranks(X)
        codes = np.nan_to_num(X[:, is_categorical].T, nan=-1)
        # At least two, which leaves room for the ranks of "missing or not".
        n_categories = codes.max(axis=1, initial=1) + 1
        self.n_ranks = n_distinct + 1
        self.n_ranks[is_categorical] = n_categories + EXTRA_RANKS
        smallest_type = np.min_scalar_type(self.n_ranks.max())
        self.rank = rank.astype(smallest_type, copy=False)  # (features, rows)
        self.rank[is_categorical] = codes + 1
        self.has_missing = self.rank.min(axis=1) == MISSING
        self.has_ties = is_categorical | (n_distinct < len(X))

        # Each numeric feature's distinct values, then codes for all the categorical.
        n_codes = self.n_ranks[is_categorical].max(initial=1)
        self.values = np.append(values, np.arange(n_codes))
        self.first_value = np.where(is_categorical, len(values), Runs(n_distinct).start)

        self.sparse = None
        if not is_categorical.any():  # whose ranks change from node to node
            self.sparse = Sparse.of(self.rank, self.n_ranks, n_classes)

    def value(self, feature: Array, rank: Array) -> Array:
        """The value that has each rank, or NaN for missing."""
        found = self.values.take(self.first_value[feature] + rank - 1, mode="clip")
        return np.where(rank != MISSING, found, np.nan)

    def views(self, hand: Array) -> tuple[Array, Array]:
        """Give each place in a hand as many lines as any node's feature there needs.

        Returns each line's place in the hand, and the number of its view.
        """
        if not self.is_categorical.any():
            return np.arange(len(hand)), np.zeros(len(hand), np.intp)
        if_categorical = self.n_mean_views + self.has_missing[hand]
        n_views = np.where(self.is_categorical[hand], if_categorical, 1)
        lines = Runs(n_views.max(axis=1))
        return lines.owner, lines.places()

    def ranks(self, nodes: Nodes, feature: Array) -> Array:
        """(lines, entries) ranks of (lines, nodes) features, or of (lines, 1)."""
        n_rows = self.rank.shape[1]
        is_shared = feature.shape[1] == 1
        if is_shared and len(nodes.rows) * FEW_ENTRIES > n_rows:
            return self.rank[feature[:, 0]].take(nodes.rows, axis=1, mode="wrap")
        feature_start = feature * np.full(len(nodes), n_rows)  # (lines, nodes)
        position = nodes.spread(feature_start)
        position += nodes.rows
        return gather(self.rank, position)

    def viewed(self, nodes: Nodes, feature: Array, view: Array) -> Array:
        """Like `ranks`, but with categories ranked as they are in the given views."""
        rank = self.ranks(nodes, feature)
        is_categorical = self.is_categorical[feature]
        if self.n_classes > MOST_MEAN_VIEWS and is_categorical.any():
            nodes = with_heaviest_class_first(nodes)
        for line in np.flatnonzero(is_categorical.any(axis=1)):
            has_categories, number, _ = np.broadcast_arrays(
                is_categorical[line], view[line], nodes.size
            )
            self._rerank(rank[line], nodes, has_categories, number)
        return rank

    def _rerank(
        self, rank: Array, nodes: Nodes, has_categories: Array, view: Array
    ) -> None:
        """Change one line of ranks in place, in the nodes where it has categories."""
        by_mean = has_categories & (view < self.n_mean_views)
        by_missing = has_categories & ~by_mean
        if by_missing.any():
            entries = nodes.spread(by_missing)
            is_missing = rank[entries] == MISSING
            rank[entries] = np.where(is_missing, MISSING_IN_VIEW, KNOWN_IN_VIEW)
        if by_mean.any():
            entries = nodes.spread(by_mean)
            chosen = nodes.select(by_mean)
            target = self._target(chosen, view[by_mean])
            rank[entries] = rank_by_mean(chosen, rank[entries], target)

    def _target(self, nodes: Nodes, view: Array) -> Array:
        """The number whose mean ranks the categories, in each node's view."""
        if not self.n_classes:
            return nodes.rescaled_target()
        if self.n_classes <= 2:
            return nodes.y
        return nodes.y == nodes.spread(view)  # view k sets class k against the rest


def dense_ranks(X: Array) -> tuple[Array, Array, Array]:
    """(features, rows) ranks from 1; all distinct values; how many each feature has."""
    is_nonzero = X != 0
    if is_nonzero.sum(axis=0).max() < MOST_NONZERO * len(X):
        return ranks_of_nonzeros(X, is_nonzero)
    return ranks_of_columns(np.ascontiguousarray(X.T))


def ranks_of_nonzeros(X: Array, is_nonzero: Array) -> tuple[Array, Array, Array]:
    """Rank shorter columns, which have all the other values but few of the zeros."""
    feature, row = np.divmod(np.flatnonzero(is_nonzero.T), len(X))
    place = np.arange(len(row)) - feature.searchsorted(feature)
    short = np.zeros((X.shape[1], place.max(initial=0) + 2))  # each ends in a zero
    short[feature, place] = X[row, feature]
    short_rank, values, n_distinct = ranks_of_columns(short)
    rank = short_rank[:, -1:].repeat(len(X), axis=1)
    rank[feature, row] = short_rank[feature, place]
    return rank, values, n_distinct


def ranks_of_columns(columns: Array) -> tuple[Array, Array, Array]:
    with np.errstate(invalid="ignore"):
        as_bytes = columns.astype(np.uint8)
    if (as_bytes == columns).all():
        return ranks_by_table(as_bytes)
    return ranks_by_sorting(columns)


def ranks_by_table(columns: Array) -> tuple[Array, Array, Array]:
    """Pixels and codes can be ticked off in a table, with no sort."""
    is_seen = np.zeros((len(columns), N_BYTE_VALUES), bool)
    cell = columns + line_starts(is_seen)
    is_seen.ravel()[cell] = True
    rank = is_seen.cumsum(axis=1, dtype=np.uint16).take(cell)
    _, values = is_seen.nonzero()
    return rank, values.astype(float), is_seen.sum(axis=1)


def ranks_by_sorting(columns: Array) -> tuple[Array, Array, Array]:
    order = columns.argsort(axis=1)
    order += line_starts(columns)
    ascending = columns.take(order)
    is_known = ~np.isnan(ascending)
    is_new = is_known.copy()
    is_new[:, 1:] &= ascending[:, 1:] != ascending[:, :-1]
    n_distinct = is_new.sum(axis=1)
    rank = np.empty(columns.shape, np.min_scalar_type(n_distinct.max() + 1))
    # A rank is the count of distinct values so far, or 0 for a missing value.
    rank.ravel()[order] = is_new.cumsum(axis=1, dtype=rank.dtype) * is_known
    return rank, ascending[is_new], n_distinct


def rank_by_mean(nodes: Nodes, category: Array, target: Array) -> Array:
    """For each entry, its category's rank in its node, by rising mean target."""
    node, group = group_by_category(nodes, category)
    mean = np.bincount(group, nodes.weighted(target)) / np.bincount(group, nodes.weight)
    return rank_in_node(node, mean).take(group)


def rank_in_node(node: Array, mean: Array) -> Array:
    """Each group's rank in its node, from 1. The groups are listed node by node."""
    # Rounded, equal means stay in category order whatever the order of the rows.
    order = np.lexsort((mean.round(MEAN_DIGITS), node))
    first_in_node = node.searchsorted(node)
    rank = np.empty_like(order)
    rank[order] = np.arange(1, len(order) + 1) - first_in_node
    return rank


def group_by_category(nodes: Nodes, category: Array) -> tuple[Array, Array]:
    """Group entries by node and category: each group's node, and each entry's group."""
    n_categories = int(category.max()) + 1
    cell = nodes.owner.astype(np.int64) * n_categories + category
    held, group = distinct(cell, len(nodes) * n_categories)
    return held // n_categories, group


def with_heaviest_class_first(nodes: Nodes) -> Nodes:
    """Number each node's classes from 0, by falling weight. Equals keep their order."""
    node, group = group_by_category(nodes, nodes.y)
    share = np.bincount(group, nodes.weight) / nodes.node_weight[node]
    return replace(nodes, y=rank_in_node(node, -share).take(group) - 1)
