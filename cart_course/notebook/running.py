"""Run a learner's function, and say on which line it went wrong, if it did."""

import ast
import linecache
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from textwrap import shorten
from time import perf_counter
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple, Protocol

import numpy as np

from cart import plain

from .guard import Guard, traced

SECONDS_PER_CALL = 3.0
SECONDS_PER_STEP = 0.1  # no step counts for more, so a slow import is forgiven
MOST_ITEMS = 10_000  # from one generator
MOST_PRINTED = 10_000  # characters, from one call
ENDLESS = "did not finish, so it was stopped. Does it have a loop that never ends?"
DOTS = "reached dots (...) in your code. Fill them in, or delete them."
CUT_OFF = (
    "reached dots (...) that end the function, so your code below them never ran. "
    "Delete the line with the dots."
)
ELLIPSIS = " An ellipsis is three dots (...). Fill them in, or delete them."
ORDERED_LINES = "your lines"  # stands for a file's name, as Python wants one
BORROWED = "relies on {}. In this exercise, write that part yourself."
# A library's function as a reply names it, and where its code is.
HOMES = {
    "cart.split_curve": "cart._impurity.split_curve",
    "cart's estimators": "cart._models",
    "scikit-learn's trees": "sklearn.tree",
    "scikit-learn's folds": "sklearn.model_selection",
    "the shap package": "shap",
}
ESTIMATORS = "cart's estimators", "scikit-learn's trees"
SEARCHES = "plain.best_split", "cart.split_curve", *ESTIMATORS
# The names for the check that is running. An instructor may run several at once.
forbidden: ContextVar[tuple[str, ...]] = ContextVar("forbidden", default=())


@contextmanager
def forbidding(*names: str) -> Iterator[None]:
    """Decorate a check. Each name is a key of HOMES, or such as "plain.gain"."""
    before = forbidden.set(names)
    try:
        yield
    finally:
        forbidden.reset(before)


class Failure(BaseException):
    """The call gave no result. A learner's `except Exception` cannot catch this."""


class Outcome(NamedTuple):
    result: Any
    failure: str  # why there is no result, if there is none
    printed: str
    lacks_return: bool
    given: tuple[Any, ...]  # the arguments, as the function left them


class Elsewhere(Protocol):
    """Another process, which runs a learner's code so that the checks need not."""

    def define(self, code: str, name: str, given: Mapping[str, Any]) -> Any: ...

    def run(self, function: Any, codes: list["Code"]) -> Outcome: ...


# Only the marker of homework sets this.
elsewhere: ContextVar[Elsewhere | None] = ContextVar("elsewhere", default=None)


class Printout(StringIO):
    """What one call prints, up to a limit, since a loop may print without end."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)

    def text(self) -> str:
        is_cut = self.tell() >= MOST_PRINTED
        return self.getvalue() + "\n(The rest is left out.)\n" * is_cut


def has_dots(value: Any) -> bool:
    value = value.tolist() if isinstance(value, np.ndarray) else value
    return any(map(has_dots, value)) if type(value) in (list, tuple) else value is ...


def nodes_around(code: CodeType) -> list[ast.AST]:
    """All the parts of the cell that has this code, or none if it cannot be read."""
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:  # a notebook's cell may hold IPython's own commands
        return []
    return [*ast.walk(tree)] if tree.body else []


def dots_above_code(code: CodeType) -> list[int]:
    """The numbers of a function's lines that are `return ...`, with more below them.

    Python compiles nothing that follows a return, so only the text shows this.
    """
    own_lines = {line for *_, line in code.co_lines()}
    return [
        statement.lineno
        for node in nodes_around(code)
        if isinstance(block := getattr(node, "body", None), list)
        for statement in block[:-1]
        if statement.lineno in own_lines and ast.unparse(statement) == "return ..."
    ]


def is_stub(function: Any) -> bool:
    """Whether the whole body of the function is `return ...`."""
    code, stub = getattr(function, "__code__", None), (lambda: ...).__code__
    if code is None or ... not in code.co_consts or dots_above_code(code):
        return False
    return code.co_code[::2] == stub.co_code[::2]  # every other byte is an operation


def unpack(value: Any) -> Any:
    """Turn generators into lists, so that their code runs while it is watched."""
    if isinstance(value, Iterator):
        value = list(islice(value, MOST_ITEMS))
        if len(value) == MOST_ITEMS:
            raise Failure(ENDLESS)
    return type(value)(map(unpack, value)) if type(value) in (list, tuple) else value


def is_off_the_end(frame: FrameType | None) -> bool:
    """Whether a function finished on a line that is in no return statement."""
    if frame is None:
        return False
    nodes = nodes_around(frame.f_code)
    returns = [node for node in nodes if isinstance(node, ast.Return | ast.Lambda)]
    return bool(nodes) and not any(
        node.lineno <= frame.f_lineno <= (node.end_lineno or 0) for node in returns
    )


class Watcher:
    """Traces and times the learner's code, as a browser has no signals or threads."""

    def __init__(self, function: Any) -> None:
        self.modules = "__main__", getattr(function, "__module__", None)
        self.place: tuple[FrameType, int] | None = None
        self.seconds, self.clock = 0.0, perf_counter()
        homes = {name: HOMES.get(name, f"cart.{name}") for name in forbidden.get()}
        self.guard = Guard(homes, self.trace)
        self.last_to_finish: FrameType | None = None

    def is_learners(self, frame: FrameType) -> bool:
        name = frame.f_globals.get("__name__")
        return name in self.modules and not str(name).startswith(
            ("cart.", "cart_course.", "numpy")
        )

    def trace(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "call":
            if self.guard.borrowed:
                raise Failure
            if not self.is_learners(frame):
                return None
            frame.f_trace_opcodes = True  # `while True: pass` never starts a new line
        elif event == "line":
            self.place = frame, frame.f_lineno
        elif event == "return":
            if value is ...:
                is_cut_off = frame.f_lineno in dots_above_code(frame.f_code)
                raise Failure(CUT_OFF if is_cut_off else DOTS)
            self.last_to_finish = frame
        before, self.clock = self.clock, perf_counter()
        self.seconds += min(self.clock - before, SECONDS_PER_STEP)
        if self.seconds > SECONDS_PER_CALL:
            raise Failure(ENDLESS)
        return self.trace

    def line(self) -> str:
        """The text of the last line that ran, if it is known."""
        if self.place is None:
            return ""
        frame, number = self.place
        return linecache.getline(frame.f_code.co_filename, number).strip()

    def where(self) -> str:
        if self.place is None:
            return ""
        code, line = self.place[0].f_code, self.place[1]
        if code.co_filename == ORDERED_LINES:  # which the page shows with no numbers
            return f"\nIt was on this line:\n    {self.line()}"
        where = f"\nIt was on line {line}, in {code.co_qualname.split('.<')[0]}"
        return f"{where}: {self.line()}" if self.line() else f"{where}."


def run(function: Any, codes: list["Code"]) -> Outcome:
    """Call the function, and hold back what it prints, as a check makes many calls."""
    if other := elsewhere.get():
        return other.run(function, codes)
    arguments = tuple(code.value() for code in codes)
    watcher = Watcher(function)
    with redirect_stdout(Printout()) as printout:
        result, failure = watched(watcher, function, arguments)
    if watcher.guard.borrowed:  # even if a bare `except` caught the Failure
        failure = BORROWED.format(watcher.guard.borrowed)
    if failure:
        return Outcome(
            None, failure + watcher.where(), printout.text(), False, arguments
        )
    lacks_return = result is None and is_off_the_end(watcher.last_to_finish)
    return Outcome(result, "", printout.text(), lacks_return, arguments)


def watched(watcher: Watcher, function: Any, arguments: Any) -> tuple[Any, str]:
    """Return the function's result, and the reason if there is none."""
    try:
        result = traced(watcher.guard.on_call, lambda: unpack(function(*arguments)))
        if not has_dots(result):
            return result, ""
        reason = DOTS
    except Failure as failure:
        reason = str(failure)
    except (Exception, SystemExit) as error:
        own = [at for at in walk_tb(error.__traceback__) if watcher.is_learners(at[0])]
        # A recursion can overflow on entering a frame, so keep the last line that ran.
        if isinstance(error, RecursionError):
            message = "it kept calling itself"
        else:
            watcher.place, message = own[-1] if own else None, str(error)
        reason = shorten(f"raised {type(error).__name__}: {message}", 300).rstrip(":.")
        reason += "." + ELLIPSIS * ("ellipsis" in message)
        if isinstance(error, AttributeError) and any(
            error.obj is a for a in arguments if isinstance(a, np.ndarray)
        ):
            reason += " The check passes NumPy arrays, not lists or pandas columns."
    return None, reason


# Write the arguments of a call as code that a learner can copy and run.


@dataclass(frozen=True)
class Code:
    """An argument that is given as its code, since its value would be long to show."""

    text: str
    set_up: str = ""  # any lines that must run first

    def value(self) -> Any:
        names = {"__name__": __name__, "np": np, "plain": plain}
        exec(self.set_up, names)
        return eval(self.text, names)


def seeded(seed: int) -> Code:
    return Code(f"np.random.default_rng({seed})")


def as_code(value: Any) -> Code:
    return value if isinstance(value, Code) else Code(written(value))


def written(value: Any) -> str:
    """Code that gives this value, with nothing rounded. Lists become arrays."""
    if isinstance(value, list | np.ndarray):
        items = repr(np.array(value).tolist())
        return f"np.array({items.replace('nan', 'np.nan')})"
    if isinstance(value, tuple):
        is_node = isinstance(value, plain.Leaf | plain.Split)
        maker = f"plain.{type(value).__name__}" if is_node else ""
        comma = "," if len(value) == 1 and not is_node else ""
        return f"{maker}({', '.join(map(written, value))}{comma})"
    return repr(value.item() if isinstance(value, np.generic) else value)


def name_of(function: Any) -> str:
    """The name by which the learner can call the function, even if it is a lambda."""
    name = getattr(function, "__name__", "")
    if name.isidentifier():
        return str(name)
    names = getattr(function, "__globals__", {})
    return next((k for k, v in names.items() if v is function), "your_function")
