"""Tabs that note what goes wrong, and that are used again.

A page loads twice as fast in a tab that has already compiled the site's scripts.
"""

import re
from collections import defaultdict

OTHER_HOST = re.compile(r"^(?:http|ws)s?://(?!(127\.0\.0\.1|university\.test)[:/])")
# With less motion, a click need not wait for the page to stop scrolling.
USUAL_MEDIA = {"color_scheme": "light", "reduced_motion": "reduce"}
HEIGHT = 844


def new_tab(browser, width, **options):
    """It shares nothing with other tabs. Its `faults` and `responses` fill up."""
    viewport = {"width": width, "height": HEIGHT}
    context = browser.new_context(viewport=viewport, **USUAL_MEDIA | options)
    return watched_page(context)


def watched_page(context):
    page = context.new_page()
    page.faults, page.responses = [], []

    def note_request(request):
        if OTHER_HOST.match(request.url):
            page.faults.append(f"request to another host: {request.url}")

    def note_response(response):
        page.responses.append(response)
        if response.status >= 400:
            page.faults.append(f"{response.status}: {response.url}")

    context.on("request", note_request)
    page.on("response", note_response)
    page.on("pageerror", lambda error: page.faults.append(f"script error: {error}"))
    return page


def wipe(page, top, width, **media):
    """Make a tab forget all that the site at `top` has kept in it."""
    # A page may save something as it is left, so leave it first.
    page.goto(f"{top}/_static/play/layout.js")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    if not top.startswith(
        "file:"
    ):  # the playground, which keeps a file, needs a server
        page.evaluate("void indexedDB.deleteDatabase('playground /')")
    page.emulate_media(media="null", **USUAL_MEDIA | media)
    page.set_viewport_size({"width": width, "height": HEIGHT})
    page.mouse.move(0, 0)
    page.faults.clear()
    page.responses.clear()


class SpareTabs:
    """The tabs that no test is using, by the settings that a tab cannot change."""

    def __init__(self, browser):
        self.browser, self.spare = browser, defaultdict(list)

    def take(self, top, width, has_touch=False, java_script_enabled=True, **media):
        spare = self.spare[top, has_touch, java_script_enabled]
        if spare:
            wipe(page := spare.pop(), top, width, **media)
            return page
        fixed = {"has_touch": has_touch, "java_script_enabled": java_script_enabled}
        page = new_tab(self.browser, width, **fixed, **media)
        page.belongs_in = spare
        return page

    def give_back(self, page):
        for other in page.context.pages:
            if other is not page:
                other.close()
        # Leaving stops the page's workers and animations.
        page.evaluate("location.replace('about:blank')")
        page.wait_for_url("about:blank")
        page.belongs_in.append(page)
