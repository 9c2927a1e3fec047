"""Link the glossary's terms in each chapter, so that a tap shows the definition.

A term is linked where it is defined, and where each later chapter first uses it.
"""

import re
from functools import cache
from html import escape, unescape
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes

from .search import plain_maths

ENTRY = re.compile(r"^### (.+)\n\n(.+) \[.+\]\((\d\d)?.+\)$", re.MULTILINE)
CHAPTER = re.compile(r"book/(\d\d)-")
# In prose these often mean something else, as in "square root".
EVERYDAY = {
    "additive",
    "bias",
    "bit",
    "branch",
    "calibrated",
    "classes",
    "cost",
    "drift",
    "fitting",
    "gain",
    "model",
    "noise",
    "root",
    "scan",
    "split",
}
# Here a term's word has another sense, so a later use gets the link.
OTHER_SENSES = {
    "axis label",
    "bill depth",
    "in depth",
    "pure chance",
    "pure luck",
    "pure noise",
    "pure python",
    "recall that",
}
# Text inside these is left alone.
CLOSED: tuple[type, ...] = (
    nodes.reference,
    nodes.literal,
    nodes.math,
    nodes.raw,
    nodes.table,
)
CLOSED += (nodes.list_item, nodes.title)


class Term(NamedTuple):
    name: str
    definition: str
    chapter: int  # that defines it; the appendices come after every chapter


@cache
def glossary(path: Path) -> dict[str, Term]:
    terms = {}
    for name, markdown, chapter in ENTRY.findall(path.read_text(encoding="utf-8")):
        text = re.sub(r"\$(.+?)\$", lambda maths: plain_maths(maths[1]), markdown)
        definition = re.sub(r"[`*]|\]\(.*?\)|\[", "", unescape(text))
        terms[name.lower()] = Term(name, definition, int(chapter or 99))
    return terms


def link(words: str, term: Term) -> nodes.raw:
    anchor = re.sub(r"[^a-z0-9]+", "-", term.name.lower())
    name, definition = escape(term.name), escape(term.definition)
    data = f'data-term="{name}" data-definition="{definition}"'
    html = f'<a class="term" href="glossary.html#{anchor}" {data}>{escape(words)}</a>'
    return nodes.raw("", html, format="html")


def is_prose(text: nodes.Text) -> bool:
    around, node = [], text.parent
    while node is not None:
        around.append(node)
        node = node.parent
    is_in_paragraph = any(isinstance(node, nodes.paragraph) for node in around)
    return is_in_paragraph and not any(isinstance(node, CLOSED) for node in around)


def add_links(doctree: Any, terms: dict[str, Term], chapter: int) -> None:
    longest_first = sorted([*terms, *OTHER_SENSES], key=len, reverse=True)
    any_term = "|".join(map(re.escape, longest_first))
    pattern = re.compile(rf"(?<![\w-])({any_term})s?(?![\w-])", re.IGNORECASE)
    unused = {name for name, term in terms.items() if term.chapter < chapter} - EVERYDAY

    def with_first_uses_linked(text: str) -> list[nodes.Node]:
        parts: list[nodes.Node] = []
        done = 0  # characters
        for found in pattern.finditer(text):
            if (name := found[1].lower()) in unused:
                unused.remove(name)
                parts.append(nodes.Text(text[done : found.start()]))
                parts.append(link(found[0], terms[name]))
                done = found.end()
        return [*parts, nodes.Text(text[done:])]

    for text in [*filter(is_prose, doctree.findall(nodes.Text))]:
        if isinstance(text.parent, nodes.strong) and text.lower() in terms:
            text.parent.replace(text, link(text, terms[text.lower()]))
        else:
            text.parent.replace(text, with_first_uses_linked(text))


def link_terms(app: Any, doctree: Any, page: str) -> None:
    if (chapter := CHAPTER.match(page)) and "book/glossary" in app.env.found_docs:
        terms = glossary(Path(app.env.doc2path("book/glossary")))
        add_links(doctree, terms, int(chapter[1]))


def setup(app: Any) -> None:
    app.connect("doctree-resolved", link_terms)
