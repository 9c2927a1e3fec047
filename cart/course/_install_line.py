"""The line with which a notebook says how to get `cart`, where that is missing.

No command here names a package on PyPI, where `cart` belongs to someone else.
"""

import re
from pathlib import Path
from typing import Any

CELL_ID = "get-cart"
# In _config.yml. Reading it as YAML would add a dependency to the library.
SETTING = re.compile(r"""^ *course_repository: *["']?([^\s"'#]*)""", re.MULTILINE)


def configured_repository(top: Path) -> str:
    """The repository's address in the course's settings, or an empty string."""
    if not (settings := top / "_config.yml").exists():
        return ""
    found = SETTING.search(settings.read_text(encoding="utf-8"))
    return found[1].rstrip("/") if found else ""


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
    line = {
        "cell_type": "markdown",
        "id": CELL_ID,
        "metadata": {"tags": ["remove-cell"]},  # a reader of the site needs no `cart`
        "source": [install_line(repository)],
    }
    notebook["cells"] = [*cells[:1], line, *cells[1:]]
