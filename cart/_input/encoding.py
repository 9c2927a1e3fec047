"""Learn what each column of a table holds, and turn it into the engine's floats."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..plain import Array
from . import warn
from .column import Column, Kind, default_names
from .matching import category_codes, distinct_values, level_of
from .table import Table
from .weights import as_weights, rows_counted

MAX_LEVELS = 50_000
EPOCH = pd.Timestamp(0, tz="UTC").as_unit("s")

KINDS: dict[str, Kind] = {
    **dict.fromkeys(["integer", "floating", "mixed-integer-float"], "number"),
    **dict.fromkeys(["string", "categorical", "mixed", "mixed-integer"], "category"),
    **dict.fromkeys(["datetime64", "datetime", "date"], "date"),
    "decimal": "number",
    "boolean": "boolean",
}


def learn_columns(table: Table, weight: Array | None = None) -> list[Column]:
    if not isinstance(table, pd.DataFrame):
        return [Column(name) for name in default_names(table.shape[1])]
    counts = rows_counted(as_weights(weight, len(table)))
    return [learn_column(str(name), values, counts) for name, values in table.items()]


def kind_of(name: str, values: pd.Series) -> Kind:
    if values.isna().all():
        return "empty"
    found = infer_dtype(values.dropna() if values.dtype == object else values)
    if found not in KINDS:
        raise ValueError(
            f"Column {name!r} holds {found} values. "
            "Convert it to numbers, text or dates, or drop it."
        )
    return KINDS[found]


def iso_dates(values: Any) -> pd.Series:
    """Text such as 2007-11-09 as moments, and any other value as missing."""
    text = pd.Series(values, dtype="string").str.strip()
    text = text.where(text.str.match(r"\d{4}-\d\d-\d\d", na=False))
    return pd.to_datetime(text, format="ISO8601", utc=True, errors="coerce")


def learn_column(name: str, values: pd.Series, counts: Array) -> Column:
    kind = kind_of(name, values)
    if kind != "category":
        return Column(name, kind)
    index, distinct = distinct_values(name, values)
    levels = sorted({level_of(value) for value in distinct} - {""})
    if not levels:
        return Column(name, "empty")
    could_be_dates = values.dtype != "category" and levels[0][:4].isdigit()
    if could_be_dates and iso_dates(levels).notna().all():
        return Column(name, "date")
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            f"Column {name!r} has {len(levels):,} categories, and the limit is "
            f"{MAX_LEVELS:,}. Drop it if it is an identifier or free text."
        )
    was_text = any(isinstance(value, str) for value in distinct)
    is_counted = (index >= 0) & (counts > 0)
    counted_levels = {level_of(distinct[i]) for i in pd.unique(index[is_counted])}
    n_counted = len(counted_levels - {""})
    rows_per_level = float(counts[is_counted].sum() / max(n_counted, 1))
    return Column(name, kind, tuple(levels), was_text, rows_per_level)


def encode(table: Table, columns: Sequence[Column], is_new: bool = True) -> Array:
    """A C-ordered float array, with NaN for missing values.

    New rows, unlike those that the columns were learned from, may be spelled otherwise.
    """
    is_ready = np.array([c.kind in ("number", "boolean") for c in columns])
    if isinstance(table, np.ndarray) and is_ready.all():
        X = np.ascontiguousarray(table, dtype=float)
    else:
        frame, X = pd.DataFrame(table), np.empty(table.shape)
        is_ready &= [dtype.kind in "biuf" for dtype in frame.dtypes]
        numbers = frame if is_ready.all() else frame.iloc[:, is_ready]
        X[:, is_ready] = numbers.to_numpy(float, na_value=np.nan)
        for i in np.flatnonzero(~is_ready).tolist():
            X[:, i] = encode_column(frame.iloc[:, i], columns[i], is_new)
    if np.isinf(X).any():
        row, i = np.argwhere(np.isinf(X))[0]
        raise ValueError(
            f"Column {columns[i].name!r} holds infinity, first at position {row}. "
            "Replace it with a number, or with NaN for missing."
        )
    return X


def encode_column(values: pd.Series, column: Column, is_new: bool) -> Array | float:
    if column.kind == "category":
        return category_codes(values, column, is_new)
    kind = kind_of(column.name, values)
    if "empty" in (kind, column.kind):
        return np.nan
    now = f"Column {column.name!r} held {column.kind}s in training, but now holds"
    if column.kind == "date":
        if kind != "date":
            given, values = values, iso_dates(values)
            unread = [v for v in given[values.isna()].dropna() if str(v).strip()]
            advice = "Write dates as 2007-11-09, or parse them with pandas.to_datetime."
            if unread and values.isna().all():
                raise ValueError(f"{now} {unread[0]!r}. {advice}")
            if unread:
                warn(f"{now} {unread[0]!r}, which counts as missing. {advice}")
        since_1970 = pd.to_datetime(values, utc=True) - EPOCH
        return (since_1970 / np.timedelta64(1, "us")).to_numpy(float, na_value=np.nan)
    if kind == "date":
        raise ValueError(f"{now} {values.dropna().iloc[0]!r}.")
    try:
        return values.to_numpy(float, na_value=np.nan)
    except ValueError as error:
        raise ValueError(f"{now} text ({error}).") from None
