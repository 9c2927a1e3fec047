"""Each code cell was run, in order, and none of them opts out of a check."""

import ast
import re
from collections.abc import Iterator
from hashlib import sha256

import nbformat

from ...book import Cell, alt_text, is_folded
from ...predictions import without_mark
from .prose import locate

SWITCHES = re.compile(r"nbval|raises-exception|skip-execution|remove-", re.IGNORECASE)
ASSERTION = re.compile(r"^\s*assert ", re.MULTILINE)


def is_claims(cell: Cell) -> bool:
    """Whether the cell holds only claims, folded in JupyterLab and off the site."""
    blocks = [ast.unparse(statement) for statement in ast.parse(cell.source).body]
    return (
        all(block.startswith("with claim(") and "assert " in block for block in blocks)
        and cell.metadata.get("tags") == ["remove-input"]
        and is_folded(cell)
    )


def faults_of(cell: Cell, count: int) -> Iterator[str]:
    """What is wrong with the code cell that should have this execution count."""
    tags = [] if is_claims(cell) else cell.metadata.get("tags", [])
    kinds = {output.get("name", output.output_type) for output in cell.outputs}
    has_image = any("image/png" in output.get("data", {}) for output in cell.outputs)
    if cell.execution_count != count:
        yield "was not executed, in order, in one run"
    if SWITCHES.search(" ".join([cell.source, *tags])):
        yield "switches off a check"
    if cell.metadata.get("draws_timings") and "timeit" not in cell.source:
        yield "says that it draws timings, and times nothing"
    if kinds & {"stderr", "error"}:
        yield "stores a warning or an error"
    if has_image and not alt_text(cell):
        yield "has a figure with no alt text"
    if ASSERTION.search(cell.source) and not is_claims(cell):
        yield "has an assertion outside a cell of claims"
    if is_claims(cell) and cell.outputs:
        yield "stores a claim that failed"


def execution_faults(cells: list[Cell]) -> Iterator[str]:
    code = [(i, cell) for i, cell in enumerate(cells, 1) if cell.cell_type == "code"]
    for count, (position, cell) in enumerate(code, 1):
        for fault in faults_of(cell, count):
            yield f"{locate(position, cell)}: {fault}"


# The site shows stored outputs, so it needs to know which code they came from.

KEY = "code_that_ran"  # in a notebook's metadata


def code_cells(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def checksums(notebook: nbformat.NotebookNode) -> list[str]:
    sources = [without_mark(cell.source) for cell in code_cells(notebook)]
    return [sha256(source.encode()).hexdigest()[:6] for source in sources]


def stamp(notebook: nbformat.NotebookNode) -> None:
    """Record that the notebook's outputs come from its present code."""
    notebook.metadata[KEY] = " ".join(checksums(notebook))


def first_change(notebook: nbformat.NotebookNode) -> str | None:
    """Where the code first differs from the code that ran, in words."""
    if KEY not in notebook.metadata:  # it was never refreshed, so there is no telling
        return None
    ran, now = notebook.metadata[KEY].split(), checksums(notebook)
    for i, cell in enumerate(code_cells(notebook)):
        if ran[i : i + 1] != [now[i]]:
            first_line = cell.source.partition("\n")[0]
            return f"code cell {i + 1} ({first_line!r})"
    return None if ran == now else "its end"
