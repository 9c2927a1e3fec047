"""Write files whole or not at all. Every command writes through this module.

The commands never overwrite a file that may be the user's own. So half a file, left by
a full disk or an interrupt, would be protected for ever.
"""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path


class CannotWrite(OSError):
    def __str__(self) -> str:
        return f"cannot write {self.filename}: {self.strerror}"


def is_taken(path: Path) -> bool:
    return os.path.lexists(path)  # a broken link is the user's too


def differs(path: Path, content: bytes) -> bool:
    """Whether something is at the path already, and is not this content."""
    return is_taken(path) and not (path.is_file() and path.read_bytes() == content)


def write_files(files: Mapping[Path, bytes], *, replace: bool = False) -> None:
    """Write all of the files, or none. Unless `replace`, no name may be taken."""
    for path in files:
        if is_taken(path) and not replace:
            reason = "it exists already. Move it, or name a new folder with --to"
            raise CannotWrite(errno.EEXIST, reason, path)

    # Renaming needs no more room, so no file appears until there was room for all.
    drafts = {path: path.with_name(f".{path.name}.draft") for path in files}
    try:
        for path, draft in drafts.items():
            with blaming(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(files[path])
        for path, draft in drafts.items():
            with blaming(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):  # it was renamed, or was never made
                draft.unlink()


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Name the user's file. The system's error names the draft, or nothing at all."""
    try:
        yield
    except FileExistsError as error:  # only making a folder can raise this
        reason = f"{error.filename} is a file, and not a folder"
        raise CannotWrite(error.errno, reason, path) from None
    except OSError as error:
        raise CannotWrite(error.errno, error.strerror, path) from None


def as_text(cell: str) -> str:
    """A spreadsheet would take these first characters as the start of a formula."""
    return "'" + cell if cell.lstrip().startswith(tuple("=+-@")) else cell
