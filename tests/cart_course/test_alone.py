"""A notebook that stands alone. tests/targets/test_colab.py runs each of them."""

import base64
import json
import os
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

from cart_course.addresses import configured_address
from cart_course.alone import CELL_ID, POINTER, make_alone
from cart_course.alone.get_cart import get_cart
from cart_course.authoring import chromium
from cart_course.book import BOOK, CHECKED_NOTEBOOKS, NOTEBOOKS, cells, is_folded
from cart_course.manifest import copy_if_missing
from cart_course.site.downloads import link_to_colab

REPOSITORY = "https://github.com/teacher/trees"
HOME = "https://teacher.example/trees"
COLAB = "https://colab.research.google.com/github/teacher/trees/blob/colab-notebooks/"


def alone(path):
    make_alone(notebook := nbformat.read(path, 4), path.parent, HOME)
    nbformat.validate(notebook)
    return notebook.cells


@pytest.mark.parametrize("path", CHECKED_NOTEBOOKS, ids=lambda path: path.name)
def test_a_stored_notebook_points_to_its_copy_and_folds_in_colab(path):
    assert cells(path)[1].source == POINTER, "make ties"
    for cell in cells(path):
        assert (cell.metadata.get("cellView") == "form") == is_folded(cell), "make ties"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_the_copy_holds_its_drawings_and_titles_its_folded_cells(path):
    for stored, cell in zip(nbformat.read(path, 4).cells, alone(path), strict=True):
        assert cell.id == stored.id
        assert cell.source.startswith("# @title ") == is_folded(cell)
        assert "pictures/" not in cell.source
        names = re.findall(r"pictures/(.+?)\.svg", stored.source)
        held = re.findall(r'src="data:image/png;base64,(.+?)"', cell.source)
        assert [*map(base64.b64decode, held)] == [
            (BOOK / f"pictures/{name}.png").read_bytes() for name in names
        ]
        if cell.cell_type == "code" and cell.id != CELL_ID:
            assert cell.source.replace("@title ", "") == stored.source
            assert cell.outputs == stored.outputs


def test_an_authors_own_drawing_is_held_too_and_its_words_stay_text(tmp_path):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures/mine.svg").write_text("<svg/>")
    cell = nbformat.v4.new_markdown_cell('![Is "x" < 3?](pictures/mine.svg)')
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    text = alone(tmp_path / "a.ipynb")[0].source
    assert 'alt="Is &quot;x&quot; &lt; 3?"' in text and "data:image/svg+xml" in text


def test_the_example_never_replaces_a_learners_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy_if_missing("example.csv")
    assert Path("example.csv").read_bytes() == (BOOK / "example.csv").read_bytes()
    Path("example.csv").write_text("mine")
    copy_if_missing("example.csv")
    assert Path("example.csv").read_text() == "mine"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """What pip is asked to install, in an empty folder with no `cart`."""
    asked = []

    def pip(command, **options):
        asked.append(command[-1])
        return SimpleNamespace(returncode="broken" in command[-1], stderr="No room.")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    monkeypatch.setattr(subprocess, "run", pip)
    return asked


def test_nothing_is_fetched_where_cart_is_installed(capsys):
    get_cart("")
    assert capsys.readouterr().out == ""


def test_an_old_notebook_gets_the_wheel_that_the_site_has_now(installed, tmp_path):
    (tmp_path / "wheel.txt").write_text(name := "cart_course-9.9-py3-none-any.whl")
    with chromium.serving(tmp_path) as site:
        get_cart(site)
    assert installed == [f"{site}/{name}"]


def test_the_newest_uploaded_wheel_needs_no_site(installed):
    for seconds, version in enumerate(["0.9", "0.10"]):
        (wheel := Path(f"cart_course-{version}-py3-none-any.whl")).touch()
        os.utime(wheel, (seconds, seconds))
    get_cart("")
    assert installed == [wheel.name]


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (None, "404.+cart-course.zip"),
        ("<!doctype html><title>Sign in</title>", "sign in.+cart-course.zip"),
        ("broken.whl", "No room"),
    ],
)
def test_a_failure_stops_the_notebook_with_its_cause(installed, tmp_path, reply, words):
    if reply:
        (tmp_path / "wheel.txt").write_text(reply)
    with chromium.serving(tmp_path) as site, pytest.raises(RuntimeError, match=words):
        get_cart(site)


def test_with_no_address_the_cell_says_what_to_upload(installed):
    with pytest.raises(RuntimeError, match="does not know.+upload"):
        get_cart("")


@pytest.mark.parametrize("setting", [f'"{HOME}/"  # ours', HOME, f"'{HOME}'"])
def test_the_setting_comes_before_the_variable(tmp_path, monkeypatch, setting):
    monkeypatch.setenv("COURSE_ADDRESS", " https://other.example/ ")
    assert configured_address(tmp_path) == "https://other.example"
    settings = f"sphinx:\n config:\n  course_address: {setting}\n"
    (tmp_path / "_config.yml").write_text(settings)
    assert configured_address(tmp_path) == HOME


@pytest.fixture
def opening(monkeypatch):
    """A chapter's first cell, after the site has had the chance to link to Colab."""
    monkeypatch.delenv("COURSE_REPOSITORY", raising=False)

    def opening(address, page="book/09-boosting"):
        app = SimpleNamespace(
            config=SimpleNamespace(course_repository=address),
            env=SimpleNamespace(doc2path=lambda page: f"{page}.ipynb"),
        )
        cell = nbformat.v4.new_markdown_cell("# A chapter")
        source = [nbformat.writes(nbformat.v4.new_notebook(cells=[cell]))]
        link_to_colab(app, page, source)
        return "".join(json.loads(source[0])["cells"][0]["source"])

    return opening


@pytest.mark.parametrize("end", ["", "/", ".git"])
def test_a_chapter_on_github_links_to_colab(opening, end):
    assert f'href="{COLAB}book/09-boosting.ipynb"' in opening(REPOSITORY + end)


def test_nothing_else_links_to_colab(opening):
    for address in ["", "https://code.example/a/b", f"{REPOSITORY}/tree/main"]:
        assert "Colab" not in opening(address)
    assert "Colab" not in opening(REPOSITORY, "book/solutions/09-boosting")
