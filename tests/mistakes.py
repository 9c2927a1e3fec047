"""The exercises' cells and solutions, and the usual mistakes with their advice."""

import linecache

import numpy as np
from helpers import checked_cells

import cart
from cart import plain
from cart.course import check
from cart_course.book import CHAPTERS, solutions_to

ASKED = {name: c for path in CHAPTERS for name, c in checked_cells(path).items()}
SOLVED = {n: c for p in CHAPTERS for n, c in checked_cells(solutions_to(p)).items()}


def names_after(body):
    """Run some code as a learner would, and give the names that there then are."""
    names = {"__name__": "__main__", "np": np, "cart": cart, "plain": plain}
    linecache.cache["cell"] = len(body), None, body.splitlines(keepends=True), "cell"
    exec(compile(body, "cell", "exec"), names)
    return names


def answer_in(source):
    """The answer that a cell hands to check."""
    body, _, last = source.rpartition("\ncheck(")
    return eval("check(" + last, names_after(body) | {"check": lambda _, given: given})


def verdict(name, source):
    return check(name, answer_in(source))


WRONG_ANSWERS = [
    ("gain-by-hand", 0.71, "Weight each child"),
    ("gain-by-hand", 0.22, "natural log"),
    ("gain-by-hand", 1.19, "Subtract it"),
    ("gain-by-hand", 0.125, "Gini"),
    ("twice-the-guests", "deeper", "no new values"),
    ("tree-to-map", [(6, 8, 2, 5, "bonobo")], "none of your"),
    ("tree-to-map", [(4, 6, 2, 3, "fox"), (4, 5, 2, 5, "koala")], "None may overlap"),
    ("tree-to-map", [(4, 8, 2, 5, "fox")], "koala to the tree"),
    ("best-cut", 4.5, "0.375"),
    ("iris-by-entropy", "below", "run it"),
    ("squared-gain", 24.17, "Weight each child"),
    ("squared-gain", 120, "not their sum"),
    ("new-units", 10, "squares them"),
    ("running-sum", 0.15, "twice"),
    ("running-sum", 1.2, "not the labels"),
    ("more-work", 6, "more labels"),
    ("variance-by-hand", 0.255, "mean squared error"),
    ("variance-by-hand", 0.127, "one less"),
    ("nothing-to-learn", (0.5, 0.5), "its own leaf"),
    ("link-by-hand", 0.053, "leaves one leaf"),
    ("link-by-hand", 0.2, "all the tree's rows"),
    ("rent-in-mistakes", 5, "corrects no mistake"),
    ("out-of-bag-vote", 0.6, "all the trees"),
    ("enough-trees", 8, "uncorrelated"),
    ("enough-trees", 22, "Round up"),
    ("out-of-bag-vote", 33.3, "percentage"),
    ("flags-by-hand", (75, 60), "percentage"),
    ("flags-by-hand", (0.75, 60), "percentage"),
    ("link-by-hand", 0.1, "not the answer"),
    ("new-weight", 0.162, "not the answer"),
    ("new-weight", 0.166, "not right to three decimal places"),
    ("variance-by-hand", 0.09, "more decimal places"),
    ("credit-by-hand", 0.79, "share of the rows"),
    ("flat-or-not", "rises", "other half"),
    ("one-round", 13, "learning rate"),
    ("only-stumps", "nearly all", "one feature"),
    ("flags-by-hand", (0.6, 0.75), "wrong way round"),
    ("far-outside", "the curve", "no formula"),
    ("precision-by-hand", 0.375, "ignores its order"),
    ("best-cut", 4, "most even"),
    ("variance-by-hand", 0.16, "squared bias"),
    ("gain-by-hand", 0.32, "That is close"),
    ("enough-trees", 22.5, "must be whole"),
    ("new-weight", 0.25, "before the weights are scaled"),
    ("new-weight", 0.056, "got right"),
    ("newton-leaf", -0.482, "sign"),
    ("newton-leaf", 1.212, "Add λ"),
    ("newton-leaf", 0.2, "number of rows"),
    ("doubled-rows", "same", "denominator"),
    ("two-features", 4, "comes first"),
    ("two-features", 6, "equally"),
    ("average-row", "zero", "mean prediction"),
    ("margin-by-hand", 19, "Count the new row"),
    ("margin-by-hand", 11, "That is the rank"),
    ("more-calibration", "shrinks to zero", "model's errors"),
]

# Each is the solution with one piece replaced.
WRONG_CODE = [
    ("order-grow", "grow(X[yes], y[yes])", "grow(X, y)", "never finish"),
    ("order-grow", "X[~yes], y[~yes]", "X[yes], y[yes]", "the other rows"),
    ("order-grow", "    if len(set(y)) == 1:\n", "", "cannot read line"),
    ("order-grow", "    yes = X[:, j] <= t\n", "", "what it needs"),
    ("write-grow", "depth - 1", "depth", "one level less"),
    ("write-grow", " or len(set(y)) == 1", "", "A pure node is a leaf"),
    ("write-grow", "is None:", "is False:", "best_split returns None"),
    ("write-grow", "right, y)", "right, X)", "keeps the labels"),
    ("order-predict", "while", "if", "Use a loop"),
    ("order-predict", "<=", "<", "goes left"),
    ("order-forest", "grow(X[rows], y[rows])", "grow(X, y)", "rows that were drawn"),
    ("order-forest", "majority(votes)", "votes[-1]", "only one vote"),
    (
        "order-forest",
        "    for _ in range(n):\n        rows = draw_rows(len(y))",
        "    rows = draw_rows(len(y))\n    for _ in range(n):",
        "inside the loop",
    ),
    ("order-boosting", "(X, residual)", "(X, y)", "still wrong"),
    ("order-boosting", "guess += ", "guess = ", "guess so far"),
    (
        "order-boosting",
        "    for _ in range(n):\n        residual = y - guess",
        "    residual = y - guess\n    for _ in range(n):",
        "every round",
    ),
    (
        "two-bugs",
        "x <= threshold], y[x >",
        "x < threshold], y[x >=",
        "use <= and not <",
    ),
    ("two-bugs", "x <= threshold]", "x < threshold]", "neither side"),
    ("two-bugs", "x > threshold]", "x >= threshold]", "both sides"),
    ("search-by-entropy", "(X.T)", "(X.T[:1])", "same feature"),
    ("plain-regression", "np.var, max_depth", "np.var", "past max_depth"),
    (
        "sorted-scan",
        " if c)",
        " if c or 1) if 0 not in counts.values() else np.nan",
        "print each split",
    ),
    ("flattering-folds", "np.mean(errors)", "errors[0]", "first fold"),
    ("within-one-error", "error <= error", "error < error", "on the line"),
    ("lowest-total", "kept = ", "kept = alpha + ", "not for a split"),
    ("random-thresholds", "plain.gain(y, X[:, s[0]] <= s[1])", "s[0]", "on feature 0"),
    ("random-thresholds", "<= s[1]", "<= X[:, s[0]].mean()", "on feature 1"),
    (
        "patience",
        "error < errors[best]",
        "i and error < errors[i - 1]",
        "lowest so far",
    ),
    ("best-subset", "np.unique(categories)", "categories.unique()", "NumPy arrays"),
    ("map-to-tree", "height <= 7", "height < 7", "use <= and not <"),
    ("map-to-tree", "weight <= 4", "weight <= 5", "should give 'bonobo'"),
    ("candidates", "np.unique", "np.sort", "two equal values"),
    ("search-by-entropy", "plain.entropy", "plain.gini", "best by Gini"),
    ("search-by-entropy", "* plain.", "* 0 + plain.", "Weight each child"),
    ("search-by-entropy", "return min", "return max", "the worst"),
    ("plain-regression", "np.var", "plain.gini", "squared error"),
    ("plain-regression", ".y.mean()", ".y[0]", "the mean of its"),
    ("absolute-error", "np.median", "np.mean", "not the best guess"),
    ("absolute-error", "return ", "", "no return"),
    ("phantom-gain", "> 0", ">= 0", "two equal values"),
    ("sorted-scan", "x[row] < x[f", "x[row] <= x[f", "repeated value"),
    ("sorted-scan", "np.log2(n / c)", "(1 - c / n)", "best by Gini"),
    ("sorted-scan", "surprise(left)", "surprise(Counter(y[x <= x[row]]))", "recount"),
    ("flattering-folds", "X[train], y[train]", "X, y", "trained on the rows"),
    ("deal-the-folds", "np.argsort(y)", ":", "unevenly"),
    ("deal-the-folds", "% k", "% k + 1", "Number the folds"),
    ("within-one-error", "std_error[best]", "std_error", "one line"),
    ("lowest-total", "n) + alpha", "n)", "penalty alpha"),
    ("lowest-total", "min(as_leaf, kept)", "kept", "Nothing was pruned"),
    ("broken-bootstrap", "integers(len(y), size=", "permutation(x=", "replacement"),
    ("broken-bootstrap", "integers(len(y),", "integers(len(y) - 1,", "two samples in"),
    ("random-thresholds", "rng.uniform(x.min(), x.max())", "x.mean()", "whole range"),
    ("random-thresholds", "max(drawn", "min(drawn", "on feature 2"),
    ("spreading-shuffle", "X.copy()", "X", "still shuffled"),
    ("drop-and-refit", "baseline - s", "-baseline + s", "The sign is wrong"),
    (
        "drop-and-refit",
        "X_held, columns, axis=1))\n        return np.mean(guesses == y_held)",
        "X, columns, axis=1))\n        return np.mean(guesses == y)",
        "held-out",
    ),
    ("forgetful-booster", "y - prediction", "y - y.mean()", "whole sum"),
    ("patience", "best + 1", "best", "add one"),
    ("patience", "error < errors", "error <= errors", "no better"),
    ("patience", ">= patience", "> patience", "given up"),
    ("filling-in", "np.nanmean", "np.mean", "one nan"),
    ("best-subset", "y[categories == c].mean()", "c", "higher gain"),
    ("whole-groups", "np.unique(groups)", "groups", "drawn twice"),
    ("line-then-tree", "y - line,", "y,", "not to y"),
    ("line-then-tree", "np.var)", "np.var, 5)", "full tree"),
    ("line-then-tree", " + tree_predictions(X, y - line, X_new)", "", "line alone"),
    ("track-record", "history.setdefault(operator", "history.setdefault(0", "separate"),
    ("plain-regression", ", np.var,", ", plain.entropy,", "mean squared error"),
    ("absolute-error", "np.mean", "np.sum", "not the sum"),
    (
        "deal-the-folds",
        "np.arange(len(y)) %",
        "np.hstack([np.arange(n) for n in np.unique_counts(y).counts]) %",
        "spare rows",
    ),
    ("forgetful-booster", "rate * ", "", "learning rate"),
    ("forgetful-booster", "range(n_trees)", "range(1)", "add nothing"),
    ("line-then-tree", "y - line,", "line - y,", "wrong sign"),
    ("patience", ">= patience", ">= 1", "only one tree"),
    ("within-one-error", ".min()", "[0]", "take the smallest"),
    ("within-one-error", ".min()", "[-1]", "any order"),
    ("year-by-year", "years < year", "years <= year", "also trains on that year"),
    ("year-by-year", "years < year", "years != year", "later years"),
    ("lonely-bins", "np.cumsum(np.bincount", "(np.bincount", "one bin alone"),
    (
        "lonely-bins",
        "np.cumsum(np.bincount(bins, h))",
        "np.bincount(bins, h)",
        "H needs",
    ),
    ("poisson-loss", "-g.sum()", "g.sum()", "sign"),
    ("poisson-loss", " + lam", "", "Add lam"),
    ("poisson-loss", "h.sum()", "len(y)", "not 1"),
    ("poisson-loss", ".sum()", ".mean()", "once for each row"),
    ("lingering-row", "other.copy()", "other", "first order"),
    ("linear-shapley", " - background.mean(axis=0)", "", "not from zero"),
    ("linear-shapley", "axis=0", "", "each column"),
    ("linear-shapley", "coefficients * ", "", "Multiply"),
    ("crowded-leaf", ".mean(axis=1)", ".sum(axis=1)", "add up to one"),
    (
        "crowded-leaf",
        "sum(axis=0)).mean",
        "sum()).sum",
        "larger leaf",
    ),
    ("group-margins", "(len(own) + 1)", "len(own)", "too low"),
    ("group-margins", "np.ceil", "np.floor", "rounded up"),
    ("group-margins", "np.sort(scores", "np.sort(abs(scores)", "keep its sign"),
    ("poisson-loss", "g.sum()", "g", "one number"),
    ("poisson-loss", "np.exp(score) - y", "1.005 * np.exp(score) - y", "exact slopes"),
    ("group-margins", "[groups == k]", "", "own scores"),
    ("group-margins", "np.sort(", "(", "Sort"),
    ("poisson-loss", "h.sum() + lam", "(h + lam).sum()", "lam counts once for each"),
    ("spreading-shuffle", "baseline - m", "1 - m", "never uses the second"),
    ("random-thresholds", "<= s[1])", "<= s[1], plain.entropy)", "higher Gini gain"),
    ("group-margins", "np.inf", "own[-1]", "too few"),
]
