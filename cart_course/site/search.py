"""A search that shows sentences, in place of Sphinx's own. It works from file://.

This writes the index that the search page reads: each section's sentences and names.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup

# What readers search for, where the book has another name for it.

# Each key is a term of the glossary.
SYNONYMS = {
    "Extrapolation": ["time series", "forecasting"],
    "Grid search": ["hyperparameter tuning", "tuning"],
    "Imbalanced": ["class imbalance", "unbalanced"],
    "Impurity importance": ["feature importance", "variable importance", "MDI"],
    "Missing value": ["missing data", "NaN"],
    "Permutation importance": ["feature importance", "variable importance"],
    "Prediction interval": ["uncertainty", "error bars"],
    "Shapley value": ["SHAP", "SHAP value", "explainability"],
    "Split conformal prediction": ["conformal", "conformal prediction"],
}


# Parse a built page, to read its words.

DRAWING_OR_SCRIPT = re.compile(r"<(svg|script)\b.*?</\1>", re.DOTALL)
LISTING = re.compile(r"(?<=<pre>).*?(?=</pre>)", re.DOTALL)
TAG = re.compile(r"<[^>]*>")


def parse_words(html: str) -> Any:
    """Drawings and the colours of code are left out, as they are most of the work."""
    html = DRAWING_OR_SCRIPT.sub("", html)
    html = LISTING.sub(lambda listing: TAG.sub("", listing[0]), html)
    return BeautifulSoup(html, "html.parser")


# Turn a built page's paragraphs into sentences of plain text.

SYMBOLS = {
    r"\alpha": "α",
    r"\gamma": "γ",
    r"\lambda": "λ",
    r"\ln": "ln",
    r"\,": " ",
    r"\rho": "ρ",
    r"\sigma": "σ",
    r"\bar y": "ȳ",
    r"\times": "×",
    r"\ldots": "…",
    r"\log_2": "log₂",
    r"\log": "log",
    r"\lvert ": "|",
    r" \rvert": "|",
    "^2": "²",
}
SENTENCE_END = re.compile(r"(?:(?<=[.?!])|(?<=[.?!][”)])) (?=[^a-z]|[a-z]+[-_.(]\w)")


def plain_maths(tex: str) -> str:
    """A formula in ordinary characters, or an ellipsis if it needs typesetting."""
    text = tex.removeprefix(r"\(").removesuffix(r"\)")
    text = re.sub(r"\\t?frac\{(\w+)\}\{(\w+)\}", r"\1/\2", text)
    text = re.sub(r"\\sqrt\{(\w+)\}", r"√\1", text)
    for command, symbol in SYMBOLS.items():
        text = text.replace(command, symbol)
    return "…" if re.search(r"[\\^_{]", text) else text


def text_of(element: Any) -> str:
    return " ".join(element.get_text().split())


def sentences(paragraph: Any) -> list[str]:
    """A paragraph's sentences. A table's cell has none unless it ends as one does."""
    text = text_of(paragraph).removesuffix(" ∎")
    if not text or paragraph.find_parent("table") and not text.endswith("."):
        return []
    if text[-1].isalpha() or text[-1] == ",":  # it runs on into a formula
        text += " …"
    return SENTENCE_END.split(text)


# The index itself.

# Results, questions, hints and solutions give answers away, and a wrong option reads
# as a fact. A result's code stays, since search finds names in it and never shows it.
LEFT_OUT = (
    ".predict, .result p, .picture, .route, .solution, "
    ".quiz, .hint-step, .answer-key, .exercise-form, .cart-figure, .output.text_html, "
    ".homework, .headerlink, .rubric, .toctree-wrapper, details.hide > summary, "
    "div.math, #glossary > p:last-of-type, #glossary section > p > a"
)
KINDS = {"glossary": "glossary", "api": "library", "solutions": "solution"}


def is_section(element: Any) -> bool:
    """A part of a page that a link can reach: a section, or an entry of the API."""
    if element.name == "dl":
        return "py" in element.get("class", []) and element.dt.has_attr("id")
    return element.name == "section"


def own(section: Any, selector: str) -> list[Any]:
    """The elements that are in this section, and not in one of its subsections."""
    return [e for e in section.select(selector) if e.find_parent(is_section) is section]


def read_article(path: Path) -> Any:
    html = path.read_text(encoding="utf-8")
    html = html[html.index("<article") : html.rindex("</article>")]
    article = parse_words(html)
    for element in article.select(LEFT_OUT):
        element.extract()
    for note in article.select("p > em:first-child"):  # as "This section is optional."
        if note.previous_sibling is None and note.text.endswith("."):
            note.extract()
    for formula in article.select("span.math"):
        formula.string = plain_maths(formula.get_text())
    return article


def entries(page: str, article: Any) -> Iterator[dict[str, Any]]:
    kind = next((KINDS[part] for part in page.split("/") if part in KINDS), "chapter")
    for section in article.find_all(is_section):
        if section.name == "dl":
            anchor = heading = section.dt["id"]
        else:
            anchor, heading = section["id"], text_of(section.find(re.compile(r"^h\d")))
        prose = own(section, "p")
        found = [sentence for p in prose for sentence in sentences(p)]
        if kind == "glossary" and section.h3:  # a definition is shown whole
            found = [" ".join(found)] if found else []
        code = " ".join(map(text_of, own(section, "pre, td code")))
        is_exercise = kind == "chapter" and heading.startswith("Exercise")
        if found:
            yield {
                "url": f"{page}.html#{anchor}",
                "kind": "exercise" if is_exercise else kind,
                "page": text_of(article.h1),
                "heading": heading,
                "sentences": found,
                "defines": [text_of(term) for p in prose for term in p("strong")],
                "names": sorted(set(re.findall(r"[a-z_]\w{2,}", code.lower()))),
            }


def add_synonyms(index: list[dict[str, Any]]) -> None:
    """Give a term's synonyms to its glossary entry and the section that defines it."""
    for entry in index:
        names = [entry["heading"]] if entry["kind"] == "glossary" else entry["defines"]
        defined = {name.lower() for name in names}
        entry["synonyms"] = [
            [synonym, term]
            for term, synonyms in SYNONYMS.items()
            if term.lower() in defined
            for synonym in synonyms
        ]


def write_index(app: Any, error: Exception | None) -> None:
    """The index is a script, because a page opened from file:// cannot fetch JSON."""
    if error or app.builder.name != "html":
        return
    index = [
        entry
        for page in sorted(app.env.found_docs)
        for entry in entries(page, read_article(Path(app.outdir, f"{page}.html")))
    ]
    add_synonyms(index)
    script = f"const SECTIONS = {json.dumps(index)};\n"
    Path(app.outdir, "search-sections.js").write_text(script, encoding="utf-8")


def setup(app: Any) -> None:
    app.connect("build-finished", write_index)
