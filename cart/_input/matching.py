"""How a column's values are matched to its categories."""

from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from ..plain import Array
from . import warn
from .column import Column

ENOUGH_ROWS = 10  # in fewer new rows than this, it is no surprise if all are unseen


def distinct_values(name: str, values: pd.Series | Array) -> tuple[Array, list[Any]]:
    """Each row's index (-1 if missing) into a list of the distinct values."""
    array = getattr(values, "array", values)
    if type(array) is pd.arrays.NumpyExtensionArray:
        array = np.asarray(array)  # since pandas 2 warns about its own wrapper
    try:
        index, distinct = pd.factorize(array)
    except TypeError as error:
        raise TypeError(
            f"Column {name!r} holds a list or the like ({error}), but each cell of "
            "the argument must be a string or a number."
        ) from None
    return index, distinct.tolist()


def level_of(value: Any) -> str:
    # A column of whole numbers turns to floats when one is missing: 3.0 is still 3.
    is_whole = isinstance(value, float) and value.is_integer()
    return str(int(value) if is_whole else value).strip()


def meaning(level: str) -> Any:
    """What a file reader may make of this text: a number, a date or a truth value."""
    with suppress(ArithmeticError):
        if (number := Decimal(level)).is_finite():
            return number
    with suppress(ValueError):
        return datetime.fromisoformat(level)
    return level.lower() if level.lower() in ("true", "false") else level


def with_any_case(found: list[Any], distinct: list[Any], column: Column) -> list[Any]:
    """Match Red to red, unless case tells two of the categories apart."""
    code = {level.casefold(): i for i, level in enumerate(column.levels)}
    if len(code) < len(column.levels):
        return found
    return [
        code.get(level_of(value).casefold(), own) if own == len(code) else own
        for own, value in zip(found, distinct, strict=True)
    ]


def category_codes(values: pd.Series, column: Column, is_new: bool) -> Array:
    """Each row's code: NaN if it is blank, and one past the last if it is unseen.

    One file may be read as the text 02116 and the next as the number 2116. So new
    values are matched by their meaning, unless both sides are text.
    """
    index, distinct = distinct_values(column.name, values)
    unseen = len(column.levels)
    code = {level: i for i, level in enumerate(column.levels)} | {"": np.nan}
    found = [code.get(level_of(value), unseen) for value in distinct]
    if not is_new:
        return np.array([*found, np.nan])[index]

    retyped = [
        i for i, v in enumerate(distinct) if isinstance(v, str) != column.was_text
    ]
    alike: dict[Any, list[str]] = {}
    for level in column.levels if retyped else ():
        alike.setdefault(meaning(level), []).append(level)
    for i in retyped:
        levels = alike.get(meaning(level_of(distinct[i])), [])
        if len(levels) > 1:
            raise ValueError(
                f"Column {column.name!r} holds {distinct[i]!r}, which could be any of "
                f"the categories {levels}. Read it as text, by giving read_csv "
                f"dtype={{{column.name!r}: str}}."
            )
        found[i] = code[levels[0]] if levels else found[i]

    if column.is_repaired and unseen in found:
        found = with_any_case(found, distinct, column)

    codes = np.array([*found, np.nan])[index]
    n_unseen = np.sum(codes == unseen)
    is_odd = n_unseen >= (1 if retyped else ENOUGH_ROWS) and not (codes < unseen).any()
    if is_odd and not column.has_levels_rarer_than(2):  # names are new every time
        warn(
            f"Column {column.name!r} holds no value that was seen in training. It has "
            f"{distinct[:3]}, where training had {list(column.levels[:3])}. Check that "
            "it is spelled and coded as it was then."
        )
    return codes
