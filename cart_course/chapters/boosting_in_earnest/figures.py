"""The drawings and interactive figures of chapter 13."""

from typing import Any

import numpy as np

import cart
from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.charts import draw_axes, draw_curve
from ...drawing.plane import short
from ...drawing.scene import ACCENT, INK, Scale, Scene


@picture
def newton_step() -> Scene:
    """The log loss of a leaf with four ones and a zero, and its parabola at zero."""
    labels, value = np.array([1, 1, 1, 1, 0]), np.linspace(-0.8, 3.4, 43)

    def loss(v: cart.plain.Array) -> cart.plain.Array:
        return len(labels) * np.log1p(np.exp(v)) - labels.sum() * v

    start = loss(np.zeros(1))[0]
    slope, curvature = np.sum(0.5 - labels), len(labels) / 4
    parabola = start + slope * value + curvature * value**2 / 2
    step = -slope / curvature
    across, up = Scale(-0.8, 3.4, 8, 332), Scale(2, 5.7, 160, 22)
    scene = Scene(182)
    draw_axes(scene, across, up, "the leaf's value", "loss")
    draw_curve(scene, across(value), up(loss(value)), stroke=INK)
    draw_curve(scene, across(value), up(parabola), stroke_dasharray="6 4")
    scene.dot(across(0), up(start), 5)
    scene.text(across(0) + 8, up(start) - 8, "start", anchor="start")
    bottom = across(step), up(start + slope * step / 2)
    scene.dot(*bottom, 6, fill=ACCENT)
    scene.text(bottom[0] + 10, bottom[1] - 18, "one step later", fill=ACCENT)
    scene.text(282, 44, "a parabola", anchor="end", fill=ACCENT)
    scene.text(332, 150, "the true loss", anchor="end")
    return scene


@figure
def penalties() -> dict[str, Any]:
    book = definitions("13-boosting-in-earnest")
    x, y = np.arange(1, 11), np.array([0, 0, 0, 1, 0, 1, 1, 1, 1, 0])
    X, (g, h) = x.reshape(-1, 1), book.log_loss_slopes(y, np.zeros(10))
    lambdas, gammas = [0, 0.25, 0.5, 1, 2, 4], [0, 0.15, 0.3, 0.45, 0.75, 1.25, 2.25]

    def gains(tree: Any, rows: Array, lam: float) -> dict[float, float]:
        """The gain of each split, by its threshold, from the root down."""
        if not isinstance(tree, tuple):
            return {}
        _, threshold, left, right = tree
        yes = rows & (x <= threshold)
        sums = g[yes].sum(), h[yes].sum(), g[rows].sum(), h[rows].sum()
        own = {float(threshold): book.split_gain(*sums, lam)}
        return own | gains(left, yes, lam) | gains(right, rows & ~yes, lam)

    def state(lam: float, gamma: float) -> dict[str, Any]:
        free, tree = (
            book.grow(X, g, h, [0], book.Settings(1, 4, lam, cost))
            for cost in (0, gamma)
        )
        offered, made = gains(free, x > 0, lam), gains(tree, x > 0, lam)
        values = book.tree_scores(tree, X)
        says = "The tree is one leaf, with the value 0."
        if made:
            low, high = values.min(), values.max()
            says = (
                f"The {len(made) + 1} leaves have values from {low:.3f} to {high:.3f}."
            )
        if refused := [t for t in offered if t not in made]:
            at = refused[0]
            says += f" The split at {at} gains only {offered[at]:.3f}, and is refused"
            says += ", as is any that would follow it." if refused[1:] else "."
        splits = [[t, short(gain), t in made] for t, gain in offered.items()]
        return {"values": short(values), "splits": splits, "says": says}

    return {
        "question": "What do λ and γ do to a tree?",
        "hint": "Raise each in turn. A split is made only if its gain is above γ.",
        "alt": "The leaf values of one tree for the ten rows, beside a bar for the "
        "gain of each of its splits. A level line at gamma crosses the bars.",
        "findings": [],
        "classes": ["y = 0", "y = 1"],
        "labels": y.tolist(),
        "lambdas": lambdas,
        "gammas": gammas,
        "states": [[state(lam, gamma) for gamma in gammas] for lam in lambdas],
    }
