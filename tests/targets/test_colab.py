"""Each downloaded notebook runs alone in an empty folder, on Colab's libraries.

To save a few minutes, only a sample is run unless EVERY_DOWNLOAD is set.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from rerunning import cells_that_differ

from cart_course.addresses import LOCAL, configured_address
from cart_course.alone import CELL_ID
from cart_course.authoring import chromium
from cart_course.book import BOOK, NOTEBOOKS, ROOT

SITE = ROOT / "_build/html"
VERSIONS = Path(__file__).with_name("colab.txt")
UV = Path(sys.executable).with_name("uv")
PYTHON = os.environ.get("COLAB_PYTHON", sys.executable)  # Colab's own is 3.13
# The solutions call nothing that their chapters do not.
EVERY_ONE = [path.name for path in NOTEBOOKS if path.parent == BOOK]
# These use the figures, the exercises, tables with text, and the example file.
A_SAMPLE = ["02-from-scratch.ipynb", "12-project.ipynb", "your-own-data.ipynb"]
DOWNLOADS = EVERY_ONE if os.environ.get("EVERY_DOWNLOAD") else A_SAMPLE
# nbval's run holds all the others to the rule that makes this safe.
RUN_TWICE = ["02-from-scratch.ipynb"]


@pytest.fixture(scope="module")
def site():
    with chromium.serving(SITE) as address:
        yield address


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    """An environment with Colab's libraries and no `cart`, as the kernel `colab`."""
    top = tmp_path_factory.mktemp("colab")
    python = top / "env/bin/python"
    subprocess.run([UV, "venv", "--python", PYTHON, top / "env"], check=True)
    install = [UV, "pip", "install", "--python", python, "pip", "-r", VERSIONS]
    subprocess.run(install, check=True)
    command = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel = {"argv": command, "display_name": "Colab", "language": "python"}
    kernel["env"] = {"PYTHONPATH": "", "OMP_NUM_THREADS": "1"}
    (top / "kernels/colab").mkdir(parents=True)
    (top / "kernels/colab/kernel.json").write_text(json.dumps(kernel))
    yield top

    # Installing `cart` must replace none of Colab's libraries, or it needs a restart.
    now = subprocess.check_output([UV, "pip", "freeze", "--python", python], text=True)
    assert "cart-course" in now
    assert set(VERSIONS.read_text().splitlines()[1:]) <= set(now.splitlines())


@pytest.mark.parametrize("name", DOWNLOADS)
def test_a_download_runs_with_no_error_warning_or_false_claim(
    name, site, machine, tmp_path, monkeypatch
):
    monkeypatch.setenv("JUPYTER_PATH", str(machine))
    monkeypatch.setenv("CART_STRICT_CLAIMS", "1")
    text = (SITE / "_sources/book" / name).read_text(encoding="utf-8")
    text = text.replace(configured_address(ROOT) or LOCAL, site)
    notebook = nbformat.reads(text, 4)
    place = {"metadata": {"path": tmp_path}}
    client = NotebookClient(notebook, kernel_name="colab", resources=place)
    with client.setup_kernel():
        client.execute(cleanup_kc=False)
        if name in RUN_TWICE:
            assert set(cells_that_differ(notebook, client)) <= {CELL_ID}
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
