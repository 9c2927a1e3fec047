"""Four kinds of pencil problem, worked in exact fractions.

Each maker draws one at random. It gives None if the numbers are unfriendly or the
answer is not unique, and is then asked again.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

from . import Dice, cost, friendly_splits, gini
from .drawing import Node, diagram, table

CLASSES = ["fox", "koala"]
FEATURES = ["height", "weight"]


class Problem(NamedTuple):
    title: str
    question: str
    working: str
    answer: str


def best_split(dice: Dice) -> Problem | None:
    y = [dice.pick(CLASSES) for _ in range(8)]
    X = {name: [dice.pick([2, 4, 6]) for _ in y] for name in FEATURES}
    if any(len(set(x)) < 3 for x in X.values()):
        return None
    after, rows = {}, []
    for name, x in X.items():
        for t in ((a + b) // 2 for a, b in pairwise(sorted(set(x)))):
            sides = [
                [k for v, k in zip(x, y, strict=True) if (v > t) == s] for s in (0, 1)
            ]
            counts = [(side.count("fox"), side.count("koala")) for side in sides]
            total = sum(Fraction(sum(c), len(y)) * gini(c) for c in counts)
            after[f"{name} ≤ {t}"] = Fraction(total)
            shown = [f"{c[0]} : {c[1]}<br>Gini {gini(c)}" for c in counts]
            rows.append([f"{name} ≤ {t}", *shown, f"{total}<br>{float(total):.3f}"])
    best, second, *_ = sorted(after, key=after.__getitem__)
    is_friendly = all(value.denominator <= 16 for value in after.values())
    if not is_friendly or not 0 < after[best] <= after[second] - Fraction(1, 25):
        return None
    return Problem(
        "The best split",
        "<p>Try each midpoint of each feature. Which split leaves the lowest weighted "
        "Gini impurity, and what is that impurity?</p>"
        + table([*X, "species"], zip(*X.values(), y, strict=True)),
        "<p>Counts are foxes : koalas. Weight each side by its share of the rows.</p>"
        + table(["split", "yes", "no", "weighted"], rows),
        f"{best}, which leaves {after[best]}.",
    )


def random_shape(dice: Dice, n_leaves: int) -> Node | None:
    root = Node()
    for _ in range(n_leaves - 1):
        dice.pick(root.leaves()).children = [Node(), Node()]
    return root if root.depth() <= 3 else None


def trace_a_tree(dice: Dice) -> Problem | None:
    if not (root := random_shape(dice, 5)):
        return None
    asks = {}
    for node in root.walk():
        if node.children:
            asks[id(node)] = feature, t = dice.pick([0, 1]), dice.pick(range(2, 9))
            node.lines = [FEATURES[feature], f"≤ {t}"]
        else:
            node.lines = [dice.pick([*CLASSES, "bonobo"])]

    def follow(guest: Sequence[int]) -> tuple[Node, list[str], bool]:
        node, steps, is_on_a_line = root, [], False
        while node.children:
            feature, t = asks[id(node)]
            is_no = guest[feature] > t
            is_on_a_line |= guest[feature] == t
            steps.append(f"{' '.join(node.lines)}? {'No' if is_no else 'Yes'}.")
            node = node.children[is_no]
        return node, steps, is_on_a_line

    guests = {name: [dice.pick(range(1, 10)) for _ in FEATURES] for name in "ABC"}
    ends, paths, on_lines = zip(*map(follow, guests.values()), strict=True)
    twins = any(n.children[0] == n.children[1] for n in root.walk() if n.children)
    if twins or len({id(end) for end in ends}) < 3 or not any(on_lines):
        return None
    if len({id(follow(g)[0]) for g in product(range(1, 10), repeat=2)}) < 5:
        return None  # a leaf that nobody could reach
    return Problem(
        "Trace a tree",
        "<p><i>Yes</i> goes left. What does this tree predict for each guest?</p>"
        + diagram(root)
        + table(["guest", *FEATURES], [[name, *g] for name, g in guests.items()]),
        "".join(
            f"<p>{n}: {' '.join(p)}</p>" for n, p in zip(guests, paths, strict=True)
        )
        + "<p>A value that equals the threshold goes left.</p>",
        ", ".join(f"{n}: {e.lines[0]}" for n, e in zip(guests, ends, strict=True))
        + ".",
    )


def weakest_link(dice: Dice) -> Problem | None:
    if not (root := random_shape(dice, 5)):
        return None
    n_foxes = dice.pick([30, 40, 50, 60, 70])
    counts = {id(root): (n_foxes, 100 - n_foxes)}
    for node in root.walk():
        here = counts[id(node)]
        node.lines = [f"{here[0]} : {here[1]}", f"{float(cost(here)):.2f}"]
        if node.children:
            if not (options := friendly_splits(here)):
                return None
            counts.update(zip(map(id, node.children), dice.pick(options), strict=True))
    strengths, rows = {}, []
    for name, node in zip("PQRS", [n for n in root.walk() if n.children], strict=True):
        as_leaf, extra = cost(counts[id(node)]), len(node.leaves()) - 1
        as_branch = sum(cost(counts[id(leaf)]) for leaf in node.leaves())
        strengths[name] = (as_leaf - as_branch) / extra
        node.lines[0] = f"{name}  {node.lines[0]}"
        costs = [f"{float(value):.2f}" for value in (as_leaf, as_branch)]
        rows.append([name, *costs, extra, f"{float(strengths[name]):g}"])
    weakest, second, *_ = sorted(strengths, key=strengths.__getitem__)
    is_friendly = all((200 * s).denominator == 1 for s in strengths.values())
    if not is_friendly or strengths[weakest] == strengths[second]:
        return None
    return Problem(
        "The weakest link",
        "<p>Each node shows its rows of two classes, and below that its cost if it "
        "were a leaf. As α rises, which split is pruned first, and at what α?</p>"
        + diagram(root),
        "<p>Strength is the cost that a branch saves, divided by its extra leaves.</p>"
        + table(
            ["split", "as a leaf", "as a branch", "extra leaves", "strength"], rows
        ),
        f"{weakest}, at α = {float(strengths[weakest]):g}.",
    )


def out_of_bag_vote(dice: Dice) -> Problem | None:
    truth = {row: dice.pick(CLASSES) for row in "ABCDE"}
    samples = [sorted(dice.pick("ABCDE") for _ in truth) for _ in range(6)]
    # A full tree is right about the rows that it drew.
    says = [
        {row: truth[row] if row in sample else dice.pick(CLASSES) for row in truth}
        for sample in samples
    ]
    rows, n_right, is_contested = [], 0, False
    for row, label in truth.items():
        voters = [i for i, sample in enumerate(samples) if row not in sample]
        votes = [says[i][row] for i in voters]
        if 2 * votes.count("fox") == len(votes):
            return None
        winner = max(CLASSES, key=votes.count)
        n_right += winner == label
        is_contested |= len(set(votes)) > 1
        trees = ", ".join(str(i + 1) for i in voters)
        rows.append(
            [
                row,
                trees,
                f"{votes.count('fox')} : {votes.count('koala')}",
                winner,
                label,
            ]
        )
    is_mixed = all(len({truth[row] for row in sample}) > 1 for sample in samples)
    if not (is_contested and is_mixed and 2 <= n_right <= 4):
        return None
    lines = [[i + 1, "".join(s), *says[i].values()] for i, s in enumerate(samples)]
    return Problem(
        "Out of bag",
        "<p>Each line gives a tree's bootstrap sample, and its prediction for each of "
        "the five rows. What is the forest's out-of-bag accuracy?</p>"
        + table(
            ["tree", "sample", *truth], [*lines, ["", "<b>truth</b>", *truth.values()]]
        ),
        "<p>Only the trees that did not draw a row may vote on it.</p>"
        + table(["row", "trees", "fox : koala", "vote", "truth"], rows),
        f"{n_right} of 5, or {n_right / 5}.",
    )


KINDS = [best_split, trace_a_tree, weakest_link, out_of_bag_vote]
