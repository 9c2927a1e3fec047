"""Search, dark mode, printing, downloads and phones, with the site opened as files."""

import io
import json
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from built import PAGES, SITE
from helpers import prose_of
from matplotlib.colors import rgb_to_hsv, to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread
from playwright.sync_api import expect

from cart import plot
from cart.plot._style import COLOURS
from cart_course.book import ROOT, cells
from cart_course.site.search import parse_words, text_of

FILES = SITE.as_uri()
PARTY = f"{FILES}/book/01-jungle-party.html"
CHAPTERS = [name for name in PAGES if re.match(r"book/(?!00)\d", name)]


@cache
def html(name):
    return (SITE / name).read_text(encoding="utf-8")


@cache
def sections():
    return json.loads(re.search(r"\[.*\]", html("search-sections.js"))[0])


def search(page, query):
    """Each result's address, without the text to scroll to, and its sentence."""
    with page.expect_navigation():
        page.locator("article input").fill(query)
        page.keyboard.press("Enter")
    return page.eval_on_selector_all(
        "ul.search li",
        """all => all.map(li => [
            li.querySelector("a").getAttribute("href").split(":~:")[0],
            li.querySelector(".search-sentence").textContent])""",
    )


def test_the_search_index_links_to_sections_of_every_page():
    links = [section["url"].split(".html#") for section in sections()]
    assert {name for name, _ in links} == set(PAGES)
    assert [(n, at) for n, at in links if f'id="{at}"' not in html(f"{n}.html")] == []


def test_the_search_index_holds_only_prose():
    sentences = [text for section in sections() for text in section["sentences"]]
    assert len(sentences) > 2000
    not_prose = (
        r"(?<!\w)\\|\^|assert |>>>|plt\."
        r"|Show the code|Check yourself|Wrong\.|stuck, see"
    )
    assert [text for text in sentences if re.search(not_prose, text)] == []
    assert [text for text in sentences if not re.search("[.?!:…][”)]?$", text)] == []
    assert max(map(len, sentences)) < 400


@pytest.mark.parametrize("name", [n for n in PAGES if re.match(r"book/sol.*/\d", n)])
def test_each_solution_links_back_and_is_not_searched(name):
    chapter = Path(name).name
    hinted = re.findall(
        rf'"solutions/{chapter}.html#(.+?)"', html(f"book/{chapter}.html")
    )
    back = re.findall(rf'"../{chapter}.html#(.+?)">Back to the', html(f"{name}.html"))
    assert hinted and sorted(back) == sorted(hinted)
    searched = [s["heading"] for s in sections() if s["url"].startswith(name)]
    assert searched == [f"Solutions to chapter {int(chapter[:2])}"]


@cache
def article(name):
    page = html(f"{name}.html")
    return parse_words(page[page.index("<article") : page.rindex("</article>")])


@pytest.mark.parametrize("name", CHAPTERS)
def test_search_shows_no_result_and_no_answer(name):
    secrets = article(name).select(".result p, .quiz p, .hint-step p, .answer-key p")
    hidden = " ".join(map(text_of, secrets))
    whole = text_of(article(name))
    ours = [section for section in sections() if section["url"].startswith(name)]
    shown = [sentence for section in ours for sentence in section["sentences"]]
    assert shown and article(name).select(".result p")
    assert [text for text in shown if 0 < hidden.count(text) >= whole.count(text)] == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_number_that_settles_a_prediction_is_not_just_beneath_it(name):
    for result in article(name).select(".result"):
        verdict = text_of(result.find("p", recursive=False)).split(". ")[0]
        numbers = re.findall(r"\d\.\d\d+", verdict)
        beneath = result.find_next_siblings(limit=5)
        words = re.findall(r"\d+\.\d+", " ".join(map(text_of, beneath)))
        assert set(numbers).isdisjoint(words), verdict


@pytest.mark.parametrize(
    ("chapter", "term", "sense"),
    [
        ("04-making-it-fast", "Depth", "node's depth"),
        ("03-regression-trees", "Impurity", "targets"),
        ("12-project", "Target", "class"),
        ("12-project", "Data leakage", "relatives"),
        ("15-how-sure", "Confidence interval", "fixed quantity"),
    ],
)
def test_a_card_has_the_sense_of_its_paragraph(chapter, term, sense):
    link = article(f"book/{chapter}").find("a", attrs={"data-term": term})
    assert sense in link["data-definition"]


def test_tab_or_escape_closes_a_card(visit):
    page = visit(f"{FILES}/book/06-pruning.html")
    card, term = page.locator(".term-definition"), page.locator("a.term").first
    for key in ["Tab", "Shift+Tab", "Escape"]:
        term.press("Enter")
        expect(card).to_be_visible()
        page.keyboard.press(key)
        expect(card).to_be_hidden()
    expect(term).to_be_focused()


def test_only_a_chapter_links_to_slides_and_they_are_its_own():
    link = re.compile(r'href="([^"]+)"[^>]*btn-download-slides-button')
    found = {name: link.findall(html(f"{name}.html")) for name in PAGES}
    decks = {name: [f"../slides/{Path(name).name}.pptx"] for name in CHAPTERS}
    assert {name: links for name, links in found.items() if links} == decks
    assert all((SITE / "book" / deck).exists() for [deck] in decks.values())


def test_a_word_in_another_sense_is_not_linked_to_the_glossary():
    chapter = html("book/10-messy-tables.html")
    assert "bill depth" in chapter
    assert re.findall(r'(\w+) <a class="term"[^>]*>depth<', chapter) == ["own"]


def test_search_puts_the_glossary_and_the_explanation_first(visit):
    page = visit(f"{FILES}/search.html")
    for query, entry, explanation in [
        ("out-of-bag", "out-of-bag", "07-forests.html#the-bootstrap"),
        ("ccp_alpha", "complexity-parameter", "06-pruning.html#the-weakest-link"),
        ("What is Gini?", "gini-impurity", "01-jungle-party.html#gini-impurity"),
        ("regularization", "regularisation", "#side-road-other-ways-to-stop-early"),
        ("confoun", "confounder", "08-importance.html#none-of-this-is-cause"),
    ]:
        links = [link for link, _ in search(page, query)]
        assert f"book/glossary.html#{entry}" in links[:2], query
        assert any(link.endswith(explanation) for link in links[:4]), query
    for query, entry, explanation in [
        ("SHAP", "shapley-value", "14-explaining"),
        ("uncertainty", "prediction-interval", "15-how-sure"),
        ("confidence interval", "confidence-interval", "12-project"),
        ("missing data", "missing-value", "10-messy-tables"),
    ]:
        first, second, *_ = dict(search(page, query))
        assert first == f"book/glossary.html#{entry}", query
        assert second.startswith(f"book/{explanation}.html#"), query
    assert "book/04-making-it-fast.html#scan" in dict(search(page, "np.cumsum"))

    search(page, "<b>zzz</b>")
    expect(page.get_by_role("status")).to_contain_text("Nothing matches “<b>zzz</b>”")
    assert page.faults == []


def test_a_search_on_a_phone_leads_to_the_sentence_and_back(visit):
    page = visit(f"{FILES}/book/further-reading.html", 390, has_touch=True)
    page.locator(".search-button__button:visible").last.tap()
    box = page.locator("dialog[open] input").bounding_box()
    magnifier = page.locator("dialog[open] .fa-magnifying-glass").bounding_box()
    assert magnifier["x"] + magnifier["width"] <= box["x"]

    with page.expect_navigation():
        page.keyboard.type("ccp_alpha\n")
    result = page.locator("ul.search li", has_text="The weakest link")
    expect(result.locator("mark")).to_have_text("ccp_alpha")
    with page.expect_navigation():
        result.get_by_role("link").tap()
    expect(page.locator("p", has_text="short for cost-complexity")).to_be_in_viewport()
    page.go_back()
    expect(result).to_be_visible()
    assert page.faults == []


def luminance(colour):
    """As WCAG defines it for contrast."""
    linear = np.where(
        colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4
    )
    return linear @ [0.2126, 0.7152, 0.0722]


def colour_of_a_dot():
    """The colour that a dot plot's translucent dots have on white."""
    ax = plot.spread({"scores": [0, 1]}, "score", ax=Figure().subplots())
    dots = next(line for line in ax.lines if line.get_marker() == "o")
    return to_hex(1 - dots.get_alpha() * (1 - np.array(to_rgb(dots.get_color()))))


def test_a_dark_figure_matches_the_page_and_keeps_its_colours(visit):
    page = visit(PARTY, color_scheme="dark")
    figure = page.locator(".image-reference img").first
    stripes = ["white", "black", colour_of_a_dot(), *COLOURS[:5]]
    figure.evaluate(
        """(image, stripes) => {
            const canvas = new OffscreenCanvas(image.width, image.height);
            const pen = canvas.getContext("2d");
            stripes.forEach((colour, i) => {
                pen.fillStyle = colour;
                pen.fillRect(40 * i, 0, 40, image.height);
            });
            return canvas.convertToBlob().then((blob) => {
                image.src = URL.createObjectURL(blob);
                return image.decode();
            });
        }""",
        stripes,
    )
    pixels = imread(io.BytesIO(figure.screenshot()))[100, :, :3]
    white, black, dot, *colours = pixels[20::40][: len(stripes)]
    assert pixels[2].max() < 0.1 and white.max() < 0.1 and black.min() > 0.8
    shown, drawn = rgb_to_hsv(colours), rgb_to_hsv([to_rgb(c) for c in COLOURS[:5]])
    assert np.allclose(shown[:, 0], drawn[:, 0], atol=0.02)  # the hues
    assert shown[:, 2].min() > 0.55
    contrasts = (luminance(np.array([dot, *colours])) + 0.05) / (
        luminance(white) + 0.05
    )
    assert contrasts.min() >= 3


def test_a_dot_plots_dots_stand_out_on_a_light_page():
    assert 1.05 / (luminance(np.array(to_rgb(colour_of_a_dot()))) + 0.05) >= 3


def test_a_dark_page_prints_light_with_its_number_and_a_key(visit):
    page = visit(f"{FILES}/book/06-pruning.html", 720)
    page.locator(".theme-switch-button:visible").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.evaluate("""addEventListener("beforeprint", () => {
        window.printedTheme = document.documentElement.dataset.theme;
    })""")
    page.pdf(page_ranges="1")
    assert page.evaluate("printedTheme") == "light"
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.locator(".quiz summary").first.click()
    expect(page.locator(".answer-key")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("h1:visible")).to_have_text("6. Pruning")
    expect(page.locator(".answer-key")).to_be_visible()
    expect(page.locator(".quiz details p:visible")).to_have_count(0)


@pytest.mark.parametrize("name", [name for name in PAGES if re.match(r"book/\d", name)])
def test_the_key_has_the_letter_of_each_right_option(name):
    questions = prose_of(cells(ROOT / f"{name}.ipynb")).split('<div class="quiz">')[1:]
    options = [re.findall(r'<details class="(right|wrong)">', q) for q in questions]
    key = html(f"{name}.html").partition('class="answer-key"')[2]
    assert re.findall(r"<li><p><strong>\((\w)\)</strong> \S", key) == [
        "abcde"[kinds.index("right")] for kinds in options
    ]


def test_with_no_script_code_wraps_and_has_the_light_theme(visit):
    options = {"java_script_enabled": False, "color_scheme": "dark"}
    page = visit(f"{FILES}/book/02-from-scratch.html", 390, **options)
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    cut_off = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).length"
    assert page.eval_on_selector_all("article pre", cut_off) == 0

    line = page.locator(
        ".code-line:visible", has_text="left = grow(X[yes], y[yes], impurity"
    ).first
    corners = line.evaluate("""line => [...line.children].map(word => {
        const {left, top} = word.getClientRects()[0];
        return [top, left];
    })""")
    (top, start), *others = corners
    wrapped = [left for down, left in others if down > top + 5]
    assert wrapped and min(wrapped) > start


def test_wrapping_leaves_the_code_as_it_was_written(visit):
    page = visit(f"{FILES}/book/00-start-here.html", 390)
    shown = page.locator(".cell_input pre:visible").all_inner_texts()
    written = [cell.source for cell in cells(ROOT / "book/00-start-here.ipynb")]
    assert shown and {code.rstrip() for code in shown} <= set(written)


def test_contents_close_and_a_figure_enlarges_on_a_phone(visit):
    page = visit(PARTY, 390, has_touch=True)
    dialog = page.locator("dialog[open]")
    page.locator(".secondary-toggle").tap()
    dialog.get_by_role("link", name="Gini impurity").tap()
    expect(dialog).to_have_count(0)
    expect(page.locator("#gini-impurity > h2")).to_be_in_viewport()

    figure = page.get_by_role("link", name="The Gini tree of depth three")
    for enlarge, close in [
        (lambda: figure.press("Enter"), lambda: page.keyboard.press("Escape")),
        (figure.tap, page.go_back),
        (figure.tap, dialog.get_by_role("button", name="Close").tap),
    ]:
        enlarge()
        assert dialog.locator("img").bounding_box()["width"] > 700
        close()
        expect(dialog).to_have_count(0)
        page.wait_for_function("!history.state")
        expect(figure).to_be_in_viewport()
        expect(figure).to_be_focused()
    assert page.faults == []
