"""The Sphinx extension that makes the course's site.

markup.py    the book's own markup: figures, pictures, predictions and questions
theme.py     corrections to the theme
terms.py     the glossary's definitions, on a tap
outputs.py   a warning if code was edited after its outputs were stored
search.py    the search's index
previews.py  what a shared link shows
practice.py  the exercises in the page, with forms.py
downloads.py each notebook as a file that stands alone, and the links to Colab
homework.py  the page that shows the exercises which an instructor has set
steps.py     those that are steps of the learner's own forest
play.py      the game and the playground
parts.py     builds the rest of the site, with archive.py, runtime.py and lite.py
project.py   where a build's files are, and how it fetches and bundles scripts

static/      is published as the site's `_static`
templates/   change the theme's own
web/         holds what the build reads, and does not publish as it is
"""

from importlib import import_module
from pathlib import Path
from typing import Any

MODULES = ["markup", "theme", "terms", "outputs", "search", "parts", "practice"]
MODULES += ["downloads", "steps", "homework", "play", "previews"]
# What every page loads from static/reading.
SCRIPTS = ["predictions", "terms", "code-switch", "download", "drawers", "enlarge"]
SCRIPTS += ["tables", "printing", "place"]
SCRIPTS += ["keeping"]  # after "predictions", whose buttons it needs
STYLES = ["pictures", "predictions", "terms", "solutions", "code", "figures", "tables"]
STYLES += ["glossary", "one-page", "printing", "search"]
AFTER_THE_THEME = 900  # a priority, for files and for events alike


def add_folders(app: Any, config: Any) -> None:
    """A file of the same name in the book's own folders takes the place of ours."""
    here = Path(__file__).parent
    config.html_static_path = [str(here / "static"), *config.html_static_path]
    config.templates_path = [*config.templates_path, str(here / "templates")]


def setup(app: Any) -> dict[str, bool]:
    app.connect("config-inited", add_folders)
    for name in SCRIPTS:
        app.add_js_file(f"reading/{name}.js", loading_method="defer")
    for name in STYLES:
        app.add_css_file(f"reading/{name}.css", priority=AFTER_THE_THEME)
    for name in MODULES:
        import_module(f".{name}", __name__).setup(app)
    # `practice` gathers every page's exercises as the pages are read.
    return {"parallel_read_safe": False, "parallel_write_safe": True}
