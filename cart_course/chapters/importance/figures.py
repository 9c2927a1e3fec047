"""The drawings of chapter 8."""

import pandas as pd

import cart

from ...drawing import picture
from ...drawing.charts import draw_bars
from ...drawing.scene import MUTED, Scene


@picture
def importances() -> Scene:
    X, y = cart.datasets.penguins()
    forest = cart.ForestClassifier(100, random_state=0).fit(X, y)
    shares = pd.Series(forest.feature_importances_, X.columns).sort_values()[::-1]
    scene = Scene(34 + 24 * len(shares))
    scene.text(170, 16, "What tells one penguin species from another?", fill=MUTED)
    names = [name.removesuffix("_mm").removesuffix("_g") for name in shares.index]
    draw_bars(
        scene, {n.replace("_", " "): s for n, s in zip(names, shares, strict=True)}, 30
    )
    return scene
