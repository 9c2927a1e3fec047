"""Offer each page's source as a download, and link the chapters to Colab.

A downloaded notebook stands alone, and its links lead to the site. If the build was
not told the site's address, reading/download.js puts it in as the file is saved.
"""

import json
import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat

from ..addresses import LOCAL
from ..alone import make_alone
from ..book import as_bytes
from .markup import is_notebook, raw, slug_of
from .project import repository, site_address

# The end of a Markdown link to a page of the book, or to a heading of this one.
LINK = re.compile(
    r"\]\((?:(?P<page>[\w./-]+)\.(?:ipynb|md)|(?=#))(?:#(?P<heading>[^)\s]+))?\)"
)


def with_links_to_the_site(text: str, app: Any, page: str, site: str) -> str:
    def whole(link: re.Match[str]) -> str:
        relative = posixpath.join(posixpath.dirname(page), link["page"] or "")
        target = posixpath.normpath(relative) if link["page"] else page
        headings = app.env.metadata[target].get("myst_slugs", {})
        _, anchor, _ = headings.get(slug_of(link["heading"] or ""), (0, "", ""))
        return f"]({site}/{quote(target)}.html{'#' if anchor else ''}{anchor})"

    return LINK.sub(whole, text)


def download_of(app: Any, page: str) -> bytes:
    path, site = Path(app.env.doc2path(page)), site_address(app) or LOCAL
    if not is_notebook(app, page):
        return path.read_bytes()
    notebook = nbformat.read(path, 4)
    make_alone(notebook, path.parent, site)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = with_links_to_the_site(cell.source, app, page, site)
    return as_bytes(notebook)


def write_downloads(app: Any, error: Exception | None) -> None:
    """Each is written as a script too, which a page can load even from file://."""
    if error or app.builder.name != "html":
        return
    stand_in = None if site_address(app) else LOCAL
    for page in app.env.found_docs:
        path = Path(app.outdir, "_sources", app.env.doc2path(page, base=False))
        if path.exists():
            path.write_bytes(data := download_of(app, page))
            file = {"name": path.name, "text": data.decode()}
            file |= {"standIn": stand_in} if stand_in and is_notebook(app, page) else {}
            script = f"saveSource({json.dumps(file)});\n"
            Path(f"{path}.js").write_text(script, encoding="utf-8")


# Colab opens a notebook from GitHub, so the workflow puts the downloads on a branch.

GITHUB = re.compile(r"https://(?:www\.)?github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?")
CHAPTER = re.compile(r"book/(?!00)\d\d-[^/]+")
BRANCH = "colab-notebooks"
TO_COLAB = """\
<p class="practice-note"><a href="{address}"><b>Open in Colab</b></a> to run it on \
Google's computers.</p>"""


def link_to_colab(app: Any, page: str, source: list[str]) -> None:
    found = GITHUB.fullmatch(repository(app))
    if not (found and is_notebook(app, page) and CHAPTER.fullmatch(page)):
        return
    path = f"{found[1]}/blob/{BRANCH}/{quote(page)}.ipynb"
    link = TO_COLAB.format(address=f"https://colab.research.google.com/github/{path}")
    notebook = nbformat.reads(source[0], 4)
    notebook.cells[0].source += f"\n\n{raw(link)}"
    source[0] = nbformat.writes(notebook)


def setup(app: Any) -> None:
    app.connect("source-read", link_to_colab)  # after JupyterLite's link
    app.connect("build-finished", write_downloads)
