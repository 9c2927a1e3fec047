"""Right answers that work in other ways than the solutions, ties included."""

from collections import Counter
from itertools import combinations
from math import ceil, comb, log2

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from cart import plain
from cart.course import my

RIGHT = []  # pairs of an exercise and a function


def right(name):
    def add(function):
        RIGHT.append((name, function))
        return function

    return add


@right("two-bugs")
def impurity_by_shares(x, y, threshold):
    sides = x <= threshold, x > threshold
    return round(sum(side.mean() * plain.gini(y[side]) for side in sides), 3)


@right("write-entropy")
def entropy_by_counter(y):
    return -sum(n / len(y) * log2(n / len(y)) for n in Counter(y).values())


@right("candidates")
def candidates_as_a_set(x):
    return {(value + x[x > value].min()) / 2 for value in x if value < x.max()}


def last_best_split(X, y, impurity):
    def after(split):
        left = X[:, split[0]] <= split[1]
        return sum(side.mean() * impurity(y[side]) for side in (left, ~left))

    splits = [(j, t) for j, x in enumerate(X.T) for t in plain.thresholds(x)]
    return min(reversed(splits), key=after, default=None)


@right("write-grow")
def grow_by_gini(X, y, depth):
    if not (
        depth and (y != y[0]).any() and (best := last_best_split(X, y, plain.gini))
    ):
        return plain.Leaf(y)
    yes = X[:, best[0]] <= best[1]
    sides = [grow_by_gini(X[rows], y[rows], depth - 1) for rows in (yes, ~yes)]
    return plain.Split(*best, *sides, y)


@right("plain-regression")
def regression_with_other_ties(X, y, X_new, max_depth):
    tree = plain.grow(X, y, np.var, max_depth, last_best_split)
    return [np.mean(plain.find_leaf(tree, row).y) for row in X_new]


@right("absolute-error")
def error_from_the_upper_middle(y):
    middle = sorted(y)[len(y) // 2]
    return sum(abs(value - middle) for value in y) / len(y)


@right("phantom-gain")
def gain_by_trying_each(x, y):
    return max(plain.gain(y, x <= t) for t in set(x) - {max(x)})


@right("sorted-scan")
def scan_by_cumulative_sums(x, y):
    order = np.argsort(x)
    _, codes = np.unique(y, return_inverse=True)
    left = np.eye(codes.max() + 1)[codes[order]].cumsum(axis=0)
    total = 0
    for counts in (left[:-1], left[-1] - left[:-1]):
        shares = counts / counts.sum(axis=1, keepdims=True)
        total -= (counts * np.log2(np.where(counts, shares, 1))).sum(axis=1)
    return x[order][np.where(np.diff(x[order]) > 0, total, np.inf).argmin()]


@right("flattering-folds")
def folds_by_scikit_learn(X, y, folds):
    tree = DecisionTreeClassifier(random_state=0)
    return 1 - np.mean([tree.fit(X[t], y[t]).score(X[h], y[h]) for t, h in folds])


@right("deal-the-folds")
def deal_from_the_last_fold(y, k):
    folds, turn = [0] * len(y), 0
    for label in dict.fromkeys(y):
        for row in np.flatnonzero(y == label):
            turn -= 1
            folds[row] = turn % k
    return folds


@right("within-one-error")
def choice_by_sorting(n_leaves, error, std_error):
    least, margin = min(zip(error, std_error, strict=True))
    rows = sorted(zip(n_leaves, error, strict=True))
    return next(n for n, e in rows if e - least <= margin)


@right("lowest-total")
def total_in_rows(tree, alpha, n):
    def total(node):
        options = [len(node.y) * plain.gini(node.y) + alpha * n]
        if isinstance(node, plain.Split):
            options.append(total(node.left) + total(node.right))
        return min(options)

    return total(tree) / n


@right("write-prune")
def prune_by_link_strength(tree, alpha, n):
    if isinstance(tree, plain.Leaf):
        return tree
    left, right = (prune_by_link_strength(side, alpha, n) for side in tree[2:4])
    tree = tree._replace(left=left, right=right)
    is_weak = plain.link_strength(tree, n, plain.entropy) < alpha
    return plain.Leaf(tree.y) if is_weak else tree


@right("broken-bootstrap")
def bootstrap_as_lists(X, y, rng):
    rows = sorted(int(rng.random() * len(X)) for _ in X)
    return [list(X[i]) for i in rows], [y[i] for i in rows]


@right("random-thresholds")
def all_thresholds_at_once(X, y, rng):
    cuts = X.min(axis=0) + rng.random(X.shape[1]) * np.ptp(X, axis=0)
    varying = np.flatnonzero(np.ptp(X, axis=0))
    scored = [(plain.gain(y, X[:, j] <= cuts[j]), j, cuts[j]) for j in varying]
    return max(scored)[1:] if scored else None


@right("forest-vote")
def vote_by_counter(trees, row):
    votes = Counter(plain.predict(tree, np.array([row]))[0] for tree in trees)
    return max(sorted(votes), key=votes.get)


@right("draw-features")
def features_by_choice(X, k, rng):
    varying = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
    return varying if len(varying) <= k else rng.choice(varying, k, replace=False)


@right("oob-score")
def score_tree_by_tree(trees, bags, X, y):
    voters = {}
    for t, bag in enumerate(bags):
        for i in set(range(len(y))) - set(bag):
            voters.setdefault(i, []).append(trees[t])
    return sum(my.vote(v, X[i]) == y[i] for i, v in voters.items()) / len(voters)


@right("spreading-shuffle")
def shuffle_and_put_back(model, X, y, rng):
    drops = []
    for column in X.T:
        kept, before = column.copy(), model.score(X, y)
        rng.shuffle(column)
        drops.append(before - model.score(X, y))
        column[:] = kept
    return drops


@right("drop-and-refit")
def drop_by_listing_the_rest(X, y, X_held, y_held):
    def error(kept):
        return np.mean(
            plain.predict(plain.grow(X[:, kept], y), X_held[:, kept]) != y_held
        )

    every = [*range(X.shape[1])]
    return [error(every[:j] + every[j + 1 :]) - error(every) for j in every]


@right("forgetful-booster")
def boost_by_scikit_learn(X, y, n_trees, rate):
    left = y - y.mean()
    for _ in range(n_trees):
        left -= rate * DecisionTreeRegressor(max_depth=1).fit(X, left).predict(X)
    return y - left


@right("patience")
def patience_by_a_counter(errors, patience):
    lowest, kept, waited = np.inf, 0, 0
    for n, error in enumerate(errors, 1):
        lowest, kept, waited = (
            (error, n, 0) if error < lowest else (lowest, kept, waited + 1)
        )
        if waited == patience:
            break
    return kept


@right("filling-in")
def fill_by_a_loop(training, new):
    known = training[~np.isnan(training)]
    return [sum(known) / len(known) if np.isnan(value) else value for value in new]


@right("best-subset")
def subset_of_the_other_side(categories, y):
    names = sorted(set(categories.tolist()), key=lambda c: -y[categories == c].mean())
    subsets = [set(names[:n]) for n in range(len(names) - 1, 0, -1)]
    return max(subsets, key=lambda s: plain.gain(y, np.isin(categories, list(s))))


@right("whole-groups")
def groups_by_permutation(groups, n, rng):
    chosen = rng.permutation(sorted(set(groups)))[:n]
    return [group in chosen for group in groups]


@right("line-then-tree")
def line_by_scikit_learn(X, y, X_new):
    line = LinearRegression().fit(X, y)
    tree = DecisionTreeRegressor().fit(X, y - line.predict(X))
    return line.predict(X_new) + tree.predict(X_new)


@right("track-record")
def record_by_running_sums(operators, damaged):
    n_reports, n_damaged = Counter(), Counter()
    for name, label in zip(operators, damaged, strict=True):
        yield n_damaged[name] / n_reports[name] if n_reports[name] else np.nan
        n_reports[name] += 1
        n_damaged[name] += label


@right("year-by-year")
def folds_from_the_last_year(years):
    later = range(years.max(), years.min(), -1)
    return [[years <= year - 1, years == year] for year in later if year in years]


@right("lonely-bins")
def gains_by_masks(bins, g, h, lam):
    def saving(rows):
        return g[rows].sum() ** 2 / (2 * (h[rows].sum() + lam))

    cuts = np.unique(bins)[:-1]
    return [saving(bins <= b) + saving(bins > b) - saving(bins >= 0) for b in cuts]


@right("poisson-loss")
def rounded_poisson_leaf(y, score, lam):
    expected = sum(np.e**score)
    return round((sum(y) - expected) / (expected + lam), 3)


@right("lingering-row")
def shapley_by_sets(predict, row, other):
    n = len(row)
    values = np.zeros(n)
    for size in range(n):
        for known in combinations(range(n), size):
            hybrid = np.where(np.isin(range(n), known), row, other)
            for i in set(range(n)) - set(known):
                added = predict(np.where(np.arange(n) == i, row, hybrid)) - predict(
                    hybrid
                )
                values[i] += added / n / comb(n - 1, size)
    return values


@right("linear-shapley")
def shapley_row_by_row(coefficients, row, background):
    return np.mean([coefficients * row - coefficients * b for b in background], axis=0)


@right("crowded-leaf")
def weights_by_a_product(leaves, new_leaves):
    is_shared = leaves == new_leaves
    return is_shared @ (1 / is_shared.sum(axis=0)) / len(new_leaves)


@right("group-margins")
def margins_with_infinity_added(scores, groups, level):
    padded = [[*sorted(scores[groups == k]), np.inf] for k in np.unique(groups)]
    return [own[ceil(level * len(own)) - 1] for own in padded]


@right("group-margins")
def margins_by_quantile(scores, groups, level):
    padded = [[*scores[groups == k], np.inf] for k in np.unique(groups)]
    return [np.quantile(own, level, method="inverted_cdf") for own in padded]
