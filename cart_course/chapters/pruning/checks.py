"""The checks for the exercises of chapter 6."""

from typing import Any

import numpy as np

from cart import plain

from ...notebook.cases import Dice, grown, random_cases
from ...notebook.judging import (
    CORNERS,
    XOR,
    Trial,
    attempt,
    compare,
    exercise,
    small_tables,
)
from ...notebook.running import ESTIMATORS, forbidding
from ...notebook.values import Number, number, numeric


@numeric
def link_by_hand() -> Number:
    y = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1, 1])
    branch = plain.splits(plain.grow(np.repeat([1, 2, 3], [4, 2, 4])[:, None], y))[0]
    strength = plain.link_strength(branch, 25)
    mistakes = {
        "Pruning the branch leaves one leaf, so divide by the leaves removed.": (
            strength * 2 / 3
        ),
        "That is the cost saved. Divide it by the number of extra leaves.": strength
        * 2,
        "Weight each leaf by its share of all the tree's rows.": strength * 25 / 10,
    }
    return number(
        strength, mistakes, "Find the cost as one leaf, then as three.", places=3
    )


@numeric
def rent_in_mistakes() -> Number:
    mistakes = {
        "That is the unpruned tree, but one of its splits corrects no mistake.": 5,
        "A split that corrects even one mistake saves more than this alpha.": 3,
    }
    return number(4, mistakes, "Which splits change a prediction?")


def subtrees_with_a_choice(dice: Dice) -> tuple[Any, Any, Any, int]:
    """The three arrays, which are built around a choice, and that choice."""
    n = dice.size(2, 9)
    n_leaves = np.sort(dice.shuffled(range(1, 40))[:n])
    chosen, best = np.sort(dice.wholes(2, 0, n - 1))
    std_error = dice.wholes(n, 1, 9) + 0.5  # so that no whole error is on the line
    excess = dice.wholes(n, 1, 12)
    excess[:chosen] += int(std_error[best])
    excess[chosen] = dice.whole(1, int(std_error[best]))
    excess[best] = 0
    error = dice.whole(0, 30) + excess
    order, unit = dice.shuffled(range(n)), dice.pick([1, 100, 1000])
    arrays = n_leaves[order], error[order] / unit, std_error[order] / unit
    return *arrays, n_leaves[chosen]


@exercise
def within_one_error(function: Any) -> None:
    def judge(advice: str, *cases: tuple[Any, ...]) -> None:
        """Each case is the three arguments, the right result and the mistaken one."""
        trials = [attempt(function, *case[:3]) for case in cases]
        compare(trials, [c[3] for c in cases], {advice: [c[4] for c in cases]})

    judge(
        "Of the trees within one standard error of the best, take the smallest.",
        ([8, 4, 2], [0.1, 0.11, 0.3], [0.02] * 3, 4, 8),
        ([9, 7, 5, 3], [0.3, 0.1, 0.11, 0.3], [0.02] * 4, 5, 7),
    )
    judge(
        "Use only the best tree's standard error, so that there is one line for all.",
        ([8, 4, 2], [0.1, 0.2, 0.3], [0.02, 0.02, 0.25], 8, 2),
        ([9, 6, 3], [0.1, 0.2, 0.4], [0.01, 0.15, 0.01], 9, 6),
    )
    judge(
        "The trees may come in any order. Take the smallest, not the last.",
        ([1, 3, 5, 9], [0.5, 0.23, 0.2, 0.21], [0, 0, 0.04, 0], 3, 9),
        ([2, 4, 6, 8], [0.5, 0.21, 0.2, 0.5], [0.02] * 4, 4, 6),
    )
    judge(
        "A tree that is exactly on the line is close enough.",
        ([4, 2], [0.25, 0.5], [0.25] * 2, 2, 4),
        ([6, 5, 3], [0.25, 0.375, 0.5], [0.25] * 3, 3, 5),
    )
    for *arrays, chosen in map(subtrees_with_a_choice, random_cases()):
        attempt(function, *arrays).expect(chosen)


def table_to_prune(dice: Dice) -> tuple[Any, Any, float]:
    """X, y and an alpha, whose last digit keeps it from tying with any link."""
    n = dice.size(3, 8)
    X, y = dice.table(n, dice.whole(1, 2)), dice.labels(n, may_be_text=False)
    return X, y, (dice.whole(0, 40) * 10 + 3) / 1000


@exercise
@forbidding("plain.prune", "plain.pruning_path", "plain.cut_links", *ESTIMATORS)
def lowest_total(function: Any) -> None:
    def trials(tree: plain.Tree, *alphas: float) -> list[Trial]:
        return [attempt(function, tree, alpha, len(tree.y)) for alpha in alphas]

    free = {"That leaves out the penalty alpha, which every leaf adds.": [4 / 9] * 2}
    leaf = plain.Leaf(np.array([0, 0, 1]))
    compare(trials(leaf, 0.1, 0.2), [4 / 9 + 0.1, 4 / 9 + 0.2], free)
    stump = plain.grow(np.array([[0], [1]]), np.array([0, 1]))
    inner = {"Add alpha for each leaf, but not for a split.": [0.3, 0.15]}
    compare(trials(stump, 0.1, 0.05), [0.2, 0.1], inner)
    mistakes = {
        "The root's split gains nothing by itself, but those below it do. "
        "Find the best total of each child first.": [0.6, 0.55, 0.8],
        "That is the total of the whole tree. Nothing was pruned.": [0.4, 0.2, 1.2],
    }
    compare(trials(plain.grow(CORNERS, XOR), 0.1, 0.05, 0.3), [0.4, 0.2, 0.8], mistakes)
    small = [(X, y, 0.08) for X, y in small_tables(2, 2)[::3]]
    for X, y, alpha in [*small, *map(table_to_prune, random_cases())]:
        best = plain.prune(plain.grow(X, y), alpha)
        total = plain.cost(best, len(y)) + alpha * len(plain.leaves(best))
        attempt(function, grown(X, y), alpha, len(y)).expect(total)


@exercise
@forbidding("my.prune", "plain.prune", "plain.cut_links", *ESTIMATORS)
def write_prune(function: Any) -> None:
    def require(tree: plain.Tree, alpha: float, advice: str = "") -> None:
        wanted = plain.prune(tree, alpha, plain.entropy)
        trial = attempt(function, tree, alpha, len(tree.y))
        is_root_wrong = type(trial.result) is not type(wanted)  # as the advice supposes
        trial.expect_tree(wanted, advice if is_root_wrong else "")

    require(plain.Leaf(np.array([0, 0, 1])), 0.1, "A leaf has nothing to prune.")
    stump = plain.grow(np.array([[0], [1]]), np.array([0, 1]))
    require(stump, 0.4, "Keep a split whose total is lower than one leaf's.")
    require(stump, 1.5, "Make a leaf of a split whose total is higher than one leaf's.")
    weak_below = plain.grow(
        np.arange(8).reshape(-1, 1), np.array([0, 0, 0, 0, 1, 1, 0, 1])
    )
    first = (
        "Do you prune both children first, and judge the split with those? "
        "Is n the number of rows in the whole tree, at every node?"
    )
    require(weak_below, 0.35, first)
    small = [(X, y, a) for X, y in small_tables(2, 2)[::4] for a in (0.077, 0.177)]
    for X, y, alpha in [*small, *map(table_to_prune, random_cases())]:
        tree = grown(X, y, "plain.entropy")
        wanted = plain.prune(tree.value(), alpha, plain.entropy)
        attempt(function, tree, alpha, len(y)).expect_tree(wanted)
