"""What worksheets and exams share: dice, exact costs, and drawings for paper.

A seed must give the same problems in every release. A change here that alters the order
of any draws would break that for both.
"""

import random
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Draws that rest on `random()` alone, the one method that Python keeps fixed."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(str(seed)).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]


# The impurity and cost of a node of two classes, in exact fractions.

Counts = tuple[int, int]


def gini(counts: Counts) -> Fraction:
    return Fraction(2 * counts[0] * counts[1], sum(counts) ** 2)


def cost(counts: Counts) -> Fraction:
    """Of a leaf, in a tree of a hundred rows."""
    return Fraction(sum(counts), 100) * gini(counts)


@cache
def friendly_splits(counts: Counts) -> list[tuple[Counts, Counts]]:
    """The ways to gain by dividing a node, whose costs are all whole hundredths."""
    a, b = counts
    pairs = [((i, j), (a - i, b - j)) for i, j in product(range(a + 1), range(b + 1))]
    return [
        pair
        for pair in pairs
        if all(sum(c) >= 4 and (100 * cost(c)).denominator == 1 for c in pair)
        and cost(pair[0]) + cost(pair[1]) < cost(counts)
    ]
