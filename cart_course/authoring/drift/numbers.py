"""Find the numbers that a notebook prints, and those that its prose or slides quote."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from hashlib import sha256
from typing import NamedTuple

from ...book import Cell

NUMBER = re.compile(
    r"(?:(?<![\w)\]}%-])(?P<minus>[-−]))?(?<![\w.])"
    r"(?P<digits>"
    r"(?:\d{1,3}(?:(?:,|\{,\})\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?|\.\d+"
    r")(?P<percent> ?\\?%)?"
)
CONSTANTS = re.compile(r"<!--\s*constants:(.*?)-->", re.DOTALL)
CODE_SPAN = re.compile(r"`([^`\n]+)`")
NOT_QUANTITIES = re.compile(
    r"\]\([^)\s]*\)|https?://\S+"  # addresses
    r"|^[ >]*\d+\. "  # list markers
    r"|\b(?:[Cc]hapter|[Ee]xercise|Part) \d+|CC BY 4\.0"
    r"|Reading time: [^.]*"  # which a refresh writes
    r"|\^2(?!\.?\d)",
    re.MULTILINE,
)
LATEX_COMMAND = re.compile(r"\\[a-zA-Z]+(?:_\d)?")
EMPHASIS = re.compile(r"(?<![A-Za-z0-9}])_+(?=[-−\d])")
FIGURE = re.compile(r"<Figure size .*>")


class Number(NamedTuple):
    written: str
    value: Decimal  # 50% is 0.5
    start: int  # in its text

    @property
    def end(self) -> int:
        return self.start + len(self.written)


def numbers(text: str) -> Iterator[Number]:
    for match in NUMBER.finditer(text):
        value = Decimal(re.sub("[{,}]", "", match["digits"]))
        value *= -1 if match["minus"] else 1
        yield Number(
            match[0], value / 100 if match["percent"] else value, match.start()
        )


def blank(match: re.Match[str]) -> str:
    """Spaces in place of some text, so that what follows it stays where it is."""
    return " " * len(match[0])


def quoted(text: str, code: str = "") -> Iterator[Number]:
    """The numbers in some prose, apart from those in pieces of the given code."""

    def unless_code(span: re.Match[str]) -> str:
        has_a_name = re.search(r"[A-Za-z]", span[1])
        is_in_code = re.search(re.escape(span[1]) + r"(?![\d.]?\d)", code)
        return blank(span) if has_a_name and is_in_code else span[0]

    text = CODE_SPAN.sub(unless_code, CONSTANTS.sub(blank, text))
    for pattern in (NOT_QUANTITIES, LATEX_COMMAND, EMPHASIS):
        text = pattern.sub(blank, text)
    return numbers(text)


def written_like(old: str, value: Decimal) -> str:
    """A new value in the style of an old number: its per cent, commas and places."""
    match = NUMBER.fullmatch(old)
    assert match
    digits, percent = match["digits"], match["percent"] or ""
    size = abs(value * 100 if percent else value).normalize()
    if "e" in digits:
        text = f"{size:e}"
    else:
        n_needed = len(f"{size:f}".partition(".")[2])
        n_places = max(n_needed, len(digits.partition(".")[2]))
        text = f"{size:,.{n_places}f}"
    if "{,}" in digits:
        text = text.replace(",", "{,}")
    elif re.match(r"\d{4}", digits):  # which did without
        text = text.replace(",", "")
    return f"{match['minus'] or '−' if value < 0 else ''}{text}{percent}"


def printed(cell: Cell) -> Iterator[str]:
    """The text of a cell's results, without figure sizes or source listings."""
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if not data.get("text/markdown", "").startswith("```python"):
            yield FIGURE.sub("", output.get("text", data.get("text/plain", "")))


class Result(NamedTuple):
    number: Number
    line: str


def results(*cells: Cell) -> dict[str, Result]:
    """Each number that some cells print, by its place.

    A place names the cell, the wording of a line, which line of that wording it is, and
    which number of the line. So it stays the same when other lines come and go, and
    follows a table's row when the rows change their order.
    """
    found = {}
    for cell in cells:
        seen: Counter[str] = Counter()
        for line in "\n".join(printed(cell)).splitlines():
            words = wording(line)[:4]
            seen[words] += 1
            for position, number in enumerate(numbers(line), 1):
                place = f"{cell.id}:{words}:{seen[words]}:{position}"
                found[place] = Result(number, " ".join(line.split()))
    return found


def wording(text: str) -> str:
    """A digest that stays the same when only numbers or spaces change."""
    return sha256("".join(NUMBER.sub("#", text).split()).encode()).hexdigest()
