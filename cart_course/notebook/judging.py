"""The few ways in which the checks judge an answer, and explain a wrong one."""

import linecache
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from textwrap import shorten
from typing import Any

import numpy as np

from cart import plain

from . import lines
from .running import ORDERED_LINES, as_code, elsewhere, name_of, run

Check = Callable[[Any], None]
Mistakes = Mapping[str, Any]  # what to say, and the answer that each mistake gives
Advice = Mapping[str, str]  # some text in an answer, and what to say about it
SUBTRACT = "Subtract it from the parent's to get the gain."
CHECKS: dict[str, Check] = {}
THREE_PLACES = 0.00051  # how far rounding to three decimal places can move a number

UNWEIGHTED = "Weight each child by its share of the rows."
NATURAL_LOG = "Use log2 and not the natural log, so that entropy is in bits."
NO_GAIN = "No split gains anything here, but the best of them is still wanted."
CLOSE = "That is close. If you are rounding, keep more decimal places."
PRINT = "To find out why, print each split that you try on this input, with its score."
SET_UP = "To run that call, first run:\n"
STRICT = (
    "A value equal to the threshold belongs with the smaller values. "
    "Test for those with <=, or for the larger ones with >."
)
NO_RETURN = ", as a function does when it reaches no return"
CORNERS, XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])


class Wrong(Exception):
    """The answer is wrong, for the reason given."""

    def __init__(self, reason: str, printed: str = "", mistake: str = "") -> None:
        super().__init__(reason)
        self.printed = printed  # by the one call that the reason quotes
        self.mistake = mistake  # the words that name it, by which a class is counted

    def adding(self, advice: str, mistake: str = "") -> "Wrong":
        reason = f"{str(self).strip()}\n{advice}"
        return Wrong(reason, self.printed, mistake or self.mistake)


def exercise(check: Check) -> Check:
    CHECKS[check.__name__.replace("_", "-")] = check
    return check


def is_same(got: Any, wanted: Any, within: float = 1e-6) -> bool:
    if isinstance(wanted, str) or wanted is None:
        return isinstance(got, type(wanted)) and got == wanted
    try:
        a, b = np.asarray(got, float), np.asarray(wanted, float)
    except (TypeError, ValueError, OverflowError):
        return False
    if a.shape != b.shape or got is None or isinstance(got, str):
        return False
    with np.errstate(invalid="ignore"):  # inf - inf
        is_near = np.abs(a - b) <= within
    return bool((is_near | (a == b) | np.isnan(a) & np.isnan(b)).all())


def is_same_tree(got: Any, wanted: plain.Tree) -> bool:
    if type(got) is not type(wanted) or not is_same(got.y, wanted.y):
        return False
    if isinstance(wanted, plain.Leaf):
        return True
    has_question = is_same(got[:2], wanted[:2])
    return has_question and all(map(is_same_tree, got[2:4], wanted[2:4]))


def is_close(got: Any, right: Any) -> bool:
    """Whether too much rounding could have turned the right answer into this one."""
    return is_same(got, right, 0.01) or is_same(got, np.round(right, 1))


def diagnose(results: list[Any], mistakes: Mistakes, within: float) -> str:
    """Name a mistake only if it would give all these results, and no other would."""
    fitting = [
        advice
        for advice, wrong in mistakes.items()
        if all(is_same(a, b, within) for a, b in zip(results, wrong, strict=True))
    ]
    return fitting[0] if len(fitting) == 1 else ""


def option(answer: Any, right: str, wrong: Mapping[str, str]) -> None:
    """Judge a choice of words. `wrong` gives the reply to each of the others."""
    choice = str(answer).strip(" .").lower()
    if right not in (choice, f"the {choice}"):
        options = ", ".join(f'"{word}"' for word in sorted([right, *wrong]))
        if choice in wrong:
            raise Wrong(wrong[choice], mistake=f'They chose "{choice}".')
        raise Wrong(f"Answer with one of {options}.")


def show(value: Any) -> str:
    """Write a value briefly, on one line, much as it would be typed."""
    if value is ...:
        return "..."
    if hasattr(type(value), "tolist"):  # from NumPy or pandas
        value = value.tolist()
    if isinstance(value, plain.Leaf):
        return f"Leaf({show(value.y)})"
    if isinstance(value, plain.Split):
        sides = f"{show(value.left)}, {show(value.right)}"
        return f"Split({value.feature}, {value.threshold}, {sides})"
    if isinstance(value, list | set | tuple):
        parts = [*map(show, [*value][:12]), *["..."] * (len(value) > 12)]
        inside = ", ".join(parts)
        if not isinstance(value, tuple):
            return f"[{inside}]"
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if isinstance(value, float):  # numbers that are judged unequal must look unequal
        return f"{round(value, 4):z.10g}"
    return shorten(repr(value), 200)


@dataclass
class Trial:
    """One call of a learner's function."""

    report: str  # the call and its result, in words
    result: Any
    given: tuple[Any, ...]  # the arguments, as the function left them
    printed: str
    set_up: str  # lines that the call needs before it

    def require(self, holds: Any, otherwise: str, mistake: str | None = None) -> None:
        if not holds:
            mistake = otherwise if mistake is None else mistake
            wrong = Wrong(f"{self.report} {otherwise}", self.printed, mistake)
            raise wrong.adding(SET_UP + self.set_up) if self.set_up else wrong

    def expect(self, right: Any, advice: str = "") -> None:
        if is_same(self.result, right, THREE_PLACES):
            return
        if not advice and np.asarray(right).dtype == float:
            if isinstance(self.result, str):
                advice = "Return numbers, and not text."
            elif is_close(self.result, right):
                advice = CLOSE
        self.require(False, f"It should give {show(right)}. {advice}", advice)

    def expect_tree(self, wanted: plain.Tree, advice: str = "") -> None:
        if not isinstance(self.result, plain.Leaf | plain.Split):
            advice = ""  # which is about the shape of a tree, and this is not one
        elif show(self.result) == show(wanted):  # so any difference is not on show
            advice = "A Split also keeps the labels y of all the rows that reach it."
        otherwise = f"It should give {show(wanted)}. {advice}"
        self.require(is_same_tree(self.result, wanted), otherwise, advice)

    def array(self, shape: tuple[int, ...], kind: Any = float) -> Any:
        """Return the result as an array, which must have this shape."""
        is_shaped = is_same(self.result, np.zeros(shape), np.inf)
        self.require(
            is_shaped, f"It should give an array of shape {shape}, with no nan."
        )
        return np.asarray(self.result, kind)

    def split(self, X: Any) -> Any:
        """Return which rows go left. The result must be (feature, threshold)."""
        is_pair = is_same(self.result, [0, 0], np.inf)
        self.require(is_pair, "It should give a feature's number and a threshold.")
        feature, threshold = self.result
        first = f"The first item should be a column's number, 0 to {X.shape[1] - 1}."
        self.require(feature in range(X.shape[1]), first)
        self.require(isinstance(threshold, Real), "A threshold should be one number.")
        goes_left = X[:, int(feature)] <= threshold
        self.require(0 < goes_left.sum() < len(X), "That leaves one side empty.")
        return goes_left


def attempt(function: Any, *arguments: Any) -> Trial:
    """Call a learner's function. Lists become arrays.

    The arguments are made by the very code that a reply quotes, so it runs as shown.
    """
    if not callable(function):
        raise Wrong("Give the function itself: its name, with no brackets after it.")
    codes = [as_code(argument) for argument in arguments]
    call = f"{name_of(function)}({', '.join(code.text for code in codes)})"
    result, failure, printed, lacks_return, given = run(function, codes)
    note = NO_RETURN if lacks_return else ""
    report = f"{call} {failure}" if failure else f"{call} gave {show(result)}{note}."
    trial = Trial(report, result, given, printed, "".join(c.set_up for c in codes))
    trial.require(not failure, "")
    return trial


def compare(trials: list[Trial], right: list[Any], mistakes: Mistakes) -> None:
    """Judge several calls. Each mistake lists what it would give for all of them."""
    advice = diagnose([trial.result for trial in trials], mistakes, THREE_PLACES)
    for trial, wanted in zip(trials, right, strict=True):
        trial.expect(wanted, advice)


def small_tables(n_features: int, n_classes: int) -> list[tuple[Any, Any]]:
    """Make random tables (X, y) with many equal values, the smallest first."""
    rng = np.random.default_rng(0)
    tables = [
        (rng.integers(6, size=(n, n_features)) * 1.0, rng.integers(n_classes, size=n))
        for n in np.repeat([4, 6, 8, 10, 12], 20)
    ]
    return [(X, y) for X, y in tables if np.ptp(X, axis=0).all() and np.ptp(y)]


# Run the lines that a learner has put in order, so that any right order passes.

SPARE = "The function works, but it does not need this line, so take it out:"
UNFINISHED = (
    "The function needs a return at its end, outside any if or loop. "
    "Its last line is now:"
)
BY_HAND = "Follow your lines by hand on this call. Is one missing, or out of place?"


def function_in(code: Any, name: str, given: Mapping[str, Any]) -> Any:
    """The function that some text defines. It can use the given names."""
    if not isinstance(code, str) or f"def {name}(" not in code:
        raise Wrong(f"Give the text of the lines, which starts with: def {name}(")
    if other := elsewhere.get():
        return other.define(code, name, given)
    code = code.strip() + "\n"
    if code.count("\n") == 1:
        raise Wrong("The function has no lines yet.")
    linecache.cache[ORDERED_LINES] = len(code), None, code.splitlines(True), ""
    names = {"__name__": "__main__", **given}
    try:
        exec(compile(code, ORDERED_LINES, "exec"), names)
        return names[name]
    except SyntaxError as error:
        raise Wrong(lines.why_unreadable(code, error)) from None
    except Exception:
        raise Wrong("Keep the def line first, and the indentation as it is.") from None


def explained(failure: Wrong, code: str, distractors: Advice, clues: Advice) -> Wrong:
    """The advice comes first, since the call that failed may be long."""
    call, printed = str(failure).strip(), failure.printed
    for line in lines.lines_of(code):
        if reason := distractors.get(line):
            advice = f"This line does not belong:{lines.quote(line, code)}\n{reason}"
            return Wrong(advice, printed, reason)
    if advice := lines.early_return(code) or lines.missing_name(code, call):
        return Wrong(advice, printed)
    evidence = " ".join([*code.split(), call])
    if NO_RETURN in call:
        advice = UNFINISHED + lines.quote(lines.lines_of(code)[-1], code)
    elif found := [said for clue, said in clues.items() if clue in evidence]:
        advice = found[0]
    else:
        advice = lines.unused_name(code) or BY_HAND
    return Wrong(f"{advice}\n{call}", printed)


@contextmanager
def blaming(
    code: str, distractors: Advice, clues: Advice | None = None
) -> Iterator[None]:
    """Explain why the function fails. If it works, refuse a line that it does not need.

    `distractors` has each line that does not belong, with the reason. `clues` has
    advice for some words of the failure, or of the lines when spaces join them.
    """
    try:
        yield
    except Wrong as failure:
        raise explained(failure, code, distractors, clues or {}) from None
    if spare := lines.spare_line(code, distractors):
        raise Wrong(SPARE + lines.quote(spare, code), mistake="They kept a spare line.")
