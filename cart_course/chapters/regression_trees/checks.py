"""The checks for the exercises of chapter 3."""

from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from cart import plain

from ...notebook.cases import random_cases
from ...notebook.judging import (
    SUBTRACT,
    UNWEIGHTED,
    attempt,
    compare,
    exercise,
    small_tables,
)
from ...notebook.running import ESTIMATORS, forbidding
from ...notebook.values import Number, number, numeric


@numeric
def squared_gain() -> Number:
    y = np.array([1, 3, 10, 12, 14])
    gain = plain.gain(y, y < 5, np.var)
    mistakes = {
        UNWEIGHTED: y.var() - (y[:2].var() + y[2:].var()) / 2,
        "The impurity is the mean of the squares, not their sum.": gain * len(y),
        f"That is the children's mean squared error. {SUBTRACT}": y.var() - gain,
    }
    hint = "Find the mean squared error of the parent, then of each child."
    return number(gain, mistakes, hint, places=1)


@numeric
def new_units() -> Number:
    mistakes = {
        "The residuals grow tenfold, but the mean squared error squares them.": 10,
        "The splits stay the same, but the residuals are in the new units.": 1,
    }
    return number(10**2, mistakes, "What happens to one residual?")


def fair_predictions(X: Any, y: Any, row: Any, depth: int) -> set[float]:
    """All that a regression tree could predict, with its ties broken in any way."""
    cuts = [(j, t) for j, x in enumerate(X.T) for t in plain.thresholds(x)]
    if not (depth and cuts):
        return {round(y.mean(), 9)}
    gains = np.array([plain.gain(y, X[:, j] <= t, np.var) for j, t in cuts])
    found = set()
    for j, t in compress(cuts, np.isclose(gains, gains.max())):
        same_side = (X[:, j] <= t) == (row[j] <= t)
        found |= fair_predictions(X[same_side], y[same_side], row, depth - 1)
    return found


@cache
def cases_that_no_tie_decides() -> list[tuple[Any, Any, Any, int, list[float]]]:
    """The four arguments, and the predictions."""
    cases = []
    for dice in random_cases():
        n, depth = dice.size(3, 7), dice.whole(1, 4)
        X, y = dice.table(n, dice.whole(1, 3)), dice.numbers(n)
        rows = [[dice.pick(x) for x in X.T] for _ in range(dice.whole(1, 4))]
        fair = [fair_predictions(X, y, row, depth) for row in rows]
        is_clear = [len(predictions) == 1 for predictions in fair]
        if any(is_clear):
            wanted = [min(predictions) for predictions in compress(fair, is_clear)]
            cases.append((X, y, np.array(rows)[is_clear], depth, wanted))
    return cases


@exercise
@forbidding(*ESTIMATORS)
def plain_regression(function: Any) -> None:
    leaf = "A leaf should predict the mean of its targets."
    gini = "Those splits suit classes, as Gini does. Split by mean squared error."
    mistakes = {
        leaf: [[1, 1, 29], [2, 2, 50]],
        gini: [[1, 18, 18], [2, 30.5, 30.5]],
        f"{gini} {leaf}": [[1, 7, 7], [2, 11, 11]],
        "The tree has grown past max_depth.": [[1, 7, 29], [2, 11, 50]],
    }
    X, targets = [[1], [2], [3], [4]], ([1, 1, 7, 29], [2, 2, 11, 50])
    trials = [attempt(function, X, y, X[1:], 1) for y in targets]
    compare(trials, [[3, 3, 29], [5, 5, 50]], mistakes)
    # The root asks about the second feature, and its children about different ones.
    X = [[1, 1], [2, 1], [3, 1], [4, 1], [1, 2], [2, 3], [3, 2], [4, 3]]
    y, new = [1, 2, 6, 10, 30, 44, 33, 41], [[2.4, 0], [2.6, 1.4], [9, 1.6], [0, 2.6]]
    attempt(function, X, y, new, 2).expect([1.5, 8, 31.5, 42.5])
    attempt(function, X, y, new, 3).expect([2, 6, 33, 44])
    for *arguments, wanted in cases_that_no_tie_decides():
        attempt(function, *arguments).expect(wanted)


@exercise
def absolute_error(function: Any) -> None:
    mistakes = {
        "The mean is not the best guess under this loss function.": [4, 5.5],
        "Take the mean over the rows, not the sum.": [9, 18],
    }
    trials = [attempt(function, y) for y in ([1, 1, 10], [1, 2, 4, 17])]
    compare(trials, [3, 4.5], mistakes)
    for _, y in small_tables(1, 20)[::4]:
        attempt(function, y).expect(min(np.abs(y - g).mean() for g in range(20)))
    for dice in random_cases():
        y = dice.numbers(dice.size(1, 12))
        attempt(function, y).expect(min(np.abs(y - g).mean() for g in y))
