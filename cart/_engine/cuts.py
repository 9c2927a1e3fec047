"""The cuts that a search puts forward, and the one that each node takes."""

from typing import NamedTuple

from .nodes import Array


class Cuts(NamedTuple):
    """Some cuts, each between two ranks of one view of a feature, in one node."""

    share: Array  # of the node's impurity that the cut removes
    node: Array
    line: Array  # which line of the ranks that were searched
    below: Array  # the ranks on either side
    above: Array
    missing_right: Array


class Choice(NamedTuple):
    """The best cut of each node. Its share is -1 if the node cannot be cut."""

    share: Array
    feature: Array
    view: Array
    below: Array
    above: Array
    missing_right: Array

    def part(self, where: Array) -> "Choice":
        return Choice(*(field[where] for field in self))

    def fill(self, where: Array, part: "Choice") -> None:
        for mine, theirs in zip(self, part, strict=True):
            mine[where] = theirs
