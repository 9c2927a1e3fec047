"""One Firefox and one WebKit, and the built site served from this machine."""

from pathlib import Path

import pytest
from drivers import ENGINES, dead_end
from window import Window

from cart_course.authoring.chromium import QuietHandler, serving

SITE = Path(__file__).resolve().parents[2] / "_build/html"
# Most readers have Firefox on a desktop, and WebKit on a phone.
WIDTHS = {"firefox": 1280, "webkit": 390}

# WebDriver does not report a page's errors, so each is served with this at its top.
WATCH = b"""<script>
window.faults = [];
addEventListener("error", ({message, target}) => {
    faults.push(message ?? `not loaded: ${target.src ?? target.href}`);
}, true);
addEventListener("unhandledrejection", ({reason}) => faults.push(String(reason)));
</script>"""
CHARSET = b'<meta charset="utf-8" />'
OVERFLOW = """() => document.documentElement.scrollWidth
    - document.documentElement.clientWidth"""


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, default=SITE, help="a built site")
    parser.addoption("--width", type=int, help="of the windows, in pixels")
    parser.addoption("--screenshots", type=Path, help="a folder to save them in")


class WatchingHandler(QuietHandler):
    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if path.suffix != ".html" or not path.is_file():
            return super().do_GET()
        page = path.read_bytes().replace(CHARSET, CHARSET + WATCH, 1)
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)


@pytest.fixture(scope="session")
def site(pytestconfig):
    folder = pytestconfig.getoption("site")
    assert (folder / "index.html").exists(), "Build the site first: make book"
    with serving(folder, WatchingHandler) as address:
        yield address


# A group's tests go to one process, so the two browsers start once, side by side.
@pytest.fixture(
    scope="session",
    params=[pytest.param(e, marks=pytest.mark.xdist_group(e)) for e in ENGINES],
)
def engine(request):
    return request.param


@pytest.fixture(scope="session")
def browser(engine, site, tmp_path_factory, pytestconfig):
    home = tmp_path_factory.mktemp(engine)
    with dead_end() as proxy, ENGINES[engine](home, proxy) as driver:
        window = Window(driver, site)
        window.resize(pytestconfig.getoption("width") or WIDTHS[engine])
        yield window


@pytest.fixture
def window(browser):
    """The site has stored nothing in it, and no script may fail."""
    yield browser
    faults = browser.faults()
    # A page may save something as it is left, so leave it first.
    browser.open("_static/logo.svg")
    browser.run("() => { localStorage.clear(); sessionStorage.clear(); }")
    assert faults == []


@pytest.fixture
def look(window, engine, pytestconfig):
    """Check that the page fits the window's width, and save a screenshot if asked."""

    def look(name):
        if folder := pytestconfig.getoption("screenshots"):
            folder.mkdir(parents=True, exist_ok=True)
            picture = window.screenshot()
            picture.save(folder / f"{name}-{engine}-{picture.width}.png")
        assert window.run(OVERFLOW) <= 0

    return look
