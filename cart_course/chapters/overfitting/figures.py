"""The drawings and interactive figures of chapter 5."""

from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold, train_test_split

import cart
from cart import TreeClassifier, datasets
from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.charts import HALVES, draw_map
from ...drawing.plane import short
from ...drawing.scene import (
    ACCENT,
    ALARM,
    FAINT,
    INK,
    MUTED,
    PAPER,
    RAISED,
    Scale,
    Scene,
)
from ...drawing.stepper import Step, stepper
from ..jungle_party.figures import PLANE


@picture
def two_maps() -> Scene:
    X, y = (part.to_numpy() for part in cart.datasets.jungle_party())
    scene = Scene(172)
    for depth, ends in zip((3, None), HALVES, strict=True):
        tree = cart.TreeClassifier(max_depth=depth).fit(X, y)
        across, up = Scale(4.1, 8.1, *ends), Scale(1.8, 4.6, 148, 4)
        draw_map(scene, tree, across, up, f"a tree of {tree.get_n_leaves()} leaves")
        for species, spot in [
            ("koala", (4.8, 4)),
            ("bonobo", (7.5, 3.4)),
            ("fox", (5.55, 2.15)),
        ]:
            scene.guest(species, across(spot[0]), up(spot[1]), 26)
    return scene


@picture
def three_folds() -> Scene:
    """One turn of each kind of folds. A letter is a patient, who has two rows."""
    patients = "ABCADBECFDEF"
    held_out = {
        "shuffled": [1, 3, 6, 9],
        "grouped": [i for i, patient in enumerate(patients) if patient in "BE"],
        "forward": [8, 9, 10, 11],
    }
    scene = Scene(112)
    scene.text(336, 13, "patients' visits, by date →", anchor="end", fill=MUTED)
    scene.box(4, 2, 14, 14, rx=3, fill=ACCENT)
    scene.text(23, 13, "held out", anchor="start", fill=MUTED)
    for line, (name, held) in enumerate(held_out.items()):
        top = 24 + 29 * line
        scene.text(4, top + 17, name, anchor="start")
        for i, patient in enumerate(patients):
            left, is_held = 73 + 22 * i, i in held
            scene.box(left, top, 20, 24, rx=3, fill=ACCENT if is_held else RAISED)
            ink = PAPER if is_held else INK
            scene.text(left + 10, top + 17, patient, bold=is_held, fill=ink)
    return scene


# The figure with a slider for the depth.

# The extremes, quartiles and median of 20 train/test splits, counting from 0.
RANKS = {"easiest": 0, "easy": 5, "median": 10, "hard": 14, "hardest": 19}


def by_depth(X: Array, y: Array, seed: int) -> dict[str, Any]:
    """The held-out rows of one train/test split, and its tree of each depth."""
    train, held = train_test_split(
        np.arange(len(y)), test_size=50, stratify=y, random_state=seed
    )
    states = []
    for limit in range(1, 11):
        model = TreeClassifier(max_depth=limit).fit(X[train], y[train])
        is_wrong = model.predict(X) != y
        errors = is_wrong[train].mean(), is_wrong[held].mean()
        states.append(
            {
                "boxes": PLANE.leaf_boxes(model),
                "wrong": is_wrong.nonzero()[0].tolist(),
                "errors": short(errors),
                "says": f"Depth {limit}, {model.get_n_leaves()} leaves. Training "
                f"error {errors[0]:.2f}, held-out error {errors[1]:.2f}.",
            }
        )
    return {"held": sorted(held.tolist()), "states": states}


@figure
def depth() -> dict[str, Any]:
    """Five of the train/test splits that chapter 5 averages, chosen by their rank."""
    X, y = (part.to_numpy() for part in datasets.jungle_party())
    splits = [by_depth(X, y, seed) for seed in range(20)]
    held_out = np.array([[s["errors"][1] for s in one["states"]] for one in splits])
    ranking = np.argsort(short(held_out.mean(axis=1)), kind="stable")
    chosen = []
    for name, rank in RANKS.items():
        chosen.append(splits[ranking[rank]] | {"name": name})
        for state in chosen[-1]["states"]:
            state["says"] += (
                f" This train/test split ranks {rank + 1} of {len(splits)}, "
                "from easiest to hardest."
            )
    return PLANE.describe(X, y) | {
        "question": "When does a deeper tree stop helping?",
        "hint": "Slide the depth. Rings mark the guests who get the wrong food.",
        "alt": "A tree's regions with the held-out guests, beside curves of training "
        "and held-out error against depth. Only the training error keeps falling.",
        "findings": [f"Train/test splits ranked by mean held-out error: {len(splits)}"],
        "splits": chosen,
        "mean": short(held_out.mean(axis=0)),
        "meanName": f"mean of {len(splits)}",
    }


# Chapter 5: each of five folds of guests is held out in turn.

N_FOLDS, DEPTH, PITCH = 5, 2, 50


class Party:
    """Twenty-five guests, dealt into folds and cross-validated."""

    def __init__(self) -> None:
        X, y = (part.to_numpy()[::6] for part in cart.datasets.jungle_party())
        self.species = y
        folds = StratifiedKFold(N_FOLDS, shuffle=True, random_state=0)
        self.held, self.is_wrong = [], []
        for train, held in folds.split(X, y):
            tree = cart.TreeClassifier(max_depth=DEPTH).fit(X[train], y[train])
            self.held.append(held)
            self.is_wrong.append(tree.predict(X[held]) != y[held])
        tree = cart.TreeClassifier(max_depth=DEPTH)
        self.errors = definitions("05-overfitting").fold_errors(tree, X, y, folds)

    def draw(self, turn: int | None, n_done: int) -> Scene:
        scene = Scene(PITCH * N_FOLDS + 48)
        scene.text(308, 13, "error", 12, fill=MUTED)
        for fold, rows in enumerate(self.held):
            is_held = fold == turn
            left, top = 74 if is_held else 4, 18 + PITCH * fold
            edge = ACCENT if is_held else FAINT
            scene.box(left, top, 196, 44, stroke=edge, stroke_width=2, name=f"f{fold}")
            for i, row in enumerate(rows):
                x = left + 22 + 38 * i
                scene.guest(self.species[row], x, top + 22, 32, name=f"guest {row}")
                if is_held and self.is_wrong[fold][i]:
                    look = {"fill": "none", "stroke": ALARM, "stroke_width": 2.5}
                    scene.dot(x, top + 22, 18.5, **look)
            x, ink = (36, ACCENT) if is_held else (236, MUTED)
            if turn is None:
                scene.text(x, top + 27, f"fold {fold + 1}", fill=ink)
            else:
                job = "held out" if is_held else "trains"
                scene.text(x, top + 19, f"fold {fold + 1}", bold=is_held, fill=ink)
                scene.text(x, top + 35, job, bold=is_held, fill=ink)
            if fold < n_done:
                scene.text(308, top + 27, f"{self.errors[fold]:.2f}", 14, bold=is_held)
        if turn is None and n_done:
            y = scene.height - 8
            scene.line([(284, y - 17), (332, y - 17)])
            scene.text(272, y, "mean", 14, "end", bold=True)
            scene.text(308, y, f"{np.mean(self.errors):.2f}", 14, bold=True)
        return scene

    def sentence(self, turn: int) -> str:
        wrong = self.is_wrong[turn]
        rings = "each mistake ringed" if wrong.any() else "no mistakes"
        return (
            f"A new tree trains on the other four folds, and its error on fold "
            f"{turn + 1} is {wrong.sum()}/{len(wrong)} = {self.errors[turn]:.2f}, "
            f"with {rings}."
        )


@figure
def folds() -> dict[str, Any]:
    party = Party()
    opening = f"Deal {len(party.species)} guests into {N_FOLDS} folds of equal size."
    ending = (
        "Every guest has now been held out once, and the mean of the five errors is "
        f"{np.mean(party.errors):.2f}."
    )
    turns = [Step(party.draw(i, i + 1), party.sentence(i)) for i in range(N_FOLDS)]
    return stepper(
        "How can every guest both train and judge?",
        "Five rows of guests. Each row slides out in turn to be predicted by a tree "
        "that was trained on the others, and the five errors are averaged.",
        [Step(party.draw(None, 0), opening), *turns, Step(party.draw(None, 5), ending)],
    )
