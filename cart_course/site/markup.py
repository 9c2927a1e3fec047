"""Translate the book's own markup into what Sphinx reads."""

import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from string import ascii_lowercase
from textwrap import indent
from typing import Any

import nbformat
from docutils import nodes
from nbformat.v4 import new_markdown_cell

from cart.course import explore

from ..book import (
    BRIEF_CODE,
    BRIEF_HINT,
    BRIEF_TITLE,
    PICTURE,
    QUESTION,
    Cell,
    is_question,
    options_in,
)
from ..predictions import PREDICTION, unfold_outputs

# The stylesheet shows the one reason that applies, if any does.
NEEDS_SCRIPTS = """\
<p class="practice-note" data-when="no-script">{what} needs JavaScript, which is \
turned off. Turn it on, or use a notebook on your own computer.</p>
<p class="practice-note" data-when="failed">{what} needs a script that did not load. \
Reload the page. If that fails, your connection or the site's server is at fault.</p>"""
NEEDS_SERVER = """\
<p class="practice-note" data-when="file">{what} needs a web server, and this page \
was opened as a file. In the site's folder, run <code>python serve.py</code> \
(in a clone, <code>make serve</code>), and open <code>localhost:8000</code>.</p>"""
OBSTACLES = f"{NEEDS_SCRIPTS}\n{NEEDS_SERVER}"


def raw(markup: str) -> str:
    return f"````{{raw}} html\n{markup}\n````"


def is_notebook(app: Any, page: str) -> bool:
    return Path(app.env.doc2path(page)).suffix == ".ipynb"


def edit_markdown(
    app: Any, page: str, source: list[str], edit: Callable[[str], str]
) -> None:
    """Change a Markdown page, or each Markdown cell of a notebook, as it is read."""
    if not is_notebook(app, page):
        source[0] = edit(source[0])
        return
    notebook = nbformat.reads(source[0], 4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = edit(cell.source)
    source[0] = nbformat.writes(notebook)


def insert_figures(app: Any, page: str, source: list[str]) -> None:
    """In a Markdown page, the comment `<!-- explore: NAME -->` becomes that figure."""
    source[0] = re.sub(
        r"^<!-- explore: (\w+) -->$",
        lambda match: raw(explore(match[1]).rich),
        source[0],
        flags=re.MULTILINE,
    )


def slug_of(anchor: str) -> str:
    """MyST's name for the heading that has this anchor in JupyterLab."""
    return re.sub(r"[^\w-]", "", anchor).lower()


def translate_anchors(app: Any, page: str, source: list[str]) -> None:
    """Let a link to a heading work both in JupyterLab and on the site.

    The notebooks use JupyterLab's anchors, which keep capitals and colons.
    """
    source[0] = re.sub(
        r"(?:(?<=\.ipynb#)|(?<=\]\(#)(?=[A-Z]))[^)\s]+(?=\))",
        lambda anchor: slug_of(anchor[0]),
        source[0],
    )


# Put each drawing of `book/pictures` into its page, where it can follow dark mode.


def inline_pictures(app: Any, page: str, source: list[str]) -> None:
    folder = Path(app.env.doc2path(page)).parent

    def inline(image: re.Match[str]) -> str:
        svg = (folder / image["path"]).read_text(encoding="utf-8")
        label = f'role="img" aria-label="{escape(image["alt"])}"'
        return f'<div class="picture" {label}>\n{svg}</div>'

    edit_markdown(app, page, source, lambda text: PICTURE.sub(inline, text))


# Hide a prediction's result until the reader has chosen an answer, or asks to see it.
#
# In a notebook, the outputs after a prediction are folded, and the next Markdown cell
# is a `<details>`. On the site, that `<details>` opens earlier, to hold the outputs
# too, so they need no fold of their own.

RESULT = '<details class="result">\n<summary>Show the result</summary>\n'


def open_result_early(cell: str) -> str:
    if cell.startswith(RESULT):
        return cell.removeprefix(RESULT)
    return f"{cell}\n\n{RESULT}" if PREDICTION in cell else cell


def fold_results(app: Any, page: str, source: list[str]) -> None:
    edit_markdown(app, page, source, open_result_early)
    if is_notebook(app, page):
        notebook = nbformat.reads(source[0], 4)
        unfold_outputs(notebook.cells)
        source[0] = nbformat.writes(notebook)


# Questions, and what stands at the foot of a chapter.

NEXT_ON_THE_ROUTE = re.compile(r'<div class="start route">.*?</div>', re.DOTALL)


def answer_key(questions: list[Cell]) -> str:
    """For paper: each right option's letter and reason. printing.css shows it."""
    answers = [
        f"1. **({letter})** {indent(option.reply, '   ').lstrip()}"
        for cell in questions
        for letter, option in zip(ascii_lowercase, options_in(cell), strict=False)
        if option.is_right
    ]
    start = '<div class="answer-key"><h2>Answers to the questions</h2>'
    return "\n\n".join([start, *answers, "</div>"])


def finish_chapter(app: Any, page: str, source: list[str]) -> None:
    """Name each question for its stored answer, and add the chapter's foot."""
    if not is_notebook(app, page):
        return
    notebook = nbformat.reads(source[0], 4)
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    foot = [link for cell in prose for link in NEXT_ON_THE_ROUTE.findall(cell.source)]
    if questions := [*filter(is_question, prose)]:
        foot.append(answer_key(questions))
    for cell in questions:
        named = f'<div class="quiz" data-name="{question_name(page, cell)}">'
        cell.source = cell.source.replace(QUESTION, named)
    notebook.cells += map(new_markdown_cell, foot)
    source[0] = nbformat.writes(notebook)


def question_name(page: str, cell: Cell) -> str:
    return f"{Path(page).name}/{cell.id}"


# A link to one solution shows only that one. solutions.css does that with no script.

SOLUTION_LINKS = """\
<p class="solution-links"><a href="../{chapter}.html#{anchor}">Back to the exercise</a>
<a class="show-solution" href="#{anchor}">Show this solution</a></p>"""


def shorten_briefs(app: Any, page: str, source: list[str]) -> None:
    """Above its solution, an exercise needs only its title and its statement."""

    def statement(cell: str) -> str:
        is_brief = BRIEF_TITLE.match(cell) and "/solutions/" in page
        if not (is_brief and (blocks := [*BRIEF_CODE.finditer(cell)])):
            return cell
        start, end = blocks[-1].span()
        return BRIEF_HINT.sub("", cell[:start] + cell[end:])

    edit_markdown(app, page, source, statement)


def link_solutions(app: Any, doctree: Any, page: str) -> None:
    chapter = Path(page).name
    if (
        page != f"book/solutions/{chapter}"
        or f"book/{chapter}" not in app.env.found_docs
    ):
        return
    for section in doctree.findall(nodes.section):
        if (anchor := section["ids"][0]).startswith("exercise-"):
            links = SOLUTION_LINKS.format(chapter=chapter, anchor=anchor)
            section["classes"].append("solution")
            section.append(nodes.raw("", links, format="html"))


def setup(app: Any) -> None:
    for edit in (insert_figures, translate_anchors, inline_pictures, fold_results):
        app.connect("source-read", edit)
    app.connect("source-read", shorten_briefs)
    app.connect("source-read", finish_chapter, priority=600)  # after practice.py
    app.connect("doctree-resolved", link_solutions)
