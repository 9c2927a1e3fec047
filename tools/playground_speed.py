"""Time the built playground, beside scikit-learn, for docs/playground.md."""

import time
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from playwright.sync_api import sync_playwright
from sklearn.datasets import make_classification, make_regression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tools.book import ROOT
from tools.chromium import launch, serving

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

    page.reload()
    wait_for("summary", "penguins")
    return [seconds(read), seconds(grow)]


def in_python(text: bytes, model: Any) -> list[float]:
    """The same for pandas and scikit-learn, which also gets three rows in four."""
    table = pd.read_csv(BytesIO(text)).sample(frac=0.75, random_state=0)
    target = table.pop("y")
    read = seconds(lambda: pd.read_csv(BytesIO(text)))
    return [read, seconds(lambda: model(max_depth=DEPTH).fit(table, target))]


def main() -> None:
    print("| Rows | Target | Read | Grow and draw | pandas | scikit-learn |")
    print("|--:|---|--:|--:|--:|--:|")
    with (
        serving(ROOT / "_build/html") as site,
        sync_playwright() as playwright,
        TemporaryDirectory() as folder,
    ):
        page = launch(playwright).new_page()
        page.goto(f"{site}/book/playground.html")
        for n_rows in (10_000, 100_000):
            for task, (make, model) in TASKS.items():
                X, y = make(n_rows, N_FEATURES, n_informative=10, random_state=0)
                table = pd.DataFrame(X).add_prefix("x").assign(y=y).round(6)
                table.to_csv(path := Path(folder, "timed.csv"), index=False)
                runs = [
                    in_the_page(page, path) + in_python(path.read_bytes(), model)
                    for _ in range(N_RUNS)
                ]
                times = [f"{median(step):.2f} s" for step in zip(*runs, strict=True)]
                print("|", " | ".join([f"{n_rows:,}", task, *times]), "|", flush=True)


if __name__ == "__main__":
    main()
