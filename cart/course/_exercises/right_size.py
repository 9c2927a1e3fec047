"""Checks for the chapters on overfitting and pruning."""

from typing import Any

import numpy as np

from ... import plain
from .judging import CORNERS, XOR, attempt, exercise, number, small_tables


@exercise
def variance_by_hand(answer: Any) -> None:
    f = np.array([0.2, 0.4, 0.9, 0.9])
    mistakes = {
        "That is the whole error. Variance does not involve the label.": (
            np.mean((f - 1) ** 2)
        ),
        "That is the other part: the error of the average.": (f.mean() - 1) ** 2,
        "Divide by the number of trees, not by one less.": f.var(ddof=1),
        "That is the standard deviation. Leave it squared.": f.std(),
    }
    number(answer, f.var(), mistakes, "Measure each one from their mean.", 0.00051)


@exercise
def nothing_to_learn(answer: Any) -> None:
    mistakes = {
        "A full tree needs no pattern. It can fence off each row.": (0.5, 0.5),
        "What could the training rows say about a fresh toss?": (0, 0),
        "To be always wrong, it would have to know the toss.": (0, 1),
        "Those are accuracies. Give the errors, training first.": (1, 0.5),
    }
    number(
        answer, (0, 0.5), mistakes, "The rows all differ, and the coin is fair.", 0.05
    )


@exercise
def flattering_folds(function: Any) -> None:
    for X, y in small_tables(1, 2)[20::4]:
        rows = np.arange(len(y))
        folds = [(np.delete(rows, held), held) for held in np.array_split(rows, 3)]
        is_wrong = [plain.predict(plain.grow(X[t], y[t]), X) != y for t, _ in folds]
        errors = np.array([is_wrong[i][folds[i][1]].mean() for i in range(3)])
        is_misfit = plain.predict(plain.grow(X, y), X) != y
        seen = [is_misfit[held].mean() for _, held in folds]
        if np.isclose(errors, np.mean(seen)).any():
            continue  # two mistakes would give the same answer
        mistakes = {
            "The tree has trained on the rows that it is scored on.": np.mean(seen),
            "That is the accuracy, not the error.": 1 - errors.mean(),
            "That is the first fold's error. Average them all.": errors[0],
            "That is the last fold's error. Average them all.": errors[-1],
        }
        attempt(function, X, y, tuple(folds)).expect(errors.mean(), mistakes)


@exercise
def deal_the_folds(function: Any) -> None:
    for labels, k in [("aabb", 2), ("abab", 2), ("abc", 3), ("abaccabbbacab", 4)]:
        y = np.array(list(labels))
        trial = attempt(function, y, k)
        fold = trial.array(y.shape)
        trial.require(np.isin(fold, range(k)).all(), f"Number the folds 0 to {k - 1}.")
        for label in np.unique(y):
            counts = np.bincount(fold[y == label].astype(int), minlength=k)
            trial.require(np.ptp(counts) <= 1, f"Class {label} is dealt unevenly.")
        trial.require(
            np.ptp(np.bincount(fold.astype(int), minlength=k)) <= 1,
            "The folds differ in size. Does each class start again at the first fold?",
        )


@exercise
def link_by_hand(answer: Any) -> None:
    y = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1, 1])
    branch = plain.splits(plain.grow(np.repeat([1, 2, 3], [4, 2, 4])[:, None], y))[0]
    strength = plain.link_strength(branch, 25)
    mistakes = {
        "Cutting the branch leaves one leaf, so it saves the rent on the others.": (
            strength * 2 / 3
        ),
        "That is the cost saved. Share it among the extra leaves.": strength * 2,
        "Weight each leaf by its share of all the tree's rows.": strength * 25 / 10,
    }
    number(answer, strength, mistakes, "Find the cost as one leaf, then as three.")


@exercise
def rent_in_mistakes(answer: Any) -> None:
    mistakes = {
        "So it is by Gini. But one of its splits mends no mistake.": 5,
        "A split that mends even one mistake can afford this rent.": 3,
    }
    number(answer, 4, mistakes, "Which splits change a prediction?", 0)


@exercise
def within_one_error(function: Any) -> None:
    smallest = {"Of the trees under the line, take the smallest.": 8}
    attempt(function, [8, 4, 2], [0.1, 0.11, 0.3], [0.02] * 3).expect(4, smallest)
    line = {"There is one line, set by the best tree's own standard error.": 2}
    attempt(function, [8, 4, 2], [0.1, 0.2, 0.3], [0.02, 0.02, 0.25]).expect(8, line)
    trial = attempt(function, [1, 3, 5, 9], [0.5, 0.23, 0.2, 0.21], [0, 0, 0.04, 0])
    trial.expect(3, {"The trees may come in any order. Take the smallest.": 9})
    on_it = {"A tree that is exactly on the line is close enough.": 4}
    attempt(function, [4, 2], [0.25, 0.5], [0.25, 0.25]).expect(2, on_it)


@exercise
def lowest_total(function: Any) -> None:
    rent = {"A leaf pays rent too.": 0.5}
    attempt(function, plain.Leaf(np.array([0, 1])), 0.1, 2).expect(0.6, rent)
    stump = plain.grow(np.array([[0], [1]]), np.array([0, 1]))
    attempt(function, stump, 0.1, 2).expect(0.2, {"Only leaves pay rent.": 0.3})
    xor = plain.grow(CORNERS, XOR)
    hasty = {"Do not judge a split before pruning below it: it may be carried.": 0.6}
    attempt(function, xor, 0.1, 4).expect(0.4, hasty)
    attempt(function, xor, 0.3, 4).expect(0.8, {"Nothing was pruned.": 1.2})
    for X, y in small_tables(2, 2)[::3]:
        best = plain.prune(tree := plain.grow(X, y), 0.08)
        total = plain.cost(best, len(y)) + 0.08 * len(plain.leaves(best))
        attempt(function, tree, 0.08, len(y)).expect(total)
