"""A claim never stops a learner, and never gets past the tests."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from cart.course import claim
from cart_course.book import CHAPTERS


@pytest.fixture
def learner(monkeypatch):
    monkeypatch.delenv("CART_STRICT_CLAIMS")


@pytest.mark.parametrize("error", [AssertionError, IndexError])
def test_a_learner_gets_one_line(learner, capsys, error):
    with claim("the sky is green"):
        raise error
    [line] = capsys.readouterr().out.splitlines()
    assert "written for other settings" in line and "the sky is green" in line


@pytest.mark.parametrize(
    ("code", "cause"),
    [("sky", "'sky' is not defined"), ("import sky", "sky is not installed")],
)
def test_what_is_missing_is_not_blamed_on_the_settings(learner, capsys, code, cause):
    with claim("the sky is green"):
        exec(code, {})
    [line] = capsys.readouterr().out.splitlines()
    assert cause in line and "settings" not in line


def test_under_the_tests_a_claim_fails():
    with pytest.raises(AssertionError), claim("the sky is green"):
        raise AssertionError


def test_a_learner_can_change_a_number_and_run_on(learner):
    notebook = nbformat.read(CHAPTERS[0], as_version=4)
    [cell] = [c for c in notebook.cells if c.source.startswith("by_gini = ")]
    cell.source = cell.source.replace("max_depth=3", "max_depth=5")
    NotebookClient(notebook).execute()  # raises if any cell stops
    texts = [o.get("text", "") for c in notebook.cells for o in c.get("outputs", [])]
    assert "it may not be true that the trees are about equally" in "".join(texts)


def test_make_seeds_reports_a_claim_that_was_luck(tmp_path):
    path = tmp_path / "lesson.ipynb"
    sources = [
        "from cart.course import claim\n\nSEED = 0",
        'with claim("it is lucky"):\n    assert SEED < 2\n'
        'with claim("it is sound"):\n    assert SEED >= 0',
    ]
    nbformat.write(new_notebook(cells=[*map(new_code_cell, sources)]), path)
    before = path.read_bytes()
    command = [
        sys.executable,
        "-m",
        "cart_course.authoring.seeds",
        path,
        "--seeds",
        "1",
        "2",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and path.read_bytes() == before
    assert "SEED = 1: ok" in done.stdout and "SEED = 2: FAILED" in done.stdout
    assert "it is lucky" in done.stdout and "it is sound" not in done.stdout
