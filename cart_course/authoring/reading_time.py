"""Estimate how long each chapter takes to read, and write that into the book."""

import math
import re
from pathlib import Path

import nbformat

from ..alone import CELL_ID as POINTER
from ..book import BOOK, BY_NUMBER, CHAPTERS, Cell, as_bytes, is_folded, main_path

WORDS_A_MINUTE, LINES_A_MINUTE, RESULTS_A_MINUTE = 130, 4, 2
MINUTES_TO_PLAY = 2  # with an interactive figure
OPTIONAL = "*This section is optional.*"
MARKUP = re.compile(r"<!--.*?-->|</?[a-z][^>]*>|!\[.*?\]|\]\([^)]*\)", re.DOTALL)
STATED = re.compile(r"Reading time: [^.]*\.")
ROW = re.compile(r"^(?P<start>\|.*\]\((?P<chapter>\d\d)-.*\|)[ \d]*\|$", re.MULTILINE)
TOTAL = re.compile(r"(?P<marker><!-- time: (?P<chapters>[\d ]+) -->)[\w ]*")


def is_optional(section: list[Cell]) -> bool:
    return OPTIONAL in section[0].source


def minutes_for(cell: Cell) -> float:
    """Prose, open code, source listings and results count. Folded code does not."""
    if cell.id == POINTER:  # which the site hides
        return 0
    if cell.cell_type == "markdown":
        words = MARKUP.sub(" ", cell.source).split()
        n_words = sum(any(map(str.isalnum, word)) for word in words)
        return n_words / WORDS_A_MINUTE + cell.source.count("![") / RESULTS_A_MINUTE
    if "explore(" in cell.source:
        return MINUTES_TO_PLAY
    listings = [o.get("data", {}).get("text/markdown", "") for o in cell.outputs]
    code = "\n".join(listings if is_folded(cell) else [cell.source, *listings])
    lines = [line for line in code.splitlines() if line.strip() and "```" not in line]
    return len(lines) / LINES_A_MINUTE + listings.count("") / RESULTS_A_MINUTE


def reading_time(path: Path) -> tuple[int, int]:
    """Minutes with and without the optional sections, rounded up to a multiple of 5."""
    parts = [(sum(map(minutes_for, s)), is_optional(s)) for s in main_path(path)]
    whole = sum(minutes for minutes, _ in parts)
    core = sum(minutes for minutes, may_skip in parts if not may_skip)
    return 5 * math.ceil(whole / 5), 5 * math.ceil(core / 5)


def sentence(path: Path) -> str:
    """The words with which a chapter states its reading time."""
    whole, core = reading_time(path)
    shorter = f", or {core} without the optional sections" if core < whole else ""
    return f"Reading time: about {whole} minutes{shorter}."


def in_hours(minutes: int) -> str:
    counts = zip(divmod(minutes, 60), ["hour", "minute"], strict=True)
    return " and ".join(f"{n} {unit}{'s' * (n > 1)}" for n, unit in counts if n)


def with_times(front_page: str) -> str:
    """Fill in each chapter's row, and each total that follows `<!-- time: 1 2 -->`."""
    minutes = {number: reading_time(path)[0] for number, path in BY_NUMBER.items()}

    def row(found: re.Match[str]) -> str:
        return f"{found['start']} {minutes.get(int(found['chapter']), '')} |"

    def total(found: re.Match[str]) -> str:
        chapters = map(int, found["chapters"].split())
        return found["marker"] + in_hours(sum(minutes.get(n, 0) for n in chapters))

    return TOTAL.sub(total, ROW.sub(row, front_page))


def timed_files() -> dict[Path, bytes]:
    """The chapters and the front page, with the times as they should be."""
    front_page = BOOK / "index.md"
    files = {front_page: with_times(front_page.read_text(encoding="utf-8")).encode()}
    for path in CHAPTERS:
        notebook = nbformat.read(path, 4)
        opening = notebook.cells[0]
        opening.source = STATED.sub(sentence(path), opening.source)
        files[path] = as_bytes(notebook)
    return files
