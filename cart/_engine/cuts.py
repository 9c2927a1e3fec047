"""The cuts that a search puts forward, and the one that each node takes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .runs import Array

MISSING = 0  # the rank of a missing value
NO_CUT = -1.0  # the relative gain of a node that cannot be cut


class Cuts(NamedTuple):
    """Some cuts. Every field has an element for each."""

    relative_gain: Array
    node: Array
    line: Array
    below: Array  # the highest rank that goes left
    above: Array  # the lowest rank that goes right
    missing_right: Array  # whether rank 0 goes right in spite of that

    @staticmethod
    def joined(parts: Iterable[Cuts]) -> Cuts:
        """The cuts of all the parts, end to end."""
        return Cuts(*(np.concatenate(field) for field in zip(*parts, strict=True)))


class Choice(NamedTuple):
    """The best cut of each node."""

    relative_gain: Array
    feature: Array
    view: Array
    below: Array
    above: Array
    missing_right: Array

    @staticmethod
    def blank(n_nodes: int) -> Choice:
        """No cut for any node."""
        other_fields = np.zeros((len(Choice._fields) - 1, n_nodes), np.intp)
        return Choice(np.full(n_nodes, NO_CUT), *other_fields)

    @property
    def has_cut(self) -> Array:
        return self.relative_gain >= 0

    def part(self, where: Array) -> Choice:
        return Choice(*(field[where] for field in self))

    def fill(self, where: Array, part: Choice) -> None:
        for mine, theirs in zip(self, part, strict=True):
            mine[where] = theirs
