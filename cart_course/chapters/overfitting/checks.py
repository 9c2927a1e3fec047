"""The checks for the exercises of chapter 5."""

from typing import Any

import numpy as np

from cart import plain

from ...notebook.cases import random_cases
from ...notebook.judging import (
    attempt,
    compare,
    exercise,
    small_tables,
)
from ...notebook.running import forbidding
from ...notebook.values import Number, number, numeric


@numeric
def variance_by_hand() -> Number:
    f = np.array([0.2, 0.4, 0.9, 0.9])
    mistakes = {
        "That is the mean squared error. Variance does not involve the label.": (
            np.mean((f - 1) ** 2)
        ),
        "That is the squared bias, not the variance.": (f.mean() - 1) ** 2,
        "Divide by the number of trees, not by one less.": f.var(ddof=1),
        "That is the standard deviation. The variance is its square.": f.std(),
    }
    return number(f.var(), mistakes, "Start from the mean prediction.", places=3)


@numeric
def nothing_to_learn() -> Number:
    mistakes = {
        "A full tree needs no pattern: it can give each row its own leaf.": (0.5, 0.5),
        "What could the training rows say about a fresh toss?": (0, 0),
        "To be always wrong, it would have to know the toss.": (0, 1),
        "Those are the accuracies. Give the error rates.": (1, 0.5),
    }
    return number(
        (0, 0.5), mistakes, "The rows all differ, and the coin is fair.", places=1
    )


def fold_errors(X: Any, y: Any, folds: Any) -> list[float]:
    is_wrong = [plain.predict(plain.grow(X[t], y[t]), X) != y for t, _ in folds]
    return [is_wrong[i][held].mean() for i, (_, held) in enumerate(folds)]


@exercise
def flattering_folds(function: Any) -> None:
    trials, errors, seen = [], [], []
    for X, y in small_tables(1, 2)[20::4]:
        rows = np.arange(len(y))
        folds = [(np.delete(rows, held), held) for held in np.array_split(rows, 3)]
        trials.append(attempt(function, X, y, tuple(folds)))
        errors.append(fold_errors(X, y, folds))
        is_misfit = plain.predict(plain.grow(X, y), X) != y
        seen.append(np.mean([is_misfit[held].mean() for _, held in folds]))
    right = np.mean(errors, axis=1)
    mistakes = {
        "The tree has trained on the rows that it is scored on.": seen,
        "That is the accuracy, not the error.": 1 - right,
        "That is the first fold's error. Average them all.": [e[0] for e in errors],
        "That is the last fold's error. Average them all.": [e[-1] for e in errors],
    }
    compare(trials, list(right), mistakes)
    for dice in random_cases():
        n, k = dice.size(5, 7), dice.whole(2, 4)
        X = dice.among_constants(dice.feature(n))
        # Each class is dealt to two folds or more, so that every tree has seen it.
        y = dice.each_of(2 * dice.classes(dice.whole(2, n // 2)), n)
        rows = np.argsort(y, kind="stable")
        parts = [rows[start::k] for start in range(k)]
        folds = [(np.setdiff1d(rows, held), held) for held in parts]
        attempt(function, X, y, tuple(folds)).expect(np.mean(fold_errors(X, y, folds)))


def require_even_folds(function: Any, cases: list[tuple[Any, int]]) -> None:
    dealt = []
    for y, k in cases:
        trial = attempt(function, y, k)
        fold = trial.array(y.shape)
        trial.require(np.isin(fold, range(k)).all(), f"Number the folds 0 to {k - 1}.")
        counts = [np.bincount(fold[y == c].astype(int), minlength=k) for c in y]
        for label, count in zip(y, counts, strict=True):
            trial.require(np.ptp(count) <= 1, f"Class {label} is dealt unevenly.")
        sizes = np.bincount(fold.astype(int), minlength=k)
        dealt.append((trial, sizes, (np.diff(counts) <= 0).all()))
    restarts = all(is_front_loaded for *_, is_front_loaded in dealt)
    advice = "The spare rows of every class go to the first folds." if restarts else ""
    for trial, sizes, _ in dealt:
        uneven = f"The folds' sizes, {sizes.tolist()}, could be more even. {advice}"
        trial.require(np.ptp(sizes) <= 1, uneven)


@exercise
@forbidding("scikit-learn's folds")
def deal_the_folds(function: Any) -> None:
    small = ("aabb", 2), ("abab", 2), ("abc", 3), ("abaccabbbacab", 4)
    require_even_folds(function, [(np.array(list(labels)), k) for labels, k in small])
    drawn = [(d.labels(d.size(6, 12)), d.whole(2, 6)) for d in random_cases()]
    require_even_folds(function, drawn)
