"""Find a student's work in whatever their editor saved, and put the tests round it."""

import ast
import json
from copy import deepcopy
from dataclasses import dataclass

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from .assignment import Assignment, Cell, Notebook, mark_of
from .uploads import Unusable

DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
HAND_IN = "def check_before_handing_in"  # in the last cell, which is ours


@dataclass
class Work:
    notebook: Notebook  # as nbgrader needs it
    code: list[str]  # the student's own cells
    notes: list[str]

    @property
    def is_blank(self) -> bool:
        return not self.code


def statements(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def definitions_in(code: str) -> str:
    """The imports, functions and classes of a cell, without anything that runs."""
    kept = [s for s in statements(code) if isinstance(s, DEFINITIONS)]
    return "\n".join(map(ast.unparse, kept))


def is_same_code(a: str, b: str) -> bool:
    """Whether two cells differ only in their layout and comments."""
    first, second = ([*map(ast.dump, statements(code))] for code in (a, b))
    return first == second if first else a.strip() == b.strip()


@dataclass
class Written:
    """All that is trusted of a student's cell. Its tags and outputs are not."""

    text: str
    is_code: bool
    labels: list[object]  # its grade id and its cell id, either of which may be lost


def read(data: bytes, assignment: Assignment) -> list[Written]:
    """The cells of a notebook that is this assignment."""
    try:
        cells = [
            Written(
                "".join(cell["source"]),
                cell["cell_type"] == "code",
                [mark_of(cell).get("grade_id"), cell.get("id")],
            )
            for cell in json.loads(data)["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unusable("is corrupt, or is not a notebook") from None
    ids = [mark["grade_id"] for mark in map(mark_of, assignment.source.cells) if mark]
    if not any(
        f"# {assignment.title}" in cell.text or any(x in ids for x in cell.labels)
        for cell in cells
    ):
        raise Unusable("has none of this assignment's cells")
    if not any(assignment.stamp in cell.text for cell in cells):
        raise Unusable("was made from another seed, or has lost its set-up cell")
    return cells


def match(cells: list[Written], released: list[Cell]) -> dict[int, Cell]:
    """The released cell that stands at each place: by either id, or else by text."""
    places: dict[int, Cell] = {}
    left = {mark_of(cell)["grade_id"]: cell for cell in released}
    for label in (0, 1):
        for i, cell in reversed([*enumerate(cells)]):  # of copies, take the last
            if i not in places and (name := str(cell.labels[label])) in left:
                places[i] = left.pop(name)
    for i, cell in enumerate(cells):
        same = [n for n, c in left.items() if is_same_code(cell.text, c.source)]
        if i not in places and same:
            places[i] = left.pop(same[0])
    return places


def repair(cells: list[Written], released: Notebook) -> Work:
    expected = [c for c in released.cells if mark_of(c) and c.cell_type == "code"]
    stubs = [c.source for c in expected if mark_of(c)["solution"]]
    places, kept = match(cells, expected), []
    for i, cell in enumerate(cells):
        original = deepcopy(places.get(i))
        if original and not mark_of(original)["solution"]:
            kept.append(original)
            # The student may have added an import or a helper to a locked cell.
            if not is_same_code(cell.text, original.source):
                is_test = mark_of(original)["grade"]
                kept.append(
                    new_code_cell(definitions_in(cell.text) if is_test else cell.text)
                )
        elif original or cell.is_code:
            kept.append(original or new_code_cell())
            # An untouched stub would replace an answer that was written above it.
            is_stub = any(is_same_code(cell.text, stub) for stub in stubs)
            kept[-1].source = "" if is_stub else cell.text

    own = [c for c in kept if not mark_of(c) or mark_of(c)["solution"]]
    code = [c.source for c in own if c.source.strip() and HAND_IN not in c.source]

    found = {cell.id for cell in places.values()}
    missing = [deepcopy(cell) for cell in expected if cell.id not in found]
    for cell in missing:
        cell.source = "" if mark_of(cell)["solution"] else cell.source
    notes = []
    if not any(cell.labels[0] for cell in cells):
        notes.append("the editor dropped the cells' labels")
    elif missing:
        notes.append(f"cells were deleted: {', '.join(sorted(c.id for c in missing))}")
    notebook = new_notebook(metadata=released.metadata)
    notebook.cells = kept + missing
    for i, cell in enumerate(notebook.cells):
        cell.id = f"cell-{i}"  # so that the same work is always the same file
    return Work(nbformat.from_dict(notebook), code, notes)
