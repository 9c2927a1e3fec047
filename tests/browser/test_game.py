"""The front page's game, played by mouse, finger and keyboard."""

import json
import re

import numpy as np
import pytest
from built import SITE
from operating import drag_right
from playwright.sync_api import expect
from test_pages import overflows, serious_findings

import cart
from cart_course.book import ROOT

STORED = json.loads((ROOT / "tests/stored/game-links-1.json").read_bytes())
PARTIES = """async count => {
    const {party} = await import("/_static/play/game/party.js");
    const {countFed, playOut} = await import("/_static/play/game/computer.js");
    return Array.from({length: count}, (_, i) => {
        const data = party(i + 1);
        const turns = playOut(data);
        const parts = [data.train, data.heldOut];
        const fed = ({plan}) => parts.map(rows => countFed(plan, data, rows));
        return [...fed(turns[3]), ...fed(turns.at(-1))];
    });
}"""
GUESTS = """async number => {
    const {party} = await import("/_static/play/game/party.js");
    const {features, target} = party(number);
    return [...features.map(feature => feature.x), target.y];
}"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def fed(page):
    return int(page.locator(".counter b").inner_text())


def cuts(page):
    return [s.get_attribute("aria-valuenow") for s in page.get_by_role("slider").all()]


def play_to_the_end(page):
    press(page, "Let the computer try")
    while page.locator(".next").inner_text() != "Open the gate":
        press(page, "Keep cutting")
    assert fed(page) == 50
    press(page, "Open the gate")


def test_the_overgrown_tree_typically_does_worse_and_the_first_party_is_typical(
    visit, site
):
    page = visit(f"{site}/_static/play/layout.js")
    small_known, small_new, big_known, big_new = np.array(page.evaluate(PARTIES, 999)).T
    gap = small_new - big_new
    assert (big_known == 50).all() and (small_known < 50).all()
    assert np.mean(gap > 0) > 0.9
    assert np.quantile(gap, 0.25) <= gap[0] <= np.quantile(gap, 0.75)

    *X, y = np.array(page.evaluate(GUESTS, 1))
    X = np.transpose(X)
    overgrown = cart.TreeClassifier().fit(X[:50], y[:50])
    assert np.sum(overgrown.predict(X[50:]) == y[50:]) == big_new[0]


@pytest.mark.parametrize(("by", "width"), [("mouse", 1280), ("touch", 320)])
def test_a_whole_game(visit, site, by, width):
    page = visit(f"{site}/book/index.html", width, has_touch=by == "touch")
    height, _, species = np.array(page.evaluate(GUESTS, 1))[:, :50]
    first = cuts(page)
    drag_right(page.locator(".handle span"), 70, by)
    [threshold] = map(float, cuts(page))
    sides = [species[height <= 10 * threshold], species[height > 10 * threshold]]
    assert threshold > 5.3 and fed(page) == sum(np.bincount(s).max() for s in sides)
    press(page, "Undo")
    assert cuts(page) == first

    region = page.get_by_role("button", name="Cut the region").last
    region.tap() if by == "touch" else region.click()
    press(page, "Turn it")
    press(page, "Add a cut")
    assert len(cuts(page)) == 3 == page.locator(".tree .question").count()
    expect(page.get_by_role("button", name="Add a cut")).to_be_disabled()
    assert page.locator(".hungry").count() == 50 - (mine := fed(page))

    play_to_the_end(page)
    expect(page.locator(".result")).to_contain_text("That is overfitting")
    page.get_by_role("radio", name="You").check()
    link = page.locator("[data-part=link]").inner_text()
    assert link.endswith(f".{mine}.{fed(page)}")
    assert [*overflows(page), *serious_findings(page)] == []

    page.get_by_role("link", name="chapter 1").click()
    expect(page.locator("article h1")).to_contain_text("A jungle party")
    page.go_back()
    expect(page.locator("[data-part=link]")).to_have_text(link)
    page.goto(link)
    expect(page.locator(".prompt")).to_contain_text(f"Someone fed {mine} of these")
    assert page.faults == []


def test_by_keyboard_from_a_file_in_dark_mode(visit):
    address = (SITE / "book/index.html").as_uri()
    page = visit(address, color_scheme="dark", reduced_motion="no-preference")
    page.get_by_role("slider").focus()
    for key in ["ArrowRight"] * 35 + ["ArrowLeft"] * 20 + ["Tab", "Enter", "ArrowUp"]:
        page.keyboard.press(key)
    assert len(cuts(page)) == 2 and 5 < float(cuts(page)[0]) < 6
    expect(page.get_by_role("slider").last).to_be_focused()
    assert list(serious_findings(page)) == []
    press(page, "Let the computer try")
    expect(page.locator(".trial")).to_be_attached()  # it sweeps, as motion is allowed


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["link"])
def test_a_stored_link_opens_whole(visit, site, stored):
    page = visit(f"{site}/index.html{stored['link']}")
    expect(page.locator(".prompt")).to_contain_text(
        "{} of these, and {} of".format(*stored["fed"])
    )
    assert page.locator(".tree").get_attribute("aria-label") == stored["tree"]
    press(page, "Try to beat it")
    play_to_the_end(page)
    expect(page.get_by_role("radio", name="Shared")).to_be_visible()


def test_the_computer_can_be_beaten(visit, site):
    known, new, _, _ = visit(f"{site}/_static/play/layout.js").evaluate(PARTIES, 1)[0]
    assert STORED[0]["link"].startswith("#game=1.1.")
    assert STORED[0]["fed"][0] > known and STORED[0]["fed"][1] > new


def test_a_damaged_link_starts_a_fresh_game(visit, site):
    page = visit(f"{site}/book/index.html")
    good = STORED[0]["link"]
    boastful = re.sub(r"\d+$", "200", good)
    for bad in [
        good[:-4],
        boastful,
        "#game=2.1.h55xx.1.1",
        "#game=<img src=x>",
        "#game=1.1.h99xx.17.67",
    ]:
        page.goto(f"{site}/book/index.html{good}")
        expect(page.locator(".prompt")).to_contain_text("Someone fed")
        page.goto(f"{site}/book/index.html{bad}")
        expect(page.locator(".prompt")).to_contain_text("damaged")
    assert len(cuts(page)) == 1 and page.faults == []


def test_with_no_script_there_is_a_picture(visit, site):
    page = visit(f"{site}/book/index.html", 390, java_script_enabled=False)
    expect(page.locator(".game img")).to_be_visible()
    expect(page.locator(".game .board")).to_be_hidden()
