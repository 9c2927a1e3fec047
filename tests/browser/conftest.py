"""A real Chromium, and the built site served from this machine."""

from contextlib import ExitStack
from functools import partial
from itertools import product

import pytest
from built import HOMES, SITE
from hosts import UNIVERSITY
from operating import PHONE, Figure
from playing import Playground
from playwright.sync_api import expect
from saved_tables import read_and_grow
from tabs import SpareTabs, new_tab, watched_page, wipe

from cart.course import explore
from cart_course.authoring import chromium

expect.set_options(timeout=30_000)  # other jobs may be sharing the cores

# Refusing other hosts request by request would turn off the browser's cache.
NO_OTHER_HOST = [
    f"--host-resolver-rules=MAP {UNIVERSITY} 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), "Build the site first: make book"
    with chromium.serving(SITE) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium.chromium(*NO_OTHER_HOST) as browser:
        yield browser


@pytest.fixture(scope="session")
def spare_tabs(browser):
    return SpareTabs(browser)


@pytest.fixture
def visit(browser, spare_tabs, site):
    """Open an address, in a browser where the site has stored nothing.

    Ask for `new_browser` to start with an empty cache too, or to reroute requests.
    """
    with ExitStack() as afterwards:

        def visit(url, width=1280, new_browser=False, **options):
            tops = [top for top in (site, SITE.as_uri()) if url.startswith(f"{top}/")]
            if tops and not new_browser:
                page = spare_tabs.take(tops[0], width, **options)
                afterwards.callback(spare_tabs.give_back, page)
            else:
                page = new_tab(browser, width, **options)
                afterwards.callback(page.context.close)
            page.goto(url)
            return page

        yield visit


@pytest.fixture
def playground(visit, site):
    opened = []

    def playground(width=1280, **options):
        page = visit(f"{site}/book/playground.html", width, **options)
        opened.append(Playground(page))
        return opened[-1]

    yield playground
    for ground in opened:
        ground.page.remove_listener("dialog", ground.answer)  # its tab is used again
    assert [fault for ground in opened for fault in ground.page.faults] == []


@pytest.fixture(scope="module")
def light_page(browser, site):
    """A page of the site in which to run the playground's modules."""
    with browser.new_page() as page:
        page.goto(f"{site}/_static/play/layout.js")
        yield page


@pytest.fixture
def play(light_page):
    return partial(read_and_grow, light_page)


# One tab starts the site's own worker, and other tabs reach it through a channel.
LEND_PYTHON = """() => new Promise((resolve, reject) => {
    const worker = new Worker("/_static/practice/worker.js", {type: "module"});
    const channel = new BroadcastChannel("python");
    channel.onmessage = ({data}) => worker.postMessage(data);
    worker.onerror = reject;
    worker.onmessage = ({data}) => {
        if (data.type === "ready") resolve();
        else if (data.type === "failed") reject(Error("Python did not start"));
        channel.postMessage(data);
    };
})"""
BORROW_PYTHON = """window.Worker = class extends BroadcastChannel {
    constructor() {
        super("python");
        setTimeout(() => this.onmessage({data: {type: "ready"}}));
    }
}"""


@pytest.fixture(scope="session")
def tab_with_python(browser, site):
    lender = new_tab(browser, 390, has_touch=True)
    lender.goto(f"{site}/book/further-reading.html")
    lender.evaluate(LEND_PYTHON)
    page = watched_page(lender.context)
    page.add_init_script(BORROW_PYTHON)
    yield page
    page.context.close()


@pytest.fixture
def visit_with_python(tab_with_python, site):
    """Open a page on a phone where Python is running, since it takes long to start."""

    def visit_with_python(url):
        wipe(tab_with_python, site, 390)
        tab_with_python.goto(url)
        return tab_with_python

    return visit_with_python


@pytest.fixture(scope="session")
def tabs(browser):
    """A desktop's tab and a phone's. The tests share them, as each is slow to open."""
    tabs = {
        "mouse": browser.new_page(offline=True),
        "touch": browser.new_page(offline=True, viewport=PHONE, has_touch=True),
    }
    yield tabs
    for tab in tabs.values():
        tab.close()


@pytest.fixture
def load(tabs):
    """Open a file, and fail on a script error or a request that is not answered."""
    faults = []

    def note(fault):
        faults.append(fault)

    def load(path, by="mouse", color_scheme="light"):
        tabs[by].emulate_media(media="screen", color_scheme=color_scheme)
        tabs[by].goto(path.as_uri())
        if tabs[by].evaluate("sessionStorage.length"):  # an earlier test's figures
            tabs[by].evaluate("sessionStorage.clear()")
            tabs[by].reload()
        return tabs[by]

    listeners = [*product(tabs.values(), ["pageerror", "requestfailed"])]
    for tab, event in listeners:
        tab.on(event, note)
    yield load
    for tab, event in listeners:
        tab.remove_listener(event, note)
    assert faults == []


@pytest.fixture
def figures(load, tmp_path):
    """Figures on a long page of their own, which loads far sooner than a chapter."""

    def figures(names=HOMES, by="mouse"):
        path = tmp_path / "figures.html"
        path.write_text(
            '<!doctype html><meta charset="utf-8"><body style="margin: 100vh 24px">'
            + "".join(explore(name).rich for name in names),
            encoding="utf-8",
        )
        page = load(path, by)
        return [Figure(page, name) for name in names]

    return figures


@pytest.fixture
def figure(figures):
    return lambda name, by="mouse": figures([name], by)[0]
