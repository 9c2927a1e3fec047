"""Grow one tree, or a batch of them, a depth at a time."""

from itertools import count
from typing import NamedTuple

import numpy as np

from .criteria import TIE, Settings
from .cuts import MISSING, Choice
from .features import Features
from .nodes import Nodes, radix_sort
from .routing import pair_key
from .runs import Array
from .sampling import child_seeds
from .scan import choose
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


# Turn each node's cut, which is between ranks, into a question about values.


class Division(NamedTuple):
    goes_right: Array  # (entries,)
    questions: dict[str, Array]  # (nodes,) arrays, named as the fields of a Tree are
    subsets: Array  # the categories that go left, as a Tree lists them


def divide(features: Features, nodes: Nodes, choice: Choice, number: Array) -> Division:
    """Ask each node's question. `number` has the nodes' numbers in the tree."""
    one_line = choice.feature[None]
    [rank] = features.viewed(nodes, one_line, choice.view[None])
    goes_right = rank > nodes.spread(choice.below.astype(rank.dtype))
    if choice.missing_right.any():
        goes_right |= nodes.spread(choice.missing_right > 0) & (rank == MISSING)
    threshold, margin = thresholds(features, choice)

    subsets = np.empty(0, np.int64)
    by_subset = features.is_categorical[choice.feature]
    if by_subset.any():
        threshold[by_subset] = np.nan
        # A subset lists the lighter child, leaving new categories to the heavier.
        goes_right ^= nodes.spread(by_subset & is_left_heavier(nodes, goes_right))
        [rank] = features.ranks(nodes, one_line)  # which are the codes plus one
        is_listed = nodes.spread(by_subset) & (rank != MISSING) & ~goes_right
        listed = pair_key(nodes.spread(number)[is_listed], rank[is_listed] - 1)
        subsets = np.unique(listed)

    questions = {"feature": choice.feature, "threshold": threshold, "margin": margin}
    questions |= way_of_missing(nodes, rank, goes_right)
    return Division(goes_right, questions, subsets)


def thresholds(features: Features, choice: Choice) -> tuple[Array, Array]:
    """The midpoint of each cut, and its distance from the nearest training value."""
    low = features.value(choice.feature, choice.below)
    high = features.value(choice.feature, choice.above)
    middle = low / 2 + high / 2  # their sum could overflow
    threshold = np.where(middle < high, middle, low)  # rounding can push it onto high
    margin = np.minimum(threshold - low, high - threshold)
    threshold[choice.below == MISSING] = -np.inf  # only missing values go left
    return threshold, margin


def is_left_heavier(nodes: Nodes, goes_right: Array) -> Array:
    lead = nodes.total(nodes.weighted(np.where(goes_right, -1.0, 1.0)))
    return lead > TIE * nodes.node_weight


def way_of_missing(nodes: Nodes, rank: Array, goes_right: Array) -> dict[str, Array]:
    """Which nodes have missing values, and which of those send them right."""
    missing = np.flatnonzero(rank == MISSING)
    if not len(missing):
        return {}
    node = nodes.owner_of(missing)
    saw_missing = np.zeros(len(nodes), bool)
    saw_missing[node] = True
    missing_right = np.zeros(len(nodes), bool)
    missing_right[node] = goes_right[missing]
    return {"saw_missing": saw_missing, "missing_right": missing_right}
