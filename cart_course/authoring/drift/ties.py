"""Tie each number in the prose to the place in an output that it came from.

Without a tie, a stale number would pass if its section printed the same number for
another reason. A cell's ties are in its metadata, so the prose stays plain Markdown.

Nothing says which place a sentence means, so a number is tied to every place that holds
it when the tie is made. The tie lasts for as long as the cell quotes that number, since
correcting one number of a sentence must not excuse the others.
"""

from collections.abc import Collection, Iterator
from decimal import Decimal

from ...book import Cell
from .numbers import Number, Passage, passages, results

KEY = "ties"


def name_of(value: Decimal) -> str:
    return f"{value.normalize():f}"


def all_results(cells: list[Cell]) -> dict[str, Number]:
    return {place: number for cell in cells for place, number in results(cell).items()}


def tied_places(passage: Passage, value: Decimal) -> list[str]:
    return passage.cell.metadata.get(KEY, {}).get(name_of(value), "").split()


def broken(places: list[str], value: Decimal, now: dict[str, Number]) -> list[str]:
    """Those of the places that no longer hold the value."""
    return [p for p in places if p not in now or now[p].value != value]


def tie(cells: list[Cell], checked: Collection[str] = ()) -> None:
    """Tie each new number. A broken tie stays, unless its cell's id is in `checked`."""
    now = all_results(cells)
    for passage in passages(cells):
        ties: dict[str, list[str]] = {}
        for quote in passage.quotes:
            before = tied_places(passage, quote.value)
            is_stale = broken(before, quote.value, now)
            is_kept = is_stale and passage.cell.id not in checked
            places = ties.setdefault(name_of(quote.value), [])
            places += before if is_kept else quote.places
        passage.cell.metadata[KEY] = {
            name: " ".join(dict.fromkeys(places))
            for name, places in ties.items()
            if places
        }
        if not passage.cell.metadata[KEY]:
            del passage.cell.metadata[KEY]


def tie_faults(cells: list[Cell]) -> Iterator[str]:
    """A number that its section does not print at all is left to `prose_faults`."""
    now = all_results(cells)
    for passage in passages(cells):
        for quote in {quote.value: quote for quote in passage.quotes}.values():
            is_constant = quote.value in passage.constants
            places = tied_places(passage, quote.value)
            start = f"{passage.where}: {quote.written}"
            if not quote.places and not is_constant:
                continue
            if not places and not is_constant:
                yield f"{start} is not tied to an output. Run: make ties"
            elif changed := broken(places, quote.value, now):
                source = changed[0].partition(":")[0]
                instead = now.get(changed[0])
                what = f"{instead.written} there" if instead else "no such line"
                yield (
                    f"{start} was printed by {source}, which now prints {what}. If the "
                    f"text is still right, run: make ties CHECKED={passage.cell.id}"
                )
