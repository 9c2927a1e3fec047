"""Make the contents, figures, formulas, tables and glossary fit a small screen."""

import re
from typing import Any

from .assets import add_script, add_style

FORMULA_AND_PUNCTUATION = re.compile(r'<span class="math [^>]*>[^<]*</span>[,.;:?)]+')


def keep_punctuation_with_formulas(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """A browser may break the line after a formula, and start the next with a comma."""
    context["body"] = FORMULA_AND_PUNCTUATION.sub(
        r'<span class="text-nowrap">\g<0></span>', context.get("body", "")
    )


def setup(app: Any) -> None:
    add_script(app, "drawers")
    add_script(app, "enlarge")
    add_script(app, "tables")
    add_style(app, "figures")
    add_style(app, "tables")
    add_style(app, "glossary")
    app.connect("html-page-context", keep_punctuation_with_formulas)
