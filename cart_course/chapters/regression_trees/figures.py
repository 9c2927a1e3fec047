"""The drawings and interactive figures of chapter 3."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import cart

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.charts import GRID, draw_axes, draw_curve, draw_points, wavy
from ...drawing.scene import ACCENT, INK, MUTED, Scale, Scene
from ...drawing.stepper import Step, stepper


@picture
def staircase() -> Scene:
    x, y = wavy(80)
    across, up = Scale(0, 6, 8, 332), Scale(-1.6, 1.6, 160, 22)
    tree = cart.TreeRegressor(max_depth=3).fit(x, y)
    scene = Scene(182)
    draw_axes(scene, across, up, "a feature", "a number to predict")
    draw_points(scene, across(x[:, 0]), up(y))
    draw_curve(scene, across(GRID), up(tree.predict(GRID[:, None])))
    return scene


def change(errors: list[float]) -> str:
    """How the last tree compares with the one before it."""
    before, now = errors[-2:]
    if abs(now - before) < 0.05 * before:
        return "about as close to"
    return "closer to" if now < before else "further from"


def deeper_trees() -> Iterator[Step]:
    X, y = definitions("03-regression-trees").noisy_sine(100, 0)
    grid = np.linspace(0, 2 * np.pi, 2000)  # fine enough to show a step for one dot
    across, up = Scale(0, 2 * np.pi, 8, 332), Scale(-1.7, 1.7, 220, 22)
    length = Scale(0, 0.2, 0, 130)
    errors: dict[str, list[float]] = {"dots": [], "curve": []}
    for depth in range(1, 9):
        tree = cart.TreeRegressor(max_depth=depth).fit(X, y)
        steps = tree.predict(grid[:, None])
        errors["dots"].append(np.mean((y - tree.predict(X)) ** 2))
        errors["curve"].append(np.mean((np.sin(grid) - steps) ** 2))

        scene = Scene(296)
        draw_axes(scene, across, up, "feature", "target")
        title = f"depth {depth}: {tree.get_n_leaves()} steps"
        scene.text(332, 16, title, 14, "end", bold=True)
        draw_points(scene, across(X[:, 0]), up(y))
        dashed = {"stroke": INK, "stroke_width": 1.5, "stroke_dasharray": "5 4"}
        draw_curve(scene, across(grid[::25]), up(np.sin(grid[::25])), **dashed)
        draw_curve(scene, across(grid), up(steps), stroke_width=2)
        for top, (name, values) in zip([248, 272], errors.items(), strict=True):
            width = length(values[-1])
            scene.text(148, top + 13, f"MSE from the {name}", 13, "end")
            scene.box(156, top, width, 17, rx=2, fill=ACCENT, name=name)
            scene.text(336, top + 13, f"{values[-1]:.3f}", 13, "end", fill=MUTED)

        says = f"Depth {depth} gives {tree.get_n_leaves()} steps"
        if depth == 1:
            says += ", which are too wide to follow the dashed true curve."
        else:
            dots, curve = map(change, errors.values())
            says += f", which are {dots} the dots, and {curve} the curve."
        yield Step(scene, says)


@figure
def depths() -> dict[str, Any]:
    return stepper(
        "How deep must a tree be to follow a curve?",
        "Noisy dots round a dashed sine curve, and a tree's staircase. Two bars give "
        "its MSE from the dots and from the curve. With depth the first always "
        "shrinks, and the second shrinks and then grows.",
        deeper_trees(),
    )
