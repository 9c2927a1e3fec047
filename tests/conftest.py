import gc
import os
import platform
import sys

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from cart_course.my_forest.mine import solved

# pyproject.toml installs some oracles only where they have a wheel.
collect_ignore = []
if (sys.platform, platform.machine()) in [("darwin", "x86_64"), ("win32", "ARM64")]:
    collect_ignore += ["book/test_oracles.py", "cart/models/test_other_tools.py"]
if platform.machine() == "ARM64":
    collect_ignore += ["cart/input/test_containers.py"]

matplotlib.use("agg")
# The same examples on every run. Set EXAMPLES for a longer search.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 100)),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # The libraries are now loaded for good, so the garbage collector can skip them.
    gc.freeze()


@pytest.fixture(autouse=True)
def no_solved_steps(monkeypatch):
    """A check keeps each step of the learner's forest that passes."""
    monkeypatch.setattr(solved, "own", {})
    monkeypatch.setattr(solved, "refused", {})


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")
