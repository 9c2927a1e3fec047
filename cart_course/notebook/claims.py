"""Checks that a chapter's text agrees with what its code has just found."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def claim(statement: str) -> Iterator[None]:
    """Wrap the assertions behind a statement, so that they never stop a learner.

    Any error inside the block prints one line. If the environment variable
    CART_STRICT_CLAIMS is set, as it is under `make test`, the error is raised.

    Examples
    --------
    >>> with claim("two is more than one"):
    ...     assert 2 > 1
    """
    try:
        yield
    except Exception as error:  # a changed setting can also break an index or a shape
        if os.environ.get("CART_STRICT_CLAIMS"):
            raise
        print(excuse(error, statement))


def excuse(error: Exception, statement: str) -> str:
    unchecked = "The text above was not checked, because"
    if isinstance(error, NameError):
        return f"{unchecked} {error}. Run the cells above this one first."
    if isinstance(error, ModuleNotFoundError):
        return f"{unchecked} {error.name} is not installed."
    return (
        "The text above was written for other settings. "
        f"With yours, it may not be true that {statement}."
    )
