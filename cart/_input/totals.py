"""Find the rows that add up other rows."""

import re
from collections import Counter

import numpy as np

from ..plain import Array
from .cells import Cells

WORDS = r"(grand |sub[- ]?)?total(s|e|es)?|sum|summe|gesamt|totaal|итого|合計|合计"
LABEL = re.compile(rf"\W*({WORDS})\W*", re.IGNORECASE)
IN_LABEL = re.compile(rf"\b({WORDS})\b", re.IGNORECASE)  # as in "North total"
ROUNDING = 1e-3  # a spreadsheet adds the numbers before it rounds them
FEWEST_TERMS = 5  # a sum of fewer small numbers is too often matched by chance
STANDS_OUT = 1.5  # a total is at least this many times the size of any term


def total_rows(columns: list[Cells]) -> list[int]:
    with np.errstate(over="ignore", invalid="ignore"):  # a sum may pass the last float
        rows = {row for column in columns for row in labelled_totals(column, columns)}
        return sorted(rows or unlabelled_totals(columns))


def is_close(total: float, expected: float) -> bool:
    return bool(total and abs(expected / total - 1) <= ROUNDING)


def largest_other(x: Array, row: int) -> float:
    return np.abs(np.nan_to_num(np.delete(x, row))).max(initial=0)


def stands_out(x: Array, row: int) -> bool:
    return bool(0 < STANDS_OUT * largest_other(x, row) < abs(x[row]))


def labelled_totals(labels: Cells, columns: list[Cells]) -> list[int]:
    """A label needs support, since Total is also a kind of eclipse, and a brand."""
    rows = np.flatnonzero(labels.where_word(IN_LABEL.search)).tolist()
    if not rows or labels.is_measured:  # no such word belongs among numbers
        return rows
    numbers = [column.numbers() for column in columns if column.is_measured]
    starts = [0, *(row + 1 for row in rows[:-1])]
    n_sums = sum(
        adds_up(numbers, start, row) for start, row in zip(starts, rows, strict=True)
    )
    if n_sums >= len(rows) / 2:  # subtotals, perhaps with a grand total after them
        return rows

    plain = np.flatnonzero(labels.where(LABEL.fullmatch)).tolist()
    if len(plain) != 1:
        return []
    [row] = plain
    is_last = not labels.is_filled[row + 1 :].any()
    is_supported = is_last or any(stands_out(x, row) for x in numbers)
    return plain if numbers and is_supported else []


def adds_up(numbers: list[Array], start: int, row: int) -> bool:
    """Whether most of a row's numbers are the sums of those from start down to it."""
    given = [x for x in numbers if not np.isnan(x[row])]
    agrees = [is_close(x[row], np.nansum(x[start:row])) for x in given]
    return row - start > 1 and sum(agrees) > len(agrees) / 2


def unlabelled_totals(columns: list[Cells]) -> list[int]:
    """The row, if any, whose numbers are the sums of all the others."""
    measured = [column for column in columns if column.is_measured]
    votes = Counter(row for c in measured for row in sum_of_the_rest(c.numbers()))
    for row, n_sums in votes.most_common(1):
        n_figures = sum(column.is_figure[row] for column in measured)
        is_last = not any(column.is_figure[row + 1 :].any() for column in measured)
        # One sum alone may be chance, unless it is where a total would be.
        if n_sums > 1 or (is_last and n_figures <= 2):
            return [row]
    return []


def sum_of_the_rest(x: Array) -> list[int]:
    """The position, if any, of a number that is the sum of all the others."""
    x = np.where(np.isfinite(x), x, 0)
    row = int(np.abs(x).argmax())
    if not is_close(x[row], x.sum() - x[row]) or np.count_nonzero(x) <= FEWEST_TERMS:
        return []
    # In 1, 2, 4, 8 and so on, the last is all but the sum of the rest.
    is_doubling = is_close(abs(x[row]) / 2, largest_other(x, row))
    return [row] if stands_out(x, row) and not is_doubling else []
