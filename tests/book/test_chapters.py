"""What keeps a chapter readable, and safe for a learner to change."""

import re
from itertools import pairwise

import nbformat
import pytest
from helpers import bold_terms, code_of, prose_of, undefined_names

from cart_course.authoring import reading_time
from cart_course.authoring.drift.execution import is_claims
from cart_course.book import (
    BOOK,
    CHAPTERS,
    NOTEBOOKS,
    cells,
    is_folded,
    main_path,
    solutions_to,
)
from cart_course.notebook.folding import MARK
from cart_course.predictions import PREDICTION

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.name)
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
SHORT_ROUTE = [CHAPTERS[n - 1] for n in (1, 2, 5, 6, 7)]
PHONE_COLUMNS = 44  # a browser test checks that so many fit
RESULT = '<details class="result">\n<summary>Show the result</summary>\n'
ASKS_FOR_A_PREDICTION = re.compile(
    r"before (you (look|read)|reading on)|make (a|your) prediction|do you expect", re.I
)
FIXED_SEED = re.compile(
    r"(?:random_state=|seed=|default_rng\(|seeds? (?:=|in) range\()\d"
)


@each_notebook
def test_a_folded_cell_says_what_it_does_and_is_folded_on_the_site_too(path):
    for cell in filter(is_folded, code_of(cells(path))):
        assert cell.source.startswith("# "), cell.id  # all that JupyterLab shows
        assert is_claims(cell) or cell.metadata.tags == ["hide-input"], cell.id


@each_notebook
def test_all_chance_comes_from_the_seed_that_make_seeds_changes(path):
    """The code for work stands alone, so it has a seed of its own."""
    code = "\n".join(
        cell.source
        for cell in code_of(cells(path))
        if "at-work" not in cell.metadata.get("tags", [])
    )
    assert FIXED_SEED.findall(code) == []
    assert len(re.findall(r"^SEED = 0\b", code, re.MULTILINE)) == ("SEED" in code)


@each_chapter
def test_an_interactive_figure_runs_on_a_fresh_kernel(path):
    for cell in code_of(cells(path)):
        if "explore(" in cell.source:
            assert undefined_names([cell]) == []


@each_chapter
def test_no_code_needs_an_optional_section(path):
    core = [c for s in main_path(path) if not reading_time.is_optional(s) for c in s]
    assert undefined_names(code_of(core)) == []


def test_the_short_route_defines_every_term_that_it_uses():
    skipped = bold_terms(*CHAPTERS[2:4]) - bold_terms(*SHORT_ROUTE)
    for path in SHORT_ROUTE[2:]:
        prose = prose_of(cells(path)).lower()
        assert not re.search(r"\((?:03|04)-", prose)
        assert [t for t in skipped if re.search(rf"\b{re.escape(t)}\b", prose)] == []


def test_the_short_route_has_its_own_next():
    for path, following in pairwise(SHORT_ROUTE):
        [recap] = main_path(path)[-1]
        assert re.search(rf'route">\s+\[Next.+\]\({following.name}\)', recap.source)


@each_chapter
def test_a_chapter_needs_only_earlier_ones_of_its_route(path):
    needs = "".join(re.findall(r"It needs (.+?)\. Underlined", cells(path)[0].source))
    named = re.findall(r"\((\d\d-.+?)\)", needs)
    earlier = SHORT_ROUTE if path in SHORT_ROUTE else CHAPTERS
    assert set(named) <= {p.name for p in earlier if p < path}


@each_chapter
def test_each_prediction_hides_its_result(path):
    is_hiding = False
    for cell in nbformat.read(path, 4).cells:  # as a learner opens it
        if cell.cell_type == "code":
            shown = [o.get("data", {}).get("text/html", "") for o in cell.outputs]
            assert all(html.startswith("<details") == is_hiding for html in shown)
            assert cell.source.endswith(MARK) == is_hiding, cell.id
            assert not cell.metadata.get("collapsed"), cell.id
            continue
        assert cell.source.startswith(RESULT) == is_hiding, cell.id
        is_hiding = PREDICTION in cell.source
        if not is_hiding and not cell.source.startswith(("### Ex", '<div class="quiz')):
            assert not ASKS_FOR_A_PREDICTION.search(cell.source), cell.id


@pytest.mark.parametrize("path", SHORT_ROUTE, ids=lambda path: path.name)
def test_the_code_on_the_short_route_fits_a_phone(path):
    shown = [c for s in main_path(path) for c in code_of(s) if not is_folded(c)]
    lines = [line for cell in shown for line in cell.source.splitlines()]
    assert [line for line in lines if len(line) > PHONE_COLUMNS] == []


def test_a_missing_name_is_found():
    first, *rest = code_of(cells(CHAPTERS[0]))
    assert "cart" in undefined_names(rest) and undefined_names([first, *rest]) == []


@each_chapter
def test_conclusions_have_claims(path):
    for notebook in (path, solutions_to(path)):
        assert any(map(is_claims, code_of(cells(notebook))))


def test_the_site_holds_every_notebook():
    on_disk = {p for p in BOOK.rglob("*.ipynb") if not p.parent.name.startswith(".")}
    assert on_disk and on_disk == set(NOTEBOOKS)
