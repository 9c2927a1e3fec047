"""Chapter 11: trends, and related rows."""

from fractions import Fraction
from itertools import accumulate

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
    paragraph,
    sideways,
    table,
)

SEASONS = ["spring", "summer", "autumn", "winter"]
# A row, the group that it belongs to, and the place that the group belongs to.
FAMILIES = [
    ("scans", "patients", "hospitals"),
    ("essays", "pupils", "schools"),
    ("readings", "machines", "factories"),
]


@pencil(11, "Forecasting a trend")
def detrending(dice: Dice) -> Problem | None:
    start, slope = dice.between(20, 80, 10), dice.between(3, 8)
    effects = [dice.between(-9, 9) for _ in SEASONS]
    if sum(effects) or 0 in effects or len(set(effects)) < 4:
        return None
    noise = [dice.pick([-2, -1, 1, 2]) for _ in SEASONS]
    residuals = [
        effect + sign * n
        for sign in (1, -1)
        for effect, n in zip(effects, noise, strict=True)
    ]
    sales = [start + slope * t + r for t, r in enumerate(residuals, 1)]
    future = dice.between(13, 20)
    i = (future - 1) % 4
    season, trend = SEASONS[i], start + slope * future
    subtracting = (
        f"Subtract the line from the sales in each {season}: "
        + listed(
            f"{sales[j]} − {sales[j] - residuals[j]} = {key(residuals[j])}"
            for j in (i, i + 4)
        )
        + "."
    )
    return Problem(
        paragraph(
            "Here are a shop's sales for eight quarters. Take their trend to be the "
            f"line {start} + {slope}<i>t</i>. We want a forecast for <i>t</i> = "
            f"{future}, which is in {season}."
        )
        + sideways({"<i>t</i>": range(1, 9), "season": 2 * SEASONS, "sales": sales}),
        [
            Part(
                "A full regression tree is fitted to the sales, with <i>t</i> as its "
                "only feature. What does it forecast, and why?",
                answer(f"It forecasts {key(sales[-1])}."),
                reason(
                    "The future is beyond the last threshold, so it falls in the leaf "
                    "of the last training row. A tree cannot extrapolate."
                ),
            ),
            Part(
                "Another full tree is fitted to the line's residuals, with the season "
                f"as its only feature. What does it predict for {season}?",
                method(subtracting),
                answer(f"The leaf predicts their mean, {key(effects[i])}."),
                room=4,
            ),
            Part(
                "Find the forecast of the line and that tree together.",
                method(
                    f"Add the tree to the line, {start} + {slope} × {future} = {trend}."
                ),
                answer(f"The forecast is {key(trend + effects[i])}."),
            ),
        ],
        Numeric(
            "A full regression tree is fitted to the line's residuals, with the season "
            "as its only feature. What do the line and the tree forecast together?",
            trend + effects[i],
            [
                subtracting,
                f"The tree predicts the mean of those residuals, {key(effects[i])}.",
                f"The line gives {start} + {slope} × {future} = {trend}.",
                f"Together they forecast {key(trend + effects[i])}.",
            ],
        ),
    )


@interpretation(11, "Which score?")
def related_rows(dice: Dice) -> Problem | None:
    rows, groups, places = dice.pick(FAMILIES)
    hundredths = accumulate(
        [dice.between(4, 10), dice.between(5, 9), dice.between(4, 9)]
    )
    errors = [Fraction(n, 100) for n in hundredths]
    folds = [f"random {rows}", f"whole {groups}", f"whole {places}"]
    return Problem(
        paragraph(
            f"A table has {dice.between(5, 12)} {rows} from each of "
            f"{dice.between(200, 600, 100)} {groups}, in {dice.pick([10, 20])} "
            f"{places}. A random forest is cross-validated on it in three ways."
        )
        + table(
            ["each fold holds out", "error"],
            dice.shuffled(zip(folds, map(fixed, errors), strict=True)),
        ),
        [
            Part(
                f"Which error should be reported if the forest is for new {groups} in "
                f"the same {places}? Which, if it is for other {places}? Explain.",
                answer(
                    f"For new {groups} it is {key(errors[1])}, and for other {places} "
                    f"it is {key(errors[2])}."
                ),
                reason(
                    "The held-out rows must be new in the same way as the rows on "
                    "which the forest will be used."
                ),
            ),
            Part(
                "Which error would the out-of-bag error be closest to, and why?",
                answer(f"{key(errors[0])}, from holding out {folds[0]}."),
                reason(
                    f"A bootstrap sample draws single {rows}. A tree that leaves one "
                    f"out has usually seen other {rows} from the same {groups}."
                ),
            ),
        ],
    )
