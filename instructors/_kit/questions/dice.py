"""Random draws that are the same in every release of Python."""

import hashlib
import json
from collections.abc import Iterable
from typing import TypeVar

from cart_course.paper import Dice as WorksheetDice

T = TypeVar("T")


def digest(*names: object) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(names).encode()).digest())


class Dice(WorksheetDice):
    """A stream of draws, unrelated to that of any other names."""

    def __init__(self, *names: object) -> None:
        super().__init__(digest(*names))

    def between(self, low: int, high: int, step: int = 1) -> int:
        """Either end may be drawn."""
        return self.pick(range(low, high + 1, step))

    def sample(self, options: Iterable[T], n: int) -> list[T]:
        left = list(options)
        return [left.pop(self.pick(range(len(left)))) for _ in range(n)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        listed = list(options)
        return self.sample(listed, len(listed))
