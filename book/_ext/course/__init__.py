"""The Sphinx extension that makes the course's site.

Each part has a `setup` of its own. Their scripts and styles are in `book/_static`.
"""

from importlib import import_module
from typing import Any

PARTS = [
    "markup",  # interactive figures in Markdown, and JupyterLab's links
    "theme",  # corrections to the theme
    "pictures",  # drawings that follow dark mode
    "predictions",  # results that stay hidden until the reader has chosen
    "terms",  # the glossary's definitions, on a tap
    "solutions",  # one solution at a time, with a way back to its exercise
    "route",  # the short route's Next
    "outputs",  # a warning if code was edited after its outputs were stored
    "code_lines",  # long lines of code wrapped, and the switch that shows folded code
    "downloads",  # a chapter's notebook, even from file://
    "phones",  # the contents, wide tables, and figures that enlarge
    "dark_mode",
    "printing",
    "search",
    "bundles",  # Python for the browser, JupyterLite, the zip and the slides
    "practice",  # the exercises' forms, and the links to the bundles
    "play",  # the game and the playground
    "previews",  # what a shared link shows
]
# A copy of the course may have a _config.yml that names these four extensions.
FORMER_NAMES = {
    "course_site": ["markup", "theme"],
    "course_outputs": ["outputs"],
    "course_reading": [
        "pictures",
        "predictions",
        "terms",
        "solutions",
        "route",
        "code_lines",
        "downloads",
        "phones",
        "dark_mode",
        "printing",
        "search",
    ],
    "course_web": ["bundles", "practice", "play", "previews"],
}


def set_up_parts(app: Any, names: list[str]) -> dict[str, bool]:
    for name in names:
        import_module(f".{name}", __name__).setup(app)
    # `practice` gathers every page's exercises as the pages are read.
    return {"parallel_read_safe": "practice" not in names, "parallel_write_safe": True}


def setup(app: Any) -> dict[str, bool]:
    return set_up_parts(app, PARTS)
