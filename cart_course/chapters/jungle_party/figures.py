"""The drawings and interactive figures of chapter 1."""

from typing import Any

import numpy as np

import cart
from cart import TreeClassifier, datasets, entropy, gini, plain, split_curve

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.guests import FOOD, draw_tree, layout, ten_guests
from ...drawing.plane import Plane, children, parents, question, short
from ...drawing.scene import ACCENT, FAINT, INK, MUTED, Scale, Scene, colour
from ...drawing.stepper import Step, stepper


@picture
def party() -> Scene:
    scene = Scene(150)
    for i, (species, food) in enumerate(FOOD.items()):
        x = 60 + 110 * i
        scene.guest(species, x, 54, 92)
        scene.text(x, 121, species, 16, bold=True)
        scene.text(x, 140, f"eats {food}", fill=MUTED)
    return scene


@picture
def doorkeeper() -> Scene:
    """The tree of the chapter's `species_of`, which is asked what each leaf says."""
    species_of = definitions("01-jungle-party").species_of
    none = np.array([])

    def leaf(height: float, weight: float) -> plain.Leaf:
        return plain.Leaf(np.array([species_of(height, weight)]))

    # A leaf is asked just inside each threshold, so one that moves changes the picture.
    short = plain.Split(1, 2.75, leaf(5.5, 2.75), leaf(5.5, 2.76), none)
    tall = plain.Split(0, 6.25, leaf(6.25, 4), leaf(6.26, 4), none)
    tree = plain.Split(0, 5.5, short, tall, none)
    scene = Scene(186)

    def draw_leaf(leaf: plain.Leaf, x: float, y: float) -> None:
        scene.guest(leaf.y[0], x, y + 6, 42)
        scene.text(x, y + 43, leaf.y[0])

    draw_tree(scene, tree, layout(tree, 0, 340, 18, 59), draw_leaf)
    return scene


@picture
def three_groups() -> Scene:
    groups = {
        "pure": ["koala"] * 6,
        "nearly pure": ["koala"] * 5 + ["fox"],
        "an even mix": ["koala", "fox", "bonobo", "bonobo", "koala", "fox"],
    }
    scene = Scene(128)
    for i, (name, group) in enumerate(groups.items()):
        x = 57 + 113 * i
        scene.box(x - 53, 4, 106, 78, stroke=FAINT)
        scene.guests(group[:3], x, 26, 32)
        scene.guests(group[3:], x, 61, 32)
        scene.text(x, 101, name, bold=True)
        scene.text(x, 119, f"Gini {cart.gini(group):.2f}", fill=MUTED)
    return scene


@picture
def same_spot() -> Scene:
    X, y = cart.datasets.jungle_party()
    pair = y[(X["height"] == 6.3) & (X["weight"] == 2.5)]
    scene = Scene(104)
    for x, (row, species) in zip((95, 245), pair.items(), strict=True):
        scene.guest(species, x, 32, 56)
        for line, feature in enumerate(X):
            scene.text(x, 78 + 17 * line, f"{feature} {X.loc[row, feature]}")
    return scene


@picture
def five_rooms() -> Scene:
    """The map that an exercise turns into a tree."""
    across, up = Scale(4, 8, 34, 330), Scale(2, 5, 180, 22)
    scene = Scene(218)
    rooms = [
        (4, 5, 2, 3, "fox"),
        (5, 8, 2, 3, "bonobo"),
        (4, 7, 3, 5, "koala"),
        (7, 8, 3, 4, "fox"),
        (7, 8, 4, 5, "bonobo"),
    ]
    for left, right, bottom, top, species in rooms:
        x, y = across(left), up(top)
        width, height = across(right) - x, up(bottom) - y
        shade = colour(["bonobo", "fox", "koala"].index(species))
        scene.box(x, y, width, height, rx=0, fill=shade, fill_opacity=0.25, stroke=INK)
        scene.text(x + width / 2, y + height / 2 + 4, species)
    for height in range(4, 9):
        scene.text(across(height), 196, height, size=12)
    for weight in range(2, 6):
        scene.text(26, up(weight) + 4, weight, size=12, anchor="end")
    scene.text(330, 212, "height →", 12, "end", fill=MUTED)
    scene.text(34, 14, "↑ weight", 12, "start", fill=MUTED)
    return scene


# Chapter 1: a cut moves along ten guests, and both sides are scored.

X, SPECIES = ten_guests()
HEIGHTS = X[:, 0]
CUTS, AFTER = split_curve(HEIGHTS, SPECIES)
FIRST, PITCH, PARTING = 26, 32, 6  # where the guests stand
FLOOR, SCALE = 262, 130  # of the bars


def n_left(cut: int) -> int:
    return int(sum(CUTS[cut] >= HEIGHTS))


def place_of(cut: int) -> float:
    return FIRST + PITCH * (n_left(cut) - 0.5)


def gini_shown(species: Any) -> str:
    """With one more decimal than the averages, so that their sums work as written."""
    return f"{round(gini(species), 3):g}"


def draw_side(scene: Scene, name: str, x: float, species: Any) -> None:
    scene.box(x, 78, 156, 52, name=f"{name} box")
    scene.text(x + 8, 97, f"{len(species)} of {len(SPECIES)}", anchor="start")
    scene.text(x + 148, 97, f"Gini {gini_shown(species)}", anchor="end", bold=True)
    scene.box(x + 8, 108, 140 * gini(species), 12, rx=0, fill=MUTED, name=f"{name} bar")


def draw(cut: int | None, n_tried: int) -> Scene:
    scene = Scene(286)
    for i, species in enumerate(SPECIES):
        shift = 0 if cut is None else PARTING * (1 if i >= n_left(cut) else -1)
        x = FIRST + PITCH * i + shift
        scene.guest(species, x, 30, 31, name=f"guest {i}")
        scene.text(x, 62, f"{HEIGHTS[i]:.1f}", 11, fill=MUTED, name=f"height {i}")
    if cut is None:
        draw_side(scene, "all", 92, SPECIES)
    else:
        ends = [(place_of(cut), 4), (place_of(cut), 70)]
        scene.line(ends, stroke=ACCENT, stroke_width=3, name="cut")
        draw_side(scene, "left", 8, SPECIES[: n_left(cut)])
        draw_side(scene, "right", 176, SPECIES[n_left(cut) :])
        scene.text(170, 147, f"cut at {CUTS[cut]:.2f}", bold=True, fill=ACCENT)

    before = FLOOR - SCALE * gini(SPECIES)
    scene.line([(8, before), (332, before)], stroke_dasharray="4 3", stroke_width=1)
    scene.text(332, before - 6, f"no cut: {gini(SPECIES):.2f}", 12, "end", fill=MUTED)
    for i in range(len(CUTS)):
        height = SCALE * AFTER[i] if i < n_tried else 0
        look = {"rx": 2, "fill": ACCENT if i == cut else FAINT, "name": f"bar {i}"}
        scene.box(place_of(i) - 14, FLOOR - height, 28, height, **look)
        if i < n_tried:
            fill = "var(--cart-paper)" if i == cut else INK
            scene.text(place_of(i), FLOOR - 8, f"{AFTER[i]:.2f}", 11, fill=fill)
    scene.line([(8, FLOOR), (332, FLOOR)], stroke_width=1)
    scene.text(170, FLOOR + 18, "weighted average of the two sides", 12, fill=MUTED)
    return scene


def sentence(cut: int) -> str:
    sides = SPECIES[: n_left(cut)], SPECIES[n_left(cut) :]
    terms = [f"{len(s)}/{len(SPECIES)} × {gini_shown(s)}" for s in sides]
    average = f"{' + '.join(terms)} = {AFTER[cut]:.2f}"
    has_passed_a_tie = cut > 0 and n_left(cut) - n_left(cut - 1) > 1
    if has_passed_a_tie:
        return (
            f"Equal heights stay together, so the next cut is at {CUTS[cut]:.2f}, and "
            f"gives {average}."
        )
    return f"A cut at height {CUTS[cut]:.2f} leaves a weighted average of {average}."


@figure
def impurity() -> dict[str, Any]:
    best, whole = int(AFTER.argmin()), gini(SPECIES)
    opening = f"With no cut, these ten guests have a Gini impurity of {whole:.2f}."
    ending = (
        f"The best cut is at {CUTS[best]:.2f}, where the impurity falls from "
        f"{whole:.2f} to {AFTER[best]:.2f}."
    )
    return stepper(
        "Which cut leaves the purest groups?",
        "Ten guests in order of height. A cut moves along them, and a bar records the "
        "weighted Gini impurity of the two sides at each place.",
        [
            Step(draw(None, 0), opening),
            *(Step(draw(i, i + 1), sentence(i)) for i in range(len(CUTS))),
            Step(draw(best, len(CUTS)), ending),
        ],
        [ending, f"Its gain is {whole - AFTER[best]:.2f}."],
    )


# The figures with sliders.

PLANE = Plane(("height", "weight"), (4.1, 1.8), (8.1, 4.6))


def gain_as_a_sum(before: float, after: float) -> str:
    """It subtracts the digits that it shows, so that a reader can check it."""
    before, after = round(float(before), 3), round(float(after), 3)
    return f"{before:.3f} − {after:.3f} = {before - after:.3f}"


@figure
def threshold() -> dict[str, Any]:
    X, y = datasets.jungle_party()
    classes, curves = np.unique(y), {}
    for criterion, impurity in [("Gini", gini), ("entropy", entropy)]:
        for name in X:
            cuts = []
            for t, after in zip(
                *split_curve(X[name], y, criterion.lower()), strict=True
            ):
                sides = y[X[name] <= t], y[X[name] > t]
                cuts.append(
                    {
                        "at": short(t),
                        "after": short(after),
                        "counts": [[int(sum(s == k)) for k in classes] for s in sides],
                        "impurities": [f"{impurity(s):.3f}" for s in sides],
                        "says": f"{name} ≤ {t:.2f} divides the guests {len(sides[0])} "
                        f"to {len(sides[1])}. Weighted {criterion} is {after:.3f}, "
                        f"a gain of {gain_as_a_sum(impurity(y), after)}.",
                    }
                )
            curves[f"{criterion} {name}"] = {"before": short(impurity(y)), "cuts": cuts}
    return PLANE.describe(X.to_numpy(), y) | {
        "question": "Where is the best place to cut?",
        "hint": "Drag the line. Each try leaves a dot.",
        "alt": "The guests, cut by a line at one height. Beside them are the mix of "
        "species in each child, and a curve of the impurity after every cut.",
        "findings": [],
        "curves": curves,
    }


@figure
def growth() -> dict[str, Any]:
    X, y = datasets.jungle_party()
    model = TreeClassifier(max_depth=3).fit(X.to_numpy(), y)
    tree, parent = model.tree_, parents(model.tree_)
    depths = (tree.compute_node_depths() - 1).tolist()
    splits = np.flatnonzero(tree.feature >= 0).tolist()
    place, nodes = {0: 0.5}, []  # how far across the diagram each node is
    for node, box in enumerate(PLANE.boxes(model)):
        shares, n_rows = tree.value[node, 0], tree.n_node_samples[node]
        answer = model.classes_[shares.argmax()]
        nodes.append(
            {
                "box": box,
                "parent": parent[node],
                "depth": depths[node],
                "across": place[node],
                "shares": short(shares),
                "verdict": f"Prediction: {answer} ({shares.max() * n_rows:.0f} of "
                f"{n_rows}). Serve {FOOD[answer]}.",
            }
        )
        if node in splits:
            (yes, no), step = children(tree, node), 0.25 / 2 ** depths[node]
            place[yes], place[no] = place[node] - step, place[node] + step
            nodes[-1] |= {"question": question(tree, node, PLANE.names), "yes": yes}
    # The guest moves in steps of a tenth, so that every leaf can be looked up.
    heights, weights = np.arange(42, 81) / 10, np.arange(19, 46) / 10
    leaves = [model.apply([[h, w] for w in weights]).tolist() for h in heights]
    return PLANE.describe(X.to_numpy(), y) | {
        "question": "What will a new guest be served?",
        "hint": "Add splits one at a time, and drag the cross.",
        "alt": "The regions of a small tree beside its diagram. A cross marks a new "
        "guest, and the guest's path from the root to a leaf is drawn in bold.",
        "findings": [],
        "nodes": nodes,
        "order": sorted(splits, key=lambda n: (depths[n], place[n])),
        "spots": [heights.tolist(), weights.tolist()],
        "leaves": leaves,
    }
