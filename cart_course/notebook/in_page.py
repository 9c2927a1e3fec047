"""Run an exercise's cell inside Pyodide, much as a notebook would."""

import ast
import json
import linecache
import re
import sys
import traceback
from functools import partial
from typing import Any

import cart.course

from ..my_forest.cells import answer_in
from ..my_forest.mine import solved
from ..my_forest.pictures import Drawn, drawn_by
from ..my_forest.steps import BY_EXERCISE, ORDERED
from .missing import LIBRARIES, Missing, imported_names, title_of

CELL = "your code"
NOT_HERE = (
    "That needs {}, which this page does not have. It has NumPy, cart.plain, and "
    "cart's gini, entropy, split_curve and export_text, which are enough for every "
    "exercise. To experiment with more, open the chapter's whole notebook."
)
# What a phone's keyboard, or a word processor, puts in place of Python's symbols.
PLAIN = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "−": "-"}
    | {"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "÷": "/", "…": "..."}
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\ufeff", "")
)
CONVERTED = (
    "Curly quotes, long dashes, special spaces or signs such as ≤ were read as plain "
    "ones. A notebook would need you to retype them."
)
OUTDENTED = " Indent it, so that it is inside the function."
LOOSE_DOTS = re.compile(r"""^[^#'"]*\.\.\.""")  # in no comment or string
DOTS_LEFT = "This line still has dots (...). Fill them in, or delete them."
verdicts: list[tuple[str, Any]] = []  # from the cell's calls of check
real_check = cart.course.check


class NotHere(BaseException):
    """A library is missing. A check cannot catch this, and call the answer wrong."""


class OnlyNumPy:
    @staticmethod
    def find_spec(name: str, *_: Any) -> None:
        if name in LIBRARIES:
            raise NotHere(name)


def check(exercise: str, answer: Any, *extra: Any) -> Any:
    verdicts.append((exercise, real_check(exercise, answer, *extra)))
    return verdicts[-1][1]


def first_names(first_cell: str) -> dict[str, Any]:
    """Run as much of the chapter's first cell as can run here."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for statement in ast.parse(first_cell).body:
        try:
            exec(ast.unparse(statement), names)
        except NotHere as library:
            stand_in = Missing(partial(NotHere, str(library)))
            names |= dict.fromkeys(imported_names(statement), stand_in)
    return names


def is_python(code: str) -> bool:
    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        return False
    return True


def retyped(code: str) -> str:
    """Valid code is left alone, as its strings may hold such letters on purpose."""
    return code if is_python(code) else code.translate(PLAIN)


def as_meant(code: str) -> str:
    if (plain := retyped(code)) != code:
        print(CONVERTED)
    return plain


def execute(code: str, names: dict[str, Any]) -> Any:
    """Run the code, and give the value of its last line."""
    linecache.cache[CELL] = len(code), None, code.splitlines(keepends=True), CELL
    tree = ast.parse(code, CELL)
    last = ast.Expression(ast.parse("None", mode="eval").body)
    if tree.body and isinstance(end := tree.body[-1], ast.Expr):
        tree.body, last.body = tree.body[:-1], end.value
    exec(compile(tree, CELL, "exec"), names)
    return eval(compile(last, CELL, "eval"), names)


def restore_steps(answers: dict[str, list[str]]) -> None:
    """Take up the learner's earlier steps, as the page has stored them."""
    solved.own, solved.refused = {}, {}
    for exercise, parts in answers.items():
        step = BY_EXERCISE[exercise]
        if exercise in ORDERED:
            solved.keep(step, "\n".join([ORDERED[exercise], *parts]))
        else:
            solved.keep(step, answer_in(retyped(parts[0]), step))


def as_json(drawn: Drawn) -> dict[str, str]:
    return {
        "picture": drawn.scene.svg() if drawn.scene else "",
        "caption": drawn.caption,
    }


def describe(error: BaseException) -> str:
    """The error, and the last few of the learner's own lines that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.lineno, frame.line) for frame in frames if frame.filename == CELL]
    if isinstance(error, NotHere):
        what = NOT_HERE.format(title_of(str(error)))
    elif isinstance(error, SyntaxError) and error.filename == CELL:
        what = f"{type(error).__name__}: {error.msg}"
        what += f".{OUTDENTED}" if "outside function" in error.msg else ""
        places = [(error.lineno, linecache.getline(CELL, error.lineno or 0).strip())]
    else:  # Python's own words, which may suggest the name that was meant
        report = traceback.TracebackException.from_exception(error)
        what = "".join(report.format_exception_only()).strip()[:1000]
    if places and LOOSE_DOTS.search(str(places[-1][1])):
        what += f"\n{DOTS_LEFT}"
    last_few = [*dict.fromkeys(reversed(places))][:3]
    return "\n".join([what, *(f"Line {n}: {str(line)[:200]}" for n, line in last_few)])


def run(first_cell: str, code: str, exercise: str, steps: str = "{}") -> str:
    """Return the reply, whether the exercise is solved, and any picture, as JSON."""
    verdicts.clear()
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    try:
        restore_steps(json.loads(steps))
        value, shown = execute(as_meant(code), first_names(first_cell)), {}
        if isinstance(value, Drawn):  # from my.forest
            shown = as_json(value) | {"file": solved.file()}
        elif value is not None and not any(value is said for _, said in verdicts):
            print(repr(value))
        if verdicts and (step := verdicts[-1][1].step):
            shown = as_json(drawn_by(step))
    except BaseException as error:
        return json.dumps({"reply": describe(error), "isCorrect": False})
    finally:
        for stream in filter(None, [sys.__stdout__, sys.__stderr__]):
            stream.flush()
    own = [verdict for name, verdict in verdicts if exercise in (name, "")]
    if own:
        reply = own[-1].message
    elif exercise:
        reply = f'Nothing was checked. End with: check("{exercise}", your_answer)'
    else:
        reply = ""
    is_correct = bool(exercise and own and own[-1])
    return json.dumps({"reply": reply, "isCorrect": is_correct, "drawn": shown})


def set_up() -> None:
    cart.course.check = check
    sys.meta_path.append(OnlyNumPy)
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
