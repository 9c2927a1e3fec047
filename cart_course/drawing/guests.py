"""The few guests that the pictures show, and a tree with guests at its leaves."""

from collections.abc import Callable
from typing import Any

import numpy as np

import cart
from cart import plain
from cart.plain import Array

from .scene import FAINT, MUTED, Scene, across

FEATURES = ["height", "weight"]
FOOD = {"koala": "eucalyptus", "fox": "meat", "bonobo": "fruit"}


def ten_guests() -> tuple[Array, Array]:
    """Every fifteenth guest of the book, by height, as in chapter 1."""
    X, y = (part.to_numpy()[3::15] for part in cart.datasets.jungle_party())
    order = np.argsort(X[:, 0], kind="stable")
    return X[order], y[order].astype(str)


def question(split: plain.Split) -> str:
    return f"{FEATURES[split.feature]} ≤ {split.threshold:.4g}?"


def branches(tree: plain.Tree) -> list[plain.Tree]:
    return [tree.left, tree.right] if isinstance(tree, plain.Split) else []


def layout(
    tree: plain.Tree, left: float, right: float, top: float, drop: float
) -> dict[int, tuple[float, float]]:
    """Where each node goes, by its id. Leaves are evenly spaced."""
    gap = (right - left) / len(plain.leaves(tree))
    depth = {id(tree): 0}
    places = {}
    for node, place in across(tree, branches):
        depth |= {id(child): depth[id(node)] + 1 for child in branches(node)}
        places[id(node)] = left + gap * place, top + drop * depth[id(node)]
    return places


def draw_edge(
    scene: Scene, parent: tuple[float, float], child: tuple[float, float]
) -> None:
    (x, y), (to_x, to_y) = parent, child
    scene.line([(x, y + 12), (to_x, to_y - 15)], stroke=FAINT, stroke_width=2)
    is_yes = to_x < x
    scene.text(
        (x + to_x) / 2 + (-8 if is_yes else 8),
        (y + to_y) / 2 - 2,
        "yes" if is_yes else "no",
        size=11,
        anchor="end" if is_yes else "start",
        fill=MUTED,
    )


def draw_question(scene: Scene, x: float, y: float, text: str, **look: Any) -> None:
    width = 16 + 7 * len(text)
    scene.box(x - width / 2, y - 13, width, 26, stroke=MUTED, **look)
    scene.text(x, y + 4.5, text)


def draw_tree(
    scene: Scene,
    tree: plain.Tree,
    places: dict[int, tuple[float, float]],
    draw_leaf: Callable[[plain.Leaf, float, float], None],
) -> None:
    for split in plain.splits(tree):
        for child in branches(split):
            draw_edge(scene, places[id(split)], places[id(child)])
        draw_question(scene, *places[id(split)], question(split))
    for leaf in plain.leaves(tree):
        draw_leaf(leaf, *places[id(leaf)])
