"""The checks that keep a notebook true where nbval is blind. See docs/drift.md.

numbers.py    finds the numbers in outputs and in prose
prose.py      each number that is quoted is printed in its section
ties.py       and is still printed at the place that it came from
execution.py  each cell was run, and none opts out of a check
figures.py    records what a figure draws, and compares two records
plugin.py     has nbval's run make that comparison
"""

from pathlib import Path

import nbformat

from .execution import execution_faults
from .prose import prose_faults
from .ties import tie_faults


def faults(path: Path) -> list[str]:
    """All that can be found wrong with a stored notebook, without running it."""
    cells = nbformat.read(path, as_version=4).cells
    checks = prose_faults, tie_faults, execution_faults
    return [f"{path.name}, {fault}" for check in checks for fault in check(cells)]
