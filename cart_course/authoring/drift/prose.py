"""Each number in a notebook's prose is printed in its section, or is a constant."""

from collections.abc import Iterator

from ...book import Cell
from .numbers import passages


def prose_faults(cells: list[Cell]) -> Iterator[str]:
    for passage in passages(cells):
        for quote in passage.quotes:
            if not quote.places and quote.value not in passage.constants:
                yield f"{passage.where}: {quote.written} is not printed in this section"
        used = {quote.value for quote in passage.quotes}
        for value, written in passage.constants.items():
            if value not in used:
                yield (
                    f"{passage.where}: {written} is marked as a constant, but is not "
                    "in the text"
                )
