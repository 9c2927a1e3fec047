"""Fetch what the site takes from npm and PyPI, and join scripts with esbuild.

npm and pip check each package against the hash in its lock file.
"""

import shutil
import sys
from hashlib import sha256
from pathlib import Path

from .project import WEB, LeftOut, Project, copy, emptied, run

LOCK_FILES = ["package.json", "package-lock.json", "wheels.txt"]
SCRIPTS = ["editor.js", "precompile.mjs", "precompile.py"]
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


def npm(*arguments: str | Path, folder: Path) -> None:
    run(str(shutil.which("npm")), *arguments, folder=folder)


def fetched(project: Project) -> Path:
    """The folder of packages. It is filled again only if one of its sources changes."""
    folder = project.cache / "fetched"
    sources = [WEB / name for name in LOCK_FILES + SCRIPTS]
    wanted = sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    if (folder / wanted).exists():
        return folder
    if not shutil.which("npm"):
        raise LeftOut("It needs npm. Install Node.js, and build again.")
    copy(sources, WEB, emptied(folder))
    npm("ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)
    npm("run", "editor", folder=folder)
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run(*pip, *PLATFORM, "--require-hashes", "-rwheels.txt", "-dwheels", folder=folder)
    npm("run", "precompile", folder=folder)
    (folder / wanted).touch()
    return folder


def bundle(
    project: Project, source: str | Path, target: Path, form: str, *more: str
) -> None:
    options = ["--bundle", "--minify", f"--format={form}", f"--outfile={target}", *more]
    npm("run", "esbuild", "--", source, *options, folder=fetched(project))
