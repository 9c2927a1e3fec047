"""Impurity for callers with labels of any type, checked before use."""

from typing import Any

import numpy as np

from . import plain
from ._engine.criteria import Criterion, summarise
from ._engine.grow import roots
from ._engine.nodes import Array
from ._engine.tallies import tally_for
from ._input.table import as_table, encode, learn_columns
from ._input.targets import as_target, encode_classes, encode_numbers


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
    x = np.asarray(x)
    if x.ndim != 1:
        raise ValueError(f"x must be one feature, but it has shape {x.shape}.")
    table = as_table(x[:, None])
    columns = learn_columns(table)
    x = encode(table, columns)[:, 0]
    if columns[0].kind not in ("number", "boolean") or np.isnan(x).any():
        raise ValueError("x must hold numbers, with none missing.")
    order, y = x.argsort(), as_target(y, len(x))
    if criterion == "squared_error":
        y, rule = encode_numbers(y), Criterion(criterion)
    else:
        classes, y = encode_classes(y)
        rule = Criterion(criterion, len(classes))

    root, is_cut = roots(y, [None]), np.append(x[order][:-1] != x[order][1:], False)
    summary, share = summarise(root, rule), np.zeros(is_cut.sum())
    if summary.is_mixed[0]:
        tally = tally_for(root, rule, every_cut=True)
        share = tally.scores(order[None], is_cut[None])[0, is_cut] / tally.perfect
    after = summary.impurity * (1 - share).clip(0, 1)
    return np.fromiter(plain.thresholds(x), float), after
