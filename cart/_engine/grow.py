"""Grow one tree, or a batch of them, a depth at a time."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from .criteria import TIE, summarise
from .cuts import Choice
from .features import Features
from .nodes import Array, Nodes
from .sampling import child_seeds, shuffled_features
from .scan import scan
from .settings import Settings
from .sorting import radix_sort
from .tree import Tree, pair_key

Fields = dict[str, Any]  # values for some nodes, by the names that Tree gives them
SPARE = 1 << 13  # entries that cost about as much to scan as one more call does


def roots(y: Array, weights: Sequence[Array | None]) -> Nodes:
    """One root for each tree's row weights. A row of weight 0 is left out."""
    rows = [np.arange(len(y)) if w is None else w.nonzero()[0] for w in weights]
    kept = [w[r] for w, r in zip(weights, rows, strict=True) if w is not None]
    size, all_rows = np.array([len(r) for r in rows]), np.concatenate(rows)
    return Nodes(size, all_rows, y[all_rows], np.concatenate(kept) if kept else None)


def choose(
    features: Features, nodes: Nodes, seeds: Array, settings: Settings
) -> Choice:
    """The best cut of each node, among all features or its own random draw."""
    n_features, n_drawn = len(features.rank), settings.max_features
    if n_drawn == n_features:
        return scan(features, nodes, np.arange(n_features)[:, None], settings)
    # (hands, drawn, nodes), where the last feature fills up the last hand.
    places = np.arange(-(-n_features // n_drawn) * n_drawn).clip(max=n_features - 1)
    hands = shuffled_features(seeds, n_features)[places.reshape(-1, n_drawn)]
    choice, n_used = scan(features, nodes, hands[0], settings), 1
    # A node that cannot be cut takes its next hand. A few can try several at once.
    while n_used < len(hands) and (stuck := choice.share < 0).any():
        few = nodes.select(stuck)
        mine = hands[n_used : n_used + 1 + SPARE // len(few.rows), :, stuck]
        found = scan(features, few.repeated(len(mine)), np.hstack([*mine]), settings)
        hand = (found.share.reshape(len(mine), -1) >= 0).argmax(axis=0)
        choice.fill(stuck, found.part(hand * len(few) + np.arange(len(few))))
        n_used += len(mine)
    return choice


def divide(
    features: Features, nodes: Nodes, choice: Choice, number: Array
) -> tuple[Array, Fields, Array]:
    """Turn the cuts of some numbered nodes into questions.

    Returns which entries go right, the questions' Tree fields, and their subsets.
    """
    rank = features.viewed(nodes, choice.feature[None], choice.view[None])[0]
    goes_right = rank > nodes.spread(choice.below.astype(rank.dtype))
    if choice.missing_right.any():
        goes_right |= nodes.spread(choice.missing_right > 0) & (rank == 0)
    a, b = (features.value(choice.feature, r) for r in (choice.below, choice.above))
    threshold = np.where(a / 2 + b / 2 < b, a / 2 + b / 2, a)
    margin = np.minimum(threshold - a, b - threshold)
    threshold[choice.below == 0] = -np.inf
    question = {"feature": choice.feature, "threshold": threshold, "margin": margin}

    subsets = np.empty(0, np.int64)
    if (by_subset := features.is_categorical[choice.feature]).any():
        threshold[by_subset] = np.nan
        # A subset lists the lighter child, leaving new categories to the heavier.
        lead = nodes.total(nodes.weighted(np.where(goes_right, -1.0, 1.0)))
        goes_right ^= nodes.spread(by_subset & (lead > TIE * nodes.node_weight))
        rank = features.ranks(nodes, choice.feature[None])[0]
        listed = nodes.spread(by_subset) & (rank > 0) & ~goes_right
        subsets = np.unique(pair_key(nodes.spread(number)[listed], rank[listed] - 1))
    if len(missing := np.flatnonzero(rank == 0)):
        side = np.full(len(nodes), -1)
        side[nodes.start.searchsorted(missing, "right") - 1] = goes_right[missing]
        question |= {"saw_missing": side >= 0, "missing_right": side == 1}
    return goes_right, question, subsets


def grow(
    features: Features, nodes: Nodes, seeds: Array, settings: Settings
) -> list[Tree]:
    """Grow a tree from each of the given nodes."""
    notes: list[tuple[Array, Fields]] = []  # what is learned of the numbered nodes
    number = tree = np.arange(len(nodes))  # each open node's number, and its tree
    n_nodes, subsets = len(nodes), [np.empty(0, np.int64)]
    min_size = max(settings.min_samples_split, 2 * settings.min_samples_leaf)
    for depth in count():
        weight, value, impurity, is_mixed = summarise(nodes, settings.criterion)
        summary = {"weight": weight, "value": value, "impurity": impurity}
        notes.append((number, dict(summary, tree=tree, depth=depth, n_rows=nodes.size)))
        stake = impurity * weight / notes[0][1]["weight"][tree]

        is_open = is_mixed & (nodes.size >= min_size)
        if depth >= settings.max_depth or not is_open.any():
            break
        nodes, at = nodes.select(is_open), is_open.nonzero()[0]
        choice = choose(features, nodes, seeds[at], settings)
        pays = choice.share >= 0
        pays &= (choice.share + TIE) * stake[at] >= settings.min_impurity_decrease
        if not pays.any():
            break
        nodes, at, choice = nodes.select(pays), at[pays], choice.part(pays)

        goes_right, question, listed = divide(features, nodes, choice, number[at])
        left = n_nodes + 2 * np.arange(len(nodes))
        question |= {"left": left, "gain": choice.share * stake[at]}
        notes.append((number[at], question))
        subsets.append(listed)
        nodes, seeds = nodes.children(goes_right), child_seeds(seeds[at])
        number, tree = np.concatenate([left, left + 1]), np.tile(tree[at], 2)
        n_nodes += len(nodes)
    return assemble(Tree.blank(n_nodes, value.shape[1]), notes, np.concatenate(subsets))


def assemble(
    batch: Tree, notes: list[tuple[Array, Fields]], subsets: Array
) -> list[Tree]:
    """Write the notes into a blank batch of nodes, and part it into its trees."""
    owner, batch.subsets = np.empty(len(batch.left), np.intp), subsets
    for number, fields in notes:
        for name, values in fields.items():
            (owner if name == "tree" else getattr(batch, name))[number] = values
    # With no missing value to learn from, follow the heavier child.
    unsure = (batch.is_split & ~batch.saw_missing).nonzero()[0]
    lead = batch.weight[batch.left[unsure]] - batch.weight[batch.left[unsure] + 1]
    batch.missing_right[unsure] = lead <= TIE * batch.weight[unsure]
    if not owner.any():  # one tree needs no copy
        return [batch]
    by_tree = radix_sort(owner, int(owner.max()) + 1)
    return [*map(batch.part, np.split(by_tree, np.bincount(owner).cumsum()[:-1]))]
