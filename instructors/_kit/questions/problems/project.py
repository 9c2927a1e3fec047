"""Chapter 12: scoring a ranked list, and finding a leak."""

from fractions import Fraction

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
    mean,
    paragraph,
    sideways,
    table,
    total,
)

# What is predicted and when, some columns that are known by then, and some leaks.
PROJECTS = [
    (
        "When a parcel is posted, a model predicts whether it will arrive late.",
        ["weight of the parcel", "distance to the address", "day of posting",
         "postage paid", "sender's late parcels last year"],
        ["refund paid on the postage", "calls asking where the parcel is",
         "nights spent in depots"],
    ),
    (
        "When a patient is admitted, a model predicts whether the stay will be long.",
        ["patient's age", "temperature on arrival", "ward of admission",
         "days in hospital last year", "whether an ambulance was used"],
        ["meals served during the stay", "total bill for the stay",
         "medicines given at discharge"],
    ),
    (
        "When someone applies for a loan, a model predicts whether it will go unpaid.",
        ["applicant's income", "amount asked for", "years at this address",
         "payments missed on earlier loans", "purpose of the loan"],
        ["reminders sent about this loan", "late fees charged on this loan",
         "interest received on this loan"],
    ),
]  # fmt: skip


@pencil(12, "Average precision")
def average_precision(dice: Dice) -> Problem | None:
    places = sorted(dice.sample(range(1, 11), 4))
    precisions = [Fraction(i, place) for i, place in enumerate(places, 1)]
    if not all(is_short(p, 3) for p in precisions) or places[0] > 2 or places[-1] < 6:
        return None
    risks = sorted(dice.sample(range(5, 96), 10), reverse=True)
    reports = dice.shuffled((risk, i in places) for i, risk in enumerate(risks, 1))
    top = dice.pick([4, 5])
    found = sum(place <= top for place in places)
    if Fraction(found, 4) == Fraction(top, 10):
        return None
    shares = listed(f"{i}/{place}" for i, place in enumerate(places, 1))
    return Problem(
        paragraph(
            "A model gives a risk of damage to each of ten reports of bird strikes. "
            "The aircraft are inspected in order of risk, with the highest first."
        )
        + sideways(
            {
                "risk": [fixed(risk / 100) for risk, _ in reports],
                "damaged": ["yes" if hit else "no" for _, hit in reports],
            }
        ),
        [
            Part(
                "At which places in the list are the damaged aircraft?",
                answer(f"At places {key(*places)}."),
                room=3,
            ),
            Part(
                "Find the average precision.",
                method(f"Note the precision at each damaged aircraft: {shares}."),
                method(f"Take the mean of those four: ({total(precisions)}) / 4."),
                answer(f"The average precision is {key(mean(precisions))}."),
            ),
            Part(
                f"There is time to inspect only {top} aircraft. What share of the "
                "damaged aircraft is found? What share would a random order find, on "
                "average?",
                answer(f"The list finds {found} of 4, or {key(Fraction(found, 4))}."),
                answer(f"A random order finds {top}/10, or {key(Fraction(top, 10))}."),
            ),
        ],
        Numeric(
            "What is the average precision of the list?",
            mean(precisions),
            [
                f"In order of risk, the damaged aircraft are at places {key(*places)}.",
                f"The precisions at those places are {shares}.",
                f"The average precision is their mean: ({total(precisions)}) / 4 = "
                f"{key(mean(precisions))}.",
            ],
        ),
    )


@interpretation(12, "Too good to be true")
def leak(dice: Dice) -> Problem | None:
    task, known, later = dice.pick(PROJECTS)
    columns, score = [dice.pick(later), *dice.sample(known, 4)], dice.between(60, 80)
    # An honest column costs about as much, so the scores alone do not show the leak.
    falls = dice.sample(range(12, 22), 2) + dice.sample(range(1, 7), 3)
    without = [Fraction(score - fall, 100) for fall in falls]
    return Problem(
        paragraph(
            f"{task} It is built from old records with five columns, and its average "
            f"precision on validation rows is {fixed(score / 100)}. It is then "
            "refitted with each column left out in turn."
        )
        + table(
            ["column left out", "average precision"],
            dice.shuffled(zip(columns, map(fixed, without), strict=True)),
        ),
        [
            Part(
                "One column is a leak. Which is it, and why?",
                answer(f"The {key(columns[0])}."),
                reason(
                    "It is not yet known when the prediction is needed. The size of "
                    "the fall in the score earns no mark."
                ),
            ),
            Part(
                "Which score is the best guide to how a usable model will do?",
                answer(f"{key(without[0])}, the score without the leak."),
            ),
            Part(
                "Would testing on the most recent records have exposed the leak? "
                "Explain.",
                reason(
                    "No. The column is filled in there too, and helps just as much."
                ),
            ),
        ],
    )
