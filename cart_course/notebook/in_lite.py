"""Keep a notebook usable in JupyterLite when its libraries cannot be downloaded.

The exercises need only NumPy and `cart`, which the site serves itself. So a cell goes
on past a statement that needs more, and ends with a note. An error would stop Run All.
The page then puts the cell's earlier output back: see site/web/lite/outputs.js.
"""

import ast
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from .missing import LIBRARIES, Missing, changed_names, imported_names, title_of

NOT_DOWNLOADED = "Your browser could not download {library} from cdn.jsdelivr.net."
ADVICE = (
    "The exercises still run, but cells that need that library do not. Check your "
    "connection and restart the kernel, or install the course: {help_page}"
)
NOT_RUN = "This cell needs {library}, which your browser could not download."
NOT_RUN_MARK = {"cart_course": "not run"}  # by which the page knows that note
NO_FILES = (
    "Python cannot see the files in the list on the left. The browser allows that only "
    "on a site whose address starts with https://."
)


def is_absent(library: str) -> bool:
    return library in LIBRARIES and find_spec(library) is None


def is_unfilled(value: Any) -> bool:
    """Whether it is such as `[]`, or `{"tree": [], "forest": []}`."""
    if not isinstance(value, list | dict):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return not value or any(isinstance(p, list | dict) and not p for p in parts)


class Offline:
    def __init__(self, shell: Any, help_page: str, sees_files: bool) -> None:
        self.shell, self.help_page, self.sees_files = shell, help_page, sees_files
        self.lost: dict[str, str] = {}  # the library for want of which a name is unset
        self.has_advised = False
        # The first library that the running cell could not import, and could not use.
        self.not_imported = self.needed = ""

    def visit(self, cell: ast.Module) -> ast.Module:
        """IPython calls this with each cell, and runs what it returns."""
        if any(map(is_absent, LIBRARIES)):
            # IPython shows the value of a last line only if that line is left bare.
            ends_in_value = bool(cell.body) and is_shown(cell.body[-1])
            end = len(cell.body) - ends_in_value
            cell.body[:end] = made_optional(cell.body[:end])
        return cell

    def library_behind(self, error: BaseException) -> str:
        """The library that was not downloaded, or nothing if that is not the cause."""
        if isinstance(error, NameError):
            return self.lost.get(str(error.name), "")
        if isinstance(error, ModuleNotFoundError):
            library = str(error.name).partition(".")[0]
            return library if is_absent(library) else ""
        return ""

    @contextmanager
    def importing(self, names: list[str]) -> Iterator[None]:
        """If the import fails, its names fail when they are used, and not before."""
        try:
            yield
        except ModuleNotFoundError as error:
            if not (library := self.library_behind(error)):
                raise
            reason = NOT_DOWNLOADED.format(library=title_of(library))
            stand_in = Missing(partial(ModuleNotFoundError, reason, name=library))
            self.shell.user_ns.update(dict.fromkeys(names, stand_in))
            self.not_imported = self.not_imported or library

    @contextmanager
    def changing(self, changed: list[str], named: list[str]) -> Iterator[None]:
        """If the statement fails, drop its names. Their old values would mislead."""
        try:
            yield
        except (ModuleNotFoundError, NameError) as error:
            if not (library := self.library_behind(error)):
                raise
            self.needed = self.needed or library
            values = self.shell.user_ns
            # A loop can also fill a list through another name.
            unfilled = [name for name in named if is_unfilled(values.get(name))]
            for name in changed + unfilled:
                # `np.append(...)` only looks like a change to a list called np.
                if not isinstance(values.get(name), ModuleType | Missing):
                    values.pop(name, None)
                    self.lost[name] = library

    def on_error(self, shell: Any, kind: type, error: Any, *_: Any, **__: Any) -> None:
        if library := self.library_behind(error):
            self.needed = self.needed or library
            return
        if isinstance(error, FileNotFoundError) and not self.sees_files:
            error.add_note(NO_FILES)
        shell.showtraceback()

    def after_cell(self, *_: Any) -> None:
        library = title_of(self.needed or self.not_imported)
        if library and not self.has_advised:
            advice = ADVICE.format(help_page=self.help_page)
            print(NOT_DOWNLOADED.format(library=library), advice, file=sys.stderr)
            self.has_advised = True
        elif library and not self.needed:
            print(NOT_DOWNLOADED.format(library=library), file=sys.stderr)
        if self.needed:
            note = {"text/plain": NOT_RUN.format(library=library)}
            self.shell.display_pub.publish(note, metadata=NOT_RUN_MARK)
        self.not_imported = self.needed = ""


def sets_up(statement: ast.stmt) -> bool:
    """Whether it is an import, or the call that styles the figures."""
    if isinstance(statement, ast.Expr):
        return ast.unparse(statement) == "cart.plot.use_style()"
    return isinstance(statement, ast.Import | ast.ImportFrom)


def is_shown(last: ast.stmt) -> bool:
    return isinstance(last, ast.Expr) and not sets_up(last)


def one_by_one(statement: ast.stmt) -> list[ast.stmt]:
    """Split `from a import b, c`, since only one of the two may need a library."""
    if not isinstance(statement, ast.ImportFrom):
        return [statement]
    module, level = statement.module, statement.level
    parts = [ast.ImportFrom(module, [name], level) for name in statement.names]
    return [ast.copy_location(part, statement) for part in parts]


def inside(guard: str, body: list[ast.stmt]) -> ast.stmt:
    """The body, in a `with` statement that calls a method of `Offline`."""
    call = ast.parse(f"get_ipython().offline.{guard}", mode="eval").body
    for node in ast.walk(call):
        ast.copy_location(node, body[0])
    return ast.copy_location(ast.With([ast.withitem(call)], body), body[0])


def wrapped(statement: ast.stmt) -> ast.stmt:
    if getattr(statement, "module", "") == "__future__":  # which must stay first
        return statement
    if sets_up(statement):
        return inside(f"importing({imported_names(statement)})", [statement])
    named = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    guard = f"changing({sorted(changed_names(statement))}, {sorted(named)})"
    if isinstance(statement, ast.With):  # or a claim would catch the error first
        statement.body = [inside(guard, statement.body)]
    return inside(guard, [statement])


def made_optional(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [wrapped(part) for whole in statements for part in one_by_one(whole)]


def set_up(shell: Any, help_page: str, sees_files: bool) -> None:
    shell.offline = offline = Offline(shell, help_page, sees_files)
    shell.ast_transformers.append(offline)
    errors = ModuleNotFoundError, NameError, FileNotFoundError
    shell.set_custom_exc(errors, offline.on_error)
    shell.events.register("post_run_cell", offline.after_cell)
