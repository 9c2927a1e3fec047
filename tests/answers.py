"""The graded assignments' secret parts, and a way to search files for them."""

import html
import json
import re

import nbformat

from cart_course.book import ROOT
from instructors._kit.grading.assignments import named
from instructors._kit.judgement.notebook import TEMPLATE

GRADED = ["splits", "tree", "pruning", "forests", "boosting"]
MANAGE = ROOT / "instructors/manage.py"
SECRET = re.compile(r"### BEGIN [A-Z ]+\n(.*?)### END", re.DOTALL)


def source(name):
    if name == "judgement":
        return nbformat.read(TEMPLATE, as_version=4)
    return named(name).source


def text_in(folder):
    """All the text in a folder, with notebooks' JSON and pages' markup undone."""
    texts = []
    for path in folder.rglob("*"):
        if path.suffix == ".ipynb":
            cells = json.loads(path.read_bytes())["cells"]
            texts += ["".join(cell["source"]) for cell in cells]
        elif path.is_file():
            text = path.read_text(encoding="utf-8", errors="ignore")
            is_page = path.suffix == ".html"
            texts.append(
                html.unescape(re.sub("<[^>]*>", "", text)) if is_page else text
            )
    return "\n".join(texts)


def secrets(text):
    """The answers and hidden tests whose longest line of their own is in the text."""
    # A site repeats most of its lines, so search each only once.
    text = "\n".join(set(text.splitlines()))
    found = []
    for name in [*GRADED, "judgement"]:
        cells = source(name).cells
        public = "".join(SECRET.sub("", cell.source) for cell in cells)
        for cell in cells:
            for region in SECRET.findall(cell.source):
                lines = [line.strip() for line in region.splitlines()]
                if max((x for x in lines if x not in public), key=len) in text:
                    found.append(f"{name}: {cell.id}")
    return found
