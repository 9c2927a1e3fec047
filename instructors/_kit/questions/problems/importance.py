"""Chapter 8: impurity importance and permutation importance."""

from fractions import Fraction
from functools import cache

from cart_course.paper import Counts, cost, friendly_splits, gini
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
    listed,
    paragraph,
    show,
    sideways,
)


@cache
def short_splits(counts: Counts) -> list[tuple[Counts, Counts]]:
    """The friendly splits whose children's impurities can be printed exactly."""
    return [
        pair
        for pair in friendly_splits(counts)
        if all(is_short(gini(child), 3) and sum(child) % 5 == 0 for child in pair)
    ]


@pencil(8, "Impurity importance")
def impurity_importance(dice: Dice) -> Problem | None:
    foxes = dice.between(30, 70, 10)
    parents = [(foxes, 100 - foxes)]
    parents += dice.pick(short_splits(parents[0]))
    if not all(map(short_splits, parents)):
        return None
    children = [(parents[1], parents[2])]
    children += [dice.pick(short_splits(parent)) for parent in parents[1:]]
    once, twice = dice.shuffled(["height", "weight"])
    features = dice.shuffled([once, twice, twice])
    credits = [
        cost(parent) - cost(a) - cost(b)
        for parent, (a, b) in zip(parents, children, strict=True)
    ]
    whole = sum(credits, Fraction())
    own = sum(
        (c for c, f in zip(credits, features, strict=True) if f == "height"), Fraction()
    )
    if not is_short(own / whole, 3) or 2 * own == whole:
        return None

    def size(counts: Counts) -> list[str]:
        return [f"{sum(counts)} rows", f"Gini {show(gini(counts))}"]

    nodes, working = [], []
    for i, name in enumerate("PQR"):
        lines = [f"{name}: {features[i]}", ", ".join(size(parents[i]))]
        nodes.append(Node(lines, [Node(size(child)) for child in children[i]]))
        terms = " − ".join(
            f"{show(Fraction(sum(c), 100))} × {show(gini(c))}"
            for c in [parents[i], *children[i]]
        )
        working.append(f"{name}: {terms} = {key(credits[i])}.")
    nodes[0].children = nodes[1:]
    return Problem(
        paragraph(
            "This tree has three splits, P, Q and R, each shown with the feature that "
            "it uses. Every node shows its training rows and their Gini impurity."
        ),
        [
            Part(
                "Find the credit that each split earns for its feature.",
                method(
                    "Multiply the split's gain by its share of all the rows. That is "
                    "the same as weighting each impurity by its own node's share."
                ),
                answer(working[0]),
                answer(f"{working[1]}<br>{working[2]}"),
                room=7,
            ),
            Part(
                "Find the impurity importances of height and of weight, scaled to add "
                "up to one.",
                method(
                    "Add up each feature's credit, and divide by the total: "
                    f"{show(own)} / {show(whole)} for height."
                ),
                answer(f"They are {key(own / whole, 1 - own / whole)}."),
            ),
            Part(
                "Why can a column of pure noise earn credit in a full tree?",
                reason(
                    "The gains are measured on the training rows, where some "
                    "threshold of the noise separates a few rows by luck."
                ),
            ),
        ],
        Numeric(
            "What is the impurity importance of height, when the importances are "
            "scaled to add up to one?",
            own / whole,
            [
                "A split's credit is its fall in impurity, with each node weighted by "
                "its share of all the rows.",
                *working,
                "Divide the credit of the splits on height by the total: "
                f"{show(own)} / {show(whole)} = {key(own / whole)}.",
            ],
        ),
        nodes[0],
    )


@interpretation(8, "Two kinds of importance")
def importance_table(dice: Dice) -> Problem | None:
    strong, noise, twin, copy, weak, other = dice.shuffled("ABCDEF")
    # For each feature: its different values, then both importances in hundredths.
    rows = {
        noise: [dice.between(900, 1000), dice.between(17, 23), 0],
        twin: [dice.between(40, 60), dice.between(12, 16), dice.between(3, 5)],
        copy: [dice.between(40, 60), dice.between(12, 16), dice.between(3, 5)],
        weak: [dice.between(30, 70), dice.between(8, 14), dice.between(3, 6)],
        other: [dice.between(2, 5), dice.between(4, 8), dice.between(2, 4)],
    }
    rest = 100 - sum(row[1] for row in rows.values())
    if rest < 26:
        return None
    rows[strong] = [dice.between(80, 300), rest, dice.between(13, 18)]
    pairs = {}
    for a, b in [(twin, copy), (strong, weak), (weak, other)]:
        extra = dice.between(9, 12) if a == twin else dice.between(-1, 1)
        pairs[listed(sorted([a, b]))] = Fraction(rows[a][2] + rows[b][2] + extra, 100)
    falls = "; ".join(f"{name}, {fixed(fall)}" for name, fall in sorted(pairs.items()))
    values, impurity, shuffled = zip(*(rows[name] for name in "ABCDEF"), strict=True)
    return Problem(
        paragraph(
            "A forest of full trees is fitted to 1,000 rows. Permutation importance is "
            "the fall in its accuracy on held-out rows."
        )
        + sideways(
            {
                "feature": "ABCDEF",
                "different values": values,
                "impurity importance": [fixed(n / 100) for n in impurity],
                "permutation importance": [fixed(n / 100) for n in shuffled],
            }
        )
        + paragraph(f"Shuffling two columns together gives these falls: {falls}."),
        [
            Part(
                "Which feature is most likely to be noise? Explain why its two "
                "importances disagree.",
                answer(f"{key(noise)}, since shuffling it costs nothing."),
                reason(
                    "Its many values offer many thresholds, and some of them gain by "
                    "luck on the training rows, where impurity importance is measured."
                ),
            ),
            Part(
                "Which two features are probably near copies? Explain the evidence.",
                answer(f"{key(*sorted([twin, copy]))}."),
                reason(
                    "Their fall together is far above the sum of their own falls, "
                    "because each covers for the other when only one is shuffled."
                ),
            ),
        ],
    )
