"""Answers to the assignment on boosting and margins."""

import math
import statistics
from collections import defaultdict
from fractions import Fraction
from itertools import pairwise

import numpy as np

from . import right, slip, wrong


def stumps_of(x, y, leaf=np.mean):
    cuts = [(a + b) / 2 for a, b in pairwise(sorted(set(x)))]
    return [(cut, leaf(y[x <= cut]), leaf(y[x > cut])) for cut in cuts]


def rising(stumps):
    return [(cut, low, high) for cut, low, high in stumps if low < high]


def best_of(stumps, x, y):
    def mse(stump):
        cut, low, high = stump
        return np.mean((y - np.where(x <= cut, low, high)) ** 2)

    return min(stumps, key=mse, default=None)


@right("stump")
def taking_the_last_of_a_tie(x, y):
    return best_of(rising(stumps_of(x, y))[::-1], x, y)


@right("stump")
def with_running_totals(x, y):
    values, place, counts = np.unique(x, return_inverse=True, return_counts=True)
    n_left, total = np.cumsum(counts)[:-1], np.cumsum(np.bincount(place, y))[:-1]
    low, high = total / n_left, (y.sum() - total) / (len(y) - n_left)
    if not np.any(high > low + 1e-12):
        return None
    at = np.argmax((high > low) * n_left * (len(y) - n_left) * (high - low) ** 2)
    return np.array([values[at : at + 2].mean(), low[at], high[at]])


@wrong("stump")
def an_ordinary_stump(x, y):
    return best_of(stumps_of(x, y), x, y)


@wrong("stump")
def leaves_predict_medians(x, y):
    return best_of(rising(stumps_of(x, y, np.median)), x, y)


@slip("stump")
def gives_up_if_the_best_split_goes_down(x, y):
    stump = an_ordinary_stump(x, y)
    return stump if stump and stump[1] < stump[2] else None


@slip("stump")
def the_largest_rise(x, y):
    return max(rising(stumps_of(x, y)), key=lambda s: s[2] - s[1], default=None)


@slip("stump")
def cuts_between_equal_values(x, y):
    x, y = np.sort(x), y[np.argsort(x, kind="stable")]
    sizes = [n for n in range(1, len(y)) if y[:n].mean() < y[n:].mean()]
    if not sizes:
        return None
    n = min(sizes, key=lambda n: n * y[:n].var() + (len(y) - n) * y[n:].var())
    return (x[n - 1] + x[n]) / 2, y[:n].mean(), y[n:].mean()


@right("residuals")
def case_by_case(y, prediction):
    residuals = (y - prediction).tolist()
    delta = statistics.median(map(abs, residuals))
    return [r if abs(r) < delta else math.copysign(delta, r) for r in residuals]


@right("residuals")
def from_the_gradient(y, prediction):
    excess = prediction - y
    delta = np.quantile(abs(excess), 0.5)
    return tuple(-np.where(abs(excess) <= delta, excess, delta * np.sign(excess)))


@wrong("residuals")
def the_gradient_itself(y, prediction):
    return case_by_case(prediction, y)


@wrong("residuals")
def delta_from_signed_residuals(y, prediction):
    delta = abs(np.median(y - prediction))
    return np.clip(y - prediction, -delta, delta)


@wrong("residuals")
def large_residuals_lose_their_sign(y, prediction):
    delta = np.median(abs(y - prediction))
    return np.where(abs(y - prediction) <= delta, y - prediction, delta)


@slip("residuals")
def stored_in_an_array_of_integers(y, prediction):
    return np.array(case_by_case(y, prediction)).astype(y.dtype)


@slip("residuals")
def the_upper_middle_value(y, prediction):
    delta = statistics.median_high(abs(y - prediction))
    return np.clip(y - prediction, -delta, delta)


@slip("residuals")
def subtracts_in_place(y, prediction):
    y -= prediction
    return case_by_case(y, 0)


@right("loop")
def keeping_the_trees_for_later(X, y, X_new, fit, n_trees, rate):
    start, trees = statistics.median(y.tolist()), []
    residuals = [target - start for target in y.tolist()]
    for _ in range(n_trees):
        tree = fit(X.tolist(), [(r > 0) - (r < 0) for r in residuals])
        leaves, members = tree(X), defaultdict(list)
        for leaf, r in zip(leaves, residuals, strict=True):
            members[leaf].append(r)
        values = {leaf: statistics.median(rs) for leaf, rs in members.items()}
        pairs = zip(leaves, residuals, strict=True)
        residuals = [r - rate * values[leaf] for leaf, r in pairs]
        trees.append((tree, values))
    return [start + rate * sum(v[t([row])[0]] for t, v in trees) for row in X_new]


def boosted(X, y, X_new, fit, rates, start=np.median, aim=np.sign, value=np.median):
    """Boost the training rows and the new rows in one array."""
    both, n = np.vstack([X, X_new]), len(y)
    guess = np.full(len(both), start(y))
    for rate in rates:
        residuals = y - guess[:n]
        leaves = fit(X, aim(residuals))(both)
        guess += rate * np.array([value(residuals[leaves[:n] == k]) for k in leaves])
    return guess[n:]


@right("loop")
def with_all_the_rows_stacked(X, y, X_new, fit, n_trees, rate):
    return boosted(X, y, X_new, fit, [rate] * n_trees)


@wrong("loop")
def starts_from_the_mean(X, y, X_new, fit, n_trees, rate):
    return boosted(X, y, X_new, fit, [rate] * n_trees, start=np.mean)


@wrong("loop")
def fits_the_residuals_themselves(X, y, X_new, fit, n_trees, rate):
    return boosted(X, y, X_new, fit, [rate] * n_trees, aim=np.array)


@wrong("loop")
def leaves_take_means(X, y, X_new, fit, n_trees, rate):
    return boosted(X, y, X_new, fit, [rate] * n_trees, value=np.mean)


@wrong("loop")
def shrinks_only_at_the_end(X, y, X_new, fit, n_trees, rate):
    return np.median(y) * (1 - rate) + rate * boosted(X, y, X_new, fit, [1] * n_trees)


@slip("loop")
def always_grows_a_tree(X, y, X_new, fit, n_trees, rate):
    return boosted(X, y, X_new, fit, [rate] * max(n_trees, 1))


@slip("loop")
def zero_counts_as_negative(X, y, X_new, fit, n_trees, rate):
    return boosted(X, y, X_new, fit, [rate] * n_trees, aim=lambda r: 2 * (r > 0) - 1)


def errors_of(y, start, next_tree, max_trees):
    """The MSE with no trees, and then with each tree, which is grown on demand."""
    residuals = y - start
    yield np.mean(residuals**2)
    for _ in range(max_trees):
        residuals = residuals - next_tree()
        yield np.mean(residuals**2)


def until_stopped(errors, patience, tolerance, reference=None):
    """The errors up to the stop. `reference` finds it from the errors before."""
    seen, waited = [next(errors)], 0
    level = seen[0]
    for error in errors:
        level = reference(seen) if reference else level
        seen.append(error)
        level, waited = (error, 0) if error + tolerance < level else (level, waited + 1)
        if waited == patience:
            break
    return seen


@right("stopping")
def with_a_generator(y, start, next_tree, patience, tolerance, max_trees):
    errors = errors_of(y, start, next_tree, max_trees)
    return np.argmin(until_stopped(errors, patience, tolerance))


@right("stopping")
def with_sums_and_a_deadline(y, start, next_tree, patience, tolerance, max_trees):
    steps, deadline = [], patience
    reference = sum((target - start) ** 2 for target in y)
    best = reference, 0
    while len(steps) < min(deadline, max_trees):
        steps.append(next_tree())
        total = math.fsum((start + sum(steps) - y) ** 2)
        best = min(best, (total, len(steps)))
        if reference - total > tolerance * len(y):
            reference, deadline = total, len(steps) + patience
    return best[1]


@wrong("stopping")
def grows_every_tree_first(y, start, next_tree, patience, tolerance, max_trees):
    errors = list(errors_of(y, start, next_tree, max_trees))
    return np.argmin(until_stopped(iter(errors), patience, tolerance))


@wrong("stopping")
def ignores_the_tolerance(y, start, next_tree, patience, tolerance, max_trees):
    return with_a_generator(y, start, next_tree, patience, 0, max_trees)


@wrong("stopping")
def waits_one_tree_too_long(y, start, next_tree, patience, tolerance, max_trees):
    return with_a_generator(y, start, next_tree, patience + 1, tolerance, max_trees)


@slip("stopping")
def compares_with_the_lowest(y, start, next_tree, patience, tolerance, max_trees):
    errors = errors_of(y, start, next_tree, max_trees)
    return np.argmin(until_stopped(errors, patience, tolerance, reference=min))


@slip("stopping")
def keeps_at_least_one_tree(y, start, next_tree, patience, tolerance, max_trees):
    return with_a_generator(y, start, next_tree, patience, tolerance, max_trees) or 1


@slip("stopping")
def a_tie_goes_to_more_trees(y, start, next_tree, patience, tolerance, max_trees):
    seen = until_stopped(errors_of(y, start, next_tree, max_trees), patience, tolerance)
    return len(seen) - 1 - np.argmin(seen[::-1])


def newton_step(y, score, lam):
    p = np.exp(score) / (1 + np.exp(score))
    return (y.sum() - p.sum()) / (p @ (1 - p) + lam)


def cost_of(w, y, score, lam):
    return np.sum(np.logaddexp(0, score + w) - y * (score + w)) + lam * w * w / 2


@right("newton")
def from_a_list_of_halves(y, score, lam):
    steps = [newton_step(y, score, lam) / 2**n for n in range(50)]
    limit = cost_of(0, y, score, lam) + 1e-12
    return next(w for w in steps if cost_of(w, y, score, lam) <= limit)


@right("newton")
def comparing_likelihoods(y, score, lam):
    def likelihood(w):
        margins = (2 * y - 1) * (score + w)
        return math.exp(-lam * w**2 / 2) / math.prod(1 + math.exp(-m) for m in margins)

    w = float(newton_step(y, score, lam))
    while likelihood(w) < likelihood(0):
        w *= 0.5
    return w


@wrong("newton")
def never_halves(y, score, lam):
    return newton_step(y, score, lam)


@wrong("newton")
def halves_while_that_helps(y, score, lam):
    steps = newton_step(y, score, lam) / 2 ** np.arange(10)
    return min(steps, key=lambda w: cost_of(w, y, score, lam))


@wrong("newton")
def steps_along_the_gradient(y, score, lam):
    return -from_a_list_of_halves(y, score, lam)


@slip("newton")
def a_mean_loss_in_the_cost(y, score, lam):
    w, penalty = newton_step(y, score, lam), lam * len(y)
    while cost_of(w, y, score, penalty) > cost_of(0, y, score, penalty):
        w /= 2
    return w


@slip("newton")
def gives_up_on_a_long_step(y, score, lam):
    w = newton_step(y, score, lam)
    return w if cost_of(w, y, score, lam) <= cost_of(0, y, score, lam) else 0


def rank_for(level, n_places):
    return math.ceil(Fraction(str(level)) * n_places)


def at_rank(scores, rank):
    return [*sorted(scores), math.inf][rank - 1]


@right("margin")
def trying_each_margin(y, prediction, scale, level):
    for q in sorted(set((prediction - y) / scale)):
        if np.sum(y >= prediction - q * scale) >= rank_for(level, len(y) + 1):
            return q
    return float("inf")


@right("margin")
def counting_down_from_the_top(y, prediction, scale, level):
    k = math.ceil(level * (len(y) + 1) - 1e-9)
    surplus = np.append((y - prediction) / scale, -np.inf)
    return -np.partition(surplus, -k)[-k]


@wrong("margin")
def errors_on_both_sides(y, prediction, scale, level):
    return at_rank(abs(y - prediction) / scale, rank_for(level, len(y) + 1))


@wrong("margin")
def an_upper_bound(y, prediction, scale, level):
    return trying_each_margin(prediction, y, scale, level)


@wrong("margin")
def ignores_the_scale(y, prediction, scale, level):
    return trying_each_margin(y, prediction, 1, level)


@wrong("margin")
def leaves_no_place_for_the_new_row(y, prediction, scale, level):
    return at_rank((prediction - y) / scale, rank_for(level, len(y)))


@slip("margin")
def rounding_raises_the_rank(y, prediction, scale, level):
    return at_rank((prediction - y) / scale, math.ceil(level * (len(y) + 1)))


@slip("margin")
def never_negative(y, prediction, scale, level):
    return max(0, trying_each_margin(y, prediction, scale, level))


@slip("margin")
def equal_scores_count_once(y, prediction, scale, level):
    scores = set((prediction - y) / scale)
    return at_rank(scores, rank_for(level, len(scores) + 1))
