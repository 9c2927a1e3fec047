"""Maps and small charts, for the pictures."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from typing import Any

import numpy as np

from cart.plain import Array

from .scene import ACCENT, FAINT, MUTED, Scale, Scene, brief, colour

CELLS = 80  # across a map, and up it
SURE = [0.875, 0.755, 0.625]  # a vote below each of these is one shade paler


def draw_map(scene: Scene, model: Any, x: Scale, y: Scale, title: str) -> None:
    """The class that a model predicts at each spot, paler where it is in doubt."""
    edges = [np.linspace(s.low, s.high, CELLS + 1) for s in (x, y)]
    across, up = ((edge[:-1] + edge[1:]) / 2 for edge in edges)
    spots = np.column_stack([np.tile(across, CELLS), up.repeat(CELLS)])
    shares = model.predict_proba(spots)
    is_ensemble = hasattr(model, "estimators_")
    doubt = np.digitize(shares.max(axis=1), SURE) if is_ensemble else 0 * spots[:, 0]
    looks = [*zip(shares.argmax(axis=1).tolist(), doubt.astype(int), strict=True)]
    outlines: dict[tuple[int, int], str] = defaultdict(str)
    for row in range(CELLS):
        start = 0
        for look, run in groupby(looks[row * CELLS : (row + 1) * CELLS]):
            length = len([*run])
            outlines[look] += f"M{start} {row}h{length}v1h-{length}z"
            start += length
    size = f"{(x.end - x.start) / CELLS:.4f} {(y.end - y.start) / CELLS:.4f}"
    place = f"translate({brief(x.start)} {brief(y.start)})scale({size})"
    for (k, paleness), outline in outlines.items():
        opacity = f"{0.44 - 0.12 * paleness:.2f}"
        scene.add("path", d=outline, transform=place, fill=colour(k), opacity=opacity)
    scene.text((x.start + x.end) / 2, y.start + 17, title)


def draw_points(scene: Scene, x: Array, y: Array, r: float = 2.2) -> None:
    for place in zip(x, y, strict=True):
        scene.dot(*place, r, fill=MUTED, opacity=0.6)


def draw_curve(scene: Scene, x: Array, y: Array, **look: Any) -> None:
    # A point in the middle of a level stretch adds nothing.
    is_corner = np.r_[True, (y[1:-1] != y[:-2]) | (y[1:-1] != y[2:]), True]
    points = zip(x[is_corner], y[is_corner], strict=True)
    scene.line(points, **{"stroke": ACCENT, "stroke_width": 2.5} | look)


def draw_axes(scene: Scene, x: Scale, y: Scale, across: str, up: str) -> None:
    scene.line([(x.start, y.end), (x.start, y.start), (x.end, y.start)], stroke=FAINT)
    scene.text(x.end, y.start + 16, f"{across} →", 12, "end", fill=MUTED)
    scene.text(x.start, y.end - 6, f"↑ {up}", 12, "start", fill=MUTED)


def draw_bars(scene: Scene, lengths: Mapping[str, float], top: float) -> None:
    across = Scale(0, max(lengths.values()), 0, 190)
    for i, (name, length) in enumerate(lengths.items()):
        y = top + 24 * i
        scene.text(130, y + 13, name, 13, "end")
        scene.box(138, y, max(across(length), 1.5), 17, rx=3, fill=ACCENT)


def wavy(n_rows: int) -> tuple[Array, Array]:
    """Noisy points on a sine curve, for the pictures of regression."""
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 6, (n_rows, 1))
    return x, np.sin(x[:, 0]) + rng.normal(0, 0.2, n_rows)


GRID = np.linspace(0, 6, 241)


HALVES = [(4, 166), (174, 336)]  # of a picture with two panels
