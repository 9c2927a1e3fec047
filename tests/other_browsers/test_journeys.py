"""A reader's main journeys, in Firefox and in WebKit.

The tests in tests/browser go into every corner, but only in Chromium.
"""

import json
import time
from pathlib import Path

import numpy as np
from selenium.webdriver import Keys

ROOT = Path(__file__).resolve().parents[2]
CHAPTER = "book/01-jungle-party.html"
FIGURE = ".image-reference img"
IS_IN_VIEW = """e => {
    const {top, bottom} = e.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
}"""
# For each formula that a comma or a full stop follows, whether the two share a line
# when the paragraph has room for only the formula.
KEEPS_PUNCTUATION = """() => [...document.querySelectorAll("article p span.math")]
    .filter(formula => formula.checkVisibility())
    .filter(formula => /^[,.]/.test(formula.nextSibling?.data))
    .map(formula => {
        const paragraph = formula.closest("p");
        paragraph.style.width = `${formula.offsetWidth + 1}px`;
        const mark = new Range();
        mark.setStart(formula.nextSibling, 0);
        mark.setEnd(formula.nextSibling, 1);
        const {left} = mark.getBoundingClientRect();
        const isKept = left >= formula.getBoundingClientRect().right - 1;
        paragraph.style.width = "";
        return isKept;
    })"""


def lightness_of(window, selector):
    """Of the pixels that the browser paints for an element, from 0 to 1."""
    window.aim(selector)
    box = window.run(
        """e => {
            const {left, top, right, bottom} = e.getBoundingClientRect();
            return [left, Math.max(top, 0), right, Math.min(bottom, innerHeight)];
        }""",
        window.find(selector),
    )
    return np.asarray(window.screenshot().crop(box).convert("L")) / 255


def test_reading_a_chapter_in_light_and_dark(window, look):
    window.open(CHAPTER)
    assert "A jungle party" in window.text("article h1")
    formula = "div.math mjx-container"
    for theme, paper in [("light", 1), ("dark", 0)]:
        window.find(f"html[data-theme={theme}]")
        window.scroll_to(FIGURE)
        window.until("e => e.complete && e.naturalWidth", window.find(FIGURE))
        for name, selector in [("figure", FIGURE), ("formula", formula)]:
            contrast = abs(lightness_of(window, selector) - paper)
            look(f"{name}-{theme}")
            assert np.median(contrast) < 0.25, f"the {name}'s background"
            assert contrast.max() > 0.6, f"the {name}'s ink"
        if theme == "light":
            window.run("() => scrollTo({top: 0, behavior: 'instant'})")
            look("chapter-light")
            window.click(".theme-switch-button")
    assert window.count("mjx-merror") == 0
    assert set(window.run(KEEPS_PUNCTUATION)) == {True}


def test_a_stepper_goes_forwards_and_back(window, look):
    states = ROOT / "cart_course/chapters/jungle_party/impurity.json"
    steps = json.loads(states.read_bytes())["steps"]
    stepper = "[data-figure=impurity]"
    says, next_ = f"{stepper} [role=status]", f"{stepper} .cart-next"
    window.open(CHAPTER)
    window.find(says, steps[0]["says"])
    for step in steps[1:4]:
        window.click(next_)
        window.find(says, step["says"])
    window.click(f"{stepper} button", "Back")
    window.find(says, steps[2]["says"])
    window.type(Keys.LEFT)
    window.find(says, steps[1]["says"])
    # New shapes fade in, and must end up fully drawn.
    window.until("s => !document.querySelector(s)", f"{stepper} [style*=opacity]")
    look("stepper")


def test_playing_the_game(window, look):
    def cut():
        slider = window.find("[role=slider]")
        return window.run("e => Number(e.getAttribute('aria-valuenow'))", slider)

    window.open("book/index.html")
    first = cut()
    window.drag_right(".handle span", 70)
    assert cut() > first
    window.click(".game button", "Add a cut")
    assert window.count("[role=slider]") == window.count(".tree .question") == 2
    assert window.count(".hungry") == 50 - int(window.text(".counter b"))
    window.scroll_to(".game .board")
    look("game-begun")

    window.click(".game .next", "Let the computer try")
    # The button cannot be pressed while the computer sweeps the map.
    ready = ".game .next:not([aria-disabled=true])"
    while window.text(ready) != "Open the gate":
        window.click(ready)
    window.find(".counter b", "50")
    time.sleep(1)  # or the next click could be the second half of a double click
    window.click(ready, "Open the gate")
    window.find(".verdict", "That is overfitting")
    assert "#game=" in window.text("[data-part=link]")
    window.driver.refresh()
    window.find(".verdict", "That is overfitting")
    window.scroll_to(".game .board")
    look("game-ended")


def test_loading_a_file_into_the_playground(window, look, tmp_path):
    # One question separates the classes, with a wide gap between them.
    rows = [f"{i % 7};{20 + i % 9 + 60 * (i % 2)},5;{'ab'[i % 2]}é" for i in range(80)]
    table = tmp_path / "homes.csv"
    table.write_text("\n".join(["rooms;größe;kind", *rows]), encoding="utf-8")

    window.open("book/playground.html")
    window.find("[data-part=features]", "island")
    window.choose_file("[data-part=file]", table)
    window.find("[data-part=summary]", "homes.csv")
    assert "80 rows" in window.text("[data-part=summary]")
    look("playground-file")

    window.click("[data-part=grow]")
    window.find("[data-part=size]", "2 leaves")
    assert "größe" in window.text("[data-part=tree]")
    assert window.text("[data-part=heldOut]") == "1.000"
    window.scroll_to("[data-part=size]")
    look("playground-tree")

    window.click("[data-part=forest]")  # which runs in workers
    window.find("[data-part=comparison] tbody", "größe")
    look("playground-forest")

    window.find("[data-part=forget][aria-busy=false]")  # so the work is saved
    window.open("index.html")
    window.open("book/playground.html")
    window.find("[data-part=size]", "2 leaves")
    assert "homes.csv" in window.text("[data-part=summary]")


def check(window, form):
    """Press Check, and give the reply once it is a verdict or a notice."""
    window.click(f"{form} .exercise-check")
    reply = f"{form} .exercise-result:not(.is-old) .exercise-reply"
    return window.text(f"{reply}:not([data-tone=plain], :empty)")


def test_answers_are_judged_and_outlast_a_reload(window, look):
    number, code = "form[data-name=gain-by-hand]", "form[data-name=two-bugs]"
    weighted = "sum(s.mean() * cart.gini(y[s]) for s in (x <= t, x > t))"
    window.open(CHAPTER)
    window.click(f"{number} input")
    window.type("0.9")
    assert check(window, number).startswith("Not yet")
    window.click(f"{number} input")
    window.select_all()
    window.type("0.311")
    assert check(window, number).startswith("Correct")
    look("number")

    window.scroll_to(code)
    window.find(f"{code} .cm-content")
    assert check(window, code).startswith("Not")  # the code comes with two bugs
    window.click(f"{code} .cm-content")
    window.select_all()
    # The editor indents the second line, and a backspace takes that indent away.
    window.type(f"def f(x, y, t):{Keys.ENTER}return {weighted}{Keys.ENTER}")
    window.type(f'{Keys.BACKSPACE}check("two-bugs", f)')
    assert check(window, code).startswith("Correct")
    look("code")

    window.reload()
    for form in (number, code):
        window.find(f"{form} .exercise-reply", "Correct")
    assert window.run("e => e.value", window.find(f"{number} input")) == "0.311"
    window.scroll_to(code)
    window.find(f"{code} .cm-content", weighted)
    look("reloaded")


def test_a_search_leads_to_the_sentence(window, look):
    window.open("book/further-reading.html")
    window.click(".search-button__button")
    window.until("() => document.activeElement.matches('dialog[open] input')")
    window.type("ccp_alpha")
    look("search-box")
    window.leave_by(lambda: window.type(Keys.ENTER))
    assert window.text("ul.search mark") == "ccp_alpha"
    look("search-results")

    window.leave_by(lambda: window.click("ul.search a", "The weakest link"))
    window.until(IS_IN_VIEW, window.find("article p", "short for cost-complexity"))
    look("search-found")
