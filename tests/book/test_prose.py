"""Every notebook of the book, held to the checks against drift."""

import pytest
from helpers import code_of

from cart_course.authoring import drift
from cart_course.authoring.drift.execution import is_claims
from cart_course.book import (
    BOOK,
    CHAPTERS,
    CHECKED_NOTEBOOKS,
    NOTEBOOKS,
    cells,
    solutions_to,
)


@pytest.mark.parametrize("path", CHECKED_NOTEBOOKS, ids=lambda path: path.name)
def test_each_cell_was_run_and_each_number_is_still_printed_where_it_came_from(path):
    assert not (faults := drift.faults(path)), "\n".join(faults)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.name)
def test_conclusions_have_claims(chapter):
    for path in (chapter, solutions_to(chapter)):
        assert any(map(is_claims, code_of(cells(path))))


def test_the_site_holds_every_notebook():
    on_disk = {p for p in BOOK.rglob("*.ipynb") if not p.parent.name.startswith(".")}
    assert on_disk and on_disk == set(NOTEBOOKS)
