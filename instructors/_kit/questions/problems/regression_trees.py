"""Chapter 3: regression trees."""

from fractions import Fraction
from itertools import pairwise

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
    mean,
    paragraph,
    show,
    sideways,
    total,
    variance,
)


def squares(targets: list[int]) -> str:
    terms = total((y - mean(targets)) ** 2 for y in targets)
    return f"({terms}) / {len(targets)}"


@pencil(3, "A regression split")
def regression_split(dice: Dice) -> Problem | None:
    ages = sorted(dice.sample(range(2, 60, 2), 6))
    n, level = dice.pick([2, 4]), dice.between(12, 30)
    left = [level + dice.between(0, 10) for _ in range(n)]
    right = [level + dice.between(7, 20) for _ in range(6 - n)]
    groups = [y := left + right, left, right]
    if any(sum(g) % len(g) or len(set(g)) < len(g) for g in groups):
        return None
    if not is_short(variance(y), 0):
        return None
    after = (n * variance(left) + (6 - n) * variance(right)) / 6
    if (gain := variance(y) - after) < 8:
        return None
    weighting = (
        f"Weight the children by their rows: ({n} × {show(variance(left))} "
        f"+ {6 - n} × {show(variance(right))}) / 6 = {key(after)}."
    )
    return Problem(
        paragraph(
            "A node of a regression tree holds six specimens of concrete. It is split "
            f"by the question “age ≤ {show(mean(ages[n - 1 : n + 1]))}”. Impurity is "
            "the mean squared error (MSE)."
        )
        + sideways({"age": ages, "strength": y}),
        [
            Part(
                "Find the node's impurity before the split.",
                method(
                    f"Average the squared residuals from the mean, {show(mean(y))}: "
                    f"{squares(y)}."
                ),
                answer(f"The impurity is {key(variance(y))}."),
            ),
            Part(
                "For each child, find its prediction and its impurity.",
                *(
                    answer(
                        f"{name} predicts {key(mean(g))}, with an impurity of "
                        f"{squares(g)} = {key(variance(g))}."
                    )
                    for name, g in [("The left", left), ("The right", right)]
                ),
                room=4,
            ),
            Part(
                "Find the gain of the split.",
                method(weighting),
                answer(f"The gain is {total([variance(y), -after])} = {key(gain)}."),
            ),
        ],
        # Whole means leave the gain only a few values, which a student could guess.
        Numeric(
            "What is the weighted impurity of the two children?",
            after,
            [
                *(
                    f"The {side} child's mean is {key(mean(g))}. Its impurity is the "
                    f"mean squared residual, {squares(g)} = {key(variance(g))}."
                    for side, g in [("left", left), ("right", right)]
                ),
                weighting,
            ],
        ),
    )


@interpretation(3, "A tree's predictions")
def staircase(dice: Dice) -> Problem | None:
    edges = [0, *sorted(dice.sample(range(1, 10), 3)), 10]  # in tens of days
    heights = sorted(dice.sample(range(2, 12), 4))  # in steps of 5 MPa
    steps = list(zip(pairwise(edges), heights, strict=True))
    (start, end), height = dice.pick(steps[:3])
    if end - start < 2:
        return None
    age, residual = 10 * dice.between(start + 1, end - 1), dice.pick([-7, -4, 3, 6])
    spread, share = dice.pick([200, 250, 300]), Fraction(dice.between(2, 4), 10)
    # The targets vary by as much as the steps do, and by the MSE about them.
    between = variance(5 * h for (a, b), h in steps for _ in range(a, b))
    if abs(between - spread * (1 - share)) > 30:
        return None
    axes = Axes("age (days)", range(0, 101, 10), "predicted strength (MPa)", 5, 12)
    return Problem(
        paragraph(
            "A regression tree predicts the strength of concrete from its age alone. "
            "The figure covers the ages of all its training rows."
        )
        + axes.staircase([(x, h) for ends, h in steps for x in ends]),
        [
            Part(
                f"A specimen is {age} days old, and its strength is "
                f"{5 * height + residual} MPa. What is its residual?",
                answer(
                    f"{5 * height + residual} − {5 * height} = {key(residual)} MPa. "
                    "The sign must be right."
                ),
            ),
            Part(
                f"What does the tree predict at {dice.between(200, 400, 50)} days? "
                "Would a deeper tree's predictions rise after 100 days? Explain.",
                answer(f"It predicts {key(5 * heights[-1])} MPa."),
                reason(
                    "No. Every age beyond the last threshold reaches the same leaf, "
                    "which predicts one mean of training targets."
                ),
            ),
            Part(
                f"The tree's MSE is {show(spread * share)}. Predicting the mean for "
                f"every row gives an MSE of {spread}. Find <i>R</i><sup>2</sup>.",
                answer(f"1 − {show(spread * share)} / {spread} = {key(1 - share)}."),
            ),
        ],
    )
