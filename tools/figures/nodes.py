"""What the figures need to know of a fitted tree's nodes, from its `tree_`."""

from collections.abc import Sequence
from typing import Any


def children(tree: Any, node: int) -> list[int]:
    pair = tree.children_left[node], tree.children_right[node]
    return [int(child) for child in pair if child >= 0]


def parents(tree: Any) -> dict[int, int]:
    nodes = range(tree.node_count)
    return {0: -1} | {child: node for node in nodes for child in children(tree, node)}


def question(tree: Any, node: int, names: Sequence[str]) -> str:
    return f"{names[tree.feature[node]]} ≤ {tree.threshold[node]:.6g}"
