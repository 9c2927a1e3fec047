"""Each kind of exam problem: its scheme is right, and its versions are a fair set."""

import re
from collections import Counter

import pytest
import solving

from cart_course.book import BY_NUMBER
from instructors._kit.questions.bank import MOST_VARIANTS, calculation
from instructors._kit.questions.exam import VERSIONS
from instructors._kit.questions.problems import KINDS, STANDARD
from instructors._kit.questions.variants import data, variants

# Which result the bank asks for, where it is not the last. A scan's is its best gain.
ASKED = {
    "regression-split": -2,
    "impurity-importance": -2,
    "average-precision": -3,
    "newton-step": -2,
    "shapley-values": -2,
    "conformal-interval": -2,
}

# The results of the exam's parts that are no step towards the bank's one number.
NOT_NEEDED = {
    "regression-split": [0, -1],  # the parent's impurity, and the gain
    "weakest-links": [4, 5],  # the size and the cost of the first subtree
    "impurity-importance": [-1],  # the other feature's importance
    "cut-off": [0, 1],  # precision and recall
    "detrending": [0],  # the forecast without a trend
    "average-precision": [-2, -1],  # what a few inspections find
    "newton-step": [4, 5, -1],  # the leaves' values, and the test against gamma
    "shapley-values": [0, 1, -1],  # the base value, the prediction, another feature
    "conformal-interval": [2, -1],  # the lower end, and the smallest calibration set
}


def each(kinds):
    return pytest.mark.parametrize("kind", kinds, ids=lambda kind: kind.name)


def solved(kind, problem):
    found = getattr(solving, kind.make.__name__)(solving.Printed(problem))
    return [x if isinstance(x, str) else pytest.approx(x, abs=6e-4) for x in found]


def test_each_chapter_that_is_examined_has_a_pencil_problem_and_one_of_interpretation():
    found = {(kind.chapter, kind.is_pencil) for kind in KINDS}
    assert found == {(chapter, sort) for chapter in STANDARD for sort in (True, False)}
    assert set(STANDARD) <= set(BY_NUMBER)


@each(KINDS)
def test_every_version_has_the_right_scheme_and_the_same_marks(kind):
    problems = variants(kind, "a seed", "exam", len(VERSIONS))
    for problem in problems:
        assert [*map(solving.value, problem.results)] == solved(kind, problem)
    shapes = {
        tuple((part.room, *(p.code for p in part.points)) for part in problem.parts)
        for problem in problems
    }
    assert len(shapes) == 1 and len({*map(data, problems)}) == len(problems)
    assert problems[0].results != problems[1].results


@each([kind for kind in KINDS if kind.is_pencil])
def test_the_bank_has_the_right_answers_and_holds_no_exam_problem(kind):
    problems = variants(kind, "a seed", "bank", MOST_VARIANTS)
    for problem in problems:
        results = solved(kind, problem)
        if kind.name == "running-sum":
            results.append(max(results[-5:-1], key=lambda gain: gain.expected))
        assert float(problem.numeric.value) == results[ASKED.get(kind.name, -1)]
    answers = Counter(problem.numeric.value for problem in problems)
    assert max(answers.values()) <= len(problems) / 3 + 1  # so guessing does not pay
    exams = variants(kind, "a seed", "exam", len(VERSIONS))
    assert not {*map(data, problems)} & {*map(data, exams)}


@each([kind for kind in KINDS if kind.is_pencil])
def test_the_banks_feedback_works_out_the_number_asked_for_and_nothing_else(kind):
    for problem in variants(kind, "a seed", "bank", 3):
        question = calculation(kind.title, problem)
        shown = [*map(solving.value, re.findall("<b>(.*?)</b>", question.feedback))]
        assert shown.pop() == pytest.approx(question.value, abs=6e-4)

        results = solved(kind, problem)
        spare = {i % len(results) for i in NOT_NEEDED.get(kind.name, [])}
        steps = [result for i, result in enumerate(results) if i not in spare]
        # A scan's scheme ends with the best threshold, and not with its gain.
        assert shown == (steps if kind.name == "running-sum" else steps[:-1])
        assert "?" not in question.feedback
        assert not any(part.ask in question.feedback for part in problem.parts)
