"""The playground's page, as a user works it."""

from pathlib import Path

from playwright.sync_api import expect
from saved_tables import run_python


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
