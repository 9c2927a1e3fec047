"""What the figures say is what their pictures show."""

import json
import re
from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest
from sums import rounds_to, sums_in, wrong_sums

from cart import plain
from cart_course.book import BOOK
from cart_course.drawing.guests import FEATURES, ten_guests
from cart_course.drawing.scene import SPECIES
from cart_course.notebook.explore import STATES, is_stepper

DATA = {name: json.loads(path.read_bytes()) for name, path in STATES.items()}
STEPPERS = [name for name, path in STATES.items() if is_stepper(path)]
DECIMAL = r"\d+\.\d+"


def strings_in(data):
    if isinstance(data, dict):
        data = [*data.values()]
    if isinstance(data, list):
        return [text for part in data for text in strings_in(part)]
    return [data] if isinstance(data, str) else []


def steps_of(name):
    """Each step's sentence, with its shapes."""
    shapes = DATA[name]["shapes"]
    return [(s["says"], [shapes[i] for i in s["shapes"]]) for s in DATA[name]["steps"]]


def texts(shapes):
    return [text for *_, text in shapes if text]


def test_a_sum_is_judged_by_the_digits_that_it_shows():
    assert wrong_sums("of 0.2 × 0.50 + 0.8 × 0.66 = 0.62.")
    assert wrong_sums("0.667 − 0.662 = 0.004")
    assert not wrong_sums("of 2/10 × 0.5 + 8/10 × 0.656 = 0.62, and 1 − 3 = −2.")


def test_every_sum_adds_up_as_it_is_written():
    words = {name: "\n".join(strings_in(data)) for name, data in DATA.items()}
    for path in BOOK.glob("pictures/*.svg"):
        words[path.name] = path.read_text(encoding="utf-8")
    assert [wrong for text in words.values() for wrong in wrong_sums(text)] == []
    assert len(sums_in(words["impurity"])) == 8


@pytest.mark.parametrize("name", STEPPERS)
def test_each_decimal_in_a_sentence_is_in_its_picture_or_the_one_before(name):
    before = []
    for says, shapes in steps_of(name):
        drawn = re.findall(DECIMAL, " ".join(texts(shapes)))
        assert set(re.findall(DECIMAL, says)) <= {*drawn, *before}, says
        before = drawn


def test_each_call_is_drawn_doing_what_its_sentence_says():
    verbs = {"waits": "waiting", "returns": "returning", "finds": "running"}
    for says, shapes in steps_of("recursion"):
        [doing] = [doing for verb, doing in verbs.items() if verb in says]
        assert f"call {says.split()[1]}: {doing}" in texts(shapes), says
        for started in re.findall(r"starts (call \d)", says):
            assert f"{started}: starting" in texts(shapes)


def test_the_fold_that_is_named_is_the_one_drawn_held_out():
    for says, shapes in steps_of("folds")[1:-1]:
        labels = texts(shapes)
        assert labels[labels.index("held out") - 1] == re.search(r"fold \d", says)[0]


def test_the_three_trees_are_those_of_the_three_samples_and_vote_as_drawn():
    (X, species), (says, shapes) = ten_guests(), steps_of("bagging")[-2]
    guest = dict(zip(FEATURES, map(float, re.findall(DECIMAL, says)), strict=True))
    columns = defaultdict(list)
    for _, tag, look, text in shapes:
        if tag == "text" and float(look["y"]) > 50:  # below the ten guests
            columns[float(look["x"]) // 113].append(text)
    trees, votes = set(), []
    for labels in columns.values():
        rows = [int(label) - 1 for label in labels if label.isdecimal()]
        node = plain.grow(X[rows], species[rows])
        asked = {
            (FEATURES[s.feature], round(s.threshold, 2)) for s in plain.splits(node)
        }
        drawn = re.findall(rf"(\w+) ≤ ({DECIMAL})\?", " ".join(labels))
        assert len(rows) == 10 and asked == {(name, float(t)) for name, t in drawn}
        trees.add(frozenset(asked))
        while isinstance(node, plain.Split):  # as a reader would, by the digits shown
            is_yes = guest[FEATURES[node.feature]] <= round(node.threshold, 2)
            node = node.left if is_yes else node.right
        votes.append(node.y[0])
        assert f"tree {len(votes)}: {votes[-1]}" in labels
    assert len(trees) == 3 and re.findall("|".join(SPECIES), says) == votes


def test_alpha_is_marked_on_a_number_line_that_has_no_knob():
    for _, shapes in steps_of("links"):
        assert not any(tag == "circle" for _, tag, *_ in shapes)
        ticks = [
            (float(text), float(look["x"]))
            for _, _, look, text in shapes
            if re.fullmatch(r"[\d.]+", text) and "font-weight" not in look
        ]
        [(look, label)] = [(s[2], s[3]) for s in shapes if s[3].startswith("α = ")]
        place = np.interp(float(label[4:]), *np.transpose(ticks))
        assert float(look["x"]) == pytest.approx(place, abs=1)


def test_the_table_of_orders_adds_up_across_and_down():
    _, shapes = steps_of("shapley")[-1]
    lines = defaultdict(list)
    for _, _, look, text in shapes:
        if text.isdecimal() and look["text-anchor"] == "end":
            lines[look["y"]].append(int(text))
    *orders, mean = table = np.array([*lines.values()])
    assert len(orders) == 6 and (table[:, :3].sum(axis=1) == table[:, 3]).all()
    assert (np.mean(orders, axis=0) == mean).all()


def test_a_new_guest_takes_the_path_that_the_written_questions_give():
    data = DATA["growth"]
    for i, j in np.ndindex(np.shape(data["leaves"])):
        guest = {"height": data["spots"][0][i], "weight": data["spots"][1][j]}
        node = data["leaves"][i][j]
        while (parent := data["nodes"][node]["parent"]) >= 0:
            name, threshold = data["nodes"][parent]["question"].split(" ≤ ")
            is_yes = data["nodes"][parent]["yes"] == node
            assert (guest[name] <= float(threshold)) == is_yes, guest
            node = parent


def test_the_out_of_bag_error_is_the_share_of_mistakes_beside_it():
    for state in DATA["trees"]["states"]:
        pattern = rf"error ({DECIMAL}).*from (\d+) mistakes in (\d+)"
        error, mistakes, rows = re.search(pattern, state["says"]).groups()
        assert rounds_to(Fraction(int(mistakes), int(rows)), error)


def test_every_red_branch_is_named_as_a_weakest_link():
    data = DATA["alpha"]
    for state in data["states"]:
        red = state["weakest"]
        tops = [node for node in red if data["nodes"][node]["parent"] not in red]
        assert state["says"].count("≤") == len(tops), state["says"]


def test_a_split_is_said_to_be_refused_only_if_its_bar_is_under_gamma():
    data = DATA["penalties"]
    for states in data["states"]:
        for gamma, state in zip(data["gammas"], states, strict=True):
            gains = re.findall(rf"gains only (-?{DECIMAL})", state["says"])
            assert all(float(gain) <= gamma for gain in gains)
            assert all(gain > gamma for _, gain, made in state["splits"] if made)
