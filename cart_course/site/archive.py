"""Build the wheel, and `cart-course.zip`, which adds the chapters and instructions."""

import shutil
import sys
from pathlib import Path

from ..alone import WHEEL_NAME_FILE
from ..copying import RECORD, contents_of, record_of
from ..manifest import HERE, PACKAGING, TOP, course_files, package_files
from .project import WEB, Project, copy, emptied, run

NAME = "cart-course"
TO_BUILD = """
To build the site from these chapters, run `pip install -c versions.txt \
"./{wheel}[book]"`, and then `jupyter-book build .`
"""


def build_wheel(project: Project, target: Path) -> Path:
    """Make a wheel of the installed packages, with this site's own chapters."""
    source = emptied(project.cache / "wheel")
    copy(package_files().values(), HERE.parent, source)
    copy([TOP / name for name in PACKAGING], TOP, source)
    copy(course_files(project.top), project.top, source)
    (source / ".gitignore").touch()  # or one further up would exclude all of _build
    hatchling = [sys.executable, "-m", "hatchling"]
    run(*hatchling, "build", "-twheel", "-d", target, folder=source)
    return next(target.glob("*.whl"))


def offer(wheel: Path, site: Path) -> None:
    """Put the wheel where a notebook's first cell finds it, and no older one."""
    for old in site.glob("cart_course-*.whl"):
        old.unlink()
    shutil.copy(wheel, site)
    (site / WHEEL_NAME_FILE).write_text(wheel.name, encoding="utf-8")


def build_zip(project: Project) -> None:
    folder = emptied(project.cache / "zip") / NAME
    copy(course_files(project.top), project.top, folder)
    (folder / RECORD).write_bytes(record_of(contents_of(project.top)))
    shutil.copy(TOP / "LICENSE", folder)
    wheel = build_wheel(project, folder)
    offer(wheel, project.site)
    pins = (TOP / "requirements.txt").read_text(encoding="utf-8").splitlines()
    readme = "# Decision trees, from one split to a forest\n\n" + set_up_text()
    readme += TO_BUILD.format(wheel=wheel.name)
    if project.repository:
        readme += f"\nThe course's repository is {project.repository}\n"
    texts = {
        "README.md": readme,
        "requirements.txt": f"-c versions.txt\n./{wheel.name}\njupyterlab\n",
        "versions.txt": "".join(f"{pin}\n" for pin in pins if "==" in pin),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.make_archive(str(project.site / NAME), "zip", folder.parent, NAME)


def set_up_text() -> str:
    """The zip's instructions, which the site shows too."""
    return (WEB / "set-up.md").read_text(encoding="utf-8")
