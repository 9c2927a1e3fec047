"""Checks for the chapters on messy tables, the limits of trees, and the project."""

from itertools import product
from typing import Any

import numpy as np

from ... import plain
from .judging import attempt, exercise, is_same, number, option, show, small_tables

NAN = np.nan


@exercise
def flags_by_hand(answer: Any) -> None:
    mistakes = {
        "Those are the right numbers, the wrong way round.": (30 / 50, 30 / 40),
        "Neither measure divides by the number of all the birds.": (0.15, 0.15),
    }
    otherwise = "Both have the rightly flagged birds on top. What is underneath?"
    number(answer, (30 / 40, 30 / 50), mistakes, otherwise)


@exercise
def filling_in(function: Any) -> None:
    source = "The guess must be learned from the training rows alone."
    attempt(function, [1.0, 3.0], [10, NAN]).expect([10, 2], {source: [10, 10]})
    blanks = {
        "The training rows have a blank too, and one nan spoils a mean.": [NAN, 7],
        "A blank is not a zero. Leave it out of the mean.": [2, 7],
    }
    attempt(function, [1, NAN, 5], [NAN, 7]).expect([3, 7], blanks)
    attempt(function, [1.0, 2.0, 9.0], [NAN, NAN]).expect([4, 4])


@exercise
def best_subset(function: Any) -> None:
    for X, y in small_tables(1, 2):
        names = np.array(list("abcdef"))[X[:, 0].astype(int)]
        trial = attempt(function, names, y)
        trial.require(np.iterable(trial.result), "It should give some categories.")
        chosen = [str(name) for name in trial.result]
        trial.require(set(chosen) <= set(names), "It should give names of categories.")
        left = np.isin(names, chosen)
        trial.require(0 < left.sum() < len(y), "That leaves one side empty.")
        sides = np.array([*product([False, True], repeat=6)])[:, X[:, 0].astype(int)]
        splits = (side for side in sides if 0 < side.sum() < len(y))
        best = max(splits, key=lambda side: plain.gain(y, side))
        trial.require(
            plain.gain(y, left) >= plain.gain(y, best) - 1e-9,
            f"{show(np.unique(names[best]))} has a higher gain. Order the categories "
            "by their mean label, and try every cut along that order.",
        )


@exercise
def far_outside(answer: Any) -> None:
    wrong = {
        "the curve": "The forest has no formula to carry on with.",
        "the last slope": "Each leaf is flat, so there is no slope to follow.",
        "the mean": "The row is not averaged with all the others. Which leaf is it in?",
    }
    option(answer, "the last value", wrong)


@exercise
def whole_groups(function: Any) -> None:
    groups, seen = np.array(list("aaabcbddddee")), set()
    for seed in range(20):
        trial = attempt(function, groups, 2, np.random.default_rng(seed))
        is_held = trial.array(groups.shape, bool)
        held = set(groups[is_held].tolist())
        both = sorted(held & set(groups[~is_held].tolist()))
        trial.require(not both, f"Groups {both} are on both sides. Draw whole groups.")
        trial.require(len(held) > 1, "That is not two groups. Can one be drawn twice?")
        trial.require(len(held) == 2, "True should mark the two groups held out.")
        seen.add(frozenset(held))
    trial.require(
        len(seen) > 3, "Other seeds gave the same groups. Draw them with rng."
    )


@exercise
def line_then_tree(function: Any) -> None:
    flat = {"That is flat beyond the data. Let the line carry the trend.": [4]}
    lost = {"That is only the tree's correction. Add the line back.": [0]}
    twice = {"Fit the tree to the line's residuals, not to y.": [24]}
    trial = attempt(function, [[0], [1], [2]], [0, 2, 4], [[10]])
    trial.expect([20], flat | lost | twice)
    bump = {
        "That is the line alone. The tree should mend what it misses.": [2],
        "A residual is the target less the prediction. Check the sign.": [0],
    }
    X, y = [[0], [1], [2]], [0, 4, 2]
    attempt(function, X, y, [[1]]).expect([4], bump)
    attempt(function, X, y, [[12], [-3]]).expect([12, -3])
    x = np.arange(64).reshape(-1, 1)
    trial = attempt(function, x, x[:, 0] ** 2 % 7, x)
    is_exact = is_same(trial.result, x[:, 0] ** 2 % 7)
    trial.require(is_exact, "A full tree would fit these training rows exactly.")


@exercise
def precision_by_hand(answer: Any) -> None:
    damaged = np.array([0, 1, 1, 0, 0, 0, 0, 1])
    at_each = damaged.cumsum() / np.arange(1, 9)
    mistakes = {
        "Note the precision only at the damaged reports.": at_each.mean(),
        "That is the precision of the whole list, which ignores its order.": 3 / 8,
        "Divide by the number of damaged reports.": at_each @ damaged / 8,
    }
    right = at_each[damaged == 1].mean()
    number(answer, right, mistakes, "There are three precisions to average.")


@exercise
def track_record(function: Any) -> None:
    own = {"Each report's own label is in its feature. That is a leak.": [1, 0.5]}
    attempt(function, ["a", "a"], [1, 0]).expect([NAN, 1], own)
    mixed = {"Keep a separate record for each operator.": [NAN, 1, 0.5, 1 / 3]}
    attempt(function, list("abab"), [1, 0, 0, 1]).expect([NAN, NAN, 1, 0], mixed)
    attempt(function, list("aaaa"), [0, 1, 1, 1]).expect([NAN, 0, 0.5, 2 / 3])


@exercise
def year_by_year(function: Any) -> None:
    for years in (
        np.array([1990, 1991, 1992]),
        np.array([1995, 1990, 1995, 1993, 1990]),
    ):
        trial, later = attempt(function, years), np.unique(years)[1:]
        folds = list(trial.result) if np.iterable(trial.result) else []
        trial.require(
            len(folds) == len(later),
            "Make a fold for each year that occurs, but the first. Some are skipped.",
        )
        for fold in folds:
            is_pair = isinstance(fold, tuple | list) and len(fold) == 2
            trial.require(
                is_pair and all(is_same(mask, years, np.inf) for mask in fold),
                "A fold should be two arrays of booleans, each with one for every row.",
            )
        validated = []
        for train, valid in np.array(folds, bool):
            year = years[valid.argmax()]
            trial.require(is_same(valid, years == year), "Validate on one whole year.")
            trial.require(
                not train[years >= year].any(), "A fold trains on the future."
            )
            trial.require(train[years < year].all(), "Train on all the earlier years.")
            validated.append(year)
        trial.require(is_same(sorted(validated), later), "Validate on each later year.")
