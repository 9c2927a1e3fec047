"""The one stepper, with each idea's steps."""

import io
import json

import numpy as np
import pytest
from built import SITE, STEPPERS
from operating import PHONE
from PIL import Image
from playwright.sync_api import expect
from sums import sums_in, wrong_sums

from cart_course.drawing.scene import SPECIES, drawing_of
from cart_course.notebook.explore import STATES

# Each text that leaves its drawing, or runs into another.
CLASHES = """svg => {
    const frame = svg.getBoundingClientRect(), found = [];
    const texts = [...svg.querySelectorAll("text")];
    texts.forEach((text, i) => {
        const a = text.getBoundingClientRect();
        const overlaps = texts.slice(i + 1).some((other) => {
            const b = other.getBoundingClientRect();
            return Math.min(a.right, b.right) > Math.max(a.left, b.left)
                && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 3;
        });
        if (overlaps || a.left < frame.left - 1 || a.right > frame.right + 1) {
            found.push(text.textContent);
        }
    });
    return found;
}"""


@pytest.mark.parametrize("name", STEPPERS)
def test_on_a_phone_it_fits_and_goes_forwards_and_back(visit, name):
    page = visit((SITE / f"{STEPPERS[name]}.html").as_uri(), 390, has_touch=True)
    page.eval_on_selector_all(".result", "all => all.forEach(d => d.open = true)")
    root = page.locator(f"[data-figure={name}]")
    says, stage = root.get_by_role("status"), root.locator(".cart-panels svg")
    back, next_ = (root.get_by_role("button", name=n) for n in ("Back", "Next"))
    steps, seen, step = (
        json.loads(STATES[name].read_bytes())["steps"],
        [],
        0,
    )
    expect(back).to_be_disabled()
    while step is not None:
        assert says.text_content() == steps[step]["says"]
        assert root.bounding_box()["height"] <= PHONE["height"] - 60
        assert stage.evaluate(CLASHES) == []
        seen.append(steps[step]["says"])
        if (step := steps[step]["next"]) is not None:
            next_.tap()
    expect(next_).to_be_disabled()
    back.tap()
    back.press("ArrowLeft")
    assert says.text_content() == seen[-3]

    page.emulate_media(media="print")
    expect(stage).to_be_hidden()
    expect(root.locator(".cart-strip li:visible")).to_contain_text(seen)
    assert page.faults == []


def test_features_can_be_revealed_in_any_order(figure):
    shown = figure("shapley")
    for name, worth in [("dry", 30), ("old", 40), ("rich", 60)]:
        shown.press(name)
        assert f"{name} takes" in shown.says() and f"to {worth}." in shown.says()
        expect(shown.root.get_by_role("button", name=name)).to_be_disabled()
    shown.press("Next")
    shown.press("Next")
    assert "old 13, rich 13, dry 7" in shown.says()
    for _ in range(3):
        shown.press("Back")
    assert "second, old" in shown.says()


def filled_orders(shown):
    """The orders that have numbers beside them in the table."""
    texts = shown.root.locator(".cart-panels text").evaluate_all(
        "all => all.map(text => [text.getAttribute('y'), text.textContent])"
    )
    filled = {y for y, text in texts if text.isdecimal()}
    return [text for y, text in texts if y in filled and "," in text]


def test_another_order_can_be_started_and_the_table_keeps_both(figure):
    shown = figure("shapley")
    opening = shown.says()
    for name in ["dry", "old", "rich", "New order"]:
        shown.press(name)
    assert shown.says() == opening and filled_orders(shown) == ["dry, old, rich"]
    for name in ["rich", "dry", "old"]:
        shown.press(name)
    both = ["rich, dry, old", "dry, old, rich"]
    assert filled_orders(shown) == both and "Step 4 of 6" in shown.root.inner_text()

    before = shown.says()
    shown.page.goto("about:blank")
    shown.page.go_back()
    expect(shown.root.get_by_role("status")).to_have_text(before)
    assert filled_orders(shown) == both


def test_a_double_click_loses_no_choice_and_selects_nothing(figure):
    shown = figure("shapley")

    def double_click(words):
        shown.root.locator(".cart-controls").get_by_text(words).dblclick(force=True)
        assert shown.page.evaluate("getSelection().toString()") == ""
        return shown.says()

    assert "first, dry" in double_click("dry")
    assert "second, rich" in double_click("rich")
    assert "last, old" in (chosen := double_click("old"))
    assert "first, dry" in double_click("Back")
    assert double_click("Next") == chosen
    assert "Shapley value" in (ending := double_click("Next"))
    for words in ["Next", "old", "Step 6", "Reveal"]:
        assert double_click(words) == ending
    expect(shown.root.locator(".cart-controls")).to_have_css(
        "touch-action", "manipulation"
    )


def test_the_keys_for_the_browsers_back_do_not_also_take_a_step(figure):
    shown = figure("links")
    shown.press("Next")
    before, next_ = shown.says(), shown.root.locator(".cart-next")
    for held in ["altKey", "metaKey"]:
        next_.dispatch_event("keydown", {"key": "ArrowLeft", held: True})
        assert shown.says() == before
    next_.dispatch_event("keydown", {"key": "ArrowLeft"})
    assert shown.says() != before


# What a figure says and draws at each position of its first slider.
EVERY_POSITION = f"""root => {{
    const slider = root.querySelector("[type=range]"), found = [];
    for (let position = 0; position <= slider.max; position++) {{
        slider.value = position;
        slider.dispatchEvent(new Event("input"));
        const clashes = [...root.querySelectorAll("svg")].flatMap({CLASHES});
        found.push([root.querySelector("[role=status]").textContent, clashes]);
    }}
    return found;
}}"""


def test_the_sliders_sums_add_up_and_their_labels_do_not_clash(figures):
    with_sums = set()
    for shown in figures(by="touch"):
        for says, clashes in shown.root.evaluate(EVERY_POSITION):
            assert wrong_sums(says) == [] and clashes == [], (shown.name, says)
            if sums_in(says):
                with_sums.add(shown.name)
    assert with_sums >= {"threshold", "cutoff", "background"}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_shapes_glide_unless_the_reader_asks_for_less_motion(figure, motion):
    shown = figure("impurity")
    shown.page.emulate_media(reduced_motion=motion)
    first_guest = shown.root.locator(".cart-panels [data-guest]").first
    before = first_guest.get_attribute("transform")
    just_after = shown.root.evaluate("""root => {
        root.querySelector(".cart-next").click();
        const guest = root.querySelector(".cart-panels [data-guest]");
        return guest.transform.baseVal[0].matrix.e;
    }""")
    shown.page.emulate_media(reduced_motion="no-preference")
    assert before.startswith("translate(26 ")
    assert just_after == pytest.approx(20 if motion == "reduce" else 26, abs=0.5)
    expect(first_guest).to_have_attribute("transform", before.replace("(26", "(20"))


def test_the_guests_differ_when_small_and_grey_on_a_light_or_a_dark_page(visit):
    page = visit("about:blank")
    for background in ["white", "#14181e"]:
        greys = []
        for drawing in ["", *map(drawing_of, SPECIES)]:
            look = (
                f'width="20" viewBox="-20 -20 40 40" style="background: {background}"'
            )
            page.set_content(f"<svg {look}>{drawing}</svg>")
            photo = Image.open(io.BytesIO(page.locator("svg").screenshot()))
            greys.append(np.array(photo.convert("L"), int))
        for i, one in enumerate(greys):
            assert all(np.mean(abs(one - other) > 40) > 0.25 for other in greys[:i])
