"""The checks for the exercises of chapter 7."""

from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from cart import plain

from ...notebook.cases import Dice, random_cases, require_each_drawn
from ...notebook.judging import (
    CORNERS,
    NO_GAIN,
    PRINT,
    XOR,
    Trial,
    attempt,
    blaming,
    compare,
    exercise,
    function_in,
    is_same,
    small_tables,
)
from ...notebook.running import ESTIMATORS, Code, forbidding, seeded, written
from ...notebook.values import Number, number, numeric

BEATEN = "Any threshold on feature {} has a higher Gini gain. " + PRINT
THIRDS = "lowest third", "middle third", "highest third"


@numeric
def out_of_bag_vote() -> Number:
    mistakes = {
        "That is the vote of all the trees. Some have seen this row.": 3 / 5,
        "Give a share, among only the trees that did not draw the row.": 1,
        "Divide by the number of trees that get a vote.": 1 / 5,
    }
    return number(1 / 3, mistakes, "Which samples do not hold the row?", places=2)


@numeric
def enough_trees() -> Number:
    mistakes = {
        "That would do for uncorrelated trees, but these are correlated.": 8,
        "Only the uncorrelated part of the variance is divided by B.": 25,
        "That is not quite enough. Round up.": 22,
        "The number of trees must be whole. Round up.": 22.5,
    }
    hint = "First find the part of the variance that no number of trees removes."
    return number(23, mistakes, hint)


def with_labels(X: Any, y: Any) -> list[tuple[Any, Any]]:
    return list(zip(map(tuple, X.tolist()), y.tolist(), strict=True))


def sampled(function: Any, X: Any, y: Any, seed: int) -> tuple[Trial, list[int]]:
    """The numbers of the rows in a bootstrap sample. No two rows of X are equal."""
    trial = attempt(function, X, y, seeded(seed))
    is_pair = isinstance(trial.result, tuple | list) and len(trial.result) == 2
    trial.require(is_pair, "It should give the sample's X and its y.")
    rows, labels = trial.result
    is_whole = is_same(rows, X, np.inf) and np.array(labels, object).shape == y.shape
    trial.require(is_whole, "The sample should have the shape of the original.")
    original = with_labels(X, y)
    sample = with_labels(np.asarray(rows), np.array(labels, object))
    trial.require(
        all(row in original for row in sample),
        "The rows no longer match their labels. Index X and y by the same rows.",
    )
    return trial, [original.index(row) for row in sample]


@exercise
@forbidding("my.bootstrap")
def broken_bootstrap(function: Any) -> None:
    X, y, shares = np.arange(8).reshape(-1, 1), np.arange(8), []
    for seed in range(100):
        trial, rows = sampled(function, X, y, seed)
        shares.append(np.isin(y, rows))
    trial.require(
        np.mean(shares) < 1, "No seed ever repeats a row. Draw with replacement."
    )
    if never := np.flatnonzero(~np.any(shares, axis=0)).tolist():
        trial.require(False, f"Over many seeds, it never drew row {never[0]}.")
    trial.require(
        (np.abs(np.mean(shares, axis=0) - 0.66) < 0.2).all(),
        "Over many seeds, each row should be in about two samples in three.",
    )
    for dice in random_cases():
        n = dice.size(2, 11)
        X, y = dice.among_constants(dice.feature(n, n)), dice.labels(n)
        require_each_drawn(partial(sampled, function, X, y), range(n), "row")


def require_highest_gain(function: Any, X: Any, y: Any) -> None:
    """On features of two values, every threshold makes the same split."""
    gains = [plain.gain(y, x == x[0]) if np.ptp(x) else -1 for x in X.T]
    trial = attempt(function, X, y, seeded(0))
    if max(gains) < 0:
        trial.expect(None)
    else:
        is_best = plain.gain(y, trial.split(X)) > max(gains) - 1e-9
        trial.require(is_best, BEATEN.format(np.argmax(gains)))


def third_drawn(function: Any, x: Any, y: Any, seed: int) -> tuple[Trial, list[str]]:
    """Where in the range of a lone feature the threshold falls."""
    trial = attempt(function, x[:, None], y, seeded(seed))
    trial.split(x[:, None])
    return trial, [THIRDS[int(3 * (trial.result[1] - x.min()) / np.ptp(x))]]


@exercise
@forbidding(*ESTIMATORS)
def random_thresholds(function: Any) -> None:
    # One feature says nothing, one is constant, and one is perfect.
    X, y = np.array([[0, 5, 10], [1, 5, 10], [0, 5, 20], [1, 5, 20]]), [0, 0, 1, 1]
    found = []
    for seed in range(60):
        table = np.roll(X, seed, axis=1)
        trial = attempt(function, table, y, seeded(seed))
        trial.split(table)
        best = (2 + seed) % 3
        trial.require(trial.result[0] == best, BEATEN.format(best))
        found.append(trial.result[1])
    trial.require(
        min(found) < 12 and max(found) > 18 and len(set(found)) > 30,
        f"Over 60 seeds, the number of different thresholds was {len(set(found))}. "
        "They should all differ, and spread over the whole range from 10 to 20.",
    )
    attempt(function, [[5], [5]], [0, 1], seeded(0)).expect(None)
    trial = attempt(function, CORNERS, XOR, seeded(0))
    trial.require(is_same(trial.result, [0, 0], np.inf), NO_GAIN)
    # The first feature wins only with a lucky draw.
    X = np.column_stack([np.arange(6), [0, 0, 0, 0, 1, 1]])
    labels = np.array([0, 0, 0, 1, 1, 1])
    for seed in range(60):
        trial = attempt(function, X, labels, seeded(seed))
        trial.require(
            plain.gain(labels, trial.split(X)) > plain.gain(labels, X[:, 1] < 1) - 1e-9,
            BEATEN.format(1),
        )
    for X, labels in small_tables(3, 3):
        require_highest_gain(function, X % 2, labels)
    for dice in random_cases():
        n = dice.whole(5, 7)
        n_values = [dice.pick([1, 2, 2, 2]) for _ in range(dice.size(1, 6))]
        columns = [dice.feature(n, count) for count in n_values]
        labels = dice.labels(n)
        require_highest_gain(function, np.column_stack(columns), labels)
        telling = np.where(labels == labels[0], -2, 3)  # a good column comes last
        require_highest_gain(function, np.column_stack([*columns, telling]), labels)
        draw = partial(third_drawn, function, dice.feature(n), labels)
        require_each_drawn(draw, THIRDS, "a threshold in the range's")


@exercise
def order_forest(code: Any) -> None:
    rng = np.random.default_rng(0)
    samples: list[Any] = []
    grown: list[tuple[Any, plain.Tree]] = []  # the rows of each tree, and the tree

    def draw_rows(n_rows: int) -> Any:
        rows = rng.integers(n_rows, size=n_rows)
        samples.append(rows.tolist())
        return rows

    def grow(X: Any, y: Any) -> plain.Tree:
        grown.append((with_labels(X, y), plain.grow(X, y)))
        return grown[-1][1]

    def predict(tree: plain.Tree, row: Any) -> Any:
        return plain.majority(plain.find_leaf(tree, row).y)

    given = {"draw_rows": draw_rows, "grow": grow, "predict": predict}
    forest = function_in(code, "forest", given | {"majority": plain.majority})
    distractors = {
        "        tree = grow(X, y)": "Grow a tree on the rows that were drawn.",
        "    rows = draw_rows(len(y))": "Draw the rows inside the loop.",
        "    return votes[-1]": "The last tree has only one vote.",
    }
    X, y = np.arange(6).reshape(-1, 1), np.arange(6) % 2
    cases = [(X, y, row, 5) for row in [*X] * 3]
    for dice in random_cases():
        n_rows = dice.size(3, 8)
        X, y = dice.among_constants(dice.feature(n_rows, n_rows)), dice.labels(n_rows)
        cases.append((X, y, dice.pick(X), dice.whole(2, 7)))
    with blaming(code, distractors):
        for X, y, row, n in cases:
            samples.clear()
            grown.clear()
            trial = attempt(forest, X, y, row, n)
            drawn = [with_labels(X[s], y[s]) for s in samples if len(s) == len(y)]
            is_full_size = len(drawn) == len(samples)
            trial.require(is_full_size, "A sample should have as many rows as X.")
            trees = [tree for rows, tree in grown if rows in drawn]
            has_own_samples = len(trees) == n and len(samples) >= n
            trial.require(
                has_own_samples, f"It should grow {n} trees, each on a new sample."
            )
            trial.expect(plain.majority([predict(tree, row) for tree in trees]))


def stump(threshold: float, left: int, right: int) -> plain.Tree:
    leaves = plain.Leaf(np.array([left])), plain.Leaf(np.array([right]))
    return plain.Split(0, threshold, *leaves, np.array([left, right]))


def random_forest(dice: Dice, X: Any, classes: list[Any], n_trees: int) -> Code:
    """Trees that disagree, since each has labels of its own for the rows of X."""
    labels = [[dice.pick(classes) for _ in X] for _ in range(n_trees)]
    return Code(f"[plain.grow({written(X)}, y) for y in {written(labels)}]")


@exercise
@forbidding("my.vote", "plain.predict_forest")
def forest_vote(function: Any) -> None:
    forests = [(2, 0, 0), (0, 0, 2), (0, 2, 1, 2, 2)]
    as_trees = [tuple(plain.Leaf(np.array([k])) for k in votes) for votes in forests]
    mistakes = {
        "That is the first tree's vote. Count them all.": [2, 0, 0],
        "That is the last tree's vote. Count them all.": [0, 2, 2],
        "Take the most common vote, and not the mean.": [2 / 3, 2 / 3, 1.4],
    }
    compare([attempt(function, trees, [0]) for trees in as_trees], [0, 0, 2], mistakes)
    trees = stump(1.5, 0, 1), stump(2.5, 0, 1), stump(3.5, 0, 1)
    for x in range(1, 5):
        attempt(function, trees, [x]).expect(int(x > 2))
    tie = "In a tie, take the first label in order, as plain.majority does."
    attempt(function, as_trees[0][:2], [0]).expect(0, tie)
    large = plain.Leaf(np.array([1] * 9))
    one_each = "Each tree has one vote, however many rows its leaf has."
    attempt(function, (large, *as_trees[1][:2]), [0]).expect(0, one_each)
    for dice in random_cases():
        X, classes = dice.table(3, dice.whole(1, 3)), dice.classes(dice.whole(2, 4))
        forest = random_forest(dice, X, classes, dice.size(1, 8))
        row = dice.pick(X)
        [wanted] = plain.predict_forest(forest.value(), row[None]).tolist()
        attempt(function, forest, row).expect(wanted)


@exercise
@forbidding("my.features")
def draw_features(function: Any) -> None:
    def drawn(X: Any, k: int, seed: int) -> tuple[Trial, frozenset[int]]:
        varying = np.flatnonzero(np.ptp(X, axis=0))
        trial = attempt(function, X, k, seeded(seed))
        n_wanted = min(k, len(varying))
        is_sized = is_same(trial.result, np.zeros(n_wanted), np.inf)
        trial.require(is_sized, f"It should give a list of length {n_wanted}.")
        columns = np.asarray(trial.result)
        is_whole = not n_wanted or columns.dtype.kind in "iu"
        trial.require(is_whole, "A column's number should be a whole number.")
        trial.require(np.isin(columns, varying).all(), "Draw only columns that vary.")
        trial.require(len({*columns}) == n_wanted, "Draw no column twice.")
        return trial, frozenset(columns.tolist())

    X = np.array([[5, 0, 7, 2, 1], [5, 1, 7, 2, 0], [5, 0, 7, 1, 0]])
    draws = [drawn(X, 2, seed)[1] for seed in range(30)]
    trial = attempt(function, X, 2, seeded(0))
    every_pair = "As rng changes, every pair of the columns that vary should be drawn."
    trial.require(len({*draws}) == 3, every_pair)
    is_repeated = draws[:9] == [drawn(X, 2, seed)[1] for seed in range(9)]
    trial.require(is_repeated, "Draw with rng, so that a seed repeats its result.")
    for table, k in [(X, 1), (X, 3), (X, 4), (X[:1], 2), (X[:2], 2)]:
        drawn(table, k, 0)
    for dice in random_cases():
        n = dice.whole(2, 4)
        n_values = [dice.pick([1, 2, n]) for _ in range(dice.size(1, 8))]
        X = np.column_stack([dice.feature(n, count) for count in n_values])
        varying = [j for j, count in enumerate(n_values) if count > 1]
        require_each_drawn(partial(drawn, X, dice.whole(1, 5)), varying, "column")


def votes_out_of_bag(forest: Any, bags: Any, X: Any, y: Any) -> list[bool]:
    """Whether each vote is right."""
    missed = [[i not in bag for bag in bags] for i in range(len(y))]
    return [
        plain.predict_forest([*compress(forest, may_vote)], X[[i]])[0] == y[i]
        for i, may_vote in enumerate(missed)
        if any(may_vote)
    ]


@exercise
@forbidding("my.oob_score", *ESTIMATORS)
def oob_score(function: Any) -> None:
    X, trees = [[1], [2], [3], [4]], (stump(1.5, 0, 1), stump(3.5, 0, 1))
    cases = [
        (([0, 1, 1, 3], [0, 0, 2, 2]), [0, 0, 1, 1]),
        (([0, 0, 2, 2], [0, 1, 1, 1]), [0, 0, 0, 1]),
    ]
    mistakes = {
        "Leave out the rows that every bag holds.": [0.75, 0.5],
        "That is the error. Give the accuracy.": [0, 1 / 3],
        "Only the trees whose bags lack a row may vote on it.": [0.75, 1],
    }
    trials = [attempt(function, trees, bags, X, y) for bags, y in cases]
    compare(trials, [1, 2 / 3], mistakes)

    for dice in random_cases():
        n, n_trees = dice.size(3, 5), dice.whole(1, 4)
        table, classes = dice.table(n, dice.whole(1, 3)), dice.classes(dice.whole(2, 3))
        labels = dice.each_of(classes, n)
        forest = random_forest(dice, table[:3], classes, n_trees)
        bags = tuple(dice.wholes(n, 0, n - 1) for _ in range(n_trees))
        if is_right := votes_out_of_bag(forest.value(), bags, table, labels):
            attempt(function, forest, bags, table, labels).expect(np.mean(is_right))
