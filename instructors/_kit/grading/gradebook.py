"""Decide which marks to give the platform. One that it has may be a correction.

So a mark is replaced only if the work has changed since the last run, or on request.
"""

from collections.abc import Collection

from ..platforms import Roster, Student
from ..tables import as_number
from .entries import Entry
from .output import Output

LEDGER = b"whose work was last seen"


class Ledger:
    """For each student, the work that was last seen, and the roster it was new to."""

    def __init__(self, out: Output, roster: Roster) -> None:
        self.out, self.roster = out, roster
        self.records: dict[str, dict[str, str]] = out.recall(LEDGER) or {}

    def is_new(self, student: Student, work: str) -> bool:
        """The same command gives the same answer, until there is a newer roster."""
        record = self.records.get(student.id)
        has_changed = record["work"] != work if record else student.has_resubmitted
        if has_changed or not record:
            new_to = self.roster.digest if has_changed else ""
            record = self.records[student.id] = {"work": work, "new to": new_to}
        return record["new to"] == self.roster.digest

    def note_absence(self, student: Student) -> None:
        """Late work may replace a zero. A download may also be only part of a class."""
        if not as_number(self.roster.mark_of(student)):
            self.records.setdefault(student.id, {"work": "", "new to": ""})

    def save(self) -> None:
        self.out.remember(LEDGER, self.records)


def is_asked_for(student: Student, replace: Collection[str] | None) -> bool:
    """An empty collection means everybody."""
    return replace is not None and (not replace or student.id in replace)


def marks_to_set(
    entries: list[Entry],
    roster: Roster,
    total: float,
    ledger: Ledger,
    replace: Collection[str] | None,
) -> dict[str, float]:
    """By the student's id. Each disagreement with the roster gets a note."""
    marks = {}
    for entry in entries:
        for student in entry.members:
            if not entry.submission and entry.score is None:
                ledger.note_absence(student)
                continue
            is_new = ledger.is_new(student, entry.work)
            before = roster.mark_of(student)
            whose = f"{student.name}'s" if entry.is_group else "the roster's"
            if entry.score is None:
                if before:
                    entry.notes.append(f"{whose} mark of {before} was kept")
                continue
            mark = roster.scaled(entry.score, total)
            if as_number(before) == mark:
                continue
            may_replace = is_new or is_asked_for(student, replace)
            if student.is_locked:
                entry.notes.append(f"{whose} mark is excused or locked, and was kept")
            elif not before:
                marks[student.id] = mark
            elif may_replace:
                marks[student.id] = mark
                why = "as the work has changed" if is_new else "as you asked"
                entry.notes.append(f"{mark:g} replaces {whose} mark of {before}, {why}")
            else:
                entry.notes.append(
                    f"{whose} mark of {before} was kept. To make it {mark:g}, add "
                    f"--replace-marks {student.id}"
                )
            entry.is_overruled |= student.id not in marks
    return marks
