"""The drawings and the stepper of chapter 11."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.charts import (
    draw_axes,
    draw_points,
)
from ...drawing.scene import ACCENT, ALARM, FAINT, MUTED, Scale, Scene
from ...drawing.stepper import Step, stepper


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


# A grid of shops by months. The last three of each are not in the table yet.

N_KNOWN, N_DRAWN, N_CHAINS = 12, 15, 20
SHOP, MONTH = np.indices((N_DRAWN, N_DRAWN))
KNOWN = (SHOP < N_KNOWN) & (MONTH < N_KNOWN)


def draw_chain(
    train: Array, scored: Array, errors: Mapping[str, float], n_bars: int
) -> Scene:
    """Scored rows are held out if they are in the table, and new data if not."""
    scene = Scene(322)
    scene.text(24, 13, "months →", anchor="start", fill=MUTED)
    scene.text(-80, 14, "shops", fill=MUTED, transform="rotate(-90)")
    looks = {
        "training": (train, {"fill": FAINT}),
        "held out": (scored & KNOWN, {"fill": ACCENT}),
        "new data": (scored & ~KNOWN, {"fill": "none", "stroke": ALARM}),
        "not used": (KNOWN & ~train & ~scored, {"fill": "none", "stroke": FAINT}),
    }
    shown = [(name, *entry) for name, entry in looks.items() if entry[0].any()]
    for line, (name, is_drawn, look) in enumerate(shown):
        for shop, month in np.argwhere(is_drawn):
            scene.box(24 + 14 * month, 20 + 11 * shop, 12, 9, rx=2, **look)
        scene.box(252, 22 + 22 * line, 12, 9, rx=2, **look)
        scene.text(270, 31 + 22 * line, name, anchor="start")
    if n_bars:
        scene.text(114, 206, f"mean error, over {N_CHAINS} chains", anchor="start")
    across = Scale(0, max(errors.values()), 0, 194)
    for line, (name, error) in enumerate([*errors.items()][:n_bars]):
        y, is_latest = 214 + 21 * line, line == n_bars - 1
        fill = ACCENT if name.endswith("folds") else ALARM
        scene.text(108, y + 12, name, anchor="end", bold=is_latest)
        scene.box(114, y, across(error), 15, rx=2, fill=fill)
        scene.text(119 + across(error), y + 12, f"{error:.0f}", anchor="start")
    return scene


@figure
def promises() -> dict[str, Any]:
    chains = map(definitions("11-when-not-to").chain_errors, range(N_CHAINS))
    # Rounded, so that bars with the same number have the same length.
    errors = pd.DataFrame(chains).mean().round().to_dict()
    shuffled, shops, grouped, months, forward = (f"{e:.0f}" for e in errors.values())
    scattered = np.zeros_like(KNOWN)
    scattered[KNOWN] = np.random.default_rng(0).permutation(KNOWN.sum()) % 4 == 0

    def step(scored: Array, n_bars: int, says: str, train: Array = KNOWN) -> Step:
        return Step(draw_chain(train & ~scored, scored, errors, n_bars), says)

    steps = [
        step(
            np.zeros_like(KNOWN),
            0,
            f"Each cell is a row of the table: one of {N_KNOWN} shops, in one of "
            f"{N_KNOWN} months.",
        ),
        step(
            scattered,
            1,
            "Shuffled folds, like this one, hold out scattered rows, and promise an "
            f"error of {shuffled}.",
        ),
        step(
            (SHOP >= N_KNOWN) & (MONTH < N_KNOWN),
            2,
            f"But on shops that the forest has never seen, the error is {shops}.",
        ),
        step(
            KNOWN & (SHOP % 4 == 1),
            3,
            f"Grouped folds hold out whole shops, and promise {grouped}, which is "
            "close to what new shops give.",
        ),
        step(
            (SHOP < N_KNOWN) & (MONTH >= N_KNOWN),
            4,
            f"On the same shops in the next three months, the error is {months}.",
        ),
        step(
            KNOWN & (MONTH // 3 == 2),
            5,
            "Forward folds hold out the months after training, and promise "
            f"{forward}, close to what the next months give.",
            train=KNOWN & (MONTH < 6),
        ),
    ]
    return stepper(
        "Which folds keep their promise?",
        "A grid of shops by months, with scattered cells, whole shops or later months "
        "held out. Bars show that only the last two match the error on new data.",
        steps,
        [f"{name}: {error:.0f}" for name, error in errors.items()],
    )
