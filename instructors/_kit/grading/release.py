"""Write the students' notebooks."""

import json
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from cart_course.addresses import configured_address
from cart_course.alone import make_alone
from cart_course.book import BOOK
from cart_course.writing import differs, write_files

from ..files import INSTRUCTORS
from ..marker.assignment import (
    Assignment,
    Cell,
    Notebook,
    for_students,
    is_answer,
    mark_of,
)
from .output import digest

INSTRUCTIONS = """\
## Before you hand in

Save this notebook, and then run the cell below. It runs the saved file from the top, \
with nothing remembered, and names anything that would stop your work being marked.\
{limit}

If you work in JupyterLite, download this notebook after each sitting, from the *File* \
menu. A browser may delete what it has stored, and Safari can do so after a week."""


def last_cells(assignment: Assignment) -> list[Cell]:
    code = Path(__file__).with_name("hand_in.py").read_text(encoding="utf-8")
    n_tests = sum(test.endswith("-visible") for test in assignment.tests)
    arguments = assignment.title, n_tests, assignment.is_marked_from_values
    limit = " It cannot run the hidden tests." * (not assignment.is_of_exercises)
    folded = {"jupyter": {"source_hidden": True}}
    return [
        new_markdown_cell(INSTRUCTIONS.format(limit=limit), id="hand-in-text"),
        new_code_cell(
            f"{code}\n\ncheck_before_handing_in{arguments!r}",
            id="hand-in",
            metadata=folded,
        ),
    ]


def with_points(assignment: Assignment, cells: list[Cell]) -> None:
    """Say what there is to earn, which changes when an instructor drops a stage."""
    stages = assignment.stages
    cells[0].source += f"\n\nThis is marked out of {assignment.total:g}."
    for cell in cells:
        if (stage := cell.id.removesuffix("-task")) in stages and stage != cell.id:
            heading, _, text = cell.source.partition("\n")
            unit = "point" if stages[stage] == 1 else "points"
            cell.source = f"{heading} ({stages[stage]:g} {unit})\n{text}"


def students_version(assignment: Assignment) -> Notebook:
    """What nbgrader's `generate_assignment` gives, with our additions."""
    notebook = deepcopy(assignment.source)
    notebook.cells = [
        cell for cell in notebook.cells if "exercise" not in cell.metadata
    ]
    for cell in notebook.cells:
        cell.source = for_students(cell)
        cell.metadata.pop("starter", None)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if mark_of(cell):
            cell.metadata.update(deletable=False, editable=is_answer(cell))
    with_points(assignment, notebook.cells)
    if assignment.tests:
        notebook.cells += last_cells(assignment)
    notebook = nbformat.from_dict(notebook)
    make_alone(notebook, BOOK, configured_address(INSTRUCTORS.parent))
    return notebook


def digest_of_cells(notebook: Notebook) -> str:
    return digest(json.dumps([cell.source for cell in notebook.cells]).encode())[:12]


def is_as_released(path: Path) -> bool:
    try:
        notebook = nbformat.read(path, 4)
    except ValueError:
        return False
    return bool(notebook.metadata.get("released_as") == digest_of_cells(notebook))


def release(
    assignments: list[Assignment], folder: Path, may_replace: bool = False
) -> None:
    """A notebook that has been edited since its release is never replaced."""
    for assignment in assignments:
        notebook = students_version(assignment)
        notebook.metadata.released_as = digest_of_cells(notebook)
        data = f"{nbformat.writes(notebook)}\n".encode()
        path = folder / assignment.name / f"{assignment.name}.ipynb"
        if differs(path, data) and not (may_replace and is_as_released(path)):
            print(f"Kept {path}, which differs. Move it away to get a new one.")
            continue
        write_files({path: data}, replace=True)
        print(path)
