"""The playground's page, used by mouse, finger and keyboard."""

import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from built import SITE
from operating import drag_right
from playing import press_twice
from playwright.sync_api import expect
from saved_tables import homes
from test_pages import overflows, serious_findings

import cart

MARKUP = '<img src=x onerror="alert(1)">'
CODE = "\"); raise SystemExit #\\\n'''\x01"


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


@pytest.mark.parametrize(("by", "width"), [("mouse", 1280), ("touch", 320)])
def test_a_double_press_is_one_press(playground, by, width):
    ground = playground(width, has_touch=by == "touch")
    ground.press("Grow")
    grown = ground["size"].inner_text()
    ground.press("Make it a leaf")
    press_twice(ground["undo"], by)
    assert ground["size"].inner_text() == grown != "1 leaf"
    press_twice(ground["paste"], by)
    assert ground["pasted"].is_visible()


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
    expect(ground["mistakes"].locator("circle")).to_have_count(40)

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
    expect(ground["asks"]).to_contain_text("bill_depth_mm")
    ground.page.get_by_label("Type of year").select_option("Categories")
    expect(ground["python"]).to_contain_text('"year": "category"')
    ground.page.get_by_role("combobox", name="Predict").select_option("body_mass_g")
    expect(ground["python"]).to_contain_text("TreeRegressor")
    for _ in range(3):
        ground.press("Undo")
    assert ground["tree"].inner_html() == before


def test_pasting_dropping_and_a_wrong_file(playground):
    ground = playground()
    ground.press("Paste")
    ground["pasted"].fill("My homes\n" + homes().to_csv(index=False, sep="\t"))
    ground.press("Use this table")
    expect(ground["decisions"]).to_contain_text("The names are in row 2.")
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
def test_a_doubt_is_answered_and_a_choice_and_a_row_are_taken_back(
    playground, tmp_path
):
    ground = playground(390)
    table = homes()
    table.insert(0, "sold", [f"{1 + i % 12}/{1 + i // 12}/2020" for i in range(60)])
    ground.choose_file(text := table.to_csv())
    expect(ground["work"]).to_be_hidden()
    ground.press("The day")
    expect(ground["decisions"]).to_contain_text("later rows are held out")
    ground.press("Time does not matter")
    ground.press("Use it")
    ground["rowNumber"].fill("7")
    ground.press("Leave out this row")
    expect(ground["summary"]).to_contain_text("59 rows")
    ground.press("Grow")
    ground.assert_that_its_python_agrees(text, tmp_path, "mine.csv")
    assert [*overflows(ground.page), *serious_findings(ground.page)] == []
    ground.press("Put it back")
    expect(ground["summary"]).to_contain_text("60 rows")


def test_the_library_for_workbooks_is_fetched_only_for_one(playground):
    ground = playground(new_browser=True)
    assert not [r for r in ground.page.responses if "read-excel" in r.url]
    with pd.ExcelWriter(workbook := io.BytesIO()) as writer:
        pd.DataFrame({"Read me": ["first"]}).to_excel(writer, index=False)
        homes().to_excel(writer, sheet_name="Homes", index=False)
    ground.choose_file(workbook.getvalue(), "mine.xlsx")
    ground.page.get_by_role("combobox", name="Sheet").select_option("Homes")
    expect(ground["summary"]).to_contain_text("60 rows, 6 columns")
    assert [r for r in ground.page.responses if "read-excel" in r.url]


SPILLING = """() => [...document.querySelectorAll("text")].filter(text => {
    const frame = text.closest(".node")?.querySelector(".box") ?? text.ownerSVGElement;
    const [own, room] = [text, frame].map(element => element.getBoundingClientRect());
    return own.left < room.left || own.right > room.right;
}).map(text => text.textContent)"""


def test_long_names_are_told_apart_and_the_saved_picture_explains_itself(playground):
    ground = playground(390)
    classes = [f"Customer requested a refund and {end}" for end in ("stayed", "left")]
    table = pd.DataFrame({"W" * 40: [1, 5] * 20, "outcome": classes * 20})
    ground.choose_file(table.to_csv(index=False))
    ground.press("Grow")
    cards = ground["tree"].locator("text").all_text_contents()
    assert all(name in " ".join(cards) for name in classes)
    is_cut = "cells => cells.some(cell => cell.scrollWidth > cell.clientWidth)"
    assert not ground["mistakes"].locator("th").evaluate_all(is_cut)
    assert ground.page.evaluate(SPILLING) == []

    ground.page.set_content(ground.download("Save the tree as SVG"))
    title, about, *key = ground.page.locator("svg > text").all_text_contents()
    assert "predicts outcome" in title and "mine.csv" in about
    assert key[-2:] == sorted(classes)
    assert ground.page.evaluate(SPILLING) == []


def test_years_keep_their_digits_on_the_axis(playground):
    ground = playground()
    table = pd.DataFrame({"new": [0, 1] * 30, "sold": [2007, 2021] * 30})
    ground.choose_file(table.to_csv(index=False))
    ground.page.get_by_role("combobox", name="as", exact=True).select_option("a number")
    ground.wait()
    ground.press("Grow")
    assert {"2007", "2021"} < {*ground["mistakes"].locator("text").all_text_contents()}


@pytest.mark.filterwarnings("ignore::cart.MisreadWarning")
def test_a_files_text_stays_text(playground, tmp_path):
    ground = playground()
    table = pd.DataFrame({MARKUP: [CODE, MARKUP] * 20, CODE: [MARKUP, CODE + "!"] * 20})
    ground.choose_file(text := table.to_csv(index=False), name := '<b>"mine".csv')
    for how in ["Grow", "Make it a leaf", "Let CART split here"]:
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
        expect(ground["python"]).to_contain_text(f'target="{y.name}"')


def test_the_scripts_are_small():
    scripts = (SITE / "_static/play").rglob("*.js")
    # The front page loads the game's bundle, and none of its modules.
    loaded = [path for path in scripts if path.parent.name != "game"]
    sizes = {path: path.stat().st_size for path in loaded}
    assert sizes.pop(SITE / "_static/play/read-excel-file.js") < 100_000  # on demand
    assert 0 < sum(sizes.values()) < 270_000
