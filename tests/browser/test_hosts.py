"""The site on other people's servers. test_lite.py has JupyterLite behind nginx too."""

import io
import re
from pathlib import Path

import pandas as pd
import pytest
from built import SITE
from hosts import OLD, STOCK, UNIVERSITY, nginx
from mistakes import SOLVED
from playing import Playground
from playwright.sync_api import expect
from practice import CHAPTER, Form
from test_game import play_to_the_end
from test_homework import WEEK_1, saved
from test_lite import SLOW, run_in_new_cell, wait_for_kernel

TABLE = pd.DataFrame({"height": range(40), "kind": ["fox"] * 20 + ["koala"] * 20})


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Stock nginx, over plain HTTP."""
    with nginx(tmp_path_factory.mktemp("stock"), STOCK, UNIVERSITY) as address:
        yield address


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def test_no_file_is_one_that_a_host_would_drop_or_misname():
    files = [*SITE.rglob("*")]
    assert [f for f in files if f.name.startswith(".") or f.is_symlink()] == []
    assert [f for f in files if f.suffix in (".mjs", ".cjs")] == []


@pytest.mark.parametrize("folder", ["", "/book", "/book/solutions/"])
def test_a_folders_address_opens_its_page(visit, site, folder):
    page = visit(f"{site}{folder}")
    page.wait_for_url(re.compile(rf"{site}/book/(solutions/|index.html)?$"))
    expect(page.locator("article h1")).to_be_visible()
    assert page.faults == []


def test_the_game_and_its_link(visit, site):
    page = visit(f"{site}/book/")
    assert page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]
    play_to_the_end(page)
    link = page.locator("[data-part=link]").inner_text()
    page.locator("[data-part=copy]").click()
    expect(page.locator("[data-part=copied]")).to_have_text("Copied.")
    page.goto(f"{site}/search.html")
    page.locator("article input").press("ControlOrMeta+v")
    expect(page.locator("article input")).to_have_value(link)
    assert link.startswith(f"{site}/book/") and page.faults == []


def test_search_maths_and_downloads(visit, site):
    page = visit(f"{site}/search.html?q=ccp_alpha")
    page.locator("ul.search li", has_text="The weakest link").get_by_role(
        "link"
    ).click()
    expect(page.locator("mjx-container").first).to_be_attached()
    page.locator(".dropdown-download-buttons > button").hover()
    name, content = downloaded(page, page.locator("a.btn-download-source-button"))
    assert name == "06-pruning.ipynb" and b'"nbformat"' in content
    page.goto(f"{site}/book/get-the-course.html")
    name, content = downloaded(page, page.locator(".start a"))
    assert content == (SITE / name).read_bytes() and page.faults == []


def test_the_playground_reads_a_csv_and_a_workbook_and_keeps_them(visit, site):
    ground = Playground(visit(f"{site}/book/playground.html", new_browser=True))
    ground.agrees = True
    ground.choose_file(TABLE.to_csv(index=False))
    expect(ground["summary"]).to_contain_text("40 rows")
    TABLE[5:].to_excel(workbook := io.BytesIO(), index=False)
    ground.choose_file(workbook.getvalue(), "mine.xlsx")
    ground.reload()
    expect(ground["summary"]).to_contain_text("35 rows")
    assert ground.page.faults == []


def as_text(route):
    route.fulfill(body="export {};", content_type="text/plain")


SPOILED = [
    ("worker.js*", lambda route: route.abort(), "Check your connection"),
    ("loading.js", as_text, "sends loading.js as text/plain"),
    ("files.json", lambda route: route.fulfill(body="<html>"), "arrived damaged"),
    ("numpy.zip", lambda route: route.fulfill(status=404), "error 404 for numpy.zip"),
    ("pyodide.js", as_text, "sends pyodide.js as text/plain"),
    ("pyodide.asm.js", lambda route: route.abort(), "Check your connection"),
    ("*.wasm", lambda route: route.fulfill(body="Sign in"), "arrived damaged"),
]


def test_python_says_why_it_did_not_load_and_then_marks_a_homework(visit, site):
    page = visit(f"{site}/{WEEK_1}", new_browser=True)
    form = Form(page, "candidates")
    form.form.scroll_into_view_if_needed()
    expect(form.editor).to_be_visible()
    for name, spoil, cause in SPOILED:
        page.context.route(f"**/{name}", spoil)
        reply = form.check()
        assert cause in reply and ("connection" in reply) == ("connection" in cause)
        page.context.unroute(f"**/{name}")
    assert form.check(SOLVED["candidates"].source) == "Correct."
    assert saved(page)["answers"]["candidates"]["solved"]


def test_a_server_whose_policy_forbids_webassembly_is_named(visit, tmp_path):
    policy = "script-src 'self' 'unsafe-inline'"
    header = f'add_header Content-Security-Policy "{policy}";'
    with nginx(tmp_path, STOCK + header) as site:
        form = Form(visit(f"{site}/{WEEK_1}"), "candidates")
        assert "security policy forbids WebAssembly" in form.check("1")


def test_jupyterlite_says_why_python_did_not_load(visit, site):
    page = visit("about:blank")
    page.context.route("**/cart.zip", lambda route: route.fulfill(status=403))
    page.goto(f"{site}/lite/lab?path=00-start-here.ipynb")
    expect(page.locator(".Toastify")).to_contain_text("error 403 for cart.zip", **SLOW)


def test_an_old_server_with_no_https_runs_exercises_and_jupyterlite(visit, tmp_path):
    with nginx(tmp_path, OLD, UNIVERSITY) as site:
        page = visit(f"{site}/{CHAPTER}")
        assert Form(page, "two-bugs").check(SOLVED["two-bugs"].source) == "Correct."
        assert page.faults == []
        page.goto(f"{site}/lite")
        page.locator(".jp-DirListing-item", has_text="00-start-here").dblclick(**SLOW)
        expect(page.locator(".Toastify")).to_contain_text("does not use HTTPS")
        wait_for_kernel(page)
        output = run_in_new_cell(page, "print(6 * 7)\nopen('example.csv')")
        expect(output).to_contain_text(re.compile("42.*cannot see the files", re.S))
        page.close()
