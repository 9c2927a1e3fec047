"""Judge a learner's search for a split, and say which usual mistake it makes."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from cart import plain

from .judging import (
    PRINT,
    UNWEIGHTED,
    Trial,
    show,
)

ENOUGH_FAILURES = 10  # to tell the usual mistakes apart


class Search(NamedTuple):
    """A learner's search for a split on one table, and the rows that it sent left."""

    trial: Trial
    X: Any
    y: Any
    goes_left: Any

    def is_top(self, score: Callable[[Any, Any], float]) -> bool:
        if self.goes_left.all() or not self.goes_left.any():
            return False
        cuts = [x <= t for x in self.X.T for t in plain.thresholds(x)]
        best = max(score(self.y, left) for left in cuts)
        return score(self.y, self.goes_left) >= best - 1e-9

    def require_top(self) -> None:
        if not self.is_top(information_gain):
            self.refuse("")

    def refuse(self, mistake: str) -> None:
        advice = mistake or PRINT
        trial, X, y, left = self
        trial.require(0 < left.sum() < len(y), f"That leaves one side empty. {advice}")
        best = plain.best_split(X, y, plain.entropy)
        assert best is not None
        is_lone = X.shape[1] == 1 and not isinstance(trial.result, tuple | list)
        better = f"threshold {show(best[1])}" if is_lone else f"split {show(best)}"
        trial.require(False, f"The {better} has a higher gain. {advice}", mistake)


def information_gain(y: Any, left: Any) -> float:
    return plain.gain(y, left, plain.entropy)


def imbalance(y: Any, left: Any) -> float:
    """The weighted entropy of the left child, minus that of the right."""
    return left.sum() * plain.entropy(y[left]) - (~left).sum() * plain.entropy(y[~left])


SIGN = (
    "It always takes a feature's {} threshold. To find out why, print the {} "
    "child's entropy and the score of each split."
)
# What to say, and the score that a search with this mistake would maximise.
SUSPECTS: dict[str, Callable[[Any, Any], float]] = {
    "Your splits are the best by Gini impurity. Use entropy.": plain.gain,
    UNWEIGHTED: lambda y, left: -plain.entropy(y[left]) - plain.entropy(y[~left]),
    SIGN.format("highest", "left"): imbalance,
    SIGN.format("lowest", "right"): lambda y, left: -imbalance(y, left),
    "Your splits are always the worst. Check your signs, and the comparison.": (
        lambda y, left: -information_gain(y, left)
    ),
}


def require_best(
    to_try: Iterable[Search], clue: Callable[[list[Search], list[Search]], str]
) -> None:
    """Accept any split that ties with the best, and explain the first that does not.

    A suspect is named only if it explains every search. Failing that, `clue` may
    point out what all the searches, or the failed ones, have in common.
    """
    searches, failed = [], []
    for search in to_try:
        searches.append(search)
        if not search.is_top(information_gain):
            failed.append(search)
        if len(failed) == ENOUGH_FAILURES:
            break
    if not failed:
        return
    fitting = (k for k, v in SUSPECTS.items() if all(s.is_top(v) for s in searches))
    mistake = next(fitting, "") or clue(searches, failed)
    failed[0].refuse(mistake)
