"""How long the chapters are on a phone, and the aids that keep them short."""

import numpy as np
import pytest
from built import SITE
from playwright.sync_api import expect
from test_pages import settle
from test_steppers import CLASHES

from cart_course.book import BY_NUMBER

SCREEN = 844
SHORT_ROUTE = [1, 2, 5, 6, 7]
# With every prediction's result open: where the exercises start, and each picture is.
MEASURE = """() => {
    document.querySelectorAll(".result").forEach((result) => (result.open = true));
    const span = (element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return [top + scrollY, bottom + scrollY];
    };
    const pictures = "article :is(.picture, .cart-live, .cell_output img)";
    const before = (element) => !element.closest("#exercises, #exercises ~ *");
    const code = [...document.querySelectorAll(".cell_input .code-line")];
    return {
        end: span(document.getElementById("exercises"))[0],
        pictures: [...document.querySelectorAll(pictures)].filter(before).map(span),
        wrapped: code.filter((line) => before(line) && line.checkVisibility())
            .filter((line) => line.offsetHeight > 25).map((line) => line.textContent),
    };
}"""


def address(chapter):
    return (SITE / "book" / f"{BY_NUMBER[chapter].stem}.html").as_uri()


def test_every_chapter_opens_with_a_picture_and_the_short_route_is_short(visit):
    page, lengths = visit("about:blank", 390), []
    for chapter in BY_NUMBER:
        page.goto(address(chapter))
        expect(page.locator(".picture").first).to_be_in_viewport(ratio=1)
        for picture in page.locator(".picture svg:visible").all():
            assert picture.evaluate(CLASHES) == [], chapter
        if chapter in SHORT_ROUTE:
            settle(page)
            found = page.evaluate(MEASURE)
            edges = [0, *np.ravel(found["pictures"]), found["end"]]
            assert max(np.diff(edges)[::2]) <= 3 * SCREEN, chapter
            assert found["wrapped"] == []
            lengths.append(found["end"] / SCREEN)
    print("screens:", np.round(lengths, 1))
    assert sum(lengths) <= 70


def test_a_result_waits_for_a_choice_which_is_still_there_after_back(visit):
    page = visit(address(1), 390, has_touch=True)
    table, text = (
        page.get_by_text("no limit", exact=True),
        page.get_by_text("Its only mistakes"),
    )
    expect(table).to_be_hidden()
    expect(text).to_be_hidden()
    choice = page.get_by_role("button", name="Above 0.95")
    choice.tap()
    expect(table).to_be_visible()
    page.locator(".route a").last.tap()
    expect(page.locator("article h1")).to_contain_text("CART from scratch")
    page.go_back()
    expect(choice).to_have_attribute("aria-pressed", "true")
    expect(text).to_be_visible()
    expect(page.get_by_text("Height wins")).to_be_hidden()


def test_with_no_script_a_result_and_the_code_can_still_be_opened(visit):
    page = visit(address(1), 390, java_script_enabled=False)
    expect(page.get_by_text("Its only mistakes")).to_be_hidden()
    page.get_by_text("Show the result").first.click()
    expect(page.get_by_text("Its only mistakes")).to_be_visible()
    expect(page.get_by_text("Show the code").first).to_be_visible()


@pytest.mark.parametrize("width", [320, 1280])
def test_one_switch_shows_the_code_and_keeps_the_readers_place(visit, width):
    page = visit(address(6) + "#choosing-alpha", width)
    settle(page)
    folded = page.get_by_text("# Load the tumours")
    expect(folded).to_be_hidden()
    expect(page.locator("details.hide > summary:visible")).to_have_count(0)
    switch = page.get_by_role("switch", name="Code")
    expect(switch).to_be_in_viewport(ratio=1)
    switch.dispatch_event("click")
    expect(folded).to_be_visible()
    expect(page.get_by_text("Now for the tree in the")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_term_shows_its_definition_on_a_tap(visit):
    page = visit(address(6), 320, has_touch=True)
    card = page.locator(".term-definition")
    for name in ["Subtree", "XOR"]:  # one of its own, and one from another chapter
        page.locator(f"a.term[data-term='{name}']").first.tap()
        expect(card).to_contain_text(f"{name}. ")
        expect(card).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        expect(card).to_be_hidden()
    page.locator("a.term[data-term='XOR']").tap()
    card.get_by_role("link").tap()
    expect(page.locator("h3", has_text="XOR")).to_be_in_viewport()
