"""The playground's page, used by mouse, finger and keyboard."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from built import SITE
from operating import drag_right
from playwright.sync_api import expect
from saved_tables import homes, run_python
from test_pages import overflows, serious_findings

import cart

MARKUP = '<img src=x onerror="alert(1)">'
CODE = "\"); raise SystemExit #\\\n'''\x01"


class Playground:
    def __init__(self, page):
        self.page = page
        expect(self["features"]).to_contain_text("island")

    def __getitem__(self, part):
        return self.page.locator(f"[data-part={part}]")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait()

    def wait(self):
        expect(self["busy"]).to_have_attribute("hidden", "", timeout=30_000)

    def choose_file(self, content, name="mine.csv"):
        buffer = content if isinstance(content, bytes) else content.encode()
        self["file"].set_input_files(
            {"name": name, "mimeType": "text/csv", "buffer": buffer}
        )
        expect(self["summary"]).to_contain_text(name, timeout=30_000)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return Path(download.value.path()).read_text(encoding="utf-8")

    def assert_that_its_python_agrees(self, text, folder, name):
        _, score = run_python(self["python"].text_content(), text, folder, name)
        assert self["heldOut"].inner_text() == f"{score:.3f}".replace("-", "−")


@pytest.fixture
def playground(visit, site):
    opened = []

    def playground(width=1280, **options):
        opened.append(visit(f"{site}/book/playground.html", width, **options))
        return Playground(opened[-1])

    yield playground
    assert [fault for page in opened for fault in page.faults] == []


@pytest.mark.parametrize(("by", "width"), [("mouse", 1280), ("touch", 320)])
def test_building_by_hand(playground, tmp_path, by, width):
    ground = playground(width, has_touch=by == "touch")
    page = ground.page
    assert ground["heldOut"].inner_text() == ground["baseline"].inner_text()
    ground["features"].get_by_role("button", name="bill_length_mm").click()
    best = ground["asks"].inner_text()
    drag_right(page.locator(".marker circle"), 60, by)
    assert ground["asks"].inner_text() != best
    ground.press("Undo")
    expect(ground["asks"]).to_have_text(best)
    page.locator(".threshold").press("ArrowRight")
    assert ground["asks"].inner_text() != best

    page.locator(".node").last.press("Enter")
    ground["features"].get_by_role("button", name="island").click()
    page.get_by_role("checkbox", name="Torgersen").click()
    for box in page.locator(".categories input").all():
        if not box.is_checked():
            box.click()
    expect(ground["reading"]).to_contain_text("one side with no rows")
    page.locator(".node[data-path=L]").click()
    ground.press("Let CART split here")
    expect(ground["size"]).to_have_text("4 leaves")
    expect(ground["heldOut"]).to_be_in_viewport()
    ground.assert_that_its_python_agrees(
        ground.download("Save the table"), tmp_path, "penguins.csv"
    )
    assert [*overflows(page), *serious_findings(page)] == []


def test_growing_pruning_and_comparing_in_dark_mode(playground, tmp_path):
    ground = playground(320, color_scheme="dark")
    page = ground.page
    page.wait_for_load_state("networkidle")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    ground.choose_file(text := homes(200).to_csv(index=False, sep=";", decimal=","))
    ground["depth"].fill("5")
    expect(ground["pruning"]).to_be_enabled()
    grown = ground["size"].inner_text()
    ground["pruning"].fill("6")
    assert ground["size"].inner_text() != grown
    ground.assert_that_its_python_agrees(text, tmp_path, "mine.csv")
    expect(ground["mistakes"].locator("circle")).to_have_count(51)

    page.get_by_role("spinbutton", name="area").fill("31")
    cheap = float(ground["outcome"].locator("b").inner_text())
    page.get_by_role("spinbutton", name="area").fill("159")
    assert float(ground["outcome"].locator("b").inner_text()) > cheap + 500
    assert (
        page.locator(".edge.on-route").count() == ground["steps"].locator("li").count()
    )

    ground.press("Grow 100 trees")
    score, first, *_ = ground["comparison"].locator("tbody tr").all_inner_texts()
    assert ground["heldOut"].inner_text() in score and first.startswith("area")
    # Since the file was chosen, only the workers' own scripts were asked for.
    assert [url for url in requests if not url.endswith(".js")] == []
    assert [*overflows(page), *serious_findings(page)] == []


def test_changing_the_columns_regrows_the_tree_and_can_be_undone(playground):
    ground = playground()
    ground.press("Grow")
    before = ground["tree"].inner_html()
    ground["details"].locator("summary").click()
    ground.page.get_by_label("Type of flipper_length_mm").select_option("Leave out")
    expect(ground["asks"]).to_contain_text("bill_length_mm")
    ground.page.get_by_label("Type of year").select_option("Categories")
    expect(ground["python"]).to_contain_text('"year": str')
    ground.page.get_by_role("combobox", name="Predict").select_option("body_mass_g")
    expect(ground["python"]).to_contain_text("TreeRegressor")
    for _ in range(3):
        ground.press("Undo")
    assert ground["tree"].inner_html() == before


def test_pasting_dropping_and_a_fix(playground):
    ground = playground()
    ground.press("Paste")
    ground["pasted"].fill("My homes\n" + homes().to_csv(index=False, sep="\t"))
    ground.press("Use this table")
    ground.press("Start at row 2")
    expect(ground["summary"]).to_contain_text("60 rows, 6 columns")
    ground.page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "dropped.csv"));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        homes(30).to_csv(index=False),
    )
    expect(ground["summary"]).to_contain_text("dropped.csv: 30 rows")
    ground.choose_file(homes().to_csv().encode("cp1252"), "old.csv")
    expect(ground["notes"]).to_contain_text("CSV UTF-8")
    expect(ground["work"]).to_be_hidden()


@pytest.mark.filterwarnings("ignore::cart.MisreadWarning")
def test_a_files_text_stays_text(playground, tmp_path):
    ground = playground()
    table = pd.DataFrame({MARKUP: [CODE, MARKUP] * 20, CODE: [MARKUP, CODE + "!"] * 20})
    ground.choose_file(text := table.to_csv(index=False), name := '<b>"mine".csv')
    for how in ["Grow", "Let CART split here"]:
        ground.press(how)
        ground.assert_that_its_python_agrees(text, tmp_path, name)
    ground.press("Grow 100 trees")
    assert ground.page.locator(".playground img").count() == 0
    drawing = ElementTree.fromstring(ground.download("Save the tree as SVG"))
    tags = {element.tag.split("}")[1] for element in drawing.iter()}
    assert tags == {"svg", "g", "rect", "path", "text", "title"}
    assert MARKUP in "".join(drawing.itertext())


def test_long_work_shows_progress_and_can_be_stopped(playground):
    ground = playground()
    noise = np.random.default_rng(0).normal(size=(5000, 8)).round(4)
    ground.choose_file(pd.DataFrame(noise).add_prefix("x").to_csv(index=False))
    ground["forest"].click()
    ground.page.wait_for_function("document.querySelector('progress').value > 0")
    ground.press("Stop")
    expect(ground["comparison"]).to_be_empty()
    ground.press("Grow")
    expect(ground["size"]).to_have_text("8 leaves")


def test_the_courses_tables_are_carts(playground):
    ground = playground()
    for name in ["Jungle party", "Concrete", "Bird strikes"]:
        X, y = getattr(cart.datasets, name.lower().replace(" ", "_"))()
        ground.press(name)
        expect(ground["summary"]).to_contain_text(
            f"{len(X):,} rows, {X.shape[1] + 1} columns"
        )
        expect(ground["python"]).to_contain_text(f'target = "{y.name}"')


def test_the_scripts_are_small():
    scripts = (SITE / "_static/play").rglob("*.js")
    assert 0 < sum(path.stat().st_size for path in scripts) < 300_000
