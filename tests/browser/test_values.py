"""Numbers and choices are judged in the page, with no Python, as a notebook would."""

import json
import re
from html import unescape

import numpy as np
import pytest
from built import SITE
from playwright.sync_api import expect
from practice import CHAPTER, Form

from cart.course import check
from cart_course.notebook.values import NUMBERS

FORM = re.compile(r'data-replies="([^"]+)" data-name="([\w-]+)" data-kind="number"')
JUDGE = """async cases => {
    const {judgeNumbers} = await import("/_static/practice/values.js");
    return cases.map(([replies, all]) => all.map(n => judgeNumbers(n, replies).reply));
}"""


def answers_to_try(name):
    """Each end of each rule, just beyond each end, and numbers near those."""
    ends = np.array([end for rule in NUMBERS[name]().rules for end in rule[:2]])
    beyond = [np.nextafter(ends, side) for side in (-np.inf, np.inf)]
    near = ends * np.random.default_rng(0).normal(1, 0.05, (5, *ends.shape))
    return np.concatenate([ends, *beyond, *near, *near.round(2)]).tolist()


def test_the_page_and_the_notebook_give_the_same_replies(visit, site):
    html = "".join(page.read_text("utf-8") for page in SITE.glob("book/*.html"))
    replies = {name: json.loads(unescape(text)) for text, name in FORM.findall(html)}
    assert replies.keys() == NUMBERS.keys()
    cases = {name: answers_to_try(name) for name in replies}
    page = visit(f"{site}/_static/play/layout.js")
    given = page.evaluate(JUDGE, [[replies[name], cases[name]] for name in cases])
    for (name, answers), in_page in zip(cases.items(), given, strict=True):
        assert in_page == [repr(check(name, np.squeeze(a))) for a in answers], name


@pytest.mark.parametrize("is_file", [False, True])
def test_they_need_no_python_and_no_server(visit, site, is_file):
    page = visit(f"{SITE.as_uri() if is_file else site}/{CHAPTER}")
    number, choice = Form(page, "gain-by-hand"), Form(page, "twice-the-guests")
    section = page.locator("section[id^=exercise-1-]")
    expect(section.locator(".cell")).to_be_hidden()
    number.give(0.71).start()
    expect(number.reply).to_contain_text("Weight each child")
    assert number.check("").startswith("A box is empty")
    for typed in ["0,31", "0.31 bits"]:
        assert number.check(typed) == "Correct."
    assert choice.check().startswith("Choose one")
    assert choice.check("deeper") == repr(check("twice-the-guests", "deeper"))
    page.reload()
    expect(number.form.locator(".exercise-solved")).to_have_text("✓ Solved")
    assert page.workers == [] and page.faults == []


READ = """async texts => {
    const {toNumber} = await import("/_static/practice/values.js");
    const read = text => { try { return toNumber(text) } catch (e) { return `${e}` } };
    return texts.map(read);
}"""
READABLE = {" .31 ": 0.31, "31/100": 0.31, "31%": 0.31, "31 per cent": 0.31, "¼": 0.25}
READABLE |= {"−0,5": -0.5, "≈ 0.31 Bits": 0.31, "23 trees": 23, "18×": 18, "1/3": 1 / 3}
UNREADABLE = {
    "0.22 nats": "without “nats”",
    "2 thousand": "without “thousand”",
    "a third": "“a third” is not a number",
    "1/0": "divides by zero",
    "1e999": "too large",
    "1.5 − 1.19": "only the result",
    "10²": "only the result",
    "10½": "a decimal or one fraction",
    "10 1/2": "a decimal or one fraction",
    "0.75, 0.6": "one number",
    "1,000": "comma",
}


def test_a_number_is_read_rightly_or_the_reply_says_why_not(light_page):
    assert light_page.evaluate(READ, [*READABLE]) == [*READABLE.values()]
    replies = light_page.evaluate(READ, [*UNREADABLE])
    for cause, reply in zip(UNREADABLE.values(), replies, strict=True):
        assert cause in reply
