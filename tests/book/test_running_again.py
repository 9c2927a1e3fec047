"""After Run All, any cell can be run again, because no other cell takes its names.

nbval's run of each notebook watches for objects that change. See drift/sharing.py.
"""

import subprocess
import sys

import nbformat
import pytest
from helpers import code_of
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from rerunning import cells_that_differ

import cart
from cart_course.authoring.drift.fingerprint import fingerprint
from cart_course.authoring.drift.sharing import rebound_names
from cart_course.book import CHAPTERS, NOTEBOOKS, ROOT, cells, is_brief, solutions_to

# Chapter 2's exercises need a best_split, so its first cell imports the library's. The
# chapter then writes out the same search.
STAND_INS = {"02-from-scratch.ipynb": {"best_split"}}


def sources_of(some_cells):
    return {cell.id: cell.source for cell in code_of(some_cells)}


@pytest.mark.parametrize(
    "path", NOTEBOOKS, ids=lambda path: str(path.relative_to(ROOT))
)
def test_a_name_that_cells_share_is_bound_by_one_of_them(path):
    found = rebound_names(sources_of(cells(path)))
    expected = STAND_INS.get(path.name, set()) if path in CHAPTERS else set()
    assert {*found} == expected, found


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.name)
def test_no_worked_answer_replaces_a_name_of_the_chapter(path):
    chapter = sources_of(c for c in cells(path) if "generated" not in c.metadata)
    solutions = cells(solutions_to(path))
    start = [*map(is_brief, solutions)].index(True)
    # Together they are one cell, so what they share among themselves does not count.
    answers = "\n".join(sources_of(solutions[start:]).values())
    found = rebound_names(chapter | {"answers": answers})
    assert {*found} == STAND_INS.get(path.name, set()), found


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (["X = 1", "print(X)", "X = 2"], ["X"]),
        (["X = 1", "X = X + 1"], ["X"]),
        (["n = 0", "n += 1"], ["n"]),
        (["X = 1", "print([X for _ in 'ab'])", "for X in 'ab': pass"], ["X"]),
        (["X = 1\ndef f(): return X", "f()", "X = 2"], ["X"]),
        (["X = 1\nf = lambda: X", "f()", "X = 2"], ["X"]),
        (["X = 1", "if input(): X = 2\nprint(X)"], ["X"]),
        (["def grow(): pass", "def grow(): ..."], ["grow"]),
        (["tree = 1", "print(tree)", "from sklearn import tree"], ["tree"]),
        (["X = 1\nprint(X)", "X = 2\nprint(X)"], []),
        (["X = 1", "print(X)", "def f(X): return [X for X in X]"], []),
        (["import numpy as np", "np.e", "import numpy as np"], []),
    ],
)
def test_a_rebound_name_is_found(sources, expected):
    assert [*rebound_names({f"cell {i}": s for i, s in enumerate(sources)})] == expected


def test_a_tables_fingerprint_changes_when_it_is_written_and_not_when_it_is_read():
    X, y = cart.datasets.bird_strikes()
    seen = [fingerprint(X)]
    assert len(X[y]) and fingerprint(X) == seen[0]
    X.columns = X.columns.str.upper()
    seen.append(fingerprint(X))
    X.loc[0, "SPEED IAS IN KNOTS"] = -1
    assert len({*seen, fingerprint(X)}) == 3


def test_a_change_to_another_cells_object_is_found_by_both_checks(tmp_path):
    sources = {
        "make": "import random\n\nrng, rows = random.Random(0), []",
        "read": "print(rows)",
        "draw": "print(rng.random())",
        "append": "rows.append(1)",
        "own": "print(random.Random(0).random())",
    }
    notebook = new_notebook(cells=[new_code_cell(s, id=i) for i, s in sources.items()])
    client = NotebookClient(notebook)
    with client.setup_kernel():
        client.execute(cleanup_kc=False)
        assert cells_that_differ(notebook, client) == ["read", "draw"]

    nbformat.write(notebook, tmp_path / "chapter.ipynb")
    options = ["--nbval", "--nbval-current-env", "-pcart_course.authoring.drift.plugin"]
    report = subprocess.run(
        [sys.executable, "-m", "pytest", *options, "chapter.ipynb"],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    ).stdout
    assert "It changes rng," in report and "It changes rows," in report
    assert "2 failed, 3 passed" in report
