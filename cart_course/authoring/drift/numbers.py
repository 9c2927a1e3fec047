"""Find the numbers that a notebook prints, and those that its prose quotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from typing import NamedTuple

from ...book import Cell, alt_text

NUMBER = re.compile(
    r"(?:(?<![\w)\]}%-])(?P<minus>[-−]))?"
    r"(?<![\w.])(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?|\.\d+)"
    r"(?P<percent> ?\\?%)?"
)
CONSTANTS = re.compile(r"<!--\s*constants:(.*?)-->", re.DOTALL)
HEADING = re.compile(r"^(?=#{1,2} )", re.MULTILINE)
CODE_SPAN = re.compile(r"`([^`\n]+)`")
NOT_QUANTITIES = re.compile(
    r"\]\([^)\s]*\)|https?://\S+"  # addresses
    r"|^[ >]*\d+\. "  # list markers
    r"|\b(?:[Cc]hapter|[Ee]xercise|Part) \d+"
    r"|\^2(?!\.?\d)",
    re.MULTILINE,
)
LATEX_COMMAND = re.compile(r"\\[a-zA-Z]+(?:_\d)?")
EMPHASIS = re.compile(r"(?<![A-Za-z0-9}])_+(?=[-−\d])")
FIGURE = re.compile(r"<Figure size .*>")


class Number(NamedTuple):
    written: str
    value: Decimal  # 50% is 0.5


class Quote(NamedTuple):
    """A number in prose, and every place at which its section prints that value."""

    written: str
    value: Decimal
    places: list[str]


@dataclass
class Passage:
    """The prose of one cell: its Markdown, or the alt text of its figure."""

    cell: Cell
    where: str  # for a message
    quotes: list[Quote]
    constants: dict[Decimal, str]  # as marked in the cell, and as written there


def numbers(text: str) -> Iterator[Number]:
    for match in NUMBER.finditer(text):
        value = Decimal(match["digits"].replace(",", ""))
        value *= -1 if match["minus"] else 1
        yield Number(match[0], value / 100 if match["percent"] else value)


def printed(cell: Cell) -> Iterator[str]:
    """The text of a cell's results, without figure sizes or source listings."""
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if not data.get("text/markdown", "").startswith("```python"):
            yield FIGURE.sub("", output.get("text", data.get("text/plain", "")))


def results(cell: Cell) -> dict[str, Number]:
    """Each number that a cell prints, by its place.

    A place names the cell, the wording of a line, which line of that wording it is, and
    which number of the line. So it stays the same when other lines come and go, and
    follows a table's row when the rows change their order.
    """
    found = {}
    seen: Counter[str] = Counter()
    for line in "\n".join(printed(cell)).splitlines():
        words = "".join(NUMBER.sub("#", line).split())
        wording = sha256(words.encode()).hexdigest()[:4]
        seen[wording] += 1
        for position, number in enumerate(numbers(line), 1):
            found[f"{cell.id}:{wording}:{seen[wording]}:{position}"] = number
    return found


def quoted(text: str, code: str) -> Iterator[Number]:
    """The numbers in some prose, apart from those in pieces of the section's code."""

    def unless_code(span: re.Match[str]) -> str:
        has_a_name = re.search(r"[A-Za-z]", span[1])
        is_in_code = re.search(re.escape(span[1]) + r"(?![\d.]?\d)", code)
        return " " if has_a_name and is_in_code else span[0]

    text = CODE_SPAN.sub(unless_code, CONSTANTS.sub("", text))
    text = NOT_QUANTITIES.sub(" ", text).replace("{,}", ",")
    return numbers(EMPHASIS.sub(" ", LATEX_COMMAND.sub(" ", text)))


def locate(position: int, cell: Cell) -> str:
    return f"cell {position} (id {cell.id})"


def passages(cells: list[Cell]) -> Iterator[Passage]:
    """Each cell's prose. A section runs from one main heading to the next."""
    section = 0
    code: dict[int, str] = defaultdict(str)
    places: dict[tuple[int, Decimal], list[str]] = defaultdict(list)
    texts = []  # for each cell, its prose in each section that it reaches
    for cell in cells:
        if cell.cell_type == "code":
            code[section] += cell.source + "\n"
            for place, number in results(cell).items():
                places[section, number.value].append(place)
            texts.append({section: alt_text(cell)})
        else:
            texts.append(dict(enumerate(HEADING.split(cell.source), section)))
            section = max(texts[-1])

    for position, (cell, parts) in enumerate(zip(cells, texts, strict=True), 1):
        quotes = [
            Quote(written, value, places[section, value])
            for section, text in parts.items()
            for written, value in quoted(text, code[section])
        ]
        markers = " ".join(CONSTANTS.findall("".join(parts.values())))
        constants = {value: written for written, value in numbers(markers)}
        yield Passage(cell, locate(position, cell), quotes, constants)
