"""An exercise's form, as a learner uses it."""

CHAPTER = "book/01-jungle-party.html"
PHONE = {"width": 390, "has_touch": True}
# Playwright's own waits search the whole page at each look, and then sleep for long.
REPLY_WHEN_DONE = """async form => {
    const deadline = Date.now() + 90_000;
    while (!form.querySelector(".exercise-stop").hidden) {
        if (Date.now() > deadline) throw Error("The answer is still being checked.");
        await new Promise(resolve => setTimeout(resolve, 20));
    }
    return form.querySelector(".exercise-reply").textContent;
}"""


class Form:
    def __init__(self, page, name):
        self.form = page.locator(f'form[data-name="{name}"]')
        self.editor = self.form.locator(".cm-content")
        self.reply = self.form.get_by_role("status")
        self.output = self.form.locator(".exercise-output")

    def button(self, name):
        return self.form.get_by_role("button", name=name, exact=True)

    def code(self):
        return self.form.locator("textarea").input_value()

    def give(self, answer):
        """Give an answer: some code or its order, an option, or one or two numbers."""
        self.form.scroll_into_view_if_needed()
        kind = self.form.get_attribute("data-kind")
        if kind == "choice":
            self.form.get_by_label(answer, exact=True).check()
        elif kind == "order":
            while (chosen := self.form.get_by_role("button", name="Remove")).count():
                chosen.first.dispatch_event("click")
            for line in answer.split('"""')[1].strip().splitlines()[1:]:
                name = f"Add {line.strip()}, indented {line.index(line.strip()) // 4}"
                self.button(name).dispatch_event("click")
        elif kind == "number":
            numbers = answer if isinstance(answer, tuple) else [answer]
            for box, n in zip(self.form.locator("input").all(), numbers, strict=True):
                box.fill(str(n))
        else:
            self.editor.press("ControlOrMeta+a")
            self.form.page.keyboard.insert_text(answer)
        return self

    def start(self):
        self.form.locator(".exercise-check").click()

    def wait(self):
        return self.form.evaluate(REPLY_WHEN_DONE)

    def check(self, answer=None):
        """Press Check, and return the reply."""
        if answer is not None:
            self.give(answer)
        self.start()
        return self.wait()
