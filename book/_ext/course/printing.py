"""What a page needs on paper: its chapter's number, and the questions' answers."""

from string import ascii_lowercase
from typing import Any

from .assets import AFTER_THE_THEME, add_script, add_style
from .parsing import parse_words


def number_title(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """The theme prints `pagetitle`, which lacks the number that `title` has."""
    if "pagetitle" in context:
        context["pagetitle"] = context["title"]


def answer(question: Any) -> str:
    """The right option's letter and its reason. printing.css letters the options."""
    right = question.select_one("details.right")
    letter = ascii_lowercase[len(right.find_previous_siblings("details"))]
    right.p.strong.string = f"({letter})"  # in place of "Right."
    return "".join(map(str, right.find_all(recursive=False)[1:]))


def add_answer_key(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if 'class="quiz"' in context.get("body", ""):
        questions = parse_words(context["body"])(class_="quiz")
        answers = "".join(f"<li>{answer(question)}</li>" for question in questions)
        context["body"] += (
            '<div class="answer-key"><h2>Answers to the questions</h2>'
            f"<ol>{answers}</ol></div>"
        )


def setup(app: Any) -> None:
    add_script(app, "printing")
    add_style(app, "printing")
    app.connect("html-page-context", add_answer_key)
    app.connect("html-page-context", number_title, priority=AFTER_THE_THEME)
