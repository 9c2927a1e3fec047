"""A chapter's questions for a course platform, as HTML, in no platform's format."""

import re

from cart_course import book
from cart_course.paper.drawing import Node

from .context import EXAMPLE, SETTING
from .items import Calculation, Chapter, Choice, Option
from .markup import html
from .model import Problem
from .problems import KINDS
from .variants import variants
from .writing import paragraph

MOST_VARIANTS = 50
CELL = "border: 1px solid #888; padding: 2px 8px; text-align: center"


def choice(question: book.Question, number: int) -> Choice:
    options = [
        Option(html(option.text), option.is_right, html(option.reply))
        for option in question.options
    ]
    source = f"See “{question.section}”, in chapter {question.chapter}."
    return Choice(
        f"Question {question.chapter}.{number}",
        html(f"{SETTING.get(question.cell, '')} {question.text}"),
        options,
        html(f"{EXAMPLE.get(question.cell, '')} {source}"),
    )


def outline(node: Node) -> str:
    """A tree as a nested list, since a platform may strip a drawing."""
    below = "".join(map(outline, node.children))
    return f"<li>{'; '.join(node.lines)}{f'<ul>{below}</ul>' if below else ''}</li>"


def ruled(markup: str) -> str:
    """A platform keeps no style sheet, so each cell carries its own border."""
    markup = markup.replace("<table>", '<table style="border-collapse: collapse">')
    return re.sub("<(t[dh])>", rf'<\1 style="{CELL}">', markup)


def calculation(name: str, problem: Problem) -> Calculation:
    numeric = problem.numeric
    assert numeric, f"{name} is a pencil problem, so it needs a number for the bank."
    text = problem.given
    if problem.tree:
        text += paragraph("Each split's two children are listed beneath it.")
        text += f"<ul>{outline(problem.tree)}</ul>"
    text += paragraph(
        f"{numeric.ask} Give a decimal, to three places if it needs them."
    )
    working = "".join(map(paragraph, numeric.working))
    value = round(float(numeric.value), 4)
    return Calculation(name, ruled(text), value, numeric.tolerance, working)


def chapter(number: int, seed: str, n_variants: int) -> Chapter:
    numeric = {
        kind.title: [
            calculation(f"{kind.title}, variant {i}", problem)
            for i, problem in enumerate(variants(kind, seed, "bank", n_variants), 1)
        ]
        for kind in KINDS
        if kind.chapter == number and kind.is_pencil and n_variants
    }
    path = book.BY_NUMBER[number]
    choices = [choice(q, i) for i, q in enumerate(book.questions(path), 1)]
    # The zero keeps the chapters in order where a platform sorts them by name.
    return Chapter(f"{number:02} {book.title(path)}", choices, numeric)
