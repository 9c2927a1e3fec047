"""Re-run notebooks, store their outputs, and tie the numbers in their prose to them."""

import argparse
import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from ..book import CHECKED_NOTEBOOKS
from ..writing import write_files
from . import drift
from .drift.execution import stamp
from .drift.figures import START_RECORDING
from .drift.ties import tie

# The same for every author, whatever their kernel is called and its Python version.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: nbformat.NotebookNode, folder: Path) -> None:
    def start_recording(**_: object) -> None:
        assert client.kc
        client.kc.execute(START_RECORDING, silent=True)

    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
        on_notebook_start=start_recording,
    )
    client.execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    stamp(notebook)


def refresh(path: Path, run: bool = True, checked: tuple[str, ...] = ()) -> None:
    """Run the notebook from the top. If a cell fails, the file is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    if run:
        execute(notebook, path.parent)
    tie(notebook.cells, checked)
    write_files({path: f"{nbformat.writes(notebook)}\n".encode()}, replace=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("notebooks", nargs="*", type=Path, help="(all of them)")
    add("--ties-only", action="store_true", help="run nothing, as after editing prose")
    add("--checked", nargs="*", default=[], metavar="ID", help="cells to tie afresh")
    options = parser.parse_args()

    os.environ["CART_STRICT_CLAIMS"] = "1"
    for path in options.notebooks or CHECKED_NOTEBOOKS:
        start = time.perf_counter()
        try:
            refresh(path, not options.ties_only, tuple(options.checked))
        except (CellExecutionError, OSError) as error:
            sys.exit(f"{path.name} failed, and was not changed.\n{error}")
        if not options.ties_only:
            print(f"{path.name}: {time.perf_counter() - start:.0f} s")
        for fault in drift.faults(path):
            print(f"  {fault}")


if __name__ == "__main__":
    main()
