"""Chapter 9: boosting for regression."""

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
    mean,
    paragraph,
    show,
    sideways,
    term,
)


def best_cut(residuals: list[Fraction]) -> int | None:
    """How many rows the best stump sends left, or None for a tie."""
    size, centre = len(residuals), mean(residuals)
    gains = [
        (sum(residuals[:n]) - n * centre) ** 2 / (n * (size - n))
        for n in range(1, size)
    ]
    return gains.index(max(gains)) + 1 if gains.count(max(gains)) == 1 else None


@pencil(9, "Two rounds of boosting")
def two_rounds(dice: Dice) -> Problem | None:
    y = sorted(dice.sample(range(10, 61, 2), 4))
    if sum(y) % 4:
        return None
    ages = sorted(dice.sample(range(4, 61, 4), 4))
    predictions = [[mean(y)] * 4]
    cuts, values, residuals = [], [], []
    for allowed in ([2], [1, 3]):
        left = [t - p for t, p in zip(y, predictions[-1], strict=True)]
        if (n := best_cut(left)) is None or n not in allowed:
            return None
        pair = mean(left[:n]), mean(left[n:])
        if not all(is_short(value, 0) for value in pair):
            return None
        predictions.append(
            [p + pair[i >= n] / 2 for i, p in enumerate(predictions[-1])]
        )
        cuts.append(mean(ages[n - 1 : n + 1]))
        values.append(pair)
        residuals.append(left)
    age = dice.pick(ages) + dice.pick([-1, 1])
    used = [pair[age > t] for pair, t in zip(values, cuts, strict=True)]
    result = mean(y) + sum(used, Fraction()) / 2
    ask = f"What does the booster predict, after both stumps, at an age of {age}?"
    adding = (
        f"{show(mean(y))} + 0.5 × {term(used[0])} + 0.5 × {term(used[1])} "
        f"= {key(result)}."
    )
    return Problem(
        paragraph(
            "A gradient booster for squared error is fitted to four specimens, with a "
            f"learning rate of 0.5. Its first stump asks “age ≤ {show(cuts[0])}”, and "
            f"its second asks “age ≤ {show(cuts[1])}”."
        )
        + sideways({"age": ages, "strength": y}),
        [
            Part(
                "Find the starting prediction, and the values in the first stump's "
                "leaves, before the learning rate is applied.",
                method(
                    f"Start from the mean, {key(mean(y))}. The stump is fitted to the "
                    f"residuals, {listed(residuals[0])}."
                ),
                answer(f"Its leaves hold their means, {key(*values[0])}."),
            ),
            Part(
                "Find the residuals after the first round, and the values in the "
                "second stump's leaves, again before the learning rate is applied.",
                method(
                    "Add half of each leaf's value. The predictions become "
                    f"{listed(predictions[1])}."
                ),
                answer(f"The residuals are {key(*residuals[1])}."),
                answer(f"The leaves hold {key(*values[1])}."),
                room=5,
            ),
            Part(
                ask,
                answer(adding),
                room=2,
            ),
        ],
        Numeric(
            ask,
            result,
            [
                f"Start from the mean, {key(mean(y))}. The residuals are "
                f"{listed(residuals[0])}.",
                f"The first stump's leaves hold their means, {key(*values[0])}.",
                f"Adding half of each gives the predictions {listed(predictions[1])}, "
                f"and the new residuals {key(*residuals[1])}.",
                f"The second stump's leaves hold their means, {key(*values[1])}.",
                f"Add half of each leaf that an age of {age} reaches: {adding}",
            ],
        ),
    )


@interpretation(9, "Adding trees")
def booster_curves(dice: Dice) -> Problem | None:
    trees = [5, 10, 20, 50, 100, 200, 500, 1000]
    forest, bold, timid = dice.shuffled("PQR")
    level, early, late = dice.between(6, 9), dice.between(1, 2), dice.between(5, 6)
    low, lower = dice.between(6, 9), dice.between(3, 5)
    curves = {
        forest: [level + up for up in [dice.between(2, 3), 1, 0, 0, 0, 0, 0, 0]],
        bold: [low + (3 * (early - i) if i < early else i - early) for i in range(8)],
        timid: [
            lower
            + (
                min(2 * (late - i) - 1 + max(late - i - 2, 0), 14 - i)
                if i < late
                else i - late
            )
            for i in range(8)
        ],
    }
    meetings = sum(
        len(set(column)) < 3 for column in zip(*curves.values(), strict=True)
    )
    if meetings > 1:
        return None
    axes = Axes(
        "number of trees (not to scale)",
        trees,
        "validation MSE",
        dice.pick([1, 2, 5]),
        20,
    )
    return Problem(
        paragraph(
            "A random forest and two gradient boosters are fitted to the same noisy "
            "rows. The boosters differ only in their learning rates."
        )
        + axes.curves(dict(sorted(curves.items()))),
        [
            Part(
                "Which curve is the forest's? Explain why the other two rise again.",
                answer(f"{key(forest)}, which levels off."),
                reason(
                    "Once a booster has learned the pattern, the residuals are mostly "
                    "noise, and its later trees fit that."
                ),
            ),
            Part(
                "Which booster has the lower learning rate, and how can you tell?",
                reason(f"{key(timid)}. It needs more trees to reach its lowest error."),
            ),
            Part(
                "Which model would you keep, and with how many trees?",
                answer(f"{key(timid)}, stopped at {key(trees[late])} trees."),
            ),
        ],
    )
