"""Run All where pandas, scikit-learn and matplotlib cannot be downloaded."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mistakes import SOLVED

from cart_course.book import CHAPTERS, ROOT, cells
from cart_course.my_forest.steps import STEPS
from cart_course.site.steps import chapter_of

SCRIPT = Path(__file__).with_name("run_all_offline.py")
# Each cell, and its text. A cell that cannot run has the library that it needs instead.
A_LEARNERS_CELLS = {
    "import numpy as np, cart\nimport pandas as pd\nX, depths = 1, [1, 2]": "",
    "from cart import TreeClassifier, gini\ngini([0, 1])": "0.5",
    "X = np.append(pd.Series(), 1)\nlater = 7": "needs pandas",
    "X": "needs pandas",  # and not its value from before
    "np.abs(-later).item()": "7",
    "scores = {1: []}\nfor d, found in zip(depths, scores.values()):\n"
    "    found.append(TreeClassifier(max_depth=d))": "needs ",
    "len(scores[1])": "needs ",
    "depths": "[1, 2]",
    "X = 3\nX": "3",
}
MISTAKES = ["never_defined", "import nonesuch", "1 / 0\nprint('not reached')"]


def code_cells(path):
    return [cell for cell in cells(path) if cell.cell_type == "code"]


def steps_in(path):
    steps = [step for step in STEPS if chapter_of(step.exercise) == path.stem]
    return [SOLVED[step.exercise].source for step in steps]


@pytest.fixture(scope="module")
def shown():
    """What each cell shows. After Run All, the learner solves the chapter's steps."""
    notebooks = {p: [c.source for c in code_cells(p)] + steps_in(p) for p in CHAPTERS}
    notebooks |= {"own": [*A_LEARNERS_CELLS], "mistakes": MISTAKES}
    done = subprocess.run(
        [sys.executable, SCRIPT],
        input=json.dumps([*notebooks.values()]),
        cwd=ROOT / "book",
        env=os.environ | {"CART_STRICT_CLAIMS": ""},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return dict(zip(notebooks, json.loads(done.stdout), strict=True))


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_each_cell_of_a_chapter_runs_or_gives_the_true_reason(shown, path):
    chapter = code_cells(path)
    for cell, result in zip(chapter, shown[path], strict=False):
        assert result["errors"] == [], cell.id
        assert "The text above" not in result["text"], cell.id
        assert re.fullmatch("(Your browser could not .*\n)?", result["warning"]), (
            cell.id
        )
        if not result["is_run"]:
            assert "could not download" in result["text"], cell.id
        elif "nan" in result["text"]:
            assert "nan" in str(cell.outputs), cell.id
        if re.search("^check", cell.source, re.MULTILINE):
            assert result["is_run"] and "Not started" in result["text"], cell.id
    assert sum("the help page" in result["warning"] for result in shown[path]) == 1
    assert not all(result["is_run"] for result in shown[path])
    for step in shown[path][len(chapter) :]:
        assert step["text"].endswith("Correct.")


def test_only_what_rests_on_a_missing_library_is_lost(shown):
    for expected, result in zip(A_LEARNERS_CELLS.values(), shown["own"], strict=True):
        assert result["errors"] == []
        if expected.startswith("needs"):
            assert expected in result["text"] and not result["is_run"]
        else:
            assert result["text"] == expected


def test_a_learners_own_mistake_is_still_an_error(shown):
    kinds = [error.split("(")[0] for r in shown["mistakes"] for error in r["errors"]]
    assert kinds == ["NameError", "ModuleNotFoundError", "ZeroDivisionError"]
    assert [result["text"] for result in shown["mistakes"]] == ["", "", ""]
