"""Grow one tree, or a batch of them, a depth at a time."""

from itertools import count

import numpy as np

from .choose import choose
from .criteria import TIE
from .divide import divide
from .features import Features
from .nodes import Nodes
from .runs import Array
from .sampling import child_seeds
from .settings import Settings
from .sorting import radix_sort
from .tree import Tree

MANY_CLASSES = 32  # with more, the class shares take most of a tree's memory


def grow(
    features: Features, nodes: Nodes, seeds: Array, settings: Settings
) -> list[Tree]:
    """Grow a tree from each of the given nodes."""
    try:
        return grow_by_depth(features, nodes, seeds, settings)
    except MemoryError as error:
        if settings.n_classes <= MANY_CLASSES:
            raise
        raise MemoryError(
            f"There is not enough memory for trees with {settings.n_classes:,} "
            "classes. Each node stores 8 bytes for each class, and a full tree has up "
            "to two nodes for each row. Set min_samples_leaf or max_depth, merge rare "
            "classes, or use fewer rows or trees."
        ) from error


def grow_by_depth(
    features: Features, nodes: Nodes, seeds: Array, settings: Settings
) -> list[Tree]:
    """Split all the nodes of one depth together, until none is left to split.

    Where `plain.grow` calls itself for each child, this goes round its loop once for
    all the children.
    """
    draft = Draft(n_trees=len(nodes))
    number = np.arange(len(nodes))  # of each node of this depth, in the draft
    tree = np.arange(len(nodes))  # that each of those nodes belongs to
    min_size = max(settings.min_samples_split, 2 * settings.min_samples_leaf)
    for depth in count():
        summary = settings.criterion.summarise(nodes, settings.n_classes)
        weight, value, impurity, is_mixed = summary
        draft.note(number, weight=weight, impurity=impurity)
        draft.note_values(number, value)
        draft.note(number, depth=depth, n_rows=nodes.size)
        if depth == 0:
            root_weight = weight
        most_gain = impurity * weight / root_weight[tree]

        may_split = is_mixed & (nodes.size >= min_size)
        if depth >= settings.max_depth or not may_split.any():
            break
        kept = may_split.nonzero()[0]  # positions among this depth's nodes
        nodes = nodes.select(may_split)
        choice = choose(features, nodes, seeds[kept], settings)

        gain_or_tie = (choice.relative_gain + TIE) * most_gain[kept]
        will_split = choice.has_cut & (gain_or_tie >= settings.min_impurity_decrease)
        if not will_split.any():
            break
        kept = kept[will_split]
        nodes = nodes.select(will_split)
        choice = choice.part(will_split)

        division = divide(features, nodes, choice, number[kept])
        left = draft.add_children(tree[kept])
        gain = choice.relative_gain * most_gain[kept]
        draft.note(number[kept], left=left, gain=gain, **division.questions)
        draft.subsets.append(division.subsets)

        # The next depth lists all the left children, and then all the right.
        nodes = nodes.children(division.goes_right)
        seeds = child_seeds(seeds[kept])
        number = np.concatenate([left, left + 1])
        tree = np.tile(tree[kept], 2)
    return draft.trees(n_values=value.shape[1])


class Draft:
    """Notes on the nodes of a batch of trees, kept until their number is known."""

    def __init__(self, n_trees: int) -> None:
        self.n_trees = n_trees
        self.n_nodes = n_trees
        self.owners = [np.arange(n_trees)]  # the tree of each node, depth by depth
        self.notes: list[
            tuple[Array | tuple[Array, Array], dict[str, Array | int]]
        ] = []
        self.subsets: list[Array] = [np.empty(0, np.int64)]

    def note(self, number: Array, **fields: Array | int) -> None:
        """Remember some fields of a Tree, for the nodes with these numbers."""
        self.notes.append((number, fields))

    def note_values(self, number: Array, value: Array) -> None:
        """Remember the nodes' values. Of many classes, most have a share of zero."""
        if value.shape[1] <= MANY_CLASSES:
            self.note(number, value=value)
        else:  # leave the zeros out, or the notes would be as large as the tree
            node, label = value.nonzero()
            self.notes.append(((number[node], label), {"value": value[node, label]}))

    def add_children(self, tree: Array) -> Array:
        """Add two nodes to each of these trees, and return the left ones' numbers."""
        left = self.n_nodes + 2 * np.arange(len(tree))
        self.n_nodes += 2 * len(tree)
        self.owners.append(tree.repeat(2))
        return left

    def trees(self, n_values: int) -> list[Tree]:
        """Write the notes into one array of nodes, and part that into its trees."""
        batch = Tree.blank(self.n_nodes, n_values)
        batch.subsets = np.concatenate(self.subsets)
        for where, fields in self.notes:
            for name, values in fields.items():
                getattr(batch, name)[where] = values
        send_missing_to_heavier_child(batch)
        if self.n_trees == 1:  # which needs no copy
            return [batch]
        owner = np.concatenate(self.owners)
        by_tree = radix_sort(owner, self.n_trees)
        boundaries = np.bincount(owner).cumsum()[:-1]
        return [batch.part(nodes) for nodes in np.split(by_tree, boundaries)]


def send_missing_to_heavier_child(tree: Tree) -> None:
    """Settle the splits that had no missing value to learn from."""
    unsure = np.flatnonzero(tree.is_split & ~tree.saw_missing)
    left = tree.left[unsure]
    lead = tree.weight[left] - tree.weight[left + 1]
    tree.missing_right[unsure] = lead <= TIE * tree.weight[unsure]
