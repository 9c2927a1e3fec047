"""The front page's game, played by mouse, finger and keyboard."""

import json
import re
from itertools import chain

import numpy as np
import pytest
from built import SITE
from operating import drag_right
from playing import press_twice
from playwright.sync_api import expect
from test_pages import overflows, serious_findings

import cart
from cart_course.book import ROOT

STORED = json.loads((ROOT / "tests/stored/game-links-1.json").read_bytes())
KEPT = json.loads((ROOT / "tests/stored/game-progress-1.json").read_bytes())
FRIEND = STORED[0]["link"]
SCREENS = [(375, 553), (320, 553), (390, 844), (667, 331), (1280, 625)]
# The presses that lead to each stage of a friend's game.
STAGES = {
    "shared": [],
    "cut": ["Try to beat it", "Add a cut", "Add a cut"],
    "grow": ["Let the computer try"],
    "gate": [*["Keep cutting"] * 4, "Open the gate"],
}
PRESS = """name => [...document.querySelectorAll(".game button")]
    .find(button => button.innerText === name && button.checkVisibility())?.click()"""
ALL_THAT_SHOWS = """() => {
    document.activeElement.blur();  // since a cut that has the focus names its keys
    const game = document.querySelector(".game");
    const drawn = game.querySelectorAll(".cut, .chosen, .hungry, :checked");
    const refused = game.querySelectorAll("[aria-disabled=true]");
    const visible = [...drawn, ...refused].filter(e => e.checkVisibility());
    return [game.innerText, ...visible.map(e => e.outerHTML)];
}"""
# Those of the story, its buttons and the map that the header or an edge cuts off.
OUT_OF_VIEW = """() => {
    const header = document.querySelector(".bd-header-article").getBoundingClientRect();
    const parts = document.querySelectorAll(".prompt, .verdict, .controls, .map");
    return [...parts].filter(part => {
        const {top, bottom, height} = part.getBoundingClientRect();
        return height && (top < header.bottom - 1 || bottom > innerHeight + 1);
    }).map(part => part.className);
}"""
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


def questions(page):
    return page.locator(".tree .question + text").all_text_contents()


def play(page, *names):
    """Press those that are offered, without the scrolling that Playwright adds."""
    for name in names:
        page.evaluate(PRESS, name)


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
    expect(page.locator(".verdict")).to_contain_text("That is overfitting")
    page.get_by_role("radio", name="You").check()
    link = page.locator("[data-part=link]").inner_text()
    assert link.endswith(f".{mine}.{fed(page)}")
    assert [*overflows(page), *serious_findings(page)] == []

    page.get_by_role("link", name="chapter 1").click()
    expect(page.locator("article h1")).to_contain_text("A jungle party")
    page.go_back()
    page.reload()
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
    expect(page.get_by_role("radio", name="Friend")).to_be_visible()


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


@pytest.mark.parametrize(
    ("by", "width", "link"), [("mouse", 1280, ""), ("touch", 375, FRIEND)]
)
def test_a_double_press_is_one_press(visit, site, by, width, link):
    page = visit(f"{site}/book/index.html{link}", width, has_touch=by == "touch")

    def twice(name):
        press_twice(page.get_by_role("button", name=name).last, by)

    if link:
        twice("Try to beat it")
    first = questions(page)
    twice("Cut the region")
    assert len(second := questions(page)) == 2
    assert "1 cut left" in page.locator(".prompt").inner_text()
    twice("Turn it")
    assert second[1].startswith("height") and questions(page)[1].startswith("weight")
    twice("Undo")
    assert questions(page) == second
    twice("Undo")
    assert questions(page) == first
    twice("Add a cut")
    assert len(mine := questions(page)) == 2
    twice("Let the computer try")
    twice("Try again")
    assert questions(page) == mine
    twice("Let the computer try")
    for n_cuts in [9, 15, 21, 24]:
        twice("Keep cutting")
        expect(page.locator(".prompt")).to_contain_text(f"{n_cuts} cuts")
    twice("Open the gate")
    press_twice(page.locator(".result label", has_text="Computer"), by)
    assert "shows the computer's small tree" in page.locator(".prompt").inner_text()
    twice("Another party")
    assert page.url.endswith("#party=2") and len(cuts(page)) == 1
    page.go_back()
    expect(page.get_by_role("radio", name="Computer")).to_be_checked()
    assert page.faults == []


def test_a_trembling_tap_beside_a_cut_does_not_move_it(visit, site):
    page = visit(f"{site}/book/index.html")
    first, box = cuts(page), page.get_by_role("slider").bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + 15, box["y"] + 50)
    page.mouse.up()
    assert cuts(page) == first
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_reloading_and_going_back_lose_nothing_at_any_stage(visit, site):
    page = visit(f"{site}/book/index.html{FRIEND}")
    for stage, names in STAGES.items():
        play(page, *names)
        assert page.locator(".game").get_attribute("data-stage") == stage
        before = page.evaluate(ALL_THAT_SHOWS)
        page.goto(f"{site}/_static/play/layout.js")
        page.go_back()
        page.reload()
        assert page.evaluate(ALL_THAT_SHOWS) == before

    page.goto(f"{site}/book/index.html#three-routes")
    page.get_by_role("radio", name="Computer").check()
    before = page.evaluate(ALL_THAT_SHOWS)
    page.reload()
    play(page, "Another party", "Add a cut")
    page.go_back()
    expect(page.get_by_role("radio", name="Computer")).to_be_checked()
    assert page.evaluate(ALL_THAT_SHOWS) == before
    page.go_forward()
    expect(page.get_by_role("slider")).to_have_count(2)
    assert page.faults == []


def test_the_computer_goes_on_after_a_reload_or_another_link(visit, site):
    page = visit(f"{site}/book/index.html", reduced_motion="no-preference")
    press(page, "Let the computer try")
    page.reload()
    expect(page.locator(".trial")).to_be_attached()
    page.goto(f"{site}/book/index.html{FRIEND}")
    expect(page.get_by_role("button", name="Try to beat it")).to_be_enabled()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.locator(".trial").count() == 0
    page.emulate_media(reduced_motion="reduce")
    page.go_back()
    expect(page.locator(".prompt")).to_contain_text("The computer wins, 37 to 21")


def test_by_keyboard_every_cut_is_chosen_moved_and_turned(visit, site):
    page = visit(f"{site}/book/index.html")
    for _ in range(2):
        page.get_by_role("button", name="Add a cut").press("Enter")
    for key in ["Arrow keys", "Enter", "Space"]:
        assert key in page.locator(".prompt").inner_text()

    def changed_by(*keys):
        before = questions(page)
        for key in keys:
            page.keyboard.press(key)
        pairs = zip(before, questions(page), strict=True)
        return [i for i, (old, new) in enumerate(pairs) if old != new]

    chosen = []
    for _ in range(3):
        chosen += changed_by("Space", "ArrowRight")
        assert changed_by("Enter") == chosen[-1:]
        assert changed_by("Tab", "Tab", "Tab", "Enter") == chosen[-1:]  # Undo
        assert changed_by("Shift+Tab", "Enter") == chosen[-1:]  # Turn it
        changed_by("Tab", "Enter", "Shift+Tab", "Shift+Tab", "Shift+Tab")
    assert sorted(chosen) == [0, 1, 2]

    page.get_by_role("button", name="Let the computer try").focus()
    for _ in range(9):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator(".prompt")).to_contain_text("why stop at three cuts")


def test_the_story_and_its_buttons_are_in_view_together(visit, site):
    page = visit(f"{site}/book/index.html")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("sessionStorage.clear(); scrollTo({top: 0, behavior: 'instant'})")
        page.goto(f"{site}/book/index.html{FRIEND}")
        page.wait_for_selector("[data-stage=shared]")
        assert page.evaluate(OUT_OF_VIEW) == [], (width, height)
        for name in chain(*STAGES.values()):
            play(page, name)
            assert page.evaluate(OUT_OF_VIEW) == [], (width, height, name)
        assert page.locator(".verdict").is_visible()
        play(page, "Another party")


def test_kept_games_open_and_a_friends_says_who_won(visit, site):
    page = visit(f"{site}/book/index.html#party=2")
    for kept in KEPT:
        page.evaluate("({key, text}) => sessionStorage.setItem(key, text)", kept)
        page.goto(f"{site}/book/index.html{kept['link']}")
        expect(page.locator(".prompt")).to_contain_text(kept["says"])
        column = page.locator(".result td:last-child span:visible")
        assert [*map(int, column.all_inner_texts())] == kept["table"]

    for i, count in enumerate(KEPT[-1]["table"]):
        page.get_by_role("radio").nth(i).check()
        assert fed(page) == count == 200 - page.locator(".hungry").count()


def test_the_verdict_says_which_tree_did_better(light_page):
    def verdict(overgrown):
        script = "async fed => (await import('./game/words.js')).verdict(fed)"
        fed = {"you": 150, "computer": 150, "overgrown": overgrown}
        return light_page.evaluate(script, fed)

    assert "feeds 3 fewer than" in verdict(147) and "overfitting" in verdict(147)
    assert "feeds as many as" in verdict(150)
    assert "feeds 3 more than" in verdict(153) and "overfitting" not in verdict(153)
