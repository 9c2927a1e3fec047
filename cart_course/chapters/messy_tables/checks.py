"""The checks for the exercises of chapter 10."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from cart import plain

from ...notebook.cases import random_cases
from ...notebook.judging import (
    NO_GAIN,
    PRINT,
    attempt,
    compare,
    exercise,
    show,
    small_tables,
)
from ...notebook.values import Number, number, numeric


@numeric
def flags_by_hand() -> Number:
    mistakes = {
        "Those are the right numbers, the wrong way round.": (30 / 50, 30 / 40),
        "Neither measure has all the birds as its denominator.": (0.15, 0.15),
    }
    hint = "The two have the same numerator. What is the denominator of each?"
    return number((30 / 40, 30 / 50), mistakes, hint, places=2)


@exercise
def filling_in(function: Any) -> None:
    source = "The mean must come from the training rows, not from the new ones."
    cases = ([1.0, 3.0], [10, np.nan]), ([1.0, 2.0, 9.0], [np.nan, 5, 9])
    trials = [attempt(function, *case) for case in cases]
    compare(trials, [[10, 2], [4, 5, 9]], {source: [[10, 10], [7, 5, 9]]})
    blanks = {
        "The training rows have a blank, and one nan spoils a mean.": [
            [np.nan, 7],
            [np.nan],
        ],
        "A blank is not a zero. Leave it out of the mean.": [[2, 7], [3]],
    }
    cases = ([1, np.nan, 5], [np.nan, 7]), ([np.nan, 4, 8, np.nan], [np.nan])
    compare([attempt(function, *case) for case in cases], [[3, 7], [6]], blanks)
    for dice in random_cases():
        known, new = dice.numbers(dice.size(1, 8)), dice.numbers(dice.whole(1, 6))
        training = dice.shuffled([*known, *[np.nan] * dice.whole(0, 3)])
        is_blank = dice.wholes(len(new), 0, 1) == 1
        trial = attempt(function, training, np.where(is_blank, np.nan, new))
        trial.expect(np.where(is_blank, known.mean(), new))


@cache
def tables_with_best_sides() -> list[tuple[Any, Any, Any]]:
    """Tables of categories and labels, each with the best of all its splits."""
    letters = np.array(list("abcdef"))
    tables = [(letters[X[:, 0].astype(int)], y) for X, y in small_tables(1, 2)]
    # Here it matters that each category is ranked by the share in its own rows.
    uneven = np.array(list("aaaaabbbbbc"))
    tables.append((uneven, np.array([1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 1])))
    for dice in random_cases():
        n = dice.size(7, 16)
        names = dice.each_of(dice.classes(dice.whole(2, 7)), n)
        tables.append((names, dice.each_of([0, 1], n)))
    found = []
    for names, y in tables:
        distinct, codes = np.unique(names, return_inverse=True)
        sides = np.array([*product([False, True], repeat=len(distinct))])[:, codes]
        # Each split once, with the first row on the left.
        splits = (s for s in sides if s[0] and not s.all())
        best = max(splits, key=lambda side: plain.gain(y, side))
        found.append((names, y, best))
    return found


@exercise
def best_subset(function: Any) -> None:
    for names, y, best in tables_with_best_sides():
        trial = attempt(function, names, y)
        is_idle = plain.gain(y, best) < 1e-9
        some = f"It should give some categories. {NO_GAIN if is_idle else ''}"
        trial.require(np.iterable(trial.result), some)
        chosen, as_text = [str(name) for name in trial.result], names.astype(str)
        are_names = set(chosen) <= set(as_text)
        trial.require(are_names, "It should give names of categories.")
        left = np.isin(as_text, chosen)
        trial.require(0 < left.sum() < len(y), "That leaves one side empty.")
        trial.require(
            plain.gain(y, left) >= plain.gain(y, best) - 1e-9,
            f"{show(np.unique(names[best]))} has a higher gain. {PRINT}",
        )
