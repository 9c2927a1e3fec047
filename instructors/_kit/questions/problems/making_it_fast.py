"""Chapter 4: the sorted scan, and counting work."""

from itertools import accumulate
from math import log2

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
from ..writing import key, listed, mean, paragraph, show, sideways, table, term


@pencil(4, "A sorted scan")
def running_sum(dice: Dice) -> Problem | None:
    values = sorted(dice.sample(range(2, 21, 2), 5))
    # The middle pair are equal, which rules out the only cut with an awkward divisor.
    x, y = sorted([*values, values[2]]), [dice.between(1, 15) for _ in range(6)]
    if sum(y) % 6:
        return None
    shown = dice.shuffled(zip(x, y, strict=True))
    y = [target for _, target in sorted(shown, key=lambda row: row[0])]
    residuals = [target - mean(y) for target in y]
    running = list(accumulate(residuals))
    cuts = {mean(x[n - 1 : n + 1]): n for n in (1, 2, 4, 5)}
    gains = {t: running[n - 1] ** 2 / (n * (6 - n)) for t, n in cuts.items()}
    *_, second, best = sorted(gains, key=gains.__getitem__)
    if gains[best] - gains[second] < 1 or not all(0 < abs(s) < 13 for s in running[:5]):
        return None
    at_cuts = [running[n - 1] for n in cuts.values()]
    sums = listed(f"{term(running[n - 1])}² / ({n} × {6 - n})" for n in cuts.values())
    sorting = (
        f"Sort by <i>x</i>, and subtract the mean, {show(mean(y))}. "
        f"The residuals are {listed(residuals)}."
    )
    return Problem(
        paragraph(
            "A node of a regression tree holds these six rows. The gain of a split is "
            "<i>S</i><sup>2</sup> / (<i>n<sub>L</sub></i> <i>n<sub>R</sub></i>), where "
            "<i>S</i> is the sum of the residuals on its left, and "
            "<i>n<sub>L</sub></i> and <i>n<sub>R</sub></i> count the rows on each side."
        )
        + sideways(
            {"<i>x</i>": [r[0] for r in shown], "target": [r[1] for r in shown]}
        ),
        [
            Part(
                "List the thresholds that the scan may use, and find <i>S</i> at each.",
                method(sorting),
                answer(
                    f"The thresholds are {key(*cuts)}. None goes between equal values."
                ),
                answer(f"<i>S</i> is {key(*at_cuts)}."),
                room=6,
            ),
            Part(
                "Find the gain at each threshold. Which is the best?",
                method(f"Use the rows on each side: {sums}."),
                answer(f"The gains are {key(*gains.values())}."),
                answer(f"The best threshold is {key(best)}."),
                room=5,
            ),
        ],
        Numeric(
            "What is the gain of the best split?",
            gains[best],
            [
                sorting,
                f"No threshold goes between equal values, which leaves {key(*cuts)}.",
                f"At those, <i>S</i> is {key(*at_cuts)}.",
                f"The gains are {sums}, which come to {key(*gains.values())}.",
                f"The best is at {key(best)}, with a gain of {key(gains[best])}.",
            ],
        ),
    )


@interpretation(4, "Counting the work")
def growth_of_work(dice: Dice) -> Problem | None:
    start, features = dice.between(100, 500, 100), dice.between(2, 9)
    sizes = [start, 2 * start, 4 * start]
    recounts, sorts, scans = dice.shuffled("PQR")
    # Each has its own constant, so that size alone does not tell a sort from a scan.
    a, b = features * dice.between(1, 3), features * dice.between(6, 30, 2)
    steps = {
        recounts: [features * n * n for n in sizes],
        sorts: [round(a * n * log2(n)) for n in sizes],
        scans: [b * n for n in sizes],
    }
    longer, wider = dice.pick([3, 5, 10]), dice.between(2, 4)
    return Problem(
        paragraph(
            "Three programs find a node's best split. One counts all the labels afresh "
            "at every threshold. One sorts each feature, and then scans it. One only "
            "scans, since it is handed the features already sorted. The table counts "
            "their steps. The size of a step differs from program to program."
        )
        + table(
            ["rows", *"PQR"],
            [
                [f"{n:,}", *(f"{steps[name][i]:,}" for name in "PQR")]
                for i, n in enumerate(sizes)
            ],
        ),
        [
            Part(
                "Which program counts afresh, and which one sorts? How can you tell?",
                answer(f"{key(recounts)} counts afresh."),
                answer(f"{key(sorts)} sorts."),
                reason(
                    f"When the rows double, the steps of {recounts} grow fourfold, "
                    f"like <i>N</i><sup>2</sup>. Those of {sorts} a little more than "
                    "double, like <i>N</i> log <i>N</i>."
                ),
            ),
            Part(
                f"A new table has {longer} times the rows and {wider} times the "
                "features. By what factor does the work of counting afresh grow?",
                answer(f"{longer}² × {wider} = {key(longer**2 * wider)}."),
            ),
        ],
    )
