"""The drawings and interactive figures of chapter 15."""

from functools import partial
from typing import Any

import numpy as np

import cart
from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.charts import GRID, draw_curve, wavy
from ...drawing.plane import short
from ...drawing.scene import ACCENT, ALARM, MUTED, Scale, Scene


@picture
def interval() -> Scene:
    """A band that is meant to hold nine new rows in ten, as the chapter builds it."""
    x, y = wavy(300)
    train, calibrate, new = np.split(np.arange(len(y)), 3)
    forest = cart.ForestRegressor(50, min_samples_leaf=5, random_state=0)
    forest.fit(x[train], y[train])
    miss = np.abs(y - forest.predict(x))
    margin = np.sort(miss[calibrate])[int(np.ceil(0.9 * (len(calibrate) + 1))) - 1]
    across, up = Scale(0, 6, 8, 332), Scale(-1.7, 1.7, 156, 4)
    grid = GRID[::3]
    middle = forest.predict(grid[:, None])
    edge = np.r_[grid, grid[::-1]], np.r_[middle + margin, middle[::-1] - margin]
    scene = Scene(178)
    outline = zip(across(edge[0]), up(edge[1]), strict=True)
    scene.line(outline, fill=ACCENT, stroke="none", opacity=0.2)
    draw_curve(scene, across(grid), up(middle), stroke_width=2)
    for row in new:
        place = across(x[row, 0]), up(y[row])
        if miss[row] > margin:
            scene.dot(*place, r=3, fill="none", stroke=ALARM, stroke_width=1.8)
        else:
            scene.dot(*place, r=2, fill=MUTED)
    n_inside = np.sum(miss[new] <= margin)
    scene.text(170, 172, f"{n_inside} of {len(new)} new rows land inside the band")
    return scene


@figure
def intervals(seed: int = 0) -> dict[str, Any]:
    book, rng = definitions("15-how-sure"), np.random.default_rng(seed)
    training, calibration, (X, y) = (
        book.fanning_sine(n, rng) for n in (500, 500, 3000)
    )
    forest = cart.ForestRegressor(50, min_samples_leaf=30, random_state=seed)
    forest.fit(*training)
    grid, percents = np.linspace(0, 6, 61), [50, 60, 70, 80, 90, 95]
    spots, n_drawn = np.vstack([X, grid.reshape(-1, 1)]), 200

    def bands(level: float) -> dict[str, Array]:
        tails = (1 - level) / 2, (1 + level) / 2
        quantiles = partial(book.forest_quantiles, forest, *training, levels=tails)
        return {
            "spread": book.tree_spread(forest, spots, tails),
            "constant": book.conformal(forest, *calibration, spots, level),
            "adaptive": book.conformal_band(quantiles, *calibration, spots, level),
        }

    def state(percent: int, band: Array) -> dict[str, Any]:
        (low, high), drawn = np.split(np.array(band), [len(y)], axis=1)
        inside = (low <= y) & (y <= high)
        parts = [inside[X[:, 0] // 1 == k].mean() for k in range(6)]
        return {
            "band": np.round(drawn, 2).tolist(),
            "missed": np.flatnonzero(~inside[:n_drawn]).tolist(),
            "parts": short(parts),
            "says": f"Asked for {percent}%, it covers {inside.mean():.0%} of "
            f"{len(y):,} new rows: {parts[0]:.0%} at the far left, and "
            f"{parts[-1]:.0%} at the far right. Mean width {np.mean(high - low):.2f}.",
        }

    found = {percent: bands(percent / 100) for percent in percents}
    return {
        "question": "Where does an interval keep its promise?",
        "hint": f"Choose a method and a level. Only {n_drawn} rows are drawn, but the "
        "bars count them all. Compare the bars with the dashed line.",
        "alt": "A band of constant width over the fanning sine wave, beside bars of "
        "its coverage. They are above the promised level on the left, and below it on "
        "the right.",
        "findings": [],
        "grid": short(grid),
        "rows": np.column_stack([X, y])[:n_drawn].round(2).tolist(),
        "percents": percents,
        "methods": [*found[90]],
        "states": [[state(p, band) for band in found[p].values()] for p in percents],
    }
