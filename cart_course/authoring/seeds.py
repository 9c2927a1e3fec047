"""Re-run the notebooks under other seeds, and report each claim that then fails.

A notebook that draws at random takes every seed from its `SEED = 0`. Nothing is saved.
"""

import argparse
import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from ..book import NOTEBOOKS

# Chapter 12's recipe stands alone, so it has a RANDOM_SEED of its own.
SEED_LINE = re.compile(r"^((?:RANDOM_)?SEED) = 0\b", re.MULTILINE)
# Far apart, because an experiment uses a run of seeds that starts at SEED.
GAP = 10_000
SEEDS = [GAP * n for n in range(1, 6)]


def has_seed(path: Path) -> bool:
    cells = nbformat.read(path, as_version=4).cells
    return any(SEED_LINE.search(cell.source) for cell in cells)


def failures(path: Path, seed: int) -> list[str]:
    """What each failed claim printed, and any error, with the id of its cell."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = SEED_LINE.sub(rf"\1 = {seed}", cell.source)
    NotebookClient(
        notebook, allow_errors=True, resources={"metadata": {"path": path.parent}}
    ).execute()
    found = []
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                found.append(f"{cell.id}: {output.ename}: {output.evalue}")
            elif "with claim(" in cell.source:
                found += [f"{cell.id}: {line}" for line in output.text.splitlines()]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="(all of the book's)")
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS)
    options = parser.parse_args()
    if any(b - a < GAP for a, b in pairwise(sorted([0, *options.seeds]))):
        print(f"Seeds less than {GAP:,} apart can share draws, so prove less.")
    paths = [path for path in options.notebooks or NOTEBOOKS if has_seed(path)]
    runs = [(path, seed) for path in paths for seed in options.seeds]

    os.environ.pop("CART_STRICT_CLAIMS", None)  # so that a run reports every failure
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # there is a notebook on each core
    n_failed = 0
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(failures, *run) for run in runs]
        for (path, seed), job in zip(runs, jobs, strict=True):
            found = job.result()
            n_failed += len(found)
            heading = f"{os.path.relpath(path)}, SEED = {seed}:"
            print(heading, "FAILED" if found else "ok", flush=True)
            for line in found:
                print(f"    {line}", flush=True)
    print(f"{n_failed} failures in {len(runs)} runs of {len(paths)} notebooks")
    sys.exit(1 if n_failed else 0)


if __name__ == "__main__":
    main()
