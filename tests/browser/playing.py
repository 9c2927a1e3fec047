"""The playground's page, as a user works it, and a double press for any page."""

import time
from pathlib import Path

from operating import centred
from playwright.sync_api import expect
from saved_tables import run_python


def press_twice(element, by):
    """Double-click or double-tap a place, whatever the first press puts there."""
    page = element.page
    if by == "touch":
        page.touchscreen.tap(2, 100)  # in the margin, which ends any earlier double tap
    box = centred(element)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if by == "mouse":
        page.mouse.dblclick(x, y)
        return
    # The taps say when they happened, so a busy machine cannot slow the finger down.
    session, start = page.context.new_cdp_session(page), time.time()
    for i, point in enumerate([[{"x": x, "y": y}], [], [{"x": x + 3, "y": y}], []]):
        kind = "touchStart" if point else "touchEnd"
        touch = {"type": kind, "touchPoints": point, "timestamp": start + 0.06 * i}
        session.send("Input.dispatchTouchEvent", touch)
    session.detach()


class Playground:
    def __init__(self, page):
        self.page = page
        self.asked, self.agrees = [], False  # the page's questions, and the answer
        page.on("dialog", self.answer)
        self.wait_for("[data-part=features] button")
        self.wait()

    def answer(self, dialog):
        self.asked.append(dialog.message)
        if self.agrees or dialog.type == "beforeunload":
            dialog.accept()
        else:
            dialog.dismiss()

    def __getitem__(self, part):
        return self.page.locator(f"[data-part={part}]")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait()

    def wait(self):
        self.wait_for("[data-part=busy][hidden]")

    def wait_for(self, selector):
        """This looks in every frame, where `expect` waits longer and longer."""
        self.page.wait_for_function("s => document.querySelector(s)", arg=selector)

    def choose_file(self, content, name="mine.csv"):
        buffer = content if isinstance(content, bytes) else content.encode()
        self["file"].set_input_files(
            {"name": name, "mimeType": "text/csv", "buffer": buffer}
        )
        expect(self["summary"]).to_contain_text(name, timeout=30_000)
        self.wait()

    def set_type(self, column, kind):
        self["details"].evaluate("details => details.open = true")
        self.page.get_by_label(f"Type of {column}").select_option(kind)
        self.wait()

    def wait_until_saved(self):
        self.wait()
        self.wait_for("[data-part=forget][aria-busy=false]")

    def reload(self):
        self.wait_until_saved()
        self.page.reload()
        self.wait_for("[data-part=summary] b")

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return Path(download.value.path()).read_text(encoding="utf-8")

    def assert_that_its_python_agrees(self, text, folder, name):
        _, score = run_python(self["python"].text_content(), text, folder, name)
        assert self["heldOut"].inner_text() == f"{score:.3f}".replace("-", "−")
