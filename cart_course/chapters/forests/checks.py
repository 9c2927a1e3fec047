"""The checks for the exercises of chapter 7."""

from typing import Any

import numpy as np

from cart import plain

from ...notebook.judging import (
    CORNERS,
    NO_GAIN,
    PRINT,
    XOR,
    attempt,
    blaming,
    exercise,
    function_in,
    is_same,
    small_tables,
)
from ...notebook.running import ESTIMATORS, forbidding, seeded
from ...notebook.values import Number, number, numeric

BEATEN = "Any threshold on feature {} has a higher Gini gain. " + PRINT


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


@exercise
def broken_bootstrap(function: Any) -> None:
    X, y, shares = np.arange(8).reshape(-1, 1), np.arange(8), []
    for seed in range(100):
        trial = attempt(function, X, y, seeded(seed))
        is_pair = isinstance(trial.result, tuple | list) and len(trial.result) == 2
        trial.require(is_pair, "It should give the sample's X and its y.")
        rows, labels = trial.result
        is_whole = is_same(rows, X, np.inf) and is_same(labels, y, np.inf)
        trial.require(is_whole, "The sample should have the shape of the original.")
        trial.require(
            is_same(np.ravel(rows), labels),
            "The rows no longer match their labels. Index X and y by the same rows.",
        )
        shares.append(np.isin(y, labels))
    trial.require(
        np.mean(shares) < 1, "No seed ever repeats a row. Draw with replacement."
    )
    trial.require(
        (np.abs(np.mean(shares, axis=0) - 0.66) < 0.2).all(),
        "Over many seeds, each row should be in about two samples in three.",
    )


def require_highest_gain(function: Any) -> None:
    """On features of zeros and ones, every threshold makes the same split."""
    for X, y in small_tables(3, 3):
        X = X % 2
        gains = [plain.gain(y, x == 0) if np.ptp(x) else -1 for x in X.T]
        if max(gains) >= 0:
            trial = attempt(function, X, y, seeded(0))
            trial.require(
                plain.gain(y, trial.split(X)) > max(gains) - 1e-9,
                BEATEN.format(np.argmax(gains)),
            )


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
    require_highest_gain(function)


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
        grown.append((X[:, 0].tolist(), plain.grow(X, y)))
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
    X, y = [[i] for i in range(6)], [0, 1, 0, 1, 0, 1]  # each row holds its own number
    with blaming(code, distractors):
        for row in X * 3:
            samples.clear()
            grown.clear()
            trial = attempt(forest, X, y, row, 5)
            trees = [tree for rows, tree in grown if rows in samples]
            has_own_samples = len(trees) == 5 and len(samples) >= 5
            trial.require(
                has_own_samples, "It should grow 5 trees, each on a new sample."
            )
            is_full_size = all(len(rows) == len(y) for rows in samples)
            trial.require(is_full_size, "A sample should have as many rows as X.")
            trial.expect(plain.majority([predict(tree, row) for tree in trees]))
