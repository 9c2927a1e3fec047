"""Bring notebooks up to date after an edit, and report every fault that is left.

This makes the exercises, runs the code, ties the numbers in the prose and the slides,
and writes the reading times. It exits with an error if it finds a fault.
"""

import argparse
import os
import sys
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from ..alone import add_pointer, fold_for_colab
from ..book import (
    CHAPTERS,
    CHECKED_NOTEBOOKS,
    as_bytes,
    cells,
    outline_of,
    solutions_to,
)
from ..my_forest.assembly import BOOKS_FILE
from ..notebook.checking import STARTERS_FILE
from ..predictions import fold_outputs, unfold_outputs
from ..writing import write_files
from . import reading_time
from .drift.execution import execution_faults, first_change, stamp
from .drift.figures import START_RECORDING
from .drift.outlines import update_outline
from .drift.prose import update_prose
from .drift.ties import Passage
from .exercises import (
    BadExercise,
    books_steps,
    exercises_in,
    starters_file,
    write_exercises,
)

# The same for every author, whatever their kernel is called and its Python version.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


@dataclass
class Report:
    faults: list[str] = field(default_factory=list)
    rewritten: list[str] = field(default_factory=list)
    newly_tied: list[str] = field(default_factory=list)

    def add(self, passage: Passage, where: str) -> None:
        self.faults += [f"{where}: {line}" for line in passage.faults]
        self.rewritten += [f"{where}: {line}" for line in passage.rewritten]
        self.newly_tied += [f"{where}: {line}" for line in passage.newly_tied]

    def show(self) -> None:
        lists = {
            "These numbers are now tied to these lines of output:": self.newly_tied,
            "These sentences have new values. Read each one again:": self.rewritten,
            "These faults are left:": self.faults,
        }
        for heading, lines in lists.items():
            if lines:
                print(f"\n{heading}", *lines, sep="\n  ")


def save(files: dict[Path, bytes]) -> None:
    """Write those that differ, so that an open editor is not disturbed for nothing."""
    changed = {
        p: new for p, new in files.items() if not p.exists() or p.read_bytes() != new
    }
    write_files(changed, replace=True)
    cells.cache_clear()


def exercise_files() -> dict[Path, bytes]:
    """Every file that is made from the exercises' briefs, as it should be."""
    files: dict[Path, bytes] = {}
    every_exercise, every_solution = [], []
    for path in CHAPTERS:
        if not solutions_to(path).exists():
            continue
        chapter, solutions = (nbformat.read(p, 4) for p in (path, solutions_to(path)))
        try:
            exercises = exercises_in(solutions.cells)
            write_exercises(chapter.cells, exercises, path.name)
        except (BadExercise, SyntaxError) as fault:
            raise BadExercise(f"{path.name}: {fault}") from None
        files |= {path: as_bytes(chapter), solutions_to(path): as_bytes(solutions)}
        every_exercise += exercises
        every_solution += solutions.cells
    files[BOOKS_FILE] = books_steps(every_solution)
    return files | {STARTERS_FILE: starters_file(every_exercise)}


def execute(notebook: nbformat.NotebookNode, folder: Path) -> None:
    def start_recording(**_: object) -> None:
        assert client.kc
        client.kc.execute(START_RECORDING, silent=True)

    client = NotebookClient(
        notebook,
        kernel_name="python3",
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
        on_notebook_start=start_recording,
    )
    client.execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    stamp(notebook)


def refresh(
    path: Path, report: Report, run: bool = True, checked: Collection[str] = ()
) -> None:
    """If a cell fails, the file is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    unfold_outputs(notebook.cells)
    name = os.path.relpath(path)
    if path in CHECKED_NOTEBOOKS:
        add_pointer(notebook)
    for cell in notebook.cells:
        fold_for_colab(cell)
    if run:
        execute(notebook, path.parent)
    elif first_change(notebook):
        report.faults.append(f"{name} has new code. Run: make refresh NOTEBOOKS={name}")
        return
    for passage in update_prose(notebook.cells, checked):
        report.add(passage, f"{name}, {passage.where}")
    report.faults += [f"{name}, {f}" for f in execution_faults(notebook.cells)]

    files: dict[Path, bytes] = {}
    if path in CHAPTERS and outline_of(path).exists():
        passage, more = update_outline(outline_of(path), notebook.cells, checked)
        report.add(passage, os.path.relpath(outline_of(path)))
        files |= more
    fold_outputs(notebook.cells)
    save(files | {path: as_bytes(notebook)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("notebooks", nargs="*", type=Path, help="(all of them)")
    add("--ties-only", action="store_true", help="run nothing, as after editing prose")
    add("--checked", nargs="*", default=[], metavar="KEY", help="what to tie afresh")
    options = parser.parse_args()
    paths = [path.resolve() for path in options.notebooks] or CHECKED_NOTEBOOKS
    if missing := [path for path in paths if not path.is_file()]:
        sys.exit(f"There is no notebook {os.path.relpath(missing[0])}.")
    is_the_book = any(path in CHECKED_NOTEBOOKS for path in paths)

    if is_the_book:
        try:
            made = exercise_files()
        except BadExercise as fault:
            sys.exit(str(fault))
        # A chapter whose exercises have changed needs refreshing too.
        changed = [p for p in CHAPTERS if p in made and made[p] != p.read_bytes()]
        paths = [*dict.fromkeys([*paths, *changed])]
        save(made)

    os.environ["CART_STRICT_CLAIMS"] = "1"
    report = Report()
    for path in paths:
        start, name = time.perf_counter(), os.path.relpath(path)
        try:
            refresh(path, report, not options.ties_only, options.checked)
        except (CellExecutionError, DeadKernelError, OSError) as error:
            report.faults.append(f"{name} failed, and was not changed.\n{error}")
        if not options.ties_only:
            print(f"{name}: {time.perf_counter() - start:.0f} s", flush=True)
    if is_the_book:
        save(reading_time.timed_files())
    report.show()
    sys.exit(1 if report.faults else 0)


if __name__ == "__main__":
    main()
