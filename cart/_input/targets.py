"""The user's targets as the engine's arrays. This needs NumPy alone."""

from numbers import Number
from typing import Any

import numpy as np

from ..plain import Array

MAX_CLASSES = 1_000
MAX_TARGET = 1e100  # so that sums of squares cannot overflow
USE_REGRESSOR = "To predict a number, use TreeRegressor or ForestRegressor."


def unmasked(values: Any) -> Any:
    """A masked array as an ordinary one, with NaN for what was masked."""
    if not np.ma.is_masked(values):
        return values
    is_number = values.dtype.kind in "biuf"
    return values.astype(float if is_number else object).filled(np.nan)


def is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    # NaN and NaT differ from themselves. pandas' NA is neither equal nor unequal.
    is_equal = value == value
    return value is None or not (isinstance(is_equal, bool | np.bool_) and is_equal)


def as_vector(y: Any, n_rows: int | None = None) -> Array:
    """y as a 1-D array, with its values as they came."""
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None.")
    # As objects, a list's None or NaN cannot be turned into the text "nan".
    y = np.asarray(unmasked(y), dtype=object if isinstance(y, list | tuple) else None)
    if y.shape[1:] not in [(), (1,)] or not y.ndim:
        raise ValueError(f"y should be a 1d array, but it has shape {y.shape}.")
    y = y.reshape(-1)
    if n_rows is not None and len(y) != n_rows:
        raise ValueError(
            f"X and y have inconsistent lengths: {n_rows} rows and {len(y)} targets."
        )
    return y


def name_of(y: Any) -> str:
    return repr(y.name) if getattr(y, "name", None) else "y"


def as_target(y: Any, n_rows: int | None = None) -> Array:
    """y as a complete 1-D array, of the narrowest type that holds its values."""
    name, y = name_of(y), as_vector(y, n_rows)
    is_missing = (
        y != y if y.dtype.kind not in "OU" else np.vectorize(is_blank, [bool])(y)
    )
    if is_missing.any():
        raise ValueError(
            f"The target {name} is missing (NaN or blank) in {is_missing.sum()} of "
            f"{len(y)} rows, first at position {is_missing.argmax()}. Drop those rows. "
            "If 'None' or 'NA' is a real label, give read_csv keep_default_na=False."
        )
    if y.dtype == object and all(isinstance(v, Number | np.bool_) for v in y):
        y = np.array(y.tolist())
    if y.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, as in the target {name}.")
    if y.dtype.kind == "f" and np.isinf(y).any():
        raise ValueError(f"The target {name} holds infinity.")
    return y


def encode_classes(y: Array) -> tuple[Array, Array]:
    """The sorted labels, and each row's index into them."""
    if y.dtype.kind == "f" and (fractions := y[y != y.round()]).size:
        raise ValueError(
            f"Unknown label type: continuous, such as {fractions[0]}. The target looks "
            f"like a quantity. {USE_REGRESSOR}"
        )
    try:  # a set is quicker than a sort of Python objects
        classes = np.unique(np.fromiter(set(y), object) if y.dtype == object else y)
    except TypeError:
        types = sorted({type(label).__name__ for label in y})
        raise ValueError(
            f"The labels ({', '.join(types)}) mix types or have no order. Convert them "
            "all to text."
        ) from None
    if len(classes) > MAX_CLASSES:
        guess = "It looks like a quantity. " if y.dtype.kind in "iuf" else ""
        raise ValueError(
            f"The target has {len(classes):,} classes, and the limit is "
            f"{MAX_CLASSES:,}. {guess}{USE_REGRESSOR}"
        )
    return classes, classes.searchsorted(y).astype(np.min_scalar_type(len(classes)))


def encode_numbers(y: Array) -> Array:
    try:
        y = y.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"A regressor needs a numeric target ({error}). For labels, use a "
            "classifier."
        ) from None
    if np.abs(y).max() > MAX_TARGET:
        raise ValueError(f"The target exceeds {MAX_TARGET:g} in size. Rescale it.")
    return y
