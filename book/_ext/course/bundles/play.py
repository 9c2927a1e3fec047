"""Make what the game and the playground need, beside the modules of `_static/play`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cart import datasets

from .packages import bundle
from .project import STATIC, Project, emptied


class Example(NamedTuple):
    title: str
    load: Callable[[], tuple[Any, Any]]
    about: str  # with the credit that its licence asks for


EXAMPLES = {
    "penguins": Example(
        "Penguins",
        datasets.penguins,
        "From Gorman, Williams and Fraser, and Palmer Station LTER.",
    ),
    "jungle-party": Example(
        "Jungle party",
        datasets.jungle_party,
        "The guests of chapter 1, who are Fisher's irises in disguise.",
    ),
    "concrete": Example(
        "Concrete",
        datasets.concrete,
        "Recipes and their strengths, from Prof. I-Cheng Yeh, under CC BY 4.0.",
    ),
    "bird-strikes": Example(
        "Bird strikes",
        datasets.bird_strikes,
        "From the US Federal Aviation Administration. "
        "The three costs are known only after a strike, so leave them out to be fair.",
    ),
}


def build(project: Project) -> None:
    folder = project.site / "_static/play"
    # As one ordinary script, the game takes one request, and runs even from file://.
    bundle(project, STATIC / "play/game/main.js", folder / "game.js", "iife")
    bundle(project, "papaparse", folder / "papaparse.js", "esm")
    tables = emptied(folder / "tables")
    for name, example in EXAMPLES.items():
        X, y = example.load()
        X.join(y).to_csv(tables / f"{name}.csv", index=False)
