"""Chapter 6: the pruning path, and choosing a tree from it."""

from fractions import Fraction
from itertools import accumulate

from cart_course.paper import cost, friendly_splits
from cart_course.paper.drawing import Node

from ..dice import Dice
from ..model import (
    Numeric,
    Part,
    Problem,
    answer,
    interpretation,
    method,
    pencil,
    reason,
)
from ..writing import (
    fixed,
    is_short,
    key,
    paragraph,
    show,
    sideways,
)


def strength(as_leaf: Fraction, leaves: list[Fraction]) -> tuple[Fraction, str]:
    """Of the link that holds a branch with these leaves, and its working."""
    extra = len(leaves) - 1
    value = (as_leaf - sum(leaves)) / extra
    return value, f"({fixed(as_leaf)} − {fixed(sum(leaves))}) / {extra} = {key(value)}"


@pencil(6, "The weakest link")
def weakest_links(dice: Dice) -> Problem | None:
    foxes, names = dice.between(30, 70, 10), dice.shuffled("PQR")
    here, root = (foxes, 100 - foxes), Node()
    # The tree is a chain, so that split i has leaves[i:] below it.
    node, as_leaf, leaves = root, [], []
    for name in names:
        if not (options := friendly_splits(here)):
            return None
        as_leaf.append(cost(here))
        aside, here = dice.pick(options)
        leaves.append(cost(aside))
        node.lines, below = [name, f"cost {fixed(as_leaf[-1])}"], Node()
        node.children = dice.shuffled(
            [Node(["leaf", f"cost {fixed(cost(aside))}"]), below]
        )
        node = below
    leaves.append(cost(here))
    node.lines = ["leaf", f"cost {fixed(cost(here))}"]

    values, working = zip(
        *(strength(as_leaf[i], leaves[i:]) for i in range(3)), strict=True
    )
    # The middle link is always the weakest, so every version takes the same steps.
    if values[1] != min(values) or len(set(values)) < 3:
        return None
    if not all(is_short(value, 3) for value in values):
        return None
    last, reworking = strength(as_leaf[0], [leaves[0], as_leaf[1]])
    lines = sorted(f"{n}: {w}." for n, w in zip(names, working, strict=True))
    return Problem(
        paragraph(
            "This tree has three splits, P, Q and R. Each node shows the cost that it "
            "would have as a leaf: its impurity, times its share of the rows."
        ),
        [
            Part(
                "Find the strength, or effective alpha, of each split's link.",
                method(
                    "Divide the cost that a whole branch saves by its extra leaves."
                ),
                answer("<br>".join(lines)),
                room=4,
            ),
            Part(
                "As α rises from zero, at which split is the tree first pruned? How "
                "many leaves remain, and what is their total cost, before the charge "
                "of α for each?",
                answer(f"At {key(names[1])}, which has the weakest link."),
                answer(
                    f"{key(2)} leaves remain, and they cost {fixed(leaves[0])} + "
                    f"{fixed(as_leaf[1])} = {key(leaves[0] + as_leaf[1])}."
                ),
            ),
            Part(
                "At what α is the tree pruned to a single leaf?",
                method(
                    f"Work out the strength of {names[0]} again, now that {names[1]} "
                    "is a leaf."
                ),
                answer(f"It is {reworking}."),
            ),
        ],
        Numeric(
            "As α rises from zero, cost-complexity pruning cuts the tree back in "
            "steps. At what α does it become a single leaf?",
            last,
            [
                "A link's strength is the cost that its branch saves, divided by the "
                "branch's extra leaves.",
                *lines,
                f"The weakest is {key(names[1])}, so that split becomes a leaf first.",
                f"Only {names[0]} is left. The tree becomes a single leaf when α "
                f"reaches that link's new strength, {reworking}.",
            ],
        ),
        root,
    )


@interpretation(6, "Choosing a subtree")
def one_standard_error(dice: Dice) -> Problem | None:
    leaves = sorted(dice.sample(range(2, 20), 7), reverse=True)
    alphas = [0, *sorted(dice.sample(range(2, 60, 2), 6))]  # all in thousandths
    best, lowest = dice.between(1, 3), dice.between(100, 200, 2)
    before = accumulate(dice.between(2, 10, 2) for _ in range(best))
    after = accumulate(dice.between(4, 8 + 6 * i, 2) for i in range(6 - best))
    errors = [lowest + up for up in [*reversed(list(before)), 0, *after]]
    spreads = [dice.between(13, 21, 2) for _ in leaves]  # odd, so none is on the line
    limit = lowest + spreads[best]
    chosen = max(i for i, error in enumerate(errors) if error < limit)
    if chosen in (best, 6):
        return None
    asked = dice.between(1, 5)
    alpha = Fraction(alphas[asked + 1] - 1, 1000)

    def decimals(thousandths: list[int]) -> list[str]:
        return [fixed(Fraction(n, 1000), 3) for n in thousandths]

    return Problem(
        paragraph(
            "These are the first seven subtrees on a pruning path. Each is listed with "
            "the α at which it takes over from the one before."
        )
        + sideways(
            {
                "leaves": leaves,
                "α": decimals(alphas),
                "cross-validated error": decimals(errors),
                "standard error": decimals(spreads),
            }
        ),
        [
            Part(
                f"How many leaves has the tree that is pruned with α = {show(alpha)}?",
                answer(f"{key(leaves[asked])}. The next subtree needs a higher α."),
            ),
            Part(
                "Which subtree does the one-standard-error rule choose? Show how.",
                method(
                    "Take the lowest error and add its standard error, which gives "
                    f"{key(Fraction(limit, 1000))}."
                ),
                answer(
                    "The smallest subtree with an error below that has "
                    f"{key(leaves[chosen])} leaves."
                ),
            ),
            Part(
                "Which subtree would you choose if only accuracy mattered, and why?",
                reason(
                    f"The one with {key(leaves[best])} leaves. The lowest error is "
                    "still the best guess at the most accurate tree."
                ),
            ),
        ],
    )
