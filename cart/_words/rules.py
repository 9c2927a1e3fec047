"""A tree's questions and answers, in the user's own names and units."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from .. import plain
from .._engine.grow import Record
from .._engine.nodes import Array
from .._engine.tree import Tree
from .._input.parameters import is_whole
from .._input.table import Column, default_names


def short_number(value: float, within: float) -> str:
    """The value to four digits or more: as many as keep it that close."""
    if len(f"{value:.15g}") <= 7 and abs(float(f"{value:.15g}") - value) <= within:
        return f"{value:.15g}"
    n_whole = len(f"{abs(value):.0f}") if abs(value) < 1e15 else 0
    for n_digits in range(max(4, n_whole), 17):
        if abs(float(text := f"{value:.{n_digits}g}") - value) <= within:
            return text
    return repr(float(value))


def short_date(microseconds: float, within: float) -> str:
    """The moment, rounded down to a day or second if it stays that close."""
    moment = np.datetime64(int(microseconds), "us")
    for unit in ("D", "s"):
        rounded = moment.astype(f"datetime64[{unit}]")
        if (moment - rounded) / np.timedelta64(1, "us") <= within:
            return str(rounded).replace("T", " ")
    return str(moment).replace("T", " ")


@dataclass(frozen=True)
class Rules:
    tree: Tree
    columns: Sequence[Column]
    classes: Array | None  # None in regression

    @classmethod
    def of(cls, model: Any, feature_names: Sequence[str] | None = None) -> Rules:
        if isinstance(model, plain.Leaf | plain.Split):
            rules = from_plain(
                model, 0 if feature_names is None else len(feature_names)
            )
        elif hasattr(type(model), "get_n_leaves") and hasattr(model, "_criteria"):
            check_is_fitted(model)
            rules = cls(model._tree, model._columns, getattr(model, "classes_", None))
        else:
            raise TypeError(
                "Expected one tree from cart or cart.plain, not "
                f"{type(model).__name__}. For a forest, pick one of its estimators_."
            )
        if feature_names is None:
            return rules
        if len(feature_names) != len(rules.columns):
            raise ValueError(
                f"Got {len(feature_names)} feature_names for a tree with "
                f"{len(rules.columns)} features."
            )
        pairs = zip(rules.columns, feature_names, strict=True)
        return replace(rules, columns=[replace(c, name=str(n)) for c, n in pairs])

    def column(self, node: int) -> Column:
        return self.columns[self.tree.feature[node]]

    def condition(
        self,
        node: int,
        at_most: str = "<=",
        n_levels: int | None = None,
        near: float = np.inf,
    ) -> str:
        """What must hold of the node's column for a yes.

        A threshold is shown finely enough to fall on its true side of every
        training value, and of `near`.
        """
        tree, column = self.tree, self.column(node)
        threshold = tree.threshold[node]
        levels = [column.levels[code] for code in tree.categories(node)]
        within = min(
            tree.margin[node], np.nan_to_num(abs(near - threshold), nan=np.inf)
        )
        if column.kind == "category" and levels:
            text = f"is {levels[0]}" if len(levels) == 1 else in_set(levels, n_levels)
        elif not np.isfinite(threshold):
            return "is missing"
        elif column.kind == "boolean":
            text = "is False"
        elif column.kind == "date":
            text = f"{at_most} {short_date(threshold, within)}"
        else:
            text = f"{at_most} {short_number(threshold, within / 4)}"
        takes_missing = tree.saw_missing[node] and not tree.missing_right[node]
        return text + " or missing" * bool(takes_missing)

    def answer(self, node: int) -> str:
        value = self.tree.value[node]
        if self.classes is not None:
            return str(self.classes[value.argmax()])
        return short_number(value[0], self.fineness)

    @cached_property
    def fineness(self) -> float:
        """How closely to show a mean, so that a large offset hides no differences."""
        return float(np.ptp(self.tree.value) or abs(self.tree.value[0, 0])) / 1000

    def counts(self, node: int) -> Array | None:
        """The node's rows by class, unless weights make them other than whole."""
        counts = self.tree.value[node] * self.tree.weight[node]
        whole = counts.round()
        are_whole = np.allclose(counts, whole, rtol=1e-9, atol=0)
        return whole if are_whole else None

    def size(self, node: int) -> str:
        n_rows = self.tree.n_rows[node]
        return f"{n_rows:,} row" + "s" * int(n_rows != 1)

    def support(self, node: int) -> str:
        """The training rows behind the node's answer."""
        if self.classes is None:
            return self.size(node)
        if (counts := self.counts(node)) is not None:
            return f"{counts.max():,.0f} of {counts.sum():,.0f}"
        return f"{self.tree.value[node].max():.0%} by weight, {self.size(node)}"

    def walk(self, max_depth: int | None = None) -> list[int]:
        """The nodes down to max_depth: each one, then its yes side, then its no."""
        if max_depth is not None and not is_whole(max_depth, 0):
            raise ValueError(f"max_depth must be a whole number, not {max_depth!r}.")
        nodes, waiting = [], [0]
        while waiting:
            nodes.append(node := waiting.pop())
            left = int(self.tree.left[node])
            if left != node and self.tree.depth[node] != max_depth:
                waiting += [left + 1, left]
        return nodes


def in_set(levels: list[str], most: int | None) -> str:
    shown = [f'"{level}"' if "," in level else level for level in levels]
    if most is not None and len(shown) > most:
        shown[most - 1 :] = [f"and {len(shown) - most + 1} more"]
    return "in {" + ", ".join(shown) + "}"


def from_plain(root: plain.Tree, n_features: int) -> Rules:
    """Flatten a textbook tree, with what is needed to show it and to route rows."""
    classes, record = np.unique(root.y), Record(1)
    queue = [(root, 0)]
    for number, (node, depth) in enumerate(queue):
        counts = (np.asarray(node.y)[:, None] == classes).sum(axis=0)
        n = counts.sum()
        fields = {"depth": depth, "n_rows": n, "weight": n, "value": counts / n}
        if isinstance(node, plain.Split):
            queue += [(node.left, depth + 1), (node.right, depth + 1)]
            n_features = max(n_features, node.feature + 1)
            fields |= {
                "left": record.add_children(1)[0],
                "feature": node.feature,
                "threshold": node.threshold,
                "margin": abs(node.threshold) * 1e-13,
                "missing_right": True,  # since NaN <= t is false
                "saw_missing": True,
            }
        record.note(np.array([number]), **{k: np.array([v]) for k, v in fields.items()})
    columns = [Column(name) for name in default_names(n_features)]
    return Rules(record.trees()[0], columns, classes)
