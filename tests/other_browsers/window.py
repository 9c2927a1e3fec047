"""A browser's window, used as a reader would: with a real pointer and real keys."""

import base64
import io

from drivers import BrowserError, wait_until
from PIL import Image

# WebDriver's codes for some keys, and its name for an element's id.
BACKSPACE, ENTER, CONTROL, LEFT = "\ue003", "\ue007", "\ue009", "\ue012"
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
HEIGHT = 900

# The first element that is shown, matches the selector and holds the text.
FIND = """(selector, text) => [...document.querySelectorAll(selector)].find(
    e => e.checkVisibility({visibilityProperty: true})
        && e.getClientRects().length && e.textContent.includes(text))"""
# Where a pointer would hit an element, or null while something else covers it.
AIM = """e => {
    e.scrollIntoView({block: "center", behavior: "instant"});
    const {left, top, width, height} = e.getClientRects()[0];
    const point = [left + width / 2, top + height / 2].map(Math.round);
    return e.contains(document.elementFromPoint(...point)) ? point : null;
}"""
HAS_SETTLED = """() => document.fonts.status === "loaded" && document.getAnimations()
    .every(a => a.playState !== "running" || a.effect.getTiming().iterations > 1)"""
NEXT_FRAME = """() => new Promise(
    done => requestAnimationFrame(() => requestAnimationFrame(() => done())))"""


def strokes(keys):
    return [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]


class Window:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.driver.send("ExecuteScript", script=script, args=arguments)

    def until(self, function, *arguments):
        what = f"{function} {arguments}"
        return wait_until(lambda: self.run(function, *arguments), what)

    def resize(self, width):
        """A browser that cannot be as narrow as this gets as narrow as it can."""
        self.driver.send("SetWindowRect", width=width, height=HEIGHT)

    def open(self, path):
        self.driver.send("Navigate", url=f"{self.site}/{path}")
        self.until("() => document.readyState === 'complete'")

    def leave_by(self, action):
        """Do something that loads a page, and wait for that page."""
        assert self.faults() == []
        self.run("() => { window.isOld = true; }")
        action()

        def has_arrived():
            try:
                return self.run(
                    "() => !window.isOld && document.readyState === 'complete'"
                )
            except BrowserError:  # the old page went away under the script
                return False

        wait_until(has_arrived, "the next page")

    def reload(self):
        self.leave_by(lambda: self.driver.send("Refresh"))

    def faults(self):
        return self.run("() => window.faults")

    def find(self, selector, text=""):
        """Wait for an element to be shown."""

        def look():
            element = self.run(FIND, selector, text)
            if not element:  # and after a script's error it may never come
                assert self.faults() == []
            return element

        return wait_until(look, f"{selector!r} to show {text!r}")

    def text(self, selector):
        return self.run("e => e.textContent", self.find(selector))

    def count(self, selector):
        return self.run("s => document.querySelectorAll(s).length", selector)

    def scroll_to(self, selector):
        scroll = "e => e.scrollIntoView({block: 'center', behavior: 'instant'})"
        self.run(scroll, self.find(selector))

    def aim(self, selector, text=""):
        """The middle of an element, once the page has stopped moving it."""
        last = None

        def steady_point():
            nonlocal last
            before, last = last, self.run(AIM, self.find(selector, text))
            self.run(NEXT_FRAME)
            return last if last == before else None

        return wait_until(steady_point, f"{selector!r} to be within reach")

    def perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.driver.send("PerformActions", actions=[source])

    def press_along(self, *points):
        """Press the mouse at the first point, and let go at the last."""
        first, *rest = [
            {"type": "pointerMove", "x": x, "y": y, "duration": 0} for x, y in points
        ]
        down, up = ({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))
        self.perform("pointer", [first, down, *rest, up])

    def click(self, selector, text=""):
        self.press_along(self.aim(selector, text))

    def drag_right(self, selector, distance):
        x, y = self.aim(selector)
        self.press_along((x, y), (x + distance // 2, y), (x + distance, y))

    def type(self, keys):
        self.perform("key", strokes(keys))

    def select_all(self):
        hold, release = strokes(CONTROL)
        self.perform("key", [hold, *strokes("a"), release])

    def choose_file(self, selector, path):
        chooser = self.run("s => document.querySelector(s)", selector)
        self.driver.send("ElementSendKeys", id=chooser[ELEMENT], text=str(path))

    def screenshot(self):
        self.until(HAS_SETTLED)
        self.run(NEXT_FRAME)
        png = base64.b64decode(self.driver.send("TakeScreenshot", full=False))
        return Image.open(io.BytesIO(png)).convert("RGB")
