"""The checks for the exercises of chapter 15."""

from typing import Any

import numpy as np

from ...notebook.cases import random_cases
from ...notebook.judging import Trial, attempt, compare, exercise, is_same, option
from ...notebook.values import Number, number, numeric


@numeric
def margin_by_hand() -> Number:
    mistakes = {
        "That rank is too low. Count the new row among the ranks, and round up.": 19,
        "That is the rank. Give the error that has that rank.": 11,
        "That rank is higher than it need be.": 30,
        "That is the width of the interval. The margin is half of it.": 48,
    }
    return number(24, mistakes, "Sort the errors, and find the rank that you need.")


@exercise
def more_calibration(answer: Any) -> None:
    wrong = {
        "shrinks to zero": "Do more calibration rows change the model's errors?",
        "keeps growing": "The largest error grows. Is the margin the largest error?",
    }
    option(answer, "settles", wrong)


@exercise
def crowded_leaf(function: Any) -> None:
    trials = [
        attempt(function, [[1, 1], [2, 1], [2, 1]], [1, 1]),
        attempt(function, [[1, 5], [1, 6], [1, 6], [1, 7]], [1, 6]),
    ]
    pooled = "The tree with the larger leaf counts for more. All should count alike."
    mistakes = {
        pooled: [[1 / 2, 1 / 4, 1 / 4], [1 / 6, 1 / 3, 1 / 3, 1 / 6]],
        "The weights should add up to one. Take the mean over the trees.": [
            [4 / 3, 1 / 3, 1 / 3],
            [1 / 4, 3 / 4, 3 / 4, 1 / 4],
        ],
    }
    compare(trials, [[2 / 3, 1 / 6, 1 / 6], [1 / 8, 3 / 8, 3 / 8, 1 / 8]], mistakes)
    for dice in random_cases():
        n_rows, n_trees = dice.size(2, 7), dice.whole(1, 5)
        trees = [dice.wholes(n_rows, 0, 2) * dice.whole(1, 9) for _ in range(n_trees)]
        new_leaves, weights = [dice.pick(tree) for tree in trees], np.zeros(n_rows)
        for tree, leaf in zip(trees, new_leaves, strict=True):
            rows = np.flatnonzero(tree == leaf)
            weights[rows] += 1 / n_trees / len(rows)
        attempt(function, np.column_stack(trees), new_leaves).expect(weights)


def least_margin(scores: Any, level: float) -> float:
    """The lowest score that covers enough rows, if the new row counts as a miss."""
    enough = [s for s in scores if np.mean([*(scores <= s), False]) >= level]
    return float(min(enough, default=np.inf))


@exercise
def group_margins(function: Any) -> None:
    def trials(level: float, *tables: tuple[list[int], list[int]]) -> list[Trial]:
        return [attempt(function, scores, groups, level) for scores, groups in tables]

    two = [1, 2, 10, 20], [0, 0, 1, 1]
    mixed = [30, 4, 10, 1, 3, 20, 2], [1, 0, 1, 0, 0, 1, 0]
    mistakes = {
        "The rank is too low. It is level * (n + 1), rounded up.": [[1, 10], [2, 20]],
        "Take the score of one rank, not a quantile between.": [[1.5, 15], [2.5, 20]],
        "Use only each group's own scores.": [[10, 10], [4, 4]],
        "Sort each group's scores first.": [[2, 20], [3, 10]],
    }
    compare(trials(0.5, two, mixed), [[2, 20], [3, 20]], mistakes)
    signs = {"A score can be negative, so keep its sign.": [[2, 2], [4, 5]]}
    negative = ([-3, -1, -2, 1, 2], [0, 0, 0, 1, 1]), ([-4, 1, -5, -2], [0, 0, 1, 1])
    compare(trials(0.5, *negative), [[-2, 2], [1, -2]], signs)
    one, three = ([7, 3, 5], [0, 0, 0]), ([6, 9, 4, 8, 1], [2, 0, 1, 2, 2])
    compare(trials(0.5, one, three), [[5], [9, 4, 6]], {})
    [trial] = trials(0.75, ([5, 1, 2, 3], [0, 1, 1, 1]))
    is_pair = is_same(trial.result, [0, 0], np.inf)
    is_finite = is_pair and np.isfinite(np.asarray(trial.result, float)[0])
    too_few = "The first group has too few scores." if is_finite else ""
    trial.expect([np.inf, 3], too_few)
    for dice in random_cases():
        n, n_groups = dice.size(5, 18), dice.whole(1, 5)
        scores, groups = dice.numbers(n), dice.each_of(range(n_groups), n)
        # With these levels, no rounding error can move a rank.
        level = dice.pick([0.13, 0.25, 0.37, 0.5, 0.61, 0.75, 0.83])
        margins = [least_margin(scores[groups == k], level) for k in range(n_groups)]
        attempt(function, scores, groups, level).expect(margins)
