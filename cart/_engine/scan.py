"""Choose the best cut of many nodes together."""

from collections.abc import Iterator

import numpy as np

from . import bins
from .binned_search import best_cuts
from .criteria import TIE
from .cuts import Choice, Cuts
from .features import Features
from .nodes import Array, Nodes
from .settings import Settings
from .sorted_search import SortedSearch
from .tally import Tally

GROUP = 1 << 16  # entries to scan together
BLOCK = 1 << 18  # items to score at a time: enough to repay the cost of NumPy's calls
CELLS_PER_ITEM = 16  # a table of ranks with more cells than this loses to a sort
BINS_PER_ITEM = 0.6  # with more bins than this, pooling does not pay


def search(
    features: Features, tally: Tally, feature: Array, view: Array
) -> Iterator[Cuts]:
    """The best cuts of a few lines at a time, by whichever search suits them."""
    nodes, sorted_search = tally.nodes, None
    step = max(1, BLOCK // len(nodes.rows))
    for first in range(0, len(feature), step):
        block = feature[first : first + step]
        rank = features.viewed(nodes, block, view[first : first + step, None])
        n_ranks = features.n_ranks[block] + np.zeros_like(nodes.size)
        top, has_missing = int(n_ranks.max()), features.has_missing[block].any()
        fits_table = n_ranks.sum(dtype=float) <= CELLS_PER_ITEM * rank.size
        few_bins = np.minimum(n_ranks, nodes.size).sum() <= BINS_PER_ITEM * rank.size
        is_simple = tally.has_residuals and tally.min_weight is None and not has_missing
        if is_simple and not (fits_table and few_bins):
            sorted_search = sorted_search or SortedSearch(tally)
            cuts = sorted_search.best_cuts(rank, top, features.has_ties[block].any())
        elif fits_table and (few_bins or tally.has_residuals):
            cuts = best_cuts(bins.by_table(rank, nodes, n_ranks), tally)
        else:
            cuts = best_cuts(bins.by_sorting(rank, tally, top), tally)
        yield cuts._replace(line=first + cuts.line)


def scan(features: Features, nodes: Nodes, drawn: Array, settings: Settings) -> Choice:
    """Try every cut of the drawn features: (drawn, nodes), or (drawn, 1) for all."""
    choice = Choice(np.full(len(nodes), -1.0), *np.zeros((5, len(nodes)), np.intp))
    for where, group in nodes.groups(GROUP):
        mine = drawn[:, where] if drawn.shape[1] > 1 else drawn
        place, view = features.views(mine)
        found = search(features, Tally(group, settings), mine[place], view)
        cuts = Cuts(*map(np.concatenate, zip(*found, strict=True)))
        best = np.zeros(len(group))
        np.maximum.at(best, cuts.node, cuts.share)

        # Of cuts tied for best: the first feature drawn, then the lowest threshold.
        tied = np.flatnonzero(cuts.share >= best[cuts.node] - TIE)
        if view.any() or cuts.missing_right.any():  # or they are listed so already
            tied = tied[np.lexsort((cuts.below[tied], place[cuts.line[tied]]))]
        first_tied = np.full(len(group), len(tied))
        np.minimum.at(first_tied, cuts.node[tied], np.arange(len(tied)))
        won = tied[first_tied[first_tied < len(tied)]]

        share, node, line, *sides = (field[won] for field in cuts)
        feature = mine[place[line], node if mine.shape[1] > 1 else 0]
        chosen = Choice(share * (share > TIE), feature, view[line], *sides)
        choice.fill(where.start + node, chosen)
    return choice
