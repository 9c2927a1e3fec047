"""The drawings and interactive figures of chapter 9."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import cart
from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.charts import (
    GRID,
    draw_curve,
    draw_points,
    wavy,
)
from ...drawing.scene import ACCENT, ALARM, FAINT, MUTED, Scale, Scene
from ...drawing.stepper import Step, stepper


@picture
def growing_sum() -> Scene:
    x, y = wavy(50)
    scene = Scene(140)
    fitted, curve, n_added = np.full(len(y), y.mean()), np.full(len(GRID), y.mean()), 0
    for panel, n_stumps in enumerate([1, 5, 40]):
        for _ in range(n_stumps - n_added):
            stump = cart.TreeRegressor(max_depth=1).fit(x, y - fitted)
            fitted += 0.5 * stump.predict(x)
            curve += 0.5 * stump.predict(GRID[:, None])
        n_added = n_stumps
        left = 4 + 113 * panel
        across, up = Scale(0, 6, left + 3, left + 103), Scale(-1.6, 1.6, 112, 8)
        scene.box(left, 4, 106, 112)
        draw_points(scene, across(x[:, 0]), up(y), 1.7)
        draw_curve(scene, across(GRID), up(curve), stroke_width=2)
        scene.text(left + 53, 133, f"{n_stumps} stump{'s' * (n_stumps > 1)}")
    return scene


# Chapter 9: a stump is fitted to the residuals and added, three times.

N_ROUNDS = 3
ACROSS = Scale(0, 7, 52, 318)  # the specimens are evenly spaced, in order of age
# A unit of strength is as long in both panels, so a stick keeps its length.
UPPER, LOWER = Scale(5, 47, 152, 22), Scale(-21, 21, 306, 176)


def staircase(values: Array, scale: Scale) -> list[tuple[float, float]]:
    return [
        (ACROSS(i + side), scale(value))
        for i, value in enumerate(values)
        for side in (-0.5, 0.5)
    ]


def ends_of(stump: Array) -> list[str]:
    """What a stump says for the youngest specimen, and for the oldest."""
    return [f"{value:+.1f}".replace("-", "−") for value in stump[[0, -1]]]


def draw(age: Array, y: Array, prediction: Array, stump: Array | None) -> Scene:
    """The lower panel has a copy of each stick, and any stump is laid on those."""
    scene = Scene(340)
    scene.text(4, 12, "strength (dots) and prediction (line)", 12, "start", fill=MUTED)
    scene.text(336, 140, f"MSE {np.mean((y - prediction) ** 2):.1f}", 14, "end", True)
    scene.text(4, 170, "residuals", 12, "start", fill=MUTED)
    for scale, ticks in [(UPPER, (10, 20, 30, 40)), (LOWER, (-10, 0, 10))]:
        for tick in ticks:
            scene.text(
                26, scale(tick) + 4, f"{tick}".replace("-", "−"), 11, "end", fill=MUTED
            )
    scene.line([(32, LOWER(0)), (336, LOWER(0))], stroke=FAINT)
    scene.line(
        staircase(prediction, UPPER), stroke=ACCENT, stroke_width=2.5, name="fit"
    )

    stick = {"stroke": ALARM, "stroke_width": 3}
    for i, (value, guess) in enumerate(zip(y, prediction, strict=True)):
        x = ACROSS(i)
        above = [(x, UPPER(guess)), (x, UPPER(value))]
        below = [(x, LOWER(0)), (x, LOWER(value - guess))]
        scene.line(above, name=f"stick {i}", **stick)
        scene.line(below, name=f"copy {i}", **stick)
        scene.dot(x, UPPER(value), 4.5)
        scene.text(x, 321, age[i, 0], 11, fill=MUTED)
    scene.text(185, 336, "age in days", 12, fill=MUTED)
    if stump is not None:
        look = {"stroke": ACCENT, "stroke_width": 2.5, "stroke_dasharray": "6 3"}
        scene.line(staircase(stump, LOWER), **look)
        label = "stump: {}, then {}".format(*ends_of(stump))
        scene.text(336, 170, label, 12, "end", bold=True, fill=ACCENT)
    return scene


def steps() -> Iterator[Step]:
    chapter = definitions("09-boosting")
    age, y = chapter.AGE, chapter.STRENGTH
    prediction = np.full(len(y), y.mean())
    yield Step(
        draw(age, y, prediction, None),
        f"Predict the mean, {y.mean():.0f}, and draw each residual as a red stick, in "
        "both panels.",
    )
    for number in range(1, N_ROUNDS + 1):
        stump = cart.TreeRegressor(max_depth=1).fit(age, y - prediction)
        change = stump.predict(age)
        young, old = ends_of(change)
        yield Step(
            draw(age, y, prediction, change),
            f"Stump {number} (dashed) is fitted to the sticks, and says {young} up to "
            f"{stump.tree_.threshold[0]:.0f} days and {old} after that.",
        )
        before = np.mean((y - prediction) ** 2)
        prediction = prediction + change
        yield Step(
            draw(age, y, prediction, None),
            f"Add it to the prediction, and the MSE falls from {before:.1f} to "
            f"{np.mean((y - prediction) ** 2):.1f}.",
        )


@figure
def boosting() -> dict[str, Any]:
    return stepper(
        "How do stumps add up to a curve?",
        "Eight specimens, each joined to the prediction by a stick. A stump is fitted "
        "to the sticks and added to the prediction, three times, and they shrink.",
        steps(),
    )
