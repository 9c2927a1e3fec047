"""Every notebook of the book, held to the checks in drift.py."""

import nbformat
import pytest
from drift import execution_faults, prose_faults
from helpers import ROOT, toc_files

NOTEBOOKS = sorted(p for p in ROOT.glob("book/**/*.ipynb") if p.parent.name[0] != ".")
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)


@each_notebook
def test_each_quoted_number_is_printed_in_its_section(path):
    assert not (faults := prose_faults(path)), "\n".join(faults)


@each_notebook
def test_each_cell_is_run_and_checked(path):
    assert not (faults := execution_faults(path)), "\n".join(faults)


@each_notebook
def test_conclusions_have_assertions(path):
    cells = nbformat.read(path, as_version=4).cells
    assert any("assert " in c.source for c in cells if c.cell_type == "code")


def test_the_site_holds_every_notebook():
    listed = {ROOT / f"{name}.ipynb" for name in toc_files()}
    assert NOTEBOOKS and set(NOTEBOOKS) <= listed
