"""Exercises whose answer is a number, or a pair of numbers.

Each is a list of rules, and the first rule that an answer fits gives the reply. The
site's build copies those lists into its pages, which then need no Python.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from .judging import CHECKS, Mistakes, Wrong, is_same, show

NOISE = 1e-6  # what arithmetic in floating point may add to an exact answer
PLACES = [
    "the nearest whole number",
    "one decimal place",
    "two decimal places",
    "three decimal places",
]
PERCENTAGE = "Give a fraction of one, and not a percentage."


class Rule(NamedTuple):
    """Answers from `low` to `high` are wrong for this reason, or else right."""

    low: list[float]  # an item for each number of the answer
    high: list[float]
    reason: str | None


def likely_cause(answer: Any, n_numbers: int) -> str:
    """Why an answer does not have the form of so many numbers, if that is plain."""
    items = answer if isinstance(answer, tuple | list) else [answer]
    if any(isinstance(item, str) for item in items):
        return "Give only digits, such as 0.25, and not text."
    are_whole = all(isinstance(item, int) for item in items)
    if isinstance(answer, tuple) and are_whole and len(items) == 2 * n_numbers:
        return "Write a decimal with a point, and not a comma."
    return ""


@dataclass
class Number:
    rules: list[Rule]
    otherwise: str
    places: int | None = None  # that the exercise asks for

    def judge(self, answer: Any) -> None:
        n_numbers = len(self.rules[0].low)
        shape = 0 if n_numbers == 1 else np.zeros(n_numbers)
        if not is_same(answer, shape, np.inf):
            form = "one number" if n_numbers == 1 else "a pair of numbers"
            wrong = f"The answer should be {form}, but it is {show(answer)}."
            raise Wrong(f"{wrong} {likely_cause(answer, n_numbers)}")
        values = np.asarray(answer, float)
        for low, high, reason in self.rules:
            if np.all((low <= values) & (values <= high)):
                if reason is None:
                    return
                raise Wrong(reason, mistake="" if reason == self.otherwise else reason)
        raise Wrong(self.otherwise)


NUMBERS: dict[str, Callable[[], Number]] = {}


def numeric(describe: Callable[[], Number]) -> Callable[[], Number]:
    """Add an exercise. Its rules are worked out when they are first needed."""
    name = describe.__name__.replace("_", "-")
    NUMBERS[name] = cache(describe)
    CHECKS[name] = lambda answer: NUMBERS[name]().judge(answer)
    return describe


def around(value: Any, within: Any, reason: str | None) -> Rule:
    middle = np.ravel(value).astype(float)
    return Rule((middle - within).tolist(), (middle + within).tolist(), reason)


def overlaps(rules: list[Rule], reason: str) -> Iterator[Rule]:
    """An answer that two mistakes would give is no evidence of either."""
    for a, b in combinations(rules, 2):
        low, high = np.maximum(a.low, b.low), np.minimum(a.high, b.high)
        if np.all(low <= high):
            yield Rule(low.tolist(), high.tolist(), reason)


def near_misses(right: Any, places: int) -> list[Rule]:
    """One out in the last place, or a place too few, if that is still close."""
    advice = (
        f"That is close, but not right to {PLACES[places]}. "
        "If you rounded along the way, keep more decimal places."
    )
    unit = 10.0**-places
    fewer = [
        way(np.divide(right, 10 * unit)) * 10 * unit for way in (np.floor, np.ceil)
    ]
    rules = [around(right, 1.5 * unit, advice)]
    return rules + [
        around(v, NOISE, advice) for v in fewer if np.allclose(v, right, 0.1)
    ]


def number(
    right: Any, mistakes: Mistakes, hint: str, places: int | None = None
) -> Number:
    """The rules for an answer that is exact, or is asked for to some decimal places."""
    within = NOISE if places is None else 10.0**-places / 2 + NOISE
    otherwise = f"That is not the answer. {hint}"
    known = [around(wrong, within, advice) for advice, wrong in mistakes.items()]
    rules = [around(right, within, None), *overlaps(known, otherwise), *known]
    if np.max(right) <= 1:
        # In a pair, either number or both may be a percentage.
        for scales in np.array([*product([1, 100], repeat=np.size(right))])[1:]:
            if np.all(np.ravel(right)[scales > 1]):  # a zero has no percentage
                rules.append(around(scales * right, scales * within, PERCENTAGE))
    if places and np.size(right) == 1:
        rules += near_misses(right, places)
    return Number(rules, otherwise, places)
