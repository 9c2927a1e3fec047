"""Time "Your own data", beside the scikit-learn script that it prints."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_regression

from ...book import ROOT
from . import is_wanted


def tables() -> Iterator[tuple[str, pd.DataFrame]]:
    rng = np.random.default_rng(0)
    for n_rows in (1_000, 6_000, 20_000):
        X, y = make_classification(n_rows, 20, n_informative=10, random_state=0)
        yield f"{n_rows:,} rows, classes", pd.DataFrame(X).assign(y=y)
        X, y = make_regression(n_rows, 20, noise=30, random_state=0)
        yield f"{n_rows:,} rows, a quantity", pd.DataFrame(X).assign(y=y)
    day = pd.Timestamp("2020") + pd.to_timedelta(rng.integers(900, size=len(y)), "D")
    customer = rng.integers(3000, size=len(y))
    related = pd.DataFrame(X).assign(y=y, day=day, customer=customer)
    yield f"{len(y):,} rows, a quantity, with groups and dates", related


def notebook_as_program() -> str:
    """All of its code, and then a line that saves the script."""
    cells = nbformat.read(ROOT / "book/your-own-data.ipynb", 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    code = code.replace('TARGET = "species"', 'TARGET = "y"').replace("plt.show()", "")
    return code + '\nopen("script.py", "w", encoding="utf-8").write(look.script())'


def seconds_to_run(folder: str, *arguments: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main(words: list[str]) -> None:
    print("| Table | The notebook, s | Its script, s |\n|---|--:|--:|")
    for name, table in tables():
        if not is_wanted(name, words):
            continue
        with TemporaryDirectory() as folder:
            table.to_csv(Path(folder, "example.csv"), index=False, float_format="%.5f")
            ours = seconds_to_run(folder, "-c", notebook_as_program())
            theirs = seconds_to_run(folder, "script.py")
        print(f"| {name} | {ours:.1f} | {theirs:.1f} |", flush=True)
