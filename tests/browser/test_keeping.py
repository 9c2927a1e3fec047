"""What the browser keeps: answers and progress, and the state of a chapter's page."""

import json
from pathlib import Path

import pytest
from built import SITE
from mistakes import ASKED
from playwright.sync_api import expect
from practice import CHAPTER, Form
from test_pages import settle

from cart_course.book import ROOT

KEY = "cart-course-answers"
ANSWERS = "book/your-answers.html"
STORED = ROOT / "tests/stored/answers-1.json"


def stored(page):
    return page.evaluate("key => localStorage.getItem(key)", KEY)


def progress(page):
    return page.locator(".bd-docs-nav a", has_text="jungle").first.locator("[role=img]")


def exported(page, button="Export to a file"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def choose_file(page, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import a file").click()
    file = content  # a path, for what would be slow to send to the browser
    if isinstance(content, bytes):
        file = {"name": "<b>a</b>.json", "mimeType": "text/plain", "buffer": content}
    chooser.value.set_files(file)
    return page.locator(".practice-answers [role=status]")


def go(page, site, name):
    page.goto(f"{site}/{name}")
    page.wait_for_load_state("networkidle")  # the scripts are modules, which load late
    return page


@pytest.fixture
def start(visit, site):
    """Open a page in a browser that already holds this text."""

    def start(name, text=None, **options):
        page = visit(f"{site}/_static/play/layout.js", **options)  # a light page
        if text is not None:
            page.evaluate(
                "([key, text]) => localStorage.setItem(key, text)", [KEY, text]
            )
        return go(page, site, name)

    return start


def shows_the_work(page):
    number, choice = Form(page, "gain-by-hand"), Form(page, "twice-the-guests")
    expect(number.form.get_by_role("textbox")).to_have_value("0.31")
    expect(number.reply).to_have_text("Correct.")
    expect(choice.form.get_by_label("deeper")).to_be_checked()
    expect(choice.reply).to_contain_text("Not yet")
    code = Form(page, "two-bugs")
    code.form.scroll_into_view_if_needed()
    expect(code.editor).to_have_text("# half done, café <b>")
    expect(page.locator(".quiz details[open]")).to_have_class(["right"])
    expect(progress(page)).to_have_text("2/10")
    expect(page.locator(".page-toc a:has([role=img])")).to_contain_text(["Exercise 1"])
    assert not [r.url for r in page.responses if "pyodide" in r.url] and not page.faults


def test_work_survives_a_reload_and_moves_from_a_phone_to_a_desktop(start, site):
    page = start(CHAPTER, width=390)
    Form(page, "gain-by-hand").check(0.31)
    Form(page, "twice-the-guests").check("deeper")
    Form(page, "two-bugs").give("# half done, café <b>")
    page.locator(".quiz .right summary").first.click()
    page.responses.clear()
    page.reload()
    shows_the_work(page)

    file = exported(go(page, site, ANSWERS))
    expect(page.locator("tbody tr").first).to_contain_text("1 of 61 of 4")
    elsewhere = start(ANSWERS, width=1280)
    expect(choose_file(elsewhere, file)).to_contain_text("4 answers from <b>a</b>.json")
    shows_the_work(go(elsewhere, site, CHAPTER))


def test_version_1_opens_from_storage_and_from_a_file(start, site):
    shows_the_work(start(CHAPTER, STORED.read_text(encoding="utf-8")))
    page = start(ANSWERS)
    resaved = b"\xef\xbb\xbf" + STORED.read_bytes().replace(b"\n", b"\r\n")
    expect(choose_file(page, resaved)).to_contain_text("Imported 4")
    assert json.loads(exported(page)) == json.loads(STORED.read_bytes())


def test_a_wrong_file_changes_nothing(start, tmp_path):
    page = start(ANSWERS, text := STORED.read_text(encoding="utf-8"))
    good = json.loads(text)
    (large := tmp_path / "large.json").write_bytes(b" " * 10_000_001)
    for content, reason in [
        (b"", "not a file of this course's answers"),
        (text[:90].encode(), "damaged"),
        ((ROOT / "book/00-start-here.ipynb").read_bytes(), ": it is not a file of"),
        (json.dumps(good | {"version": 2}).encode(), "newer edition"),
        (text.replace("true", '"yes"').encode(), "it is damaged."),
        (large, "too large"),
    ]:
        expect(choose_file(page, content)).to_contain_text(reason)
        assert stored(page) == text


def test_an_import_asks_about_each_real_conflict_and_a_reset_asks_first(start):
    def entry(*answer, solved=False):
        return {"answer": answer, "reply": "", "solved": solved}

    def file_of(answers):
        return json.dumps(json.loads(STORED.read_bytes()) | {"answers": answers})

    starter = ASKED["two-bugs"].source.replace(", impurity_after)", ", ...)")
    mine = {
        "gain-by-hand": entry("0.31", solved=True),
        "best-cut": entry("4"),
        "two-bugs": entry("my solution"),
        "candidates": entry(ASKED["candidates"].source),
        "a-chapter/a-question": entry("Yes"),
    }
    theirs = {
        "gain-by-hand": entry("7"),
        "best-cut": entry("<b>"),
        "two-bugs": entry(starter),
        "candidates": entry("their solution"),
        "a-chapter/a-question": entry("No"),
    }
    page = start(ANSWERS, text := file_of(mine))
    dialog, file = page.get_by_role("dialog"), file_of(theirs).encode()
    reply = choose_file(page, file)
    expect(dialog.locator("legend")).to_contain_text(
        ["party: Exercise 1", "scratch: Ex"]
    )
    expect(dialog.locator("pre")).to_have_text(["0.31", "7", "4", "<b>"])
    dialog.get_by_role("button", name="Cancel").click()
    expect(reply).to_have_text("Nothing was imported.")
    assert stored(page) == text

    choose_file(page, file)
    dialog.get_by_label("The file's").last.check()
    dialog.get_by_role("button", name="Import").click()
    expect(reply).to_contain_text("Imported")
    answers = json.loads(stored(page))["answers"]
    assert [answers[name]["answer"] for name in mine] == [
        *(["0.31"], ["<b>"], ["my solution"], ["their solution"], ["Yes", "No"])
    ]

    page.get_by_role("button", name="Delete all").click()  # Playwright answers no
    assert stored(page)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete all").click()
    assert stored(page) is None
    expect(progress(page)).to_have_count(0)


def test_two_tabs_keep_each_others_work_and_starting_again_asks_first(start, site):
    first = start(CHAPTER)
    second = go(first.context.new_page(), site, CHAPTER)
    Form(second, "gain-by-hand").give(0.5)
    form = Form(first, "two-bugs")
    original = form.code()
    form.give("mine")
    expect(Form(first, "gain-by-hand").form.get_by_role("textbox")).to_have_value("0.5")
    other = Form(second, "two-bugs")
    other.form.scroll_into_view_if_needed()
    expect(other.editor).to_have_text("mine")
    other.button("Undo").click()  # it has made no edit of its own
    form.button("Start again").click()
    assert form.code() == other.code() == "mine"
    first.once("dialog", lambda dialog: dialog.accept())
    form.button("Start again").click()
    assert form.code() == original
    assert [*json.loads(stored(first))["answers"]] == ["gain-by-hand"]


def test_what_is_typed_before_the_scripts_come_is_kept_and_checked(start, site):
    page = start(ANSWERS, STORED.read_text(encoding="utf-8"), new_browser=True)
    held = []
    page.route("**/practice/main.js", lambda route: held.append(route))
    page.goto(f"{site}/{CHAPTER}", wait_until="domcontentloaded")
    number, code = Form(page, "gain-by-hand").give(0.71), Form(page, "two-bugs")
    number.form.get_by_role("textbox").press("Enter")
    code.form.locator("textarea").fill("typed early")
    held[0].continue_()
    expect(number.reply).to_contain_text("Weight each child")
    assert code.code().startswith("# half done") and code.code().endswith("typed early")
    assert "typed early" in stored(page) and '"0.71"' in stored(page)


FILL = """() => {
    for (let size = 1 << 22, i = 0; size; i++) {
        try { localStorage.setItem(i, "x".repeat(size)) } catch { size >>= 1 }
    }
}"""
BLOCK = """() => Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError") }
})"""
NEWER = (
    f'() => localStorage.setItem(\'{KEY}\', \'{{"format": "{KEY}", "version": 2}}\')'
)


@pytest.mark.parametrize(
    ("spoil", "reason"), [(FILL, "is full"), (BLOCK, "not letting"), (NEWER, "newer")]
)
def test_an_answer_that_cannot_be_kept_can_still_be_exported(
    start, site, spoil, reason
):
    page = start(CHAPTER, STORED.read_text(encoding="utf-8"))
    witness = go(page.context.new_page(), site, ANSWERS)
    page.evaluate(spoil)
    before = stored(witness)
    form = Form(page, "map-to-tree").give("a long answer")
    expect(form.form.get_by_role("alert")).to_contain_text(reason)
    leave = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert page.evaluate(leave)
    answers = json.loads(exported(page, "Export your answers"))["answers"]
    assert answers["map-to-tree"]["answer"] == ["a long answer"]
    assert not page.evaluate(leave) and stored(witness) == before


def test_an_answer_still_opens_after_its_option_was_reworded(start):
    chapter = "13-boosting-in-earnest"
    entry = {"answer": ["Those with few rows in them"], "reply": "", "solved": True}
    answers = {f"{chapter}/the-best-leaf-and-the-best-split-6": entry}
    kept = json.loads(STORED.read_bytes()) | {"answers": answers}
    page = start(f"book/{chapter}.html", json.dumps(kept))
    opened = page.locator(".quiz details[open] summary")
    expect(opened).to_have_text(["Those with a small sum of Hessians"])


PRUNING = "book/06-pruning.html"
BLOCK_BOTH = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
        get() { throw new DOMException("denied", "SecurityError") }
    })
}"""


def code_switch(page):
    return page.get_by_role("switch", name="Code")


def open_hints(page):
    return page.locator("#exercise-5-prune .hint-step[open]")


def predict_and_open_things(page):
    page.get_by_role("button", name="The deepest one").click()
    page.get_by_role("button", name="The root").click()
    code_switch(page).dispatch_event("click")
    for hint in page.locator("#exercise-5-prune .hint-step > summary").all():
        hint.click()


def shows_what_was_opened(page):
    expect(page.locator(".predict [aria-pressed=true]")).to_have_text(["The root"])
    expect(page.locator(".result[open]")).to_have_count(1)
    expect(code_switch(page)).to_be_checked()
    expect(open_hints(page)).to_have_count(2)


def test_a_page_stays_as_the_reader_left_it_even_as_a_file(visit):
    page = visit(f"{SITE.as_uri()}/{PRUNING}")
    predict_and_open_things(page)
    page.locator(".page-toc").get_by_role("link", name="Pruning in code").click()
    page.reload()
    shows_what_was_opened(page)

    page.get_by_text("Show the result").click()  # which shuts it, and keeps the choice
    page.locator(".route a").last.click()
    expect(page.locator("article h1")).to_contain_text("Forests")
    expect(code_switch(page)).to_be_checked()
    expect(page.locator(".result[open], .hint-step[open]")).to_have_count(0)
    code_switch(page).dispatch_event("click")
    page.go_back()
    expect(code_switch(page)).not_to_be_checked()
    expect(page.locator(".predict [aria-pressed=true]")).to_have_text(["The root"])
    expect(page.locator(".result[open]")).to_have_count(0)
    assert page.faults == []


def test_back_from_a_solution_finds_the_hints_open_and_in_their_place(visit, site):
    page = visit(f"{site}/book/07-forests.html#exercises")
    settle(page)
    exercise = page.locator("#exercises section:has(.hint-step)").last
    for hint in exercise.locator(".hint-step > summary").all():
        hint.click()
    solution = exercise.get_by_role("link", name="worked solution")
    solution.scroll_into_view_if_needed()
    place = solution.evaluate("link => (link.click(), link.getBoundingClientRect().y)")
    page.wait_for_url("**/solutions/*")
    page.go_back()
    settle(page)
    expect(solution).to_be_visible()
    assert solution.bounding_box()["y"] == pytest.approx(place, abs=10)


def test_where_storage_is_refused_a_page_still_outlives_a_reload(visit, site):
    page = visit("about:blank")
    page.add_init_script(BLOCK_BOTH)
    page.goto(f"{site}/{PRUNING}")
    predict_and_open_things(page)
    page.wait_for_function("history.state?.reading?.open.length === 3")
    page.reload()
    page.reload()  # Sphinx empties the history's state in each page that loads
    shows_what_was_opened(page)


def test_the_stored_state_of_a_page_still_opens(visit, site):
    page = visit(f"{site}/_static/play/layout.js")
    page.evaluate(
        """stores => Object.entries(stores).forEach(
            ([name, items]) => Object.assign(window[name], items))""",
        json.loads(STORED.with_name("reading-1.json").read_bytes()),
    )
    page.goto(f"{site}/{PRUNING}")
    expect(page.locator(".predict [aria-pressed=true]")).to_have_text(["The root"])
    expect(open_hints(page)).to_have_count(1)
    expect(code_switch(page)).to_be_checked()
