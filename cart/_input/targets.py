"""The user's targets and weights, as the engine's arrays."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array, column_or_1d
from sklearn.utils.class_weight import compute_class_weight

from .._engine.nodes import Array

MAX_CLASSES = 1_000
MAX_TARGET = 1e100  # so that sums of squares cannot overflow
USE_REGRESSOR = "To predict a number, use TreeRegressor or ForestRegressor."


def as_target(y: Any, n_rows: int | None = None) -> Array:
    """y as a complete 1-D array, of the narrowest type that holds its values."""
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None.")
    name = f" {y.name!r}" if isinstance(y, pd.Series) and y.name is not None else " y"
    # As objects, a list's None or NaN cannot be turned into the text "nan".
    y = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    y = column_or_1d(y, warn=True)
    if n_rows is not None and len(y) != n_rows:
        raise ValueError(
            f"X and y have inconsistent lengths: {n_rows} rows and {len(y)} targets."
        )
    is_missing = pd.isna(y)
    if y.dtype.kind in "OU":
        is_missing |= np.array([isinstance(v, str) and not v.strip() for v in y], bool)
    if is_missing.any():
        raise ValueError(
            f"The target{name} is missing (NaN or blank) in {is_missing.sum()} of "
            f"{len(y)} rows, first at position {is_missing.argmax()}. Drop those rows. "
            "If 'None' or 'NA' is a real label, give read_csv keep_default_na=False."
        )
    if y.dtype == object:
        y = pd.Series(y).infer_objects().to_numpy()
    if y.dtype.kind == "f" and np.isinf(y).any():
        raise ValueError(f"The target{name} holds infinity.")
    return y


def encode_classes(y: Array) -> tuple[Array, Array]:
    """The sorted labels, and each row's index into them."""
    if y.dtype.kind == "f" and (fractions := y[y != y.round()]).size:
        raise ValueError(
            f"Unknown label type: continuous, such as {fractions[0]}. {USE_REGRESSOR}"
        )
    codes, labels = pd.factorize(y)
    if len(labels) > MAX_CLASSES:
        raise ValueError(
            f"The target has {len(labels):,} classes, and the limit is "
            f"{MAX_CLASSES:,}. {USE_REGRESSOR}"
        )
    try:
        classes, place = np.unique(labels.astype(y.dtype), return_inverse=True)
    except TypeError:
        types = sorted({type(label).__name__ for label in labels})
        raise ValueError(
            f"The labels mix types ({', '.join(types)}). Convert them all to text."
        ) from None
    return classes, place.astype(np.min_scalar_type(len(classes)))[codes]


def encode_numbers(y: Array) -> Array:
    try:
        y = y.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"A regressor needs a numeric target ({error}). For labels, use a "
            "classifier. For numbers, see read_csv's decimal, thousands and na_values."
        ) from None
    if np.abs(y).max() > MAX_TARGET:
        raise ValueError(f"The target exceeds {MAX_TARGET:g} in size. Rescale it.")
    return y


def as_weights(weights: Any, n_rows: int, name: str = "sample_weight") -> Array:
    if weights is None:
        return np.ones(n_rows)
    if np.isscalar(weights):
        weights = np.full(n_rows, weights)
    weights = check_array(weights, ensure_2d=False, dtype=float, input_name=name)
    if weights.shape != (n_rows,):
        raise ValueError(f"{name} has shape {weights.shape}, but X has {n_rows} rows.")
    if weights.min() < 0:
        raise ValueError(f"{name} holds a negative weight, {weights.min()}.")
    if not weights.any():
        raise ValueError(f"{name} is zero for every row, which leaves nothing to fit.")
    if not 1e-20 < weights.max() < 1e20:  # only ratios matter, so avoid overflow
        weights = weights / weights.max()
    return weights


def with_class_weight(
    weights: Array, class_weight: Any, classes: Array, codes: Array
) -> Array:
    """The rows' weights, times their classes' weights."""
    if isinstance(class_weight, dict):
        try:
            factor = compute_class_weight(class_weight, classes=classes, y=classes)
        except ValueError:
            raise ValueError(
                f"class_weight names {list(class_weight)}, but the classes are "
                f"{classes.tolist()}."
            ) from None
    else:
        totals = np.bincount(codes, weights, len(classes))
        factor = totals[totals > 0].mean() / np.where(totals > 0, totals, np.inf)
    return as_weights(weights * factor[codes], len(codes), "class_weight")
