"""The marking sheet of an assignment that is marked by hand."""

import sys
from pathlib import Path

from cart_course.writing import as_text

from ..files import safe_name
from ..marker.assignment import Assignment
from ..marker.uploads import File, Unusable
from ..tables import as_csv, as_number, read_rows
from .entries import Entry
from .output import Output

SHEET = "marking-sheet.csv"


def unpack(entry: Entry, out: Output) -> None:
    """Copy a student's files to a folder of their own, for the marker to open."""
    assert entry.submission
    files = entry.submission.files
    reports = [file for file in files if file.is_notebook or file.is_zip]
    entry.file = max(reports, key=File.recency, default=None)
    depth = min(len(file.path.parts) for file in files) - 1
    for file in files:
        parts = [*map(safe_name, file.path.parts[depth:])]
        # The notebook knows its data by the name that it had before the upload.
        if file.upload and file.upload.own_name:
            own_name = safe_name(file.upload.own_name)
            is_unique = sum(f.path.name.endswith(f"_{own_name}") for f in files) == 1
            parts = [own_name] if is_unique else parts
        try:
            out.write("/".join(["submissions", entry.label, *parts]), file.read())
        except Unusable as reason:
            entry.notes.append(f"{file.path.name} {reason}")


def read_sheet(path: Path, header: list[str]) -> list[list[str]]:
    rows = read_rows(path)
    if [heading.strip() for heading in rows[0][: len(header)]] != header:
        sys.exit(f"The first row of {path} must begin: {', '.join(header)}")
    folders = [row[0] for row in rows]
    if twice := [name for name in folders if folders.count(name) > 1]:
        sys.exit(f"{path} has more than one row for {twice[0]!r}.")
    return rows


def take_marks(entry: Entry, row: list[str], assignment: Assignment) -> None:
    points = {}
    for (task, most), cell in zip(assignment.points.items(), row[1:], strict=False):
        if not cell.strip():
            continue
        if (mark := as_number(cell)) is None or not 0 <= mark <= most:
            sys.exit(
                f"In {SHEET}, {row[0]} has the mark {cell!r} for "
                f"{task.removesuffix('-task')}. It must be from 0 to {most:g}."
            )
        points[task] = mark
    if len(points) == len(assignment.points):
        entry.points, entry.comment = points, row[len(points) + 1]
        entry.work = str(points)  # so that a change in the sheet reaches the platform
    else:
        entry.notes.append("only partly marked" if points else "not marked yet")


def mark_by_hand(entries: list[Entry], assignment: Assignment, out: Output) -> None:
    path, header = out.folder / SHEET, ["folder", *assignment.stages, "comments"]
    rows = read_sheet(path, header) if path.exists() else [header]
    by_folder = {row[0].strip().removeprefix("'"): row for row in rows[1:]}
    n_before = len(rows)
    for entry in entries:
        row = by_folder.pop(entry.label.removeprefix("'"), None)
        if entry.submission:
            unpack(entry, out)
            if not row:
                rows.append(row := [as_text(entry.label)] + [""] * (len(rows[0]) - 1))
        if row:
            take_marks(entry, row, assignment)
    if len(rows) > n_before:
        out.write(SHEET, as_csv(rows))
    for name in by_folder:
        print(f"{SHEET} has a row for {name!r}, who is not in this class.")
    print(f"The work is in {out.folder / 'submissions'}.")
    print(f"Put your marks in {path}, and run this command again.")
