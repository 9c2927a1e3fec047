"""The checks for the exercises of chapter 11."""

from functools import partial
from typing import Any

import numpy as np

from ...notebook.cases import SCALES, random_cases, require_each_drawn
from ...notebook.judging import (
    Trial,
    attempt,
    compare,
    exercise,
    is_same,
    option,
)
from ...notebook.running import Code, seeded


@exercise
def far_outside(answer: Any) -> None:
    wrong = {
        "the curve": "The forest has no formula that it could extend beyond the data.",
        "the last slope": "Each leaf is flat, so there is no slope to follow.",
        "the mean": "The row is not averaged with all the others. Which leaf is it in?",
    }
    option(answer, "the last value", wrong)


@exercise
def whole_groups(function: Any) -> None:
    def held_out(groups: Any, n: int, seed: int) -> tuple[Trial, frozenset[Any]]:
        trial = attempt(function, groups, n, seeded(seed))
        is_held = trial.array(groups.shape, bool)
        held = frozenset(groups[is_held].tolist())
        both = sorted(held & set(groups[~is_held].tolist()))
        trial.require(not both, f"Groups {both} are on both sides. Draw whole groups.")
        return trial, held

    def counted(groups: Any, n: int, seed: int) -> tuple[Trial, frozenset[Any]]:
        trial, held = held_out(groups, n, seed)
        marked = f"True should mark {n} of the groups, but it marks {len(held)}."
        trial.require(len(held) == n, marked)
        return trial, held

    draws = [held_out(np.array(list("aaabcbddddee")), 2, seed) for seed in range(20)]
    sizes = {len(held) for _, held in draws}
    twice = "Other seeds give two. Can one be drawn twice?" if sizes == {1, 2} else ""
    for trial, held in draws:
        marked = f"True should mark two groups, but it marks {len(held)}."
        trial.require(len(held) == 2, f"{marked} {twice}")
    is_random = len({held for _, held in draws}) > 3
    trial.require(is_random, "Other seeds gave much the same groups. Draw with rng.")
    for dice in random_cases():
        names = dice.classes(dice.size(2, 7))
        groups = dice.each_of(names, len(names) + dice.whole(0, 5))
        n = dice.whole(1, len(names) - 1)
        require_each_drawn(partial(counted, groups, n), names, "group")


@exercise
def line_then_tree(function: Any) -> None:
    mistakes = {
        "That is the tree alone, which is flat beyond the data.": [[4], [4, 2]],
        "That is only the tree's correction. Add the line back.": [[0], [2, -1]],
        "Fit the tree to the line's residuals, not to y.": [[24], [6, 15]],
        "That is the line alone. Add the tree's correction.": [[20], [2, 13]],
        "The tree's correction has the wrong sign.": [[20], [0, 14]],
    }
    X, cases = [[0], [1], [2]], (([0, 2, 4], [[10]]), ([0, 4, 2], [[1], [12]]))
    compare([attempt(function, X, *case) for case in cases], [[20], [4, 12]], mistakes)
    attempt(function, X, [0, 4, 2], [[-3]]).expect([-3])
    X_many, y = Code("np.arange(64).reshape(-1, 1)"), Code("np.arange(64) ** 2 % 7")
    trial = attempt(function, X_many, y, X_many)
    is_exact = is_same(trial.result, y.value(), 0.01)
    trial.require(is_exact, "A full tree would fit these training rows exactly.")
    for dice in random_cases():
        n, scale = dice.size(3, 9), dice.pick(SCALES)
        values = dice.shuffled(range(-9, 10))[: dice.whole(3, n)]
        x, targets = dice.each_of(values, n) * scale, dice.numbers(n)
        new = (dice.wholes(dice.whole(1, 4), -14, 14) + 0.25) * scale  # on no midpoint
        # A full tree answers as for the nearest x. The line adds its rise from there.
        nearest = x[np.abs(new[:, None] - x).argmin(axis=1)]
        start = [targets[x == value].mean() for value in nearest]
        slope = np.cov(x, targets)[0, 1] / x.var(ddof=1)
        trial = attempt(function, x[:, None], targets, new[:, None])
        trial.expect(start + slope * (new - nearest))
