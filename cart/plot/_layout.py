"""Where each node of a tree diagram goes. Lengths are in points, and y runs down.

A tree that is narrow enough is drawn from the top down. A wider one becomes an
indented outline, which grows in height and so stays legible on a small screen.
"""

import textwrap
from dataclasses import dataclass

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from .._words.rules import Rules

FONT, SMALL, LINE = 10.5, 9.5, 12.5
PAD, BAR = 3.5, 7.0
MAX_WIDTH, OUTLINE_WIDTH, INDENT = 505.0, 400.0, 17.0


@dataclass
class Box:
    lines: list[str]  # the question, or the answer
    note: str  # the training rows
    children: list[int]  # those that are drawn
    x: float = 0  # the top left corner
    y: float = 0
    width: float = 0
    height: float = 0


def text_width(text: str, size: float, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    width = text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
    return 1.06 * width  # snapped to pixels, text can come out a little wider


def wrap(text: str, n_characters: int) -> list[str]:
    """Nothing is cut off, since two long names may differ only at the end."""
    return textwrap.wrap(text, n_characters) or [""]


def box_for(rules: Rules, node: int, children: list[int], n_characters: int) -> Box:
    counts = None if rules.classes is None else rules.counts(node)
    if counts is not None and len(counts) <= 4:
        note = ":".join(f"{count:.0f}" for count in counts)
    else:
        note = rules.size(node)
    if not children:
        more = " …" if rules.children(node) else ""
        return Box(wrap(rules.answer(node) + more, n_characters), note, children)
    name, condition = (
        rules.column(node).name,
        rules.condition(node, "≤", max_categories=4),
    )
    if len(whole := f"{name} {condition}") <= n_characters:
        return Box(wrap(whole, n_characters), note, children)
    name_width = n_characters if " " in name else max(n_characters, 20)
    return Box(
        wrap(name, name_width) + wrap(condition, n_characters + 2), note, children
    )


def top_down(rules: Rules, nodes: dict[int, list[int]]) -> dict[int, Box]:
    """Centre each parent over its children, as close as their subtrees allow."""
    depth = rules.nodes.compute_node_depths() - 1
    boxes = {n: box_for(rules, n, children, 14) for n, children in nodes.items()}
    # For each subtree, its (leftmost, rightmost) reach at each depth below its root.
    reach: dict[int, list[tuple[float, float]]] = {}
    half_gap: dict[int, float] = {}
    for node in reversed(nodes):
        box = boxes[node]
        widths = [text_width(line, FONT, not box.children) for line in box.lines]
        box.width = max(*widths, text_width(box.note, SMALL), 34) + 2 * PAD
        box.height = LINE * (len(box.lines) + 1) + BAR + 3 * PAD
        reach[node] = [(-box.width / 2, box.width / 2)]
        if box.children:
            yes, no = (reach[child] for child in box.children)
            gap = max(a[1] - b[0] for a, b in zip(yes, no, strict=False)) + 5
            half = half_gap[node] = max(gap / 2, 26)
            for level in range(max(len(yes), len(no))):
                ends = [e - half for pair in yes[level : level + 1] for e in pair]
                ends += [e + half for pair in no[level : level + 1] for e in pair]
                reach[node].append((min(ends), max(ends)))

    row_height = np.zeros(depth.max() + 1)
    np.maximum.at(
        row_height, depth[list(boxes)], [b.height + 27 for b in boxes.values()]
    )
    centre = {0: -min(low for low, _ in reach[0])}
    for node, box in boxes.items():
        box.x, box.y = centre[node] - box.width / 2, row_height[: depth[node]].sum()
        for child, side in zip(box.children, (-1, 1), strict=False):
            centre[child] = centre[node] + side * half_gap[node]
    return boxes


def outline(rules: Rules, nodes: dict[int, list[int]]) -> dict[int, Box]:
    """One row for each node, indented by its depth, with the bars in a column."""
    depth = rules.nodes.compute_node_depths() - 1
    boxes, y = {}, 0.0
    for node, children in nodes.items():
        x = INDENT * depth[node] + (23 if node else 0)
        n_characters = int(max(OUTLINE_WIDTH - 125 - x, 130) / 6)
        box = boxes[node] = box_for(rules, node, children, n_characters)
        box.x, box.y, box.height = x, y, LINE * len(box.lines) + 2 * PAD
        widths = [text_width(line, FONT, not children) for line in box.lines]
        box.width = max(widths) + 2 * PAD
        y += box.height + 3
    return boxes
