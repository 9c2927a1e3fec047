"""Each check of a function goes on to random cases, which vary and are fair.

The mutants show that the signs vary too, wherever a value can be negative.
"""

from functools import cache

import numpy as np
import pytest
from mistakes import SOLVED, answer_in
from right_answers import RIGHT
from test_exercise_mutants import CODE

from cart import plain
from cart.course import check
from cart_course.notebook import judging
from cart_course.notebook.cases import N_CASES, Dice

LONGEST_CALL = 420  # characters, which fill ten lines on a phone
# The lengths that an exercise fixes, as an argument's position and an axis.
FIXED = {"line-then-tree": {(0, 1), (2, 1)}}  # X has one column


@cache
def calls_by(name):
    """The arguments of each call of the solution."""
    calls, run = [], judging.run

    def noting_run(function, codes):
        calls.append(codes)
        return run(function, codes)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(judging, "run", noting_run)
        assert check(name, answer_in(SOLVED[name].source))
    return calls


def shape_of(value):
    if isinstance(value, plain.Leaf | plain.Split):
        return (len(plain.leaves(value)),)
    return (len(value),) if isinstance(value, list | tuple) else np.shape(value)


@pytest.mark.parametrize("name", CODE)
def test_every_argument_varies_in_value_and_in_each_of_its_lengths(name):
    calls = calls_by(name)
    assert len({tuple(call) for call in calls}) >= N_CASES
    for position, codes in enumerate(map(set, zip(*calls, strict=True))):
        assert len(codes) >= 4, f"Argument {position} hardly varies."
        shapes = [shape_of(code.value()) for code in codes]
        for axis, lengths in enumerate(zip(*shapes, strict=True)):
            is_fixed = (position, axis) in FIXED.get(name, ())
            assert len({*lengths}) >= 3 or is_fixed, (position, axis)


@pytest.mark.parametrize("name", CODE)
def test_every_call_is_short_enough_to_quote(name):
    lengths = [sum(len(code.text) for code in call) for call in calls_by(name)]
    assert max(lengths) <= LONGEST_CALL


@pytest.mark.parametrize(("name", "answer"), RIGHT, ids=[f.__name__ for _, f in RIGHT])
def test_another_right_answer_is_correct(name, answer):
    assert check(name, answer).message == "Correct."


def test_the_draws_need_none_of_numpys(monkeypatch):
    monkeypatch.setattr(np, "random", None)
    dice = Dice(4)
    assert dice.table(3, 2).tolist() == [[-200, -200], [-200, -200], [100, -100]]
    assert dice.labels(4).tolist() == [2, -4, 0, 30]
