"""Draw the random cases that a check tries after its small ones.

Small cases explain a mistake, but an answer can be right on them by luck. These vary
the signs, the scales, the labels and every count, and are still short enough to quote.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

import numpy as np

from .judging import Trial
from .running import Code, written

Item = TypeVar("Item")

N_CASES = 16
MOST_SEEDS = 200  # in which a fair draw misses one of seven items once in 10**12 times
SCALES = 1, 0.25, 100
# Results are judged to three places, so only a feature may have a finer scale.
FEATURE_SCALES = *SCALES, 0.001
NUMBER_LABELS = -1, 1, -4, 0, 7, 30, 2
TEXT_LABELS = "fox", "emu", "yak", "ant", "koala", "owl", "bee"


class Dice:
    """The draws for one case, which are the same on every computer.

    NumPy may change its draws in any release. Python promises to keep those of
    `Random.random`, so all of these are made from that one method.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = Random(seed).random

    def size(self, least: int, most: int) -> int:
        """This grows from case to case, so the first failure is a short one."""
        return least + self.seed * (most - least + 1) // N_CASES

    def whole(self, least: int, most: int) -> int:
        return least + int(self.random() * (most - least + 1))

    def wholes(self, n: int, least: int, most: int) -> Any:
        return np.array([self.whole(least, most) for _ in range(n)])

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.whole(0, len(items) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.random())

    def each_of(self, items: Sequence[Any], n: int) -> Any:
        """An array of n draws, in which every item appears."""
        others = [self.pick(items) for _ in range(n - len(items))]
        return np.array(self.shuffled([*items, *others]))

    def numbers(self, n: int) -> Any:
        return self.wholes(n, -9, 9) * self.pick(SCALES)

    def feature(self, n: int, n_values: int = 0) -> Any:
        """A column with this many different values, or else with two or more."""
        n_values = n_values or self.whole(2, n)
        reach = max(2, n_values - 1)
        values = self.shuffled(range(-reach, reach + 1))[:n_values]
        return (self.each_of(values, n) * self.pick(FEATURE_SCALES)).round(3)

    def table(self, n_rows: int, n_columns: int) -> Any:
        return np.column_stack([self.feature(n_rows) for _ in range(n_columns)])

    def among_constants(self, x: Any) -> Any:
        """A table in which only x varies, so that no two features can tie."""
        constants = [self.feature(len(x), 1) for _ in range(self.whole(0, 2))]
        return np.column_stack(self.shuffled([x, *constants]))

    def classes(self, k: int, may_be_text: bool = True) -> list[Any]:
        is_text = may_be_text and self.seed % 3 == 2
        labels: Sequence[Any] = TEXT_LABELS if is_text else NUMBER_LABELS
        # The first few are the ones that a lost sign would merge.
        return self.shuffled(labels if self.seed % 3 else labels[:k])[:k]

    def labels(self, n: int, may_be_text: bool = True) -> Any:
        """The labels of n rows, of two to five classes."""
        return self.each_of(self.classes(self.whole(2, min(n, 5)), may_be_text), n)


def random_cases() -> Iterator[Dice]:
    return map(Dice, range(N_CASES))


def grown(X: Any, y: Any, impurity: str = "") -> Code:
    """A tree as the call that grows it, which is far shorter than its nodes."""
    arguments = [written(X), written(y), *filter(None, [impurity])]
    return Code(f"plain.grow({', '.join(arguments)})")


def require_each_drawn(
    draw: Callable[[int], tuple[Trial, Iterable[Any]]], items: Iterable[Any], noun: str
) -> None:
    """Try seeds until every item has come up. `draw` says which did, for one seed."""
    missing = set(items)
    for seed in range(MOST_SEEDS):
        trial, drawn = draw(seed)
        missing -= set(drawn)
        if not missing:
            return
    never = f"Over {MOST_SEEDS} seeds, it never drew {noun} {min(missing)}."
    trial.require(False, never, "Some items are never drawn.")
