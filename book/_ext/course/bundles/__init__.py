"""Build what the site offers beside its pages.

archive.py  the course's wheel and its zip
runtime.py  Python, NumPy and the editor, for the exercises
play.py     the game's script, and the playground's parser and tables
practice.py the exercises' scripts as one, for a page that is opened as a file
lite.py     JupyterLite, which runs whole notebooks
slides.py   the lecture decks
colab.py    the chapters' links to Colab
packages.py what is fetched from npm and PyPI
project.py  where the files are
"""

import shutil
from subprocess import CalledProcessError
from typing import Any

from sphinx.util.logging import getLogger

from . import archive, colab, lite, play, practice, runtime, slides
from .project import WEB, LeftOut, Project

LOG = getLogger(__name__)


def build_parts(app: Any, env: Any, pages_to_read: list[str]) -> None:
    """Build each part that can be built, before the pages that speak of it."""
    project = Project.of(app)
    env.course_parts, env.course_left_out = set(), []
    parts = [
        ("zip", "the course's zip", archive.build_zip),
        ("python", "answering exercises in the page", runtime.build),
        ("practice", "answering with no web server", practice.build),
        ("play", "the playground", play.build),
        ("lite", "opening notebooks in the browser", lite.build),
        ("slides", "the lecture slides", slides.build),
    ]
    for name, purpose, build in parts if app.builder.name == "html" else []:
        LOG.info(f"Preparing {purpose}...")
        try:
            build(project)
            env.course_parts.add(name)
        except LeftOut as reason:
            env.course_left_out.append(f"Left out: {purpose}. {reason}")
        except CalledProcessError as error:
            LOG.warning(f"Left out: {purpose}. {error}\n{error.output[-2000:]}")
    pages_to_read[:] = sorted(env.found_docs)  # what they say depends on the parts


def add_server(app: Any, error: Exception | None) -> None:
    if not error and app.builder.name == "html":
        shutil.copy(WEB / "serve.py", app.outdir)


def say_what_was_left_out(app: Any, error: Exception | None) -> None:
    for sentence in [] if error else app.env.course_left_out:
        LOG.info(sentence, color="yellow")


def setup(app: Any) -> None:
    app.add_config_value("course_repository", "", "env")
    app.connect("env-before-read-docs", build_parts)
    app.connect("source-read", colab.add_link, priority=600)  # after JupyterLite's link
    app.connect("build-finished", add_server)
    app.connect("build-finished", say_what_was_left_out)
