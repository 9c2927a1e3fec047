"""The weights of rows and of classes, checked and multiplied together."""

from typing import Any

import numpy as np
from sklearn.utils import check_array
from sklearn.utils.class_weight import compute_class_weight

from ..plain import Array
from .targets import unmasked


def as_weights(weights: Any, n_rows: int, name: str = "sample_weight") -> Array:
    if weights is None:
        return np.ones(n_rows)
    if np.isscalar(weights):
        weights = np.full(n_rows, weights)
    weights = unmasked(weights)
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


def rows_counted(weights: Array) -> Array:
    """How many rows each row stands for, in judging whether there are enough.

    Weights below 1, such as those that add up to 1, are shares and not counts.
    """
    return np.where(weights > 0, np.maximum(weights, 1), 0)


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
