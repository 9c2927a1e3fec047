"""Judge an answer with its exercise's check, and word the verdict.

A check judges by a property, by a few cases worked on paper, or against a library,
and knows what the usual mistakes would give.
"""

import inspect
import json
import os
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any
from zlib import crc32

from .. import chapters
from ..my_forest.mine import solved
from ..my_forest.steps import BY_EXERCISE, Step
from .display import wrapped_text
from .judging import CHECKS, Wrong, show
from .running import has_dots, is_stub

chapters.import_each("checks")
# The code that each exercise hands out, so that no reply to it gives its bug away.
STARTERS_FILE = chapters.FOLDER / "starters.json"
STARTERS: dict[str, str] = json.loads(STARTERS_FILE.read_bytes())

# The answers that the chapters print, before a learner has changed them.
BLANKS = "...", "(..., ...)", "[(6, 8, 2, 5, 'bonobo'), ...]"
NOT_STARTED = "Not started."


@dataclass(frozen=True)
class Verdict:
    is_correct: bool
    message: str
    mistake: str = ""  # the part of the message that names a usual one
    step: Step | None = None  # of the learner's own forest, if one has just passed

    def __bool__(self) -> bool:
        return self.is_correct

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str | None:
        if not self.step:
            return wrapped_text(self.message) if len(self.message) > 80 else None
        from ..my_forest.pictures import drawn_by

        return f"<p>{self.message}</p>{drawn_by(self.step)._repr_html_()}"


def check(exercise: str, answer: Any, *extra: Any) -> Verdict:
    """Judge an answer to one of the book's exercises, as the last line of a cell.

    The result says what is wrong, if anything, and is true for a right answer.
    A wrong or missing answer raises no error, except while nbgrader is validating
    the notebook, when it raises an AssertionError so that validation fails.
    Anything `extra`, as a decimal comma gives, makes the answer wrong.

    Examples
    --------
    >>> check("gain-by-hand", ...)
    Not started. Put your answer in place of the dots.
    >>> bool(check("gain-by-hand", 0.9))
    False
    """
    if exercise not in CHECKS:
        [guess] = get_close_matches(str(exercise), CHECKS, n=1, cutoff=0)
        raise ValueError(f"No exercise is called {exercise!r}. Is it {guess!r}?")
    verdict = too_many(answer, *extra) if extra else judge(exercise, answer)
    if not verdict and "NBGRADER_VALIDATING" in os.environ:
        raise AssertionError(verdict.message)
    if verdict and (step := BY_EXERCISE.get(exercise)):
        solved.keep(step, answer)
        return replace(verdict, step=step)
    return verdict


def too_many(*answers: Any) -> Verdict:
    if has_dots(answers):
        return verdict_for("Delete the dots (...), and the comma beside them.")
    return verdict_for(
        f"Give one answer. The commas make {len(answers)}: {show(answers)[1:-1]}. "
        "Write a decimal with a point, and put a pair of numbers in brackets."
    )


def judge(exercise: str, answer: Any) -> Verdict:
    if is_stub(answer) or has_dots(answer) and show(answer) in BLANKS:
        return Verdict(False, f"{NOT_STARTED} Put your answer in place of the dots.")
    if has_spare_dots(exercise, answer):
        return verdict_for("Delete the dots (...). The rest of your answer is right.")
    if has_dots(answer):
        return Verdict(False, f"Not yet. Fill in the dots left in {show(answer)}.")
    try:
        CHECKS[exercise](answer)
    except Wrong as reason:
        if is_untouched(exercise, answer):
            return Verdict(False, f"{NOT_STARTED} Change the code, and check it again.")
        print(reason.printed, end="")
        return verdict_for(str(reason), reason.mistake)
    return verdict_for(None)


def has_spare_dots(exercise: str, answer: Any) -> bool:
    """Whether a list of items is right, but for the dots that stood for more."""
    if type(answer) not in (list, tuple) or not any(item is ... for item in answer):
        return False
    rest = [item for item in answer if item is not ...]
    return bool(judge(exercise, rest[0] if len(rest) == 1 else rest))


def verdict_for(reason: str | None, mistake: str = "") -> Verdict:
    """On an answer that is wrong for this reason, or else right."""
    if reason is None:
        return Verdict(True, "Correct.")
    mistake = mistake.strip()
    # A call that spells out a tree is long enough to bury the advice.
    if mistake and "(plain.Split(" in reason and f" {mistake}" in reason:
        reason = f"{mistake}\n{reason.replace(f' {mistake}', '', 1)}"
    return Verdict(False, f"Not yet. {reason}".strip(), mistake)


def fingerprint(answer: Any) -> str:
    """Of a function's source, or of some text. A change of indentation counts."""
    try:
        text = answer if isinstance(answer, str) else inspect.getsource(answer)
    except (OSError, TypeError):
        return ""
    return f"{crc32(text.rstrip().encode(errors='replace')):08x}"


def is_untouched(exercise: str, answer: Any) -> bool:
    return exercise in STARTERS and STARTERS[exercise] == fingerprint(answer)
