"""Parse a built page, to read its words."""

import re
from typing import Any

from bs4 import BeautifulSoup

DRAWING_OR_SCRIPT = re.compile(r"<(svg|script)\b.*?</\1>", re.DOTALL)
LISTING = re.compile(r"(?<=<pre>).*?(?=</pre>)", re.DOTALL)
TAG = re.compile(r"<[^>]*>")


def parse_words(html: str) -> Any:
    """Drawings and the colours of code are left out, as they are most of the work."""
    html = DRAWING_OR_SCRIPT.sub("", html)
    html = LISTING.sub(lambda listing: TAG.sub("", listing[0]), html)
    return BeautifulSoup(html, "html.parser")
