"""A released notebook gets `cart` by running a cell, and that costs no marks."""

import nbformat
from students import Notebook, marked, solutions

from cart_course.alone import CELL_ID
from instructors._kit.grading.assignments import named
from instructors._kit.grading.release import release
from instructors._kit.marker.reading import read_notebook

ADDRESS = "https://teacher.example/trees"


def test_the_cell_has_the_address_and_the_others_keep_their_ids(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "instructors._kit.grading.release.configured_address", lambda top: ADDRESS
    )
    release([project := named("project")], tmp_path)
    first, ours, *rest = nbformat.read(tmp_path / "project/project.ipynb", 4).cells
    assert ours.source.endswith(f'get_cart("{ADDRESS}")')
    assert [c.id for c in (first, *rest)] == [c.id for c in project.source.cells]


def test_marking_ignores_the_cell_and_a_students_own_command():
    notebook = Notebook().add("%pip install cart_course-*.whl", before="splits-setup")
    assert notebook.place(CELL_ID) == 1
    result = marked(notebook)
    assert result.score == 60 and result.notes == []


def test_colab_folds_the_cells_that_are_ours():
    cells = Notebook().cells
    folded = [c["id"] for c in cells if c["metadata"].get("cellView") == "form"]
    assert folded == [CELL_ID, "splits-setup", "hand-in"]


def test_the_cell_is_no_work_but_an_answer_typed_in_it_counts():
    assert read_notebook(Notebook(0).data, named("splits")).is_blank
    notebook = Notebook(0)
    ours = "".join(notebook.cells[1]["source"])
    notebook.write(CELL_ID, f"{ours}\n{solutions('splits')['counts-answer']}")
    assert marked(notebook).score == 10
