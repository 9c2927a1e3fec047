"""The notebooks in Colab, and the site on a computer with no make."""

import json
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from cart_course.book import CHAPTERS, CHECKED_NOTEBOOKS, ROOT, cells
from cart_course.install_line import (
    CELL_ID,
    WHEEL,
    add_install_line,
    address_in_settings,
    configured_address,
    install_line,
)
from cart_course.site.practice import link_to_colab
from cart_course.site.project import WEB

ADDRESS = "https://github.com/teacher/trees"
HOME = "https://teacher.example/trees"
COLAB = "https://colab.research.google.com/github/teacher/trees/blob/main/"


def test_each_notebook_says_how_to_get_cart_after_its_opening():
    lines = install_line(""), install_line(address_in_settings(ROOT))
    for path in CHECKED_NOTEBOOKS:
        line = cells(path)[1]
        assert line.source in lines, f"Run: make ties NOTEBOOKS={path}"


@pytest.mark.parametrize("setting", [f'"{HOME}/"  # ours', HOME, f"'{HOME}'"])
def test_an_address_replaces_the_line_and_nothing_else(tmp_path, setting):
    assert address_in_settings(tmp_path) == ""
    (tmp_path / "_config.yml").write_text(
        f"sphinx:\n config:\n  course_repository: {ADDRESS}\n"
        f"  course_address: {setting}\n"
    )
    notebook = nbformat.read(CHAPTERS[0], 4)
    add_install_line(notebook, address_in_settings(tmp_path))
    after = notebook.cells
    [line] = [cell for cell in after if cell.id == CELL_ID]
    assert f"`%pip install {HOME}/{WHEEL}`" in line.source
    assert ADDRESS not in line.source
    assert [c for c in after if c is not line] == [
        c for c in cells(CHAPTERS[0]) if c.id != CELL_ID
    ]


def test_the_variable_stands_in_for_the_setting_but_is_never_stored(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("COURSE_ADDRESS", " https://other.example/ ")
    assert configured_address(tmp_path) == "https://other.example"
    assert address_in_settings(tmp_path) == ""
    settings = f"sphinx:\n config:\n  course_address: {HOME}\n"
    (tmp_path / "_config.yml").write_text(settings)
    assert configured_address(tmp_path) == HOME


@pytest.fixture
def opening(monkeypatch):
    """A chapter's first cell, after the site has had the chance to link to Colab."""
    monkeypatch.delenv("COURSE_REPOSITORY", raising=False)

    def opening(address, page="book/09-boosting", text=""):
        app = SimpleNamespace(
            config=SimpleNamespace(course_repository=address, course_address=HOME),
            env=SimpleNamespace(doc2path=lambda page: f"{page}.ipynb"),
        )
        cell = nbformat.v4.new_markdown_cell(f"# A chapter {text}")
        source = [nbformat.writes(nbformat.v4.new_notebook(cells=[cell]))]
        link_to_colab(app, page, source)
        return "".join(json.loads(source[0])["cells"][0]["source"])

    return opening


@pytest.mark.parametrize("address", [ADDRESS, f"{ADDRESS}/", f"{ADDRESS}.git"])
def test_a_chapter_on_github_links_to_colab(opening, address):
    assert f'href="{COLAB}book/09-boosting.ipynb"' in opening(address)
    assert f"%pip install {HOME}/{WHEEL}" in opening(address)


def test_the_link_leaves_out_a_command_that_the_notebook_gives(opening):
    assert opening(ADDRESS, text=install_line(HOME)).count("%pip") == 1


def test_nothing_else_links_to_colab(opening):
    for address in ["", "https://code.example/teacher/trees", f"{ADDRESS}/tree/main"]:
        assert "Colab" not in opening(address)
    assert "Colab" not in opening(ADDRESS, "book/solutions/09-boosting")


# As on Windows, when another program has changed the registry.
WITH_WRONG_TYPES = """
import mimetypes, runpy, sys
for suffix in (".js", ".svg", ".css"):
    mimetypes.add_type("text/plain", suffix)
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def test_the_server_names_scripts_rightly_whatever_the_system_says(tmp_path):
    types = {"a.js": "text/javascript", "a.svg": "image/svg+xml", "a.css": "text/css"}
    script = shutil.copy(WEB / "serve.py", tmp_path)
    command = [sys.executable, "-c", WITH_WRONG_TYPES, script, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r":(\d+)", server.stdout.readline())[1]
            for name, kind in types.items():
                (tmp_path / name).touch()
                address = f"http://127.0.0.1:{port}/{name}"
                with build_opener(ProxyHandler({})).open(address) as response:
                    assert response.headers["Content-Type"] == kind
            second = subprocess.run([*command[:-1], port], capture_output=True)
            assert b"Try another" in second.stderr
        finally:
            server.terminate()
