"""Hold a notebook's prose to its outputs. Each number is printed, or is a constant.

A cell's ties are in its metadata, so that the prose stays plain Markdown.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal

from ...book import GENERATED, Cell, alt_text, is_brief
from .numbers import CONSTANTS, numbers, quoted, results
from .ties import Passage, Quote

TIES = "tied"
HEADING = re.compile(r"^(?=#{1,2} )", re.MULTILINE)


def locate(position: int, cell: Cell) -> str:
    return f"cell {position} (id {cell.id})"


def text_of(cell: Cell) -> str:
    return cell.source if cell.cell_type == "markdown" else alt_text(cell)


def passages(cells: list[Cell]) -> list[Passage]:
    """Each cell's prose. A section runs from one main heading to the next."""
    section = 0
    code: dict[int, str] = defaultdict(str)
    places: dict[tuple[int, Decimal], list[str]] = defaultdict(list)
    texts = []  # for each cell, its prose in each section that it reaches
    for cell in cells:
        texts.append(dict(enumerate(HEADING.split(text_of(cell)), section)))
        section = max(texts[-1])
        if cell.cell_type == "code":
            code[section] += cell.source + "\n"
            for place, result in results(cell).items():
                places[section, result.number.value].append(place)

    found = []
    for position, (cell, parts) in enumerate(zip(cells, texts, strict=True), 1):
        # An exercise's brief is checked where it is copied to, in its chapter.
        text, parts = (text_of(cell), parts) if not is_brief(cell) else ("", {})
        constants = constants_in(text)
        quotes, offset = [], 0
        for section, part in parts.items():
            for number in quoted(part, code[section]):
                is_fixed = number.value in constants or GENERATED in cell.metadata
                in_the_cell = number._replace(start=offset + number.start)
                quotes.append(
                    Quote(in_the_cell, places[section, number.value], is_fixed)
                )
            offset += len(part)
        ties = cell.metadata.get(TIES, {})
        found.append(Passage(cell.id, locate(position, cell), text, quotes, ties))
    return found


def constants_in(text: str) -> dict[Decimal, str]:
    markers = " ".join(CONSTANTS.findall(text))
    return {number.value: number.written for number in numbers(markers)}


def loose_numbers(passage: Passage) -> list[str]:
    """Numbers that come from nowhere, and constants that the text no longer has."""
    constants = constants_in(passage.text)
    tied = {Decimal(tie.split()[0]) for ties in passage.ties.values() for tie in ties}
    used = {quote.number.value: quote for quote in passage.quotes}
    return [
        f"{quote.number.written} is not printed in this section"
        for value, quote in used.items()
        if not (quote.places or value in constants)
        and not (value in tied and passage.faults)
    ] + [
        f"{written} is marked as a constant, but is not in the text"
        for value, written in constants.items()
        if value not in used
    ]


def update_prose(cells: list[Cell], checked: Collection[str] = ()) -> list[Passage]:
    """Tie the numbers, and write any new values into the cells."""
    now, found = results(*cells), passages(cells)
    for cell, passage in zip(cells, found, strict=True):
        passage.update(now, checked)
        cell.metadata.pop(TIES, None)
        if passage.ties:
            cell.metadata[TIES] = passage.ties
        if passage.rewritten and cell.cell_type == "markdown":
            cell.source = passage.text
        elif passage.rewritten:
            cell.metadata.mystnb.image.alt = passage.text
    for passage, updated in zip(found, passages(cells), strict=True):
        updated.faults = passage.faults
        passage.faults = passage.faults + loose_numbers(updated)
    return found
