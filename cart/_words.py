"""A tree in words, with the names and units of the table that it was fitted to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from . import plain
from ._engine.structure import Structure
from ._engine.tree import Tree
from ._input.column import Column, default_names
from ._input.parameters import is_whole
from .plain import Array

MAX_CATEGORIES = 10  # to name in one question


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


def short_time(hours: float, within: float) -> str:
    """The time of day, to the minute if that is close enough."""
    seconds = int(round(3600 * hours, 6))
    text = f"{seconds // 3600}:{seconds // 60 % 60:02}"
    return text if seconds % 60 <= 3600 * within else f"{text}:{seconds % 60:02}"


def short_share(share: float) -> str:
    """A percentage, with enough places to show how far it is from all."""
    rest = 100 * (1 - share)
    n_places = 0 if rest >= 1 or rest < 1e-9 else int(np.ceil(-np.log10(rest)))
    return f"{share:.{n_places}%}"


@dataclass(frozen=True)
class Rules:
    nodes: Structure
    columns: Sequence[Column]
    classes: Array | None  # None in regression

    @classmethod
    def of(cls, model: Any, feature_names: Sequence[str] | None = None) -> Rules:
        if isinstance(model, plain.Leaf | plain.Split):
            rules = from_plain(
                model, 0 if feature_names is None else len(feature_names)
            )
        elif hasattr(type(model), "tree_"):
            rules = cls(model.tree_, model._columns, getattr(model, "classes_", None))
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

    @property
    def tree(self) -> Tree:
        """The engine's own form, which routes rows and knows how they fell."""
        return self.nodes._tree

    def column(self, node: int) -> Column:
        return self.columns[self.nodes.feature[node]]

    def children(self, node: int) -> list[int]:
        """The nodes that a yes and a no lead to, or none for a leaf."""
        pair = self.nodes.children_left[node], self.nodes.children_right[node]
        return [int(child) for child in pair if child >= 0]

    def condition(
        self,
        node: int,
        at_most: str = "<=",
        max_categories: int | None = MAX_CATEGORIES,
        near: float = np.inf,
    ) -> str:
        """What must hold of the node's column for a yes.

        A threshold is shown finely enough to fall on its true side of every
        training value, and of `near`.
        """
        column, threshold = self.column(node), self.nodes.threshold[node]
        within = np.fmin(self.tree.margin[node], abs(near - threshold))
        if levels := self.nodes.left_categories(node):
            text = in_set(levels, max_categories)
        elif not np.isfinite(threshold):
            return "is missing"
        elif column.kind == "boolean":
            text = "is False"
        elif column.kind == "ordered":
            text = f"{at_most} {column.levels[int(threshold)]}"
        elif column.kind == "clock":
            text = f"{at_most} {short_time(threshold, within)}"
        elif column.kind == "date":
            text = f"{at_most} {short_date(threshold, within)}"
        else:
            text = f"{at_most} {short_number(threshold, within / 4)}"
        takes_missing = (
            self.tree.saw_missing[node] and self.nodes.missing_go_to_left[node]
        )
        return text + " or missing" * bool(takes_missing)

    def answer(self, node: int) -> str:
        value = self.nodes.value[node, 0]
        if self.classes is not None:
            return str(self.classes[value.argmax()])
        return short_number(value[0], self.fineness)

    @cached_property
    def fineness(self) -> float:
        """How closely to show a mean, so that a large offset hides no differences."""
        return float(np.ptp(self.nodes.value) or abs(self.nodes.value).max()) / 1000

    def counts(self, node: int) -> Array | None:
        """The node's rows by class, unless weights make them other than whole."""
        counts = self.nodes.value[node, 0] * self.nodes.weighted_n_node_samples[node]
        whole = counts.round()
        are_whole = np.allclose(counts, whole, rtol=1e-9, atol=0)
        return whole if are_whole else None

    def size(self, node: int) -> str:
        n_rows = self.nodes.n_node_samples[node]
        return f"{n_rows:,} row" + "s" * int(n_rows != 1)

    def support(self, node: int) -> str:
        """The training rows behind the node's answer."""
        if self.classes is None:
            return self.size(node)
        if (counts := self.counts(node)) is not None:
            return f"{counts.max():,.0f} of {counts.sum():,.0f}"
        share = short_share(self.nodes.value[node, 0].max())
        return f"{share} by weight, {self.size(node)}"

    def walk(self, max_depth: int | None = None) -> dict[int, list[int]]:
        """The nodes down to max_depth, each with those of its children that are too.

        A node comes before its yes side, and that before its no side.
        """
        if max_depth is not None and not is_whole(max_depth, 0):
            raise ValueError(f"max_depth must be a whole number, not {max_depth!r}.")
        shown, waiting = {}, [0]
        while waiting:
            node = waiting.pop()
            shown[node] = (
                [] if self.tree.depth[node] == max_depth else self.children(node)
            )
            waiting += shown[node][::-1]
        return shown


def in_set(levels: list[str], most: int | None) -> str:
    if len(levels) == 1:
        return f"is {levels[0]}"
    shown = [f'"{level}"' if "," in level else level for level in levels]
    if most is not None and len(shown) > most:
        shown[most - 1 :] = [f"and {len(shown) - most + 1:,} more"]
    return "in {" + ", ".join(shown) + "}"


def from_plain(root: plain.Tree, n_features: int) -> Rules:
    classes = np.unique(root.y)
    tree = Tree.from_plain(root, classes)
    names = default_names(max(n_features, tree.feature.max() + 1))
    return Rules(Structure(tree, [()] * len(names)), [*map(Column, names)], classes)


def export_text(
    model: Any,
    feature_names: Sequence[str] | None = None,
    max_depth: int | None = None,
    *,
    max_categories: int | None = MAX_CATEGORIES,
) -> str:
    """A tree's rules, one line for each node, down to `max_depth` if given.

    The model is a fitted tree, or one from `cart.plain`. Features are named after
    the training DataFrame's columns, or else x0, x1 and so on. A question with more
    than `max_categories` categories names the first few and counts the rest. Give
    None to see them all.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> print(cart.export_text(cart.TreeClassifier(max_depth=1).fit(X, y)))
    height <= 5.45?
    ├─ yes: koala (45 of 52)
    └─ no: bonobo (49 of 98)
    """
    if max_categories is not None and not is_whole(max_categories, 2):
        raise ValueError(f"max_categories must be from 2, not {max_categories!r}.")
    rules, lines = Rules.of(model, feature_names), []
    prefixes = {0: ("", "")}  # of the node's own line, and of those below it
    for node, children in rules.walk(max_depth).items():
        own, below = prefixes.pop(node)
        if children:
            condition = rules.condition(node, max_categories=max_categories)
            lines.append(f"{own}{rules.column(node).name} {condition}?")
            prefixes[children[0]] = (below + "├─ yes: ", below + "│  ")
            prefixes[children[1]] = (below + "└─ no: ", below + "   ")
        else:
            more = ", split further" if rules.children(node) else ""
            lines.append(f"{own}{rules.answer(node)} ({rules.support(node)}){more}")
    return "\n".join(lines)
