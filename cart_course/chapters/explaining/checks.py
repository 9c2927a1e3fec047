"""The checks for the exercises of chapter 14."""

from typing import Any

import numpy as np

from ...notebook.cases import random_cases
from ...notebook.judging import attempt, compare, exercise, option
from ...notebook.running import Code, forbidding
from ...notebook.values import Number, number, numeric


@numeric
def two_features() -> Number:
    mistakes = {
        "That is what it adds when it comes first. It can also come second.": 4,
        "That is what it adds when it comes second. It can also come first.": 10,
        "That is the other feature's value.": 5,
        "Take the mean over the two orders, and not the sum.": 14,
        "The features do not contribute equally, so they do not share equally.": 6,
    }
    return number(7, mistakes, "Work out what it adds in each of the two orders.")


@exercise
def average_row(answer: Any) -> None:
    wrong = {
        "zero": "The base value is the mean prediction. Is that the prediction at 3?",
        "positive": "Which is larger, this row's prediction or the mean prediction?",
    }
    option(answer, "negative", wrong)


@exercise
def lingering_row(function: Any) -> None:
    product = Code("lambda r: r[0] * r[1]")
    mixed = Code("lambda r: r[0] + r[1] * r[2]")
    trials = [
        attempt(function, product, [2.0, 3], [0.0, 0]),
        attempt(function, mixed, [7.0, 3, 5], [1.0, 1, 2]),
    ]
    again = "Only the first order adds anything. What is `hybrid` when the next begins?"
    compare(trials, [[3, 3], [6, 7, 6]], {again: [[0, 3], [1, 2 / 3, 1.5]]})
    for dice in random_cases():
        n = dice.size(2, 4)
        row, other = dice.wholes(n, -9, 9) / 2, dice.numbers(n) * 1.0
        i, j = dice.shuffled(range(n))[:2]
        slope = dice.whole(-5, 5)
        predict = Code(f"lambda r: {slope} * sum(r) + r[{i}] * r[{j}]")
        # Each factor of the product comes before the other in half of the orders.
        slopes = np.full(n, float(slope))
        slopes[[i, j]] += (row + other)[[j, i]] / 2
        attempt(function, predict, row, other).expect(slopes * (row - other))


@exercise
@forbidding("the shap package")
def linear_shapley(function: Any) -> None:
    trials = [
        attempt(function, [2], [5], [[0], [0], [3]]),
        attempt(function, [3, -1], [4, 1], [[0, 2], [1, 2], [5, 8]]),
    ]
    mistakes = {
        "Measure each feature from the background, not from zero.": [[10], [12, -1]],
        "The sign is wrong. Subtract the background's mean.": [[-8], [-6, -3]],
        "Take the mean of each column, not of the whole table.": [[8], [3, 2]],
        "Multiply by the coefficients.": [[4], [2, -3]],
    }
    compare(trials, [[8], [6, 3]], mistakes)
    for dice in random_cases():
        n = dice.size(1, 5)
        coefficients, row = dice.numbers(n), dice.numbers(n)
        background = np.array([dice.numbers(n) for _ in range(dice.whole(1, 5))])
        # Every order gives the same here, so take one, from each background row.
        hybrids = [np.where(np.arange(n) < k, row, background) for k in range(n + 1)]
        worths = [np.mean(hybrid @ coefficients) for hybrid in hybrids]
        attempt(function, coefficients, row, background).expect(np.diff(worths))
