"""The checks for the exercises of chapter 4."""

from functools import total_ordering
from typing import Any

import numpy as np

from cart import plain, split_curve

from ...notebook.cases import random_cases
from ...notebook.judging import (
    Wrong,
    attempt,
    compare,
    exercise,
    is_same,
    small_tables,
)
from ...notebook.running import SEARCHES, Code, Failure, forbidding, run
from ...notebook.searches import Search, require_best
from ...notebook.values import Number, number, numeric


@numeric
def running_sum() -> Number:
    gain = plain.gain(np.array([1, 1, 1, 0, 1, 0, 0, 0]), np.arange(8) < 3)
    mistakes = {
        "That is the gain in mean squared error. The Gini gain is twice it.": gain / 2,
        "S adds up the residuals, not the labels.": gain * 4,
        "Either S was not squared, or that is the children's impurity.": gain / 1.5,
    }
    return number(
        gain, mistakes, "Start by subtracting the mean from each label.", places=2
    )


@numeric
def more_work() -> Number:
    mistakes = {
        "More rows bring more thresholds, and more labels to read for each.": 6,
        "Only the rows are squared. Each feature is searched once.": 36,
        "That allows for the rows. What about the features?": 9,
    }
    return number(2 * 3**2, mistakes, "The work grows as d times N squared.", places=0)


@exercise
def phantom_gain(function: Any) -> None:
    equal = {"That gain is for a cut between two equal values.": [4 / 9, 1 / 8]}
    cases = ([1, 1, 2], [0, 1, 1]), ([1, 2, 2, 3], [0, 0, 1, 0])
    compare([attempt(function, *case) for case in cases], [1 / 9, 1 / 24], equal)
    for X, y in small_tables(1, 2):
        best = plain.gini(y) - split_curve(X[:, 0], y)[1].min()
        attempt(function, X[:, 0], y).expect(best)
    for dice in random_cases():
        n = dice.size(2, 14)
        x, y = dice.feature(n), dice.each_of([0, 1], n)
        attempt(function, x, y).expect(plain.gini(y) - split_curve(x, y)[1].min())


N_WATCHED = 300


@total_ordering
class WatchedLabel:
    """A label that ends the call once labels have been looked at too often."""

    reads = 0

    def __init__(self, value: int) -> None:
        self.value = value

    def __hash__(self) -> int:
        WatchedLabel.reads += 1
        if WatchedLabel.reads > 24_000:
            raise Failure(
                "looked at the labels over 24,000 times. Its thresholds were right "
                "on the small tables, but keep running counts, and never recount."
            )
        return self.value

    def __eq__(self, other: Any) -> bool:
        return hash(self) == getattr(other, "value", None)

    def __lt__(self, other: Any) -> bool:
        return hash(self) < other.value

    def __repr__(self) -> str:
        return "abc"[self.value]


def watched_labels() -> Any:
    values = np.random.default_rng(1).integers(3, size=N_WATCHED).tolist()
    WatchedLabel.reads = 0
    return np.array([WatchedLabel(value) for value in values])


@exercise
@forbidding(*SEARCHES)
def sorted_scan(function: Any) -> None:
    def clue(_: list[Search], failed: list[Search]) -> str:
        is_tied = all(np.sum(s.trial.result == s.X) > 1 for s in failed)
        equal = "Each wrong cut is at a repeated value. Never separate equal values."
        return equal if is_tied and len(failed) > 2 else ""

    def search(X: Any, y: Any) -> Search:
        trial = attempt(function, X[:, 0], y)
        trial.require(is_same(trial.result, 0, np.inf), "It should give one threshold.")
        return Search(trial, X, y, X[:, 0] <= trial.result)

    letters = np.array(list("abc"))
    require_best((search(X, letters[y]) for X, y in small_tables(1, 3)), clue)
    for dice in random_cases():
        n = dice.size(5, 16)
        x = dice.feature(n, dice.whole(n // 2, n))
        search(x[:, None], dice.labels(n)).require_top()
    many = Code(f"np.random.default_rng(0).permutation({N_WATCHED})")
    watched = Code("watched_labels()", f"from {__name__} import watched_labels")
    # No call is quoted here, since these labels are of no use to a learner.
    if failure := run(function, [many, watched]).failure:
        table = f"On {N_WATCHED} rows, with labels that are neither numbers nor text,"
        raise Wrong(f"{table} your function {failure}")
