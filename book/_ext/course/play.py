"""Put the game or the playground where a page says `<!-- play: NAME -->`.

Their markup is in `book/_web`, and their scripts are in `book/_static/play`.
"""

import re
from html import escape
from typing import Any

from .assets import AFTER_THE_THEME
from .bundles.play import EXAMPLES
from .bundles.project import STATIC, WEB
from .markup import raw
from .practice.pages import OBSTACLES

MARKER = re.compile(r"^<!-- play: (game|playground) -->$", re.MULTILINE)
LEFT_OUT = "This copy of the site was built without npm, which the playground needs."


def guest_symbols() -> str:
    return "".join(
        path.read_text(encoding="utf-8")
        .replace("<svg", f'<symbol id="guest-{path.stem}"')
        .replace("</svg", "</symbol")
        for path in sorted(STATIC.glob("guests/*.svg"))
    )


def example_buttons() -> str:
    return "".join(
        f'<button type="button" data-example="{name}" '
        f'data-about="{escape(example.about)}">{example.title}</button>'
        for name, example in EXAMPLES.items()
    )


def markup_of(name: str, is_bundled: bool) -> str:
    template = (WEB / f"{name}.html").read_text(encoding="utf-8")
    if name == "game":
        return raw(template.format(guests=guest_symbols()))
    if not is_bundled:
        return LEFT_OUT
    obstacles = OBSTACLES.format(what="The playground")
    return raw(obstacles + template.format(examples=example_buttons()))


def insert(app: Any, page: str, source: list[str]) -> None:
    is_bundled = "play" in app.env.course_parts
    source[0] = MARKER.sub(lambda match: markup_of(match[1], is_bundled), source[0])


def add_assets(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Only the two pages that need these load them."""
    if not (found := re.search(r'<div class="play (\w+)"', context.get("body", ""))):
        return
    name = found[1]
    for style in ("play/play.css", f"play/{name}/{name}.css"):
        app.add_css_file(style, priority=AFTER_THE_THEME)
    if name == "game" and "play" in app.env.course_parts:
        app.add_js_file("play/game.js", loading_method="defer")
    else:
        app.add_js_file(f"play/{name}/main.js", type="module")


def setup(app: Any) -> None:
    app.connect("source-read", insert)
    app.connect("html-page-context", add_assets)
