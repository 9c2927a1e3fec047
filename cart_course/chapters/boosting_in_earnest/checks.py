"""The checks for the exercises of chapter 13."""

from typing import Any

import numpy as np

from ...notebook.cases import random_cases
from ...notebook.judging import attempt, compare, exercise, is_same, option
from ...notebook.values import Number, number, numeric

PENALTIES = 0, 0.1, 0.5, 1, 3, 20


@numeric
def new_weight() -> Number:
    mistakes = {
        "That is its weight before the weights are scaled to add up to one.": 1 / 4,
        "That is the weight of all the wrong rows together.": 1 / 2,
        "That is the weight of a row that the stump got right.": 1 / 18,
        "That is its weight before this round.": 1 / 12,
    }
    return number(
        1 / 6, mistakes, "What do the wrong rows weigh in all, afterwards?", places=3
    )


@numeric
def newton_leaf() -> Number:
    mistakes = {
        "The sign is wrong. A leaf steps against the gradient.": -0.8 / 1.66,
        "Add λ to the denominator.": 0.8 / 0.66,
        "Divide by the sum of the Hessians, not by the number of rows.": 0.8 / 4,
        "Add λ once for the leaf, not once for each row.": 0.8 / 3.66,
        "Leave out the learning rate.": 0.3 * 0.8 / 1.66,
        "That is the mean residual, which ignores the Hessians and λ.": 0.8 / 3,
    }
    return number(
        0.8 / 1.66, mistakes, "Find g and h for each row, and add them up.", places=3
    )


@exercise
def doubled_rows(answer: Any) -> None:
    wrong = {
        "same": "G and H are doubled. Is everything in the denominator doubled?",
        "nearer": "Does λ count for more or for less, beside a larger H?",
    }
    option(answer, "further", wrong)


def lowest_loss(g: Any, h: Any, lam: float) -> float:
    """The bottom of a leaf's parabola."""
    w = -g.sum() / (h.sum() + lam)
    return float(np.sum(g * w + h * w**2 / 2) + lam * w**2 / 2)


@exercise
def lonely_bins(function: Any) -> None:
    calls = [
        ([0, 1, 2], [1.0, 1, -2], [1.0, 1, 1], 1),
        ([2, 0, 1, 1], [-3.0, 1, 2, 2], [1.0, 1, 1, 1], 1),
    ]
    alone = "The left side is one bin alone. It should hold every bin up to the cut."
    mistakes = {
        alone: [[5 / 12, 5 / 12], [-0.025, 44 / 15]],
        "H needs the same treatment as G.": [[5 / 12, 5 / 3], [-0.025, 79 / 15]],
    }
    trials = [attempt(function, *call) for call in calls]
    compare(trials, [[5 / 12, 5 / 3], [-0.025, 4.975]], mistakes)
    attempt(function, [0, 1], [1.0, -1], [0.5, 0.5], 0).expect([2.0])
    for dice in random_cases():
        n = dice.size(3, 9)
        bins = dice.each_of(range(dice.whole(2, min(n, 6))), n)
        g, h, lam = dice.numbers(n), dice.wholes(n, 1, 12) / 4, dice.pick(PENALTIES)
        after = [
            lowest_loss(g[left], h[left], lam) + lowest_loss(g[~left], h[~left], lam)
            for left in (bins <= cut for cut in range(bins.max()))
        ]
        wanted = lowest_loss(g, h, lam) - np.array(after)
        attempt(function, bins, g, h, lam).expect(wanted)


def measured_newton_step(y: Any, score: Any, lam: float) -> float:
    """The slopes come from nudging the leaf, since their formulas are the exercise."""
    nudge = 0.001
    below, here, above = (
        np.sum(np.exp(score + w) - y * (score + w)) + lam * w**2 / 2
        for w in (-nudge, 0, nudge)
    )
    slope = (above - below) / (2 * nudge)
    curvature = (above - 2 * here + below) / nudge**2
    return float(-slope / curvature)


@exercise
def poisson_loss(function: Any) -> None:
    calls = [([3, 5], [0.0, 0], 1), ([1, 1], np.log([2, 4]).round(6).tolist(), 2)]
    mistakes = {
        "The sign is wrong. A leaf steps against the gradient.": [-2, 0.5],
        "Add lam to the sum of the Hessians.": [3, -2 / 3],
        "The Hessian is not 1 here. What is the slope of exp(score) - y?": [2, -1],
        # Averaging g and h gives just the same values as adding lam to each row's h.
        "There, lam counts once for each row. It should count once for the leaf, "
        "beside the sums of g and h.": [1.5, -0.4],
    }
    trials = [attempt(function, *call) for call in calls]
    first = trials[0]
    first.require(is_same(first.result, 0, np.inf), "Return one number for the leaf.")
    is_nudged = is_same(first.result, 2, 0.05) and not is_same(first.result, 2, 0.0005)
    first.require(not is_nudged, "That is close. Use exact slopes, and do not round.")
    compare(trials, [2.0, -0.5], mistakes)
    attempt(function, [0, 2, 7], [0.0, 0, 0], 0).expect(2.0)
    for dice in random_cases():
        n, lam = dice.size(1, 8), dice.pick(PENALTIES)
        y, score = dice.wholes(n, 0, dice.pick([2, 20])), dice.wholes(n, -15, 30) / 10
        attempt(function, y, score, lam).expect(measured_newton_step(y, score, lam))
