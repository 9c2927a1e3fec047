"""Link the glossary's terms in each chapter, so that a tap shows the definition.

A term is linked where it is defined, and where each later chapter first uses it.
"""

import re
from functools import cache
from html import escape, unescape
from pathlib import Path
from typing import Any, NamedTuple

from .assets import add_script, add_style
from .search.prose import plain_maths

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
TAG = re.compile(r"(<[^>]+>)")
# Text inside these elements is left alone.
CLOSED = re.compile(
    r"<(a|code|pre|h\d|summary|script|style|svg|form|table|li)\b"
    r"|<(span|div) class=.math"
)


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


def link(words: str, term: Term) -> str:
    anchor = re.sub(r"[^a-z0-9]+", "-", term.name.lower())
    name, definition = escape(term.name), escape(term.definition)
    data = f'data-term="{name}" data-definition="{definition}"'
    return f'<a class="term" href="glossary.html#{anchor}" {data}>{words}</a>'


def with_links(body: str, terms: dict[str, Term], chapter: int) -> str:
    longest_first = sorted([*terms, *OTHER_SENSES], key=len, reverse=True)
    any_term = "|".join(map(re.escape, longest_first))
    pattern = re.compile(rf"(?<![\w-])({any_term})s?(?![\w-])", re.IGNORECASE)
    unused = {name for name, term in terms.items() if term.chapter < chapter} - EVERYDAY

    def link_first_use(found: re.Match[str]) -> str:
        if (name := found[1].lower()) not in unused:
            return found[0]
        unused.remove(name)
        return link(found[0], terms[name])

    parts = TAG.split(body)  # text, tag, text, ...
    closing = ""  # the tag that ends the element which is being left alone
    for i in range(1, len(parts), 2):
        tag, text = parts[i], parts[i + 1]
        if tag == closing:
            closing = ""
        elif not closing and (opened := CLOSED.match(tag)):
            closing = f"</{opened[1] or opened[2]}>"
        if closing:
            continue
        if tag == "<strong>" and text.lower() in terms:
            parts[i + 1] = link(text, terms[text.lower()])
        else:
            parts[i + 1] = pattern.sub(link_first_use, text)
    return "".join(parts)


def link_terms(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if (chapter := CHAPTER.match(page)) and "book/glossary" in app.env.found_docs:
        terms = glossary(Path(app.env.doc2path("book/glossary")))
        context["body"] = with_links(context["body"], terms, int(chapter[1]))


def setup(app: Any) -> None:
    add_script(app, "terms")
    add_style(app, "terms")
    app.connect("html-page-context", link_terms)
