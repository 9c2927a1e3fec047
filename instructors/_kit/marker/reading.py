"""Find a student's work in whatever their editor saved, and put the tests round it."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .assignment import (
    Assignment,
    Cell,
    for_students,
    is_answer,
    is_by_hand,
    is_set_up,
    is_test,
    mark_of,
    name_of,
)
from .plain_values import from_line, to_line
from .uploads import Unusable
from .work import Step, Work, is_same_code, statements

DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
HAND_IN = "def check_before_handing_in"  # in the last cell, which is ours
HANDED_IN = re.compile(r"^Handed in: (\{.{0,20000}\})\r?$", re.MULTILINE)
MOST_CODE = 2_000_000  # characters


@dataclass
class Saved:
    """A cell of a student's notebook. Its tags have no effect."""

    text: str
    is_code: bool
    labels: list[object]  # its grade id and its cell id, either of which may be lost
    printed: str
    has_output: bool


def without_get_cart(text: str) -> str:
    """The cell that installs `cart` is ours, but for any code typed before or after."""
    before, _, rest = text.partition("def get_cart(")
    _, call, after = rest.partition("\nget_cart(")
    if not call:
        return text
    own = before if statements(before) else ""
    return own + after.partition("\n")[2]


def cells_in(notebook: Any) -> list[Saved]:
    try:
        cells = [
            Saved(
                without_get_cart("".join(cell["source"])),
                cell["cell_type"] == "code",
                [mark_of(cell).get("grade_id"), cell.get("id")],
                "".join("".join(o.get("text", "")) for o in cell.get("outputs", [])),
                bool(cell.get("outputs")),
            )
            for cell in notebook["cells"]
        ]
    except (LookupError, TypeError, AttributeError):
        raise Unusable("is corrupt, or is not a notebook") from None
    if sum(len(cell.text) for cell in cells if cell.is_code) > MOST_CODE:
        raise Unusable(f"has more than {MOST_CODE:,} characters of code")
    return cells


def require_same_homework(name: object, assignment: Assignment) -> None:
    """Two homeworks may share an exercise, so the file's own word comes first."""
    if assignment.is_of_exercises and name not in (None, assignment.name):
        raise Unusable(
            f"is for the homework {str(name)[:40]}, and not {assignment.name}"
        )


def edition_of(cells: list[Saved], assignment: Assignment) -> Assignment:
    names = [name for name, cell in assignment.cells.items() if not is_set_up(cell)]
    if not any(
        f"# {assignment.title}\n" in cell.text or any(x in names for x in cell.labels)
        for cell in cells
    ):
        raise Unusable("has none of this assignment's cells")
    for edition in (assignment, *assignment.earlier):
        if any(edition.stamp in cell.text for cell in cells):
            return edition
    raise Unusable("was made from another seed, or has lost its set-up cell")


def match(cells: list[Saved], released: list[Cell]) -> dict[int, Cell]:
    """The released cell that stands at each place: by either id, or else by text."""
    places: dict[int, Cell] = {}
    left = {name_of(cell): cell for cell in released}
    for label in (0, 1):
        for i, cell in reversed([*enumerate(cells)]):  # of copies, take the last
            if i not in places and (name := str(cell.labels[label])) in left:
                places[i] = left.pop(name)
    for i, cell in enumerate(cells):
        if i not in places:
            same = (n for n in left if is_same_code(cell.text, for_students(left[n])))
            if name := next(same, ""):
                places[i] = left.pop(name)
    return places


def definitions_in(code: str) -> str:
    """The imports, functions and classes of a cell, without anything that runs."""
    kept = [s for s in statements(code) if isinstance(s, DEFINITIONS)]
    return "\n".join(map(ast.unparse, kept))


def values_in(cells: list[Saved]) -> dict[str, Any]:
    """What the test cells printed, when the student last ran them."""
    values: dict[str, Any] = {}
    for line in HANDED_IN.findall("\n".join(cell.printed for cell in cells)):
        with suppress(ValueError, RecursionError, OverflowError):
            values |= from_line(to_line(json.loads(line)))  # for the limits of a reply
    return values


def locked_steps(original: Cell, text: str) -> list[Step]:
    """The original, and any import or helper that the student has added to it."""
    kind: Any = "test" if is_test(original) else "set-up"
    steps = [Step(kind, original.source, name_of(original))]
    if not is_same_code(text, for_students(original)):
        steps.append(Step("addition", definitions_in(text) if kind == "test" else text))
    return steps


def steps_for(cell: Saved, original: Cell | None, stubs: list[str]) -> list[Step]:
    if original and not is_answer(original):
        return locked_steps(original, cell.text)
    if not (original or cell.is_code) or HAND_IN in cell.text:
        return []
    if any(is_same_code(cell.text, stub) for stub in stubs):
        return []  # since it would replace an answer that was written above it
    if not original and str(cell.labels[0]).endswith("-visible"):
        return []  # the test of a stage that was not set
    return [Step("code", cell.text, name_of(original) if original else "")]


def read_notebook(notebook: Any, assignment: Assignment) -> Work:
    cells = cells_in(notebook)
    if isinstance(about := notebook.get("metadata"), dict):
        require_same_homework(about.get("homework"), assignment)
    edition = edition_of(cells, assignment)
    expected = [
        cell
        for cell in edition.cells.values()
        if (cell.cell_type == "code" or is_answer(cell))
        and "exercise" not in cell.metadata
    ]
    stubs = [for_students(cell) for cell in expected if is_answer(cell)]
    places = match(cells, expected)
    work = Work(edition, texts=[cell.text for cell in cells if cell.is_code])
    for i, cell in enumerate(cells):
        original = places.get(i)
        if original and is_by_hand(original):
            if cell.text.strip() not in ("", for_students(original)):
                work.written[name_of(original)] = cell.text
        else:
            work.steps += steps_for(cell, original, stubs)
        # A homework's notebook has no cells for its tests, so each follows its answer.
        if original and is_answer(original) and edition.is_of_exercises:
            check = f"{edition.stage_of(name_of(original))}-check"
            work.steps += [Step("test", cell=check)] * (check in edition.cells)
    if edition.is_marked_from_values:
        work.values = values_in(cells)
        with_output = [name_of(places[i]) for i in places if cells[i].has_output]
        work.not_run = {s for s in work.answered if f"{s}-visible" not in with_output}

    found = {name_of(cell) for cell in places.values()}
    missing = [cell for cell in expected if name_of(cell) not in found]
    set_ups = [Step("set-up", c.source, name_of(c)) for c in missing if is_set_up(c)]
    work.steps[:0] = set_ups
    if not any(cell.labels[0] for cell in cells):
        work.notes.append("the editor dropped the cells' labels")
    elif missing:
        stages = [edition.stage_of(name_of(cell)) for cell in missing]
        parts = [
            edition.label(s) if s in edition.stages else "the set-up" for s in stages
        ]
        work.notes.append(f"cells are missing from {', '.join(dict.fromkeys(parts))}")
    return work
