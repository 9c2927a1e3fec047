"""Chapter 14: Shapley values."""

from itertools import combinations, permutations

from ..charts import waterfall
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
from ..writing import key, mean, paragraph, show, sideways, total

FEATURES = ["age", "cement", "water"]


@pencil(14, "Shapley values")
def shapley_values(dice: Dice) -> Problem | None:
    sets = [known for size in range(4) for known in combinations(FEATURES, size)]
    # What each set adds beyond its own subsets. Its members share that equally, so a
    # multiple of its size keeps every Shapley value whole.
    extra = {known: len(known) * dice.pick([-3, -2, -1, 1, 2, 3, 4]) for known in sets}
    extra[()] = dice.between(25, 45)
    worth = {
        frozenset(known): sum(n for s, n in extra.items() if set(s) <= set(known))
        for known in sets
    }
    adds: dict[str, list[int]] = {name: [] for name in FEATURES}
    for order in permutations(FEATURES):
        for i, name in enumerate(order):
            before = frozenset(order[:i])
            adds[name].append(worth[before | {name}] - worth[before])
    asked, told, last = dice.shuffled(FEATURES)
    value = {name: mean(adds[name]) for name in FEATURES}
    base, prediction = extra[()], worth[frozenset(FEATURES)]
    # The mean over the four sets, which forgets their weights, must be wrong.
    if len(set(adds[asked])) < 4 or mean(set(adds[asked])) == value[asked]:
        return None
    if 0 in value.values() or min(worth.values()) < 10:
        return None
    steps = zip(permutations(FEATURES), adds[asked], strict=True)
    changes = "; ".join(f"({', '.join(order)}) {key(n)}" for order, n in steps)
    return Problem(
        paragraph(
            "A model predicts the strength of one specimen from three features. The "
            "<i>worth</i> of a set of features is the mean prediction when they are "
            "known, and the others are filled in from the background data."
        )
        + sideways(
            {
                "known": [",<br>".join(known) or "none" for known in sets],
                "worth": worth.values(),
            }
        ),
        [
            Part(
                "What are the base value and the prediction for this specimen?",
                answer(f"They are {key(base, prediction)}."),
            ),
            Part(
                f"Find the Shapley value of {asked}.",
                method(
                    f"Find the change in worth when {asked} is revealed, in each order."
                ),
                answer(f"{changes}."),
                answer(f"The mean over the six orders is {key(value[asked])}."),
                room=7,
            ),
            Part(
                f"The Shapley value of {told} is {show(value[told])}. Find that of "
                f"{last}, without going through the orders again.",
                method(
                    "The three add up to the prediction less the base value, "
                    f"{show(prediction - base)}."
                ),
                answer(
                    f"{total([prediction - base, -value[asked], -value[told]])} = "
                    f"{key(value[last])}."
                ),
            ),
        ],
        Numeric(
            f"What is the Shapley value of {asked}?",
            value[asked],
            [
                f"In each order of revealing the features, find what {asked} adds to "
                f"the worth: {changes}.",
                f"The Shapley value is the mean of those six, {key(value[asked])}.",
            ],
        ),
    )


@interpretation(14, "A waterfall plot")
def waterfall_plot(dice: Dice) -> Problem | None:
    base, sizes = dice.between(30, 40), sorted(dice.sample(range(1, 13), 4))
    signs = dice.shuffled([1, 1, -1, -1])
    names = dice.shuffled([*FEATURES, "slag"])
    values = {n: sign * size for n, sign, size in zip(names, signs, sizes, strict=True)}
    prediction, largest = base + sum(values.values()), names[-1]
    new_base = base + values[largest] + dice.pick([-2, -1, 1, 2])
    if prediction in (base, new_base):
        return None
    harmful = min(["cement", "water", "slag"], key=values.__getitem__)
    return Problem(
        paragraph(
            "This plot shows the Shapley values for one specimen of concrete, in MPa. "
            "Read it from the bottom up. The model is a forest, fitted to a "
            "builder's records."
        )
        + waterfall(base, values),
        [
            Part(
                "What does the forest predict for this specimen?",
                answer(f"{total([base, *values.values()])} = {key(prediction)} MPa."),
            ),
            Part(
                "The background is replaced by specimens that all have the same "
                f"{largest} as this one. Their mean prediction is {new_base}. What is "
                f"the Shapley value of {largest} now, and what do the other three add "
                "up to?",
                answer(
                    f"It is {key(0)}, since revealing it changes no background row."
                ),
                answer(
                    f"The prediction is unchanged, so they add up to {prediction} − "
                    f"{new_base} = {key(prediction - new_base)}."
                ),
            ),
            Part(
                f"The builder says, “So the plot proves that the amount of {harmful} "
                f"made this specimen {-values[harmful]} MPa weaker.” What is wrong "
                "with that?",
                reason(
                    "A Shapley value explains the model's prediction, and not a cause. "
                    "The feature may stand in for a confounder."
                ),
            ),
        ],
    )
