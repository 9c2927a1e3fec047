"""Corrections to the theme: for phones, dark mode and paper."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any

from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode, depart_HideCellInput
from pygments.formatters import HtmlFormatter

from . import AFTER_THE_THEME


def drop_thebe(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Remove the live-code scripts: they are unused, and one throws an error."""

    def is_thebe(asset: Any) -> bool:
        body = asset.attributes.get("body") or ""
        return "thebe" in f"{asset.filename} {body}".lower()

    for kind in ("script_files", "css_files"):
        context[kind][:] = [a for a in context[kind] if not is_thebe(a)]


def start_folded_cell(writer: Any, node: Any) -> None:
    """MyST-NB's own has a stock label, which hides these words from a screen reader."""
    classes = " ".join(node["classes"])
    show, hide = escape(node["prompt_show"]), escape(node["prompt_hide"])
    writer.body.append(
        f'<details class="admonition hide {classes}"><summary>'
        f'<p class="collapsed admonition-title">{show}</p>'
        f'<p class="expanded admonition-title">{hide}</p></summary>'
    )


def number_title(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """The theme prints `pagetitle`, which lacks the number that `title` has."""
    if "pagetitle" in context:
        context["pagetitle"] = context["title"]


class HangingLines(HtmlFormatter):
    """Marks each line of code with its indentation, so that it wraps beneath itself."""

    def wrap(self, source: Iterable[tuple[int, str]]) -> Any:
        return super().wrap((kind, hanging(line)) for kind, line in source)


def hanging(line: str) -> str:
    text = re.sub(r"<[^>]+>", "", line)
    if not text.strip():
        return line
    indent = len(text) - len(text.lstrip(" "))
    style = f' style="--indent: {indent}ch"' if indent else ""
    code = line.removesuffix("\n")
    return f'<span class="code-line"{style}>{code}</span>\n'


def use_hanging_lines(app: Any) -> None:
    if app.builder.format == "html":
        app.builder.highlighter.formatter = HangingLines


def keep_punctuation_with_formulas(app: Any, doctree: Any, page: str) -> None:
    """A browser may break the line after a formula, and start the next with a comma."""
    for formula in [*doctree.findall(nodes.math)]:
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (marks := re.match(r"[,.;:?)]+", after)):
            parts = formula.deepcopy(), nodes.Text(marks[0])
            whole = nodes.inline("", "", *parts, classes=["text-nowrap"])
            formula.parent.replace(after, nodes.Text(after[marks.end() :]))
            formula.replace_self(whole)


# Dark mode.

BACK_TO_AUTO = 'if (!localStorage.mode) document.documentElement.dataset.mode = "auto";'


def start_light(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """The theme's "auto" mode has no colours until a script chooses light or dark.

    So a page starts light, and a script puts it back unless the reader has chosen.
    """
    if context.get("default_mode") == "auto":
        context["default_mode"] = "light"
        app.add_js_file(None, body=BACK_TO_AUTO)


def setup(app: Any) -> None:
    app.setup_extension("myst_nb")
    writers = start_folded_cell, depart_HideCellInput
    app.add_node(HideCodeCellNode, override=True, html=writers)
    app.connect("builder-inited", use_hanging_lines)
    app.connect("doctree-resolved", keep_punctuation_with_formulas)
    app.connect("html-page-context", start_light)
    app.connect("html-page-context", drop_thebe, priority=AFTER_THE_THEME)
    app.connect("html-page-context", number_title, priority=AFTER_THE_THEME)
