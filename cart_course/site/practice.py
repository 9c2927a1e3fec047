"""Put the exercises' forms into the pages, with the links to other ways to practise."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat.v4 import new_markdown_cell

from ..book import is_question
from ..my_forest.steps import LAST
from .archive import NAME, set_up_text
from .forms import Exercise, as_html, exercises_in
from .markup import (
    NEEDS_SCRIPTS,
    NEEDS_SERVER,
    OBSTACLES,
    is_notebook,
    question_name,
    raw,
)
from .parts import decks
from .project import WEB, Project, repository
from .steps import last_step, needs_of

NO_PYTHON = """\
<p class="practice-note">This copy of the site was built without Python for the \
browser, so run this code in a notebook.</p>"""
OTHER_HOST = "It downloads pandas, scikit-learn and matplotlib from cdn.jsdelivr.net."


def to_top(page: str) -> str:
    return "../" * page.count("/")


def lite_link(page: str, notebook: str, purpose: str) -> str:
    query = f"?path={quote(notebook)}" if notebook else ""
    return (
        f'<p class="practice-open"><a href="{to_top(page)}lite/lab/index.html{query}">'
        f"Open in the browser</a> {purpose} {OTHER_HOST}</p>"
    )


def forms_for(exercise: Exercise, has_python: bool) -> str:
    """Tags tell the stylesheet when the forms can stand in for the cell."""
    forms = exercise.forms()
    needs_python = not all(form.replies for form in forms)
    notes = [NEEDS_SCRIPTS.format(what="Answering in the page")]
    if needs_python and not has_python:
        return "\n".join([NO_PYTHON, *(as_html(f) for f in forms if f.replies)])
    tags = exercise.cell.metadata.setdefault("tags", [])
    tags.append("has-form")
    if needs_python:
        tags.append("needs-python")
        notes.append(NEEDS_SERVER.format(what="Running code in the page"))
    return "\n".join([*notes, *(as_html(f, needs_of(exercise.name)) for f in forms)])


def rewrite_notebook(notebook: Any, page: str, parts: set[str]) -> None:
    path = page.removeprefix("book/") + ".ipynb"
    can_open = "lite" in parts and page.startswith("book/")
    cells, exercises = [], exercises_in(notebook)
    for cell in notebook.cells:
        addition = ""
        if cell.id in exercises:
            addition = forms_for(exercises[cell.id], "python" in parts)
        elif cell.metadata.get("step") == LAST.exercise:
            addition = forms_for(last_step(cell), "python" in parts)
        elif "# Your experiment goes here." in cell.source and can_open:
            addition = lite_link(page, path, "to run this experiment in the notebook.")
        cells += [cell, new_markdown_cell(raw(addition))] if addition else [cell]
    notebook.cells = cells

    if can_open and "/" not in path and cells[0].source.startswith("# "):
        link = lite_link(page, path, "to run and change this whole notebook.")
        cells[0].source += f"\n\n{raw(link)}"


def insertion(name: str, app: Any, page: str) -> str:
    """What stands for the comment `<!-- course: NAME -->` in a Markdown page."""
    parts, address = app.env.course_parts, repository(app)
    match name:
        case "zip" if "zip" in parts:
            size = (Path(app.outdir) / f"{NAME}.zip").stat().st_size / 1e6
            link = (
                f'<a href="{to_top(page)}{NAME}.zip" download>Download the course</a>'
            )
            button = f'<p class="start">{link} {NAME}.zip, {size:.0f} MB</p>'
            return f"{raw(button)}\n\n{set_up_text()}"
        case "lite" if "lite" in parts:
            link = lite_link(page, "00-start-here.ipynb", "to start with a short tour.")
            return raw(f"{link}\n{OBSTACLES.format(what='Opening a notebook here')}")
        case "slides" if "slides" in parts:
            items = "".join(
                f'<li><a href="{to_top(page)}{path}" download>{escape(title)}</a></li>'
                for title, path in decks(Project.of(app))
            )
            return raw(f'<ul class="decks">{items}</ul>')
        case "slides":
            return (
                "The slides are made from the course's repository, and not from a copy."
            )
        case "zip" | "lite":
            return "This copy of the site was built without that part."
        case "clone" if address:
            clone = f"git clone {address} {NAME}\ncd {NAME}\nmake lab"
            return f"The repository is at <{address}>.\n\n```text\n{clone}\n```"
        case "clone":
            return "This site does not link to the repository. To teach, ask its owner."
        case "answers":
            controls = (WEB / "answers.html").read_text(encoding="utf-8")
            return raw(
                f"{NEEDS_SCRIPTS.format(what='Keeping your answers')}\n{controls}"
            )
        case "homework":
            outline = (WEB / "homework.html").read_text(encoding="utf-8")
            return raw(f"{NEEDS_SCRIPTS.format(what='Showing a homework')}\n{outline}")
    raise ValueError(f"{page} asks for {name!r}, which is not a part of the site.")


def rewrite(app: Any, page: str, source: list[str]) -> None:
    if is_notebook(app, page):
        notebook = nbformat.reads(source[0], 4)
        app.env.course_work[page] = work_in(notebook, page)
        rewrite_notebook(notebook, page, app.env.course_parts)
        source[0] = nbformat.writes(notebook)
    else:
        marker = re.compile(r"^<!-- course: (\w+) -->$", re.MULTILINE)
        source[0] = marker.sub(lambda match: insertion(match[1], app, page), source[0])


def work_in(notebook: Any, page: str) -> dict[str, Any]:
    """The names under which a chapter's answers are kept, and its first cell."""
    cells, exercises = notebook.cells, exercises_in(notebook).values()
    chapter = cells[0].source.partition("\n")[0].lstrip("# ")
    return {
        "forms": {
            form.name: {"title": f"{chapter}: {form.title}", "blank": form.blank}
            for exercise in exercises
            for form in exercise.forms()
        },
        "exercises": [exercise.name for exercise in exercises],
        "names": {exercise.title: exercise.name for exercise in exercises},
        "questions": [question_name(page, c) for c in cells if is_question(c)],
        "firstCell": next((c.source for c in cells if c.cell_type == "code"), ""),
    }


def add_to_every_page(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Tell the scripts what there is to answer, and link to the repository."""
    chapters = {
        name: {kind: work[kind] for kind in ("exercises", "questions")}
        for name, work in app.env.course_work.items()
        if work["exercises"] or work["questions"]
    }
    data: dict[str, Any] = {"chapters": chapters}
    if work := app.env.course_work.get(page):
        data["firstCell"] = work["firstCell"]
    if 'class="practice-answers"' in context.get("body", ""):
        every_work = app.env.course_work.values()
        data["forms"] = {k: v for work in every_work for k, v in work["forms"].items()}
    body = json.dumps(data).replace("<", r"\u003c")
    app.add_js_file(None, body=body, type="application/json", id="practice-data")
    if address := repository(app):
        link = f' <a href="{escape(address)}">The course\'s repository</a>.'
        context["theme_extra_footer"] = context.get("theme_extra_footer", "") + link


def forget_work(app: Any, env: Any, pages_to_read: list[str]) -> None:
    env.course_work = {}  # every page is read again, and adds its own


def setup(app: Any) -> None:
    app.add_css_file("practice/practice.css")
    app.add_js_file("practice/start.js")
    app.connect("env-before-read-docs", forget_work)
    app.connect("source-read", rewrite)
    app.connect("html-page-context", add_to_every_page)
