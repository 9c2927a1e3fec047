"""Impurity for callers with labels of any type, checked before use."""

from typing import Any

import numpy as np

from . import plain
from ._input.targets import as_target, encode_classes, encode_numbers
from .plain import Array


def label_codes(y: Any) -> Array:
    y = as_target(list(y) if isinstance(y, str) else y)
    if not len(y):
        raise ValueError("There are no labels, so there is no impurity.")
    code: dict[Any, int] = {}
    return np.array([code.setdefault(label, len(code)) for label in y.tolist()])


def gini(y: Any) -> float:
    """The chance that two labels, drawn from y with replacement, differ.

    Examples
    --------
    >>> import cart
    >>> cart.gini(["fox", "fox", "fox", "koala"])
    0.375
    """
    return plain.gini(label_codes(y))


def entropy(y: Any) -> float:
    """The entropy of the labels y, in bits.

    Examples
    --------
    >>> import cart
    >>> cart.entropy(["fox", "fox", "koala", "bonobo"])
    1.5
    """
    return plain.entropy(label_codes(y))


def split_curve(x: Any, y: Any, criterion: str = "gini") -> tuple[Array, Array]:
    """Every threshold of one feature, and the children's weighted impurity at each.

    x holds numbers, with none missing. The criterion is "gini", "entropy" or
    "squared_error".

    Examples
    --------
    >>> import cart
    >>> thresholds, impurity = cart.split_curve([1, 2, 3, 4], ["a", "a", "b", "b"])
    >>> thresholds.tolist(), impurity.round(3).tolist()
    ([1.5, 2.5, 3.5], [0.333, 0.0, 0.333])
    """
    if criterion not in ("gini", "entropy", "squared_error"):
        raise ValueError(
            "criterion must be 'gini', 'entropy' or 'squared_error', "
            f"not {criterion!r}."
        )
    if np.ndim(x) != 1:
        raise ValueError(f"x must be one feature, but it has shape {np.shape(x)}.")
    try:
        x = as_target(x)
        x = x.astype(float, casting="unsafe" if x.dtype == object else "same_kind")
    except (TypeError, ValueError):
        raise ValueError("x must hold finite numbers, with none missing.") from None
    y = as_target(y, len(x))[x.argsort()]
    n_left = np.unique(x, return_counts=True)[1].cumsum()[:-1]
    n_right = len(y) - n_left

    if criterion == "squared_error":
        y = encode_numbers(y)
        y -= y[0]  # so that a large offset costs no digits
        residual_sum = (y - y.mean()).cumsum()[n_left - 1]
        after = (y.var() - residual_sum**2 / n_left / n_right).clip(0)
    else:
        after = np.zeros(len(n_left))
        classes, y = encode_classes(y)
        for k in range(len(classes)):
            running = np.cumsum(y == k)
            left = running[n_left - 1]
            for count, n in [(left, n_left), (running[-1] - left, n_right)]:
                p = np.maximum(count, 1) / n
                after += (
                    count * (1 - p if criterion == "gini" else -np.log2(p)) / len(y)
                )
    return np.fromiter(plain.thresholds(x), float), after
