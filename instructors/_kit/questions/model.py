"""What a problem is made of. Every piece of text here is HTML."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cart_course.paper.drawing import Node

from .dice import Dice


class Point(NamedTuple):
    """What earns one mark."""

    code: str
    text: str

    @property
    def results(self) -> list[str]:
        """Those that `writing.key` has set in bold."""
        return re.findall("<b>(.*?)</b>", self.text)


def method(text: str) -> Point:
    return Point("M", text)


def answer(text: str) -> Point:
    return Point("A", text)


def reason(text: str) -> Point:
    return Point("R", text)


# Lines of handwriting that it takes to earn a mark of each sort.
LINES = {"M": 2, "A": 1, "R": 4}


class Part:
    def __init__(self, ask: str, *points: Point, room: int = 0) -> None:
        """The parts share a page by their `room`, which is in lines of handwriting.

        Give it only if the answer is longer than its marks suggest.
        """
        self.ask, self.points = ask, points
        self.room = max(room, sum(LINES[point.code] for point in points))


class Numeric(NamedTuple):
    """The one number that the bank asks for, in place of the parts."""

    ask: str
    value: Fraction | float
    working: list[str]  # the feedback: only the steps that lead to this number
    tolerance: float = 0.001


@dataclass(frozen=True)
class Problem:
    given: str
    parts: list[Part]
    numeric: Numeric | None = None
    tree: Node | None = None  # shown after what is given

    @property
    def points(self) -> list[Point]:
        return [point for part in self.parts for point in part.points]

    @property
    def marks(self) -> int:
        return len(self.points)

    @property
    def results(self) -> list[str]:
        return [result for point in self.points for result in point.results]


Maker = Callable[[Dice], Problem | None]


@dataclass(frozen=True)
class Kind:
    """`make` gives None for unfriendly or ambiguous numbers, and is asked again."""

    chapter: int
    title: str
    make: Maker
    is_pencil: bool
    needs_calculator: bool = False

    @property
    def name(self) -> str:
        return self.make.__name__.replace("_", "-")

    @property
    def minutes(self) -> int:
        return 10 if self.is_pencil else 5


def pencil(
    chapter: int, title: str, *, calculator: bool = False
) -> Callable[[Maker], Kind]:
    return lambda make: Kind(chapter, title, make, True, calculator)


def interpretation(chapter: int, title: str) -> Callable[[Maker], Kind]:
    return lambda make: Kind(chapter, title, make, False)
