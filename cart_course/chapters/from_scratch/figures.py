"""The drawings and interactive figures of chapter 2."""

import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

from cart import plain

from ...book import BY_NUMBER, cells, definitions
from ...drawing import figure, picture
from ...drawing.guests import (
    FEATURES,
    branches,
    draw_edge,
    draw_question,
    draw_tree,
    layout,
    question,
)
from ...drawing.scene import ACCENT, FAINT, MUTED, Scene
from ...drawing.stepper import Step, stepper


@picture
def six_guests() -> Scene:
    chapter = definitions("02-from-scratch")
    tree = chapter.grow(chapter.SIX_GUESTS, chapter.SIX_SPECIES)
    scene = Scene(196)
    mixed = chapter.SIX_SPECIES[[2, 0, 4, 3, 5, 1]].tolist()
    scene.guests(mixed, 143, 20, 32)
    scene.line([(143, 39), (143, 53)], stroke=FAINT, stroke_width=2)

    def draw_leaf(leaf: plain.Leaf, x: float, y: float) -> None:
        scene.guests(leaf.y.tolist(), x, y + 3, 32)

    draw_tree(scene, tree, layout(tree, 10, 330, 66, 52), draw_leaf)
    return scene


@picture
def ten_rows() -> Scene:
    chapter = definitions("02-from-scratch")
    scene = Scene(78)
    for name, y in [("y", 54), ("x", 72)]:
        scene.text(4, y, name, 12, "start", fill=MUTED, font_style="italic")
    for x, label in zip(chapter.TEN_X[:, 0], chapter.TEN_Y, strict=True):
        scene.guest(["koala", "fox"][label], 2 + 32 * x, 21, 31)
        scene.text(2 + 32 * x, 54, label, bold=True)
        scene.text(2 + 32 * x, 72, x, fill=MUTED)
    return scene


# Chapter 2: the chapter's own `grow`, watched line by line as it runs.

LINE = 15  # the height of a line of code
LOWER = 201  # where the calls and the tree begin
MONOSPACE = "ui-monospace, Menlo, Consolas, monospace"


class Moment(NamedTuple):
    """A call has just found its split, made a new call or returned."""

    event: str  # "line", "call" or "return", as `sys.settrace` names those three
    line: int  # counting from 0. For a new call, it is the caller's line
    calls: dict[int, dict[str, Any]]  # each open call's variables, by its number
    built: list[plain.Tree]  # all that the calls have returned


def source_of_grow() -> list[str]:
    [cell] = [c for c in cells(BY_NUMBER[2]) if c.id == "plain-grow"]
    return cell.source.splitlines()


def watch(grow: Any, *arguments: Any) -> tuple[list[Moment], plain.Tree]:
    """Run it, and keep the moments at which it splits, calls itself or returns."""
    lines = source_of_grow()
    moments: list[Moment] = []
    built: list[plain.Tree] = []
    frames: dict[int, FrameType] = {}

    def trace(frame: FrameType, event: str, value: Any) -> Any:
        if frame.f_code is not grow.__code__:
            return None
        if event == "call":
            frames[len(frames) + len(built) + 1] = frame
        if event == "return":
            built.append(value)
        is_new_call = event == "call" and len(frames) > 1
        active = [*frames.values()][-2] if is_new_call else frame
        line = active.f_lineno - grow.__code__.co_firstlineno
        has_its_split = event == "line" and "yes =" in lines[line]
        if is_new_call or has_its_split or event == "return":
            calls = {number: dict(f.f_locals) for number, f in frames.items()}
            moments.append(Moment(event, line, calls, [*built]))
        if event == "return":
            frames.popitem()
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        return moments, grow(*arguments)
    finally:
        sys.settrace(previous)


def draw_code(scene: Scene, active: int) -> None:
    lines = source_of_grow()
    scene.box(2, 2, 336, LINE * len(lines) + 10)
    look = {"rx": 3, "fill": ACCENT, "fill_opacity": "0.22", "name": "active line"}
    scene.box(5, 7 + LINE * active, 330, LINE, **look)
    for i, line in enumerate(lines):
        indent = 7.2 * (len(line) - len(line.lstrip()))
        y = 18.5 + LINE * i
        scene.text(10 + indent, y, line.strip(), 12, "start", font_family=MONOSPACE)


def draw_calls(scene: Scene, moment: Moment) -> None:
    doing = {"call": "starting", "line": "running", "return": "returning"}
    for depth, (number, variables) in enumerate(moment.calls.items()):
        is_newest = depth == len(moment.calls) - 1
        y = LOWER + 48 * depth
        edge = ACCENT if is_newest else FAINT
        scene.box(2, y, 136, 44, stroke=edge, stroke_width=2, name=f"call {depth}")
        state = f"call {number}: {doing[moment.event] if is_newest else 'waiting'}"
        scene.text(9, y + 14, state, 11, "start", is_newest, fill=MUTED)
        for i, species in enumerate(variables["y"]):
            scene.guest(species, 18 + 21 * i, y + 30, 21)


def draw_built(scene: Scene, tree: plain.Tree, moment: Moment) -> None:
    """A split is dashed from when its question is chosen until it is returned."""
    places = layout(tree, 140, 338, LOWER + 16, 52)
    returned = {id(node) for node in moment.built}
    chosen = [(call.get("j"), call.get("t")) for call in moment.calls.values()]
    for split in plain.splits(tree):
        place = places[id(split)]
        for child in branches(split):
            if id(child) in returned:
                draw_edge(scene, place, places[id(child)])
        if id(split) in returned:
            draw_question(scene, *place, question(split))
        elif (split.feature, split.threshold) in chosen:
            draw_question(scene, *place, question(split), stroke_dasharray="4 3")
    for leaf in plain.leaves(tree):
        if id(leaf) in returned:
            x, y = places[id(leaf)]
            scene.box(x - 27, y - 15, 54, 30, stroke=FAINT)
            scene.guests(leaf.y.tolist(), x, y, 23)


def sentence(moment: Moment) -> str:
    line = source_of_grow()[moment.line]
    *waiting, number = moment.calls
    name, call = f"Call {number}", moment.calls[number]
    if moment.event == "call":
        answer = "yes" if "left" in line else "no"
        before = "" if answer == "yes" else "has its left child, so it "
        return (
            f"Call {waiting[-1]} {before}starts call {number} on the {len(call['y'])} "
            f"rows that say {answer}, and waits."
        )
    if moment.event == "line":
        best = f"{FEATURES[call['j']]} ≤ {call['t']:.4g}"
        return f"{name} has mixed rows, and finds that the best split is {best}."
    if "Leaf" in line:
        return f"{name} has only {call['y'][0]} rows, so it returns a leaf."
    end = "a small tree" if waiting else "the finished tree"
    return f"{name} now has both of its children, and returns {end}."


def steps() -> Iterator[Step]:
    chapter = definitions("02-from-scratch")
    moments, tree = watch(chapter.grow, chapter.SIX_GUESTS, chapter.SIX_SPECIES)
    for moment in moments:
        scene = Scene(LOWER + 144)
        draw_code(scene, moment.line)
        draw_calls(scene, moment)
        draw_built(scene, tree, moment)
        yield Step(scene, sentence(moment))


@figure
def recursion() -> dict[str, Any]:
    return stepper(
        "How does a function that calls itself build a tree?",
        "The code of grow, with its active line marked. Below it are the calls that "
        "are open, each with its guests, and the tree that they are building.",
        steps(),
    )
