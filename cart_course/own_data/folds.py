"""Folds that keep related rows together, and that test on later rows.

They need no library's random numbers, so that the playground can make the same ones.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from cart.plain import Array

N_FOLDS = 5
STARTS = [0.8, 0.6, 0.4]  # of the blocks of time that are tested, as shares of the rows
FEWEST_TO_TRAIN = 10
Fold = tuple[Array, Array]  # the positions of the rows to train on, and to test on


def scrambled(numbers: Array, seed: int) -> Array:
    """A number that looks random, for each of these."""
    bits = (numbers + 1 + seed * 0x9E3779B9 % 2**32).astype(np.uint32)
    bits = (bits ^ (bits >> 16)) * np.uint32(0x85EBCA6B)
    bits = (bits ^ (bits >> 13)) * np.uint32(0xC2B2AE35)
    return bits ^ (bits >> 16)


def joined(first_copy: Array, group: Array) -> Array:
    """Units of rows that share a group, or are copies. A group of -1 is none."""
    rows = np.arange(len(group))
    _, first, inverse = np.unique(group, return_index=True, return_inverse=True)
    first_of_group = np.where(group >= 0, first[inverse], rows)
    links = np.tile(rows, 2), np.concatenate([first_copy, first_of_group])
    graph = coo_matrix((np.ones(2 * len(rows)), links), (len(rows), len(rows)))
    return connected_components(graph, directed=False)[1]


@dataclass(frozen=True)
class Scheme:
    """How some rows are related. Each array has an entry for each row."""

    unit: Array  # rows of one unit are never on both sides of a fold
    label: Array  # the classes, which are spread evenly over the folds
    time: Array | None = None  # ranks, with -1 for a blank
    has_groups: bool = False
    seed: int = 0

    def of_rows(self, rows: Array) -> "Scheme":
        time = None if self.time is None else self.time[rows]
        return Scheme(
            self.unit[rows], self.label[rows], time, self.has_groups, self.seed
        )

    def shuffled(self) -> "Scheme":
        """What one gets by ignoring how the rows are related."""
        return Scheme(np.arange(len(self.unit)), self.label, seed=self.seed)

    def dealt(self) -> Array:
        """Each row's fold. A unit goes to the fold that has the least of its class."""
        _, first, unit, size = np.unique(self.unit, True, True, True)
        in_turn = np.lexsort((first, scrambled(first, self.seed), -size))
        label, fold = self.label[first].tolist(), np.zeros(len(first), int)
        of_class = [[0] * N_FOLDS for _ in range(max(label) + 1)]
        in_all = [0] * N_FOLDS
        for i, n_rows in zip(in_turn.tolist(), size[in_turn].tolist(), strict=True):
            own = of_class[label[i]]
            fold[i] = emptiest = min(zip(own, in_all, range(N_FOLDS), strict=True))[-1]
            own[emptiest] += n_rows
            in_all[emptiest] += n_rows
        return fold[unit]

    def starts(self) -> list[int]:
        """The first time of each block that is tested, the latest first."""
        assert self.time is not None
        in_order = np.sort(self.time)
        starts = [int(in_order[int(share * len(in_order))]) for share in STARTS]
        return [start for start in dict.fromkeys(starts) if start > max(in_order[0], 0)]

    def masks(self) -> list[tuple[Array, Array]]:
        if self.time is None:
            fold = self.dealt()
            return [(fold != k, fold == k) for k in range(N_FOLDS)]
        time, starts = self.time, self.starts()
        if self.has_groups and starts:  # new groups, at later times
            fold, is_late = self.dealt(), time >= starts[:2][-1]
            return [(~is_late, is_late & (fold == k)) for k in range(N_FOLDS)]
        blocks = zip(starts, [np.inf, *starts], strict=False)
        return [(time < start, (start <= time) & (time < end)) for start, end in blocks]

    def folds(self) -> list[Fold]:
        found = []
        for may_train, is_tested in self.masks():
            is_related = np.isin(self.unit, self.unit[is_tested])
            train = np.flatnonzero(may_train & ~is_related)
            if len(train) >= FEWEST_TO_TRAIN and is_tested.sum() >= 2:
                found.append((train, np.flatnonzero(is_tested)))
        return found
