"""The name under which the first edition's `_config.yml` loads the site's extension."""

from runpy import run_path

from ._command import TOP

setup = run_path(str(TOP / "book" / "_ext" / "course_site.py"))["setup"]
