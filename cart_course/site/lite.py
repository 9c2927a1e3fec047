"""Build JupyterLite in the site's `lite` folder, with the chapters in it."""

import shutil
import sys
from importlib.metadata import files
from pathlib import Path

import nbformat

from ..manifest import data_files, files_under, pages
from .project import WEB, Project, copy, emptied, run, write_json

KERNEL = {"pyodideUrl": "./course/kernel.js", "disablePyPIFallback": True}
SETTINGS = {
    "appName": "Decision Trees",
    "exposeAppInBrowser": True,  # for page.js
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": KERNEL},
}
OPTIONS = {
    "apps": ["lab"],
    "no_sourcemaps": True,
    "no_unused_shared_packages": True,
    "ignore_sys_prefix": True,  # other installed extensions need a server
}


def kernel_extension() -> str:
    installed = files("jupyterlite-pyodide-kernel") or []
    [found] = [f for f in installed if f.match("pyodide-kernel-extension/package.json")]
    return str(Path(found.locate()).parent)


def add_chapters(project: Project, folder: Path) -> None:
    book = project.top / "book"
    wanted = [*pages(project.top), *data_files(project.top)]
    copy([path for path in wanted if path.is_relative_to(book)], book, folder)
    # JupyterLite puts commas between the lines of an output that is stored as a list.
    for path in folder.rglob("*.ipynb"):
        write_json(path, nbformat.read(path, 4))
    # It also cannot show a drawing that holds a character such as ≤, unless escaped.
    for path in folder.rglob("*.svg"):
        path.write_bytes(
            path.read_bytes().decode().encode("ascii", "xmlcharrefreplace")
        )


def add_scripts(output: Path) -> None:
    """Add the course's own corrections to JupyterLite's page and to its kernel."""
    copy(files_under(WEB / "lite"), WEB / "lite", output / "course")
    page = output / "lab/index.html"
    script = '<script type="module" src="../course/page.js"></script>'
    text = page.read_text(encoding="utf-8").replace("</head>", f"{script}</head>")
    page.write_text(text, encoding="utf-8")


def build(project: Project) -> None:
    output = project.site / "lite"
    shutil.rmtree(output, ignore_errors=True)
    folder = emptied(project.cache / "lite")
    add_chapters(project, folder / "files")
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
    write_json(folder / "jupyter-lite.json", settings)
    options = OPTIONS | {"federated_extensions": [kernel_extension()]}
    write_json(folder / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    shutil.copy(WEB / "jupyterlab.json", folder / "overrides.json")
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    run(*command, f"--output-dir={output}", folder=folder)
    add_scripts(output)
