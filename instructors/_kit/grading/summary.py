"""What the instructor is told: the printed summary, and grades.csv."""

from collections import defaultdict

from cart_course.writing import as_text

from ..marker.assignment import Assignment
from ..platforms import Roster, letters
from ..tables import as_csv
from .download import Download
from .entries import Entry

GROUPS_HINT = """\
Most files do not bear their student's name. If this is group work, only one member of
each group has a mark so far. Add --groups, with the list of the groups' members."""


def grades(entries: list[Entry], assignment: Assignment) -> bytes:
    stages = assignment.stages
    header = ["student", "score", "out of", *stages, "notes", "id", "late", "file"]
    rows: list[list[object]] = [[*header, "group"]]
    for entry in entries:
        notes = (
            entry.notes + entry.remarks if entry.submission else ["handed nothing in"]
        )
        earned = [None if entry.score is None else entry.earned(s) for s in stages]
        people = [(student.name, student.id) for student in entry.members]
        for name, student_id in people or [(entry.name, entry.id)]:
            row = [name, entry.score, assignment.total, *earned, "; ".join(notes)]
            row += [student_id, "late" if entry.is_late else ""]
            row.append(entry.file.path.name if entry.file else "")
            row.append(entry.name if entry.is_group else "")
            rows.append([as_text(c) if isinstance(c, str) else c for c in row])
    return as_csv(rows)


def with_members(entry: Entry) -> str:
    members = "; ".join(student.name for student in entry.members)
    return f"{entry.title} ({members})" if entry.is_group else entry.title


def alike(entries: list[Entry]) -> list[str]:
    by_work = defaultdict(list)
    for entry in entries:
        if entry.work:
            by_work[entry.work].append(entry.title)
    return [" and ".join(titles) for titles in by_work.values() if len(titles) > 1]


def look_like_groups(entries: list[Entry]) -> bool:
    """Canvas gives a group's file the group's name, and the id of one member."""
    are_renamed = [
        letters(entry.submission.name) != letters(entry.name)
        for entry in entries
        if entry.submission and entry.submission.id and not entry.is_group
    ]
    return sum(are_renamed) > len(are_renamed) / 2


def summarise(
    entries: list[Entry],
    download: Download,
    roster: Roster | None,
    assignment: Assignment,
) -> None:
    notes = [
        f"{entry.title}: {'; '.join(entry.notes + entry.remarks)}"
        for entry in entries
        if set(entry.notes + entry.remarks) - {"not marked yet"}
    ]
    unanswered = [
        f"{entry.title}: {', '.join(entry.unanswered)}"
        for entry in entries
        if entry.unanswered
    ]
    same = alike(entries) if assignment.is_autograded else []
    lists = {
        "Look at these": notes,
        "Stages that were not attempted": unanswered,
        "The same code in every cell, which can have an innocent cause": same,
        "Late, with no penalty applied": [e.title for e in entries if e.is_late],
        "Handed nothing in": [with_members(e) for e in entries if not e.submission],
        "Ignored, as they are nobody's": [str(file.path) for file in download.strays],
    }
    for heading, lines in lists.items():
        if lines:
            print(f"\n{heading}:", *map(printable, lines), sep="\n  ")
    if roster and not roster.knows_names and look_like_groups(entries):
        print(f"\n{GROUPS_HINT}")

    everyone = [e.score for e in entries for _ in range(len(e.members) or 1)]
    scores = [score for score in everyone if score is not None]
    print(f"\n{len(scores)} of {len(everyone)} students have a mark.")
    if scores:
        print(f"The mean is {sum(scores) / len(scores):.1f} of {assignment.total:g}.")


def printable(line: str) -> str:
    """A student's text must not give orders to the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
