"""Chapter 2: the search for a split, and its greed."""

from fractions import Fraction
from itertools import product

from cart_course.paper import Counts, gini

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
    key,
    listed,
    mean,
    paragraph,
    show,
    sideways,
    total,
)


def counted(labels: list[int]) -> Counts:
    return labels.count(0), labels.count(1)


@pencil(2, "The best split")
def best_split(dice: Dice) -> Problem | None:
    values = sorted(dice.sample(range(1, 13), 4))
    # These repeats leave 2, 5 or 8 rows on a side, so that every decimal is short.
    x = [v for v, n in zip(values, [2, 3, 3, 2], strict=True) for _ in range(n)]
    y = [dice.between(0, 1) for _ in x]
    after, working = {}, []
    for n in (2, 5, 8):
        t, left, right = mean(x[n - 1 : n + 1]), counted(y[:n]), counted(y[n:])
        after[t] = (n * gini(left) + (10 - n) * gini(right)) / 10
        working.append(
            f"At {show(t)}: {n}/10 × {float(gini(left)):g} + {10 - n}/10 × "
            f"{float(gini(right)):g} = {key(after[t])}."
        )
    best, second, _ = sorted(after, key=after.__getitem__)
    if not 4 <= sum(y) <= 6 or not 0 < after[best] <= after[second] - Fraction(1, 50):
        return None
    parent = gini(counted(y))
    xs, ys = zip(*dice.shuffled(zip(x, y, strict=True)), strict=True)
    return Problem(
        paragraph(
            "A node holds these ten rows, with one feature and two classes. "
            "The criterion is Gini impurity."
        )
        + sideways({"<i>x</i>": xs, "label": ys}),
        [
            Part(
                "List the thresholds that CART tries.",
                answer(f"The midpoints between different values: {key(*after)}."),
                room=2,
            ),
            Part(
                "For each threshold, find the weighted impurity of the two children.",
                method(
                    "Find each child's Gini impurity, and weight it by its share of "
                    f"the rows. {working[0]}"
                ),
                answer(working[1]),
                answer(working[2]),
                room=8,
            ),
            Part(
                "Which threshold does CART choose, and what is its gain?",
                answer(f"The one that leaves the lowest impurity: {key(best)}."),
                answer(
                    f"The node's impurity is {show(parent)}, so the gain is "
                    f"{show(parent)} − {show(after[best])} = "
                    f"{key(parent - after[best])}."
                ),
            ),
        ],
        Numeric(
            "What is the gain of the best split?",
            parent - after[best],
            [
                f"CART tries the midpoints between different values: {key(*after)}.",
                "At each, weight the children's Gini impurities by their shares of "
                "the rows.",
                *working,
                f"The lowest is at {key(best)}. The node's impurity is {show(parent)}, "
                f"so the gain is {total([parent, -after[best]])} = "
                f"{key(parent - after[best])}.",
            ],
        ),
    )


@interpretation(2, "A greedy search")
def greedy_search(dice: Dice) -> Problem | None:
    decoy, flip = dice.between(0, 2), dice.between(0, 1)
    pair = [i for i in range(3) if i != decoy]
    share = {both: dice.between(2, 8) for both in product([0, 1], repeat=2)}
    cells = list(product([0, 1], repeat=3))
    labels, sizes, sides = [], [], [[0, 0], [0, 0]]
    for cell in cells:
        a, b = (cell[i] for i in pair)
        labels.append(a ^ b ^ flip)
        sizes.append(share[a, b] if cell[decoy] else 10 - share[a, b])
        sides[cell[decoy]][labels[-1]] += sizes[-1]
    gain = Fraction(1, 2) - sum((a + b) * gini((a, b)) for a, b in sides) / Fraction(40)
    if not Fraction(1, 100) < gain < Fraction(1, 10):
        return None
    gains = (f"{fixed(gain * (i == decoy), 3)} for {n}" for i, n in enumerate("ABC"))
    columns = {name: [cell[i] for cell in cells] for i, name in enumerate("ABC")}
    one, other = ("ABC"[i] for i in pair)
    return Problem(
        paragraph(
            "Forty rows have three features, A, B and C, each of which is 0 or 1. Each "
            "column of the table is one combination, with its label and its number of "
            f"rows. At the root, the gains in Gini impurity are {listed(gains)}."
        )
        + sideways(columns | {"label": labels, "rows": sizes}),
        [
            Part(
                "Which feature does CART ask about first?",
                answer(f"{key('ABC'[decoy])}, which has the highest gain."),
            ),
            Part(
                "A tree with four leaves can get every row right. Which features does "
                "it use, and what is its rule?",
                answer(f"It uses {key(one, other)}."),
                answer(
                    "It predicts 1 when they are "
                    f"{key('equal' if flip else 'different')}. Accept a drawing."
                ),
            ),
            Part(
                "Why does CART not find that tree?",
                reason(
                    "It is greedy, and judges each split by its own gain. Either of "
                    "those features shows its worth only after a split on the other."
                ),
            ),
        ],
    )
