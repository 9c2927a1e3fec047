"""Make the lecture decks, and list them on the instructors' page."""

import json
import sys
from importlib.util import find_spec
from pathlib import Path

from cart.course._manifest import pages

from .project import LeftOut, Project, emptied, run


def chapters(project: Project) -> list[Path]:
    """Those in _toc.yml that have an outline."""
    outlines = project.top / "instructors/outlines"
    return [
        page
        for page in pages(project.top)
        if page.parent.name == "book" and (outlines / f"{page.stem}.txt").exists()
    ]


def build(project: Project) -> None:
    numbers = [page.name[:2] for page in chapters(project)]
    if not numbers:
        raise LeftOut("Their outlines are only in the course's repository.")
    if not find_spec("pptx"):
        raise LeftOut("They need python-pptx. Install requirements.txt.")
    command = [sys.executable, "instructors/manage.py", "slides", *numbers]
    command += ["--address", project.address]
    run(*command, "--to", emptied(project.site / "slides"), folder=project.top)


def links(project: Project) -> list[tuple[str, str]]:
    """Each deck's title, and its path within the site."""
    found = []
    for page in chapters(project):
        first = json.loads(page.read_bytes())["cells"][0]["source"]
        title = "".join(first).splitlines()[0].removeprefix("# ")
        found.append((f"{int(page.name[:2])}. {title}", f"slides/{page.stem}.pptx"))
    return found
