"""Write into each notebook the line that says how to get `cart`.

Run `python -m tools.install_line` for a new notebook, and after a change to
`course_repository` in `_config.yml`. Colab opens the repository's own files, so these
must hold the address themselves.
"""

import argparse
import json
from pathlib import Path

from cart.course._install_line import add_install_line, configured_repository
from cart.course._writing import write_files
from tools.book import CHECKED_NOTEBOOKS, ROOT


def write_line(path: Path, repository: str) -> None:
    notebook = json.loads(path.read_bytes())
    add_install_line(notebook, repository)
    text = json.dumps(notebook, indent=1, ensure_ascii=False)  # as Jupyter writes it
    write_files({path: f"{text}\n".encode()}, replace=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="(all of them)")
    for path in parser.parse_args().notebooks or CHECKED_NOTEBOOKS:
        write_line(path, configured_repository(ROOT))


if __name__ == "__main__":
    main()
