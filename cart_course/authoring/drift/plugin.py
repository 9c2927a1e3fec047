"""A pytest plugin that makes nbval's run strict. pyproject.toml loads it for every run.

nbval ignores images, so this compares the records of what they draw. It also
watches that no cell changes an object that another cell made.
"""

import os
from collections.abc import Generator
from typing import Any

import pytest

from ...predictions import unfold_outputs
from .figures import START_RECORDING, figure_faults
from .sharing import Watch

WATCH = pytest.StashKey[Watch]()


def pytest_configure() -> None:
    # A claim that prints a note for a learner raises an error here.
    os.environ["CART_STRICT_CLAIMS"] = "1"
    # For the notebooks' kernels. OpenMP's threads crawl when workers fill the cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, None, None]:
    if item.path.suffix != ".ipynb":
        return (yield)
    notebook = item.parent
    if WATCH not in notebook.stash:
        notebook.kernel.kc.execute(START_RECORDING, silent=True)
        notebook.stash[WATCH] = Watch(notebook.kernel.kc)
    unfold_outputs([item.cell])
    with notebook.stash[WATCH].over(item.cell.source) as changed:
        yield
    # A cell whose job is to make a setting for later cells says so in its metadata.
    meant = item.cell.metadata.get("changes", [])
    if by_accident := [name for name in changed if name not in meant]:
        item.raise_cell_error(
            f"It changes {', '.join(by_accident)}, which another cell made. So the "
            "cells cannot be run again. Use a copy, or make a generator in this cell."
        )
    are_timings = item.cell.metadata.get("draws_timings", False)
    if faults := figure_faults(item.cell.outputs, item.test_outputs, are_timings):
        advice = "If that is meant, run `make refresh`, and read the text about it."
        item.raise_cell_error("\n".join([*faults, advice]))
