"""A column seen cell by cell, before its type is settled.

One word among numbers makes a reader take the whole column as text. This finds the
numbers again, and the words that are out of place.
"""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from ..plain import Array
from .matching import distinct_values, level_of

# A number or a date, in any style: digits with no letters, but for those of 1e-5 and
# 2007-11-09T12:00Z.
FIGURE = re.compile(r"\W*\d[\d\W]*([eT][\d\W]+Z?)?", re.IGNORECASE)
UNKNOWN = re.compile(
    r"[-–—?.]*|#.*[A!?]|n[./]?[adk]\.?|nan|null|none|unknown|missing|not .*",
    re.IGNORECASE,
)


class Cells:
    """A cell holds a figure, a word, a mark for unknown, or nothing."""

    def __init__(self, name: str, values: pd.Series | Array) -> None:
        self.name = name
        self.texts: list[str] = []  # the distinct ones, with no spaces around them
        if values.dtype.kind in "OU":
            self._cells, distinct = distinct_values(name, values)  # index the texts
            self.texts = [level_of(value) for value in distinct]
            self.is_filled = self.where(bool)
            self.is_figure = self.where(FIGURE.fullmatch)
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

    def numbers(self) -> Array:
        """Each row's number, or NaN if it has none."""
        if self._has_numbers:
            return self._cells.astype(float, copy=False)
        if not self.texts:
            return np.full(len(self._cells), np.nan)
        distinct = pd.to_numeric([*self.texts, ""], errors="coerce")
        return distinct.astype(float)[self._cells]
