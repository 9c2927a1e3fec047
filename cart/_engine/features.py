"""Each feature as ranks, so that the rows of a node can be lined up as integers.

A *view* of a feature is one way to line them up. A numeric feature has one view. A
categorical feature is ranked afresh in each node by the mean target of its
categories. With more than two classes it has such a view for each class, and with
missing values it has one more, which asks only "missing or not".
"""

import numpy as np

from .criteria import rescaled_target
from .nodes import Array, Nodes, Runs, gather


class Features:
    """X, ranked once for all nodes and all trees.

    Rank 0 means missing. A category's rank is its code plus one, and the last rank
    of a categorical feature is left free for categories that training did not see.
    """

    def __init__(self, X: Array, is_categorical: Array, n_classes: int) -> None:
        self.is_categorical = is_categorical
        self.n_classes = n_classes
        rank, values, n_distinct = dense_ranks(X)
        codes = np.nan_to_num(X[:, is_categorical].T, nan=-1)
        self.n_ranks = n_distinct + 1
        self.n_ranks[is_categorical] = codes.max(axis=1, initial=1) + 3
        self.rank = rank.astype(np.min_scalar_type(self.n_ranks.max()), copy=False)
        self.rank[is_categorical] = codes + 1
        self.has_missing = self.rank.min(axis=1) == 0
        self.has_ties = is_categorical | (n_distinct < len(X))

        n_codes = self.n_ranks[is_categorical].max(initial=1)
        self.values = np.append(values, np.arange(n_codes))
        self.first_value = np.where(is_categorical, len(values), Runs(n_distinct).start)
        self.n_mean_views = n_classes if n_classes > 2 else 1

    def views(self, drawn: Array) -> tuple[Array, Array]:
        """Give each line of drawn features as many views as any of them needs.

        Returns the line that each view is of, and its number among that line's.
        """
        if not self.is_categorical.any():
            return np.arange(len(drawn)), np.zeros(len(drawn), np.intp)
        needed = self.n_mean_views + self.has_missing[drawn]
        lines = Runs(np.where(self.is_categorical[drawn], needed, 1).max(axis=1))
        return lines.owner, np.arange(len(lines.owner)) - lines.spread(lines.start)

    def ranks(self, nodes: Nodes, feature: Array) -> Array:
        """(lines, entries) ranks of (lines, nodes) features, or of (lines, 1)."""
        n_rows = self.rank.shape[1]
        if feature.shape[1] == 1 and len(nodes.rows) * 64 > n_rows:
            return self.rank[feature[:, 0]].take(nodes.rows, axis=1, mode="wrap")
        index = nodes.spread(feature * np.full(len(nodes), n_rows))
        index += nodes.rows
        return gather(self.rank, index)

    def viewed(self, nodes: Nodes, feature: Array, view: Array) -> Array:
        """Like `ranks`, but with categories ranked as they are in the given views."""
        rank, is_categorical = self.ranks(nodes, feature), self.is_categorical[feature]
        for line in np.flatnonzero(is_categorical.any(axis=1)):
            mine, number, _ = np.broadcast_arrays(
                is_categorical[line], view[line], nodes.size
            )
            by_mean = mine & (number < self.n_mean_views)
            if (by_gap := mine & ~by_mean).any():
                entries = nodes.spread(by_gap)
                rank[line, entries] = np.where(rank[line, entries] == 0, 3, 2)
            if by_mean.any():
                entries, chosen = nodes.spread(by_mean), nodes.select(by_mean)
                target = chosen.y if self.n_classes else rescaled_target(chosen)
                if self.n_classes > 2:
                    target = target == chosen.spread(number[by_mean])
                rank[line, entries] = rank_by_mean(chosen, rank[line, entries], target)
        return rank

    def value(self, feature: Array, rank: Array) -> Array:
        """The value that has each rank, or NaN for missing."""
        found = self.values.take(self.first_value[feature] + rank - 1, mode="clip")
        return np.where(rank > 0, found, np.nan)


def dense_ranks(X: Array) -> tuple[Array, Array, Array]:
    """(features, rows) ranks from 1; all distinct values; how many each feature has."""
    columns = np.ascontiguousarray(X.T)
    with np.errstate(invalid="ignore"):
        small = columns.astype(np.uint8)
    if (small == columns).all():  # pixels and codes can be ticked off, with no sort
        cell = small + np.arange(0, 256 * len(columns), 256)[:, None]
        is_seen = np.zeros((len(columns), 256), bool)
        is_seen.ravel()[cell] = True
        rank = is_seen.cumsum(axis=1, dtype=np.uint16).take(cell)
        return rank, is_seen.nonzero()[1].astype(float), is_seen.sum(axis=1)
    order = columns.argsort(axis=1)
    order += np.arange(0, X.size, len(X))[:, None]
    ascending = columns.take(order)
    is_known = ~np.isnan(ascending)
    is_new = is_known.copy()
    is_new[:, 1:] &= ascending[:, 1:] != ascending[:, :-1]
    n_distinct = is_new.sum(axis=1)
    rank = np.empty(columns.shape, np.min_scalar_type(n_distinct.max() + 1))
    rank.ravel()[order] = is_new.cumsum(axis=1, dtype=rank.dtype) * is_known
    return rank, ascending[is_new], n_distinct


def rank_by_mean(nodes: Nodes, category: Array, target: Array) -> Array:
    """For each entry, its category's rank in its node, by rising mean target."""
    n_categories = int(category.max()) + 1
    pair = nodes.owner.astype(np.int64) * n_categories + category
    if len(nodes) * n_categories <= 8 * len(pair):  # a table is quicker than a sort
        pair = pair.astype(np.intp, copy=False)
        is_present = np.bincount(pair) > 0
        pairs, group = is_present.nonzero()[0], (is_present.cumsum() - 1).take(pair)
    else:
        pairs, group = np.unique(pair, return_inverse=True)
    mean = np.bincount(group, nodes.weighted(target)) / np.bincount(group, nodes.weight)
    node = pairs // n_categories
    # Rounded, equal means stay in category order whatever the order of the rows.
    order = np.lexsort((mean.round(12), node))
    rank = np.empty_like(order)
    rank[order] = np.arange(1, len(order) + 1) - node.searchsorted(node)
    return rank.take(group)
