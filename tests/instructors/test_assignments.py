"""The graded assignments: what earns points, and what students can see."""

import json
import re
import subprocess
import sys
import warnings
from symtable import symtable

import nbformat
import pytest
from answers import GRADED, MANAGE, secrets, source, text_in
from helpers import ROOT

each_assignment = pytest.mark.parametrize("name", GRADED)
SOLUTION = re.compile(r"### BEGIN SOLUTION.*### END SOLUTION", re.DOTALL)


def earned(name, rewrite):
    """Points by stage, when each answer cell is rewrite(its stage, its source)."""
    names, points = {}, {}
    with warnings.catch_warnings(action="ignore"):
        for cell in source(name).cells:
            stage, mark = cell.id.rpartition("-")[0], cell.metadata.get("nbgrader", {})
            if mark.get("solution"):
                exec(rewrite(stage, cell.source), names)
                points[stage] = 0
            elif mark.get("grade"):
                try:
                    exec(cell.source, names)
                    points[stage] += mark["points"]
                except Exception:
                    pass
            elif mark:
                exec(cell.source, names)
    return points


@each_assignment
@pytest.mark.parametrize("kept", range(6))
def test_each_stage_earns_full_marks_with_all_the_others_blank(name, kept):
    seen = []

    def rewrite(stage, code):
        seen.append(stage)
        is_kept = len(seen) == kept + 1
        return code if is_kept else SOLUTION.sub("raise NotImplementedError", code)

    assert list(earned(name, rewrite).values()) == [10 * (i == kept) for i in range(6)]


@each_assignment
@pytest.mark.parametrize("body", ["pass", "return 0", "return locals().get('tree')"])
def test_a_token_answer_earns_nothing(name, body):
    assert not any(earned(name, lambda _, code: SOLUTION.sub(body, code)).values())


@each_assignment
def test_a_right_answer_that_calls_the_library_earns_nothing(name):
    def rewrite(_, code):
        return code.replace("### BEGIN SOLUTION", "cart.gini([0, 1])")

    paid = [stage for stage, points in earned(name, rewrite).items() if points]
    assert paid == ["rivals"] * (name == "splits")  # that stage allows it


@pytest.mark.parametrize(
    ("name", "stage", "right", "wrong"),
    [
        ("splits", "counts", " if count)", ")"),
        ("splits", "search", ", default=None", ""),
        ("tree", "predict", "<=", "<"),
        ("pruning", "validate", "<=", "<"),
        ("pruning", "tidy", "return tree | sides", "return tree.update(sides) or tree"),
        ("tree", "budget", " * len(y)", ""),
        ("pruning", "nested", "rest & ~i", "~i"),
        ("pruning", "rents", "(mistakes[n], n)", "(mistakes[n], -n)"),
        ("forests", "curve", "ahead > 0", "ahead >= 0"),
        ("forests", "alike", "-1", "0"),
    ],
)
def test_a_slip_that_the_visible_test_misses_earns_part(name, stage, right, wrong):
    def rewrite(current, code):
        return code.replace(right, wrong) if current == stage else ""

    assert 0 < earned(name, rewrite)[stage] < 10


@each_assignment
def test_no_test_overwrites_a_name_that_a_student_might_use(name):
    for cell in source(name).cells:
        if cell.metadata.get("nbgrader", {}).get("grade"):
            symbols = symtable(cell.source, cell.id, "exec").get_symbols()
            bound = {
                s.get_name() for s in symbols if s.is_assigned() or s.is_imported()
            }
            assert bound <= {"visible_test", "hidden_test"}, cell.id


def test_released_cell_ids_still_exist():
    """Students' files are matched to the tests by these. Add ids, but drop none."""
    released = json.loads((ROOT / "tests/stored/assignment-cells.json").read_text())
    assert set(released) >= set(GRADED)
    for name, ids in released.items():
        marks = [cell.metadata.get("nbgrader", {}) for cell in source(name).cells]
        assert set(ids) <= {mark.get("grade_id") for mark in marks}


def test_the_release_has_no_answers_and_overwrites_nothing(tmp_path):
    (mine := tmp_path / "tree/tree.ipynb").parent.mkdir()
    mine.write_text("mine")
    subprocess.run([sys.executable, MANAGE, "release", "--to", tmp_path], check=True)
    assert mine.read_text() == "mine"
    mine.unlink()
    assert not secrets(text_in(tmp_path))
    blank = nbformat.read(tmp_path / "splits/splits.ipynb", as_version=4)
    assert sum("raise NotImplementedError" in cell.source for cell in blank.cells) == 6
    assert "Rubric" in text_in(tmp_path / "project")


def test_the_search_for_answers_finds_them_where_they_are():
    assert len(secrets(text_in(ROOT / "instructors/source"))) == len(GRADED) * 6 * 3
