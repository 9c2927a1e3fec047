"""A real Chromium, and the built site served from this machine."""

import re
from itertools import product

import pytest
from built import HOMES, SITE
from operating import PHONE, Figure
from playwright.sync_api import sync_playwright

from cart.course import explore
from tools.chromium import launch, serving

OTHER_HOST = re.compile(r"^(?:http|ws)s?://(?!127\.0\.0\.1[:/])")


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), "Build the site first: make book"
    with serving(SITE) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


def new_context(browser, width, **options):
    # With less motion, a click need not wait for the page to stop scrolling.
    options = {"reduced_motion": "reduce"} | options
    return browser.new_context(viewport={"width": width, "height": 844}, **options)


def watched_page(context):
    """A new tab. Its `faults` and `responses` fill up as it is used."""
    page = context.new_page()
    page.faults, page.responses = [], []

    def refuse(route):
        page.faults.append(f"request to another host: {route.request.url}")
        route.abort()

    def note(response):
        page.responses.append(response)
        if response.status >= 400:
            page.faults.append(f"{response.status}: {response.url}")

    context.route(OTHER_HOST, refuse)
    page.on("response", note)
    page.on("pageerror", lambda error: page.faults.append(f"script error: {error}"))
    return page


@pytest.fixture
def visit(browser):
    """Open an address, in a browser that has never seen the site."""
    contexts = []

    def visit(url, width=1280, **options):
        contexts.append(new_context(browser, width, **options))
        page = watched_page(contexts[-1])
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()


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
def context_with_python(browser, site):
    context = new_context(browser, 390, has_touch=True)
    lender = context.new_page()
    lender.goto(f"{site}/book/further-reading.html")
    lender.evaluate(LEND_PYTHON)
    yield context
    context.close()


@pytest.fixture
def visit_with_python(context_with_python):
    """Open a page on a phone where Python is running, since it takes long to start."""
    page = watched_page(context_with_python)
    page.add_init_script(BORROW_PYTHON)

    def visit_with_python(url):
        page.goto(url)
        return page

    yield visit_with_python
    page.evaluate("localStorage.clear()")
    page.close()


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
