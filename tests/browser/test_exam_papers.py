"""An exam paper in print: full pages, a name on each, and room for every answer."""

import re

import pytest

from instructors._kit.questions import exam
from instructors._kit.questions.problems import KINDS

PIXELS_PER_MM = 96 / 25.4
# Width and height in millimetres, inside the margins.
PAGES = {"A4": (178, 267), "Letter": (184, 249)}
RULED_LINE = 7.9 * PIXELS_PER_MM
WANTS_A_REASON = re.compile(r"explain|why|how can you tell|evidence|wrong", re.I)

MEASURE = """sheets => sheets.map(sheet => ({
    first: sheet.firstElementChild.innerText,
    used: sheet.lastElementChild.getBoundingClientRect().bottom
        - sheet.getBoundingClientRect().top,
    rooms: [...sheet.querySelectorAll(".room")].map(room => room.offsetHeight),
}))"""


@pytest.mark.parametrize("size", PAGES)
def test_each_question_fills_one_page_and_shares_it_by_what_is_asked(visit, size):
    # The tallest question goes first, where the instructions take some of its page.
    kinds = sorted(KINDS, key=lambda kind: kind.name != "error-curves")
    [paper] = exam.papers(kinds, "a seed", 1)
    width, height = (round(mm * PIXELS_PER_MM) for mm in PAGES[size])
    page = visit("about:blank")
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(media="print")
    page.set_content(exam.pages([paper], "Final", "a seed", "")["paper-A.html"])

    sheets = page.locator(".sheet").evaluate_all(MEASURE)
    for sheet, problem in zip(sheets, paper.problems.values(), strict=True):
        assert sheet["first"].startswith("Name")
        assert 0.95 * height < sheet["used"] <= height
        shares = []
        for part, room in zip(problem.parts, sheet["rooms"], strict=True):
            least = 3 if WANTS_A_REASON.search(part.ask) else 1
            assert room >= least * RULED_LINE, part.ask
            shares.append(room / part.room)
        assert max(shares) < 1.5 * min(shares)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == len(kinds)
