"""Autograde a class, several at a time, and save each result as it comes."""

import json
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from multiprocessing.pool import ThreadPool

import psutil

from ..marker.assignment import Assignment
from ..marker.choice import Choice, choose, listed
from ..marker.confinement import Confinement, best_confinement
from ..marker.process import MOST_MEMORY
from ..marker.repair import Work
from ..marker.run import Result, run
from .course import students_version
from .entries import Entry
from .output import Output, digest

FORMAT = 2  # of a saved result. The first had no number
UNCONFINED = """\
No notebook was run, because {why_not}.
Without it, a student's code could read or delete your files, and use your network.
Grade on Linux with bubblewrap, or on Gradescope. On a disposable machine, you can
add --unconfined."""
Job = tuple[Entry, Choice]


def how_many_at_once() -> int:
    room = psutil.virtual_memory().available // (2 * MOST_MEMORY)
    return max(1, min(os.cpu_count() or 1, room, 8))


def as_they_finish(do: Callable[[Job], Entry], jobs: list[Job]) -> Iterator[Entry]:
    # This pool's threads end with the program, and their processes end with them.
    with ThreadPool(how_many_at_once()) as pool:
        results = pool.imap_unordered(do, jobs)
        while True:
            try:
                # A wait with no time limit can sleep through Ctrl-C.
                yield results.next(timeout=0.2)
            except multiprocessing.TimeoutError:
                continue
            except StopIteration:
                return


def announce(n_waiting: int, may_be_unconfined: bool) -> Confinement:
    confinement = best_confinement()
    if confinement.why_not and not may_be_unconfined:
        sys.exit(UNCONFINED.format(why_not=confinement.why_not))
    how = "unconfined" if confinement.why_not else "each confined by bubblewrap"
    print(f"Running {n_waiting} submissions, {how}.", flush=True)
    return confinement


class Marker:
    """Runs a piece of work, unless an earlier run has saved its result."""

    def __init__(self, assignment: Assignment, out: Output, seconds: int) -> None:
        self.assignment, self.out, self.seconds = assignment, out, seconds

    def key(self, work: Work) -> bytes:
        return json.dumps(
            [self.assignment.source, work.notebook, self.seconds]
        ).encode()

    def saved(self, work: Work) -> Result | None:
        saved = self.out.recall(self.key(work))
        if saved and saved.pop("format", 1) == FORMAT:
            return Result(**saved)
        # The first format did not say whether points were lost by accident.
        return Result(**saved) if saved and not saved["failures"] else None

    def result(self, work: Work, confinement: Confinement) -> Result:
        if saved := self.saved(work):
            return saved
        notebook = self.assignment.with_tests(work.notebook)
        result = run(notebook, self.seconds, confinement)
        if not result.ran_out_of_time:  # which a quieter moment might change
            self.out.remember(self.key(work), {"format": FORMAT, **asdict(result)})
        return result

    def mark(self, entry: Entry, choice: Choice, confinement: Confinement) -> Entry:
        works = choice.candidates.items()
        try:
            results = {file: self.result(work, confinement) for file, work in works}
        except Exception as reason:  # the others are still graded
            entry.refuse(str(reason))
            return entry
        entry.file, remarks = choice.best(results)
        entry.remarks += remarks
        result = results[entry.file]
        entry.points, entry.failures = result.points, result.failures
        entry.unanswered = result.unanswered
        return entry


def mark_all(
    entries: list[Entry],
    assignment: Assignment,
    out: Output,
    seconds: int,
    may_be_unconfined: bool,
) -> None:
    marker, released = Marker(assignment, out, seconds), students_version(assignment)
    waiting = []
    for entry in entries:
        if not entry.submission:
            continue
        choice = choose(entry.submission.files, assignment, released)
        works = choice.candidates.values()
        entry.file = next(iter(choice.candidates or choice.others))
        if code := sorted(work.code for work in works if not work.is_blank):
            entry.work = digest(json.dumps(code).encode())
        if not works:
            entry.refuse(listed(choice.others))
        elif all(map(marker.saved, works)):
            marker.mark(entry, choice, Confinement())
        else:
            waiting.append((entry, choice))
    if n_saved := sum(entry.score is not None for entry in entries):
        print(f"{n_saved} unchanged submissions were marked by an earlier run.")
    if not waiting:
        return
    confinement = announce(len(waiting), may_be_unconfined)
    done = as_they_finish(lambda job: marker.mark(*job, confinement), waiting)
    for n, entry in enumerate(done, 1):
        mark = "-" if entry.score is None else f"{entry.score:g}"
        print(f"[{n}/{len(waiting)}] {mark:>3}  {entry.title}", flush=True)
