"""Store the pictures and the figures' states, and photograph them.

A photograph is shown where scripts do not run, on slides, and in a notebook that stands
alone. Give names to do only those.
"""

import hashlib
import inspect
import io
import json
import sys
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from cart.plot._style import COLOURS

from .. import chapters
from ..book import BOOK, ROOT
from ..drawing import FIGURES, PICTURES
from ..notebook.explore import is_stepper, markup
from ..writing import write_files
from .chromium import chromium

chapters.import_each("figures")

FOR_SLIDES = ROOT / "instructors/outlines/stills"
# Every step, large and with nothing between, so that a slide can crop one out.
AS_A_COLUMN = """
.cart-strip { display: block !important; width: 680px; }
.cart-strip svg { border: none !important; display: block; }
.cart-strip p { display: none; }"""
# The panels alone, so that they can fill a slide, with labels to be read in a hall.
AS_PANELS = """
.cart-live { border: none !important; }
.cart-panels { width: 840px; }
.cart-panels text { font-size: 12.5px; }"""
# The size of an element's smallest text, in the pixels of a photograph.
SMALLEST_TEXT = """element => Math.min(...[...element.querySelectorAll("text")].map(
    text => {
        const { a, b } = text.getScreenCTM();
        const size = parseFloat(getComputedStyle(text).fontSize);
        return size * Math.hypot(a, b) * devicePixelRatio;
    }
))"""


def states_of(name: str) -> str:
    """All that a figure's script needs, as JSON."""
    data = FIGURES[name]() | {"colours": COLOURS[:4]}
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def fingerprint(shown: str) -> str:
    """A digest of all that a figure shows. Its still records the one that it saw."""
    return hashlib.sha256(shown.encode()).hexdigest()


def photograph(element: Any, shows: str, **more_notes: str) -> bytes:
    """A small PNG, with a note of what it shows, for the tests."""
    photo = Image.open(io.BytesIO(element.screenshot())).convert("RGB")
    notes = PngInfo()
    notes.add_text("fingerprint", fingerprint(shows))
    for name, note in more_notes.items():
        notes.add_text(name, note)
    small = photo.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(png := io.BytesIO(), "png", pnginfo=notes, optimize=True)
    return png.getvalue()


def for_slides(element: Any, shows: str) -> bytes:
    """A slide's layout must know how far a photograph can shrink and still be read."""
    return photograph(
        element, shows, text_size=f"{element.evaluate(SMALLEST_TEXT):.1f}"
    )


def figure_files(page: Any, name: str) -> dict[Path, bytes]:
    states = states_of(name)
    path = Path(inspect.getfile(FIGURES[name])).with_name(f"{name}.json")
    page.set_content(html := markup(path, states))
    files = {
        path: states.encode(),
        path.with_suffix(".png"): photograph(page.locator(".cart-live"), html),
    }
    page.add_style_tag(content=AS_A_COLUMN if is_stepper(path) else AS_PANELS)
    part = page.locator(".cart-strip" if is_stepper(path) else ".cart-panels")
    files[FOR_SLIDES / f"{name}.png"] = for_slides(part, html)
    return files


def picture_files(page: Any, name: str) -> dict[Path, bytes]:
    svg = PICTURES[name]().svg()
    page.set_content(f"<style>svg {{ width: 680px }}</style>{svg}")
    return {
        BOOK / f"pictures/{name}.svg": svg.encode(),
        BOOK / f"pictures/{name}.png": for_slides(page.locator("svg"), svg),
    }


def main() -> None:
    known = [*FIGURES, *PICTURES]
    names = sys.argv[1:] or known
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"Nothing is called {unknown[0]}. There are: {', '.join(known)}.")
    with chromium() as browser:
        page = browser.new_page(
            viewport={"width": 716, "height": 800}, device_scale_factor=1.5
        )
        page.emulate_media(media="print")  # which hides the controls
        for name in names:
            files_of = picture_files if name in PICTURES else figure_files
            write_files(files_of(page, name), replace=True)
            print(name, flush=True)


if __name__ == "__main__":
    main()
