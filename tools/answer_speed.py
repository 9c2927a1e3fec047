"""Time an exercise's first reply with an empty cache, for docs/site.md.

Give the folder of a built site, or nothing for this clone's.
"""

import sys
import time
from pathlib import Path
from threading import Lock
from typing import Any

from playwright.sync_api import sync_playwright

from tools.book import ROOT
from tools.chromium import QuietHandler, launch, serving

BYTES_PER_SECOND, DELAY = 10e6 / 8, 0.05  # a modest mobile connection
CHUNK = 32_000
# The time from Check to the frame that shows the reply.
CHECK = """form => new Promise(resolve => {
    const [start, reply] = [performance.now(), form.querySelector(".exercise-reply")];
    const look = () => /^(Correct|Not )/.test(reply.textContent)
        ? resolve((performance.now() - start) / 1000) : requestAnimationFrame(look);
    form.requestSubmit();
    requestAnimationFrame(look);
})"""
CASES = {  # the exercise, and the seconds between the first touch and Check
    "A number": ("gain-by-hand", 0),
    "Code, at once": ("two-bugs", 0),
    "Code, after 20 s of typing": ("two-bugs", 20),
}


class SlowHandler(QuietHandler):
    """A browser's own throttling does not reach its workers."""

    line = Lock()  # which all requests share

    def copyfile(self, source: Any, outputfile: Any) -> None:
        time.sleep(DELAY)
        while chunk := source.read(CHUNK):
            with self.line:
                time.sleep(len(chunk) / BYTES_PER_SECOND)
            try:
                outputfile.write(chunk)
            except ConnectionError:  # the page was closed
                return


def first_reply(browser: Any, site: str, exercise: str, typing: int) -> float:
    with browser.new_page() as page:
        page.goto(f"{site}/book/01-jungle-party.html", wait_until="networkidle")
        form = page.locator(f'form[data-name="{exercise}"]')
        form.scroll_into_view_if_needed()
        form.locator("input, .cm-content").click()
        if form.locator("input").count():
            page.keyboard.type("0.71")
        page.wait_for_timeout(1000 * typing)
        return form.evaluate(CHECK)


def main(folder: Path) -> None:
    print("| First reply | From this machine | At 10 Mbit/s |\n|---|--:|--:|")
    with (
        serving(folder) as fast,
        serving(folder, SlowHandler) as slow,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for title, case in CASES.items():
            times = [f"{first_reply(browser, s, *case):.2f} s" for s in (fast, slow)]
            print("|", " | ".join([title, *times]), "|", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "_build/html")
