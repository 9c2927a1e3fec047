"""Build what the site offers beside its pages: all of it, or else fail."""

import os
import shutil
import sys
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any

from sphinx.errors import SphinxError
from sphinx.util.logging import getLogger

from .. import book
from ..manifest import pages
from . import AFTER_THE_THEME, archive, lite, play, runtime
from .project import WEB, Project, emptied, run

LOG = getLogger(__name__)
NEED_A_DOWNLOAD = {"python", "play", "lite"}
WITHOUT_THEM = (
    "To build with no downloads, set the environment variable COURSE_OFFLINE=1. That "
    "leaves out Python in the page, JupyterLite and the playground."
)


class CannotBuild(SphinxError):
    category = "The site cannot be built"


def outlined_chapters(project: Project) -> list[Path]:
    """Those in _toc.yml that have an outline. A learner's copy has none."""
    outlines = project.top / "instructors/outlines"
    return [
        page
        for page in pages(project.top)
        if page.parent.name == "book" and (outlines / f"{page.stem}.txt").exists()
    ]


def build_slides(project: Project) -> None:
    numbers = [page.name[:2] for page in outlined_chapters(project)]
    command = [sys.executable, "instructors/manage.py", "slides", *numbers]
    command += ["--address", project.address]
    run(*command, "--to", emptied(project.site / "slides"), folder=project.top)


def decks(project: Project) -> list[tuple[str, str]]:
    """Each deck's title, and its path within the site."""
    return [
        (f"{int(page.name[:2])}. {book.title(page)}", f"slides/{page.stem}.pptx")
        for page in outlined_chapters(project)
    ]


PARTS = {
    "zip": ("the course's zip", archive.build_zip),
    "python": ("Python for the exercises", runtime.build),
    "play": ("the playground", play.build),
    "lite": ("JupyterLite", lite.build),
    "slides": ("the lecture slides", build_slides),
}


def build_parts(app: Any, env: Any, pages_to_read: list[str]) -> None:
    """Build each part before the pages that speak of it."""
    project = Project.of(app)
    wanted = set(PARTS) if app.builder.name == "html" else set()
    if os.environ.get("COURSE_OFFLINE", "0") not in ("", "0"):
        wanted -= NEED_A_DOWNLOAD
    if not outlined_chapters(project):
        wanted.discard("slides")
    for name, (purpose, build) in PARTS.items():
        if name not in wanted:
            continue
        LOG.info(f"Preparing {purpose}...")
        try:
            build(project)
        except CalledProcessError as error:
            advice = WITHOUT_THEM if name in NEED_A_DOWNLOAD else ""
            cause = error.output[-2000:].strip()
            raise CannotBuild(
                f"Preparing {purpose} failed.\n{cause}\n{advice}"
            ) from None
    env.course_parts = wanted
    pages_to_read[:] = sorted(env.found_docs)  # what they say depends on the parts


def link_slides(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Add a chapter's deck to its menu of downloads, if the site has the deck."""
    deck = f"slides/{Path(page).name}.pptx"
    if Path(page).parent.name != "book" or not Path(app.outdir, deck).exists():
        return
    link = {
        "type": "link",
        "url": context["pathto"](deck, resource=True),
        "text": "Slides",
        "tooltip": "Download the lecture slides",
        "icon": "fas fa-file-powerpoint",
        "label": "download-slides-button",
    }
    for menu in context.get("header_buttons", []):
        if menu.get("label") == "download-buttons":
            menu["buttons"].append(link)


def finish_folder(app: Any, error: Exception | None) -> None:
    if not error and app.builder.name == "html":
        shutil.copy(WEB / "serve.py", app.outdir)
        # Hosts drop or refuse dot files. Sphinx keeps this one to tell which pages it
        # can skip, and `build_parts` lets it skip none.
        Path(app.outdir, ".buildinfo").unlink(missing_ok=True)


def setup(app: Any) -> None:
    app.add_config_value("course_repository", "", "env")
    app.connect("env-before-read-docs", build_parts)
    app.connect("html-page-context", link_slides, priority=AFTER_THE_THEME)
    app.connect("build-finished", finish_folder)
