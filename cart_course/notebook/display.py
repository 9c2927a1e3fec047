"""Source code and tables that look alike on the site and in a notebook."""

import html
import inspect
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from pkgutil import resolve_name
from typing import Any

# These are shown as text. Nothing here calls them.
ENGINE_STEPS = {
    "sort": ["nodes:sort_within_nodes", "nodes:radix_sort"],
    "score": ["sorted_search:SortedSearch.scores"],
    "divide": ["nodes:Nodes.children"],
}
# These classes tell MathJax that a $ is only a dollar sign.
NO_MATHS = 'class="tex2jax_ignore mathjax_ignore"'


@dataclass(frozen=True)
class Shown:
    text: str
    mime_type: str
    rich: str

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": self.text, self.mime_type: self.rich}


def show_source(*objects: Any) -> Shown:
    """The real source of some functions or classes, as the last line of a cell."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(o)) for o in objects)
    return Shown(code, "text/markdown", f"```python\n{code}```")


def show_engine(step: str) -> Shown:
    """The source of one step of the fast engine: "sort", "score" or "divide"."""
    if step not in ENGINE_STEPS:
        raise ValueError(f"step must be one of {list(ENGINE_STEPS)}, not {step!r}.")
    return show_source(*(resolve_name(f"cart._engine.{n}") for n in ENGINE_STEPS[step]))


def table(
    rows: Iterable[Iterable[Any]] | Mapping[str, Iterable[Any]],
    header: Iterable[str] = (),
    digits: int = 3,
) -> Shown:
    """A small table, as the last line of a cell. Floats get `digits` decimal places.

    Give either rows and a header, or a dict of columns.

    Examples
    --------
    >>> table({"depth": [1, 2], "error": [0.25, 1 / 8]})
    depth  error
        1  0.250
        2  0.125
    """
    if isinstance(rows, Mapping):
        header, rows = list(rows), zip(*rows.values(), strict=True)
    body = [[cell_text(value, digits) for value in row] for row in rows]
    head = [str(name) for name in header]
    lines = [head, *body] if head else body
    if len({len(line) for line in lines}) > 1:
        raise ValueError("The header and every row must have the same length.")
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    text = "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)
    markup = (
        f'<table class="dataframe">\n<thead>{html_row("th", head)}</thead>\n<tbody>\n'
        + "".join(html_row("td", row) + "\n" for row in body)
        + "</tbody>\n</table>"
    )
    return Shown(text, "text/html", f"<div {NO_MATHS}>{markup}</div>")


def wrapped_text(text: str) -> str:
    """HTML for text whose long lines wrap. VS Code lets plain text run out of view."""
    look = "font-family: monospace; white-space: pre-wrap"
    return f'<pre {NO_MATHS} style="{look}">{html.escape(text)}</pre>'


def cell_text(value: Any, digits: int) -> str:
    if isinstance(value, Real) and not isinstance(value, Integral):
        return f"{float(value):z.{digits}f}"
    return str(value)


def html_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(c)}</{tag}>" for c in cells) + "</tr>"
