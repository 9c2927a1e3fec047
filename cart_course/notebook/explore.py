"""Interactive figures. Each has stored states, a script to draw them, and a still.

The states take seconds to work out and never vary, so `make stills` stores them in
their chapter's folder.
"""

import base64
import html
import json
from pathlib import Path
from zlib import crc32

from .. import chapters
from .display import Shown

HERE = Path(__file__).parent
STATES = {path.stem: path for path in sorted(chapters.FOLDER.glob("*/*.json"))}


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def is_stepper(states: Path) -> bool:
    """Steppers share one script. Any other figure has its own, beside its states."""
    return not states.with_suffix(".js").exists()


def explore(name: str) -> Shown:
    """One of the book's interactive figures, as the last line of a cell.

    The names are "threshold", "growth", "depth", "alpha", "voters", "resamples",
    "trees", "cutoff", "penalties", "background" and "intervals". Those that go a step
    at a time are "impurity", "recursion", "depths", "scan", "folds", "links",
    "bagging", "shuffle", "boosting", "promises", "leak" and "shapley".
    Where scripts do not run, a still image is shown.
    """
    if name not in STATES:
        raise ValueError(f"name must be one of {sorted(STATES)}, not {name!r}.")
    path = STATES[name]
    data = json.loads(states := text_of(path))
    # A stored picture, unlike one drawn now, has the same bytes on every computer.
    still = base64.b64encode(path.with_suffix(".png").read_bytes()).decode()
    image = (
        f'<img src="data:image/png;base64,{still}" width="700" '
        f'alt="{html.escape(data["alt"])}">'
        "<p>This is a still picture. To play with it, run this cell, "
        "or open the book's site with scripts allowed.</p>"
    )
    text = "\n".join([f"Interactive figure: {data['question']}", *data["findings"]])
    return Shown(text, "text/html", markup(path, states, image))


def markup(path: Path, states: str, fallback: str = "") -> str:
    """The figure whose states belong at this path."""
    # With no "<" in it, no text in the data can end the script early.
    states = states.replace("<", "\\u003c")
    name = path.stem
    own_script = HERE / "stepper.js" if is_stepper(path) else path.with_suffix(".js")
    script = text_of(HERE / "base.js") + text_of(own_script)
    edition = crc32(f"{states}{script}".encode())
    return (
        f'<div class="cart-figure tex2jax_ignore mathjax_ignore" data-figure="{name}">'
        f"<style>\n{text_of(HERE / 'figure.css')}</style>\n"
        f'<div class="cart-still">{fallback}</div>\n'
        f'<script>\n(() => {{\n"use strict";\nconst data = {states};\n'
        f"const edition = {edition};\n{script}}})();\n</script></div>"
    )
