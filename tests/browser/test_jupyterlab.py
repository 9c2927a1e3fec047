"""A chapter in real JupyterLab, as a learner first opens it and after running it."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from cart_course.book import ROOT

CHAPTER = "01-jungle-party.ipynb"


@pytest.fixture
def lab(tmp_path):
    """The chapter's address. The server has a home of its own, so trusts nothing."""
    shutil.copytree(ROOT / "book", tmp_path, dirs_exist_ok=True)
    settings = tmp_path / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    folders = {
        f"JUPYTER_{n.upper()}_DIR": tmp_path / n for n in ("config", "data", "runtime")
    }
    token = secrets.token_hex()
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=tmp_path,
        env=os.environ | folders | {"JUPYTER_TOKEN": token},
    )
    try:
        # The server writes its page of links once it is listening.
        deadline = time.monotonic() + 90
        while not list(tmp_path.glob("runtime/jpserver-*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        info = json.loads(next(tmp_path.glob("runtime/jpserver-*.json")).read_text())
        yield f"{info['url']}lab/tree/{CHAPTER}?token={token}"
    finally:
        server.terminate()
        server.wait()


def test_a_chapter_in_jupyterlab(visit, lab):
    page = visit(lab)  # just once, since JupyterLab is slow to start
    read_it_and_run_it(page)
    follow_its_hints_and_links(page)


def read_it_and_run_it(page):
    stills = page.locator(".cart-figure img")
    expect(stills).to_have_count(3, timeout=90_000)
    assert stills.first.evaluate("async i => (await i.decode(), i.naturalWidth)") > 600
    assert "const data" not in page.locator(".jp-Notebook").inner_text()
    picture = page.locator("img[alt^='The three kinds']")
    assert picture.evaluate("async i => (await i.decode(), i.naturalWidth)") > 300
    output = page.get_by_text("no limit", exact=True)
    explanation = page.locator("p", has_text="Nearly all: its accuracy")
    expect(output).to_be_hidden()
    expect(explanation).to_be_hidden()
    folds = page.get_by_text("Show the output")
    folds.first.click()
    expect(page.get_by_role("cell", name="no limit")).to_be_visible()
    option = page.locator(".quiz details").first
    option.locator("summary").click()
    expect(option.locator("p")).to_be_visible()

    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle", timeout=90_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    expect(page.locator(".cart-live")).to_have_count(3, timeout=120_000)
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(
        0, timeout=120_000
    )
    assert stills.count() == 0
    expect(folds).to_have_count(2)
    expect(output).to_be_hidden()
    folds.first.click()
    expect(page.get_by_role("cell", name="no limit")).to_be_visible()
    assert (
        page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    )

    stepper = page.locator("[data-figure=impurity]")
    stepper.get_by_role("button", name="Next").click()
    page.keyboard.press("Enter")
    expect(stepper).to_contain_text("Step 3 of")

    figure = page.locator("[data-figure=threshold] .cart-live")
    figure.get_by_role("slider").click()
    for key in ["Home", "ArrowRight", "ArrowUp", "ArrowLeft"]:
        page.keyboard.press(key, delay=100)
    expect(figure.get_by_role("status")).to_contain_text("height ≤ 4.45")
    figure.get_by_role("button", name="weight").click()
    expect(figure.get_by_role("status")).to_contain_text("weight ≤")

    page.locator(".jp-CodeCell", has=stepper).locator(".jp-InputPlaceholder").click()
    page.keyboard.press("Control+Enter")
    expect(stepper).to_contain_text("Step 1 of")  # a new run starts afresh
    stepper.get_by_role("button", name="Next").click()
    expect(stepper).to_contain_text("Step 2 of")


def follow_its_hints_and_links(page):
    first, second = (
        page.locator("summary", has_text=f"{n} hint").nth(3)
        for n in ("First", "Second")
    )
    expect(first).to_be_visible(timeout=90_000)
    expect(page.get_by_text("with claim(")).to_have_count(0)
    expect(second).to_be_hidden()
    first.click()
    expect(page.get_by_role("link", name="worked solution")).to_have_count(0)
    second.click()
    page.get_by_role("link", name="worked solution").click()
    solution = page.locator("h2:visible", has_text="Exercise 4")
    expect(solution).to_be_in_viewport(timeout=30_000)

    page.get_by_role("link", name="the end of A jungle party").click()
    expect(page.locator("h2:visible", has_text="Exercises")).to_be_in_viewport()
    page.get_by_role("link", name="glossary").click()
    glossary = page.locator(".jp-MarkdownViewer h1", has_text="Glossary")
    expect(glossary).to_be_visible(timeout=30_000)
