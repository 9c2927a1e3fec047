"""The questions need the idea: the form of an option does not give it away."""

import re
from itertools import combinations

import pytest

from cart_course import book
from cart_course.book import CHAPTERS, cells

QUESTIONS = [
    [(option.text, option.is_right) for option in question.options]
    for path in CHAPTERS
    for question in book.questions(path)
]
SIGNS = {
    "a reason": r"\b(because|since|so)\b",
    "yes": r"^yes\b",
    "no": r"^(no|neither|nothing)\b",
    "a hedge": r"\b(about|could|little|may|might|nearly|probably|roughly|some)\b",
    "an absolute": r"\b(all|always|every|exactly|must|never|none|only)\b",
    "a comma": ",",
}
PICKS = {
    "any": lambda options: options,
    "first": lambda options: options[:1],
    "second": lambda options: options[1:2] or options,
    "last": lambda options: options[-1:],
    "shortest": lambda options: by_length(options)[:1],
    "middling": lambda options: by_length(options)[1:2] or options,
    "longest": lambda options: by_length(options)[-1:],
}


def by_length(options):
    return sorted(options, key=lambda option: len(option[0]))


def score(questions, filters, pick):
    """The expected share right, if options are ruled out by signs and one is picked."""
    total = 0
    for options in questions:
        for sign, is_wanted in filters:
            found = [bool(re.search(SIGNS[sign], text, re.I)) for text, _ in options]
            kept = [o for o, f in zip(options, found, strict=True) if f == is_wanted]
            options = kept or options
        picked = PICKS[pick](options)
        total += sum(is_right for _, is_right in picked) / len(picked)
    return total / len(questions)


def blind_rules(questions):
    """Every rule of up to two signs and one pick, with its score, the best first."""
    filters = [(sign, is_wanted) for sign in SIGNS for is_wanted in (False, True)]
    sets = [chosen for n in range(3) for chosen in combinations(filters, n)]
    scored = [(score(questions, f, pick), f, pick) for f in sets for pick in PICKS]
    return sorted(scored, reverse=True)


def test_no_blind_rule_scores_over_45_per_cent():
    assert len(QUESTIONS) > 40
    assert [rule for rule in blind_rules(QUESTIONS) if rule[0] > 0.45][:5] == []


def test_a_giveaway_is_found():
    options = [("Yes, it is", False), ("It is not", True), ("No, since it is", False)]
    questions = [options[i:] + options[:i] for i in range(3)]
    assert score(questions, [], "first") == pytest.approx(1 / 3)
    assert score(questions, [("yes", False), ("a reason", False)], "any") == 1
    assert blind_rules(questions)[0][0] == 1


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.name)
def test_each_question_has_one_right_answer_and_a_reason_for_each_option(path):
    sources = [c.source for c in cells(path) if 'class="quiz"' in c.source]
    assert len(book.questions(path)) == len(sources)
    for question, source in zip(book.questions(path), sources, strict=True):
        is_right = [option.is_right for option in question.options]
        assert sum(is_right) == 1 < len(is_right)
        verdicts = re.findall(r"\*\*(Right|Wrong)\.\*\* \S", source)
        assert [verdict == "Right" for verdict in verdicts] == is_right
        assert not re.search("<summary>.*[*`$]", source), "a summary is raw HTML"
