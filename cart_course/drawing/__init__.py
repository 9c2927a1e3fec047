"""What the chapters' pictures and interactive figures are made of.

scene.py    a drawing, as named shapes
stepper.py  a figure with Back and Next, from a list of scenes
charts.py   axes, curves, bars and maps in a scene
guests.py   the party's guests, and a tree that has them at its leaves
plane.py    a model's regions, for the figures that have scripts of their own
"""

from collections.abc import Callable
from typing import Any, TypeVar

from .scene import Scene

Figure = TypeVar("Figure", bound=Callable[..., dict[str, Any]])
PICTURES: dict[str, Callable[[], Scene]] = {}
FIGURES: dict[str, Callable[[], dict[str, Any]]] = {}


def picture(draw: Callable[[], Scene]) -> Callable[[], Scene]:
    """Mark the function that draws the file of the same name in book/pictures."""
    PICTURES[draw.__name__.replace("_", "-")] = draw
    return draw


def figure(work_out: Figure) -> Figure:
    """Mark the function that gives all the states of an interactive figure."""
    FIGURES[work_out.__name__] = work_out
    return work_out
