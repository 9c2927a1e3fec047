"""With every fold shut, a chapter's code still makes sense, and ends ready for work."""

import ast
import re

import pytest
from helpers import undefined_names

from cart_course.book import CHAPTERS, cells, is_folded, main_path
from cart_course.predictions import settling_cells

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem[:2])


def code_in(some_cells):
    return [cell for cell in some_cells if cell.cell_type == "code"]


@each_chapter
def test_no_open_cell_uses_a_name_from_a_folded_one(path):
    """Only the first cell is taken for granted. It imports the tools."""
    first, *others = code_in(cells(path))
    assert undefined_names([first, *(c for c in others if not is_folded(c))]) == []


@each_chapter
def test_no_figure_that_moves_is_inside_a_result_and_each_chapter_has_one(path):
    code = code_in(cell for section in main_path(path) for cell in section)
    moving = [cell for cell in code if "explore(" in cell.source]
    assert moving
    assert not [c.id for c in settling_cells(cells(path)) if c in moving]


@each_chapter
def test_the_code_for_work_stands_alone_on_scikit_learn(path, tmp_path, monkeypatch):
    """Chapter 12 is a recipe from end to end, so its cells are tagged throughout."""
    at_work = [c for c in cells(path) if "at-work" in c.metadata.get("tags", [])]
    code = "\n".join(cell.source for cell in at_work)
    assert "sklearn" in code and not any(map(is_folded, at_work))
    assert set(re.findall(r"\bcart\b[.\w]*", ast.unparse(ast.parse(code)))) <= {
        "cart.datasets"
    }
    monkeypatch.chdir(tmp_path)
    exec(code, {})
