"""The checks that keep a notebook true where nbval is blind. See docs/drift.md.

numbers.py    finds the numbers in outputs and in text
ties.py       ties a quoted number to the output that it came from
prose.py      does that for a notebook, and outlines.py for a lecture's slides
execution.py  each cell was run, and none opts out of a check
figures.py    records what a figure draws, and compares two records
sharing.py    finds the names that cells share, and fingerprint.py sees them change
plugin.py     has nbval's run make both of those comparisons
"""

from pathlib import Path

import nbformat

from ...book import CHAPTERS, outline_of
from ...predictions import unfold_outputs
from .execution import execution_faults
from .outlines import update_outline
from .prose import update_prose


def faults(path: Path) -> list[str]:
    """All that can be found wrong with a stored notebook, without running it."""
    cells = nbformat.read(path, as_version=4).cells
    unfold_outputs(cells)
    found = list(execution_faults(cells))
    passages = update_prose(cells)
    if path in CHAPTERS and outline_of(path).exists():
        passages.append(update_outline(outline_of(path), cells)[0])
    for passage in passages:
        pending = [*passage.rewritten, *(f"Tie {new}" for new in passage.newly_tied)]
        own = [*passage.faults, *(f"{change}\nRun: make ties" for change in pending)]
        found += [f"{passage.where}: {fault}" for fault in own]
    return [f"{path.name}, {fault}" for fault in found]
