"""Make the contents, figures, tables and glossary usable on a small screen."""

from typing import Any

from .assets import add_script, add_style


def setup(app: Any) -> None:
    add_script(app, "drawers")
    add_script(app, "enlarge")
    add_script(app, "tables")
    add_style(app, "figures")
    add_style(app, "tables")
    add_style(app, "glossary")
