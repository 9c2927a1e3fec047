"""The libraries that Python in a browser may lack, and the names that go with them."""

import ast
from collections.abc import Callable
from typing import Any, NoReturn

LIBRARIES = {"joblib", "matplotlib", "narwhals", "pandas", "scipy", "sklearn"}
# The methods by which a loop fills a list, a set or a dict.
FILLERS = {"add", "append", "extend", "insert", "setdefault", "update"}


class Missing:
    """Stands for a name, such as `pd`, whose import failed. Any use raises an error."""

    def __init__(self, make_error: Callable[[], BaseException]) -> None:
        self._make_error = make_error

    def __call__(self, *arguments: Any, **options: Any) -> NoReturn:
        raise self._make_error()

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # IPython looks for such names on any object
            raise AttributeError(name)
        self()


def imported_names(statement: ast.stmt) -> list[str]:
    """The names that a statement would define, if it is an import."""
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return []
    return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]


def changed_names(node: ast.AST) -> set[str]:
    """The global names that some code would assign to, or fill."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import() | ast.ImportFrom():
            return set(imported_names(node))
        case ast.comprehension():  # whose variables are its own
            return set()
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Subscript(value=holder, ctx=ast.Store()):
            return outermost_name(holder)
        case ast.Attribute(value=holder, attr=method) if method in FILLERS:
            return outermost_name(holder)
    return set().union(*map(changed_names, ast.iter_child_nodes(node)))


def outermost_name(holder: ast.expr) -> set[str]:
    """Such as `scores`, for `scores[depth]`."""
    while isinstance(holder, ast.Subscript):
        holder = holder.value
    return {holder.id} if isinstance(holder, ast.Name) else set()


def title_of(library: str) -> str:
    return library.replace("sklearn", "scikit-learn")
