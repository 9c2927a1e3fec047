"""Checks for the chapters on the party, CART, regression and speed."""

from collections.abc import Callable
from contextlib import suppress
from functools import total_ordering
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ... import entropy, plain, split_curve
from .judging import (
    CORNERS,
    NATURAL_LOG,
    NO_GAIN,
    STRICT,
    UNWEIGHTED,
    XOR,
    Trial,
    Wrong,
    attempt,
    exercise,
    is_same,
    number,
    option,
    show,
    small_tables,
)

INF = np.inf


@exercise
def gain_by_hand(answer: Any) -> None:
    y, yes = np.array(list("kkkkffbb")), np.arange(8) < 2
    gain = plain.gain(y, yes, entropy)
    mistakes = {
        UNWEIGHTED: entropy(y) - entropy(y[~yes]) / 2,
        NATURAL_LOG: gain * np.log(2),
        "That is the entropy that is left. The gain is the fall.": entropy(y) - gain,
        "That is the gain in Gini impurity. Use entropy.": plain.gain(y, yes),
    }
    number(answer, gain, mistakes, "Find the parent's entropy, then each child's.")


@exercise
def two_bugs(function: Any) -> None:
    attempt(function, [1, 2, 3, 4], list("aaba"), 1.5).expect(
        1 / 3, {UNWEIGHTED: 2 / 9}
    )
    equal = {
        STRICT: 2 / 5,
        "A value equal to the threshold is on neither side. Send it left.": 4 / 15,
        "A value equal to the threshold is on both sides. Send it left only.": 3 / 5,
    }
    attempt(function, [1, 2, 3, 4, 5], list("abaab"), 2).expect(7 / 15, equal)
    for X, y in small_tables(1, 3):
        thresholds, after = split_curve(X[:, 0], y)
        attempt(function, X[:, 0], y, thresholds[0]).expect(after[0])


@exercise
def twice_the_guests(answer: Any) -> None:
    wrong = {
        "deeper": "There are no new gaps between values, so what is there to ask?",
        "more accurate": "Can a copy of a guest be told from the original?",
    }
    option(answer, "the same", wrong)


def rooms_at(rooms: Any, height: float, weight: float) -> list[str]:
    return [k for a, b, c, d, k in rooms if a < height <= b and c < weight <= d]


@exercise
def map_to_tree(function: Any) -> None:
    rooms = [
        (-INF, 5, -INF, 3, "fox"),
        (5, INF, -INF, 3, "bonobo"),
        (-INF, 7, 3, INF, "koala"),
        (7, INF, 3, 4, "fox"),
        (7, INF, 4, INF, "bonobo"),
    ]
    inside = product([4.5, 4.9, 5.1, 6.9, 7.1, 9.0], [2.5, 2.9, 3.1, 3.9, 4.1, 6.0])
    for guest in inside:
        attempt(function, *guest).expect(rooms_at(rooms, *guest)[0])
    for guest in product([5.0, 7.0, 7.5], [2.5, 3.0, 4.0]):
        trial = attempt(function, *guest)
        trial.require(is_same(trial.result, rooms_at(rooms, *guest)[0]), STRICT)


@exercise
def tree_to_map(rooms: Any) -> None:
    fox, koala, bonobo = (plain.Leaf(np.array([k])) for k in ("fox", "koala", "bonobo"))
    heavy = plain.Split(0, 5, koala, fox, fox.y)
    tree = plain.Split(0, 6, plain.Split(1, 3, fox, heavy, fox.y), bonobo, fox.y)
    for guest in product([4.1, 4.9, 5.1, 5.9, 6.1, 7.9], [2.1, 2.9, 3.1, 4.9]):
        try:
            found = rooms_at(rooms, *guest)
        except (TypeError, ValueError):
            raise Wrong("Give a list of (left, right, bottom, top, species).") from None
        where = "A guest of height {} and weight {}".format(*guest)
        if not found:
            raise Wrong(f"{where} is in none of your rectangles.")
        if len(found) > 1:
            raise Wrong(
                f"{where} is in {len(found)} rectangles. A leaf must obey every "
                "question above it, and not just the last."
            )
        if found[0] != (right := plain.predict(tree, np.array([guest]))[0]):
            raise Wrong(f"{where} is a {right} to the tree, but {found[0]!r} to you.")


@exercise
def best_cut(answer: Any) -> None:
    x, y = np.arange(1, 9), np.array([0, 0, 1, 0, 1, 0, 1, 1])
    if not is_same(answer, 0, INF) or not 1 <= answer < 8:
        raise Wrong("The answer should be one threshold, with rows on both sides.")
    after = plain.gini(y) - plain.gain(y, x <= answer)
    if after > split_curve(x, y)[1].min() + 1e-9:
        raise Wrong(
            f"x <= {answer} leaves a weighted Gini of {after:.3f}, and another cut "
            "leaves less. The most even cut need not be the best."
        )


class Search(NamedTuple):
    """A learner's search for a split on one table, and the rows that it sent left."""

    trial: Trial
    X: Any
    y: Any
    goes_left: Any

    def is_top(self, score: Callable[[Any, Any], float]) -> bool:
        cuts = [x <= t for x in self.X.T for t in plain.thresholds(x)]
        best = max(score(self.y, left) for left in cuts)
        return score(self.y, self.goes_left) >= best - 1e-9


def information_gain(y: Any, left: Any) -> float:
    return plain.gain(y, left, plain.entropy)


SUSPECTS: dict[str, Callable[[Any, Any], float]] = {
    "Yours is the best by Gini impurity.": plain.gain,
    UNWEIGHTED: lambda y, left: -plain.entropy(y[left]) - plain.entropy(y[~left]),
    "Yours is the worst: keep the highest gain, or the lowest impurity.": (
        lambda y, left: -information_gain(y, left)
    ),
}


def require_best(searches: list[Search], otherwise: Callable[[Search], str]) -> None:
    """Accept any split that ties with the best. Blame a mistake that fits every one."""
    for search in searches:
        if search.is_top(information_gain):
            continue
        fitting = (
            say
            for say, score in SUSPECTS.items()
            if all(other.is_top(score) for other in searches)
        )
        advice = next(fitting, None) or otherwise(search)
        best = plain.best_split(search.X, search.y, plain.entropy)
        assert best is not None
        better = best if search.X.shape[1] > 1 else best[1]
        search.trial.require(False, f"{show(better)} has a higher gain. {advice}")


@exercise
def search_by_entropy(function: Any) -> None:
    searches = []
    for X, y in small_tables(2, 3):
        trial = attempt(function, X, y)
        searches.append(Search(trial, X, y, trial.split(X)))
    require_best(searches, lambda _: "Do you try every threshold of every feature?")
    trial = attempt(function, CORNERS, XOR)
    trial.require(is_same(trial.result, [0, 0], INF), NO_GAIN)
    trial.split(CORNERS)


@exercise
def iris_by_entropy(answer: Any) -> None:
    wrong = {
        "root": "Do your two roots divide the flowers differently, or are they a tie?",
        "below": "That often happens, but run it: these petals leave little choice.",
    }
    option(answer, "nowhere", wrong)


@exercise
def candidates(function: Any) -> None:
    for x, right, mistakes in [
        ([3, 1, 2], [1.5, 2.5], {"Neighbours in value: sort them first.": [1.5, 2]}),
        ([1, 2, 2], [1.5], {"No threshold can part two equal values.": [1.5, 2]}),
        ([7, 7], [], {}),
        ([0.5, -4, 0.5, 9, -1], [-2.5, -0.25, 4.75], {}),
    ]:
        trial = attempt(function, x)
        with suppress(TypeError, ValueError):  # any order will do, and a generator
            trial.result = sorted(trial.result)
        trial.expect(right, mistakes)


@exercise
def squared_gain(answer: Any) -> None:
    y = np.array([1, 3, 10, 12, 14])
    gain = plain.gain(y, y < 5, np.var)
    mistakes = {
        UNWEIGHTED: y.var() - (y[:2].var() + y[2:].var()) / 2,
        "Squared error is the mean of the squares, not their sum.": gain * len(y),
        "That is the error that is left. The gain is the fall.": y.var() - gain,
    }
    number(answer, gain, mistakes, "Measure each side from its own mean.", 0.05)


@exercise
def new_units(answer: Any) -> None:
    mistakes = {
        "The residuals grow tenfold, but the error squares them.": 10,
        "The splits stay the same, but the residuals are in the new units.": 1,
    }
    number(answer, 10**2, mistakes, "What happens to one residual?", 0.5)


@exercise
def plain_regression(function: Any) -> None:
    mistakes = {
        "A leaf should predict its mean, not its commonest or middle value.": [1, 1],
        "The tree has grown past max_depth.": [1, 7],
        "Split by squared error. To Gini, all unequal targets are alike.": [1, 18],
    }
    trial = attempt(function, [[1], [2], [3], [4]], [1, 1, 7, 29], [[2], [3]], 1)
    trial.expect([3, 3], mistakes)
    # The root asks about the second feature, and its children about different ones.
    X = [[1, 1], [2, 1], [3, 1], [4, 1], [1, 2], [2, 3], [3, 2], [4, 3]]
    y, new = [1, 2, 6, 10, 30, 44, 33, 41], [[2.4, 0], [2.6, 1.4], [9, 1.6], [0, 2.6]]
    attempt(function, X, y, new, 2).expect([1.5, 8, 31.5, 42.5])
    attempt(function, X, y, new, 3).expect([2, 6, 33, 44])


@exercise
def absolute_error(function: Any) -> None:
    mistakes = {
        "The mean is not the best guess under this penalty. Try others.": 4,
        "Take the mean over the rows, not the sum.": 9,
    }
    attempt(function, [1, 1, 10]).expect(3, mistakes)
    for _, y in small_tables(1, 20)[::4]:
        attempt(function, y).expect(min(np.abs(y - g).mean() for g in range(20)))


@exercise
def running_sum(answer: Any) -> None:
    gain = plain.gain(np.array([1, 1, 1, 0, 1, 0, 0, 0]), np.arange(8) < 3)
    mistakes = {
        "That is the gain in squared error. Gini's is twice as much.": gain / 2,
        "S adds up the residuals, not the labels.": gain * 4,
        "S should be squared.": gain / 1.5,
    }
    number(answer, gain, mistakes, "Start by taking the mean from each label.")


@exercise
def more_work(answer: Any) -> None:
    mistakes = {
        "More rows bring more thresholds, and more labels to read for each.": 6,
        "Only the rows are squared. Each feature is searched once.": 36,
        "That allows for the rows. What about the features?": 9,
    }
    number(answer, 2 * 3**2, mistakes, "The work grows as d times N squared.", 0.5)


@exercise
def phantom_gain(function: Any) -> None:
    equal = {"That gain is for a cut between two equal values.": 4 / 9}
    attempt(function, [1, 1, 2], [0, 1, 1]).expect(1 / 9, equal)
    for X, y in small_tables(1, 2):
        best = plain.gini(y) - split_curve(X[:, 0], y)[1].min()
        attempt(function, X[:, 0], y).expect(best)


@total_ordering
class WatchedLabel:
    """A label that counts how often any label is looked at."""

    reads = 0

    def __init__(self, value: int) -> None:
        self.value = value

    def __hash__(self) -> int:
        WatchedLabel.reads += 1
        return self.value

    def __eq__(self, other: Any) -> bool:
        return hash(self) == getattr(other, "value", None)

    def __lt__(self, other: Any) -> bool:
        return hash(self) < other.value

    def __repr__(self) -> str:
        return "abc"[self.value]


@exercise
def sorted_scan(function: Any) -> None:
    equal = "Did you score a cut between two equal values? Skip those."

    def advice(search: Search) -> str:
        if np.sum(search.trial.result == search.X) > 1:
            return equal
        return "Are the labels in the order of x? Does a count of zero give a nan?"

    searches = []
    for X, y in small_tables(1, 3):
        trial = attempt(function, X[:, 0], np.array(list("abc"))[y])
        trial.require(not is_same(trial.result, X.max()), f"All rows go left. {equal}")
        searches.append(Search(trial, X, y, trial.sides(X[:, 0], trial.result)))
    require_best(searches, advice)
    rng, n = np.random.default_rng(0), 300
    labels = [WatchedLabel(k) for k in rng.integers(3, size=n).tolist()]
    WatchedLabel.reads = 0
    attempt(function, rng.permutation(n), labels)
    if WatchedLabel.reads > 80 * n:
        raise Wrong(
            f"The thresholds are right, but for {n} rows it looked at labels "
            f"{WatchedLabel.reads:,} times. Keep running counts, and never recount."
        )
