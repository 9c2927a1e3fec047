"""Store each interactive figure's states, and a photograph for where scripts fail."""

import io
import sys
from pathlib import Path

import figures
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests" / "browser"))
from chromium import launch  # noqa: E402

from cart.course._explore import HERE, markup  # noqa: E402


def main() -> None:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(
            viewport={"width": 716, "height": 800}, device_scale_factor=1.5
        )
        page.emulate_media(media="print")  # which hides the controls
        for name in figures.FIGURES:
            states = figures.states(name)
            (HERE / "states" / f"{name}.json").write_text(states, encoding="utf-8")
            page.set_content(markup(name, states))
            photo = Image.open(io.BytesIO(page.locator(".cart-live").screenshot()))
            notes = PngInfo()
            notes.add_text("fingerprint", figures.fingerprint(name, states))
            small = photo.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE)
            small.save(HERE / "stills" / f"{name}.png", pnginfo=notes, optimize=True)


if __name__ == "__main__":
    main()
