"""Stored outputs in a real build of VS Code, which `code-server` serves to Chromium.

It has no Python extension, so nothing here runs a cell.
"""

import json
import os
import re
import signal
import subprocess
import time

import nbformat
import pytest
from drivers import LOOPBACK, PATIENCE, environment, installed
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from cart.course import explore, table
from cart_course.authoring.chromium import chromium
from cart_course.notebook.folding import fold

SETTINGS = {
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "remote.autoForwardPorts": False,
    "telemetry.telemetryLevel": "off",
    "window.autoDetectColorScheme": True,
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
OPTIONS = [
    f"--bind-addr={LOOPBACK}:0",
    "--auth=none",
    "--disable-proxy",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
]
NO_OTHER_HOST = [
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
    "--no-proxy-server",
]
READY = "Eager extensions activated"
SLOW = {"timeout": 1000 * PATIENCE}


def write_notebook(path):
    shown = [*map(explore, ["impurity", "threshold", "impurity"]), table([["secret"]])]
    outputs = [new_output("display_data", one._repr_mimebundle_()) for one in shown]
    outputs[-1] = nbformat.from_dict(fold(outputs[-1:]))
    cells = [new_code_cell(outputs=[output]) for output in outputs]
    nbformat.write(new_notebook(cells=cells), path)


@pytest.fixture
def address(tmp_path):
    """Of VS Code, with a folder open that holds one notebook."""
    for folder in ["course", "data/User"]:
        (tmp_path / folder).mkdir(parents=True)
    write_notebook(tmp_path / "course/figures.ipynb")
    (tmp_path / "data/User/settings.json").write_text(json.dumps(SETTINGS))
    folders = ["--user-data-dir", tmp_path / "data", "--extensions-dir", tmp_path / "x"]
    # It needs the Node.js that is installed beside it, and hangs on an older one.
    program = installed("code-server")
    path = os.pathsep.join([os.path.dirname(program), os.environ["PATH"]])
    with subprocess.Popen(
        [program, *OPTIONS, *folders],
        env=environment(tmp_path, PATH=path, EXTENSIONS_GALLERY="{}"),
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,  # so that its helpers can be stopped with it
    ) as server:
        try:
            found = (re.search(r"on (http://\S+)", line) for line in server.stdout)
            yield f"{next(filter(None, found))[1]}?folder={tmp_path / 'course'}"
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def open_notebook(page, logs):
    """Until VS Code has loaded its extensions, it would open a notebook as text."""
    deadline = time.monotonic() + PATIENCE
    while not any(READY in log.read_text() for log in logs.rglob("remoteexthost.log")):
        assert time.monotonic() < deadline
        page.wait_for_timeout(200)
    page.get_by_role("treeitem", name="figures.ipynb").click()
    return page.frame_locator("iframe.webview").frame_locator("#active-frame")


def test_figures_and_a_folded_result_in_vs_code(address, tmp_path):
    with chromium(*NO_OTHER_HOST) as browser:
        size = {"width": 1200, "height": 2200}
        page = browser.new_page(viewport=size, color_scheme="dark")
        page.goto(address, **SLOW)
        outputs = open_notebook(page, tmp_path / "data/logs")
        figures = outputs.locator(".cart-figure .cart-live")
        expect(figures).to_have_count(3, **SLOW)
        expect(figures.first).to_have_css("background-color", "rgb(20, 24, 30)")

        steppers = outputs.locator("[data-figure=impurity]")
        steppers.first.get_by_role("button", name="Next").click()
        for key in ["Enter", "Space", "ArrowRight"]:
            page.keyboard.press(key, delay=300)  # VS Code has time to take the focus
        expect(steppers.first).to_contain_text("Step 5 of")
        expect(steppers.last).to_contain_text("Step 1 of")

        result = outputs.get_by_role("cell", name="secret")
        expect(outputs.get_by_text("Show the output")).to_be_visible(**SLOW)
        expect(result).to_be_hidden()
        outputs.get_by_text("Show the output").click()
        expect(result).to_be_visible()
