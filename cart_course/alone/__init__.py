"""Make a notebook stand alone, with none of the book's files round it.

The site's downloads, Colab and the students' assignments all need that.

get_cart.py  is the text of the cell that installs `cart`
"""

import base64
import json
import mimetypes
import re
from html import escape
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..book import PICTURE, Cell, is_folded

CELL_ID = "get-cart"
WHEEL_NAME_FILE = "wheel.txt"  # at the top of the site, where get_cart.py looks
EXAMPLE = "example.csv"
GET_EXAMPLE = f"""
from cart_course.manifest import copy_if_missing

copy_if_missing("{EXAMPLE}")"""

# The book's own notebooks share their folder, and so they only point to the others.
POINTER = (
    "If `cart` or the drawings are missing, as in Colab, download this notebook from "
    "its page on the course's site. That copy stands alone. The `cart` on PyPI is "
    "unrelated."
)


def put_second(notebook: NotebookNode, new: Cell) -> None:
    """Put a cell after the notebook's opening, in place of any with the same id."""
    cells = [cell for cell in notebook.cells if cell.get("id") != new.id]
    notebook.cells = [*cells[:1], new, *cells[1:]]


def add_pointer(notebook: NotebookNode) -> None:
    hidden = {"tags": ["remove-cell"]}  # a reader of the site needs no `cart`
    put_second(notebook, new_markdown_cell(POINTER, id=CELL_ID, metadata=hidden))


def make_alone(notebook: NotebookNode, folder: Path, site: str) -> None:
    """`folder` is the one from which the notebook names its pictures."""
    code = "".join(c.source for c in notebook.cells if c.cell_type == "code")
    put_second(notebook, set_up_cell(site, needs_example=EXAMPLE in code))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = PICTURE.sub(lambda found: held(found, folder), cell.source)
        elif is_folded(cell):
            fold_for_colab(cell)
            # Colab shows this comment in place of the code.
            cell.source = re.sub(r"\A# ", "# @title ", cell.source)


def set_up_cell(site: str, needs_example: bool) -> Cell:
    code = Path(__file__).with_name("get_cart.py").read_text(encoding="utf-8")
    source = f"{code}\n\nget_cart({json.dumps(site)})"
    source += f"\n{GET_EXAMPLE}" if needs_example else ""
    folded = {"jupyter": {"source_hidden": True}}
    return new_code_cell(source, id=CELL_ID, metadata=folded)


def fold_for_colab(cell: Cell) -> None:
    """Colab ignores the metadata with which other editors fold a cell."""
    if is_folded(cell):
        cell.metadata.cellView = "form"
    else:
        cell.metadata.pop("cellView", None)


def held(picture: re.Match[str], folder: Path) -> str:
    """A drawing, held in the cell's own text, since Colab shows no attachment.

    It is the photograph that `make stills` took, because not every editor lets an
    SVG file through. An author's own drawing may have none.
    """
    drawing = folder / picture["path"]
    photograph = drawing.with_suffix(".png")
    path = photograph if photograph.exists() else drawing
    kind, _ = mimetypes.guess_type(path)
    data = base64.b64encode(path.read_bytes()).decode()
    words = escape(picture["alt"])
    return f'<img width="420" alt="{words}" src="data:{kind};base64,{data}">'
