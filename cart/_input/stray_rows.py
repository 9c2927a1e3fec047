"""Rows that are not data: a repeated header, a total, or a row of units.

One such row can spoil every column, so it gets one message, in place of theirs.
"""

from typing import Any

import numpy as np
import pandas as pd

from ..plain import Array
from .cells import Cells
from .totals import total_rows

MOST_NAMED = 20  # rows in one message
MOST_QUOTED = 4  # cells of a row


def stray_row_doubt(
    table: pd.DataFrame, y: Array, target: str, weight: Array
) -> str | None:
    """A message that names the first kind of stray row, if there is any."""
    columns = [Cells(str(name).strip(), values) for name, values in table.items()]
    columns.append(Cells(target.strip(), y))
    # A column with the same value in every row tells nothing about any of them.
    columns = [column for column in columns if not column.is_constant()]
    for find, verdict in [
        (repeated_headers, "a repeated header"),
        (total_rows, "a total of other rows"),
        (rows_of_words, "units or a note, with words where other rows have numbers"),
    ]:
        rows = find(columns)
        if not rows:
            continue
        made_text = any(c.is_measured and c.is_word[rows].any() for c in columns)
        if made_text or weight[rows].any():
            labels = table.index[rows].tolist()
            # Dropping a row would not turn a column of text back into numbers.
            can_drop = table.index.is_unique and not made_text
            return message(labels, quote(columns, rows[0]), verdict, can_drop)
    return None


def quote(columns: list[Cells], row: int) -> str:
    texts = [column.text(row) for column in columns if column.is_known(row)]
    more = ", ..." if len(texts) > MOST_QUOTED else ""
    return ", ".join(map(repr, texts[:MOST_QUOTED])) + more


def message(labels: list[Any], cells: str, verdict: str, can_drop: bool) -> str:
    first, *others = labels
    text = f"The row at index {first!r} ({cells}) looks like {verdict}."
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


def is_heading(columns: list[Cells], row: int) -> bool:
    """Whether a row's words are units or a note, and not a code for missing."""
    words = {c.text(row) for c in columns if c.is_measured and c.is_word[row]}
    n_known = sum(column.is_known(row) for column in columns)
    n_words = sum(c.is_measured and c.is_word[row] for c in columns)
    has_nothing_else = n_known == n_words
    return len(words) > 1 or has_nothing_else or (row == 0 and n_words > 1)
