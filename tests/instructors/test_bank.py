"""The command `bank`, with its files read back as each platform would read them."""

import re
from html import unescape
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from students import run

from cart_course import book
from instructors._kit.questions import bank, context
from instructors._kit.questions.markup import html
from instructors._kit.questions.problems import STANDARD

QUESTIONS = [
    question for n in book.BY_NUMBER for question in book.questions(book.BY_NUMBER[n])
]


def words(markup):
    return " ".join(unescape(re.sub("<[^>]*>", " ", markup)).split())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    run("bank", "--seed", "a seed", "--to", folder := tmp_path_factory.mktemp("bank"))
    return folder


def from_moodle(folder):
    """Each question's text, and its options or its range of right answers."""
    for item in ElementTree.parse(folder / "moodle.xml").getroot():
        text, answers = item.findtext("questiontext/text"), item.findall("answer")
        if item.get("type") == "multichoice":
            options = [
                (a.findtext("text"), a.get("fraction"), a.findtext("feedback/text"))
                for a in answers
            ]
            yield words(text), [(words(a), b == "100", words(c)) for a, b, c in options]
        elif item.get("type") == "numerical":
            value, margin = (
                float(answers[0].findtext(t)) for t in ("text", "tolerance")
            )
            yield words(text), pytest.approx((value - margin, value + margin))


def quizzes(folder):
    with ZipFile(folder / "canvas.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        for file in manifest.findall(".//{*}file"):
            assert file.get("href") in package.namelist()
        files = manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        return [ElementTree.fromstring(package.read(f.get("href"))) for f in files]


def options_of(item):
    rules = item.findall(".//{*}respcondition")
    for label in item.findall(".//{*}response_label"):
        own = [r for r in rules if r.findtext(".//{*}varequal") == label.get("ident")]
        [link] = [
            e.get("linkrefid") for r in own for e in r.findall("{*}displayfeedback")
        ]
        reply = item.findtext(f"{{*}}itemfeedback[@ident='{link}']//{{*}}mattext")
        is_right = any(rule.findtext("{*}setvar") == "100" for rule in own)
        yield words(label.findtext(".//{*}mattext")), is_right, words(reply)


def from_canvas(folder):
    for item in (i for quiz in quizzes(folder) for i in quiz.findall(".//{*}item")):
        ends = [item.findtext(f".//{{*}}{tag}") for tag in ("vargte", "varlte")]
        answers = tuple(map(float, ends)) if ends[0] else [*options_of(item)]
        yield words(item.findtext(".//{*}mattext")), answers


def test_both_platforms_get_the_same_questions(folder):
    found = [*from_canvas(folder)]
    assert found == [*from_moodle(folder)]
    assert len(found) == len(QUESTIONS) + 5 * len(STANDARD)


def test_every_question_of_the_book_is_there_with_each_options_feedback(folder):
    pages = "".join(
        path.read_text(encoding="utf-8") for path in book.BY_NUMBER.values()
    )
    assert len(QUESTIONS) == pages.count("**Check yourself.**")
    exported = [pair for pair in from_moodle(folder) if isinstance(pair[1], list)]
    for question, (text, options) in zip(QUESTIONS, exported, strict=True):
        assert text.endswith(words(html(question.text))) and "$" not in text
        assert [right for _, right, _ in options].count(True) == 1 and len(options) > 2
        assert options == [
            (words(html(o.text)), o.is_right, words(html(o.reply)))
            for o in question.options
        ]


def test_canvas_has_a_quiz_for_each_chapter_which_picks_one_variant(folder):
    picks = [quiz.findtext(".//{*}selection_number") for quiz in quizzes(folder)]
    assert picks == ["1" if n in STANDARD else None for n in book.BY_NUMBER]


def test_the_added_context_belongs_to_questions_that_exist():
    assert {*context.SETTING, *context.EXAMPLE} <= {q.cell for q in QUESTIONS}


def test_another_seed_gives_other_numbers_and_an_answer_to_three_places_is_right():
    for chapter in STANDARD:
        [one], [other] = (bank.chapter(chapter, s, 3).numeric.values() for s in "ab")
        assert one != other
        assert all(abs(round(q.value, 3) - q.value) < q.tolerance for q in one)


def test_an_earlier_bank_is_not_overwritten(folder):
    with pytest.raises(SystemExit, match="exists already"):
        run("bank", "--chapters", 1, "--to", folder)
