"""Where a build's files are, and what its parts share."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cart
from cart.course._manifest import files_under

LIBRARY = Path(cart.__file__).parent
WEB = Path(__file__).parents[3] / "_web"  # the lock files, and the editor's source
STATIC = WEB.with_name("_static")


class LeftOut(Exception):
    """A part cannot be built on this machine, for the reason given."""


@dataclass
class Project:
    top: Path  # the folder of _config.yml
    site: Path
    cache: Path  # kept from one build to the next
    repository: str
    address: str = ""  # the site's, if it is known

    @classmethod
    def of(cls, app: Any) -> "Project":
        site = Path(app.outdir)
        address = app.config.course_address or os.environ.get("COURSE_ADDRESS", "")
        cache = site.parent / "web"
        return cls(Path(app.srcdir), site, cache, repository(app), address)


def repository(app: Any) -> str:
    address = app.config.course_repository or os.environ.get("COURSE_REPOSITORY", "")
    return str(address).strip().rstrip("/")


def library_files() -> list[Path]:
    """The installed `cart`, without the copy of the book that a wheel carries."""
    return [
        p
        for p in files_under(LIBRARY)
        if not p.is_relative_to(LIBRARY / "course/_files")
    ]


def emptied(folder: Path) -> Path:
    """Make one of the build's own folders afresh."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def copy(paths: Iterable[Path], source: Path, target: Path) -> None:
    for path in paths:
        new = target / path.relative_to(source)
        new.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, new)


def write_json(path: Path, data: Any) -> None:
    path.write_text(json.dumps(data), encoding="utf-8")


def run(*command: str | Path, folder: Path) -> None:
    subprocess.run(
        [str(word) for word in command],
        cwd=folder,
        check=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
