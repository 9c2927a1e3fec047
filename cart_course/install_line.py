"""The line with which a notebook says how to get `cart`, where that is missing.

No command here names a package on PyPI, where `cart` belongs to someone else.
"""

from pathlib import Path
from typing import Any

from nbformat.v4 import new_markdown_cell

from .manifest import read_yaml

CELL_ID = "get-cart"


def configured_repository(top: Path) -> str:
    """The repository's address in the course's settings, or an empty string."""
    if not (path := top / "_config.yml").exists():
        return ""
    settings = read_yaml(path).get("sphinx", {}).get("config", {})
    return (settings.get("course_repository") or "").strip().rstrip("/")


def install_command(repository: str) -> str:
    """What to run in a notebook. Without an address, it installs an uploaded wheel."""
    if repository:
        return f"%pip install git+{repository}"
    return "%pip install cart_course-*.whl"


def install_line(repository: str) -> str:
    upload = "upload the `.whl` file from the course site's `cart-course.zip`, and "
    return (
        f"If `cart` is missing, as in Colab, {'' if repository else upload}"
        f"run `{install_command(repository)}` in a new cell. "
        "The `cart` on PyPI is unrelated."
    )


def add_install_line(notebook: dict[str, Any], repository: str) -> None:
    """Put the line after a notebook's opening cell, in place of any earlier one."""
    cells = [cell for cell in notebook["cells"] if cell.get("id") != CELL_ID]
    hidden = {"tags": ["remove-cell"]}  # a reader of the site needs no `cart`
    line = new_markdown_cell(install_line(repository), id=CELL_ID, metadata=hidden)
    notebook["cells"] = [*cells[:1], line, *cells[1:]]
