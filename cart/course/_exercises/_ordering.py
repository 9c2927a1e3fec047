"""Run the lines that a learner has put in order, so that any right order passes."""

import linecache
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ._judging import Wrong

FILE = "your lines"


def function_in(code: Any, name: str, given: Mapping[str, Any]) -> Any:
    """The function that some text defines. It can use the given names."""
    if not isinstance(code, str) or f"def {name}(" not in code:
        raise Wrong(f"Give the text of the lines, which starts with: def {name}(")
    code = code.strip() + "\n"
    if code.count("\n") == 1:
        raise Wrong("The function has no lines yet.")
    linecache.cache[FILE] = len(code), None, code.splitlines(keepends=True), FILE
    names = {"__name__": "__main__", **given}
    try:
        exec(compile(code, FILE, "exec"), names)
        return names[name]
    except SyntaxError as error:
        raise Wrong(
            f"Python cannot read line {error.lineno}: {(error.text or '').strip()}\n"
            "A line that ends in a colon needs a more indented line after it, and no "
            "other line may have one."
        ) from None
    except Exception:
        raise Wrong("Keep the def line first, and the indentation as it is.") from None


@contextmanager
def blaming(code: str, distractors: Mapping[str, str]) -> Iterator[None]:
    """If the function fails, and has a line that does not belong, explain that."""
    try:
        yield
    except Wrong as failure:
        lines = [line.rstrip() for line in code.splitlines()]
        found = [advice for line, advice in distractors.items() if line in lines]
        advice = (
            found[0] if found else "Does each line have what it needs when it runs?"
        )
        raise failure.adding(advice) from None
