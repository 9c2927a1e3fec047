"""Time the built site in Chromium: the playground, and an exercise's first reply."""

import time
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

import pandas as pd
from sklearn.datasets import make_classification, make_regression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ...book import ROOT
from ..chromium import QuietHandler, chromium, serving
from . import is_wanted

N_FEATURES, DEPTH, N_RUNS = 20, 6, 3
TASKS = {
    "classes": (make_classification, DecisionTreeClassifier),
    "numbers": (make_regression, DecisionTreeRegressor),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_the_page(page: Any, path: Path) -> list[float]:
    """Seconds until the table is shown, and then until its tree is."""

    def wait_for(part: str, words: str) -> None:
        element = f"document.querySelector('[data-part={part}]')"
        page.wait_for_function(f"{element}.textContent.includes('{words}')")

    def read() -> None:
        page.locator("[data-part=file]").set_input_files(path)
        wait_for("summary", path.name)

    def grow() -> None:
        page.locator("[data-part=depth]").fill(str(DEPTH))
        wait_for("size", "leaves")

    # Or else the page would open the last run's table again.
    page.evaluate("void indexedDB.deleteDatabase('playground /')")
    page.reload()
    wait_for("summary", "penguins")
    return [seconds(read), seconds(grow)]


def in_python(text: bytes, model: Any) -> list[float]:
    """The same for pandas and scikit-learn, which also gets four rows in five."""
    table = pd.read_csv(BytesIO(text)).sample(frac=0.8, random_state=0)
    target = table.pop("y")
    read = seconds(lambda: pd.read_csv(BytesIO(text)))
    return [read, seconds(lambda: model(max_depth=DEPTH).fit(table, target))]


def time_playground(browser: Any, site: str, words: list[str]) -> None:
    print("| Rows | Target | Read | Grow and draw | pandas | scikit-learn |")
    print("|--:|---|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        page = browser.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{site}/book/playground.html")
        for n_rows in (10_000, 100_000):
            for task, (make, model) in TASKS.items():
                if not is_wanted(f"{n_rows:,} {task}", words):
                    continue
                X, y = make(n_rows, N_FEATURES, n_informative=10, random_state=0)
                table = pd.DataFrame(X).add_prefix("x").assign(y=y).round(6)
                table.to_csv(path := Path(folder, "timed.csv"), index=False)
                runs = [
                    in_the_page(page, path) + in_python(path.read_bytes(), model)
                    for _ in range(N_RUNS)
                ]
                times = [f"{median(step):.2f} s" for step in zip(*runs, strict=True)]
                print("|", " | ".join([f"{n_rows:,}", task, *times]), "|", flush=True)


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


def time_replies(browser: Any, fast: str, slow: str, words: list[str]) -> None:
    print("| First reply | From this machine | At 10 Mbit/s |\n|---|--:|--:|")
    for title, case in CASES.items():
        if not is_wanted(title, words):
            continue
        times = [f"{first_reply(browser, s, *case):.2f} s" for s in (fast, slow)]
        print("|", " | ".join([title, *times]), "|", flush=True)


def main(words: list[str]) -> None:
    folder = ROOT / "_build/html"
    with (
        serving(folder) as fast,
        serving(folder, SlowHandler) as slow,
        chromium() as browser,
    ):
        time_playground(browser, fast, words)
        print()
        time_replies(browser, fast, slow, words)
