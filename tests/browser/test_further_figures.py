"""The figures of chapters 13 to 15 draw what the chapters' formulas give."""

import re

import pytest


def bar_ends(shown, panel, axis):
    """The values on one axis of a panel at which each of its bars starts and ends."""
    scale = shown.scale(panel)[axis]
    bars = shown.panels.nth(panel).locator(".cart-bar")
    ends = bars.evaluate_all("all => all.map(e => [...e.points].map(p => [p.x, p.y]))")
    return [[(scale - end[axis]).roots[0] for end in bar] for bar in ends]


def heights(shown):
    return [top for _, top in bar_ends(shown, 1, 1)]


def test_penalties(figure):
    shown = figure("penalties")
    assert heights(shown)[0] == pytest.approx(1.052, abs=0.001)  # as worked by hand
    assert "3 leaves have values from -0.857" in shown.says()
    assert "5.5 gains only 0.200" in shown.says()
    shown.slide("λ (lambda)", 0)
    assert "5 leaves have values from -2.000 to 2.000" in shown.says()
    assert heights(shown)[0] == pytest.approx(1.5 + 1.5**2 / 1.75 / 2, abs=0.001)
    shown.slide("γ (gamma)", 6)
    assert "one leaf" in shown.says()


@pytest.mark.parametrize(("specimen", "own_age"), [("7 days", 1), ("28 days", 3)])
def test_background(figure, specimen, own_age):
    shown, predictions = figure("background"), set()
    shown.press(specimen)
    for position in range(6):
        shown.slide("Background", position)
        numbers = re.findall(r"-?\d+\.\d", re.sub("− ?", "-", shown.says()))
        age, base, _, age_in_sum, prediction = map(float, numbers)
        assert age_in_sum == age
        bars = bar_ends(shown, 0, 0)
        assert [bars[0][0], *bars[-1]] == pytest.approx(
            [base, prediction - age, prediction], abs=0.11
        )
        assert all(10 < end < 70 for bar in bars for end in bar)  # inside the axes
        assert shown.marked_heights() == pytest.approx([age], abs=0.06)
        assert (age == 0) == (position == own_age)
        predictions.add(prediction)
    assert len(predictions) == 1


def test_intervals(figure):
    shown, found = figure("intervals"), {}
    for method in ["spread", "constant", "adaptive"]:
        shown.press(method)
        asked, covered, left, right = map(int, re.findall(r"(\d+)%", shown.says()))
        found[method] = bars = heights(shown)
        assert [bars[0], bars[-1]] == pytest.approx([left, right], abs=0.6)
        n_missed = shown.root.locator("g > .cart-wrong").count()
        assert 100 - n_missed / 2 == pytest.approx(covered, abs=6) and asked == 90
    assert max(found["spread"]) < 60 and min(found["constant"]) < 80
    assert min(found["adaptive"]) > 80
