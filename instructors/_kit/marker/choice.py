"""Decide which of a student's files count, and say why the others do not."""

from dataclasses import dataclass, field

from .assignment import Assignment, Notebook
from .repair import Work, read, repair
from .run import Result
from .uploads import File, Unusable, notebooks_within

MOST_CANDIDATES = 4
MOST_NAMED = 6
MAY_HOLD_ANSWERS = {".py", ".7z", ".gz", ".rar", ".tar", ".tgz"}


def listed(reasons: dict[File, str]) -> str:
    named = [f"{file.name} {why}" for file, why in reasons.items()]
    more = ["and more"] if len(named) > MOST_NAMED else []
    return ", ".join(named[:MOST_NAMED] + more)


@dataclass
class Choice:
    candidates: dict[File, Work] = field(default_factory=dict)  # the latest first
    others: dict[File, str] = field(default_factory=dict)  # with the reason for each

    def best(self, results: dict[File, Result]) -> tuple[File, list[str]]:
        """The candidate that earned most, and the notes on it and on the rest."""
        best = max(self.candidates, key=lambda file: results[file].score)
        rivals = {
            file: f"was uploaded with it, and earns {results[file].score:g}"
            for file in self.candidates
            if file is not best
        }
        others = listed(rivals | self.others)
        work = self.candidates[best]
        notes = [f"the marker used {best.name} ({others})"] if others else []
        notes += ["the notebook is blank"] if work.is_blank else []
        return best, notes + work.notes + results[best].notes


def choose(files: list[File], assignment: Assignment, released: Notebook) -> Choice:
    """The latest notebook that has work in it, and any that were uploaded with it."""
    choice = Choice()
    notebooks = [file for file in files if file.is_notebook]
    for archive in (file for file in files if file.is_zip):
        try:
            notebooks += notebooks_within(archive)
        except Unusable as reason:
            choice.others[archive] = str(reason)

    usable = {}
    for file in sorted(notebooks, key=File.recency, reverse=True):
        try:
            usable[file] = repair(read(file.read(), assignment), released)
        except Unusable as reason:
            choice.others[file] = str(reason)

    latest = min(usable, key=lambda file: usable[file].is_blank, default=None)
    for file, work in usable.items():
        assert latest
        if work.is_blank and file is not latest:
            choice.others[file] = "is blank"
        elif file.is_older_than(latest):
            choice.others[file] = "is older"
        elif len(choice.candidates) == MOST_CANDIDATES:
            choice.others[file] = f"is beyond the limit of {MOST_CANDIDATES} notebooks"
        else:
            choice.candidates[file] = work

    for file in files:
        is_telling = not latest or latest.is_older_than(file)
        is_telling |= file.path.suffix.lower() in MAY_HOLD_ANSWERS
        if is_telling and not (file.is_notebook or file.is_zip):
            choice.others[file] = "is not a notebook"
    return choice
