"""Rows and models on a plane of two features, as plain lists for a script."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cart.plain import Array

CELLS = 108, 76  # across and up, in a map of a forest's votes
SHADES = "0123456789abcdefghijk"  # one character for each cell's share


def short(values: Any) -> Any:
    """Numbers rounded, so that their text is the same on every processor."""
    return (np.round(values, 4) + 0.0).tolist()


@dataclass(frozen=True)
class Plane:
    names: tuple[str, str]
    low: tuple[float, float]
    high: tuple[float, float]

    def describe(self, X: Array, y: Array) -> dict[str, Any]:
        """The axes, the classes, and each row as [across, up, class]."""
        classes, codes = np.unique(y, return_inverse=True)
        return {
            "names": self.names,
            "limits": list(zip(self.low, self.high, strict=True)),
            "classes": classes.tolist(),
            "rows": [[*p, k] for p, k in zip(short(X), codes.tolist(), strict=True)],
        }

    def boxes(self, model: Any) -> list[list[float]]:
        """For each node of a tree: [left, bottom, right, top, predicted class]."""
        tree = model.tree_
        low, high = (np.tile(c, (tree.node_count, 1)) for c in (self.low, self.high))
        for node in np.flatnonzero(tree.feature >= 0):
            (yes, no), feature = children(tree, int(node)), tree.feature[node]
            low[[yes, no]], high[[yes, no]] = low[node], high[node]
            high[yes, feature] = low[no, feature] = tree.threshold[node]
        corners, classes = (
            short(np.hstack([low, high])),
            tree.value[:, 0].argmax(axis=1),
        )
        return [[*box, k] for box, k in zip(corners, classes.tolist(), strict=True)]

    def leaf_boxes(self, model: Any) -> list[list[float]]:
        boxes = self.boxes(model)
        return [boxes[leaf] for leaf in np.flatnonzero(model.tree_.feature < 0)]

    def grid(self) -> Array:
        """The centres of the cells, in reading order from the top left."""
        across, up = (
            low + (np.arange(n) + 0.5) * (high - low) / n
            for low, high, n in zip(self.low, self.high, CELLS, strict=True)
        )
        return np.column_stack([axis.ravel() for axis in np.meshgrid(across, up[::-1])])

    def votes(self, model: Any) -> dict[str, Any]:
        """A map of a two-class model: each cell's share, and the border's edges."""
        shares = model.predict_proba(self.grid())
        shade = (shares[:, 1].round(6) * (len(SHADES) - 1)).round().astype(int)
        winner = shares.argmax(axis=1).reshape(CELLS[::-1])
        upright = [f"M{j + 1} {i}v1" for i, j in np.argwhere(np.diff(winner, axis=1))]
        level = [f"M{j} {i + 1}h1" for i, j in np.argwhere(np.diff(winner, axis=0))]
        return {
            "cells": CELLS,
            "shades": "".join(SHADES[i] for i in shade),
            "border": "".join(upright + level),
        }


# What the figures need to know of a fitted tree's nodes, from its `tree_`.


def children(tree: Any, node: int) -> list[int]:
    pair = tree.children_left[node], tree.children_right[node]
    return [int(child) for child in pair if child >= 0]


def parents(tree: Any) -> dict[int, int]:
    nodes = range(tree.node_count)
    return {0: -1} | {child: node for node in nodes for child in children(tree, node)}


def question(tree: Any, node: int, names: Sequence[str]) -> str:
    return f"{names[tree.feature[node]]} ≤ {tree.threshold[node]:.6g}"
