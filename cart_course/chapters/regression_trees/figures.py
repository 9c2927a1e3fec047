"""The drawings of chapter 3."""

import cart

from ...drawing import picture
from ...drawing.charts import GRID, draw_axes, draw_curve, draw_points, wavy
from ...drawing.scene import Scale, Scene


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
