"""The one list of the course's files, for a copy, the wheel and the site's zip.

Anything else in an author's folder may be private, so it is never handed out. The
wheel's build loads this file by its path, so it imports nothing of the project's.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

HERE = Path(__file__).parent
# A wheel carries the book with it. An editable install reads the checkout's.
TOP = HERE / "_files" if (HERE / "_files").is_dir() else HERE.parent

SETTINGS = ["_config.yml", "_toc.yml"]
# What the notebooks open or show.
DATA = ["book/example.csv", "book/pictures/*.svg", "book/pictures/*.png"]
STATIC = "book/_static"  # the logo, and any styles of your own. The site publishes it
# With these, a copy of the course can build the wheel that its own site offers.
PACKAGING = ["pyproject.toml", "README.md", "LICENSE", "requirements.txt"]


def read_yaml(path: Path) -> Any:
    return YAML(typ="safe").load(path)


def page_names(contents: Any) -> Iterator[str]:
    """The names and patterns in a table of contents, or in any part of one."""
    if isinstance(contents, list):
        for entry in contents:
            yield from page_names(entry)
    elif isinstance(contents, dict):
        for key, value in contents.items():
            if key in ("root", "file", "glob"):
                yield str(value).removesuffix(".ipynb").removesuffix(".md")
            else:
                yield from page_names(value)


def pages(top: Path) -> list[Path]:
    """The notebooks and Markdown pages that `_toc.yml` names, in its order."""
    return [
        path
        for name in page_names(read_yaml(top / "_toc.yml"))
        for suffix in ("ipynb", "md")
        for path in sorted(top.glob(f"{name}.{suffix}"))
    ]


def data_files(top: Path) -> list[Path]:
    return [path for pattern in DATA for path in sorted(top.glob(pattern))]


def copy_if_missing(name: str) -> None:
    """Bring one of the book's data files to a notebook that stands alone."""
    if not Path(name).exists():
        shutil.copyfile(TOP / "book" / name, name)


def course_files(top: Path) -> list[Path]:
    """All that a copy of the course holds."""
    settings = [top / name for name in SETTINGS]
    return settings + pages(top) + data_files(top) + files_under(top / STATIC)


def files_under(folder: Path) -> list[Path]:
    """All the files in a folder and its subfolders, but for hidden ones and caches."""

    def is_wanted(path: Path) -> bool:
        parts = path.relative_to(folder).parts
        is_unwanted = any(part.startswith((".", "__pycache__")) for part in parts)
        return path.is_file() and not is_unwanted

    return sorted(filter(is_wanted, folder.rglob("*")))


def package_files() -> dict[str, Path]:
    """The installed `cart` and `cart_course` by name, without the book in a wheel."""
    found = files_under(HERE.with_name("cart")) + files_under(HERE)
    return {
        path.relative_to(HERE.parent).as_posix(): path
        for path in found
        if not path.is_relative_to(HERE / "_files")
    }


def get_build_hook() -> type:
    """Hatchling calls this, as pyproject.toml asks, to add the course to a package."""
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class AddCourse(BuildHookInterface[Any]):
        def initialize(self, version: str, build_data: dict[str, Any]) -> None:
            if version == "editable":
                return
            top = Path(self.root)
            inside = "cart_course/_files/" if self.target_name == "wheel" else ""
            for path in [*course_files(top), *(top / name for name in PACKAGING)]:
                name = path.relative_to(top).as_posix()
                build_data["force_include"][str(path)] = inside + name

    return AddCourse
