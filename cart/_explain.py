"""One row's path through a tree, in words."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from . import plain
from ._input.encoding import encode
from ._input.table import as_table, check_names, has_names
from ._input.targets import unmasked
from ._words import Rules, short_date, short_time


def explain(model: Any, row: Any, feature_names: Sequence[str] | None = None) -> str:
    """The questions that one row is asked, its answers, and the prediction.

    The row is a list of values in column order, a dict, a Series, or a DataFrame
    with one row.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> tree = cart.TreeClassifier(max_depth=2).fit(X, y)
    >>> print(cart.explain(tree, {"height": 5.0, "weight": 3.4}))
    height <= 5.45? yes (5)
    weight <= 2.8? no (3.4)
    prediction: koala (44 of 45)
    """
    table = one_row(row)
    is_named = isinstance(row, Mapping | pd.Series) or has_names(row)
    if isinstance(model, plain.Leaf | plain.Split) and feature_names is None:
        # A textbook tree does not know how many features there are.
        feature_names = [n if is_named else f"x{n}" for n in table.columns]
    rules = Rules.of(model, feature_names)
    table.columns, names = table.columns.map(str), [c.name for c in rules.columns]
    if is_named and sorted(names) == sorted(table.columns):
        table = table if table.columns.has_duplicates else table[names]
    if is_named and (feature_names is not None or model._has_names):
        check_names(table, names)
    if table.shape[1] != len(rules.columns):
        raise ValueError(
            f"The row has {table.shape[1]} values, but the tree has "
            f"{len(rules.columns)} features."
        )
    x, lines = encode(table, rules.columns), []
    path = [int(node[0]) for _, node in rules.tree.visits(x)][::-1]
    for node, child in pairwise(path):
        i, reply = rules.nodes.feature[node], rules.children(node).index(child)
        question = f"{names[i]} {rules.condition(node, near=x[0, i])}?"
        given = describe(rules, node, x[0, i], table.iloc[0, i])
        lines.append(f"{question} {['yes', 'no'][reply]} ({given})")
    answer = f"prediction: {rules.answer(path[-1])} ({rules.support(path[-1])})"
    return "\n".join([*lines, answer])


def one_row(row: Any) -> pd.DataFrame:
    if has_names(row):
        table = pd.DataFrame(as_table(row)).copy()
    elif isinstance(row, Mapping | pd.Series):
        table = pd.DataFrame([dict(row)])
    else:
        table = pd.DataFrame(np.atleast_2d(np.array(unmasked(row), dtype=object)))
    if len(table) != 1:
        raise ValueError(f"explain takes one row, not {len(table)}.")
    return table.infer_objects()


def describe(rules: Rules, node: int, value: float, given: Any) -> str:
    """The row's value, as the node sees it."""
    column = rules.column(node)
    if np.isnan(value):
        learned = rules.tree.saw_missing[node]
        return "missing" if learned else "missing, so it follows the heavier side"
    if column.kind in ("category", "ordered"):
        if value < len(column.levels):
            return column.levels[int(value)]
        return f"{str(given).strip()}, not seen in training"
    if column.kind == "clock":
        return short_time(value, 0)
    if column.kind == "date":
        return short_date(value, 0)
    if column.kind == "boolean":
        return str(bool(value))
    return repr(float(value)).removesuffix(".0")
