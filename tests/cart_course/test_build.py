"""Building a copy of the course, mostly without the parts that need a download."""

import re
import shutil
import zipfile

import nbformat
import pytest
from answers import secrets, text_in
from building import build
from helpers import checked_cells
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cart_course.authoring import chromium
from cart_course.authoring.refresh import Report, refresh
from cart_course.book import ROOT
from cart_course.command import main

ADDRESS = "https://code.example/teacher/trees"
HOME = "https://teacher.example/trees"


@pytest.fixture
def copy(tmp_path):
    """A copy of the course, cut down to one page of its own."""
    main(["copy", str(top := tmp_path / "mine")])
    (top / "_toc.yml").write_text("format: jb-book\nroot: book/page\n")
    return top


def test_the_zip_holds_the_course_and_a_wheel_that_can_build_it_again(copy, tmp_path):
    text = "# A page\n\n<!-- course: zip -->\n\n<!-- course: clone -->\n"
    (copy / "book/page.md").write_text(text + "\n<!-- course: slides -->\n")
    (copy / "book/marks.csv").write_text("private")
    passed, said, page = build(copy, COURSE_REPOSITORY=ADDRESS, COURSE_ADDRESS=HOME)
    for shared in (page, (copy / "_build/html/index.html").read_text(encoding="utf-8")):
        assert f'og:image" content="{HOME}/_static/preview.png"' in shared
    assert "and not from a copy" in page and ".pptx" not in page
    assert passed and f"git clone {ADDRESS}" in page and "someone else" in page
    assert page.count(f'href="{ADDRESS}"') == 2  # in the text, and in the footer

    shutil.unpack_archive(copy / "_build/html/cart-course.zip", tmp_path)
    unzipped = tmp_path / "cart-course"
    [wheel] = unzipped.glob("*.whl")
    assert f"./{wheel.name}\n" in (unzipped / "requirements.txt").read_text()
    assert f"./{wheel.name}[book]" in (unzipped / "README.md").read_text()
    assert "numpy==" in (unzipped / "versions.txt").read_text()
    assert ADDRESS in (unzipped / "README.md").read_text()
    zipfile.ZipFile(wheel).extractall(installed := tmp_path / "installed")
    assert not [*unzipped.rglob("marks.csv"), *installed.rglob("marks.csv")]
    assert secrets(text_in(installed)) == []

    passed, _, page = build(unzipped, PYTHONPATH=str(installed))
    assert passed and "cart-course.zip" in page and ADDRESS not in page


def test_by_default_the_site_does_not_lead_to_the_answers(copy):
    (copy / "book/page.md").write_text("# A page\n\n<!-- course: clone -->\n")
    passed, _, page = build(copy)
    assert passed and "does not link to the repository" in page
    [wheel] = (copy / "_build/html").glob("*.whl")
    assert (copy / "_build/html/wheel.txt").read_text() == wheel.name
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "_kit" in name]


def test_slides_are_offered_for_the_chapters_that_the_site_has(copy):
    (copy / "book/page.md").write_text("# A page\n\n<!-- course: slides -->\n")
    shutil.copytree(ROOT / "instructors", copy / "instructors")
    with (copy / "_toc.yml").open("a") as toc:
        toc.write("chapters:\n- file: book/09-boosting\n")
    _, _, page = build(copy)  # which warns of links to the chapters that are left out
    [deck] = (copy / "_build/html/slides").iterdir()
    assert f'href="../slides/{deck.name}" download>9. Boosting, briefly' in page


def test_the_homework_page_has_the_exercises_of_the_chapters_that_are_left(copy):
    shutil.copy(copy / "book/homework.md", copy / "book/page.md")
    with (copy / "_toc.yml").open("a") as toc:
        toc.write("chapters:\n- file: book/09-boosting\n")
    passed, said, page = build(copy, is_strict=False)  # some links now lead nowhere
    assert passed, said
    names = re.findall(r'<template data-exercise="(.+?)"', page)
    assert names == [*checked_cells(copy / "book/09-boosting.ipynb")]
    assert "Exercise 9.1: One round" in page and 'href="09-boosting.html"' in page
    assert "built without Python" in page and 'data-kind="number"' in page
    assert "worked solution" not in page


def test_offline_the_game_runs_as_modules_and_the_playground_says_why_not(copy):
    parts = "<!-- play: game -->\n\n<!-- play: playground -->\n"
    (copy / "book/page.md").write_text(f"# A page\n\n{parts}")
    passed, said, page = build(copy)
    assert passed and "built without the playground" in page
    assert "play/game/main.js" in page and "play/game.js" not in page


def test_a_download_that_fails_stops_the_build_and_names_the_setting(copy, tmp_path):
    (copy / "book/page.md").write_text("# A page\n")
    with chromium.serving(tmp_path) as empty_registry:
        nothing_to_fetch = {"NPM_CONFIG_REGISTRY": empty_registry, "NO_PROXY": "*"}
        nothing_cached = {"DENO_DIR": str(tmp_path / "deno"), "COURSE_OFFLINE": ""}
        passed, said, page = build(copy, **nothing_to_fetch, **nothing_cached)
    assert not passed and not page
    assert "Preparing Python for the exercises failed" in said and "error: " in said
    assert "COURSE_OFFLINE=1" in said


def lesson(path):
    metadata = {"nbgrader": {"grade": True, "grade_id": "best-cut"}}
    of_code = {"nbgrader": {"grade": True, "grade_id": "map-to-tree"}}
    cells = [
        new_markdown_cell("# A page"),
        new_code_cell("from cart.course import check\n\nprint(1000 + 234)"),
        new_markdown_cell("## Exercises"),
        new_markdown_cell("### Exercise 1: A cut\n\n*By hand, easy.* Where?"),
        new_code_cell('check("best-cut", ...)', metadata=metadata),
        new_markdown_cell("### Exercise 2: A map\n\n*Implement, easy.* How?"),
        new_code_cell('check("map-to-tree", ...)', metadata=of_code),
    ]
    nbformat.write(new_notebook(cells=cells), path)
    refresh(path, Report())
    return nbformat.read(path, 4)


def test_an_edit_that_was_not_refreshed_is_reported_unless_the_build_runs_it(copy):
    notebook = lesson(path := copy / "book/page.ipynb")
    notebook.cells[1].source = notebook.cells[1].source.replace("234", "567")
    nbformat.write(notebook, path)
    passed, said, page = build(copy)
    assert not passed and "1234" in page
    assert "page.ipynb was edited at code cell 1" in said and "make refresh" in said
    passed, said, page = build(copy, COURSE_EXECUTE="1")
    assert passed and "1567" in page and "1234" not in page

    # Offline, the page says what is left out.
    assert "built without Python" in page
    assert 'data-kind="number"' in page  # which needs no Python
    assert 'data-kind="code"' not in page and "Open in the browser" not in page


def test_a_notebook_keeps_its_figures_on_a_server(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "Agg")
    first = "import matplotlib.pyplot as plt\nimport cart\ncart.plot.use_style()"
    cells = [new_code_cell(first), new_code_cell("plt.plot([0, 1])\nplt.show()")]
    notebook = NotebookClient(new_notebook(cells=cells)).execute()
    [figure] = notebook.cells[1].outputs
    assert "image/png" in figure.data
