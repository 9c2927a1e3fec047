"""Put Python, NumPy and the editor in the site's `python` folder."""

import json
import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import cart

from ..manifest import files_under, package_files
from .project import (
    STATIC,
    Project,
    bundle,
    copy,
    emptied,
    fetched,
    write_json,
)

# Each file, and its name on the site. A browser runs a module only if the server calls
# it JavaScript, and many servers do not know the ending .mjs.
PYODIDE = {
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.mjs": "pyodide.js",
}
DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
# Pyodide loads what a cell imports, but cannot see what `cart` imports in its turn.
CART_NEEDS = ["numpy", "matplotlib", "narwhals", "pandas", "scikit-learn"]
CART_NEEDS += ["openpyxl", "et-xmlfile"]
FOR_NOTEBOOKS = (
    "cart/",
    "cart_course/__init__",
    "cart_course/drawing/",
    "cart_course/my_forest/",
    "cart_course/notebook/",
    "cart_course/own_data/",
    "cart_course/writing.py",
    "cart_course/chapters/",
)


def pack_cart(path: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, file in package_files().items():
            if name.startswith(FOR_NOTEBOOKS) and file.name != "figures.py":
                archive.write(file, name)


def entry(path: Path, name: str, version: str) -> dict[str, Any]:
    """What Pyodide's lock file says of a package that the site serves."""
    checksum = sha256(path.read_bytes()).hexdigest()
    return {
        "name": name,
        "version": version,
        "file_name": path.name,
        "sha256": checksum,
    }


def lock_file(pyodide: Path, folder: Path) -> dict[str, Any]:
    """Pyodide's list of packages: ours from the folder, the rest from its own host."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    host = DISTRIBUTION.format(**json.loads((pyodide / "package.json").read_bytes()))
    packages = lock["packages"]
    for package in packages.values():
        package["file_name"] = host + package["file_name"]
    ours = [entry(folder / "cart.zip", "cart", cart.__version__)]
    for wheel in sorted(folder.glob("*.whl")):
        name, version, *_ = wheel.name.split("-")
        ours.append(entry(wheel, name.replace("_", "-"), version))
    for package in ours:
        name = package["name"]
        new = {"imports": [name], "depends": [], "install_dir": "site"}
        packages[name] = packages.get(name, new) | package
    packages["cart"]["depends"] = CART_NEEDS
    return lock


def build(project: Project) -> None:
    folder = emptied(project.site / "python")
    packages = fetched(project.cache)
    pyodide = packages / "node_modules/pyodide"
    for name, published in PYODIDE.items():
        shutil.copy2(pyodide / name, folder / published)
    for made in ("wheels", "bundle", "compiled"):
        copy(files_under(packages / made), packages / made, folder)
    # As one ordinary script, the exercises' modules run even from file://.
    script = project.site / "_static/practice/bundle.js"
    bundle(STATIC / "practice/main.js", script, "iife", packages)
    pack_cart(folder / "cart.zip")
    write_json(folder / "pyodide-lock.json", lock_file(pyodide, folder))

    # By these, loading.js knows how much is to come, and whether it came whole.
    large = [folder / "pyodide.asm.wasm", *sorted(folder.glob("*.zip"))]
    sizes = {path.name: path.stat().st_size for path in large}
    write_json(folder / "files.json", {"sizes": sizes})
