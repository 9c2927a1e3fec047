"""Rows that are not data: a repeated header, a total, or a row of units.

One such row can spoil every column, so a fit refuses it.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..plain import Array
from .matching import distinct_values, level_of
from .spelling import NUMBER, UNKNOWN, number_spellings, read

# A column seen cell by cell, before its type is settled.
#
# One word among numbers makes a reader take the whole column as text. This finds the
# numbers again, and the words that are out of place.

# A number or a date, in any style: digits with no letters, but for those of 1e-5 and
# 2007-11-09T12:00Z.
FIGURE = re.compile(r"\W*\d[\d\W]*([eT][\d\W]+Z?)?", re.IGNORECASE)


def is_figure(text: str) -> bool:
    return bool(FIGURE.fullmatch(text) or NUMBER.fullmatch(text))


class Cells:
    """A cell holds a figure, a word, a mark for unknown, or nothing."""

    def __init__(self, name: str, values: pd.Series | Array) -> None:
        self.name = name
        self.texts: list[str] = []  # the distinct ones, with no spaces around them
        if values.dtype.kind in "OU":
            self._cells, distinct = distinct_values(name, values)  # index the texts
            self.texts = [level_of(value) for value in distinct]
            self.is_filled = self.where(bool)
            self.is_figure = self.where(is_figure)
            self.is_word = self.is_filled & ~self.is_figure
            if self.is_word.any():
                self.is_word &= ~self.where(UNKNOWN.fullmatch)
        else:
            self._cells = np.asarray(values)
            self.is_figure = self.is_filled = ~pd.isna(self._cells)
            self.is_word = np.zeros(len(values), bool)
        self._has_numbers = values.dtype.kind in "iuf"
        self.n_words = int(np.count_nonzero(self.is_word))
        n_figures = int(np.count_nonzero(self.is_figure))
        # Whether this is a column of numbers or dates, with at most a few words.
        self.is_measured = n_figures >= max(3, 3 * self.n_words)

    def where(self, test: Callable[[str], object]) -> Array:
        """Whether each row holds a text that passes the test."""
        passes = [bool(test(text)) for text in self.texts]
        if not any(passes):
            return np.zeros(len(self._cells), bool)
        return np.array([*passes, False])[self._cells]

    def where_word(self, test: Callable[[str], object]) -> Array:
        """The same, for a test that only words pass, so that dates can be skipped."""
        return self.where(test) if self.n_words else self.is_word

    def is_constant(self) -> bool:
        return bool(self.is_filled.all() and (self._cells == self._cells[0]).all())

    def is_known(self, row: int) -> bool:
        return bool(self.is_figure[row] or self.is_word[row])

    def text(self, row: int) -> str:
        cell = self._cells[row]
        return self.texts[cell] if self.texts else level_of(cell)

    @cached_property
    def numbers(self) -> Array:
        """Each row's number, or NaN if it has none."""
        if self._has_numbers:
            return self._cells.astype(float, copy=False)
        readings = [read(self.texts, option) for option in number_spellings(self.texts)]
        if not readings:
            return np.full(len(self._cells), np.nan)
        fullest = min(readings, key=lambda values: np.isnan(values).sum())
        return np.append(fullest, np.nan)[self._cells]


# The three kinds of stray row.

MOST_NAMED = 20  # rows in one message
MOST_QUOTED = 4  # cells of a row


class Strays(NamedTuple):
    rows: list[int]  # by position
    verdict: str
    cells: str  # of the first
    has_words_among_numbers: bool


def find_strays(columns: list[Cells], is_whole_file: bool = False) -> Strays | None:
    """The first kind of stray row, if there is any.

    Only in a whole file does it mean anything that a row is the last.
    """
    # A column with the same value in every row tells nothing about any of them.
    columns = [column for column in columns if not column.is_constant()]
    finders: dict[str, Callable[[], list[int]]] = {
        "a repeated header": lambda: repeated_headers(columns),
        "a total of other rows": lambda: total_rows(columns, is_whole_file),
        "units or a note": lambda: rows_of_words(columns),
        "a footnote": lambda: footnotes(columns) if is_whole_file else [],
    }
    for verdict, find in finders.items():
        if rows := find():
            has_words = any(c.is_measured and c.is_word[rows].any() for c in columns)
            return Strays(rows, verdict, quote(columns, rows[0]), has_words)
    return None


def refuse_strays(table: pd.DataFrame, y: Array, target: str, weight: Array) -> None:
    columns = [Cells(str(name).strip(), values) for name, values in table.items()]
    strays = find_strays([*columns, Cells(target.strip(), y)])
    if strays and (strays.has_words_among_numbers or weight[strays.rows].any()):
        labels = table.index[strays.rows].tolist()
        raise ValueError(message(labels, strays, can_drop=table.index.is_unique))


def quote(columns: list[Cells], row: int) -> str:
    texts = [column.text(row) for column in columns if column.is_known(row)]
    more = ", ..." if len(texts) > MOST_QUOTED else ""
    return ", ".join(map(repr, texts[:MOST_QUOTED])) + more


def message(labels: list[Any], strays: Strays, can_drop: bool) -> str:
    first, *others = labels
    text = f"The row at index {first!r} ({strays.cells}) looks like {strays.verdict}."
    if others:
        more = " and more" if len(others) > MOST_NAMED else ""
        text += f" The same goes for index {others[:MOST_NAMED]}{more}."
    text += f" Delete {'them' if others else 'it'} from the file, and read it again."
    if can_drop and len(others) <= MOST_NAMED:
        text += f" Or use drop(index={labels}) on the table."
    return text


def repeated_headers(columns: list[Cells]) -> list[int]:
    """The rows in which most columns hold their own names."""
    named = [c.where(c.name.__eq__) for c in columns if c.name in c.texts]
    enough = len(columns) // 2 + 1
    if len(named) < enough:
        return []
    is_header = np.sum(named, axis=0) >= enough
    # A form's tick boxes also hold their own names, but not only all together.
    n_only_there = sum(not is_name[~is_header].any() for is_name in named)
    is_rare = is_header.mean() < 0.5
    found = np.flatnonzero(is_header).tolist()
    return found if is_rare and n_only_there >= enough else []


def rows_of_words(columns: list[Cells]) -> list[int]:
    """The rows that have mostly words in the columns of numbers."""
    measured = [column for column in columns if column.is_measured]
    if not any(column.n_words for column in measured):
        return []
    n_words = np.sum([column.is_word for column in measured], axis=0)
    n_figures = np.sum([column.is_figure for column in measured], axis=0)
    rows = np.flatnonzero(n_words > n_figures).tolist()
    if len(rows) > MOST_NAMED:  # so many are answers, such as "refused"
        return []
    return [row for row in rows if is_heading(columns, row)]


def footnotes(columns: list[Cells]) -> list[int]:
    """The last rows, if each has only some words in the first of several columns."""
    if len(columns) < 3:
        return []
    first, *others = columns
    is_note = first.is_word & ~np.any([column.is_filled for column in others], axis=0)
    n_notes = int(is_note[::-1].argmin())
    return list(range(len(is_note) - n_notes, len(is_note)))


def is_heading(columns: list[Cells], row: int) -> bool:
    """Whether a row's words are units or a note, and not a code for missing."""
    words = {c.text(row) for c in columns if c.is_measured and c.is_word[row]}
    n_known = sum(column.is_known(row) for column in columns)
    n_words = sum(c.is_measured and c.is_word[row] for c in columns)
    has_nothing_else = n_known == n_words
    return len(words) > 1 or has_nothing_else or (row == 0 and n_words > 1)


# Find the rows that add up other rows.

WORDS = r"(grand |sub[- ]?)?total(s|e|es)?|sum|summe|gesamt|totaal|итого|合計|合计"
LABEL = re.compile(rf"\W*({WORDS})\W*", re.IGNORECASE)
IN_LABEL = re.compile(rf"\b({WORDS})\b", re.IGNORECASE)  # as in "North total"
ROUNDING = 1e-3  # a spreadsheet adds the numbers before it rounds them
FEWEST_TERMS = 5  # a sum of fewer small numbers is too often matched by chance
STANDS_OUT = 1.5  # a total is at least this many times the size of any term


def total_rows(columns: list[Cells], is_whole_file: bool) -> list[int]:
    with np.errstate(over="ignore", invalid="ignore"):  # a sum may pass the last float
        rows = {
            row
            for column in columns
            for row in labelled_totals(column, columns, is_whole_file)
        }
        return sorted(rows or unlabelled_totals(columns))


def is_close(total: float, expected: float) -> bool:
    return bool(total and abs(expected / total - 1) <= ROUNDING)


def largest_other(x: Array, row: int) -> float:
    return np.abs(np.nan_to_num(np.delete(x, row))).max(initial=0)


def stands_out(x: Array, row: int) -> bool:
    return bool(0 < STANDS_OUT * largest_other(x, row) < abs(x[row]))


def labelled_totals(
    labels: Cells, columns: list[Cells], is_whole_file: bool
) -> list[int]:
    """A label needs support, since Total is also a kind of eclipse, and a brand."""
    rows = np.flatnonzero(labels.where_word(IN_LABEL.search)).tolist()
    if not rows or labels.is_measured:  # no such word belongs among numbers
        return rows
    numbers = [column.numbers for column in columns if column.is_measured]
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
    is_last = is_whole_file and np.isnan([x[row + 1 :] for x in numbers]).all()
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
    votes = Counter(row for c in measured for row in sum_of_the_rest(c.numbers))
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
