"""Keep a notebook usable in JupyterLite when its libraries cannot be downloaded.

The exercises need only NumPy and `cart`, which the site serves itself. So a chapter's
first cell carries on past an import that fails, and a cell that needs more says why it
cannot run.
"""

import ast
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from .missing import LIBRARIES, Missing, imported_names, title_of

ADVICE = (
    "Your browser could not download {library} from cdn.jsdelivr.net. The chapter's "
    "exercises still run, but cells that use that library do not. Check your "
    "connection and restart the kernel, or install the course: {help_page}"
)


def failed_library(error: ModuleNotFoundError) -> str:
    """The library that was not downloaded, or nothing if the error is another one."""
    name = str(error.name).partition(".")[0]
    return name if name in LIBRARIES and name not in sys.modules else ""


class Offline:
    def __init__(self, shell: Any, help_page: str) -> None:
        self.shell, self.help_page = shell, help_page
        self.has_advised = False  # in the cell that is running

    def advice(self, library: str) -> str:
        return ADVICE.format(library=title_of(library), help_page=self.help_page)

    def visit(self, cell: ast.Module) -> ast.Module:
        """IPython calls this with each cell, and runs what it returns."""
        self.has_advised = False
        cell.body = [*map(made_optional, cell.body)]
        return cell

    @contextmanager
    def optional(self, names: list[str]) -> Iterator[None]:
        try:
            yield
        except ModuleNotFoundError as error:
            if not (library := failed_library(error)):
                raise
            again = partial(ModuleNotFoundError, f"{library} is missing", name=library)
            self.shell.user_ns.update(dict.fromkeys(names, Missing(again)))
            if not self.has_advised:
                print(self.advice(library), file=sys.stderr)
            self.has_advised = True


def show_error(shell: Any, kind: type, error: Any, *_: Any, **__: Any) -> None:
    if library := failed_library(error):
        shell._showtraceback(kind, error, [shell.offline.advice(library)])
    else:
        shell.showtraceback()


def made_optional(statement: ast.stmt) -> ast.stmt:
    """Wrap an import, or the call that styles the figures, in `Offline.optional`."""
    names = imported_names(statement)
    is_style = ast.unparse(statement) == "cart.plot.use_style()"
    must_stay_first = getattr(statement, "module", "") == "__future__"
    if must_stay_first or not (names or is_style):
        return statement
    call = ast.parse(f"get_ipython().offline.optional({names})", mode="eval").body
    for node in ast.walk(call):
        ast.copy_location(node, statement)
    return ast.copy_location(ast.With([ast.withitem(call)], [statement]), statement)


def set_up(shell: Any, help_page: str) -> None:
    shell.offline = Offline(shell, help_page)
    shell.ast_transformers.append(shell.offline)
    shell.set_custom_exc((ModuleNotFoundError,), show_error)
