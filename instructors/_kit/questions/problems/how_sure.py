"""Chapter 15: conformal intervals, and coverage."""

from fractions import Fraction
from math import ceil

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
    key,
    listed,
    mean,
    paragraph,
    show,
    sideways,
    table,
)

GROUPS = ["young", "middling", "old"]


@pencil(15, "A conformal interval")
def conformal_interval(dice: Dice) -> Problem | None:
    errors = dice.sample(range(1, 16), 10)
    signs = dice.shuffled(5 * [-1, 1])
    said = [dice.between(25, 60) for _ in errors]
    truth = [p + sign * e for p, sign, e in zip(said, signs, errors, strict=True)]
    percent, new = dice.pick([60, 70, 80]), dice.between(30, 55)
    level = Fraction(percent, 100)
    rank = ceil(11 * level)
    margin = sorted(errors)[rank - 1]
    strict = dice.pick([95, 96, 98, 99])
    sorting = f"Sort the errors, without their signs: {listed(sorted(errors))}."
    ranking = (
        f"The rank is {show(level)} × (10 + 1) = {show(11 * level)}, "
        f"rounded up to {key(rank)}."
    )
    return Problem(
        paragraph(
            "Here are a model's predictions for a calibration set of ten rows. We want "
            f"split conformal intervals with a coverage of at least {percent}%."
        )
        + sideways({"target": truth, "prediction": said}),
        [
            Part(
                "Find the margin.",
                method(sorting),
                method(ranking),
                answer(f"The error of that rank is {key(margin)}."),
            ),
            Part(
                f"The model predicts {new} for a new row. What is its interval?",
                answer(f"From {key(new - margin)} to {key(new + margin)}."),
            ),
            Part(
                "What is the smallest calibration set that can promise a coverage of "
                f"{strict}%, with a finite margin?",
                method(
                    "Even the largest of <i>n</i> errors promises only <i>n</i> / "
                    f"(<i>n</i> + 1), which must reach {strict / 100}."
                ),
                answer(f"It has {key(strict // (100 - strict))} rows."),
            ),
        ],
        Numeric(
            f"The model predicts {new} for a new row. What is the upper end of its "
            "interval?",
            new + margin,
            [
                sorting,
                ranking,
                f"The margin is the error of that rank, {key(margin)}.",
                f"The upper end is {new} + {margin} = {key(new + margin)}.",
            ],
        ),
    )


@interpretation(15, "A table of coverage")
def coverage_table(dice: Dice) -> Problem | None:
    short, uneven, good, wide = dice.shuffled("PQRS")

    def about(level: int) -> list[int]:
        return dice.shuffled([level, level + 1, level + 2])

    worst, spare = dice.between(74, 80), dice.between(0, 2)
    coverage = {
        short: about(dice.between(45, 70)),
        uneven: dice.shuffled([worst, 100 - spare, 173 - worst + spare]),
        good: about(90),
        wide: about(dice.between(90, 91)),
    }
    if max(coverage[uneven]) > 100:
        return None
    width = {
        short: dice.between(5, 9),
        uneven: dice.between(14, 17),
        good: dice.between(18, 21),
        wide: dice.between(40, 55),
    }
    group = GROUPS[coverage[uneven].index(worst)]
    return Problem(
        paragraph(
            "Four methods each give 90% prediction intervals for the strength of "
            "concrete. The table shows their coverage on many new specimens, which "
            "fall into three equal groups by age."
        )
        + table(
            ["method", "all", *GROUPS, "mean width (MPa)"],
            [
                [name, *(f"{n}%" for n in [mean(each), *each]), width[name]]
                for name, each in sorted(coverage.items())
            ],
        ),
        [
            Part(
                "Three of the methods are conformal, and correctly applied. Which is "
                "not, and how can you tell?",
                reason(f"{key(short)}. Its coverage over all rows is far below 90%."),
            ),
            Part(
                "Which conformal method lets one group down, and which group? Why "
                "does that not break its guarantee?",
                answer(f"{key(uneven)}, for the {key(group)} specimens."),
                reason("The guarantee is marginal: it is an average over all rows."),
            ),
            Part(
                "Every group matters. Which method would you use, and why?",
                reason(
                    f"{key(good)}. It covers every group, as {key(wide)} does, but "
                    "with much narrower intervals."
                ),
            ),
        ],
    )
