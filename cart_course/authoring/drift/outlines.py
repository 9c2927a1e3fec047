"""Hold a lecture's outline to its chapter's outputs. docs/slides.md has the format.

A slide's numbers come from the cells that it names. If a named cell is prose, they come
from wherever that cell's own do. The ties of all outlines are in one file beside them.
"""

import json
import re
from collections.abc import Collection
from pathlib import Path

from ...book import Cell
from .numbers import blank, numbers, quoted, results
from .prose import passages
from .ties import Passage, Quote

TIES_FILE = "ties.json"
SLIDE = re.compile(r"^(?=# )", re.MULTILINE)
INSTRUCTION = re.compile(r"^ *(\w+): (.*)", re.MULTILINE)
MINUTES = re.compile(r"\([\d.]+ min\) *$", re.MULTILINE)


def quotes_in(outline: str, cells: list[Cell]) -> list[Quote]:
    now = results(*cells)
    sources = {
        cell.id: [*results(cell), *(p for quote in prose.quotes for p in quote.places)]
        for cell, prose in zip(cells, passages(cells), strict=True)
    }
    quotes, offset = [], 0
    for slide in SLIDE.split(outline):
        constants, places = set(), []
        for key, text in INSTRUCTION.findall(slide):
            if key == "constants":
                constants |= {number.value for number in numbers(text)}
            else:
                names = text.split() if key == "from" else text.split()[:1]
                places += [place for name in names for place in sources.get(name, [])]
        for number in quoted(MINUTES.sub(blank, INSTRUCTION.sub(blank, slide))):
            own = [
                p for p in dict.fromkeys(places) if now[p].number.value == number.value
            ]
            in_the_file = number._replace(start=offset + number.start)
            is_constant = number.value in constants
            quotes.append(Quote(in_the_file, [] if is_constant else own, is_constant))
        offset += len(slide)
    return quotes


def update_outline(
    path: Path, cells: list[Cell], checked: Collection[str] = ()
) -> tuple[Passage, dict[Path, bytes]]:
    """Tie an outline's numbers. This gives the files that should change, too."""
    store = path.with_name(TIES_FILE)
    all_ties = json.loads(store.read_bytes()) if store.exists() else {}
    text, ties = path.read_text(encoding="utf-8-sig"), all_ties.get(path.name, {})
    passage = Passage(path.name, path.name, text, quotes_in(text, cells), ties)
    passage.update(results(*cells), checked)

    files = {}
    if passage.text != text:
        files[path] = passage.text.encode()
    if passage.ties != ties:
        all_ties[path.name] = passage.ties
        files[store] = f"{json.dumps(all_ties, indent=1, sort_keys=True)}\n".encode()
    return passage, files
