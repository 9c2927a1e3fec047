"""Pack an assignment as a Gradescope autograder, with no solutions and no seed."""

import io
import json
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cart_course.manifest import package_files

from .. import marker
from ..marker.assignment import Assignment
from .course import students_version

SCRIPTS = Path(__file__).with_name("autograder_scripts")
PACKAGES = [
    *("joblib", "matplotlib", "narwhals", "numpy", "pandas", "scikit-learn", "scipy"),
    *("ipython", "nbformat", "psutil"),  # for the marker
]
EXECUTABLE, READABLE = 0o100755, 0o100644


def files_of(package: Path) -> dict[str, bytes]:
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }


def described(assignment: Assignment, seconds: int) -> bytes:
    released = students_version(assignment)
    fields = {
        "name": assignment.name,
        "stamp": assignment.stamp,
        "seconds": seconds,
        "released": released,
        "source": assignment.with_tests(released),
    }
    return json.dumps(fields).encode()


def autograder(assignment: Assignment, seconds: int) -> bytes:
    # Git on Windows may have changed their line ends, which bash cannot read.
    scripts = {p.name: p.read_text("utf-8").encode() for p in sorted(SCRIPTS.iterdir())}
    pins = "".join(f"{name}=={version(name)}\n" for name in PACKAGES)  # as `grade` has
    files = {name: path.read_bytes() for name, path in package_files().items()}
    files |= scripts | files_of(Path(marker.__file__).parent)
    files["requirements.txt"] = pins.encode()
    files["assignment.json"] = described(assignment, seconds)
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            member = ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts
            member.external_attr = (EXECUTABLE if name in scripts else READABLE) << 16
            archive.writestr(member, contents, ZIP_DEFLATED)
    return data.getvalue()
