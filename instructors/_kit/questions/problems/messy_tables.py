"""Chapter 10: a rare class, and calibration."""

from fractions import Fraction

from ..charts import Axes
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
    is_short,
    key,
    listed,
    paragraph,
    show,
    sideways,
)


@pencil(10, "Choosing a cut-off")
def cut_off(dice: Dice) -> Problem | None:
    miss = dice.pick([3, 4, 9])
    limit = Fraction(1, miss + 1)
    # Two leaves are flagged at a half, two more at the lower cut-off, and one never.
    high = [
        (n, dice.between(n // 2 + 1, n - 1)) for n in dice.sample([5, 10, 15, 20], 2)
    ]
    middle = [(n, dice.between(n // (miss + 1) + 1, (n - 1) // 2)) for n in (10, 20)]
    low = [(n := dice.pick([80, 100, 120]), dice.between(2, n // (miss + 1) - 2))]
    caught, flagged = sum(k for _, k in high), sum(n for n, _ in high)
    frauds = sum(k for _, k in high + middle + low)
    precision, recall = Fraction(caught, flagged), Fraction(caught, frauds)
    if not is_short(precision, 2) or not is_short(recall, 3):
        return None
    leaves = dict(zip("ABCDE", dice.shuffled(high + middle + low), strict=True))
    first = [name for name, leaf in leaves.items() if leaf in high]
    then = [name for name, leaf in leaves.items() if leaf not in low]
    alarms, missed = sum(n - k for n, k in high + middle), low[0][1]
    spent = miss * missed + alarms
    balance = (
        f"One miss balances {miss} false alarms, so flag above 1 in "
        f"{miss + 1}, which is {key(limit)}."
    )
    costing = (
        f"There are {missed} misses and {alarms} false alarms: "
        f"{missed} × {miss} + {alarms} = {key(spent)}."
    )
    return Problem(
        paragraph(
            "A tree looks for fraud. The table counts the payments in its five leaves, "
            "and a leaf's share of frauds is its predicted probability. A missed "
            f"fraud costs {miss}, and a false alarm costs 1."
        )
        + sideways(
            {
                "leaf": leaves,
                "frauds": [k for _, k in leaves.values()],
                "honest payments": [n - k for n, k in leaves.values()],
            }
        ),
        [
            Part(
                "Find the precision and the recall on these payments, with a cut-off "
                "of 0.5.",
                method(
                    f"Leaves {listed(first)} are flagged. They hold {flagged} "
                    f"payments, of which {caught} are frauds."
                ),
                answer(f"The precision is {caught} / {flagged} = {key(precision)}."),
                answer(f"The recall is {caught} / {frauds} = {key(recall)}."),
            ),
            Part(
                "Which cut-off do the two costs call for, and which leaves does it "
                "flag?",
                method(balance),
                answer(f"That flags {key(*then)}."),
            ),
            Part(
                "Find the total cost of the mistakes at that cut-off.",
                answer(costing),
                room=2,
            ),
        ],
        Numeric(
            "With the best cut-off, what is the total cost of the mistakes on these "
            "payments?",
            spent,
            [
                balance,
                f"The leaves with a higher share of frauds are {key(*then)}.",
                costing,
            ],
        ),
    )


@interpretation(10, "A reliability diagram")
def reliability_diagram(dice: Dice) -> Problem | None:
    good, bad = dice.shuffled("PQ")
    claimed = [2, 6, 10, 14, 18]  # in twentieths
    cause, evidence, ranges = dice.pick(
        [
            (
                "very small leaves",
                "Its low probabilities are too low, and its high ones too high. Small "
                "leaves were chosen to look pure, and so overstate both ways.",
                [(4, 6), (8, 9), (10, 10), (11, 12), (13, 15)],
            ),
            (
                "class weights",
                "Its probabilities are all too high. Weights make the rarer class "
                "count for more in every leaf.",
                [(1, 1), (2, 3), (4, 6), (7, 10), (13, 15)],
            ),
        ]
    )
    honest = claimed.copy()
    honest[dice.pick([1, 3])] += dice.pick([-1, 1])
    curves = {good: honest, bad: [dice.between(*ends) for ends in ranges]}
    group, size = dice.pick([1, 3, 4]), dice.between(100, 400, 100)
    share = Fraction(curves[bad][group], 20)
    ticks = [Fraction(n, 20) for n in claimed]
    axes = Axes(
        "predicted probability", ticks, "share in class one", Fraction(1, 20), 20
    )
    return Problem(
        paragraph(
            "Two trees give probabilities of class one, which is the rarer class. "
            "Held-out rows are grouped by the probability that they were given."
        )
        + axes.curves(dict(sorted(curves.items()))),
        [
            Part(
                "Which tree is the better calibrated?",
                answer(f"{key(good)}, whose shares are close to its probabilities."),
            ),
            Part(
                f"The other tree gives {size} rows a probability of "
                f"{show(ticks[group])}. About how many of them are in class one?",
                answer(f"{size} × {show(share)} = {key(size * share)}."),
            ),
            Part(
                "That tree was grown either with very small leaves, or with balanced "
                "class weights. Which is likelier, and why?",
                answer(f"It was grown with {key(cause)}."),
                reason(evidence),
            ),
        ],
    )
