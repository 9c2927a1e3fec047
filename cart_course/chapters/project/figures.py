"""The drawing and the interactive figure of chapter 12."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import cart
from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.scene import ACCENT, ALARM, FAINT, INK, MUTED, PAPER, Scene
from ...drawing.stepper import Step, stepper


@picture
def one_report() -> Scene:
    """The first report in the table that names its species and did damage."""
    X, damaged = cart.datasets.bird_strikes()
    is_named = ~X["Wildlife Species"].str.startswith("Unknown")
    report = X[damaged.astype(bool) & is_named & X["Speed IAS in knots"].notna()].iloc[
        0
    ]
    fields = {
        "Date": f"{pd.Timestamp(report['Flight Date']):%d %B %Y}",
        "Airport": report["Airport Name"].title(),
        "Aircraft": report["Aircraft Make Model"],
        "Phase": report["Phase of flight"],
        "Speed": f"{report['Speed IAS in knots']:.0f} knots",
        "Wildlife": report["Wildlife Species"],
    }
    scene = Scene(204)
    scene.box(4, 4, 332, 196, stroke=MUTED)
    scene.text(16, 26, "Wildlife strike report", 14, "start", True)
    for line, (name, value) in enumerate([*fields.items(), ("Damage", "?")]):
        y = 52 + 22.5 * line
        scene.text(16, y, name, 13, "start", fill=MUTED)
        scene.text(84, y, value, 13, "start", value == "?")
    return scene


# The top of the officer's list, with the columns of costs in and out.

N_SHOWN, N_IN_A_ROW = 75, 15


def draw_report(
    scene: Scene, x: float, y: float, name: str, damaged: bool, has_bill: bool
) -> None:
    scene.dot(x, y, 9.5, fill=ALARM if damaged else FAINT, name=name)
    if has_bill:
        ink = PAPER if damaged else INK
        scene.text(x, y + 4.5, "$", 13, bold=True, fill=ink, name=f"bill {name}")


def draw_list(
    top: Array, damaged: Array, bills: Array, bars: dict[str, float], bill: str = ""
) -> Scene:
    """`top` holds the numbers of the reports, from the highest risk down.

    Bills are marked only if `bill` gives the words for their key.
    """
    scene = Scene(296)
    scene.text(6, 14, f"The first {N_SHOWN} reports, row by row", 13, "start", True)
    for place, report in enumerate(top):
        row, column = divmod(place, N_IN_A_ROW)
        x, y = 16 + 22 * column, 36 + 22 * row
        has_bill = bool(bill) and bills[report]
        draw_report(scene, x, y, f"report {report}", damaged[report], has_bill)
    for x, meaning in [(16, "damaged"), (112, "undamaged")]:
        draw_report(scene, x, 156, meaning, meaning == "damaged", False)
        scene.text(x + 14, 160.5, meaning, 13, "start", fill=MUTED)
    if bill:
        scene.text(226, 160.5, "$", 13, bold=True)
        scene.text(240, 160.5, bill, 13, "start", fill=MUTED)
    scene.text(6, 196, "Average precision of the whole list", 13, "start", True)
    for row, (label, score) in enumerate(bars.items()):
        y, width = 208 + 29 * row, 290 * score
        scene.text(6, y + 15, label, 13, "start")
        scene.box(144, y, width, 21, rx=2, fill=ACCENT)
        scene.text(149 + width, y + 15, f"{score:.2f}", 13, "start", True)
    return scene


def leak_steps() -> Iterator[Step]:
    X, y = cart.datasets.bird_strikes()
    year = X["Flight Date"].dt.year
    train, valid = year < 1998, year.between(1998, 1999)
    costs = [name for name in X if name.startswith("Cost")]
    damaged, bills = y[valid].to_numpy(), X["Cost Total $"][valid].to_numpy() > 0
    average_precision = definitions("12-project").average_precision
    forest = cart.ForestClassifier(min_samples_leaf=5, random_state=0)
    bars: dict[str, float] = {}

    def rank(label: str, reports: pd.DataFrame) -> Array:
        risk = forest.predict_proba(reports)[:, 1]
        bars[label] = average_precision(damaged, risk)
        return np.argsort(-risk, kind="stable")[:N_SHOWN]

    forest.fit(X[train], y[train])
    top = rank("costs in", X[valid])
    yield Step(
        draw_list(top, damaged, bills, bars),
        f"With the costs in, {damaged[top].sum()} of the forest's first {N_SHOWN} "
        "reports are of damaged aircraft.",
    )
    yield Step(
        draw_list(top, damaged, bills, bars, "has a bill"),
        f"But {bills[top].sum()} of the {N_SHOWN} have a bill, which was written "
        "after the inspection.",
    )
    top = rank("costs in, no bills yet", X[valid].assign(**dict.fromkeys(costs, 0)))
    yield Step(
        draw_list(top, damaged, bills, bars, "billed later"),
        "On the day of a strike there are no bills yet, and only "
        f"{bills[top].sum()} of the same forest's first {N_SHOWN} are billed later.",
    )
    X = X.drop(columns=costs)
    forest.fit(X[train], y[train])
    top = rank("costs out", X[valid])
    yield Step(
        draw_list(top, damaged, bills, bars, "billed later"),
        f"Refitted with the costs out, it finds {damaged[top].sum()} damaged aircraft "
        f"in {N_SHOWN}, and could reach its score of {bars['costs out']:.2f} "
        "in real use.",
    )


@figure
def leak() -> dict[str, Any]:
    return stepper(
        "What does the leak do to the list?",
        "The top of a forest's list of reports. With the columns of costs in, it is "
        "led by reports that have a bill. With them out, the score is lower.",
        leak_steps(),
    )
