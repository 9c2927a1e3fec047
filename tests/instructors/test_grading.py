"""Grade a made-up class, with all that can go wrong in one."""

import csv
import json
import os
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from answers import MANAGE, SECRET, source


def manage(*arguments):
    command = [sys.executable, MANAGE, *arguments]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def submission(released, n_answered=6, **changes):
    """The student's notebook, with some stages answered and some cells changed."""
    notebook = nbformat.read(released / "splits/splits.ipynb", as_version=4)
    answers = [c for c in source("splits").cells if c.id.endswith("-answer")]
    written = {c.id: SECRET.sub(r"\n\1#", c.source) for c in answers[:n_answered]}
    written |= {name.replace("_", "-"): code for name, code in changes.items()}
    for cell in notebook.cells:
        cell.source = written.get(cell.id, cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source is not None]
    return nbformat.writes(notebook)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    top = tmp_path_factory.mktemp("term")
    manage("release", "--to", released := top / "release")
    right = submission(released)
    loop = "def entropy_of_counts(counts):\n    while counts == [7]:\n        pass\n"
    # A cell copied, a whole stage deleted, the set-up edited, and a noisy answer.
    noise = "\n    print('here', file=sys.stderr)\n    n_rows ="
    untidy = nbformat.reads(submission(released, 2, splits_setup="import math"), 4)
    untidy.cells[3].source = untidy.cells[3].source.replace("\n    n_rows =", noise)
    untidy.cells.insert(4, untidy.cells[3] | {"id": "copy"})
    untidy.cells = [cell for cell in untidy.cells if "band" not in cell["id"]]
    assert untidy.cells[3].source.count("stderr") == 1
    files = {
        "untidy.ipynb": json.dumps(untidy),
        "right.ipynb": right,
        "blank.ipynb": submission(released, 0),
        "half.ipynb": submission(released, 3),
        "loop.ipynb": submission(released, counts_answer=loop + "    return 1.5"),
        "dead.ipynb": submission(released, many_answer="import os\nos._exit(1)"),
        "deleted.ipynb": submission(released, 3, many_edges=None, band_general=None),
        "corrupt.ipynb": right[:500],
        "other.ipynb": (released / "tree/tree.ipynb").read_text(encoding="utf-8"),
        "misnamed/Untitled (1).ipynb": submission(released, 1),
        "misnamed/.ipynb_checkpoints/splits-checkpoint.ipynb": right,
        "no notebook/splits.pdf": "%PDF",
        "Zoë de l'Été [2]/splits.ipynb": submission(
            released, 2, start="<script>alert('from a student')</script>"
        ),
        "=1+1.ipynb": submission(released, 1, band_visible="pass", band_edges="pass"),
    }
    for name, text in files.items():
        (path := top / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    before = contents(top / "class")
    run = manage("grade", "splits", top / "class", "--timeout", "20")
    assert run.returncode == 0, run.stderr
    with (top / "class-graded/grades.csv").open(
        encoding="utf-8-sig", newline=""
    ) as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    return {"top": top, "before": before, "summary": run.stdout, "rows": rows}


def test_the_marks(graded):
    assert {name: float(row["score"]) for name, row in graded["rows"].items()} == {
        "right": 60,
        "blank": 0,
        "half": 30,
        "untidy": 20,
        "loop": 50,
        "dead": 0,
        "deleted": 30,
        "corrupt": 0,
        "other": 0,
        "misnamed": 10,
        "no notebook": 0,
        "Zoë de l'Été [2]": 20,
        "'=1+1": 10,
    }
    half = graded["rows"]["half"]
    assert (half["many"], half["search"], half["out of"]) == ("10.0", "0.0", "60.0")


def test_the_summary_names_each_trouble_and_nothing_else(graded):
    troubles = {
        "loop": "stopped after 20 seconds",
        "dead": "NOT GRADED: its code killed the kernel",
        "deleted": "band-general, many-edges",
        "untidy": "set-up cell were undone; cells were deleted: band-answer",
        "corrupt": "corrupt",
        "other": "none of this assignment's cells",
        "misnamed": "Untitled (1).ipynb",
        "no notebook": "0 notebooks",
    }
    notes = {name: row["notes"] for name, row in graded["rows"].items() if row["notes"]}
    assert set(notes) == set(troubles)
    for name, trouble in troubles.items():
        assert trouble in notes[name] and f"{name}: {notes[name]}" in graded["summary"]


def test_everyone_gets_feedback(graded):
    pages = {
        path.stem: path.read_text(encoding="utf-8")
        for path in (graded["top"] / "class-graded/feedback").iterdir()
    }
    assert set(pages) == {name.removeprefix("'") for name in graded["rows"]}
    assert "30.0 / 60.0" in pages["half"] and "killed the kernel" in pages["dead"]
    assert "default-src 'none'" in pages["Zoë de l'Été [2]"].partition("<script")[0]


def test_nothing_is_altered_or_overwritten(graded):
    results = contents(graded["top"] / "class-graded")
    again = manage("grade", "splits", graded["top"] / "class")
    assert again.returncode and "new folder" in again.stderr
    assert contents(graded["top"] / "class-graded") == results
    assert contents(graded["top"] / "class") == graded["before"]


def test_the_folder_is_a_stock_nbgrader_course(graded, tmp_path):
    course = shutil.copytree(MANAGE.parent / "source", tmp_path / "source").parent
    shutil.copy(MANAGE.parent / "nbgrader_config.py", course)
    (place := course / "submitted/one/splits").mkdir(parents=True)
    shutil.copy(graded["top"] / "class/half.ipynb", place / "splits.ipynb")
    activated = os.environ | {"PATH": sysconfig.get_path("scripts")}
    for command in ["generate_assignment splits", "autograde splits", "export"]:
        nbgrader = [sys.executable, "-m", "nbgrader", *command.split()]
        subprocess.run(nbgrader, cwd=course, env=activated, check=True)
    assert "30.0,60.0" in (course / "grades.csv").read_text()


@pytest.mark.parametrize(
    ("assignment", "folder", "cause"),
    [("project", ".", "by hand"), ("tree", ".", "is empty"), ("tree", "lost", "lost")],
)
def test_a_mistaken_command_says_why(tmp_path, assignment, folder, cause):
    run = manage("grade", assignment, tmp_path / folder)
    assert run.returncode and cause in run.stderr and "Traceback" not in run.stderr
