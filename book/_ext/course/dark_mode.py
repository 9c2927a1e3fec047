"""Redraw the figures for a dark page, and keep a page light where no script runs."""

from typing import Any

# The first matrix adds the same amount to red, green and blue, which keeps the hue.
# That amount turns white into the page's colour and black into light grey, and is
# small for the book's blue and green. It would turn red into orange, so the second
# matrix picks out strong reds and oranges, and they go on top unchanged.
FILTER = """
<svg class="figure-filter" width="0" height="0" aria-hidden="true">
<filter id="dark-figure" color-interpolation-filters="sRGB"
        x="0" y="0" width="1" height="1">
  <feColorMatrix result="dark" values=" 0.61 -0.88 -0.68 0 1.02
                                       -0.39  0.12 -0.68 0 1.02
                                       -0.39 -0.88  0.32 0 1.02
                                        0     0     0    1 0"/>
  <feColorMatrix in="SourceGraphic" values="1 0  0 0  0
                                            0 1  0 0  0
                                            0 0  1 0  0
                                            3 0 -3 0 -1.5"/>
  <feComposite in2="dark" operator="over"/>
</filter>
</svg>
"""
BACK_TO_AUTO = 'if (!localStorage.mode) document.documentElement.dataset.mode = "auto";'


def add_filter(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Put the filter in the page, because from file:// it cannot be in another file."""
    if "<img" in context.get("body", ""):
        context["body"] += FILTER


def start_light(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """The theme's "auto" mode has no colours until a script chooses light or dark.

    So a page starts light, and a script puts it back unless the reader has chosen.
    """
    if context.get("default_mode") == "auto":
        context["default_mode"] = "light"
        app.add_js_file(None, body=BACK_TO_AUTO)


def setup(app: Any) -> None:
    app.connect("html-page-context", add_filter)
    app.connect("html-page-context", start_light)
