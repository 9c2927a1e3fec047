"""Answering exercises in the page, with Python in a worker."""

import ast
import re
from functools import cache
from string import punctuation

import pytest
from built import SITE
from helpers import checked_cells, code_of
from mistakes import ASKED, SOLVED, WRONG_ANSWERS, WRONG_CODE, verdict
from playwright.sync_api import expect
from practice import CHAPTER, PHONE, Form
from test_pages import serious_findings, settle

from cart.course import check
from cart_course.book import CHAPTERS, cells, solutions_to

COUNT_WORKERS = """window.nWorkers = 0;
window.Worker = class { constructor() { nWorkers++ } };
Object.defineProperty(navigator, "connection", {value: {saveData: %s}});"""


@cache
def right_value(path, name):
    """What the worked solution hands to check."""
    given, first = [], code_of(cells(solutions_to(path)))[0]
    exec(first.source.replace("cart.plot.use_style()", ""), names := {})
    exec(SOLVED[name].source, names | {"check": lambda _, answer: given.append(answer)})
    return given[0]


def answers(path, name, kind):
    """A usual mistake, the reply that a notebook gives to it, and the solution."""
    for _, right, wrong, _ in (row for row in WRONG_CODE if row[0] == name):
        source = SOLVED[name].source.replace(right, wrong)
        return source, repr(verdict(name, source)), SOLVED[name].source
    wrong = next(answer for n, answer, _ in WRONG_ANSWERS if n == name)
    reply = repr(check(name, wrong))
    if kind == "code":
        return f"check({name!r}, {wrong!r})", reply, SOLVED[name].source
    return wrong, reply, right_value(path, name)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_each_exercise_replies_as_in_a_notebook(visit_with_python, site, path):
    page = visit_with_python(f"{site}/book/{path.stem}.html")
    cases = []
    for name, cell in checked_cells(path).items():
        form = Form(page, name)
        kind = form.form.get_attribute("data-kind")
        cases.append((form, *answers(path, name, kind)))
        if kind == "code":
            assert form.code() == cell.source
            assert form.check().startswith("Not started"), name
        elif (
            kind != "order" and "\n" in cell.source
        ):  # the lines before the check can be tried out
            trial = Form(page, f"{name}/trial")
            assert trial.check(trial.code() + "'ran'") == "", name
            expect(trial.output).to_contain_text("'ran'")
    for form, wrong, reply, right in cases:
        assert reply.startswith("Not yet") and form.check(wrong) == reply
        expect(form.reply).to_be_in_viewport(ratio=0.99)
        assert form.check(right) == "Correct.", right
    for width in [390, 1280]:
        page.set_viewport_size({"width": width, "height": 844})
        assert page.locator(".exercise-solved:visible").count() == len(cases)
        assert page.eval_on_selector("article", "a => a.scrollWidth <= a.clientWidth+1")
    assert form.check(wrong) == reply  # the last exercise again, on a wide screen
    expect(form.reply).to_be_in_viewport(ratio=0.99)
    assert page.faults == []


def test_output_and_errors_are_text_with_line_numbers(visit_with_python, site):
    page = visit_with_python(f"{site}/{CHAPTER}")
    form = Form(page, "two-bugs")
    reply = form.check("print('<img src=x> $x$')\n\nheigth")
    assert reply == "NameError: name 'heigth' is not defined\nLine 3: heigth"
    assert form.output.text_content() == "<img src=x> $x$\n"
    assert form.check("x = 1\nif x\n").endswith("expected ':'\nLine 2: if x")
    assert "line 2, in f: return 1 / 0" in form.check(
        "def f(*given):\n    return 1 / 0\ncheck('two-bugs', f)"
    )
    assert form.check("def f():\n    pass\nreturn 1").endswith(
        "function.\nLine 3: return 1"
    )
    form.check("if 2\u00a0– 1 ≤ 1:\n    print(“a”, ‘b’)")
    assert form.output.text_content().endswith("retype them.\na b\n")
    form.check("print('“kept”')")
    assert form.output.text_content() == "“kept”\n"
    earlier = SOLVED["two-bugs"].source.replace(", impurity_after)", ", ...)")
    assert "..." in earlier and Form(page, "two-bugs").check(earlier) == "Correct."
    assert "RecursionError" in form.check("def f():\n    f()\nf()")
    assert "not defined" in form.check("f")  # each run starts afresh
    assert form.check("check('gain-by-hand', 0.31)").startswith("Nothing was checked")
    for code in [
        "pd.Series()",
        "check('two-bugs', lambda *_: cart.datasets.penguins())",
    ]:
        assert form.check(code).startswith("That needs pandas")
    expect(form.form.locator(".exercise-solved")).to_have_text("Solved earlier")
    assert page.faults == []


def test_stop_ends_a_flood_and_the_next_answer_is_checked(visit, site):
    # With the page's usual smooth scrolling, which the other tests turn off.
    page = visit(f"{site}/{CHAPTER}", 390, reduced_motion="no-preference")
    form, other = Form(page, "two-bugs"), Form(page, "map-to-tree")
    form.give("while True:\n    print('again ' * 5)").start()
    expect(form.form.get_by_role("progressbar")).to_be_in_viewport()
    expect(form.output).to_contain_text("left out", timeout=90_000)
    assert len(form.output.text_content()) < 21_000
    assert Form(page, "gain-by-hand").check(0.31) == "Correct."  # with no waiting
    other.give(SOLVED["map-to-tree"].source).start()
    expect(other.reply).to_contain_text("Waiting for another exercise")
    other.button("Stop").click()
    expect(other.reply).to_have_text("Stopped before it had started to run.")
    expect(form.reply).to_have_text("Running…")
    other.start()
    form.button("Stop").click()
    expect(form.reply).to_contain_text("look for a loop")
    expect(form.button("Check")).to_be_focused()
    assert form.code().startswith("while True") and other.wait() == "Correct."

    form.start()
    expect(form.reply).to_have_text("Running…")
    page.once("dialog", lambda dialog: dialog.accept())
    form.button("Start again").click()
    assert form.wait() == "" and form.output.text_content() == ""
    assert page.faults == []


@pytest.mark.parametrize("saves_data", [False, True])
def test_python_starts_to_load_at_the_first_touch_of_an_editor(visit, site, saves_data):
    page = visit("about:blank", new_browser=True)
    page.add_init_script(COUNT_WORKERS % str(saves_data).lower())
    page.goto(f"{site}/{CHAPTER}#exercise-3-two-bugs")
    form = Form(page, "two-bugs")
    expect(form.editor).to_be_visible()
    assert page.evaluate("nWorkers") == 0
    form.editor.click()
    assert page.evaluate("nWorkers") == (not saves_data)


def symbols_in_the_solutions():
    """Of the exercises that are answered in an editor, without the comments."""
    sources = [
        ast.unparse(ast.parse(cell.source)).replace("'", '"')
        for name, cell in SOLVED.items()
        if f'check("{name}", ...)' not in ASKED[name].source and "order-" not in name
    ]
    return set(punctuation) & set("".join(sources))


def middle_of(button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(button):
    x, y = middle_of(button)
    button.page.touchscreen.tap(x, y)
    button.page.touchscreen.tap(x + 3, y - 3)


def click_twice(button):
    button.page.mouse.dblclick(*middle_of(button))


def test_indenting_on_a_phone(visit, site):
    form = Form(visit(f"{site}/{CHAPTER}", **PHONE), "two-bugs").give("if x")
    form.button("Type :").tap()
    form.form.page.keyboard.press("Enter")
    form.form.page.keyboard.type("y")
    assert form.code() == "if x:\n    y"
    for key, n_spaces in [
        ("Indent", 8),
        ("Outdent", 4),
        ("Outdent", 0),
        ("Undo", 4),
        ("Redo", 0),
    ]:
        form.button(key).tap()
        assert form.code() == "if x:\n" + " " * n_spaces + "y"
        expect(form.editor).to_be_focused()
    form.form.page.set_viewport_size({"width": 320, "height": 640})
    keys = form.form.locator("[data-key=type]")
    assert symbols_in_the_solutions() <= set(keys.all_inner_texts())
    boxes = [key.bounding_box() for key in keys.all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 35
    assert len({box["y"] for box in boxes}) <= 3
    tap_twice(form.button("Type ="))
    assert form.code().endswith("y==")


def test_by_keyboard_in_dark_mode(visit_with_python, site):
    page = visit_with_python(f"{site}/{CHAPTER}")
    page.set_viewport_size({"width": 1280, "height": 844})
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    form, keys = Form(page, "two-bugs"), page.keyboard
    before = form.code()
    page.locator("#exercise-3-two-bugs summary").first.focus()
    expect(form.editor).to_be_visible()
    keys.press("Tab")
    expect(form.editor).to_be_focused()
    keys.press("Tab")  # it passes through until editing has begun
    expect(form.button("Check")).to_be_focused()
    for key in ["Shift+Tab", "ArrowRight", "ArrowLeft", "Tab"]:
        keys.press(key)
    assert form.code() == "    " + before
    keys.press("Shift+Enter")
    assert form.wait().startswith("IndentationError")
    keys.press("Escape")
    keys.press("Tab")
    expect(form.button("Check")).to_be_focused()
    number = Form(page, "gain-by-hand").give(0.31)
    keys.press("Enter")
    assert number.wait() == "Correct."
    assert page.url.endswith(CHAPTER) and [*serious_findings(page)] == []


def test_lines_are_ordered_by_tap_and_by_keyboard_and_kept(visit_with_python, site):
    page = visit_with_python(f"{site}/book/02-from-scratch.html")
    form, keys = Form(page, "order-predict"), page.keyboard
    # The buttons show that the script has loaded. A key cannot miss, as a click can
    # while the page above is still being laid out.
    expect(form.form.get_by_role("button", name="Add")).to_have_count(9)
    settle(page)
    form.button("Check").press("Enter")
    expect(form.reply).to_contain_text("no lines yet", timeout=90_000)
    program = form.form.locator(".order-program button:first-child")
    form.form.get_by_role("button", name="Add return").tap()
    form.form.get_by_role("button", name="Add while").focus()
    keys.press("Enter")
    expect(form.form.locator(".order-pool :focus")).to_have_count(1)
    assert form.check().endswith("below it:\n    while isinstance(tree, Split):")
    form.form.get_by_role("button", name="Move up while").press("Space")
    expect(form.form.get_by_role("button", name="Move up while")).to_be_focused()
    expect(program).to_contain_text(["while", "return"])
    page.reload()
    expect(program).to_contain_text(["while", "return"])
    program.first.tap()
    expect(program).to_have_text(["return majority(tree.y)"])
    assert [*serious_findings(page), *page.faults] == []


@pytest.mark.parametrize("twice", [tap_twice, click_twice])
def test_a_double_tap_counts_once_and_quick_taps_all_count(
    visit_with_python, site, twice
):
    page = visit_with_python(f"{site}/book/02-from-scratch.html")
    form = Form(page, "order-predict")
    pool = form.form.locator(".order-pool button")
    program = form.form.locator(".order-program button:first-child")
    expect(pool).to_have_count(9)
    settle(page)
    lines = pool.all_text_contents()
    twice(pool.nth(8))  # the list gets shorter, so Check moves up to the finger
    twice(pool.nth(3))
    assert program.all_text_contents() == [lines[8], lines[3]]
    for place in [6, 0, 4, 1]:
        page.touchscreen.tap(*middle_of(pool.nth(place)))
    chosen = [lines[i] for i in (8, 3, 7, 0, 6, 2)]
    assert program.all_text_contents() == chosen
    twice(program.nth(1))
    twice(form.form.locator(".order-up").nth(3))
    chosen = [lines[i] for i in (8, 7, 6, 0, 2)]
    assert program.all_text_contents() == chosen and form.wait() == ""

    twice(form.button("Check"))
    assert form.wait().startswith("Not yet")
    page.evaluate("window.nAsked = 0; window.confirm = () => ++nAsked > 1; null")
    twice(form.button("Start again"))
    assert page.evaluate("nAsked") == 1 and program.all_text_contents() == chosen


def test_a_steps_picture_comes_back_while_its_code_is_the_same(visit_with_python, site):
    page = visit_with_python(f"{site}/{CHAPTER}")
    form = Form(page, "write-entropy")
    picture = form.form.locator(".step-figure img")
    assert form.check(SOLVED["write-entropy"].source) == "Correct."
    drawn = picture.get_attribute("src")
    page.goto(f"{site}/book/further-reading.html")
    page.go_back()
    page.reload()
    expect(picture).to_have_attribute("src", drawn)
    form.give("# Another try")
    page.reload()
    expect(form.form.locator("textarea")).to_have_value("# Another try")
    expect(picture).to_have_count(0)


@pytest.mark.parametrize(
    ("lost", "words"), [("editor.js", "editor did not load"), ("store.js", "script")]
)
def test_a_script_that_does_not_load_is_reported(visit, site, lost, words):
    page = visit("about:blank")
    page.route(f"**/{lost}", lambda route: route.abort())
    page.goto(f"{site}/{CHAPTER}#exercise-3-two-bugs")
    section = page.locator("#exercise-3-two-bugs")
    expect(section).to_contain_text(words, use_inner_text=True)
    expect(section.locator("textarea:visible, .cell_input:visible")).to_have_count(1)


@pytest.mark.parametrize("reason", ["JavaScript", "serve.py"])
def test_where_it_cannot_run_it_says_why_and_shows_the_cell(visit, site, reason):
    if reason == "JavaScript":
        page = visit(f"{site}/{CHAPTER}", java_script_enabled=False)
    else:
        page = visit((SITE / CHAPTER).as_uri())
    text = page.locator("#exercise-3-two-bugs").inner_text()
    assert "def impurity_after" in text and "Start again" not in text
    assert re.findall("JavaScript|serve.py|did not load", text) == [reason]
