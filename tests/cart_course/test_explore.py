"""The interactive figures, as far as that needs no browser."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from cart.course import explore
from cart_course.authoring.stills import fingerprint, states_of
from cart_course.book import BOOK, CHAPTERS, cells
from cart_course.drawing import FIGURES, PICTURES
from cart_course.notebook.explore import STATES, is_stepper, markup
from instructors._kit.files import STILLS

STEPPERS = [name for name, path in STATES.items() if is_stepper(path)]


def is_photograph_of(shown, path):
    with Image.open(path) as still:
        return still.text["fingerprint"] == fingerprint(shown)


@pytest.mark.parametrize("name", FIGURES)
def test_the_stored_states_and_still_are_what_cart_gives_now(name):
    states, path = states_of(name), STATES[name]
    is_current = path.read_text(encoding="utf-8") == states
    assert is_current, "make stills"
    assert is_photograph_of(markup(path, states), path.with_suffix(".png"))
    assert is_photograph_of(markup(path, states), STILLS / f"{name}.png")


@pytest.mark.parametrize("name", PICTURES)
def test_the_stored_picture_is_what_the_books_code_draws_now(name):
    svg = PICTURES[name]().svg()
    is_current = (BOOK / f"pictures/{name}.svg").read_text(encoding="utf-8") == svg
    assert is_current, "make stills"
    assert is_photograph_of(svg, BOOK / f"pictures/{name}.png")


def test_the_chapters_show_every_picture_and_every_figure():
    text = "".join(cell.source for path in CHAPTERS for cell in cells(path))
    assert set(re.findall(r"pictures/(.+?)\.svg", text)) == set(PICTURES)
    assert set(re.findall(r'explore\("(\w+)"', text)) == set(FIGURES)


@pytest.mark.parametrize("name", STEPPERS)
def test_each_step_has_one_sentence_and_a_picture_of_its_own(name):
    steps = stored(name)["steps"]
    assert all(not re.search(r"[.?!] ", step["says"]) for step in steps)
    assert len({tuple(step["shapes"]) for step in steps}) == len(steps)


def test_an_unknown_figure_lists_the_names():
    with pytest.raises(ValueError, match="threshold.*not 'slider'"):
        explore("slider")


def test_text_cannot_end_the_script():
    html = markup(STATES["depth"], '{"question": "</script><b>"}')
    assert html.count("</script>") == 1 and "<b>" not in html


@pytest.mark.parametrize("seed", range(3))
def test_a_forest_changes_about_half_as_much_as_a_tree(seed):
    tree, forest = map(
        float, re.findall(r"([\d.]+)%", FIGURES["resamples"](seed)["findings"][0])
    )
    assert 0.35 < forest / tree < 0.7


def stored(name):
    return json.loads(STATES[name].read_bytes())


def test_from_20_trees_on_the_errors_stay_within_a_standard_error_of_the_last():
    late = [state for state in stored("trees")["states"] if state["trees"] >= 20]
    errors = np.array([state["errors"] for state in late])
    assert (abs(errors - errors[-1]) < late[-1]["bands"]).all()


def test_the_depth_figures_splits_run_from_easiest_to_hardest_around_their_mean():
    data = stored("depth")
    errors = [
        np.mean([s["errors"][1] for s in one["states"]]) for one in data["splits"]
    ]
    assert errors == sorted(errors)
    assert np.argmin(np.abs(errors - np.mean(data["mean"]))) == len(errors) // 2
