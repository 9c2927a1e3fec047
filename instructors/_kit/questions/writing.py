"""Numbers, sentences and tables, as HTML that needs no maths renderer."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from cart_course.paper import drawing

Number = Fraction | int | float
Cell = Number | str


def is_short(x: Fraction, places: int) -> bool:
    """Whether so many decimal places give it exactly."""
    return (x * 10**places).denominator == 1


def fixed(x: Number, places: int = 2) -> str:
    return f"{float(x):z.{places}f}".replace("-", "−")


def show(x: Cell) -> str:
    """A float is rounded to three places. Any other number is written exactly."""
    if isinstance(x, str):
        return x
    if isinstance(x, float):
        return fixed(x, 3)
    if is_short(Fraction(x), 4):
        return fixed(x, 4).rstrip("0").rstrip(".")
    return str(x).replace("-", "−")


def signed(x: Number) -> str:
    return "+" * (x > 0) + show(x)


def term(x: Number) -> str:
    """For use inside a sum or a product."""
    return f"({show(x)})" if x < 0 else show(x)


def total(numbers: Iterable[Number]) -> str:
    """The sum written out, as in 3 − 2 + 5."""
    return " + ".join(map(show, numbers)).replace("+ −", "− ")


def listed(items: Iterable[Cell]) -> str:
    *most, last = map(show, items)
    return f"{', '.join(most)} and {last}" if most else last


def key(*results: Cell) -> str:
    """Results that a marker looks for. The tests check every one of them."""

    def bold(x: Cell) -> str:
        if isinstance(x, Fraction) and not is_short(x, 4):
            return f"<b>{show(x)}</b> (about {fixed(x, 3)})"
        return f"<b>{show(x)}</b>"

    return listed(map(bold, results))


def mean(numbers: Iterable[Fraction | int]) -> Fraction:
    values = list(numbers)
    return Fraction(sum(values), len(values))


def variance(numbers: Iterable[Fraction | int]) -> Fraction:
    values = list(numbers)
    centre = mean(values)
    return mean((value - centre) ** 2 for value in values)


def paragraph(text: str) -> str:
    return f"<p>{text}</p>"


def table(header: Iterable[str], rows: Iterable[Iterable[Cell]]) -> str:
    return drawing.table(header, [map(show, row) for row in rows])


def sideways(columns: Mapping[str, Iterable[Cell]]) -> str:
    """A table with its headings down the left, which takes less of the page."""
    lines = (
        f"<tr><th>{name}</th>{''.join(f'<td>{show(x)}</td>' for x in cells)}</tr>"
        for name, cells in columns.items()
    )
    return f"<table>{''.join(lines)}</table>"
