"""Photograph the built front page: for link previews, and for the README."""

from typing import Any

from ..book import ROOT
from ..writing import write_files
from .chromium import chromium

FRONT_PAGE = ROOT / "_build/html/book/index.html"
CARD = {"x": 0, "y": 0, "width": 800, "height": 420}
AS_A_CARD = """() => {
    const game = document.querySelector(".game");
    document.activeElement.blur();  // now, since the game then rewrites its prompt
    game.style = `position: fixed; inset: 0; z-index: 9999; margin: 0; border: none;
                  padding: 12px 24px; border-radius: 0; background: white`;
    game.querySelector(".controls").style.display = "none";
    game.querySelector(".board").style.gridTemplateColumns = "440px 1fr";
    dispatchEvent(new Event("resize"));
    const prompt = game.querySelector(".prompt");
    prompt.textContent = "Decision trees: can you beat the computer's?";
    prompt.style.fontSize = "26px";
}"""


def after_the_computers_turn(
    browser: Any, width: int, height: int, scale: float
) -> Any:
    page = browser.new_page(
        viewport={"width": width, "height": height},
        device_scale_factor=scale,
        reduced_motion="reduce",
    )
    page.goto(FRONT_PAGE.as_uri())
    page.get_by_role("button", name="Let the computer try").click()
    page.get_by_role("button", name="Keep cutting").wait_for()
    return page


def main() -> None:
    with chromium() as browser:
        # A window as low as the card would get the layout for a phone on its side.
        card = after_the_computers_turn(browser, CARD["width"], 800, 1.5)
        card.evaluate(AS_A_CARD)
        whole = after_the_computers_turn(browser, 1280, 800, 1)
        pictures = {
            ROOT / "cart_course/site/static/preview.png": card.screenshot(clip=CARD),
            ROOT / "docs/screenshot.png": whole.screenshot(),
        }
    write_files(pictures, replace=True)


if __name__ == "__main__":
    main()
