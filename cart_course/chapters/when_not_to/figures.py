"""The drawings of chapter 11."""

import numpy as np

from ...drawing import picture
from ...drawing.charts import (
    draw_axes,
    draw_points,
)
from ...drawing.scene import ACCENT, MUTED, Scale, Scene


@picture
def beyond_the_data() -> Scene:
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 6, 60)
    across, up = Scale(0, 10, 8, 332), Scale(-1.5, 10, 160, 22)
    scene = Scene(182)
    scene.box(across(6.2), up.end, across(10) - across(6.2), up.start - up.end)
    draw_axes(scene, across, up, "time", "the target")
    draw_points(scene, across(x), up(x + rng.normal(0, 0.5, len(x))))
    scene.text(across(8.1), 96, "?", 44, bold=True, fill=ACCENT)
    scene.text(across(8.1), 122, "no rows yet", fill=MUTED)
    return scene
