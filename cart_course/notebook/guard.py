"""Notice when a library does the work that is asked of a learner.

The book's exercises use `Guard`, and the assignments use `own`. A released assignment
stands alone, so it holds a copy of this file, and the file imports nothing of ours.
"""

# Students get what is below this line.

import dis
import functools
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

import numpy as np


class Guard:
    """Watches calls for forbidden functions. `homes` says where each one's code is."""

    def __init__(self, homes: dict[str, str], inner: Callable[..., Any]) -> None:
        self.homes = homes
        self.inner = inner  # a tracer, which gets every call that is not in an import
        self.borrowed = ""  # the first forbidden name that was used
        self.is_importing = False

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        if self.is_importing:  # which runs a library's code, but is not a use of it
            return None
        module, function = (
            str(frame.f_globals.get("__name__")),
            frame.f_code.co_qualname,
        )
        if "importlib" in module or function == "__getattr__":  # a lazy import
            self.is_importing = True
            return self.on_import
        for name, home in self.homes.items():
            if f"{module}.{function}.".startswith(f"{home}."):
                self.borrowed = self.borrowed or name
        return self.inner(frame, event, value)

    def on_import(self, frame: FrameType, event: str, value: Any) -> None:
        self.is_importing = event != "return"


def traced(tracer: Any, call: Callable[[], Any]) -> Any:
    previous = sys.gettrace()
    sys.settrace(tracer)
    try:
        return call()
    finally:
        sys.settrace(previous)


class Reads:
    """A call to compiled code cannot be seen, so this notes what each line reads."""

    def __init__(self) -> None:
        self.values: list[Any] = [sys.modules]
        self.keys: set[Any] = set()
        self.seen: set[tuple[CodeType, int]] = set()
        self.unread: dict[FrameType, list[tuple[CodeType, int]]] = {}

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        package = str(frame.f_globals.get("__name__")).split(".")[0]
        is_yours = package != "numpy" and package not in sys.stdlib_module_names
        return self.on_line if is_yours else None

    def on_line(self, frame: FrameType, event: str, value: Any) -> None:
        if (place := (frame.f_code, frame.f_lineno)) not in self.seen:
            self.seen.add(place)
            self.unread.setdefault(frame, []).append(place)
        if event != "return":
            return
        for place in self.unread.pop(frame, []):
            variables, keys = read_on_line(*place)
            local, outer = frame.f_locals, frame.f_globals
            self.values += [local.get(name, outer.get(name)) for name in variables]
            self.keys |= keys

    def packages(self) -> set[str]:
        """Where the functions come from that the values hold under the keys."""
        special = sys.modules.get("scipy.special")
        values, seen, packages = list(self.values), {}, set()
        while values:
            value = values.pop()
            if id(value) in seen:
                continue
            seen[id(value)] = value
            if isinstance(value, np.ufunc):  # these do not record their package
                if getattr(special, value.__name__, None) is value:
                    packages.add("scipy")
            elif callable(value):
                packages.add(str(getattr(value, "__module__", "")).split(".")[0])
                wrappers = "func", "pyfunc", "__self__"
                values += [getattr(value, name, None) for name in wrappers]
            if isinstance(value, list | tuple):
                values += value
            inside = (
                value if isinstance(value, dict) else getattr(value, "__dict__", {})
            )
            if inside:
                values += [inside[key] for key in self.keys if key in inside]
        return packages


@functools.cache
def read_on_line(code: CodeType, line: int) -> tuple[set[str], set[Any]]:
    """The variables that a line of code reads, and its attributes and constants."""
    variables, keys = set(), set()
    for step in dis.get_instructions(code):
        if step.positions and step.positions.lineno == line and "LOAD_" in step.opname:
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_CONST"):
                keys.add(step.argval)
            else:
                variables.update(np.ravel(step.argval).tolist())
    return variables, keys


def own(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    """Call your function, and fail if it hands the work to a library."""
    reads = Reads()
    guard = Guard({name: name for name in ("cart", "sklearn", "scipy")}, reads.on_call)
    result = traced(guard.on_call, functools.partial(function, *arguments, **keywords))
    is_compiled = "scipy" in sys.modules and reads.packages() & {"sklearn", "scipy"}
    assert not (guard.borrowed or is_compiled), (
        "Your function must do its own work, without cart, scikit-learn or SciPy."
    )
    return result


def exempt(function: Callable[..., Any]) -> Callable[..., Any]:
    """Mark a function as one that the tests give you to use."""

    @functools.wraps(function)
    def given(*arguments: Any, **keywords: Any) -> Any:
        return traced(None, functools.partial(function, *arguments, **keywords))

    return given
