"""Read the book: its chapters, from `_toc.yml`, and their cells and questions.

The site, the authors' commands, the instructors' kit and the tests all read it
through this module.
"""

import ast
import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace

import nbformat

from .manifest import TOP, pages
from .predictions import unfold_outputs

Cell = nbformat.NotebookNode

ROOT = TOP.resolve()
BOOK = ROOT / "book"
PAGES = pages(ROOT)
NOTEBOOKS = [path for path in PAGES if path.suffix == ".ipynb"]
CHECKED_NOTEBOOKS = [*NOTEBOOKS, ROOT / "instructors/model-report.ipynb"]
# A chapter's file name begins with its number. 00 is the tour of JupyterLab.
CHAPTERS = [
    path
    for path in NOTEBOOKS
    if path.parent == BOOK and re.match(r"(?!00)\d\d-", path.name)
]
BY_NUMBER = {int(path.name[:2]): path for path in CHAPTERS}

HEADING = re.compile(r"^##? (.+)", re.MULTILINE)
PICTURE = re.compile(
    r"^!\[(?P<alt>.+)\]\((?P<path>(?:\.\./)?pictures/[\w-]+\.svg)\)$", re.MULTILINE
)
QUESTION = '<div class="quiz">'
STEM = re.compile(r"\*\*Check yourself\.\*\* (.+?)\n\n<details", re.DOTALL)
OPTION = re.compile(
    r'<details class="(right|wrong)">\n<summary>(.+?)</summary>\n\n'
    r"\*\*\w+\.\*\* (.+?)\n\n</details>",
    re.DOTALL,
)
# In a notebook of solutions, the parts of the cell from which an exercise is made.
BRIEF_TITLE = re.compile(r"## Exercise(?: \d+)?: ")
BRIEF_CODE = re.compile(r"^```python\n(.*?)\n```$", re.MULTILINE | re.DOTALL)
BRIEF_HINT = re.compile(r"^> Hint: (.+)", re.MULTILINE)
GENERATED = "generated"  # in the metadata of the cells that are made from it


@dataclass(frozen=True)
class Option:
    """Its text and its reply are Markdown, and the reply may hold $maths$."""

    text: str
    is_right: bool
    reply: str


@dataclass(frozen=True)
class Question:
    chapter: int
    section: str  # the heading above it
    cell: str  # the id of its cell
    text: str  # Markdown, which may hold $maths$
    options: tuple[Option, ...]


@cache
def cells(path: Path) -> list[Cell]:
    """A notebook's cells, unfolded. Callers share them, so do not change them."""
    found = nbformat.read(path, as_version=4).cells
    unfold_outputs(found)
    return found


def as_bytes(notebook: nbformat.NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def title(path: Path) -> str:
    return cells(path)[0].source.splitlines()[0].removeprefix("# ")


def solutions_to(chapter: Path) -> Path:
    return chapter.parent / "solutions" / chapter.name


def outline_of(chapter: Path) -> Path:
    return ROOT / "instructors/outlines" / f"{chapter.stem}.txt"


def is_brief(cell: Cell) -> bool:
    return cell.cell_type == "markdown" and bool(BRIEF_TITLE.match(cell.source))


def is_folded(cell: Cell) -> bool:
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def alt_text(cell: Cell) -> str:
    return cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")


def sections(path: Path) -> list[list[Cell]]:
    """The cells under each main heading."""
    found: list[list[Cell]] = []
    for cell in cells(path):
        if cell.cell_type == "markdown" and HEADING.match(cell.source):
            found.append([])
        found[-1].append(cell)
    return found


def main_path(path: Path) -> list[list[Cell]]:
    """The sections before the exercises. Any after those are side roads."""
    return [
        *takewhile(lambda s: not s[0].source.startswith("## Exercises"), sections(path))
    ]


def is_question(cell: Cell) -> bool:
    return cell.cell_type == "markdown" and QUESTION in cell.source


def questions(chapter: Path) -> list[Question]:
    found, section = [], title(chapter)
    for cell in cells(chapter):
        if cell.cell_type != "markdown":
            continue
        if is_question(cell) and (stem := STEM.search(cell.source)):
            number, options = int(chapter.name[:2]), options_in(cell)
            found.append(Question(number, section, cell.id, stem[1], options))
        section = [section, *HEADING.findall(cell.source)][-1]
    return found


def options_in(cell: Cell) -> tuple[Option, ...]:
    def as_markdown(summary: str) -> str:
        return unescape(re.sub("</?code>", "`", summary))

    return tuple(
        Option(as_markdown(summary), verdict == "right", reply)
        for verdict, summary, reply in OPTION.findall(cell.source)
    )


def is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        name = ast.unparse(statement.targets[0])
        return name.isidentifier() and name.isupper() and len(name) > 1
    kinds = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
    return isinstance(statement, kinds)


@cache
def definitions(name: str) -> SimpleNamespace:
    """A notebook's imports, functions, classes and constants. No experiment is run."""
    found = SimpleNamespace(__name__="__main__")
    for cell in cells(BOOK / f"{name}.ipynb"):
        if cell.cell_type == "code" and "nbgrader" not in cell.metadata:
            kept = ast.Module([*filter(is_definition, ast.parse(cell.source).body)], [])
            exec(compile(kept, name, "exec"), vars(found))
    return found
