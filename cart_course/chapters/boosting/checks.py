"""The checks for the exercises of chapter 9."""

from typing import Any

import numpy as np

from cart import plain

from ...notebook.cases import random_cases
from ...notebook.judging import (
    Trial,
    attempt,
    blaming,
    compare,
    exercise,
    function_in,
    option,
)
from ...notebook.values import Number, number, numeric


@numeric
def one_round() -> Number:
    mistakes = {
        "That adds the whole correction. Multiply it by the learning rate.": 13,
        "That is the correction. Add it to the starting guess.": 2.5,
        "The stump is fitted to the residuals, not to the targets.": 14.5,
        "That uses this row's residual alone. Which rows share its leaf?": 12,
    }
    return number(
        10.5, mistakes, "Start from the mean, and find the residuals.", places=1
    )


@exercise
def only_stumps(answer: Any) -> None:
    wrong = {
        "nearly all": "Each stump uses one feature. Can their sum make a product?",
        "about half": "With the other feature unknown, what is the mean target?",
    }
    option(answer, "hardly any", wrong)


def require_boosting(function: Any) -> None:
    """If only one split exists, each round closes the same share of the same gap."""
    for dice in random_cases():
        n_rows, n_trees = dice.size(3, 8), dice.whole(1, 9)
        x, y = dice.feature(n_rows, 2), dice.numbers(n_rows)
        rate = dice.whole(1, 10) / 10
        goal = np.array([y[x == value].mean() for value in x])
        gap = (goal - y.mean()) * (1 - rate) ** n_trees
        attempt(function, dice.among_constants(x), y, n_trees, rate).expect(goal - gap)


@exercise
def forgetful_booster(function: Any) -> None:
    residuals = "Fit each stump to the residuals of the whole sum so far."
    mistakes = {
        f"Every stump makes the same correction. {residuals}": [[0, 8], [-2, 10]],
        f"The stumps after the first add nothing. {residuals}": [[2, 6], [2, 6]],
        "Multiply each stump's prediction by the learning rate.": [[0, 8], [0, 8]],
    }
    trials = [attempt(function, [[1], [2]], [0, 8], n, 0.5) for n in (2, 3)]
    compare(trials, [[1, 7], [0.5, 7.5]], mistakes)
    X, y = np.arange(6.0).reshape(-1, 1), [1, 7, 3, 12, 20, 17]
    after_four_rounds = [5.53895, 5.53895, 5.53895, 11.40495, 15.9891, 15.9891]
    attempt(function, X, y, 4, 0.3).expect(after_four_rounds)
    require_boosting(function)


@exercise
def patience(function: Any) -> None:
    def trials(*runs: list[int]) -> list[Trial]:
        return [attempt(function, errors, 2) for errors in runs]

    count = {"The first error is for one tree, so add one to the position.": [2, 3]}
    compare(trials([5, 4, 3], [5, 4, 3, 2, 6]), [3, 4], count)
    late = {
        "Give the best number of trees, not the number at which you gave up.": [4, 5],
        "It should have given up before it reached that tree.": [5, 6],
    }
    compare(trials([5, 3, 4, 4, 1], [5, 4, 3, 4, 4, 1, 2]), [2, 3], late)
    early = {
        "It gave up after only one tree had failed to improve.": [1, 2],
        "Start counting the failures again after each new lowest error.": [3, 4],
    }
    compare(trials([5, 6, 4, 6, 3], [6, 5, 7, 4, 7, 3]), [5, 6], early)
    equal = {"An equal error is no better, so it counts as a failure.": [4, 3]}
    compare(trials([3, 3, 3, 1], [4, 2, 2, 3]), [1, 2], equal)
    attempt(function, [3, 4, 4, 1], 3).expect(4)
    last = {"Compare each error with the lowest so far, not with the last.": [4, 5]}
    compare(trials([3, 5, 4, 1], [4, 3, 6, 5, 2, 7]), [1, 2], last)
    for dice in random_cases():
        n, wait = dice.size(1, 16), dice.whole(1, 5)
        # The errors drift down, with many ties on the way.
        errors = (dice.wholes(n, 16, 21) - np.arange(n) // 2) / dice.pick(
            [1, 100, 1000]
        )
        records = [i for i in range(n) if (errors[i] < errors[:i]).all()]
        is_last = np.diff([*records, np.inf]) > wait
        attempt(function, errors, wait).expect(records[is_last.argmax()] + 1)


@exercise
def order_boosting(code: Any) -> None:
    def fit_stump(X: Any, target: Any) -> Any:
        stump = plain.grow(X, target, np.var, max_depth=1)
        return lambda X: np.array([plain.find_leaf(stump, row).y.mean() for row in X])

    boost = function_in(code, "boost", {"np": np, "fit_stump": fit_stump})
    distractors = {
        "        stump = fit_stump(X, y)": "Fit each stump to what is still wrong.",
        "        guess = rate * stump(X)": "Add each stump to the guess so far.",
        "    residual = y - guess": "The residuals change in every round.",
    }
    with blaming(code, distractors):
        attempt(boost, [[1], [2]], [0.0, 4.0], 1, 0.5).expect([1, 3])
        attempt(boost, [[1], [2]], [0.0, 4.0], 2, 0.5).expect([0.5, 3.5])
        attempt(boost, [[1], [2], [3]], [0.0, 3.0, 9.0], 2, 1).expect([0, 2.25, 9.75])
        require_boosting(boost)
