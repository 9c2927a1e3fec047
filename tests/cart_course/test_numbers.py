"""A number is judged to the places that its exercise asks for."""

import re

import numpy as np
import pytest
from mistakes import ASKED

from cart.course import check
from cart_course.book import CHAPTERS, cells
from cart_course.notebook.values import NUMBERS, PLACES, overlaps

each_number = pytest.mark.parametrize("name", sorted(NUMBERS.keys() - {"best-cut"}))
CELLS = [cell for path in CHAPTERS for cell in cells(path)]


def places_asked(name):
    above = CELLS[: [cell.source for cell in CELLS].index(ASKED[name].source)]
    statement = next(c.source for c in above[::-1] if c.source.startswith("### Exer"))
    asked = re.search("|".join(PLACES), statement.partition("<details")[0])
    return PLACES.index(asked[0]) if asked else None


@each_number
def test_the_tolerance_follows_from_the_statement(name):
    places, right = places_asked(name), NUMBERS[name]().rules[0]
    assert NUMBERS[name]().places == places
    value = np.mean([right.low, right.high], axis=0).squeeze()
    rounded = np.round(value, places or 0)  # so an exact answer must be whole
    unit = 0.001 if places is None else 10.0**-places
    assert check(name, value) and check(name, rounded)
    assert not check(name, rounded + unit) and not check(name, rounded - unit)


@each_number
def test_no_known_mistake_is_within_the_tolerance(name):
    right, *others = NUMBERS[name]().rules
    for rule in others:
        assert "is close" in rule.reason or not any(overlaps([right, rule], ""))
