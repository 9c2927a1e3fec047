"""The checks for the exercises of chapter 1."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from cart import entropy, plain, split_curve

from ...notebook.cases import random_cases
from ...notebook.judging import (
    NATURAL_LOG,
    STRICT,
    SUBTRACT,
    UNWEIGHTED,
    Wrong,
    attempt,
    compare,
    exercise,
    is_same,
    option,
    small_tables,
)
from ...notebook.running import forbidding
from ...notebook.values import Number, number, numeric


@numeric
def gain_by_hand() -> Number:
    y, yes = np.array(list("kkkkffbb")), np.arange(8) < 2
    gain = plain.gain(y, yes, entropy)
    mistakes = {
        UNWEIGHTED: entropy(y) - entropy(y[~yes]) / 2,
        NATURAL_LOG: gain * np.log(2),
        f"That is the children's entropy. {SUBTRACT}": entropy(y) - gain,
        "That is the gain in Gini impurity. Use entropy.": plain.gain(y, yes),
    }
    return number(
        gain, mistakes, "Find the parent's entropy, then each child's.", places=2
    )


@exercise
def two_bugs(function: Any) -> None:
    x, y = [1, 2, 3, 4, 5], list("abaab")
    trials = [attempt(function, x[:4], list("aaba"), 1.5), attempt(function, x, y, 2.5)]
    compare(trials, [1 / 3, 7 / 15], {UNWEIGHTED: [2 / 9, 17 / 36]})
    equal = {
        STRICT: [2 / 5, 7 / 15],
        "A value equal to the threshold is on neither side.": [4 / 15] * 2,
        "A value equal to the threshold is on both sides. Send it left.": [0.6, 0.5],
    }
    compare([attempt(function, x, y, t) for t in (2, 4)], [7 / 15, 0.3], equal)
    for X, labels in small_tables(1, 3):
        thresholds, after = split_curve(X[:, 0], labels)
        attempt(function, X[:, 0], labels, thresholds[0]).expect(after[0])
    for dice in random_cases():
        n = dice.size(3, 10)
        feature, labels = dice.feature(n), dice.labels(n)
        threshold = dice.pick([*np.unique(feature)[:-1], *plain.thresholds(feature)])
        gain = plain.gain(labels, feature <= threshold)
        trial = attempt(function, feature, labels, round(threshold, 4))
        trial.expect(plain.gini(labels) - gain)


@exercise
def twice_the_guests(answer: Any) -> None:
    wrong = {
        "deeper": "The copies add no new values, so are there any new thresholds?",
        "more accurate": "Does a copy of a guest tell the tree anything new?",
    }
    option(answer, "the same", wrong)


def rooms_at(rooms: Any, height: float, weight: float) -> list[str]:
    return [k for a, b, c, d, k in rooms if a < height <= b and c < weight <= d]


@exercise
def map_to_tree(function: Any) -> None:
    rooms = [
        (-np.inf, 5, -np.inf, 3, "fox"),
        (5, np.inf, -np.inf, 3, "bonobo"),
        (-np.inf, 7, 3, np.inf, "koala"),
        (7, np.inf, 3, 4, "fox"),
        (7, np.inf, 4, np.inf, "bonobo"),
    ]
    inside = product([4.5, 4.9, 5.1, 6.9, 7.1, 9.0], [2.5, 2.9, 3.1, 3.9, 4.1, 6.0])
    for guest in inside:
        attempt(function, *guest).expect(rooms_at(rooms, *guest)[0])
    for height, weight in product([5.0, 7.0, 7.5], [2.5, 3.0, 4.0]):
        [right] = rooms_at(rooms, height, weight)
        attempt(function, height - 0.001, weight - 0.001).expect(right)
        # It is right just short of the border. Does it give what lies just past it?
        trial = attempt(function, height, weight)
        past = product([height, height + 0.001], [weight, weight + 0.001])
        is_strict = any(is_same(trial.result, rooms_at(rooms, *p)[0]) for p in past)
        trial.expect(right, STRICT if is_strict else "")
    for dice in random_cases():
        for _ in range(4):
            guest = dice.whole(450, 900) / 100, dice.whole(250, 600) / 100
            attempt(function, *guest).expect(rooms_at(rooms, *guest)[0])


@exercise
def tree_to_map(rooms: Any) -> None:
    fox, koala, bonobo = (plain.Leaf(np.array([k])) for k in ("fox", "koala", "bonobo"))
    heavy = plain.Split(0, 5, koala, fox, fox.y)
    tree = plain.Split(0, 6, plain.Split(1, 3, fox, heavy, fox.y), bonobo, fox.y)
    for guest in product([4.1, 4.9, 5.1, 5.9, 6.1, 7.9], [2.1, 2.9, 3.1, 4.9]):
        try:
            found = rooms_at(None if isinstance(rooms, Iterator) else rooms, *guest)
        except (TypeError, ValueError):
            raise Wrong("Give a list of (left, right, bottom, top, species).") from None
        where = "A guest of height {} and weight {}".format(*guest)
        if not found:
            raise Wrong(f"{where} is in none of your rectangles.")
        if len(found) > 1:
            raise Wrong(f"{where} is in {len(found)} rectangles. None may overlap.")
        if not is_same(
            found[0], right := plain.predict(tree, np.array([guest])).item()
        ):
            raise Wrong(f"{where} is a {right} to the tree, but {found[0]!r} to you.")


@exercise
@forbidding("my.entropy", "plain.entropy")
def write_entropy(function: Any) -> None:
    groups = ["fox", "koala"], ["koala", "koala", "fox", "bonobo"]
    mistakes = {
        NATURAL_LOG: [np.log(2), 1.5 * np.log(2)],
        "The sign is wrong. A share p is worth log2(1 / p) bits.": [-1, -1.5],
        "Weight each surprise by its class's share.": [2, 5],
        "Divide the counts by the number of rows, to get shares.": [0, -2],
        "That is the Gini impurity.": [0.5, 0.625],
    }
    compare([attempt(function, y) for y in groups], [1, 1.5], mistakes)
    attempt(function, ["fox"] * 3).expect(0)
    for _, y in small_tables(1, 4)[::5]:
        attempt(function, y).expect(entropy(y))
    for dice in random_cases():
        n = dice.size(1, 16)
        y = dice.each_of(dice.classes(dice.whole(1, min(n, 7))), n)
        attempt(function, y).expect(entropy(y))
