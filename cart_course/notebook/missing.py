"""The libraries that Python in a browser may lack, and a stand-in for their names."""

import ast
from collections.abc import Callable
from typing import Any, NoReturn

LIBRARIES = {"joblib", "matplotlib", "narwhals", "pandas", "scipy", "sklearn"}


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


def title_of(library: str) -> str:
    return library.replace("sklearn", "scikit-learn")
