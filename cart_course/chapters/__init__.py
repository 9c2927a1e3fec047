"""A folder for each chapter. Nothing lists them, so a new one is found by itself.

checks.py   judges the exercises. It needs NumPy alone, and holds no solution's code
figures.py  draws the pictures, and works out every state of each interactive figure
NAME.js     draws a figure's states. A stepper needs no script of its own
NAME.json   holds those states, and NAME.png a still. `make stills` writes both

Beside the folders, starters.json has a fingerprint of the code that each exercise
hands out. `make refresh` writes it.
"""

from importlib import import_module
from pathlib import Path

FOLDER = Path(__file__).parent


def import_each(module: str) -> None:
    """Import "checks" or "figures" of each chapter, to register what it holds."""
    for path in sorted(FOLDER.glob(f"*/{module}.py")):
        import_module(f".{path.parent.name}.{module}", __name__)
