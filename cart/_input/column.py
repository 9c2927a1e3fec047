"""A column as a model remembers it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

Kind = Literal["number", "boolean", "date", "clock", "category", "ordered", "empty"]


@dataclass(frozen=True)
class Spelling:
    """How a column's text spells its values. A pickled model stores these fields."""

    kind: Literal["number", "date", "clock"]
    decimal: str = "."
    currency: str = ""
    unit: str = ""
    format: str = ""  # of a date, as strptime takes it


@dataclass(frozen=True)
class Column:
    """What a model remembers of a column.

    A pickled model stores these fields. Format 1 has only the first three, and format 2
    the first five. The defaults are what those formats meant.
    """

    name: str
    kind: Kind = "number"
    levels: tuple[str, ...] = ()  # a category's code is its position here
    was_text: bool = True  # whether the categories were given as text
    rows_per_level: float = np.inf  # in which a row of weight 2 counts twice
    spelling: Spelling | None = None  # if its numbers or dates were given as text
    is_repaired: bool = False  # whether new rows may have another case or kind of date

    @property
    def categories(self) -> tuple[str, ...]:
        """The levels, unless they have an order, and so are split like numbers."""
        return self.levels if self.kind == "category" else ()

    def has_levels_rarer_than(self, n_rows: int) -> bool:
        return len(self.categories) > 20 and self.rows_per_level < n_rows


def default_names(n_columns: int) -> list[str]:
    return [f"x{i}" for i in range(n_columns)]
