"""The entries' weights and residuals as whole numbers, ready for running sums."""

from functools import cached_property

import numpy as np

from .criteria import TIE, Settings
from .nodes import Nodes
from .runs import Array

# Floats as whole numbers, whose sums are exact.
#
# One running sum crosses many nodes. Rounding would leak a little from each node into
# the next, so that a tree would depend on which others were grown beside it.

FLOAT_BITS = 52  # whole numbers up to this size are exact in a float64,
INT_BITS = 61  # and these leave an int64 room for a sign and for rounding
LEAST_EXPONENT = -1000  # keeps 2**-power from underflowing to zero


def exponent(values: Array) -> Array:
    """For each value, the least e for which it is below 2**e."""
    return np.frexp(values)[1]


def whole_units(values: Array, nodes: Nodes, n_bits: int) -> tuple[Array, Array]:
    """Floats as whole numbers whose sizes add up to about 2**n_bits in each node.

    Also returns the power of two by which each node was multiplied.
    """
    total_size = nodes.total(np.abs(values))
    power = n_bits - exponent(total_size).clip(LEAST_EXPONENT)
    unit = np.ldexp(1.0, -power)
    units = np.rint(values / nodes.spread(unit))
    if n_bits <= FLOAT_BITS:  # NumPy adds up floats faster, so leave them as they are
        return units, power
    return units.astype(np.int64), power


def add_up(cell: Array, values: Array | None, n_cells: int) -> Array:
    """The exact total of the values in each cell, or their number if they are None."""
    if values is None or values.dtype.kind == "f":
        return np.bincount(cell, values, n_cells).astype(float, copy=False)
    totals = np.zeros(n_cells, np.int64)
    np.add.at(totals, cell, values)  # bincount would turn them into floats
    return totals


# The tally itself.

MOST_LIGHT_WEIGHT = 2 ** (FLOAT_BITS // 2)  # its square is still exact in a float64


class Tally:
    """What every search of these nodes needs, whichever feature it looks at.

    Where the impurity is a variance, add up the residuals on the left of a cut. The
    gain is proportional to that sum squared, over n_left * n_right. A node's residuals
    add up to zero, so their running sum restarts by itself.
    """

    residual: Array  # (entries,) only if has_residuals
    perfect: Array  # (nodes,) likewise

    def __init__(self, nodes: Nodes, settings: Settings) -> None:
        self.nodes = nodes
        self.criterion = settings.criterion
        self.n_classes = settings.n_classes
        self.weight, self.node_weight = whole_weights(nodes)

        self.min_rows = settings.min_samples_leaf
        self.min_weight = None  # or (nodes,), in the units of self.weight
        if settings.min_leaf_weight:
            fraction = settings.min_leaf_weight * (1 - TIE) / nodes.node_weight
            self.min_weight = fraction * self.node_weight

        self.has_residuals = self.criterion.is_variance(self.n_classes)
        if self.has_residuals:
            self.residual, self.perfect = self.residuals()

    def residuals(self) -> tuple[Array, Array]:
        """Each entry's residual as a whole number, and each node's perfect score."""
        is_light = self.node_weight.max() < MOST_LIGHT_WEIGHT
        if self.n_classes and is_light:
            return self.counted_residuals()
        return self.rounded_residuals(FLOAT_BITS if is_light else INT_BITS)

    def counted_residuals(self) -> tuple[Array, Array]:
        """With labels 0 and 1, n * (y - mean) = n * y - ones, which is whole."""
        nodes, n = self.nodes, self.node_weight
        ones = nodes.total(nodes.weighted(nodes.y)).astype(float)
        residual = nodes.y * nodes.spread(n) - nodes.spread(ones)
        return nodes.weighted(residual), ones * (n - ones)

    def rounded_residuals(self, n_bits: int) -> tuple[Array, Array]:
        """Centre y, stretch it by a power of two in each node, and round it."""
        nodes, n = self.nodes, self.node_weight
        fraction = (1 if self.weight is None else self.weight) / nodes.spread(n)
        y = nodes.y.astype(float) if self.n_classes else nodes.rescaled_target()
        for _ in range(2):  # the second pass removes the first's rounding error
            y -= nodes.spread(nodes.total(fraction * y))
        residual, power = whole_units(fraction * y, nodes, n_bits)
        # Rounding leaves a remainder. The first entry takes it, so the sum is zero.
        residual[nodes.start] -= nodes.total(residual)
        variance = nodes.total(fraction * y * y)
        stretched_variance = np.ldexp(variance, 2 * power)
        return residual, stretched_variance / n / n

    @cached_property
    def class_weights(self) -> Array:
        """(classes, nodes): the weight of each class in each node."""
        n_nodes = len(self.nodes)
        cell = self.nodes.y * np.intp(n_nodes) + self.nodes.owner
        totals = add_up(cell, self.weight, self.n_classes * n_nodes)
        return totals.reshape(self.n_classes, n_nodes)

    def leaves_enough(self) -> Array:
        """Whether a cut after each position leaves enough rows on both sides."""
        nodes = self.nodes
        if self.min_rows == 1:
            allowed = np.ones(len(nodes.rows), bool)
            allowed[nodes.last] = False
            return allowed
        most_on_left = nodes.spread(nodes.size - self.min_rows)
        return (nodes.n_left >= self.min_rows) & (nodes.n_left <= most_on_left)


def whole_weights(nodes: Nodes) -> tuple[Array | None, Array]:
    """The weights of the entries, or None if all are 1, and those of the nodes."""
    if nodes.weight is None:
        return None, nodes.size.astype(float)
    if nodes.weight.dtype.kind != "f":  # a bootstrap's counts are whole already
        return nodes.weight.astype(float), nodes.node_weight.astype(float)
    units, _ = whole_units(nodes.weight, nodes, INT_BITS)
    units = np.maximum(units, 1)  # however light an entry is, it must not vanish
    return units, nodes.total(units)
