"""The checks for the exercises of chapter 2."""

from contextlib import suppress
from itertools import product, starmap
from typing import Any

import numpy as np

from cart import plain, split_curve

from ...notebook.cases import Dice, grown, random_cases
from ...notebook.judging import (
    CORNERS,
    NO_GAIN,
    XOR,
    Trial,
    Wrong,
    attempt,
    blaming,
    compare,
    exercise,
    function_in,
    is_same,
    option,
    small_tables,
)
from ...notebook.running import ESTIMATORS, SEARCHES, forbidding
from ...notebook.searches import Search, information_gain, require_best
from ...notebook.values import Number, Rule, numeric


@numeric
def best_cut() -> Number:
    x, y = np.arange(1, 9), np.array([0, 0, 1, 0, 1, 0, 1, 1])
    _, impurities = split_curve(x, y)
    rules = []
    for value, after in zip(x[:-1].tolist(), impurities, strict=True):
        even = "The most even cut need not be the best." if value == 4 else ""
        reason = (
            f"That cut leaves a weighted Gini impurity of {after:.3f}, and another "
            f"leaves less. {even}"
        )
        is_best = np.isclose(after, impurities.min())
        # Every threshold short of the next value makes the same cut.
        last = float(np.nextafter(value + 1, value))
        rules.append(Rule([value], [last], None if is_best else reason))
    return Number(rules, "The answer should be one threshold, with rows on both sides.")


@exercise
@forbidding("my.best_split", "plain.gain", *SEARCHES)
def search_by_entropy(function: Any) -> None:
    def search(X: Any, y: Any) -> Search:
        trial = attempt(function, X, y)
        return Search(trial, X, y, trial.split(X))

    def clue(searches: list[Search], _: list[Search]) -> str:
        is_stuck = len({int(search.trial.result[0]) for search in searches}) == 1
        stuck = "It chose that same feature on every table that was tried."
        return stuck if is_stuck else ""

    require_best(starmap(search, small_tables(2, 3)), clue)
    trial = attempt(function, CORNERS, XOR)
    trial.require(is_same(trial.result, [0, 0], np.inf), NO_GAIN)
    trial.split(CORNERS)
    for dice in random_cases():
        n = dice.size(3, 8)
        search(dice.table(n, dice.whole(1, 4)), dice.labels(n)).require_top()


@exercise
def iris_by_entropy(answer: Any) -> None:
    wrong = {
        "root": "Do your two roots divide the flowers differently, or are they a tie?",
        "below": "That often happens, but run it: these petals leave little choice.",
    }
    option(answer, "nowhere", wrong)


@exercise
def candidates(function: Any) -> None:
    def tried(x: Any) -> Trial:
        trial = attempt(function, x)
        with suppress(TypeError, ValueError):  # any order will do
            trial.result = sorted(trial.result)
        return trial

    columns = [3, 1, 2], [7, 1, 4, 2], [1, 2, 2], [0, 0, 4], [7, 7], [0.5, -4, 0.5, 9]
    trials = [tried(x) for x in columns]
    unsorted = {"Sort the values before you take midpoints.": [[1.5, 2], [2.5, 3, 4]]}
    compare(trials[:2], [[1.5, 2.5], [1.5, 3, 5.5]], unsorted)
    equal = {"No threshold can separate two equal values.": [[1.5, 2], [0, 2]]}
    compare(trials[2:4], [[1.5], [2]], equal)
    compare(trials[4:], [[], [-1.75, 4.75]], {})
    for dice in random_cases():
        x = dice.numbers(dice.size(1, 12))
        tried(x).expect([*plain.thresholds(x)])


# From one leaf to a tree of depth three. No two rows are equal.
GROWING = [
    ([[1], [2]], [0, 0]),
    ([[1], [2]], [0, 1]),
    ([[1], [2], [3], [4]], [0, 1, 1, 2]),
    ([[1], [2], [3], [4]], [0, 1, 0, 1]),
    ([[1, 5], [2, 1], [3, 6], [4, 2], [5, 7], [6, 3]], [0, 1, 0, 2, 0, 1]),
]


def table_to_grow(dice: Dice) -> tuple[Any, Any]:
    n = dice.size(3, 7)
    return dice.table(n, dice.whole(1, 3)), dice.labels(n, may_be_text=False)


def is_grown(tree: Any, X: Any, y: Any, depth: int) -> bool:
    """Whether it is right, by either criterion and with ties broken in any way."""
    if not isinstance(tree, plain.Leaf | plain.Split) or not is_same(tree.y, y):
        return False
    is_finished = depth == 0 or len(set(y)) == 1 or not np.ptp(X, axis=0).any()
    if is_finished or isinstance(tree, plain.Leaf):
        return is_finished and isinstance(tree, plain.Leaf)
    cuts = [(j, t) for j, x in enumerate(X.T) for t in plain.thresholds(x)]
    if not (same := [cut for cut in cuts if is_same(tree[:2], cut)]):
        return False
    yes = X[:, same[0][0]] <= same[0][1]
    search = Search(Trial("", tree, (), "", ""), X, y, yes)
    return (
        (search.is_top(information_gain) or search.is_top(plain.gain))
        and is_grown(tree.left, X[yes], y[yes], depth - 1)
        and is_grown(tree.right, X[~yes], y[~yes], depth - 1)
    )


def require_grown(trial: Trial, X: Any, y: Any, depth: int, advice: str) -> None:
    X, y = np.array(X), np.array(y)
    if not is_grown(trial.result, X, y, depth):
        trial.expect_tree(plain.grow(X, y, plain.entropy, depth), advice)


GROW_CLUES = {
    "non-iterable NoneType": (
        "For a single row, best_split gives None. So a pure node must become a leaf "
        "before you look for a split."
    )
}
PREDICT_CLUES = {
    "<= tree.threshold: tree = tree.right": (
        "A row at or below the threshold goes left, but this line sends it right:\n"
        "    tree = tree.right"
    ),
    "tree = tree.left tree = tree.right": (
        "These two lines both run, but a row goes to only one child:\n"
        "    tree = tree.left\n    tree = tree.right"
    ),
    "did not finish": "Each round of the loop must move to a child, whatever the row.",
    "'Leaf' object": "A leaf has no question and no child. Go on only at a Split.",
}


@exercise
@forbidding("plain.grow")
def order_grow(code: Any) -> None:
    given = {"Leaf": plain.Leaf, "Split": plain.Split, "best_split": plain.best_split}
    grow = function_in(code, "grow", given)
    distractors = {
        "    left = grow(X, y)": "A call with the same rows again would never finish.",
        "    right = grow(X[yes], y[yes])": "The right child gets the other rows.",
    }
    with blaming(code, distractors, GROW_CLUES):
        for X, y in GROWING:
            attempt(grow, X, y).expect_tree(plain.grow(np.array(X), np.array(y)))
        for table, labels in map(table_to_grow, random_cases()):
            if len(np.unique(table, axis=0)) == len(table):  # as the exercise promises
                attempt(grow, table, labels).expect_tree(plain.grow(table, labels))


@exercise
@forbidding("my.grow", "plain.grow", *ESTIMATORS)
def write_grow(function: Any) -> None:
    for X, y in GROWING:
        trial = attempt(function, X, y, 9)
        is_split = isinstance(trial.result, plain.Split)
        advice = "A pure node is a leaf." if is_split and len(set(y)) == 1 else ""
        require_grown(trial, X, y, 9, advice)
    for (X, y), depth in product(GROWING, range(3)):
        trial = attempt(function, X, y, depth)
        rule = "The tree may be depth questions deep, and each child one level less."
        require_grown(trial, X, y, depth, rule)
    X, y = [[1], [1]], [0, 1]
    try:
        attempt(function, X, y, 9).expect_tree(plain.Leaf(np.array(y)))
    except Wrong as failure:
        raise failure.adding("For equal rows, best_split returns None.") from None
    for dice in random_cases():
        table, labels = table_to_grow(dice)
        depth = dice.whole(1, 4)
        require_grown(attempt(function, table, labels, depth), table, labels, depth, "")


@exercise
@forbidding("plain.find_leaf")
def order_predict(code: Any) -> None:
    given = {"Split": plain.Split, "majority": plain.majority}
    predict = function_in(code, "predict", given)
    distractors = {
        "    if isinstance(tree, Split):": "An if asks only one question. Use a loop.",
        "        if x < tree.threshold:": "A value equal to the threshold goes left.",
    }
    with blaming(code, distractors, PREDICT_CLUES):
        for X, y in GROWING:
            tree = plain.grow(np.array(X), np.array(y))
            for row in [*np.array(X), *(np.array(X) + 0.5)]:  # some are on a threshold
                [wanted] = plain.predict(tree, row[None])
                attempt(predict, tree, row).expect(wanted)
        for dice in random_cases():
            n = dice.size(3, 7)
            table, labels = dice.table(n, dice.whole(1, 3)), dice.labels(n)
            row = np.array([dice.pick(x) for x in table.T])
            [wanted] = plain.predict(plain.grow(table, labels), row[None]).tolist()
            attempt(predict, grown(table, labels), row).expect(wanted)
