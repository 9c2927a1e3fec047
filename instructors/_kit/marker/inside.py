"""The program in a student's process. It keeps the tests apart from their names.

It reads a request from each line of its input, and writes a line of JSON in reply.
Its one argument holds its limits.
"""

import builtins
import errno
import json
import os
import socket
import sys
import traceback
from contextlib import suppress
from typing import Any
from urllib.error import URLError

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

OURS = "<marking>"
GUARD = "must do its own work"  # in the sentence of the guard's `own`
# The keys are those of `ACCIDENTS`, in run.py.
SYSTEM_ERRORS = {
    errno.ENOENT: "file",
    errno.EACCES: "file",
    errno.EROFS: "file",
    errno.ENOSPC: "disk",
    errno.EFBIG: "disk",
    errno.EAGAIN: "processes",
    errno.ENOMEM: "memory",
    errno.ENETUNREACH: "network",
}
Reply = dict[str, str]


class Shell(InteractiveShell):
    """Jupyter's way of running code, with nobody watching."""

    def enable_gui(self, gui: Any = None) -> None:
        """Let `%matplotlib inline` pass."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Formatting one is slow."""


def accident_behind(error: BaseException) -> Reply:
    """What went wrong, if it was something other than a mistake in the answer."""
    if isinstance(error, ModuleNotFoundError):
        return {"accident": "package", "name": str(error.name)}
    if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
        return {"accident": "name", "name": str(error.name)}
    if isinstance(error, MemoryError):
        return {"accident": "memory"}
    if isinstance(error, EOFError):
        return {"accident": "input"}
    if isinstance(error, SystemExit):
        return {"accident": "exit"}
    if isinstance(error, URLError | ConnectionError | socket.gaierror):
        return {"accident": "network"}
    if isinstance(error, OSError) and error.errno in SYSTEM_ERRORS:
        return {"accident": SYSTEM_ERRORS[error.errno]}
    if isinstance(error, FileNotFoundError):  # NumPy's has no number
        return {"accident": "file"}
    if isinstance(error, RuntimeError) and "start new thread" in str(error):
        return {"accident": "processes"}
    return {}


def why_it_failed(error: BaseException, students: dict[str, Any]) -> Reply:
    """No message of the student's is passed on, as it could hold a hidden input."""
    frames = [*traceback.walk_tb(error.__traceback__)]
    is_ours = frames[-1][0].f_code.co_filename == OURS
    if is_ours and isinstance(error, AssertionError):
        reply = {"sentence": str(error) or "The result is wrong."}
        return reply | ({"accident": "library"} if GUARD in str(error) else {})
    if is_ours and isinstance(error, NameError):
        return {"accident": "undefined", "name": str(error.name)}
    if isinstance(error, NotImplementedError):
        return {"accident": "stub"}
    kind = type(error).__name__
    if theirs := [at for at in frames if at[0].f_globals is students]:
        line = traceback.StackSummary.extract(iter(theirs))[-1].line
        sentence = f"Your code raised {kind} at this line: {line}"
        return accident_behind(error) or {"sentence": sentence}
    sentence = f"Your answer does not have the form that the stage asks for ({kind})."
    return accident_behind(error) or {"sentence": sentence}


class Session:
    """Each method is a request. Its reply has an "error" if the code raised one."""

    def __init__(self) -> None:
        self.shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        self.students = self.shell.user_ns
        self.students.update(exit=sys.exit, quit=sys.exit)
        self.private: dict[str, Any] = {"__name__": "__main__"}

    def set_up(self, code: str) -> Reply:
        reply = self.run(code)
        if not reply:
            exec(compile(code, OURS, "exec"), self.private)
        return reply

    def run(self, code: str) -> Reply:
        result = self.shell.run_cell(code, silent=True)
        error = result.error_before_exec or result.error_in_exec
        if error is None:
            return {}
        return {"error": type(error).__name__, **accident_behind(error)}

    def test(self, code: str) -> Reply:
        theirs = {k: v for k, v in self.students.items() if k not in vars(builtins)}
        try:
            exec(compile(code, OURS, "exec"), theirs | self.private)
        except BaseException as error:
            reason = why_it_failed(error, self.students)
            return {"error": type(error).__name__, **reason}
        return {}


def accept(limits: dict[str, int]) -> None:
    """Lower this process's rights, in ways that it cannot undo."""
    if os.name != "posix":
        return
    import resource

    if user := limits.pop("user", 0):
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    for name, most in limits.items():
        with suppress(ValueError, OSError):  # macOS refuses some, and one may be lower
            resource.setrlimit(getattr(resource, name), (most, most))


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in (0, 1, 2):  # so `input` finds nothing, and `print` goes nowhere
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    session, own_id = Session(), os.getpid()
    for line in requests:
        method, code = json.loads(line)
        reply = getattr(session, method)(code)
        if os.getpid() != own_id:  # the student's code forked
            os._exit(0)
        short = {key: text[:300] for key, text in reply.items()}
        print(json.dumps(short), file=replies, flush=True)


if __name__ == "__main__":
    accept(json.loads(sys.argv.pop()))
    serve()
