"""What must be true of every page, and of the site's own controls."""

import re
from functools import cache
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from built import ADDRESS, AXE, NOTEBOOKS, PAGES, SITE
from playwright.sync_api import expect

from cart_course.addresses import LOCAL
from cart_course.book import BY_NUMBER, ROOT, cells

MOST_BYTES = 4_500_000
is_unasked = re.compile("/python/|/searchindex.js").search


def settle(page):
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
    page.wait_for_load_state("networkidle")


@cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]+)"', path.read_text(encoding="utf-8")))


def broken_links(page, site):
    links = page.eval_on_selector_all(
        "a[href], link[href]", "all => all.map(a => a.href)"
    )
    for link in {link for link in links if link.startswith(site)}:
        parts = urlsplit(link)
        path = SITE / unquote(parts.path[1:])
        if not path.is_file() or parts.fragment and parts.fragment not in anchors(path):
            yield f"broken link: {link}"


# Judging contrast is slow, and most lines of code repeat the colours of earlier ones.
DROP_REPEATED_LINES = """lines => {
    const seen = new Set();
    for (const line of lines) {
        const nBefore = seen.size;
        const kind = line.closest(".cell_output") ? "output" : "input";
        for (const token of line.children) seen.add(`${kind} ${token.className}`);
        if (seen.size === nBefore) line.remove();
    }
}"""


# axe's time grows with the rules times the elements. So these are set aside: a
# drawing's bare shapes, the inside of a formula, the strips that show only on paper,
# the later rows of a plain table, and the rules whose findings are never serious.
RUN_AXE = """async () => {
    const shapes = "article svg :is(path, circle, ellipse, rect, line, polyline):empty";
    const hasMeaning = name => /^(role|aria-.*|tabindex|id)$/.test(name);
    const bare = [...document.querySelectorAll(shapes)]
        .filter(shape => !shape.getAttributeNames().some(hasMeaning));
    const strips = [...document.querySelectorAll(".cart-strip")]
        .filter(strip => !strip.checkVisibility());
    const styled = "[class], [style]";
    const others = document.querySelectorAll(`mjx-math > *, mjx-assistive-mml math > *,
        .dataframe tbody tr:nth-child(n+4):not(${styled}, :has(${styled}))`);
    const setAside = [...bare, ...strips, ...others].map(part => [part, new Comment()]);
    for (const [part, mark] of setAside) part.replaceWith(mark);

    const mild = axe._audit.rules.filter(r => ["minor", "moderate"].includes(r.impact));
    const rules = Object.fromEntries(mild.map(rule => [rule.id, {enabled: false}]));
    const options = {rules, resultTypes: ["violations"]};
    const {violations} = await axe.run("article.bd-article", options);

    for (const [part, mark] of setAside) mark.replaceWith(part);
    return violations;
}"""


def serious_findings(page):
    page.eval_on_selector_all("pre .code-line", DROP_REPEATED_LINES)
    page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
    found = page.evaluate(RUN_AXE)
    for rule in found:
        if rule["impact"] in ("serious", "critical"):
            node = rule["nodes"][0]
            yield f"{rule['id']}: {node['html'][:90]} {node['failureSummary']}"


# The text, formulas and controls that reach past the edge of a box that cannot scroll.
CUT_OFF = """article => {
    const isCut = (element, {left, right}) => {
        for (let box = element; article.contains(box); box = box.parentElement) {
            const {overflowX, display} = getComputedStyle(box);
            const isClipping = overflowX !== "visible" && display !== "inline";
            if (!isClipping && box !== article) continue;
            const edges = box.getBoundingClientRect();
            if (edges.width <= 1) return false;  // it is there for screen readers
            if (left < edges.left - 1.5) return true;
            const canScroll = box !== article && ["auto", "scroll"].includes(overflowX);
            return !canScroll && right > edges.right + 1.5;
        }
    };
    const pieces = article.querySelectorAll("mjx-math, button, input, code, .sig-name");
    return [...pieces]
        .filter(piece => piece.getBoundingClientRect().width)
        .filter(piece => isCut(piece.parentElement, piece.getBoundingClientRect()))
        .map(piece => piece.closest(".math")?.textContent ?? piece.textContent);
}"""
# Of the tables, only those of numbers may scroll, and then their rows' names stay.
HARD_TO_READ = """article => {
    const scrolls = box => box.scrollWidth > box.clientWidth + 1;
    const keepsNames = table => {
        if (!table.matches(".dataframe")) return false;
        const frame = table.closest(".text_html");
        frame.scrollTo({left: frame.scrollWidth, behavior: "instant"});
        const left = element => element.getBoundingClientRect().left;
        return frame.scrollLeft > 0 && left(table.rows[1].cells[0]) >= left(frame) - 1;
    };
    const boxes = "table.table, table.dataframe, .cart-figure";
    const hidden = [...article.querySelectorAll(boxes)]
        .filter(box => scrolls(box.parentElement) && !keepsNames(box));
    const spilling = [...article.querySelectorAll(".cart-figure button")]
        .filter(b => scrolls(b) || b.scrollHeight > b.clientHeight + 1);
    return [...hidden, ...spilling].map(element => element.innerText.slice(0, 60));
}"""
# A question's options are the exception: their answers are in the key.
SHUT_FOLDS = """article => [...article.querySelectorAll("details:not(.quiz *)")]
    .filter(fold => fold.checkVisibility())
    .filter(fold => !fold.querySelector(":scope > summary + *")?.checkVisibility())
    .map(fold => fold.textContent.slice(0, 60))"""


def lost_on_a_small_phone(page):
    page.set_viewport_size({"width": 320, "height": 844})
    page.evaluate("new Promise(requestAnimationFrame)")  # the scripts see the new size
    article = page.locator("article.bd-article")
    yield from overflows(page)
    yield from (f"cut off: {text}" for text in article.evaluate(CUT_OFF))
    yield from (f"hard to read: {text}" for text in article.evaluate(HARD_TO_READ))


def lost_on_paper(page):
    page.eval_on_selector_all("details", "all => all.forEach(d => d.open = false)")
    page.emulate_media(media="print")
    shut = page.locator("article.bd-article").evaluate(SHUT_FOLDS)
    return [f"printed shut: {text}" for text in shut]


def overflows(page):
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield "the page scrolls sideways"
    # The theme clips what overflows the article, so the page alone would not show it.
    article = page.locator("article.bd-article")
    if article.evaluate("a => a.scrollWidth > a.clientWidth + 1"):
        yield "the article is wider than its column"


def missing_from_the_preview(page, site):
    tags = dict(
        page.eval_on_selector_all(
            "meta[property]",
            "all => all.map(m => [m.getAttribute('property'), m.content])",
        )
    )
    if not tags["og:title"] or len(tags["og:description"].split()) < 5:
        yield f"a poor link preview: {tags}"
    # Its address is the live site's, which may not exist yet, so look among the files.
    picture = urljoin(page.url, tags["og:image"]).replace(ADDRESS or site, site, 1)
    if not (picture.startswith(site) and page.request.head(picture).ok):
        yield f"no picture for the link preview: {tags['og:image']}"


def bytes_loaded(page):
    """What a first visit would load, whether or not it came from the cache."""
    urls = [r.url for r in page.responses if r.status < 400]
    paths = [SITE / unquote(urlsplit(url).path[1:]) for url in urls]
    return sum(path.stat().st_size for path in paths)


def faults(page, site):
    settle(page)
    found = [*broken_links(page, site), *overflows(page)]
    if (size := bytes_loaded(page)) >= MOST_BYTES:
        found.append(f"{size:,} bytes loaded")
    found += [f"loaded unasked: {r.url}" for r in page.responses if is_unasked(r.url)]
    n_maths = page.locator("article .math").count()
    if (
        page.locator("article .math mjx-container:not(:has(mjx-merror))").count()
        != n_maths
    ):
        found.append("some maths is not typeset")
    for alt in page.eval_on_selector_all("article img", "all => all.map(i => i.alt)"):
        if len(alt.split()) < 8:
            found.append(f"poor alt text: {alt}")
    found += missing_from_the_preview(page, site)
    page.evaluate("delete document.documentElement.dataset.code")  # show the folds
    page.eval_on_selector_all("details", "all => all.forEach(d => d.open = true)")
    page.wait_for_timeout(400)  # the theme then makes wide code focusable
    return [*found, *serious_findings(page), *page.faults]


@pytest.mark.parametrize("name", PAGES)
def test_page(visit, site, name):
    page = visit(f"{site}/{name}.html", 390)
    assert faults(page, site) == []
    # The links and the text are the same at other widths.
    assert [*lost_on_a_small_phone(page)] == []
    page.set_viewport_size({"width": 1280, "height": 844})
    assert [*overflows(page), *lost_on_paper(page), *page.faults] == []


def test_the_checks_find_faults(visit, site):
    page = visit(f"{site}/book/glossary.html", 390)
    page.evaluate("""() => {
        document.querySelector("article").insertAdjacentHTML("beforeend", `
            <a href="glossary.html#nowhere">a</a> <img src="lost.png">
            <img src="http://elsewhere.invalid/a.png" alt="a">
            <p style="width: 900px; color: #eee">faint</p>
            <p style="overflow: hidden"><button style="width: 900px">long</button></p>
            <div><table class="table" style="width: 900px"><td>wide</table></div>
            <details><summary>Why?</summary><p hidden>Because.</p></details>`);
        setTimeout(() => { throw Error("on purpose") });
    }""")
    found = [*faults(page, site), *lost_on_a_small_phone(page), *lost_on_paper(page)]
    report = "\n".join(found)
    for sign in [
        "broken link",
        "404",
        "another host",
        "wider",
        "contrast",
        "on purpose",
        "cut off: long",
        "hard to read: wide",
        "printed shut: Why?",
    ]:
        assert sign in report


def test_a_tab_that_is_used_again_has_nothing_stored_and_counts_every_byte(
    visit, spare_tabs, site
):
    address = f"{site}/book/03-regression-trees.html"
    settle(first_visit := visit(address, new_browser=True))
    for _ in range(2):
        page = spare_tabs.take(site, 1280)
        page.goto(address)
        settle(page)
        assert bytes_loaded(page) >= bytes_loaded(first_visit) > 1_000_000
        assert page.evaluate("localStorage.left ?? sessionStorage.left") is None
        page.evaluate("localStorage.left = sessionStorage.left = 'behind'")
        spare_tabs.give_back(page)


def words(markup):
    soup = BeautifulSoup(markup, "html.parser")
    data = [re.search("const data = .*", s.text)[0] for s in soup("script")]
    return data or soup.get_text(" ").split()


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_page_shows_the_results_that_nbval_checked(name):
    stored = []
    for cell in cells(ROOT / f"{name}.ipynb"):
        for output in cell.get("outputs", []):
            data = output.get("data", {"text/plain": output.get("text")})
            if "text/html" in data:
                stored += words(data["text/html"])
            elif not {"image/png", "text/markdown"} & set(data):
                stored += data["text/plain"].split()
    page = BeautifulSoup((SITE / f"{name}.html").read_bytes(), "html.parser")
    shown = page.select(".cell_output > .output")
    assert stored and [w for block in shown for w in words(str(block))] == stored


@pytest.mark.parametrize("width", [390, 1280])
def test_the_first_screen_shows_the_course(visit, site, width):
    page = visit(f"{site}/index.html", width)
    for selector in ["article h1", ".game .map", ".game .counter", ".game .tree"]:
        expect(page.locator(selector).first).to_be_in_viewport(ratio=1)
    footer = page.locator("footer.bd-footer-content").inner_text()
    assert "cart-course authors" in footer and "CC BY 4.0" in footer


def test_dark_mode(visit, site):
    page = visit(f"{site}/book/01-jungle-party.html")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.locator(".theme-switch-button:visible").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert faults(page, site) == []


def test_the_phone_menu(visit, site):
    page = visit(f"{site}/book/index.html", 390, has_touch=True)
    page.locator(".primary-toggle:visible").tap()
    page.locator(".bd-docs-nav a:visible", has_text="Pruning").tap()
    expect(page.locator("article h1")).to_contain_text("Pruning")


def test_the_one_page_prints_on_two_sides(visit, site):
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "15mm")
    pdf = visit(f"{site}/book/one-page.html").pdf(format="A4", margin=margin)
    assert 1 <= len(re.findall(rb"/Type /Page\b", pdf)) <= 2


def test_printing(visit, site):
    page = visit(f"{site}/book/06-pruning.html", 720)
    page.emulate_media(media="print")
    expect(page.locator("[data-figure=alpha] .cart-panels")).to_be_visible()
    for selector in [".cart-controls", ".bd-sidebar-primary", "details.hide"]:
        expect(page.locator(selector).first).to_be_hidden()
    cut_off = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).length"
    assert page.eval_on_selector_all("article pre", cut_off) == 0
    assert page.pdf().startswith(b"%PDF")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_each_link_of_a_downloaded_notebook_leads_to_its_place_on_the_site(name):
    def links(path):
        prose = [c.source for c in cells(path) if c.cell_type == "markdown"]
        return re.findall(r"\]\((?!\S*\.svg)(\S+?)\)", "\n".join(prose))

    stored, offered = (
        links(top / f"{name}.ipynb") for top in (ROOT, SITE / "_sources")
    )
    for old, new in zip(stored, offered, strict=True):
        if old.startswith("http"):
            assert new == old
            continue
        page, _, anchor = new.removeprefix(f"{ADDRESS or LOCAL}/").partition("#")
        assert (SITE / page).is_file(), old
        assert anchor in anchors(SITE / page) if "#" in old else not anchor, old


@pytest.mark.parametrize("is_served", [True, False])
def test_a_downloaded_chapter_knows_where_its_site_is(visit, site, is_served):
    top = site if is_served else SITE.as_uri()
    page = visit(f"{top}/book/06-pruning.html")
    assert not [r for r in page.responses if "_sources" in r.url]
    page.locator(".dropdown-download-buttons > button").hover()
    with page.expect_download() as download:
        page.locator("a.btn-download-source-button").click()
    assert download.value.suggested_filename == "06-pruning.ipynb"
    saved = nbformat.read(download.value.path(), 4).cells
    assert [c.id for c in saved] == [c.id for c in cells(BY_NUMBER[6])]
    assert saved[1].source.endswith(f'get_cart("{ADDRESS or top}")')
    assert f"]({ADDRESS or top}/book/05-overfitting.html)" in saved[0].source


@pytest.mark.parametrize("has_scripts", [True, False])
def test_each_option_of_a_question_explains_itself(visit, site, has_scripts):
    page = visit(
        f"{site}/book/05-overfitting.html", 390, java_script_enabled=has_scripts
    )
    options = page.locator(".quiz").first.locator("details").all()
    assert len(options) >= 3
    for option in options:
        expect(option.locator("p")).to_be_hidden()
        option.locator("summary").press("Enter")
        expect(option.locator("p")).to_be_visible()


def test_claims_are_off_the_page_and_hints_come_one_at_a_time(visit, site):
    page = visit(f"{site}/book/05-overfitting.html", 390)
    assert "Checks the text above" not in page.content()
    exercise = page.locator("#exercise-4-deal-the-folds")
    link = exercise.get_by_text("worked solution")
    for hint in exercise.locator(".hint-step > summary").all():
        expect(link).to_be_hidden()
        hint.click()
    link.click()
    expect(page.locator("h2", has_text="Exercise 4")).to_be_in_viewport()

    # Only that solution is shown, until the reader asks for another.
    shown = page.locator("section.solution:has(> .cell:visible) > h2")
    expect(shown).to_have_text([re.compile("Exercise 4")])
    page.get_by_role("link", name="Show this solution").first.click()
    expect(shown).to_have_text([re.compile("Exercise 1")])
    with page.expect_navigation():
        page.locator(":target").get_by_role("link", name="Back to the exercise").click()
    expect(page.locator("h3", has_text="Exercise 1")).to_be_in_viewport()
