"""Let exercises be answered in the page. The scripts are in `book/_static/practice`.

forms.py    makes each exercise's form from its cell
replies.py  copies the checks' replies to numbers and choices into those forms
pages.py    puts those forms, and the links to the bundles, into the pages
"""

from typing import Any

from . import pages


def add_scripts(app: Any) -> None:
    app.add_css_file("practice/practice.css")
    app.add_js_file("practice/start.js")


def forget_work(app: Any, env: Any, pages_to_read: list[str]) -> None:
    env.course_work = {}  # every page is read again, and adds its own


def setup(app: Any) -> None:
    app.connect("builder-inited", add_scripts)
    app.connect("env-before-read-docs", forget_work)
    app.connect("source-read", pages.rewrite)
    app.connect("html-page-context", pages.add_to_every_page)
