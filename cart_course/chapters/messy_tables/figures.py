"""The drawings of chapter 10."""

import pandas as pd

import cart

from ...drawing import picture
from ...drawing.scene import ALARM, Scene


@picture
def messy_rows() -> Scene:
    X, y = cart.datasets.penguins()
    columns = {"island": "island", "bill": "bill_length_mm", "sex": "sex"}
    rows = X[[*columns.values()]].assign(species=y).iloc[[0, 3, 178, 152, 276]]
    scene = Scene(160)
    for column, name in enumerate([*columns, "species"]):
        x = 46 + 82 * column
        scene.text(x, 18, name, bold=True)
        for line, value in enumerate(rows.iloc[:, column]):
            top = 28 + 26 * line
            if pd.isna(value):
                look = {"fill": "none", "stroke": ALARM, "stroke_dasharray": "3 2"}
                scene.box(x - 39, top, 78, 23, rx=3, **look)
                scene.text(x, top + 16, "?", bold=True, fill=ALARM)
            else:
                scene.box(x - 39, top, 78, 23, rx=3)
                scene.text(x, top + 16, value)
    return scene
