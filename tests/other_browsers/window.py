"""A browser's window, used as a reader would: with a real pointer and real keys."""

import io

from drivers import PATIENCE
from PIL import Image
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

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


class Window:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def wait_until(self, look, what):
        """The first true value that `look` gives."""
        waiter = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.1)
        return waiter.until(lambda _: look(), f"Waited for {what}.")

    def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.driver.execute_script(script, *arguments)

    def until(self, function, *arguments):
        what = f"{function} {arguments}"
        return self.wait_until(lambda: self.run(function, *arguments), what)

    def resize(self, width):
        """A browser that cannot be as narrow as this gets as narrow as it can."""
        self.driver.set_window_size(width, HEIGHT)

    def open(self, path):
        self.driver.get(f"{self.site}/{path}")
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
            except WebDriverException:  # the old page went away under the script
                return False

        self.wait_until(has_arrived, "the next page")

    def reload(self):
        self.leave_by(self.driver.refresh)

    def faults(self):
        return self.run("() => window.faults")

    def find(self, selector, text=""):
        """Wait for an element to be shown."""

        def look():
            element = self.run(FIND, selector, text)
            if not element:  # and after a script's error it may never come
                assert self.faults() == []
            return element

        return self.wait_until(look, f"{selector!r} to show {text!r}")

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

        return self.wait_until(steady_point, f"{selector!r} to be within reach")

    def press_along(self, first, *rest):
        """Press the mouse at the first point, and let go at the last."""
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*first).pointer_down()
        for point in rest:
            pointer.move_to_location(*point)
        pointer.pointer_up()
        actions.perform()

    def click(self, selector, text=""):
        self.press_along(self.aim(selector, text))

    def drag_right(self, selector, distance):
        x, y = self.aim(selector)
        self.press_along((x, y), (x + distance // 2, y), (x + distance, y))

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def select_all(self):
        actions = ActionChains(self.driver)
        actions.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()

    def choose_file(self, selector, path):
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(str(path))

    def screenshot(self):
        self.until(HAS_SETTLED)
        self.run(NEXT_FRAME)
        png = self.driver.get_screenshot_as_png()
        return Image.open(io.BytesIO(png)).convert("RGB")
