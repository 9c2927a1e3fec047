"""Link each chapter to Colab, which opens notebooks from a public GitHub repository."""

import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat

from cart.course._install_line import install_command

from ..markup import raw
from .project import repository

GITHUB = re.compile(r"https://(?:www\.)?github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?")
CHAPTER = re.compile(r"book/(?!00)\d\d-[^/]+")
BRANCH = "main"  # the one that the workflow publishes


def colab_address(address: str, page: str) -> str:
    """Where Colab opens the page's notebook, or an empty string if it cannot."""
    if not (found := GITHUB.fullmatch(address)):
        return ""
    path = f"{found[1]}/blob/{BRANCH}/{quote(page)}.ipynb"
    return f"https://colab.research.google.com/github/{path}"


def add_link(app: Any, page: str, source: list[str]) -> None:
    address = repository(app)
    is_notebook = Path(app.env.doc2path(page)).suffix == ".ipynb"
    if not (is_notebook and CHAPTER.fullmatch(page) and colab_address(address, page)):
        return
    link = f'<a href="{colab_address(address, page)}"><b>Open in Colab</b></a>'
    # The repository's own notebook may have been written without its address.
    command = install_command(address)
    if command in source[0]:
        words = "to run it on Google's computers."
    else:
        words = f"and first run <code>{escape(command)}</code> there."
    notebook = nbformat.reads(source[0], 4)
    paragraph = (
        f'<p class="practice-note" style="overflow-wrap: anywhere">{link} {words}</p>'
    )
    notebook.cells[0].source += f"\n\n{raw(paragraph)}"
    source[0] = nbformat.writes(notebook)
