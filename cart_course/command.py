"""The cart-course command."""

import argparse
import shlex
from collections.abc import Sequence
from pathlib import Path

from .copying import CannotUpgrade, copy_course
from .manifest import TOP
from .paper.worksheets import worksheets
from .writing import differs, is_taken, write_files

MOST_SHEETS = 2000
KEPT_MACHINERY = """\
Kept these files of yours too. The site's code now comes with the package. A file in
book/_static takes the place of the package's own, and the others are no longer used:"""


def copy(folder: Path) -> None:
    report = copy_course(TOP, folder)
    print(f"Wrote {len(report.written)} files to {folder}.")
    if report.removed:
        print(f"Removed {len(report.removed)} files that the course no longer needs.")
    lists = {
        "Kept your changes to these, and added what this edition needs:": report.merged,
        "Kept your version of these. For a fresh one, rename yours and copy again:": (
            report.kept
        ),
        KEPT_MACHINERY: report.kept_machinery,
    }
    for heading, names in lists.items():
        if names:
            print(heading, *names, sep="\n  ")
    where = shlex.quote(str(folder))
    print(f"Open the chapters:  jupyter lab {where}")
    print("Then start with:    book/00-start-here.ipynb")
    print(f"Build the site:     jupyter-book build {where}")


def write_worksheets(seed: int, count: int, folder: Path) -> None:
    pages = {
        folder / name: text.encode() for name, text in worksheets(seed, count).items()
    }
    # Repeating the command is no error, so long as the files would not change.
    write_files(
        {
            path: content
            for path, content in pages.items()
            if differs(path, content) or not is_taken(path)
        }
    )
    print("Open these in a browser, and print them:", *pages, sep="\n  ")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="cart-course", description="Tools for the course on decision trees."
    )
    commands = parser.add_subparsers(required=True, dest="command")
    about = "write the chapters into a folder, or upgrade it. Your edits are kept"
    copier = commands.add_parser("copy", help=about, description=about)
    copier.add_argument("folder", metavar="DIR", type=Path)
    about = "write sheets of pencil problems, all different, and a key"
    writer = commands.add_parser("worksheet", help=about, description=about)
    writer.add_argument("--seed", type=int, required=True, help="fixes the problems")
    writer.add_argument("--count", type=int, default=1, help="how many sheets (1)")
    writer.add_argument("--to", metavar="DIR", type=Path, help="(worksheets-SEED)")
    options = parser.parse_args(arguments)
    try:
        if options.command == "copy":
            copy(options.folder)
        elif 1 <= options.count <= MOST_SHEETS:
            folder = options.to or Path(f"worksheets-{options.seed}")
            write_worksheets(options.seed, options.count, folder)
        else:
            writer.error(f"--count must be from 1 to {MOST_SHEETS}")
    except (OSError, CannotUpgrade) as error:
        parser.exit(1, f"cart-course: {error}\n")
