"""The book's checked exercises, as the cells of a notebook in nbgrader's format."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from cart_course import book
from cart_course.site.forms import Exercise, exercises_in

from ..marker.assignment import Cell

TO_THE_SOLUTION = re.compile(r"If you are( still)? stuck, see the \[worked .*\n*")
LINK = re.compile(r"(?<!!)\[([^\]]+)\]\((?!https?:)[^)]+\)")  # to a page of the book
COMMENT = re.compile(r'\n*(<!--.*?-->|<p class="step-note">.*</p>)')
OPENING = """\
# {title}

Run each folded cell, and then answer the exercises below it. Put your answer in place \
of the dots, or fix the code, and run the cell. Its last line says whether you are \
right. Use only Python, NumPy and `cart.plain`, since the marker has no other library.\
"""


def label(name: str, **fields: Any) -> dict[str, Any]:
    """A cell's id and metadata, as nbgrader wants them."""
    usual = {"grade": False, "locked": False, "solution": False, "task": False}
    mark = usual | {"grade_id": name, "schema_version": 3} | fields
    return {"id": name[-64:], "metadata": {"nbgrader": mark}}


@dataclass
class Numbered:
    chapter: Path
    number: str  # such as "6.4"
    exercise: Exercise

    @property
    def place(self) -> list[int]:
        return [*map(int, self.number.split("."))]

    @property
    def title(self) -> str:
        heading = self.exercise.statement.partition("\n")[0]
        return f"Exercise {self.number}: {heading.partition(': ')[2]}"

    def statement(self) -> str:
        """With its hints and its picture, and with no way to its solution."""
        text = self.exercise.statement.partition("\n")[2]
        text = LINK.sub(r"\1", COMMENT.sub("", TO_THE_SOLUTION.sub("", text)))
        return f"## {self.title}\n{text}"

    def model_answer(self) -> str:
        """Only an exercise with a free hand has one that could be told from a copy."""
        call = f'check("{self.exercise.name}"'
        cells = book.cells(book.solutions_to(self.chapter))
        found = [c.source for c in cells if c.cell_type == "code" and call in c.source]
        return found[0] if found and self.exercise.kind == "Implement" else ""

    def cells(self, points: float) -> list[Cell]:
        name = self.exercise.name
        task = new_markdown_cell(self.statement(), id=f"{name}-task")
        answer = new_code_cell(
            self.model_answer(), **label(f"{name}-answer", solution=True)
        )
        answer.metadata.starter = self.exercise.cell.source
        test = new_code_cell(**label(f"{name}-check", grade=True, points=points))
        test.metadata.update(exercise=name, form=self.exercise.forms()[-1].kind)
        return [task, answer, test]

    def set_up(self) -> Cell:
        first = next(c for c in book.cells(self.chapter) if c.cell_type == "code")
        cell = new_code_cell(
            first.source, **label(f"{self.exercise.name}-setup", locked=True)
        )
        cell.metadata.jupyter = {"source_hidden": True}
        return cell


@cache
def every_exercise() -> dict[str, Numbered]:
    """By the name of its check, which stays the same when its number changes."""
    found = {}
    for n, chapter in book.BY_NUMBER.items():
        notebook = nbformat.NotebookNode(cells=book.cells(chapter))
        for exercise in exercises_in(notebook).values():
            number = f"{n}.{exercise.title.removeprefix('Exercise ')}"
            found[exercise.name] = Numbered(chapter, number, exercise)
    # A step of the learner's forest stands in the midst of its chapter.
    return dict(sorted(found.items(), key=lambda item: item[1].place))


def cells_for(title: str, points: dict[str, float]) -> list[Cell]:
    cells, chapter = [new_markdown_cell(OPENING.format(title=title), id="start")], None
    for name, worth in points.items():
        numbered = every_exercise()[name]
        if numbered.chapter != chapter:
            cells.append(numbered.set_up())
        cells += numbered.cells(worth)
        chapter = numbered.chapter
    return cells
