"""Score the cut after every bin, for any criterion."""

import numpy as np

from .bins import Bins
from .criteria import TIE, weighted_log
from .cuts import Cuts
from .nodes import Array, Runs
from .sorting import radix_sort
from .tally import Tally, add_up

COUNTS_PER_ITEM = 8  # past this, a table of every class in every bin is too empty


def best_cuts(bins: Bins, tally: Tally) -> Cuts:
    """The cuts that tie for best in each node, by line and then by rank."""
    line = bins.original // len(tally.nodes)
    node = bins.original - line * len(tally.nodes)
    weight = None if tally.weight is None else bins.per_item(tally.weight)
    sizes = bins.sides(bins.sums(weight), tally.node_weight[node])
    with np.errstate(invalid="ignore", divide="ignore"):  # after each run's last bin
        if tally.has_residuals:
            score = bins.sums(bins.per_item(tally.residual)).cumsum()
            score, perfect = np.square(score, dtype=float), tally.perfect[node]
            score /= sizes[0] * sizes[1]
        elif tally.criterion.n_classes * len(bins.low) <= COUNTS_PER_ITEM * len(
            bins.bin
        ):
            score, perfect = by_counts(bins, tally, node, weight, *sizes)
        else:
            score, perfect = by_changes(bins, tally, weight, *sizes)

    score[bins.start + bins.size - 1] = -np.inf
    if tally.min_rows > 1:
        rows = bins.sides(bins.sums(None), tally.nodes.size[node] * 1.0)
        score[np.minimum(*rows) < tally.min_rows] = -np.inf
    if tally.min_weight is not None:
        score[np.minimum(*sizes) < bins.spread(tally.min_weight[node])] = -np.inf

    best = np.zeros(len(tally.nodes))
    np.maximum.at(best, node, np.maximum.reduceat(score, bins.start) / perfect)
    at = np.flatnonzero(score >= bins.spread((best[node] - TIE) * perfect))
    run = bins.start.searchsorted(at, "right") - 1
    sides = bins.high[at], bins.low[at + 1], at >= bins.n_first_bins
    return Cuts(score[at] / perfect[run], node[run], line[run], *sides)


# Both methods give a score for each bin, proportional to the gain of the cut after
# it, and for each run the score of a cut with two pure children.


def by_counts(
    bins: Bins, tally: Tally, node: Array, weight: Array | None, *sizes: Array
) -> tuple[Array, Array]:
    """Count every class on both sides of every cut."""
    inside, (n_left, n_right) = tally.class_weights, sizes
    cell = bins.per_item(tally.nodes.y * np.intp(bins.n_first_bins))
    cell += bins.bin
    counts = add_up(cell, weight, len(inside) * bins.n_first_bins).reshape(
        len(inside), -1
    )
    left, right = bins.sides(bins.with_repeats(counts), inside.take(node, axis=1))
    outside = (tally.node_weight - inside).astype(float)
    if tally.criterion.name == "gini":
        left *= n_right
        right *= n_left
        gap = np.subtract(left, right, out=left)
        score = np.einsum("kb,kb->b", gap, gap) / (n_left * n_right)
        return score, (inside * outside).sum(axis=0)[node]
    odds_against = outside / np.maximum(inside, 1)
    perfect = (inside * np.log1p(odds_against)).sum(axis=0)[node] / np.log(2)
    after = weighted_log(left, n_left) + weighted_log(right, n_right)
    return bins.spread(perfect) + after.sum(axis=0), perfect


def by_changes(
    bins: Bins, tally: Tally, weight: Array | None, n_left: Array, n_right: Array
) -> tuple[Array, Array]:
    """Follow the changes in one sum, at a cost that ignores the number of classes.

    A side's impurity depends on its class counts c only through the sum of f(c),
    where f is c**2 for Gini and c log c for entropy. An item that crosses the cut
    changes just one term of that sum.
    """
    is_gini, n_bins = tally.criterion.name == "gini", len(bins.low)

    def f(count: Array) -> Array:
        return count * (1.0 * count if is_gini else np.log2(np.maximum(count, 1)))

    def impurity_times_weight(n: Array, sum_of_f: Array) -> Array:
        return (f(n) - sum_of_f) / (n if is_gini else 1)

    # The items of repeated bins are repeated too. Then list all by class, and by bin.
    repeat_of = np.zeros(n_bins, np.intp)
    repeat_of[bins.repeated] = np.arange(bins.n_first_bins, n_bins)
    again = np.flatnonzero(repeat_of[bins.bin])
    item = np.append(np.arange(len(bins.bin)), again)
    bin = np.append(bins.bin, repeat_of[bins.bin[again]])
    label = bins.per_item(tally.nodes.y)[item].astype(np.int64)
    order = radix_sort(label * n_bins + bin, tally.criterion.n_classes * n_bins)
    item, bin, label = item[order], bin[order], label[order]
    run = bins.owner[bin]
    is_last = np.append((np.diff(run) != 0) | (np.diff(label) != 0), True)
    classes = Runs(np.diff(is_last.nonzero()[0], prepend=-1))
    step = np.ones(len(item)) if weight is None else weight[item]
    whole = classes.total(step)
    after = classes.accumulate(step.copy(), whole)
    remaining = classes.spread(whole) - after

    n = n_left[bins.start] + n_right[bins.start]
    unit = np.ldexp(1.0, np.frexp(f(n))[1] - 61)  # so that f can be summed as integers

    def changes(count: Array) -> Array:
        high, low = ((f(c) / unit[run]).astype(np.int64) for c in (count + step, count))
        return add_up(bin, high - low, n_bins)

    gained, lost = changes(after - step), changes(remaining)
    total = bins.total(gained)
    perfect = impurity_times_weight(n, total * unit).clip(1e-300)
    left, right = bins.sides(gained, total)[0], bins.sides(lost, total)[1]
    score = bins.spread(perfect) - (
        impurity_times_weight(n_left, left * bins.spread(unit))
        + impurity_times_weight(n_right, right * bins.spread(unit))
    )
    return score.clip(0), perfect
