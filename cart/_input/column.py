"""A column as a model remembers it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

Kind = Literal["number", "boolean", "date", "category", "empty"]


@dataclass(frozen=True)
class Column:
    """What a model remembers of a column.

    A pickled model stores these fields. Format 1 lacks the last two.
    """

    name: str
    kind: Kind = "number"
    levels: tuple[str, ...] = ()  # a category's code is its position here
    was_text: bool = True  # whether the categories were given as text
    rows_per_level: float = np.inf  # in which a row of weight 2 counts twice

    def has_levels_rarer_than(self, n_rows: int) -> bool:
        return len(self.levels) > 20 and self.rows_per_level < n_rows


def default_names(n_columns: int) -> list[str]:
    return [f"x{i}" for i in range(n_columns)]
