"""The playground keeps the user's work through changes, reloads and versions."""

import json

from playing import Playground
from playwright.sync_api import expect
from saved_tables import homes

from cart_course.book import ROOT

STORED = json.loads((ROOT / "tests/stored/playground-work-1.json").read_bytes())
# Put some text on the shelf, if any is given, and give back all that is there.
SHELF = """async ({work, file}) => {
    const answerTo = request => new Promise(resolve => {
        request.onsuccess = () => resolve(request.result);
    });
    const database = await answerTo(indexedDB.open("playground /"));
    const shelf = database.transaction("saved", "readwrite").objectStore("saved");
    if (work) shelf.put(work, "work");
    if (file) shelf.put(new TextEncoder().encode(file).buffer, "file");
    const found = {keys: await answerTo(shelf.getAllKeys())};
    found.work = await answerTo(shelf.get("work"));
    await new Promise(resolve => shelf.transaction.oncomplete = resolve);
    database.close();
    return found;
}"""


def shown(ground):
    ground.wait()
    parts = ["summary", "decisions", "size", "heldOut", "python"]
    return [ground[part].text_content() for part in parts]


def build(ground):
    """Three leaves, from the flipper's length and then the island."""
    ground["features"].get_by_role("button", name="flipper_length_mm").click()
    ground.page.locator(".node[data-path=R]").click()
    ground["features"].get_by_role("button", name="island").click()
    expect(ground["size"]).to_have_text("3 leaves")


def test_a_pruned_tree_and_its_file_survive_until_they_are_forgotten(playground, site):
    ground = playground()
    ground.choose_file(homes(200).to_csv(index=False))
    ground["depth"].fill("5")
    expect(ground["pruning"]).to_be_enabled()
    ground["pruning"].fill("12")
    pruning = ground["pruningShown"].inner_text()
    ground.set_type("street", "Leave out")
    expect(ground["pruningShown"]).to_have_text(pruning)
    ground.press("Grow 100 trees")
    before, forest = shown(ground), ground["comparison"].text_content()

    ground.choose_file(b"\xff\xd8 a photograph", "wrong.jpg")
    ground.reload()
    assert shown(ground) == before
    expect(ground["comparison"]).to_have_text(forest)
    ground.page.goto(f"{site}/book/further-reading.html")
    ground.page.go_back()
    expect(ground["python"]).to_have_text(before[-1])
    assert ground.asked == []

    ground.agrees = True
    with ground.page.expect_navigation():
        ground["forget"].click()
    expect(ground["summary"]).to_contain_text("penguins")
    assert ground.page.evaluate(SHELF, {})["keys"] == []


def test_nothing_drops_a_tree_that_was_built_unasked(playground):
    ground = playground()
    build(ground)
    ground.page.locator(".node[data-path='']").click()
    ground["features"].get_by_role("button", name="flipper_length_mm").click()
    ground.press("Let CART split here")
    ground.set_type("bill_depth_mm", "Leave out")
    ground.press("Time does not matter")
    before = shown(ground)
    assert "3 leaves" in before and ground.asked == []

    ground.press("Grow")
    ground["depth"].fill("6")
    ground.set_type("island", "Leave out")
    with ground.page.expect_event("dialog"):
        ground.press("Concrete")
    assert len(ground.asked) == 4 and shown(ground) == before
    expect(ground.page.get_by_label("Type of island")).to_have_value("Categories")
    ground.reload()
    assert shown(ground) == before

    ground.agrees = True
    ground.set_type("island", "Leave out")
    expect(ground["size"]).to_have_text("2 leaves")
    ground.press("Undo")
    assert shown(ground) == before


def test_the_work_of_version_1_opens(playground):
    ground = playground()
    for sample in STORED["samples"]:
        saved = {"work": json.dumps(sample["work"]), "file": STORED["file"]}
        ground.page.evaluate(SHELF, saved)
        ground.reload()
        for part, words in sample["shows"].items():
            expect(ground[part]).to_have_text(words)


def test_work_that_cannot_be_read_is_replaced_only_on_request(playground):
    ground = playground()
    misshapen = STORED["samples"][0]["work"] | {"sketch": {"asks": 3}}
    unreadable = {
        '{"version": 1, "fileNa': "damaged",
        json.dumps(misshapen): "damaged",
        '{"version": 2}': "newer version",
    }
    for work, words in unreadable.items():
        ground.page.evaluate(SHELF, {"work": work, "file": STORED["file"]})
        ground.reload()
        ground.press("Grow")
        ground.wait_until_saved()
        expect(ground["unsaved"]).to_contain_text(words)
        assert ground.page.evaluate(SHELF, {})["work"] == work
    ground.press("Replace it with this work")
    expect(ground["unsaved"]).to_be_hidden()
    ground.wait_until_saved()
    assert json.loads(ground.page.evaluate(SHELF, {})["work"])["recipe"]["depth"] == 3


def test_a_second_tab_does_not_write_over_the_first(playground):
    first = playground()
    (page := first.page.context.new_page()).goto(first.page.url)
    second = Playground(page)
    build(first)
    first.wait_until_saved()
    second.press("Grow")
    expect(second["unsaved"]).to_contain_text("Another tab")
    first.reload()
    expect(first["size"]).to_have_text("3 leaves")


def test_a_browser_that_stores_nothing_says_so_and_asks_before_leaving(playground):
    ground = playground(new_browser=True)
    ground.page.add_init_script("indexedDB.open = () => { throw Error('Blocked'); }")
    ground.reload()
    build(ground)
    expect(ground["unsaved"]).to_contain_text("a reload will lose it")
    ground.reload()
    assert len(ground.asked) == 1
