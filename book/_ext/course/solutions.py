"""Let a link to one solution show only that one, with a way back to its exercise.

solutions.css does the hiding, by the address's fragment, so it needs no script.
"""

import re
from pathlib import PurePosixPath
from typing import Any

from .assets import add_style

SOLUTION = re.compile(
    r'<section id="(?P<anchor>exercise-[^"]+)">(?P<content>.*?)</section>', re.DOTALL
)
WITH_LINKS = """\
<section class="solution" id="{anchor}">{content}
<p class="solution-links"><a href="../{chapter}.html#{anchor}">Back to the exercise</a>
<a class="show-solution" href="#{anchor}">Show this solution</a></p>
</section>"""


def add_links(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    chapter = PurePosixPath(page).name
    if page == f"book/solutions/{chapter}" and f"book/{chapter}" in app.env.found_docs:
        context["body"] = SOLUTION.sub(
            lambda found: WITH_LINKS.format(chapter=chapter, **found.groupdict()),
            context["body"],
        )


def setup(app: Any) -> None:
    add_style(app, "solutions")
    app.connect("html-page-context", add_links)
