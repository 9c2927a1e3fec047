"""Lint all the JavaScript with Deno, and check the types that it has."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

from deno import find_deno_bin

from ..manifest import HERE

# A new script goes here, unless a pattern already has it.
TYPED = [
    "site/static/play/*.js",
    "site/static/play/game/*.js",
    "site/static/play/trees/*.js",
    "site/static/play/playground/keeping/*.js",
    "site/static/play/playground/planning/*.js",
    "site/static/play/playground/reading/*.js",
    "site/static/play/playground/lettering.js",
    "site/static/practice/homework/*.js",
    "site/static/practice/double-click.js",
    "site/static/practice/loading.js",
    "site/static/practice/steps.js",
    "site/static/practice/values.js",
    "site/static/reading/code-switch.js",
    "site/static/reading/download.js",
    "site/static/reading/keeping.js",
    "site/static/reading/place.js",
    "site/static/reading/predictions.js",
    "site/static/reading/terms.js",
    "site/web/lite/outputs.js",
]
# The marker's scripts run in Deno itself, and all the rest in a browser.
FOR_DENO = sorted(HERE.parent.glob("instructors/_kit/marker/*.js"))
# Deno's linter knows only its own global names, and has no setting for more.
IN_A_BROWSER = {
    *("document", "getComputedStyle", "getSelection", "history", "matchMedia"),
    *("innerHeight", "innerWidth", "scrollBy", "scrollX", "scrollY"),
    *("cancelAnimationFrame", "requestAnimationFrame"),
    *("DOMPoint", "Element", "Image", "SVGElement", "XMLSerializer"),
    *("IntersectionObserver", "ResizeObserver", "indexedDB"),
    *("HTMLDetailsElement", "MutationObserver"),
}
# Some scripts are not modules. Each group runs after one script, and shares its names.
# The last item has any other names that the page defines for them.
GROUPS = [
    (["notebook/*.js", "chapters/*/*.js"], "notebook/base.js", {"data", "edition"}),
    (
        ["site/static/reading/search-*.js"],
        "site/static/reading/search-rank.js",
        {"SECTIONS", "Stemmer", "stopwords"},
    ),
]
DECLARATION = re.compile(r"^(?:const|let|function|class) [^(\n]*", re.MULTILINE)


def deno(*arguments: str | Path) -> "subprocess.CompletedProcess[str]":
    command = [find_deno_bin(), *arguments]
    return subprocess.run(command, cwd=HERE, stdout=subprocess.PIPE, encoding="utf-8")


def is_shared_name(fault: dict[str, Any], path: Path) -> bool:
    """Whether the fault is only that the linter sees each script alone."""
    if fault["code"] not in ("no-undef", "no-unused-vars"):
        return False
    name = fault["message"].split()[0].strip("`")
    for patterns, first, from_the_page in GROUPS:
        if any(map(path.match, patterns)):
            declared = DECLARATION.findall((HERE / first).read_text(encoding="utf-8"))
            shared = re.findall(r"\w+", " ".join(declared))
            if name in shared or name in from_the_page:
                return True
    return name in IN_A_BROWSER and fault["code"] == "no-undef"


def lint(*arguments: str | Path) -> list[str]:
    """The faults of every script, or of those that the arguments name."""
    report = json.loads(deno("lint", "--json", *arguments).stdout)
    faults = [f"{error['file_path']}: {error['message']}" for error in report["errors"]]
    for fault in report["diagnostics"]:
        path = Path(url2pathname(urlparse(fault["filename"]).path))
        if not is_shared_name(fault, path):
            line = fault["range"]["start"]["line"]
            faults.append(f"{path}:{line}: {fault['message']}")
    return faults


def main() -> None:
    faults = lint() + lint(*FOR_DENO)
    typed = [path for pattern in TYPED for path in HERE.glob(pattern)]
    checks: list[list[Any]] = [typed, ["--no-config", *FOR_DENO]]
    if any(deno("check", "--quiet", *arguments).returncode for arguments in checks):
        faults.append("The types above are wrong.")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
