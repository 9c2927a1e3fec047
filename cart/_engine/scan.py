"""Choose the best cut of many nodes together, by whichever search suits them."""

import math
from collections.abc import Iterator

import numpy as np

from . import binned_search
from .criteria import TIE, Settings
from .cuts import Choice, Cuts
from .features import Features
from .nodes import Nodes
from .runs import Array
from .sampling import shuffled_features
from .sorted_search import SortedSearch
from .tally import Tally

# These change only the speed, and never a tree.
GROUP = 1 << 16  # entries to scan together
BLOCK = 1 << 18  # items to score at a time: enough to repay the cost of NumPy's calls
CELLS_PER_ITEM = 16  # a table of ranks with more cells than this loses to a sort
BINS_PER_ITEM = 0.6  # with more bins than this, pooling does not pay


def scan(features: Features, nodes: Nodes, hand: Array, settings: Settings) -> Choice:
    """Try every cut of a hand of features: (drawn, nodes), or (drawn, 1) for all."""
    choice = Choice.blank(len(nodes))
    for where, group in nodes.groups(GROUP):
        own_hand = hand[:, where] if hand.shape[1] > 1 else hand
        node, best = scan_group(features, Tally(group, settings), own_hand)
        choice.fill(where.start + node, best)
    return choice


def scan_group(features: Features, tally: Tally, hand: Array) -> tuple[Array, Choice]:
    """The nodes that can be cut, and the best cut of each."""
    place, view = features.views(hand)  # of each line
    cuts = Cuts.joined(search(features, tally, hand[place], view))
    won = winners(cuts, place, len(tally.nodes), has_views=bool(view.any()))
    node, line = cuts.node[won], cuts.line[won]
    gain = cuts.relative_gain[won]
    column = node if hand.shape[1] > 1 else 0  # 0 if all the nodes share one hand
    return node, Choice(
        relative_gain=np.where(gain > TIE, gain, 0.0),
        feature=hand[place[line], column],
        view=view[line],
        below=cuts.below[won],
        above=cuts.above[won],
        missing_right=cuts.missing_right[won],
    )


def winners(cuts: Cuts, place: Array, n_nodes: int, has_views: bool) -> Array:
    """Each node's best cut. Of ties: the first feature drawn, then the lowest cut."""
    best = np.zeros(n_nodes)
    np.maximum.at(best, cuts.node, cuts.relative_gain)
    tied = np.flatnonzero(cuts.relative_gain >= best[cuts.node] - TIE)
    if has_views or cuts.missing_right.any():  # or they are in that order already
        tied = tied[np.lexsort((cuts.below[tied], place[cuts.line[tied]]))]
    no_cut = len(tied)
    first = np.full(n_nodes, no_cut)
    np.minimum.at(first, cuts.node[tied], np.arange(len(tied)))
    return tied[first[first != no_cut]]


def search(
    features: Features, tally: Tally, feature: Array, view: Array
) -> Iterator[Cuts]:
    """The best cuts of a block of lines at a time. Each line has a feature and view."""
    nodes = tally.nodes
    # A sparse table's rows list fewer cells than all but the smallest hands have.
    if features.sparse and features.sparse.cells_per_row <= len(feature):
        yield binned_search.best_cuts(features.sparse.bins(nodes, feature), tally)
        return
    sorted_search = None
    n_lines = max(1, BLOCK // len(nodes.rows))
    for first in range(0, len(feature), n_lines):
        lines = slice(first, first + n_lines)
        block = feature[lines]
        rank = features.viewed(nodes, block, view[lines, None])
        n_ranks = features.n_ranks[block] + np.zeros_like(nodes.size)  # (lines, nodes)
        most_ranks = int(n_ranks.max())

        fits_table = n_ranks.sum(dtype=float) <= CELLS_PER_ITEM * rank.size
        most_bins = np.minimum(n_ranks, nodes.size).sum()
        has_few_bins = most_bins <= BINS_PER_ITEM * rank.size
        needs_bins = (
            not tally.has_residuals
            or tally.min_weight is not None
            or features.has_missing[block].any()
        )
        if not needs_bins and not (fits_table and has_few_bins):
            sorted_search = sorted_search or SortedSearch(tally)
            has_ties = bool(features.has_ties[block].any())
            cuts = sorted_search.best_cuts(rank, most_ranks, has_ties)
        elif fits_table and (has_few_bins or tally.has_residuals):
            bins = binned_search.bins_by_table(rank, nodes, n_ranks)
            cuts = binned_search.best_cuts(bins, tally)
        else:  # a sort also pools stretches of one class, which saves counting them
            bins = binned_search.bins_by_sorting(rank, tally, most_ranks)
            cuts = binned_search.best_cuts(bins, tally)
        yield cuts._replace(line=first + cuts.line)


# Choose each node's cut, among all the features or among a random hand of them.

SPARE = 1 << 13  # entries that cost about as much to scan as one more call does


def choose(
    features: Features, nodes: Nodes, seeds: Array, settings: Settings
) -> Choice:
    """The best cut of each node. One that its hand cannot cut is dealt another."""
    n_features = len(features.rank)
    if settings.max_features == n_features:
        every_feature = np.arange(n_features)[:, None]
        return scan(features, nodes, every_feature, settings)

    hands = deal_hands(seeds, n_features, settings.max_features)
    choice = scan(features, nodes, hands[0], settings)
    hands = hands[1:]
    while len(hands) and not choice.has_cut.all():
        is_stuck = ~choice.has_cut
        stuck = nodes.select(is_stuck)
        n_tries = 1 + SPARE // len(stuck.rows)  # a few nodes can try several at once
        tried = hands[:n_tries, :, is_stuck]
        choice.fill(is_stuck, first_that_cuts(features, stuck, tried, settings))
        hands = hands[n_tries:]
    return choice


def deal_hands(seeds: Array, n_features: int, n_drawn: int) -> Array:
    """(hands, drawn, nodes) features. The last one fills up a short last hand."""
    n_hands = math.ceil(n_features / n_drawn)
    places = np.minimum(np.arange(n_hands * n_drawn), n_features - 1)
    return shuffled_features(seeds, n_features)[places.reshape(n_hands, n_drawn)]


def first_that_cuts(
    features: Features, nodes: Nodes, hands: Array, settings: Settings
) -> Choice:
    """Scan a copy of the nodes for each hand, and keep each node's first success."""
    side_by_side = np.concatenate(hands, axis=1)
    found = scan(features, nodes.repeated(len(hands)), side_by_side, settings)
    has_cut = found.has_cut.reshape(len(hands), len(nodes))
    first_hand = has_cut.argmax(axis=0)
    return found.part(first_hand * len(nodes) + np.arange(len(nodes)))
