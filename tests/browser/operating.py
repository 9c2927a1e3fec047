"""An interactive figure, as a reader operates it and reads it."""

import time

import numpy as np

PHONE = {"width": 390, "height": 720}


class Figure:
    def __init__(self, page, name):
        self.page, self.root = page, page.locator(f"[data-figure={name}]")
        self.name, self.panels = name, self.root.locator("svg")
        self.sliders = self.root.locator("[type=range]")

    def says(self):
        return self.root.get_by_role("status").inner_text()

    def state(self):
        """All that is drawn and said, and the places of the sliders' thumbs."""
        return self.root.locator(".cart-live").evaluate("""e => [e.innerHTML,
            ...[...e.querySelectorAll("[type=range]")].map(slider => slider.value)]""")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def slide(self, label, position):
        self.root.get_by_role("slider", name=label).fill(str(position))

    def scale(self, panel):
        """From values to the panel's coordinates, read off its own tick labels."""
        labels = self.panels.nth(panel).evaluate("""svg => [...svg.children]
            .filter(t => t.tagName === "text" && isFinite(t.textContent || NaN))
            .map(t => [t.getAttribute("text-anchor") === "end", +t.textContent,
                       +t.getAttribute("x"), t.getAttribute("y") - 4])""")
        across = [(value, x) for is_up, value, x, _ in labels if not is_up]
        up = [(value, y) for is_up, value, _, y in labels if is_up]
        return [
            np.poly1d(np.polyfit(*np.transpose(ticks), 1)) if ticks else None
            for ticks in (across, up)
        ]

    def on_screen(self, a, b, panel=0):
        box, (x, y) = centred(self.panels.nth(panel)), self.scale(panel)
        zoom = box["width"] / 340
        return box["x"] + zoom * x(a), box["y"] + zoom * y(b)

    def marked_heights(self):
        """The values at which the second panel's markers stand."""
        middles = self.root.locator(".cart-now").evaluate_all(
            "all => all.map(e => e.getBBox()).map(b => b.y + b.height / 2)"
        )
        _, up = self.scale(1)
        return [(up - middle).roots[0] for middle in middles]

    def painted(self, panel, points):
        """Which of bonobo blue, fox orange or koala green lies under each point."""
        x, y = self.scale(panel)
        colours = self.panels.nth(panel).evaluate(
            """async (svg, points) => {
                const copy = svg.cloneNode(true);
                const marks = ":not(g, image, rect), [fill=none]";
                copy.querySelectorAll(marks).forEach(e => e.remove());
                copy.querySelectorAll("rect").forEach(e => e.removeAttribute("stroke"));
                const image = new Image();
                image.src = "data:image/svg+xml," +
                    encodeURIComponent(new XMLSerializer().serializeToString(copy));
                await image.decode();
                const size = [1360, 4 * svg.viewBox.baseVal.height];
                const canvas = new OffscreenCanvas(...size).getContext("2d");
                canvas.drawImage(image, 0, 0, ...size);
                return points.map(([x, y]) =>
                    [...canvas.getImageData(4 * x, 4 * y, 1, 1).data]);
            }""",
            np.column_stack([x(points[:, 0]), y(points[:, 1])]).tolist(),
        )
        red, green, blue, _ = np.transpose(colours)
        # A map of votes has no green, but a blend of its two colours can look it.
        is_green = (green > red) & (green > blue)
        is_votes = self.panels.nth(panel).locator("image").count() > 0
        return np.where(is_green & (not is_votes), 2, red > blue)


def centred(element):
    """Scroll an element to the middle of the screen, and give its box."""
    return element.evaluate("""e => {
        e.scrollIntoView({block: "center", behavior: "instant"});
        return e.getBoundingClientRect().toJSON();
    }""")


def tap(page, point, by):
    (page.mouse.click if by == "mouse" else page.touchscreen.tap)(*point)


def drag(page, start, end, by):
    if by == "mouse":
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=5)
        page.mouse.up()
        return
    session = page.context.new_cdp_session(page)
    for i, (x, y) in enumerate(np.linspace(start, end, 5)):
        kind = "touchMove" if i else "touchStart"
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    # A finger that rests before it lifts does not leave the page gliding.
    lift = {"type": "touchEnd", "touchPoints": [], "timestamp": time.time() + 0.2}
    session.send("Input.dispatchTouchEvent", lift)


def drag_right(element, distance, by):
    box = centred(element)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    drag(element.page, (x, y), (x + distance, y), by)
