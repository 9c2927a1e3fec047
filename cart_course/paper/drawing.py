"""Tables and small trees, as HTML for a sheet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..drawing.scene import INK, PAPER, Scene, across


@dataclass
class Node:
    lines: list[str] = field(default_factory=list)
    children: list[Node] = field(default_factory=list)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list[Node]:
        return [node for node in self.walk() if not node.children]

    def depth(self) -> int:
        return max((1 + child.depth() for child in self.children), default=0)


def table(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> str:
    def row(tag: str, cells: Iterable[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

    return f"<table>{row('th', header)}{''.join(row('td', r) for r in rows)}</table>"


def diagram(root: Node) -> str:
    drop = 52  # from one depth to the next
    scene = Scene(drop * root.depth() + 36)
    column = scene.width / len(root.leaves())
    x = {id(n): column * place for n, place in across(root, lambda n: n.children)}

    def draw(node: Node, y: int) -> None:
        here, width = x[id(node)], 8 + 6.6 * max(map(len, node.lines))
        scene.box(here - width / 2, y, width, 32, rx=4, fill=PAPER, stroke=INK)
        for i, line in enumerate(node.lines):
            scene.text(here, y + 26 - 6 * len(node.lines) + 13 * i, line, size=11)
        for child in node.children:
            edge = [(here, y + 32), (x[id(child)], y + drop)]
            scene.line(edge, stroke=INK, stroke_width=1)
            draw(child, y + drop)

    draw(root, 2)
    return scene.svg()
