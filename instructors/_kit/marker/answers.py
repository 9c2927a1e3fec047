"""Find a student's work in a file that the site saved. docs/site.md has its format.

The file also says which answers are solved, and that is never read.
"""

import re
import unicodedata
from typing import Any

from cart_course.notebook.in_page import retyped

from .assignment import Assignment, Cell, for_students, is_set_up, name_of
from .reading import MOST_CODE, require_same_homework
from .uploads import Unusable
from .work import Step, Work, is_same_code

FORMAT, VERSION = "cart-course-answers", 1
# A test holds these to the page's own reading of a number, in practice/values.js.
DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
UNIT = "bits?|trees?|leaf|leaves|times|x|×"
NUMBER = re.compile(
    rf"[=≈~]?\s*({DECIMAL})\s*(?:/\s*({DECIMAL})|(%|per ?cent))?\s*(?:{UNIT})?",
    re.IGNORECASE | re.ASCII,
)
THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}")
SIGNS = str.maketrans(",−–—‐⁄", ".----/")


def as_number(text: str) -> float | str:
    """What a box holds. Anything but a number stays text, which no check accepts."""
    # Left together, 10½ would become 101/2, and 10² would become 102.
    apart = re.sub("[¹²³⁰⁴-⁹]+", r"^\g<0>", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text[:99]))
    plain = unicodedata.normalize("NFKC", apart).strip()
    found = NUMBER.fullmatch(plain.translate(SIGNS))
    if not found or THOUSANDS_OR_DECIMALS.fullmatch(plain):
        return text
    top, bottom, percent = found.groups()
    divisor = 100 if percent else float(bottom or 1)
    return float(top) / divisor if divisor else text


def answers_in(file: dict[str, Any]) -> dict[str, list[str]]:
    if file.get("version") != VERSION:
        raise Unusable("comes from a newer edition of the course than this one")
    try:
        answers = {name: [*entry["answer"]] for name, entry in file["answers"].items()}
        size = sum(len("".join(parts)) for parts in answers.values())
    except (LookupError, TypeError, AttributeError):
        raise Unusable("is a damaged file of answers") from None
    if size > MOST_CODE:
        raise Unusable(f"has more than {MOST_CODE:,} characters of answers")
    return {name: parts for name, parts in answers.items() if "".join(parts).strip()}


def add_code(work: Work, test: Cell, set_up: Cell, code: str) -> None:
    """In the page, each exercise starts with only its chapter's first cell."""
    work.steps += [
        Step("begin"),
        Step("set-up", set_up.source),
        Step("code", code, f"{test.metadata.exercise}-answer"),
        Step("test", cell=name_of(test)),
    ]


def add_exercise(work: Work, test: Cell, set_up: Cell, parts: list[str]) -> None:
    """Give an answer to its check just as the page does."""
    name, form = test.metadata.exercise, test.metadata.form
    starter = for_students(work.assignment.cells[f"{name}-answer"])
    if form == "number":
        numbers = tuple(map(as_number, parts))
        work.values[name] = numbers[0] if len(numbers) == 1 else numbers
    elif form == "choice":
        work.values[name] = parts[0]
    elif form == "order":
        signature = starter.split('"""')[1].strip().splitlines()[0]
        lines = "\n".join([signature, *parts])
        add_code(work, test, set_up, f"check({name!r}, {lines!r})")
    elif not is_same_code(code := parts[0], starter):
        add_code(work, test, set_up, retyped(code))


def read_answers(file: dict[str, Any], homework: Assignment) -> Work:
    if not homework.is_of_exercises:
        raise Unusable("holds answers from the site, and is not the notebook")
    require_same_homework(file.get("homework"), homework)
    answers, work = answers_in(file), Work(homework)
    for name, cell in homework.cells.items():
        if is_set_up(cell):
            set_up = cell
        elif parts := answers.get(cell.metadata.get("exercise")):
            add_exercise(work, cell, set_up, parts)
        elif parts := answers.get(f"{homework.name}/{homework.stage_of(name)}/written"):
            work.written |= {name: parts[0]} if name in homework.by_hand else {}
    if work.is_blank and "homework" not in file:
        raise Unusable("has no answer to this homework, so it may be for another")
    work.texts = work.code("code")
    return work
