"""The user's table of features, as the engine's array of floats."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from sklearn.utils import check_array

from .._engine.nodes import Array

MAX_LEVELS = 50_000
EPOCH = pd.Timestamp(0, tz="UTC").as_unit("s")

Kind = Literal["number", "boolean", "date", "category", "empty"]
KINDS: dict[str, Kind] = {
    **dict.fromkeys(
        ["integer", "floating", "mixed-integer-float", "decimal"], "number"
    ),
    **dict.fromkeys(["string", "categorical", "mixed", "mixed-integer"], "category"),
    **dict.fromkeys(["datetime64", "datetime", "date"], "date"),
    "boolean": "boolean",
}


@dataclass(frozen=True)
class Column:
    """What a model remembers of a column. A pickled model stores these fields."""

    name: str
    kind: Kind = "number"
    levels: tuple[str, ...] = ()  # a category's code is its position here


def as_table(X: Any) -> pd.DataFrame | Array:
    """A DataFrame if X has names or text, and otherwise a 2-D float array."""
    if isinstance(X, pd.DataFrame):
        if X.empty:
            advice = " If the file was read as one column, give read_csv its sep."
            raise ValueError(
                f"X is empty: it has {len(X)} rows and {X.shape[1]} columns."
                + advice * bool(len(X))
            )
        return X
    if type(X) is np.ndarray and X.ndim == 2 and X.size and X.dtype.kind in "biuf":
        return X
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind in "US":
        X = np.array(X, dtype=object)  # or NumPy turns the numbers into text
    X = check_array(X, dtype=None, ensure_all_finite=False, input_name="X")
    if X.dtype.kind in "biuf":
        return X
    return pd.DataFrame(X, columns=default_names(X.shape[1])).infer_objects()


def default_names(n_columns: int) -> list[str]:
    return [f"x{i}" for i in range(n_columns)]


def learn_columns(table: pd.DataFrame | Array) -> list[Column]:
    if not isinstance(table, pd.DataFrame):
        return [Column(name) for name in default_names(table.shape[1])]
    return [learn_column(str(name), values) for name, values in table.items()]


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


def learn_column(name: str, values: pd.Series) -> Column:
    kind = kind_of(name, values)
    if kind != "category":
        return Column(name, kind)
    levels = set(level_names(name, values)[1]) - {""}
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            f"Column {name!r} has {len(levels):,} categories, and the limit is "
            f"{MAX_LEVELS:,}. Drop it if it is an identifier or free text."
        )
    return Column(name, kind, tuple(sorted(levels)))


def level_names(name: str, values: pd.Series) -> tuple[Array, list[str]]:
    """Each row's index (-1 if missing) into a list of the values as trimmed text."""
    try:
        index, distinct = pd.factorize(values)
    except TypeError as error:
        raise TypeError(
            f"Column {name!r} holds a list or the like ({error}), but each cell of "
            "the argument must be a string or a number."
        ) from None
    # A column of whole numbers turns to floats when one is missing: 3.0 is still 3.
    return index, [
        str(int(v) if isinstance(v, float) and v.is_integer() else v).strip()
        for v in distinct.tolist()
    ]


def encode(table: pd.DataFrame | Array, columns: Sequence[Column]) -> Array:
    """A C-ordered float array, with NaN for missing values."""
    if isinstance(table, np.ndarray) and all(c.kind == "number" for c in columns):
        X = np.ascontiguousarray(table, dtype=float)
    else:
        X = np.empty(table.shape)
        for i, (_, values) in enumerate(pd.DataFrame(table).items()):
            X[:, i] = encode_column(values, columns[i])
    if np.isinf(X).any():
        row, i = np.argwhere(np.isinf(X))[0]
        raise ValueError(
            f"Column {columns[i].name!r} holds infinity, first at position {row}. "
            "Replace it with a number, or with NaN for missing."
        )
    return X


def encode_column(values: pd.Series, column: Column) -> Array | float:
    kind = kind_of(column.name, values)
    if "empty" in (kind, column.kind):
        return np.nan
    if column.kind == "category":
        index, names = level_names(column.name, values)
        code = {"": np.nan} | {level: i for i, level in enumerate(column.levels)}
        unseen = len(column.levels)
        return np.array([*(code.get(name, unseen) for name in names), np.nan])[index]
    if (column.kind == "date") != (kind == "date"):
        advice = " Parse it with pandas.to_datetime." if column.kind == "date" else ""
        raise ValueError(
            f"Column {column.name!r} held {column.kind}s in training, but now holds "
            f"{values.dropna().tolist()[0]!r}.{advice}"
        )
    if kind == "date":
        since_1970 = pd.to_datetime(values, utc=True) - EPOCH
        return (since_1970 / np.timedelta64(1, "us")).to_numpy(float, na_value=np.nan)
    try:
        return values.to_numpy(float, na_value=np.nan)
    except ValueError as error:
        raise ValueError(
            f"Column {column.name!r} held {column.kind}s in training, but now holds "
            f"text ({error})."
        ) from None


def check_names(table: pd.DataFrame, columns: Sequence[Column]) -> None:
    """Refuse a DataFrame whose columns are not those of training, in order."""
    given, known = [str(name) for name in table.columns], [c.name for c in columns]
    if given == known:
        return
    faults = {
        "missing": [name for name in known if name not in given],
        "not seen in training": [name for name in given if name not in known],
    }
    if not any(faults.values()):
        moved = [a for a, b in zip(given, known, strict=False) if a != b]
        faults = {"out of order or repeated": moved or given[len(known) :]}
    listed = "; ".join(f"{fault}: {names}" for fault, names in faults.items() if names)
    raise ValueError(
        f"The feature names should match those that were passed during fit. "
        f"Columns {listed}."
    )
