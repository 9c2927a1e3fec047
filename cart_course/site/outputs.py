"""Keep the site's outputs true to the notebooks' code.

The site shows the stored outputs, so the build warns of code that has been edited
since they were made. With COURSE_EXECUTE set, it runs every notebook instead.
"""

import os
from pathlib import Path
from typing import Any

import nbformat
from sphinx.util.logging import getLogger

from ..authoring.drift.execution import first_change


def choose_execution(app: Any, config: Any) -> None:
    if os.environ.get("COURSE_EXECUTE"):
        config.nb_execution_mode = "force"


def warn_of_stale_outputs(app: Any, env: Any) -> None:
    if app.config.nb_execution_mode != "off":
        return
    for page in sorted(env.found_docs):
        path = Path(env.doc2path(page))
        if path.suffix == ".ipynb" and (where := first_change(nbformat.read(path, 4))):
            getLogger(__name__).warning(
                f"{page}.ipynb was edited at {where} after its outputs were stored, "
                "so its page may show old results. In a clone, run: make refresh "
                f"NOTEBOOKS={page}.ipynb. Or set COURSE_EXECUTE=1, and build again."
            )


def setup(app: Any) -> None:
    app.connect("config-inited", choose_execution)
    app.connect("env-check-consistency", warn_of_stale_outputs)
