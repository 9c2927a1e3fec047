"""Operate each interactive figure, and hold what it shows to cart's own results."""

import io
import re
import warnings

import numpy as np
import pytest
from built import HOMES, SITE
from matplotlib.colors import rgb_to_hsv, to_rgb
from operating import PHONE, Figure, centred, drag, tap
from PIL import Image
from playwright.sync_api import expect
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.model_selection import StratifiedKFold, train_test_split

import cart
from cart_course.chapters.forests.figures import PLANE
from cart_course.notebook.explore import STATES, markup

PAGES = {
    home: [name for name in HOMES if HOMES[name] == home] for home in HOMES.values()
}
X, y = (part.to_numpy() for part in cart.datasets.jungle_party())
MOONS = make_moons(200, noise=0.3, random_state=0)
FRESH = make_moons(2000, noise=0.3, random_state=1000)


HANDS = pytest.mark.parametrize("by", ["mouse", "touch"])


@HANDS
@pytest.mark.parametrize(("feature", "criterion"), [(0, "Gini"), (1, "entropy")])
def test_threshold(figure, by, feature, criterion):
    shown = figure("threshold", by)
    name = ["height", "weight"][feature]
    shown.press(name)
    shown.press(criterion)
    cuts, after = cart.split_curve(X[:, feature], y, criterion.lower())
    start, end = [6.0, 3.0], [6.0, 3.0]
    start[feature] = float(re.search(r"≤ (\S+)", shown.says())[1])
    end[feature] = best = cuts[after.argmin()]
    drag(shown.page, shown.on_screen(*start), shown.on_screen(*end), by)

    expect(shown.root.get_by_role("status")).to_contain_text(f"{name} ≤ {best:.2f}")
    assert f"is {after.min():.3f}" in shown.says() and "No cut" in shown.says()
    sides = y[X[:, feature] <= best], y[X[:, feature] > best]
    impurity = getattr(cart, criterion.lower())
    assert shown.root.locator(".cart-impurity").all_text_contents() == [
        f"{criterion} {impurity(side):.3f}" for side in sides
    ]
    assert shown.root.locator(".cart-counts").all_text_contents() == [
        " : ".join(str(sum(side == k)) for k in np.unique(y)) for side in sides
    ]
    assert shown.marked_heights() == pytest.approx([after.min()], abs=1e-3)


@HANDS
def test_growth(figure, by):
    shown, spot = figure("growth", by), (5.8, 2.8)
    for n_splits, depth, guest in [(1, 1, (7, 3)), (3, 2, (4.5, 2.8)), (7, 3, (6, 4))]:
        shown.slide("Splits", n_splits)
        drag(shown.page, shown.on_screen(*spot), shown.on_screen(*(spot := guest)), by)
        tree = cart.TreeClassifier(max_depth=depth).fit(X, y)
        *steps, verdict = cart.explain(tree, guest, ["height", "weight"]).splitlines()
        path = " ".join(step.split(" (")[0].replace("<=", "≤") + "." for step in steps)
        expected = re.compile(re.escape(f"{path} {verdict}"), re.IGNORECASE)
        expect(shown.root.get_by_role("status")).to_contain_text(expected)
        assert shown.root.locator(".cart-lit").count() == depth + 1
        points = X - 0.02  # clear of the borders
        assert (tree.classes_[shown.painted(0, points)] == tree.predict(points)).all()


def test_depth(figure):
    def errors_of(depth, X_a, X_b, y_a, y_b):
        tree = cart.TreeClassifier(max_depth=depth).fit(X_a, y_a)
        return tree, [1 - tree.score(X_a, y_a), 1 - tree.score(X_b, y_b)]

    def n_mistakes(split):
        return sum(round(50 * errors_of(d, *split)[1][1]) for d in range(1, 11))

    splits = [
        train_test_split(X, y, test_size=50, stratify=y, random_state=seed)
        for seed in range(20)
    ]
    splits.sort(key=n_mistakes)
    shown, points = figure("depth"), X - 0.02
    assert "ranks 11 of 20" in shown.says()  # it opens on the median
    for depth, position, rank in [(1, 0, 1), (4, 2, 11), (10, 4, 20)]:
        shown.slide("Depth", depth - 1)
        shown.slide("Train/test split", position)
        tree, errors = errors_of(depth, *splits[rank - 1])
        assert re.findall(r"0\.\d+", shown.says()) == [f"{e:.2f}" for e in errors]
        assert f"ranks {rank} of 20" in shown.says()
        assert shown.marked_heights() == pytest.approx(errors, abs=0.005)
        for guests, count in [
            ("training", 100 * errors[0]),
            ("held-out", 50 * errors[1]),
        ]:
            shown.press(guests)
            assert shown.root.locator(".cart-wrong").count() == round(count)
            assert f"{guests} mistake" in shown.panels.first.text_content()
        assert (tree.classes_[shown.painted(0, points)] == tree.predict(points)).all()


def test_alpha(figure):
    shown, (cells, labels) = figure("alpha"), load_breast_cancer(return_X_y=True)
    cells, _, labels, _ = train_test_split(
        cells, labels, test_size=0.3, stratify=labels, random_state=0
    )
    labels = np.where(labels, "benign", "malignant")
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    result = cart.prune_cv(cart.TreeClassifier(), cells, labels, cv=folds)
    path = cart.TreeClassifier().cost_complexity_pruning_path(cells, labels).ccp_alphas
    for i, alpha in enumerate(result.alphas):
        tree = cart.TreeClassifier(ccp_alpha=alpha).fit(cells, labels)
        sizes = np.unique(tree.apply(cells), return_counts=True)[1]
        drawn = shown.root.locator(".cart-leaf").all_text_contents()
        assert sorted(map(int, drawn)) == sorted(sizes)
        error, says = 1 - result.mean_score[i], shown.says()
        assert f"error {error:.3f}" in says
        ends = re.findall(r"\d\.\d{6}", says.split(",")[0])
        assert ends == [f"{end:.6f}" for end in path[i : i + 2]]
        assert shown.sliders.get_attribute("aria-valuetext") == f"{alpha:.6f}"
        assert f"{alpha:.6f}" not in ends[1:]  # or the tree would be both kept and cut
        if len(sizes) > 1:
            assert shown.marked_heights() == pytest.approx([error], abs=1e-3)
            shown.press("α: more")
    expect(shown.root.get_by_role("button", name="α: more")).to_be_disabled()


def is_map_of(shown, panel, model):
    """Compare at the centres of the map's cells, where the vote is not close."""
    points = PLANE.grid()[::7]
    points = points[np.abs(model.predict_proba(points)[:, 1] - 0.5) > 0.15]
    return (shown.painted(panel, points) == model.predict(points)).all()


@pytest.mark.parametrize(("position", "size", "alike"), [(1, 3, 0), (5, 25, 2)])
def test_voters(figure, position, size, alike):
    shown = figure("voters")
    shown.slide("Voters", position)
    shown.slide("Alike", alike)
    *voters, vote = shown.root.locator(".cart-answers").evaluate_all("""lines =>
        lines.map(line => [...line.children].map(mark => /alarm/.test(mark.outerHTML)))
    """)
    assert np.sum(voters, axis=1).tolist() == [6] * size
    assert vote == (np.mean(voters, axis=0) > 0.5).tolist()
    assert f"The vote of {size} gets {sum(vote)} wrong" in shown.says()


def test_resamples(figure):
    shown, rng, before = figure("resamples"), np.random.default_rng(0), None
    for _ in range(3):
        rows = rng.integers(200, size=200)
        models = [cart.TreeClassifier(), cart.ForestClassifier(100, random_state=0)]
        now = [m.fit(MOONS[0][rows], MOONS[1][rows]).predict(FRESH[0]) for m in models]
        assert all(is_map_of(shown, i, model) for i, model in enumerate(models))
        if before is None:
            assert "first of 8 resamples. In an average step" in shown.says()
        else:
            changed = np.mean(np.not_equal(now, before), axis=1)
            assert re.findall(r"[\d.]+%", shown.says()) == [f"{c:.1%}" for c in changed]
        before = now
        shown.press("Resample: more")


def test_trees(figure):
    shown = figure("trees")
    for position, n_trees in [(0, 1), (3, 5), (14, 1000)]:
        shown.slide("Trees", position)
        forest = cart.ForestClassifier(n_trees, oob_score=True, random_state=0)
        with warnings.catch_warnings(action="ignore"):
            forest.fit(*MOONS)
        errors = [1 - forest.oob_score_, 1 - forest.score(*FRESH)]
        n_scored = np.isfinite(forest.oob_decision_function_[:, 0]).sum()
        assert re.findall(r"0\.\d+ ± 0\.\d+", shown.says()) == [
            f"{error:.3f} ± {np.sqrt(error * (1 - error) / n):.3f}"
            for error, n in zip(errors, [n_scored, 2000], strict=True)
        ]
        assert f"{errors[0] * n_scored:.0f} mistakes in {n_scored} rows" in shown.says()
        assert shown.marked_heights() == pytest.approx(errors, abs=0.002)
        assert is_map_of(shown, 0, forest)


def test_the_search_does_not_show_its_answer_until_asked(figure):
    shown = figure("threshold")
    curve = shown.panels.last.locator("polyline").last
    expect(curve).to_be_hidden()
    assert "No cut" not in shown.says()
    shown.press("Show all")
    expect(curve).to_be_visible()


def test_the_threshold_outlasts_the_other_controls(figure):
    shown = figure("threshold")
    shown.slide("Threshold", 7)
    before = shown.state()
    for presses in [["height"], ["Gini"], ["weight", "height"], ["entropy", "Gini"]]:
        for name in presses:
            shown.press(name)
        assert shown.state() == before, presses


@HANDS
def test_a_curve_can_be_tapped_and_dragged(figures, by):
    at_ticks = {
        "threshold": {"5": r"≤ (4.95|5.05)", "7": r"≤ (6.95|7.05)"},
        "depth": {"8": "Depth 8,", "2": "Depth 2,"},
        "alpha": {"4": "keeps 4 leaves", "12": "keeps 12 leaves"},
        "background": {"56": "specimens 56 days", "3": "specimens 3 days"},
        "trees": {"1000": "^1000 trees", "1": r"^1 tree\."},
    }
    for shown in figures(at_ticks, by):
        chart, status = shown.panels.nth(1), shown.root.get_by_role("status")
        centred(chart)
        ticks, (tapped, dragged) = zip(*at_ticks[shown.name].items(), strict=True)
        boxes = (chart.get_by_text(tick, exact=True).bounding_box() for tick in ticks)
        start, end = ((box["x"] + box["width"] / 2, box["y"] - 40) for box in boxes)
        tap(shown.page, start, by)
        expect(status).to_contain_text(re.compile(tapped))
        drag(shown.page, start, end, by)
        expect(status).to_contain_text(re.compile(dragged))


def along(element, share):
    box = centred(element)
    return box["x"] + share * box["width"], box["y"] + 0.5 * box["height"]


def test_a_finger_moves_a_slider_by_a_tap_or_a_drag(figure):
    shown = figure("threshold", "touch")
    tap(shown.page, along(shown.sliders, 0.98), "touch")
    expect(shown.sliders).to_have_value(shown.sliders.get_attribute("max"))
    drag(shown.page, along(shown.sliders, 0.95), along(shown.sliders, 0), "touch")
    expect(shown.root.get_by_role("status")).to_contain_text("height ≤ 4.35")


def test_scrolling_or_tapping_outside_the_axes_changes_nothing(figures):
    for shown in figures(["threshold", "growth", "depth", "alpha", "trees"], "touch"):
        page, before = shown.page, shown.state()
        for panel in shown.panels.all():  # on the key, and on the name of an axis
            box = centred(panel)
            for y in (box["top"] + 10, box["bottom"] - 8):
                tap(page, (box["right"] - 90, y), "touch")
        assert shown.state() == before, shown.name
        for element in [
            *shown.root.locator(".cart-draggable").all(),
            shown.sliders.first,
        ]:
            (x, y), top = along(element, 0.85), page.evaluate("scrollY")
            drag(page, (x, y), (x + 5, y - 80), "touch")
            page.wait_for_function("top => scrollY > top", arg=top)
        assert shown.state() == before, shown.name


PLAY = """figures => figures.forEach(figure => {
    figure.querySelectorAll("button").forEach(button => button.click());
    const slider = figure.querySelector("[type=range]");
    if (slider) slider.value = 5;
    slider?.dispatchEvent(new Event("input"));
})"""
SHOWN = """figures => figures.map(figure => [figure.innerHTML,
    ...[...figure.querySelectorAll("[type=range]")].map(slider => slider.value)])"""


def test_every_figure_is_as_it_was_left_after_back_forward_and_reloads(figures):
    page = figures([*STATES, "depth"])[0].page
    page.emulate_media(reduced_motion="reduce")  # so that no stepper is in mid-glide
    every = page.locator(".cart-live")
    first = every.evaluate_all(SHOWN)
    every.evaluate_all(PLAY)
    every.last.get_by_role("slider", name="Depth").fill("9")  # unlike its twin
    left = every.evaluate_all(SHOWN)
    page.emulate_media(reduced_motion="null")
    assert all(now != before for now, before in zip(left, first, strict=True))
    page.evaluate("location.hash = 'a-heading'")
    page.goto("about:blank")
    for move in [page.go_back, page.reload, page.reload, page.go_back, page.go_forward]:
        move()
        assert every.evaluate_all(SHOWN) == left


def test_a_state_that_cannot_be_drawn_is_dropped(figures):
    page = figures(["threshold", "impurity"])[0].page
    every = page.locator(".cart-live")
    first = every.evaluate_all(SHOWN)
    for damaged in ["{", '{"path": [999], "cut": 999}']:
        every.evaluate_all(PLAY)
        names = page.evaluate("Object.keys(sessionStorage)")
        assert len(names) == 2
        stored = dict.fromkeys(names, damaged)
        page.evaluate("stored => void Object.assign(sessionStorage, stored)", stored)
        page.reload()
        assert every.evaluate_all(SHOWN) == first


def test_a_figure_that_has_changed_starts_afresh(figure, tmp_path):
    shown = figure("depth")
    first = shown.says()
    shown.press("Depth: more")
    states = STATES["depth"].read_text(encoding="utf-8").replace("Depth", "Level")
    page = f'<meta charset="utf-8">{markup(STATES["depth"], states)}'
    (tmp_path / "figures.html").write_text(page, encoding="utf-8")
    shown.page.reload()
    assert shown.says() == first.replace("Depth", "Level") != first


MARKS = """svg => [...svg.querySelectorAll("path, polyline, circle")].map(mark => ({
    shape: (mark.getAttribute("d") ?? "").replace(/[^a-z]/gi, ""),
    colours: [getComputedStyle(mark).fill, getComputedStyle(mark).stroke],
}))"""
# The path commands of a circle, a triangle and a square, with each one's colour.
CLASS_MARKS = {"Maa": "#0072B2", "Mlhz": "#E69F00", "Mhvhz": "#009E73"}
CLASSES = {
    "alpha": ["benign", "malignant"],
    "voters": [],
    "resamples": ["upper moon", "lower moon"],
    "trees": ["upper moon", "lower moon"],
    "penalties": ["y = 0", "y = 1"],
    "cutoff": [],
    "background": [],
    "intervals": [],
}


def hue(colour):
    return rgb_to_hsv(np.array(re.findall(r"\d+", colour), float) / 255)[0]


@pytest.mark.parametrize("is_dark", [False, True])
def test_a_mark_means_one_thing_in_each_of_jupyterlabs_themes(figures, is_dark):
    every = figures()
    body = every[0].page.locator("body")
    body.evaluate("(body, is) => body.dataset.jpThemeLight = !is", is_dark)
    for shown in every:
        assert (glare(shown.root.locator(".cart-panels")) < 0.05) == is_dark
        classes, panels = CLASSES.get(shown.name, np.unique(y)), shown.panels.all()
        n_maps = 2 if shown.name == "resamples" else 1
        for panel in panels[:n_maps]:
            words = panel.text_content()
            assert all(name in words for name in classes), shown.name
        marks, taken = panels[0].evaluate(MARKS), set()
        for shape, colour in [*CLASS_MARKS.items()][: len(classes)]:
            (fill,) = {mark["colours"][0] for mark in marks if mark["shape"] == shape}
            assert hue(fill) == pytest.approx(rgb_to_hsv(to_rgb(colour))[0], abs=0.02)
            taken.add(fill)
        for chart in panels[n_maps:]:
            for mark in chart.evaluate(MARKS):
                assert mark["shape"] not in CLASS_MARKS, shown.name
                assert taken.isdisjoint(mark["colours"]), shown.name


def glare(element):
    """The share of an element's pixels that are nearly white."""
    photo = Image.open(io.BytesIO(element.screenshot())).convert("L")
    return np.mean(np.asarray(photo) > 200)


# The rest are tests of the built site, opened from its files.

# With the panels just under the header, what is off the screen or covered at any step?
OUT_OF_REACH = """figure => {
    const header = document.querySelector(".bd-header-article").offsetHeight;
    const parts = figure.querySelectorAll("svg, button, [type=range], [role=status]");
    const slider = figure.querySelector("[type=range]"), found = new Set();
    for (let step = 0; step <= slider.max; step++) {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        const gap = parts[0].getBoundingClientRect().top - header;
        scrollBy({top: gap, behavior: "instant"});
        for (const part of parts) {
            const {left, right, top, bottom} = part.getBoundingClientRect();
            for (const x of [left + 4, (left + right) / 2, right - 4]) {
                for (const y of [top + 4, (top + bottom) / 2, bottom - 4]) {
                    if (part.contains(document.elementFromPoint(x, y))) continue;
                    found.add(part.ariaLabel ?? part.textContent);
                }
            }
        }
    }
    return [...found];
}"""


@pytest.mark.parametrize("home", PAGES)
def test_on_a_phone_a_figure_works_and_is_all_in_reach(load, home):
    page = load(SITE / f"{home}.html", "touch")
    for name in PAGES[home]:
        shown = Figure(page, name)
        first = shown.says()
        shown.root.get_by_role("button").first.focus()
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowRight")
        assert shown.says() != first
        shown.root.get_by_role("button").first.tap()
        assert shown.says() == first

        # Come to it from below, since that is when floating buttons appear.
        page.evaluate("""async () => {
            for (const top of [1e6, -200]) {
                scrollBy({top, behavior: "instant"});
                await new Promise(requestAnimationFrame);
            }
        }""")
        assert shown.root.evaluate(OUT_OF_REACH) == []

    page.evaluate("""() => document.body.insertAdjacentHTML("beforeend",
        "<div style='position: fixed; inset: 400px 100px 100px; z-index: 9'></div>")""")
    assert shown.root.evaluate(OUT_OF_REACH), "the check misses a cover"


def test_a_figure_is_dark_in_dark_mode_and_prints_light(load):
    page = load(SITE / "book/07-forests.html", color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    framed = page.locator(".text_html:has(.cart-figure)").first
    assert glare(framed) < 0.03

    colours = """all => all.map(e => getComputedStyle(e))
        .map(style => [style.color, style.backgroundColor, style.fill, style.stroke])"""
    parts = framed.locator(".cart-live, .cart-live > p, .cart-live svg *")
    on_screen = parts.evaluate_all(colours)
    page.emulate_media(media="print")
    printed = parts.evaluate_all(colours)
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    assert on_screen != printed == parts.evaluate_all(colours)


def test_with_no_script_there_is_a_picture(visit):
    page = visit("about:blank", PHONE["width"], java_script_enabled=False)
    for home, names in PAGES.items():
        page.goto((SITE / f"{home}.html").as_uri())
        for name in names:
            box = page.locator(f"[data-figure={name}] img").bounding_box()
            assert 300 < box["width"] <= 390 and box["height"] > 120
