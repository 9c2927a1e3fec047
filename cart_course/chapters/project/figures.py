"""The drawings of chapter 12."""

import pandas as pd

import cart

from ...drawing import picture
from ...drawing.scene import MUTED, Scene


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
