"""The glossary and the API page keep up with the chapters and the library."""

import re

import nbformat
from helpers import ROOT

import cart


def bold_terms(name):
    cells = nbformat.read(ROOT / "book" / name, as_version=4).cells
    prose = " ".join(c.source for c in cells if c.cell_type == "markdown")
    return {term.lower().rstrip(".") for term in re.findall(r"\*\*(.+?)\*\*", prose)}


def test_each_glossary_term_is_defined_in_the_chapter_that_it_links_to():
    glossary = (ROOT / "book/glossary.md").read_text(encoding="utf-8")
    entries = re.findall(r"^\*\*(.+?)\.\*\*.*\((.+\.ipynb)\)$", glossary, re.MULTILINE)
    assert len(entries) == glossary.count("\n**") > 0
    assert [
        term for term, name in entries if term.lower() not in bold_terms(name)
    ] == []


def test_the_api_page_lists_every_public_name():
    page = (ROOT / "book/api.md").read_text(encoding="utf-8")
    listed = set(re.findall(r":: cart\.(\w+)", page))
    assert listed == {*cart.__all__, "plot", "course"}
