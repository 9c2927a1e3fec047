"""Learn what each column of a table holds, and turn it into the engine's floats."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..plain import Array
from . import warn
from .column import Column, Kind, Spelling, default_names
from .matching import category_codes, distinct_values, level_of
from .misread import code_for_missing
from .spelling import ISO, UNKNOWN, learn_spelling, microseconds, read, read_all
from .table import Table
from .targets import as_target, encode_numbers
from .weights import as_weights, rows_counted

MAX_LEVELS = 50_000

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


def texts_in(name: str, values: pd.Series) -> tuple[Array, list[str], Array]:
    """Each row's index (-1 if missing) into the distinct texts, and their counts."""
    index, distinct = distinct_values(name, values)
    texts = [level_of(value) for value in distinct]
    return index, texts, np.bincount(index[index >= 0], minlength=len(texts))


def learn_column(name: str, values: pd.Series, counts: Array) -> Column:
    kind = kind_of(name, values)
    if kind != "category":
        return Column(name, kind, is_repaired=True)
    is_declared = isinstance(values.dtype, pd.CategoricalDtype)
    if is_declared and values.cat.ordered:
        in_order = tuple(map(level_of, values.cat.categories.tolist()))
        was_text = infer_dtype(values.cat.categories) == "string"
        return Column(name, "ordered", in_order, was_text, is_repaired=True)
    index, texts, n_rows = texts_in(name, values)
    levels = sorted(set(texts) - {""})
    if not levels:
        return Column(name, "empty")
    if not is_declared and (spelling := learn_spelling(name, texts, n_rows)):
        return Column(name, spelling.kind, spelling=spelling, is_repaired=True)
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            f"Column {name!r} has {len(levels):,} categories, and the limit is "
            f"{MAX_LEVELS:,}. Drop it if it is an identifier or free text."
        )
    was_text = any(isinstance(value, str) for value in values.unique().tolist())
    is_counted = (index >= 0) & (counts > 0)
    counted_levels = {texts[i] for i in pd.unique(index[is_counted])}
    n_counted = len(counted_levels - {""})
    rows_per_level = float(counts[is_counted].sum() / max(n_counted, 1))
    return Column(name, kind, tuple(levels), was_text, rows_per_level, is_repaired=True)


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
        rest = np.flatnonzero(~is_ready).tolist()
        for i, (_, values) in zip(rest, frame.take(rest, axis=1).items(), strict=True):
            X[:, i] = encode_column(values, columns[i], is_new)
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
    if column.kind == "ordered":
        return places_in_order(values, column)
    kind = kind_of(column.name, values)
    if "empty" in (kind, column.kind):
        return np.nan
    if kind == "category":
        return from_text(values, column)
    if (kind == "date") != (column.kind == "date"):
        raise ValueError(changed(column, values.dropna().iloc[0]))
    if kind == "date":
        return microseconds(values)
    return values.to_numpy(float, na_value=np.nan)


def changed(column: Column, value: object) -> str:
    held = f"Column {column.name!r} held {column.kind}s in training"
    return f"{held}, but now holds {value!r}."


def places_in_order(values: pd.Series, column: Column) -> Array:
    codes = category_codes(values, column, is_new=True)
    if (is_unseen := codes == len(column.levels)).any():
        raise ValueError(
            f"Column {column.name!r} holds {values.iloc[is_unseen.argmax()]!r}, which "
            f"has no place in its order: {list(column.levels)}."
        )
    return codes


def from_text(values: pd.Series, column: Column) -> Array:
    """Numbers or dates that are given as text, whether or not they were in training."""
    index, texts, n_rows = texts_in(column.name, values)
    if column.kind == "date" and not column.is_repaired:
        return np.append(as_stored_models_read_dates(texts, column), np.nan)[index]
    if column.kind == "boolean":
        texts = [{"true": "1", "false": "0"}.get(t.lower(), t) for t in texts]
    spelling = column.spelling or learn_spelling(column.name, texts, n_rows)
    if not spelling:  # the usual one then names the text that cannot be read
        is_date = column.kind == "date"
        spelling = Spelling("date", format=ISO) if is_date else Spelling("number")
    is_alike = (spelling.kind == "date") == (column.kind == "date")
    # Nothing says whether 12% was 12 or 0.12 in training.
    has_new_unit = not column.spelling and bool(spelling.unit or spelling.currency)
    known = [text for text in texts if not UNKNOWN.fullmatch(text)]
    if known and (has_new_unit or not is_alike):
        raise ValueError(changed(column, known[0]))
    return np.append(read_all(column.name, texts, spelling), np.nan)[index]


def as_stored_models_read_dates(texts: list[str], column: Column) -> Array:
    """Formats 1 and 2 took any text but a whole ISO date for missing."""
    whole = [text if re.match(r"\d{4}-\d\d-\d\d", text) else "" for text in texts]
    moments = read(whole, Spelling("date", format=ISO))
    unread = [
        text for text, at in zip(texts, moments, strict=True) if text and at != at
    ]
    if unread and np.isnan(moments).all():
        raise ValueError(changed(column, unread[0]))
    if unread:
        warn(f"{changed(column, unread[0])} That counts as missing.")
    return moments


def target_numbers(y: Array, name: str) -> Array:
    """A regressor's target, which may be spelled like any column of numbers."""
    kind = infer_dtype(y)
    if kind in ("timedelta", "timedelta64", "datetime", "datetime64", "date"):
        raise ValueError(
            f"The target {name} holds dates or durations, and not numbers. Divide a "
            "duration, or the time since some start, by pandas.Timedelta(days=1)."
        )
    if kind in ("string", "mixed", "mixed-integer"):
        index, texts, n_rows = texts_in(name.strip("'"), pd.Series(y))
        spelling = learn_spelling(name.strip("'"), texts, n_rows)
        if spelling and spelling.kind == "number":
            y = as_target(pd.Series(read(texts, spelling)[index], name=name.strip("'")))
    y = encode_numbers(y)
    if (code := code_for_missing(y)) and code < 0:
        raise ValueError(
            f"The target {name} holds {code:.0f}, far from its other values. If that "
            "means missing, drop those rows. If it is real, rescale the target."
        )
    return y
