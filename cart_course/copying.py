"""Make a copy of the course, or bring an older copy up to date and keep every edit.

A file that is just as some release wrote it may be replaced. Any other is the user's.
"""

import io
import shutil
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from .manifest import HERE, course_files, page_names
from .writing import differs, is_taken, write_files

RECORD = ".cart-course"  # in a copy: the digests of the files that it was given
RECORD_HEADING = (
    "# With these digests, `cart-course copy` knows which files you edited.\n"
)
RELEASED = HERE / "released.txt"  # the same, for releases that wrote no record
# Before version 0.4, a copy held the site's machinery, and its settings loaded that.
MACHINERY = ["book/_ext", "book/_static", "book/_web"]
EXTENSION = "cart_course.site"
FIRST_EXTENSION = "cart.course._sphinx"
# The settings of the first copies that do not suit today's pages.
FIRST_SETTINGS = {
    "execute_notebooks": "force",
    "myst_heading_anchors": 2,
    "nb_code_prompt_show": "Check these claims",
    "nb_code_prompt_hide": "Hide the check",
}


class CannotUpgrade(Exception):
    """Nothing was changed, for the reason given."""


@dataclass
class Report:
    """The names of the files, by what happened to them."""

    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    merged: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    kept_machinery: list[str] = field(default_factory=list)


def digest(name: str, content: bytes) -> str:
    content = content.replace(b"\r\n", b"\n")  # as git on Windows may have changed it
    return sha256(name.encode() + content).hexdigest()[:12]


def digests_in(path: Path) -> set[str]:
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def contents_of(top: Path) -> dict[str, bytes]:
    return {p.relative_to(top).as_posix(): p.read_bytes() for p in course_files(top)}


def record_of(files: dict[str, bytes], earlier: set[str] | None = None) -> bytes:
    digests = {digest(*file) for file in files.items()} | (earlier or set())
    return (RECORD_HEADING + "".join(f"{d}\n" for d in sorted(digests))).encode()


def copy_course(top: Path, folder: Path) -> Report:
    course, recorded = contents_of(top), digests_in(folder / RECORD)
    shipped = recorded | digests_in(RELEASED)

    def is_unedited(name: str) -> bool:
        path = folder / name
        is_plain_file = path.is_file() and not path.is_symlink()
        return is_plain_file and digest(name, path.read_bytes()) in shipped

    report, files = Report(), {}
    for name, content in course.items():
        if not is_taken(folder / name):
            files[name] = content
        elif differs(folder / name, content):
            if is_unedited(name):
                files[name] = content
            else:
                report.kept.append(name)
    report.written = list(files)

    is_new_edition = any(digest(*file) not in recorded for file in course.items())
    # Settings in a folder that holds none of the course are somebody else's.
    is_a_copy = any(is_taken(folder / name) for name in course if "/" in name)
    if is_new_edition and is_a_copy:
        merged = merged_settings(course, folder, report.kept)
        report.merged = list(merged)
        report.kept = [name for name in report.kept if name not in merged]
        files |= merged

    files[RECORD] = record_of(course, recorded)
    write_files({folder / name: data for name, data in files.items()}, replace=True)

    for name in machinery_in(folder):
        if name in course:
            continue
        if is_unedited(name):
            (folder / name).unlink()
            report.removed.append(name)
        elif not recorded:
            report.kept_machinery.append(name)
    if report.removed:
        remove_empty_machinery(folder)
    return report


def machinery_in(folder: Path) -> list[str]:
    paths = [path for part in MACHINERY for path in sorted((folder / part).rglob("*"))]
    files = [p for p in paths if p.is_file() and p.parent.name != "__pycache__"]
    return [path.relative_to(folder).as_posix() for path in files]


def remove_empty_machinery(folder: Path) -> None:
    for part in MACHINERY:
        deepest_first = sorted((folder / part).glob("**/"), reverse=True)
        for path in deepest_first:
            if path.name == "__pycache__":
                shutil.rmtree(path)
            elif not path.is_symlink() and not any(path.iterdir()):
                path.rmdir()


# The two files of settings. If they were edited, they must still gain what is new.


def merged_settings(
    course: dict[str, bytes], folder: Path, edited: list[str]
) -> dict[str, bytes]:
    yaml = YAML()  # which keeps comments
    yaml.preserve_quotes, yaml.width = True, 1000
    yaml.indent(mapping=2, sequence=4, offset=2)
    new_pages = {
        name.rpartition(".")[0] for name in course if not is_taken(folder / name)
    }

    def as_bytes(settings: Any) -> bytes:
        yaml.dump(settings, file := io.BytesIO())
        return file.getvalue()

    merged = {}
    for name in filter(edited.__contains__, ["_config.yml", "_toc.yml"]):
        try:
            mine, new = yaml.load(folder / name), yaml.load(course[name])
            before = as_bytes(mine)
            if name == "_config.yml":
                upgrade_config(mine, new)
            else:
                add_pages(mine, new, new_pages - set(page_names(mine)))
        except (YAMLError, AttributeError, TypeError) as error:
            raise CannotUpgrade(
                f"{folder / name} cannot be read as the course's settings, so nothing "
                f"was changed. Correct it, or rename it, and copy again.\n{error}"
            ) from None
        if (after := as_bytes(mine)) != before:
            merged[name] = after
    return merged


def upgrade_config(mine: Any, new: Any) -> None:
    sphinx = mine.setdefault("sphinx", {})
    extensions = sphinx["extra_extensions"] = sphinx.get("extra_extensions") or []
    local = sphinx.get("local_extensions") or {}
    is_first = FIRST_EXTENSION in extensions or list(local) == ["course_site"]
    if FIRST_EXTENSION in extensions:
        extensions.remove(FIRST_EXTENSION)
    if EXTENSION not in extensions:
        extensions.append(EXTENSION)
    for name in ("", "_site", "_outputs", "_reading", "_web"):
        local.pop(f"course{name}", None)
    if not local:
        sphinx.pop("local_extensions", None)
    add_settings(mine, new, outdated=FIRST_SETTINGS if is_first else {})


def add_settings(mine: Any, new: Any, outdated: dict[str, Any]) -> None:
    for key, value in new.items():
        if key not in mine or (key, mine[key]) in outdated.items():
            mine[key] = value
        elif isinstance(value, dict) and isinstance(mine[key], dict):
            add_settings(mine[key], value, outdated)


def add_pages(mine: Any, new: Any, new_pages: set[str]) -> None:
    """Put each new page where the new contents have it, and leave the rest alone."""

    def name_of(entry: Any) -> Any:
        return entry.get("caption") or entry.get("file")

    for kind in ("parts", "chapters", "sections"):
        if kind not in new or kind not in mine:
            continue
        place = 0  # just after the last entry that both have
        for entry in new[kind]:
            names = [*map(name_of, mine[kind])]
            if name_of(entry) in names:
                place = names.index(name_of(entry)) + 1
                add_pages(mine[kind][place - 1], entry, new_pages)
            elif only_new := without_old_pages(entry, new_pages):
                mine[kind].insert(place, only_new)
                place += 1


def without_old_pages(entry: Any, new_pages: set[str]) -> Any:
    """A page or a part of the contents, or None if nothing in it is new."""
    if "file" in entry:
        return entry if set(page_names(entry)) <= new_pages else None
    chapters = [c for c in entry["chapters"] if without_old_pages(c, new_pages)]
    return {**entry, "chapters": chapters} if chapters else None
