"""Small charts in black and white, in which every point lies on a line of the grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

from cart_course.drawing.scene import INK, PAPER, Scene

from .writing import Cell, show, signed

LEFT, RIGHT, TOP, BOTTOM = 52, 400, 8, 268
WIDTH, HEIGHT = 510, BOTTOM + 36
DASHES = ["none", "7 4", "2 3"]
MAJOR: dict[str, Any] = {"stroke": "#777", "stroke_width": 0.6}
MINOR: dict[str, Any] = {"stroke": "#bbb", "stroke_width": 0.5}


def label(scene: Scene, x: float, y: float, words: Cell, **look: Any) -> None:
    scene.text(x, y, show(words), size=11, dominant_baseline="central", **look)


def marker(scene: Scene, kind: int, x: float, y: float) -> None:
    """A dot, a square or a triangle."""
    if kind == 0:
        scene.dot(x, y, 2.8)
    elif kind == 1:
        scene.box(x - 3.5, y - 3.5, 7, 7, rx=0, fill="none", stroke=INK)
    else:
        corners = [(x, y - 5), (x + 4.5, y + 3.5), (x - 4.5, y + 3.5), (x, y - 5)]
        scene.line(corners, stroke=INK, stroke_width=1)


@dataclass(frozen=True)
class Axes:
    """A place on them is counted in ticks across, and in grid lines up."""

    x_label: str
    ticks: Sequence[Cell]
    y_label: str
    step: Fraction | int  # between grid lines, of which every other is numbered
    n_steps: int

    def place(self, across: float, up: float) -> tuple[float, float]:
        x = LEFT + (RIGHT - LEFT) * (across + 0.5) / len(self.ticks)
        return x, BOTTOM - (BOTTOM - TOP) * up / self.n_steps

    def grid(self) -> Scene:
        scene, middle = Scene(HEIGHT, WIDTH), (TOP + BOTTOM) / 2
        label(scene, (LEFT + RIGHT) / 2, BOTTOM + 28, self.x_label)
        label(scene, 10, middle, self.y_label, transform=f"rotate(-90 10 {middle})")
        for up in range(self.n_steps + 1):
            y = self.place(0, up)[1]
            scene.line([(LEFT, y), (RIGHT, y)], **MINOR if up % 2 else MAJOR)
            if up % 2 == 0:
                label(scene, LEFT - 5, y, up * self.step, anchor="end")
        for across, tick in enumerate(self.ticks):
            x = self.place(across, 0)[0]
            scene.line([(x, TOP), (x, BOTTOM)], **MINOR)
            label(scene, x, BOTTOM + 12, tick)
        return scene

    def staircase(self, corners: Sequence[tuple[float, float]]) -> str:
        scene = self.grid()
        scene.line([self.place(*corner) for corner in corners], stroke=INK)
        return scene.svg()

    def curves(self, heights: Mapping[str, Sequence[int]]) -> str:
        scene = self.grid()
        for i, (name, curve) in enumerate(heights.items()):
            points = [self.place(across, up) for across, up in enumerate(curve)]
            key_y = TOP + 12 + 18 * i
            for line in (points, [(410, key_y), (442, key_y)]):
                scene.line(line, stroke=INK, stroke_dasharray=DASHES[i])
            for x, y in [*points, (426, key_y)]:
                marker(scene, i, x, y)
            label(scene, 447, key_y, name, anchor="start")
        return scene.svg()


def waterfall(base: int, values: Mapping[str, int]) -> str:
    """The first of the values is at the bottom, where the base value is marked."""
    edges = list(accumulate(values.values(), initial=base))
    scale = 260 / (max(edges) - min(edges))
    xs = [160 + scale * (edge - min(edges)) for edge in edges]
    floor = 24 * len(values) + 6
    scene = Scene(floor + 24, WIDTH)
    scene.line([(125, floor), (470, floor)], **MAJOR)
    scene.line([(xs[0], floor - 6), (xs[0], floor + 5)], stroke=INK, stroke_width=1)
    label(scene, xs[0], floor + 14, f"base value {base}")
    for i, (name, value) in enumerate(values.items()):
        y, (low, high) = floor - 24 * i - 14, sorted(xs[i : i + 2])
        fill, arrow = ("#888", "→") if value > 0 else (PAPER, "←")
        scene.box(low, y - 8, high - low, 16, rx=0, fill=fill, stroke=INK)
        scene.line([(xs[i], y + 8), (xs[i], y + 16)], stroke=INK, stroke_width=1)
        label(scene, 115, y, name, anchor="end")
        label(scene, high + 5, y, f"{signed(value)} {arrow}", anchor="start")
    return scene.svg()
