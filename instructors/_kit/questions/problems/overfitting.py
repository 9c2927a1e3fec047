"""Chapter 5: bias, variance and error curves."""

from fractions import Fraction
from itertools import accumulate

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


@pencil(5, "Bias and variance")
def bias_and_variance(dice: Dice) -> Problem | None:
    truth = Fraction(dice.pick([1, 2, 3, 4, 6, 7, 8, 9]), 10)
    said = [Fraction(dice.between(1, 9), 10) for _ in range(5)]
    bias, spread, noise = mean(said) - truth, variance(said), truth * (1 - truth)
    if not is_short(bias, 1) or not 0 < 10 * abs(bias) <= 3 or len(set(said)) != 4:
        return None
    error = bias**2 + spread + noise
    p, q = show(truth), show(1 - truth)
    noise_step = f"The noise is {p} × {q}² + {q} × {p}² = {key(noise)}."
    error_step = (
        "The MSE is the squared bias, plus the variance, plus the noise: "
        f"{total([bias**2, spread, noise])} = {key(error)}."
    )
    distances = total((s - mean(said)) ** 2 for s in said)
    return Problem(
        paragraph(
            f"At one spot, the true probability of class one is {p}. Five trees are "
            "fitted to five training sets, and these are their predicted "
            "probabilities there. Treat the five as all the trees that there could be."
        )
        + sideways({"tree": "ABCDE", "prediction": said}),
        [
            Part(
                "Find the bias.",
                method(
                    "Subtract the truth from the mean prediction: "
                    f"{show(mean(said))} − {p}."
                ),
                answer(f"The bias is {key(bias)}."),
            ),
            Part(
                "Find the variance.",
                method(
                    "Average the squared distances from the mean prediction: "
                    f"({distances}) / 5."
                ),
                answer(f"The variance is {key(spread)}."),
            ),
            Part(
                "The trees are scored against the labels, 0 or 1, of new rows at this "
                "spot. Find the noise, and then the mean squared error (MSE).",
                answer(noise_step),
                answer(error_step),
                room=4,
            ),
        ],
        Numeric(
            "The trees are scored against the labels, 0 or 1, of new rows at this "
            "spot. What is their mean squared error, including the noise?",
            error,
            [
                "The bias is the mean prediction minus the truth: "
                f"{show(mean(said))} − {p} = {key(bias)}.",
                "The variance is the mean squared distance from the mean prediction: "
                f"({distances}) / 5 = {key(spread)}.",
                noise_step,
                error_step,
            ],
        ),
    )


@interpretation(5, "Error against depth")
def error_curves(dice: Dice) -> Problem | None:
    best, lowest = dice.between(3, 6), dice.between(7, 11)  # in steps of 0.02
    before = accumulate(dice.between(1, 3) for _ in range(best - 1))
    after = accumulate(dice.between(1, 2) for _ in range(8 - best))
    held = [lowest + up for up in [*reversed(list(before)), 0, *after]]
    train = [held[0] - 1]
    for depth in range(2, 9):
        fall = max(held[depth - 2] - held[depth - 1], 1) + dice.between(0, 1)
        train.append(train[-1] - fall)
    if max(held) > 19 or train[-1] < 0 or min(held[0], held[-1]) < lowest + 3:
        return None
    axes = Axes("depth", range(1, 9), "error", Fraction(1, 50), 20)
    return Problem(
        paragraph("Trees of eight depths are scored on training and validation rows.")
        + axes.curves({"training": train, "validation": held}),
        [
            Part(
                "Which depth would you choose, and what is its validation error?",
                answer(f"Depth {key(best)}, with {key(Fraction(lowest, 50))}."),
            ),
            Part(
                "The trees of depths 1 and 8 both do worse than your choice. For "
                "each, is the main trouble bias or variance? Give evidence from the "
                "figure.",
                reason("Depth 1 has high bias: even its training error is high."),
                reason(
                    "Depth 8 has high variance: its training error is the lowest of "
                    "all, but its validation error has risen again."
                ),
            ),
            Part(
                "Why should you not report that validation error as the error on new "
                "rows?",
                reason(
                    "Those rows chose the depth, so the lowest error is partly luck, "
                    "and tends to be too low. It takes an unused test set."
                ),
            ),
        ],
    )
