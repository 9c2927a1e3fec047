"""The entries' weights and targets as whole numbers, ready for running sums.

Sums of whole numbers are exact, so one running sum can cross many nodes and leak
nothing from one to the next. Small ones are held as floats, which is quicker.
"""

from functools import cached_property

import numpy as np

from .criteria import TIE, rescaled_target
from .nodes import Array, Nodes
from .settings import Settings


def whole_units(values: Array, nodes: Nodes, n_bits: int) -> tuple[Array, Array]:
    """Floats as whole numbers whose sizes add up to about 2**n_bits in each node.

    Also returns the power of two by which each node was multiplied.
    """
    power = n_bits - np.frexp(nodes.total(np.abs(values)))[1].clip(-1000)
    units = np.rint(values / nodes.spread(np.ldexp(1.0, -power)))
    return units if n_bits < 53 else units.astype(np.int64), power


def add_up(cell: Array, values: Array | None, n_cells: int) -> Array:
    """The exact total of the values in each cell, or their number if they are None."""
    if values is None or values.dtype.kind == "f":
        return np.bincount(cell, values, n_cells).astype(float, copy=False)
    totals = np.zeros(n_cells, np.int64)
    np.add.at(totals, cell, values)
    return totals


class Tally:
    """What every search of these nodes needs, whichever feature it looks at.

    For a numeric target, or the Gini impurity of two classes, measure each row from
    its node's mean, and add up these residuals on the left of a cut. The gain is
    proportional to that sum squared, over n_left * n_right. A node's residuals add
    up to zero, so their running sum restarts by itself.
    """

    residual: Array  # (entries,)
    perfect: Array  # (nodes,) the score of a cut with two pure children

    def __init__(self, nodes: Nodes, settings: Settings) -> None:
        self.nodes, self.criterion = nodes, settings.criterion
        self.weight, self.node_weight = None, nodes.node_weight * 1.0
        if nodes.weight is not None and nodes.weight.dtype.kind == "f":
            self.weight = np.maximum(whole_units(nodes.weight, nodes, 61)[0], 1)
            self.node_weight = nodes.total(self.weight)
        elif nodes.weight is not None:
            self.weight = nodes.weight * 1.0

        self.min_rows, self.min_weight = settings.min_samples_leaf, None
        if settings.min_leaf_weight:
            share = settings.min_leaf_weight * (1 - TIE) / nodes.node_weight
            self.min_weight = share * self.node_weight
        self.has_residuals = settings.criterion.name != "entropy"
        self.has_residuals &= settings.criterion.n_classes <= 2
        if self.has_residuals:
            self.residual, self.perfect = self.residuals()

    def residuals(self) -> tuple[Array, Array]:
        nodes, weight, total = self.nodes, self.weight, self.node_weight
        is_light = total.max() < 2**26
        if self.criterion.n_classes and is_light:
            # Multiplied by the node's weight, these residuals are whole already.
            ones = nodes.total(nodes.weighted(nodes.y)) * 1.0
            residual = nodes.y * nodes.spread(total) - nodes.spread(ones)
            return nodes.weighted(residual), ones * (total - ones)
        share = (1 if weight is None else weight) / nodes.spread(total)
        y = nodes.y * 1.0 if self.criterion.n_classes else rescaled_target(nodes)
        for _ in range(2):  # the second pass removes the first's rounding error
            y -= nodes.spread(nodes.total(share * y))
        residual, power = whole_units(share * y, nodes, 52 if is_light else 61)
        residual[nodes.start] -= nodes.total(residual)
        return residual, np.ldexp(nodes.total(share * y * y), 2 * power) / total / total

    @cached_property
    def class_weights(self) -> Array:
        """(classes, nodes): the weight of each class in each node."""
        n_classes, n_nodes = self.criterion.n_classes, len(self.nodes)
        cell = self.nodes.y * np.intp(n_nodes) + self.nodes.owner
        return add_up(cell, self.weight, n_classes * n_nodes).reshape(n_classes, -1)

    def leaves_enough(self) -> Array:
        """Whether a cut after each position leaves enough rows on both sides."""
        nodes = self.nodes
        if self.min_rows == 1:
            allowed = np.ones(len(nodes.rows), bool)
            allowed[nodes.start + nodes.size - 1] = False
            return allowed
        most = nodes.spread(nodes.size - self.min_rows)
        return (nodes.n_left >= self.min_rows) & (nodes.n_left <= most)
