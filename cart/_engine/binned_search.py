"""Pool the items that no cut will part into bins, and score the cut after each bin.

Most columns of a real table have few distinct values, and so few bins. This search
works for any criterion, and with missing values.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from .criteria import TIE, TINY, ClassCriterion, Side
from .cuts import MISSING, Cuts
from .nodes import Nodes, in_order, line_starts, radix_sort, sort_within_nodes
from .runs import Array, Runs, gather, runs_ending_at
from .tally import INT_BITS, Tally, add_up, exponent


@dataclass
class Bins(Runs):
    """A run of bins, by rising rank, for each node in each line."""

    low: Array  # (bins,) the lowest rank in the bin
    high: Array  # (bins,) and the highest
    bin: Array  # (items,) each item's bin among the originals
    entry: Array | None  # (items,), or None if each line lists the entries in turn

    lists_every_item: ClassVar[bool] = True

    def __post_init__(self) -> None:
        """Append a copy of each run that has missing values, to try them on the right.

        With M for the missing bin, the runs [M a b] [c d] gain a third: [a b M].
        """
        self.n_originals = len(self.low)
        start = Runs(self.size).start  # self.start would be cached, and go stale
        has_missing = self.low[start] == MISSING
        # [M a] has only one cut, and its copy [a M] would part the same rows.
        copied = np.flatnonzero(has_missing & (self.size > 2))

        self.source_run = np.arange(len(self))  # of every run, copied or not
        self.source_bin = copied  # of each bin in the copies
        if not len(copied):
            return
        copies = Runs(self.size[copied])
        rotated = (copies.places() + 1) % copies.spread(copies.size)
        self.source_bin = copies.spread(start[copied]) + rotated
        self.source_run = np.append(self.source_run, copied)
        self.size = self.size[self.source_run]
        self.low = self.with_copies(self.low)
        self.high = self.with_copies(self.high)

    def with_copies(self, per_original: Array) -> Array:
        if not len(self.source_bin):
            return per_original
        per_copy = per_original.take(self.source_bin, axis=-1)
        return np.concatenate([per_original, per_copy], axis=-1)

    def per_item(self, per_entry: Array) -> Array:
        if self.entry is None:
            n_lines = len(self.bin) // len(per_entry)
            return np.tile(per_entry, n_lines)
        return gather(per_entry, self.entry)

    def lines_and_nodes(self, n_nodes: int) -> tuple[Array, Array]:
        """The line and the node of each run."""
        line = self.source_run // n_nodes
        return line, self.source_run - line * n_nodes

    def sums(self, per_item: Array | None, per_node: Array) -> Array:
        """Add up a whole number over each bin's items, or count them."""
        return self.completed(add_up(self.bin, per_item, self.n_originals), per_node)

    def completed(self, per_original: Array, per_node: Array) -> Array:
        """Every bin's sum, from those of the items. Sparse bins need the nodes' too."""
        return self.with_copies(per_original)

    def sides(self, per_bin: Array, totals: Array) -> tuple[Array, Array]:
        """The totals on the left and the right of the cut after each bin."""
        left = self.accumulate(per_bin, totals)
        right = self.spread(totals)
        right -= left
        return left.astype(float, copy=False), right.astype(float, copy=False)


def bins_by_table(rank: Array, nodes: Nodes, n_ranks: Array) -> Bins:
    """Tick off the ranks that each run holds, in a table with a cell for each."""
    first_cell = Runs(n_ranks.ravel()).start  # of each run
    cell = nodes.spread(first_cell.reshape(n_ranks.shape))
    cell += rank
    is_held = np.zeros(n_ranks.sum(), bool)
    is_held[cell.ravel()] = True

    held = is_held.nonzero()[0]  # each of these cells becomes a bin
    bin_of_cell = np.empty(len(is_held), np.intp)
    bin_of_cell[held] = np.arange(len(held))
    first_bin = held.searchsorted(first_cell)
    size = np.diff(first_bin, append=len(held))
    bin_rank = np.subtract(held, first_cell.repeat(size), out=held)
    return Bins(size, bin_rank, bin_rank, gather(bin_of_cell, cell.ravel()), None)


def bins_by_sorting(rank: Array, tally: Tally, n_ranks: int) -> Bins:
    """Sort the items, and end a bin wherever a cut could be the best."""
    nodes = tally.nodes
    order = sort_within_nodes(rank, nodes, n_ranks)
    ascending = in_order(rank, order)
    entry = order.ravel()
    ends_bin = np.append(ascending[:-1] != ascending[1:], True)
    if may_pool_stretches(rank, tally):
        is_cut = ends_bin & np.tile(tally.leaves_enough(), len(rank))
        pool_stretches(ends_bin, is_cut, gather(nodes.y, entry), ascending)
    last_of_run = (line_starts(rank) + nodes.last).ravel()
    ends_bin[last_of_run] = True

    last_of_bin = ends_bin.nonzero()[0]
    items = runs_ending_at(last_of_bin)
    return Bins(
        size=runs_ending_at(last_of_bin.searchsorted(last_of_run)).size,
        low=gather(ascending, last_of_bin + 1 - items.size),
        high=gather(ascending, last_of_bin),
        bin=items.owner,
        entry=entry,
    )


def may_pool_stretches(rank: Array, tally: Tally) -> bool:
    """Pooling needs classes, and needs to know already which cuts are allowed."""
    if not tally.n_classes or tally.min_weight is not None:
        return False
    # When the missing values move right, other cuts leave enough rows on each side.
    return tally.min_rows == 1 or bool(rank.all())


def pool_stretches(
    ends_bin: Array, is_cut: Array, label: Array, ascending: Array
) -> None:
    """Join the bins of neighbours that have one class, by changing `ends_bin`.

    Gain is convex along a stretch of one class. So a cut inside the stretch loses to
    one of its two neighbours, provided that both are allowed.
    """
    is_inside = label[1:-1] == label[2:]
    is_inside &= is_cut[:-2] & is_cut[2:]
    is_inside &= ascending[1:-1] != MISSING  # those need a bin of their own, to move
    ends_bin[1:-1] &= ~is_inside


# Score the cut after every bin, for any criterion, and with any missing values.


def best_cuts(bins: Bins, tally: Tally) -> Cuts:
    """The cuts that tie for best in each node, by line and then by rank."""
    n_nodes = len(tally.nodes)
    line, node = bins.lines_and_nodes(n_nodes)
    score, perfect = scores(bins, tally, node)

    best_of_run = np.maximum.reduceat(score, bins.start) / perfect
    best_of_node = np.zeros(n_nodes)
    np.maximum.at(best_of_node, node, best_of_run)
    least_tied = (best_of_node[node] - TIE) * perfect
    tied = np.flatnonzero(score >= bins.spread(least_tied))
    run = bins.owner_of(tied)
    return Cuts(
        relative_gain=score[tied] / perfect[run],
        node=node[run],
        line=line[run],
        below=bins.high[tied],
        above=bins.low[tied + 1],
        missing_right=tied >= bins.n_originals,
    )


def scores(bins: Bins, tally: Tally, node: Array) -> tuple[Array, Array]:
    """The score after each bin, -inf if forbidden, and each run's perfect score."""
    weight = None if tally.weight is None else bins.per_item(tally.weight)
    bin_weight = bins.sums(weight, tally.node_weight)
    n_left, n_right = bins.sides(bin_weight, tally.node_weight[node])
    # Nothing is on the right of a run's last bin, so that cut divides by zero.
    with np.errstate(invalid="ignore", divide="ignore"):
        if tally.has_residuals:
            score = residual_scores(bins, tally, n_left, n_right)
            perfect = tally.perfect[node]
        else:
            score, perfect = class_scores(bins, tally, node, weight, n_left, n_right)

    score[bins.last] = -np.inf
    if tally.min_rows > 1:
        n_rows = tally.nodes.size.astype(float)
        fewer_rows = np.minimum(*bins.sides(bins.sums(None, n_rows), n_rows[node]))
        score[fewer_rows < tally.min_rows] = -np.inf
    if tally.min_weight is not None:
        less_weight = np.minimum(n_left, n_right)
        score[less_weight < bins.spread(tally.min_weight[node])] = -np.inf
    return score, perfect


def residual_scores(bins: Bins, tally: Tally, n_left: Array, n_right: Array) -> Array:
    """As in the sorted search, with one step of the running sum for each bin."""
    node_sum = np.zeros(len(tally.nodes), tally.residual.dtype)
    running = bins.sums(bins.per_item(tally.residual), node_sum).cumsum()
    score = np.square(running, dtype=float)
    score /= n_left * n_right
    return score


# Score the cut after every bin from its classes, where residuals will not do.
#
# There are two ways, which give the same trees. Each returns a score for each bin, and
# the perfect score of each run. `weight` is that of each item, or None if all are 1.

COUNTS_PER_ITEM = 8  # past this, a table of every class in every bin is too empty


def class_scores(
    bins: Bins,
    tally: Tally,
    node: Array,
    weight: Array | None,
    n_left: Array,
    n_right: Array,
) -> tuple[Array, Array]:
    criterion = tally.criterion
    if not isinstance(criterion, ClassCriterion):
        raise NotImplementedError(f"No search can score {criterion.label}.")
    is_too_empty = tally.n_classes * len(bins.low) > COUNTS_PER_ITEM * len(bins.bin)
    if is_too_empty and bins.lists_every_item:
        return by_changes(criterion, bins, tally, weight, n_left, n_right)

    whole_nodes = Side(tally.class_weights, tally.node_weight)
    perfect = criterion.perfect_score(whole_nodes)[node]
    totals = tally.class_weights.take(node, axis=1)
    left, right = bins.sides(counts_by_bin(bins, tally, weight), totals)
    sides = Side(left, n_left), Side(right, n_right)
    return criterion.scores(*sides, bins.spread(perfect)), perfect


def counts_by_bin(bins: Bins, tally: Tally, weight: Array | None) -> Array:
    """(classes, bins): the weight of every class in every bin."""
    cell = bins.per_item(tally.nodes.y * np.intp(bins.n_originals))
    cell += bins.bin
    counts = add_up(cell, weight, tally.n_classes * bins.n_originals)
    counts = counts.reshape(tally.n_classes, bins.n_originals)
    return bins.completed(counts, tally.class_weights)


def by_changes(
    criterion: ClassCriterion,
    bins: Bins,
    tally: Tally,
    weight: Array | None,
    n_left: Array,
    n_right: Array,
) -> tuple[Array, Array]:
    """Follow the changes in one sum, at a cost that ignores the number of classes.

    A side's impurity depends on its class counts only through the sum of their terms.
    An item that crosses the cut changes just one term of that sum.
    """
    item, bin, label = items_by_class(bins, tally)
    run = bins.owner[bin]
    step = np.ones(len(item)) if weight is None else weight[item]
    # The weight of an item's own class on each side, once it has crossed the cut.
    on_left, on_right = class_weights_on_each_side(run, label, step)

    # Terms are added up as whole numbers of a unit. No sum of them exceeds term(n).
    n = n_left[bins.start] + n_right[bins.start]
    unit = np.ldexp(1.0, exponent(criterion.term(n)) - INT_BITS)

    def in_units(count: Array) -> Array:
        return (criterion.term(count) / unit[run]).astype(np.int64)

    def change_by_bin(count_without_item: Array) -> Array:
        change = in_units(count_without_item + step) - in_units(count_without_item)
        return add_up(bin, change, len(bins.low))

    gained_by_left = change_by_bin(on_left - step)
    lost_by_right = change_by_bin(on_right)
    total = bins.total(gained_by_left)
    left_terms, _ = bins.sides(gained_by_left, total)
    _, right_terms = bins.sides(lost_by_right, total)

    perfect = criterion.total_loss(n, total * unit).clip(TINY)
    loss_after = criterion.total_loss(n_left, left_terms * bins.spread(unit))
    loss_after += criterion.total_loss(n_right, right_terms * bins.spread(unit))
    score = bins.spread(perfect) - loss_after
    return score.clip(0), perfect


def items_by_class(bins: Bins, tally: Tally) -> tuple[Array, Array, Array]:
    """Every item, with its bin and its label, sorted by label and then by bin.

    An item whose bin has a copy is listed for both.
    """
    n_bins = len(bins.low)
    copy_of = np.zeros(n_bins, np.intp)  # 0 for a bin that has no copy
    copy_of[bins.source_bin] = np.arange(bins.n_originals, n_bins)
    copied = np.flatnonzero(copy_of[bins.bin])
    item = np.append(np.arange(len(bins.bin)), copied)
    bin = np.append(bins.bin, copy_of[bins.bin[copied]])
    label = bins.per_item(tally.nodes.y)[item].astype(np.int64)
    order = radix_sort(label * n_bins + bin, tally.n_classes * n_bins)
    return item[order], bin[order], label[order]


def class_weights_on_each_side(
    run: Array, label: Array, weight: Array
) -> tuple[Array, Array]:
    """Running sums of the weight, from each end of each class's items in each run."""
    is_last = np.append((np.diff(run) != 0) | (np.diff(label) != 0), True)
    classes = runs_ending_at(is_last.nonzero()[0])
    whole = classes.total(weight)
    left = classes.accumulate(weight.copy(), whole)
    return left, classes.spread(whole) - left
