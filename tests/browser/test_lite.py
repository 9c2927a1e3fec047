"""JupyterLite behind stock nginx, with NumPy alone: the other host is refused here."""

import csv
import json
import re
import subprocess
import sys
from hashlib import sha256
from xml.etree.ElementTree import canonicalize

import nbformat
import pytest
from answers import MANAGE, SECRET, source
from built import SITE
from hosts import STOCK, nginx
from mistakes import SOLVED
from playwright.sync_api import expect
from practice import CHAPTER

from cart_course.book import CHAPTERS, ROOT
from instructors._kit.grading.assignments import named
from instructors._kit.grading.release import release

SLOW = {"timeout": 120_000}
# On a busy machine JupyterLab can miss a new kernel's first message, so ask again.
IS_IDLE = """() => {
    const notebook = window.jupyterapp?.shell.currentWidget;
    const kernel = notebook?.sessionContext?.session?.kernel;
    const isConnected = kernel?.connectionStatus === "connected";
    if (isConnected && kernel.status === "unknown") kernel.requestKernelInfo();
    return kernel?.status === "idle";
}"""

CELLS = "jupyterapp.shell.currentWidget.content.model.toJSON().cells"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with nginx(tmp_path_factory.mktemp("stock"), STOCK) as address:
        yield address


def wait_for_kernel(page):
    page.wait_for_function(IS_IDLE, polling=2000, **SLOW)


def run_cell(page, cell, code=None):
    editor = cell.locator(".cm-content")
    editor.click()
    if code is not None:
        editor.press("ControlOrMeta+a")
        page.keyboard.insert_text(code)
    editor.press("Shift+Enter")


def command(page, name):
    """Give one of JupyterLab's commands, and wait until it is done."""
    page.evaluate("async name => void await jupyterapp.commands.execute(name)", name)


def run_in_new_cell(page, code):
    """Give the cell's output area, once the cell has run."""
    command(page, "notebook:insert-cell-below")
    page.evaluate(
        """code => jupyterapp.shell.currentWidget.content.activeCell
            .model.sharedModel.setSource(code)""",
        code,
    )
    command(page, "notebook:run-cell")
    return page.locator(".jp-CodeCell.jp-mod-active:visible .jp-OutputArea")


def menu(page, name, command):
    page.get_by_role("menuitem", name=name, exact=True).click()
    page.locator(f'.lm-Menu [data-command="{command}"]').click()


def test_each_chapter_links_to_its_notebook_and_names_the_other_host():
    for path in CHAPTERS:
        page = (SITE / "book" / f"{path.stem}.html").read_text(encoding="utf-8")
        assert re.search(rf'\?path={path.name}">Open in the browser.*jsdelivr', page)
        assert nbformat.read(SITE / "lite/files" / path.name, 4) == nbformat.read(
            path, 4
        )


def test_the_wheels_that_are_served_are_those_of_the_lock_file():
    pinned = re.findall(
        r"sha256:(\w+)", (ROOT / "cart_course/site/web/wheels.txt").read_text()
    )
    served = [sha256(p.read_bytes()).hexdigest() for p in SITE.glob("python/*.whl")]
    assert pinned and sorted(served) == sorted(pinned)


def test_the_drawings_are_the_same_in_characters_that_jupyterlite_can_show():
    for path in (ROOT / "book/pictures").glob("*.svg"):
        served = (SITE / "lite/files/pictures" / path.name).read_text(encoding="ascii")
        assert canonicalize(served) == canonicalize(from_file=path)


def test_pyodide_keeps_iphones_off_the_garbage_collector_that_crashes_them():
    for name in ["pyodide.js", "pyodide.asm.js"]:
        assert "iPhone" in (SITE / "python" / name).read_text(encoding="utf-8")


def test_a_chapter_and_an_assignment_with_nothing_installed(visit, site, tmp_path):
    page = visit(f"{site}/{CHAPTER}", new_browser=True)
    page.get_by_role("link", name="Open in the browser").click()
    status = page.locator("#jp-main-statusbar")
    wait_for_kernel(page)
    expect(status).to_contain_text("Python (Pyodide) | Idle")
    picture = page.locator("img[alt^='The three kinds']")
    assert picture.evaluate("async i => (await i.decode(), i.naturalWidth)") > 300
    # JupyterLab asks for each picture once before it has worked out the right address.
    page.faults[:] = [f for f in page.faults if "/lite/lab/pictures/" not in f]
    assert page.faults == []  # it starts from this site alone
    code_cells = page.locator(".jp-CodeCell:visible")
    expect(code_cells.nth(1)).to_contain_text("150 guests")
    code_cells.first.locator(".jp-InputPlaceholder .jp-Placeholder-prompt").click()
    run_cell(page, code_cells.first)
    output = code_cells.first.locator(".jp-OutputArea")
    expect(output).to_contain_text("could not download matplotlib", **SLOW)
    expect(output.get_by_role("link")).to_have_attribute(
        "href", f"{site}/book/get-the-course.html"
    )
    run_cell(page, code_cells.first, "cart.datasets.jungle_party()")
    expect(output).to_contain_text("This cell needs pandas", **SLOW)
    run_cell(page, code_cells.first, "__import__('openpyxl').Workbook().sheetnames")
    expect(output).to_contain_text("['Sheet']", **SLOW)
    run_cell(page, code_cells.first, "import nonesuch")
    expect(output).to_contain_text("No module named 'nonesuch'", **SLOW)
    code = "print(len(open('example.csv').readlines()))\ncheck('gain-by-hand', 0.31)"
    run_cell(page, code_cells.first, code)
    expect(output).to_contain_text(re.compile(r"345.*Correct\.", re.S), **SLOW)
    wanted = {re.search(r"//(.+?)/.*/(\w+)-", fault).groups() for fault in page.faults}
    assert {host for host, _ in wanted} == {"cdn.jsdelivr.net"}
    assert {"pandas", "scikit_learn", "matplotlib", "narwhals"} <= {
        n for _, n in wanted
    }
    menu(page, "File", "docmanager:save")
    expect(page.locator(".jp-mod-current.jp-mod-dirty")).to_have_count(0)
    notices = page.locator(".Toastify")
    expect(notices).to_contain_text("After each sitting")  # Chromium promises nothing
    notices.get_by_title("Hide notification").click()

    released = tmp_path / "splits/splits.ipynb"
    release([named("splits")], tmp_path)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(released)
    page.locator(".jp-DirListing-item", has_text="splits").dblclick()
    expect(code_cells.nth(1)).to_contain_text("Run this cell first", **SLOW)
    wait_for_kernel(page)
    answer = next(c for c in source("splits").cells if c.id.endswith("-answer"))
    code_cells.first.locator(".jp-InputPlaceholder .jp-Placeholder-prompt").click()
    page.keyboard.press("Shift+Enter")  # this finds that cart is there already
    code_cells.nth(1).locator(".jp-InputPlaceholder .jp-Placeholder-prompt").click()
    page.keyboard.press("Shift+Enter")
    run_cell(page, code_cells.nth(2), SECRET.sub(r"\n\1#", answer.source))
    run_cell(page, code_cells.nth(3))
    expect(code_cells.nth(3).locator(".jp-InputPrompt")).to_have_text("[4]:", **SLOW)
    menu(page, "File", "docmanager:save")
    expect(page.locator(".jp-mod-current.jp-mod-dirty")).to_have_count(0)
    with page.expect_download() as download:
        menu(page, "File", "docmanager:download")
    code_cells.nth(3).locator(".jp-InputPrompt").click()
    for _ in json.loads(released.read_bytes())["cells"]:
        page.keyboard.press("ArrowDown")
    expect(code_cells.last).to_contain_text("Check the saved notebook")
    code_cells.last.locator(".jp-InputPlaceholder .jp-Placeholder-prompt").click()
    page.keyboard.press("Control+Enter")
    report = code_cells.last.locator(".jp-OutputArea")
    expect(report).to_contain_text("Stage 2: it is not answered yet.", timeout=30_000)
    expect(report).not_to_contain_text("Stage 1")
    download.value.save_as(handed_in := tmp_path / "class/student.ipynb")

    page.keyboard.press("b")  # a new cell, below
    stuck = page.locator(".jp-CodeCell.jp-mod-active:visible")
    run_cell(page, stuck, "while True: pass")
    expect(status).to_contain_text("Busy")
    menu(page, "Kernel", "kernelmenu:interrupt")
    notices.get_by_role("button", name="Restart the kernel").click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    wait_for_kernel(page)
    run_cell(page, stuck, "print(6 * 7)")
    expect(page.locator(".jp-OutputArea:visible", has_text="42")).to_be_visible(**SLOW)

    page.goto(f"{site}/lite/lab/index.html?path={CHAPTERS[0].name}")
    expect(code_cells.first).to_contain_text("example.csv", **SLOW)  # as it was saved
    page.evaluate("jupyterapp.shell.currentWidget.content.setFragment('#Exercises')")
    link = page.locator("a[href*='solutions/01-jungle-party.ipynb#Exercise-3']")
    link.dispatch_event("click")  # it is inside a folded hint
    heading = page.get_by_role("heading", name="Exercise 3", level=2)
    expect(heading).to_be_in_viewport(**SLOW)
    page.close()

    before, after = (json.loads(p.read_bytes())["cells"] for p in (released, handed_in))
    assert [(c["id"], c["metadata"].get("nbgrader")) for c in after] == [
        (c["id"], c["metadata"].get("nbgrader")) for c in before
    ]
    assert not [o for c in after for o in c.get("outputs", []) if "ename" in o]
    grade = [sys.executable, MANAGE, "grade", "splits", handed_in.parent]
    subprocess.run(grade, check=True)
    with open(tmp_path / "class-graded/grades.csv", encoding="utf-8-sig") as file:
        [marks] = csv.DictReader(file)
    assert float(marks["score"]) == float(marks["counts"]) > 0


def test_run_all_keeps_the_figures_and_the_steps_of_a_forest_work(visit, site):
    page = visit(f"{site}/lite/lab/?path={CHAPTERS[1].name}", new_browser=True)
    wait_for_kernel(page)
    stored = {cell["id"]: cell.get("outputs") for cell in page.evaluate(CELLS)}
    for _ in range(2):  # the second run must not pile one note on another
        command(page, "notebook:run-all-cells")
    notes = []
    for cell in page.evaluate(CELLS):
        if cell["cell_type"] != "code":
            continue
        outputs, earlier = cell["outputs"], stored[cell["id"]]
        assert cell["execution_count"], cell["id"]
        assert not re.search("'ename'|The text above", str(outputs)), cell["id"]
        if "This cell needs" in str(outputs):
            assert outputs[1:] == earlier, cell["id"]
            notes.append(str(outputs[0]))
        assert str(outputs).count("'image/png'") == str(earlier).count("'image/png'")
    assert any("needs matplotlib" in note and "earlier run" in note for note in notes)

    # The second step replaces the file that the first one wrote.
    run_in_new_cell(page, SOLVED["search-by-entropy"].source)
    output = run_in_new_cell(page, SOLVED["write-grow"].source)
    expect(output).to_contain_text("It ran on your own best_split.")
    expect(output.locator("img")).to_be_visible()
    file = page.evaluate(
        """async () => (await jupyterapp.serviceManager.contents
            .get("my-forest-steps.json", {content: true, format: "json"})).content"""
    )
    assert [*file["steps"]] == ["best_split", "grow"]
    page.close()
