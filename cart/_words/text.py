"""A tree in words."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .. import plain
from .._input.table import check_names, encode
from .rules import Rules, short_date


def export_text(
    model: Any,
    feature_names: Sequence[str] | None = None,
    max_depth: int | None = None,
) -> str:
    """A tree's rules, one line for each node, down to `max_depth` if given.

    The model is a fitted tree, or one from `cart.plain`. Features are named after
    the training DataFrame's columns, or else x0, x1 and so on.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> print(cart.export_text(cart.TreeClassifier(max_depth=1).fit(X, y)))
    height <= 5.45?
    ├─ yes: koala (45 of 52)
    └─ no: bonobo (49 of 98)
    """
    rules = Rules.of(model, feature_names)
    nodes = rules.walk(max_depth)
    shown, lines = set(nodes), []
    prefixes = {0: ("", "")}  # of the node's own line, and of those below it
    for node in nodes:
        own, below = prefixes.pop(node)
        left = rules.tree.left[node]
        if left != node and left in shown:
            lines.append(f"{own}{rules.column(node).name} {rules.condition(node)}?")
            prefixes[left] = (below + "├─ yes: ", below + "│  ")
            prefixes[left + 1] = (below + "└─ no: ", below + "   ")
        else:
            more = ", split further" if left != node else ""
            lines.append(f"{own}{rules.answer(node)} ({rules.support(node)}){more}")
    return "\n".join(lines)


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
    is_plain = isinstance(model, plain.Leaf | plain.Split)
    is_named = isinstance(row, Mapping | pd.Series | pd.DataFrame)
    if is_plain and feature_names is None:  # it does not know how many features exist
        feature_names = [n if is_named else f"x{n}" for n in table.columns]
    rules = Rules.of(model, feature_names)
    if is_named and (feature_names is not None or model._has_names):
        table.columns = table.columns.map(str)
        names = [column.name for column in rules.columns]
        if set(names) == set(table.columns):
            table = table[names]
        check_names(table, rules.columns)
    if table.shape[1] != len(rules.columns):
        raise ValueError(
            f"The row has {table.shape[1]} values, but the tree has "
            f"{len(rules.columns)} features."
        )
    x, tree = encode(table, rules.columns), rules.tree
    leaf, parent = int(tree.apply(x)[0]), tree.parent

    lines = [f"prediction: {rules.answer(leaf)} ({rules.support(leaf)})"]
    child = leaf
    while (node := parent[child]) >= 0:
        value, reply = (
            x[0, tree.feature[node]],
            "yes" if tree.left[node] == child else "no",
        )
        question = f"{rules.column(node).name} {rules.condition(node, near=value)}?"
        given = table.iloc[0, tree.feature[node]]
        lines.append(f"{question} {reply} ({describe(rules, node, value, given)})")
        child = node
    return "\n".join(reversed(lines))


def one_row(row: Any) -> pd.DataFrame:
    if isinstance(row, pd.DataFrame):
        table = row.copy()
    elif isinstance(row, Mapping | pd.Series):
        table = pd.DataFrame([dict(row)])
    else:
        table = pd.DataFrame(np.atleast_2d(np.array(row, dtype=object)))
    if len(table) != 1:
        raise ValueError(f"explain takes one row, not {len(table)}.")
    return table.infer_objects()


def describe(rules: Rules, node: int, value: float, given: Any) -> str:
    """The row's value, as the node sees it."""
    column = rules.column(node)
    if np.isnan(value):
        learned = rules.tree.saw_missing[node]
        return "missing" if learned else "missing, so it follows the heavier side"
    if column.kind == "category":
        is_new = value == len(column.levels)
        return str(given).strip() + ", not seen in training" * bool(is_new)
    if column.kind == "date":
        return short_date(value, 0)
    if column.kind == "boolean":
        return str(bool(value))
    return repr(float(value)).removesuffix(".0")
