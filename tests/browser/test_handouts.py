"""What an instructor gives out: the site, and printed sheets."""

import re
import shutil

import pytest
from answers import secrets, text_in
from built import SITE
from pptx import Presentation

from cart_course.book import BY_NUMBER
from cart_course.command import main


def test_the_site_has_no_graded_answer_or_hidden_test(tmp_path):
    shutil.unpack_archive(SITE / "cart-course.zip", tmp_path)
    for archive in [SITE / "python/cart.zip", *tmp_path.rglob("*.whl")]:
        shutil.unpack_archive(archive, tmp_path, "zip")
    text = text_in(SITE) + text_in(tmp_path)
    assert "def entropy_scan(x, y):" in text and secrets(text) == []


def test_the_instructors_page_offers_a_deck_for_each_chapter(visit):
    page = visit((SITE / "book/instructors.html").as_uri())
    links = page.locator(".decks a")
    assert links.count() == len(BY_NUMBER)
    with page.expect_download() as started:
        links.last.click()
    deck = Presentation(started.value.path())
    assert links.last.inner_text().endswith(deck.slides[0].shapes.title.text)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", ["sheets.html", "key.html"])
def test_each_sheet_prints_on_one_page(visit, tmp_path, name, paper):
    main(["worksheet", "--seed", "1", "--count", "12", "--to", str(tmp_path)])
    pdf = visit((tmp_path / name).as_uri()).pdf(format=paper)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 12
