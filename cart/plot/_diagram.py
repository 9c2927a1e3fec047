"""The tree diagram."""

import base64
import io
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch, Rectangle
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from .._words import Rules
from ._style import FAINT, INK, MOST_KEYS, MUTED, colour, key_names, marker, styled

# Where each node of a tree diagram goes. Lengths are in points, and y runs down.
#
# A tree that is narrow enough is drawn from the top down. A wider one becomes an
# indented outline, which grows in height and so stays legible on a small screen.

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


# The drawing, in Matplotlib.

MOST_NODES = 40  # shown unless the caller gives a depth
MOST_LINES = 10  # in a box, before the tree becomes an outline


class Label(Text):
    """Text sized in data units, so that it fits its box in axes of any size."""

    def __init__(self, x: float, y: float, text: str, size: float, **look: Any) -> None:
        super().__init__(x, y, text, size=size, parse_math=False, va="center", **look)
        self.natural_size = size
        self.set_in_layout(False)

    def fit(self) -> None:
        (a, _), (b, _) = self.get_transform().transform([(0, 0), (1, 0)])
        assert self.figure is not None
        self.set_fontsize(max(1, self.natural_size * (b - a) * 72 / self.figure.dpi))

    def draw(self, renderer: RendererBase) -> None:
        self.fit()
        super().draw(renderer)

    def get_window_extent(self, *args: Any, **kwargs: Any) -> Bbox:
        self.fit()
        return super().get_window_extent(*args, **kwargs)


class Diagram:
    def __init__(self, rules: Rules, max_depth: int | None) -> None:
        depth = rules.nodes.compute_node_depths() - 1
        if max_depth is None:
            max_depth = min(
                8, int((np.bincount(depth).cumsum() <= MOST_NODES).sum()) - 1
            )
        nodes = rules.walk(max_depth)
        self.rules, self.boxes = rules, top_down(rules, nodes)
        n_lines = max(len(box.lines) for box in self.boxes.values())
        self.is_outline = self.reach() > MAX_WIDTH or n_lines > MOST_LINES
        if self.is_outline:
            self.boxes = outline(rules, nodes)
            self.bar_x = self.reach() + 8
            notes = [text_width(box.note, SMALL) for box in self.boxes.values()]
            self.width = self.bar_x + 56 + max(notes)
        else:
            self.width = max(self.reach(), 250)
            shift = (self.width - self.reach()) / 2
            for box in self.boxes.values():
                box.x += shift
        self.height = max(box.y + box.height for box in self.boxes.values()) + 4
        self.key = self.place_key()
        self.footer = ""
        if depth.max() > max_depth:
            self.footer = (
                f"Showing the top {max_depth} of {depth.max():,} levels of splits."
            )
            self.height += 18

    def reach(self) -> float:
        return max(box.x + box.width for box in self.boxes.values())

    def place_key(self) -> list[tuple[float, float, list[str]]]:
        """A place for each class's name, in centred rows under the tree."""
        if self.rules.classes is None:
            return []
        rows: list[list[tuple[list[str], float]]] = [[]]
        for label in key_names(self.rules.classes):
            name = wrap(label, int(self.width / 8))
            width = max(text_width(line, FONT) for line in name) + 26
            if rows[-1] and sum(w for _, w in rows[-1]) + width > self.width:
                rows.append([])
            rows[-1].append((name, width))
        key = []
        for row in rows:
            x = (self.width - sum(w for _, w in row)) / 2 + 10
            self.height += 18
            for name, width in row:
                key.append((x, self.height - 7, name))
                x += width
            self.height += LINE * (max(len(name) for name, _ in row) - 1)
        return key

    @property
    def inches(self) -> tuple[float, float]:
        return (self.width + 8) / 72, (self.height + 8) / 72

    def draw(self, ax: Axes) -> Axes:
        self.ax = ax
        ax.set(xlim=(-4, self.width + 4), ylim=(self.height + 4, -4), aspect="equal")
        ax.set_axis_off()
        for node, box in self.boxes.items():
            self.draw_node(node, box)
            for child, reply in zip(box.children, ("yes", "no"), strict=False):
                self.draw_edge(node, self.boxes[child], reply)
        for i, (x, y, name) in enumerate(self.key):
            if i < MOST_KEYS:
                ax.plot(x, y, marker(i), color=colour(i), ms=7)
            for j, line in enumerate(name):
                self.write(x + 8, y + j * LINE, line, FONT)
        if self.footer:
            self.write(
                self.width / 2, self.height - 6, self.footer, SMALL, MUTED, ha="center"
            )
        return ax

    def write(
        self, x: float, y: float, text: str, size: float, ink: str = INK, **look: Any
    ) -> None:
        self.ax.add_artist(Label(x, y, text, size, color=ink, clip_on=False, **look))

    def draw_node(self, node: int, box: Box) -> None:
        tint = colour(int(self.rules.nodes.value[node].argmax()))
        frame = FancyBboxPatch(
            (box.x, box.y), box.width, box.height, "round,pad=0,rounding_size=4", lw=1
        )
        frame.set(fc=to_rgba(tint, 0.14), ec=tint)
        if box.children:
            frame.set(fc="white", ec=MUTED)
        self.ax.add_patch(frame)
        middle, y = box.x + box.width / 2, box.y + PAD
        weight = "normal" if box.children else "bold"
        for line in box.lines:
            self.write(middle, y + LINE / 2, line, FONT, ha="center", weight=weight)
            y += LINE
        if self.is_outline:
            y = box.y + box.height / 2
            self.draw_bar(node, self.bar_x, y - BAR / 2, 50)
            self.write(self.bar_x + 56, y, box.note, SMALL, MUTED)
        else:
            self.draw_bar(node, box.x + PAD, y + 2, box.width - 2 * PAD)
            self.write(
                middle, y + BAR + 4 + LINE / 2, box.note, SMALL, MUTED, ha="center"
            )

    def draw_bar(self, node: int, x: float, y: float, width: float) -> None:
        """The class mix, or where the node's mean lies among the nodes shown."""
        value = self.rules.nodes.value[:, 0]
        parts = [(share, colour(i)) for i, share in enumerate(value[node]) if share]
        if self.rules.classes is None:
            means = value[list(self.boxes), 0]
            share = (value[node, 0] - means.min()) / (np.ptp(means) or 1)
            parts = [(0.04 + 0.96 * share, colour(0)), (0.96 * (1 - share), FAINT)]
        for share, fill in parts:
            self.ax.add_patch(Rectangle((x, y), share * width, BAR, fc=fill, lw=0))
            x += share * width

    def draw_edge(self, node: int, child: Box, reply: str) -> None:
        parent = self.boxes[node]
        if self.is_outline:
            x = child.x - 23 - INDENT / 2
            top = parent.y + (parent.height / 2 + 7 if node else parent.height)
            y = child.y + child.height / 2
            path = [x, x, x + 5], [top, y, y]
            self.write(child.x - 4, y, reply, SMALL, MUTED, ha="right")
        else:
            x, to = parent.x + parent.width / 2, child.x + child.width / 2
            y = child.y - 18
            path = [x, x, to, to], [parent.y + parent.height, y, y, child.y]
            side, align = (4, "left") if reply == "yes" else (-4, "right")
            self.write(to + side, y + 8, reply, SMALL, MUTED, ha=align)
        self.ax.plot(*path, color=MUTED, lw=1, zorder=0)


@styled
def tree(
    model: Any,
    ax: Axes | None = None,
    *,
    feature_names: Sequence[str] | None = None,
    max_depth: int | None = None,
) -> Axes:
    """Draw a fitted tree, or one from `cart.plain`.

    Each node has a bar of its class mix and, for a few classes, their counts in
    the order of the key. In regression the bar's length follows the node's mean.
    A wide tree is drawn as an outline. Of a large tree, only the top is drawn,
    and the figure says so; `max_depth` sets how much.
    """
    diagram = Diagram(Rules.of(model, feature_names), max_depth)
    if ax is None:
        ax = plt.figure(figsize=diagram.inches, layout="none").add_axes((0, 0, 1, 1))
    return diagram.draw(ax)


def png(model: Any) -> tuple[str, int]:
    """The diagram in base 64, at twice its width on screen, and that width."""
    diagram, file = Diagram(Rules.of(model), None), io.BytesIO()
    figure = Figure(diagram.inches, facecolor="white")
    figure.set_layout_engine("none")
    diagram.draw(figure.add_axes((0, 0, 1, 1)))
    figure.savefig(file, format="png", dpi=200)
    return base64.b64encode(file.getvalue()).decode(), round(100 * diagram.inches[0])
