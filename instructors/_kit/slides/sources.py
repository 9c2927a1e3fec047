"""Take figures, tables, code and questions from a chapter's cells."""

import json
import re
import textwrap
from base64 import b64decode
from html import unescape
from io import BytesIO
from typing import Any

from PIL import Image

from cart_course import book
from cart_course.authoring.drift import numbers
from cart_course.book import alt_text
from cart_course.notebook.explore import STATES, is_stepper

from ..files import STILLS
from .content import Fault, Listing, LiveFigure, Picture, Table

PLOTTED_TEXT = 11 * 200 / 72  # in pixels: `cart.plot` writes 11 points, at 200 dpi


def cell(chapter: int, name: str) -> Any:
    for each in book.cells(book.BY_NUMBER[chapter]):
        if each.id == name:
            return each
    raise Fault(f"Chapter {chapter} has no cell with the id {name!r}.")


def shown(cell: Any, kind: str) -> str:
    """The cell's first output of a MIME type, or an empty string."""
    data = (output.get("data", {}) for output in cell.get("outputs", []))
    return next((each[kind] for each in data if kind in each), "")


def printed(cell: Any) -> str:
    return "\n".join(filter(None, numbers.printed(cell)))


def listing(cell: Any) -> str:
    is_listing = shown(cell, "text/markdown").startswith("```python")
    return shown(cell, "text/plain") if is_listing else ""


def evidence(cell: Any) -> str:
    """All that a reader sees of a cell. Folded code is full of chance numbers."""
    source = "" if cell.metadata.get("tags") else cell.source
    return "\n".join([source, listing(cell), printed(cell), alt_text(cell)])


def interactive(cell: Any) -> str:
    """The name of the cell's interactive figure, or an empty string."""
    found = re.search(r'explore\("(\w+)"\)', cell.source)
    return found[1] if found else ""


def live_figure(chapter: int, cell: Any) -> LiveFigure:
    sections = book.sections(book.BY_NUMBER[chapter])
    first = next(cells[0] for cells in sections if cell in cells)
    return LiveFigure(book.HEADING.findall(first.source)[0])


def figure(cell: Any, *crop: str) -> Picture:
    if name := interactive(cell):
        png = (STILLS / f"{name}.png").read_bytes()
        alt = json.loads(STATES[name].read_bytes())["alt"]
    else:
        png, alt = b64decode(shown(cell, "image/png")), alt_text(cell)
    if not png:
        raise Fault(f"The cell {cell.id} has no figure.")
    try:
        top, bottom = (float(edge) / 100 for edge in crop or ("0", "100"))
    except ValueError:
        top = bottom = 0
    if not 0 <= top < bottom <= 1:
        raise Fault("A crop is two rising percentages of the height, such as 0 50.")
    return cropped(png, f"Part of a figure. {alt}" if crop else alt, top, bottom)


def cropped(png: bytes, alt: str, top: float = 0, bottom: float = 1) -> Picture:
    """A still has a note of the size of its smallest text, and a plot has none."""
    image = Image.open(BytesIO(png))
    text_size = float(image.info.get("text_size", PLOTTED_TEXT))
    height = image.height * (bottom - top)
    return Picture(png, alt, image.width, height, text_size, top, bottom)


def picture(chapter: int, name: str) -> Picture:
    """One of the chapter's drawings, from book/pictures."""
    prose = "\n".join(each.source for each in book.cells(book.BY_NUMBER[chapter]))
    if not (image := re.search(rf"!\[(.+)\]\(pictures/{re.escape(name)}\.svg", prose)):
        raise Fault(f"Chapter {chapter} has no picture called {name!r}.")
    png = (book.BOOK / f"pictures/{name}.png").read_bytes()
    return cropped(png, image[1])


def step(chapter: int, text: str) -> tuple[Picture, str]:
    """One step of a stepper, cut from the column of them all, and its sentence."""
    cell_id, _, number = text.partition(" ")
    name = interactive(cell(chapter, cell_id))
    if not name or not is_stepper(STATES[name]):
        raise Fault(f"The cell {cell_id} has no stepper.")
    steps = json.loads(STATES[name].read_bytes())["steps"]
    route = [steps[0]]  # the steps that Next alone visits
    while route[-1]["next"] is not None:
        route.append(steps[route[-1]["next"]])
    if not (number.isdecimal() and 1 <= int(number) <= len(route)):
        raise Fault(f"Give a step of {cell_id}, from 1 to {len(route)}.")
    png = (STILLS / f"{name}.png").read_bytes()
    sentence = route[int(number) - 1]["says"]
    top, bottom = (int(number) - 1) / len(route), int(number) / len(route)
    return cropped(png, sentence, top, bottom), sentence


def table(cell: Any, *marked: str) -> Table:
    rows = [
        [unescape(text) for text in re.findall(r"<t[hd]>(.*?)</t[hd]>", row)]
        for row in re.findall(r"<tr>(.*?)</tr>", shown(cell, "text/html"))
    ]
    if not rows:
        raise Fault(f"The cell {cell.id} has no table.")
    firsts = [row[0] for row in rows]
    if missing := [first for first in marked if first not in firsts]:
        raise Fault(f"No row of the table in {cell.id} starts with {missing[0]!r}.")
    rows = [[re.sub(r"^-(?=\d)", "−", text) for text in row] for row in rows]
    return Table(rows, [i for i, first in enumerate(firsts) if first in marked])


def excerpt(cell: Any, text: str, ends: tuple[str, ...]) -> Listing:
    """From the line that holds the first end, to the next that holds the second."""
    lines = text.strip("\n").splitlines()
    if not lines:
        raise Fault(f"The cell {cell.id} has nothing of that kind to show.")
    for i, end in enumerate(ends):
        at = next((n for n, line in enumerate(lines) if end in line), None)
        if at is None:
            raise Fault(f"No line of {cell.id} holds {end!r}.")
        lines = lines[: at + 1] if i else lines[at:]
    return Listing(textwrap.dedent("\n".join(lines)).splitlines())


def code(cell: Any, *ends: str) -> Listing:
    """The source that the cell lists, if it lists any, and otherwise its own."""
    return excerpt(cell, listing(cell) or cell.source, ends)


def output(cell: Any, *ends: str) -> Listing:
    return excerpt(cell, printed(cell), ends)


def question(chapter: int, cell: Any) -> book.Question:
    for each in book.questions(book.BY_NUMBER[chapter]):
        if each.cell == cell.id:
            return each
    raise Fault(f"The cell {cell.id} has no question.")


def without_latex(text: str) -> str:
    """A question's Markdown, with only the marks that an outline has too."""
    text = re.sub(r"\$(.+?)\$", r"\1", text.replace(r"\alpha", "α"))
    if command := re.search(r"\\\w+", text):
        raise Fault(f"A slide cannot show the question's LaTeX: {command[0]}.")
    return re.sub(r"(?<!\*)\*([^*]+)\*(?!\*)", r"\1", text)
