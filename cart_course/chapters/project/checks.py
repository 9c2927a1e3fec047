"""The checks for the exercises of chapter 12."""

from typing import Any

import numpy as np

from ...notebook.cases import random_cases
from ...notebook.judging import (
    attempt,
    compare,
    exercise,
    is_same,
    show,
)
from ...notebook.values import Number, number, numeric


@numeric
def precision_by_hand() -> Number:
    damaged = np.array([0, 1, 1, 0, 0, 0, 0, 1])
    at_each = damaged.cumsum() / np.arange(1, 9)
    mistakes = {
        "Average the precision only at the damaged reports.": at_each.mean(),
        "That is the precision of the whole list, which ignores its order.": 3 / 8,
        "Divide by the number of damaged reports.": at_each @ damaged / 8,
    }
    right = at_each[damaged == 1].mean()
    return number(
        right, mistakes, "Find the precision at each damaged report.", places=2
    )


@exercise
def track_record(function: Any) -> None:
    own = "Each report's own label is in its feature. That is a leak."
    trials = [attempt(function, ["a"] * len(y), y) for y in ([1, 0], [0, 1, 1, 1])]
    leaked = [[1, 0.5], [0, 0.5, 2 / 3, 0.75]]
    compare(trials, [[np.nan, 1], [np.nan, 0, 0.5, 2 / 3]], {own: leaked})
    mixed = "Keep a separate record for each operator."
    trials = [attempt(function, list("abab"), y) for y in ([1, 0, 0, 1], [0, 1, 1, 0])]
    pooled = [[np.nan, 1, 0.5, 1 / 3], [np.nan, 0, 0.5, 2 / 3]]
    compare(trials, [[np.nan, np.nan, 1, 0], [np.nan, np.nan, 0, 1]], {mixed: pooled})
    for dice in random_cases():
        n = dice.size(3, 12)
        operators, damaged = dice.labels(n), dice.wholes(n, 0, 1)
        counts = np.tril(operators[:, None] == operators, -1)  # [i, j]: j counts for i
        shares = [damaged[row].mean() if row.any() else np.nan for row in counts]
        attempt(function, operators, damaged).expect(shares)


@exercise
def year_by_year(function: Any) -> None:
    cases = [np.array([1990, 1991, 1992]), np.array([1995, 1990, 1995, 1993, 1990])]
    for dice in random_cases():
        n, first = dice.size(2, 8), dice.whole(1890, 2030)
        present = dice.shuffled(range(first, first + 15))[: dice.whole(2, min(n, 5))]
        cases.append(dice.each_of(present, n))
    for years in cases:
        trial, later = attempt(function, years), np.unique(years)[1:]
        folds = list(trial.result) if np.iterable(trial.result) else []
        trial.require(
            len(folds) == len(later),
            f"It should give a fold for each of the years {show(later)}.",
        )
        for fold in folds:
            is_pair = isinstance(fold, tuple | list) and len(fold) == 2
            trial.require(
                is_pair and all(is_same(mask, years, np.inf) for mask in fold),
                "A fold should be two arrays, each with a boolean for every row.",
            )
        validated = []
        for train, valid in np.array(folds, bool):
            year = years[valid.argmax()]
            trial.require(
                is_same(valid, years == year),
                "A fold's second array should mark all the rows of one year.",
            )
            fold = f"The fold that validates on {year}"
            trial.require(not train[valid].any(), f"{fold} also trains on that year.")
            trial.require(not train[years > year].any(), f"{fold} uses later years.")
            trial.require(train[years < year].all(), f"{fold} omits earlier rows.")
            validated.append(year)
        trial.require(
            is_same(sorted(validated), later),
            f"It validates on {show(validated)}, and not on {show(later)}.",
            "They validate on the wrong years.",
        )
