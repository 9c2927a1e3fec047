"""Sort the entries of many nodes at once, by node and then by rank.

NumPy's quicksort would save about a tenth on some CPUs, but is several times slower
on others, such as AMD's Zen 4. A radix sort takes about as long on all of them.
"""

import numpy as np

from .nodes import Array, Nodes


def sort_within_nodes(rank: Array, nodes: Nodes, n_ranks: int) -> Array:
    """The order that sorts each line of ranks, by node and then by rank."""
    top = len(nodes) * n_ranks
    node_key = np.arange(0, top, n_ranks, dtype=np.min_scalar_type(top))
    key = rank + nodes.spread(node_key)
    return radix_sort(key, top)


def radix_sort(key: Array, top: int) -> Array:
    """Cut keys below `top` into 16-bit pieces, which NumPy sorts by counting."""
    pieces = [
        (key >> bit).astype(np.uint8 if top >> bit < 256 else np.uint16)
        for bit in range(0, top.bit_length(), 16)
    ]
    return np.lexsort(pieces)


def in_order(values: Array, order: Array) -> Array:
    """Each line of values in that line's order, all as one flat array."""
    line_start = np.arange(0, values.size, values.shape[1])[:, None]
    return values.take(order + line_start, mode="wrap").ravel()
