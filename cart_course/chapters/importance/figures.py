"""The drawings and interactive figures of chapter 8."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import cart
from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.charts import draw_bars
from ...drawing.scene import ACCENT, ALARM, FAINT, INK, MUTED, Scene
from ...drawing.stepper import Step, stepper


@picture
def importances() -> Scene:
    X, y = cart.datasets.penguins()
    forest = cart.ForestClassifier(100, random_state=0).fit(X, y)
    shares = pd.Series(forest.feature_importances_, X.columns).sort_values()[::-1]
    scene = Scene(34 + 24 * len(shares))
    scene.text(170, 16, "What tells one penguin species from another?", fill=MUTED)
    names = [name.removesuffix("_mm").removesuffix("_g") for name in shares.index]
    draw_bars(
        scene, {n.replace("_", " "): s for n, s in zip(names, shares, strict=True)}, 30
    )
    return scene


# Chapter 8: two columns of ten held-out rows are shuffled, one after the other.

N_ROWS, FIRST_ROW, PITCH = 10, 44, 23
COLUMNS = {"a": 26, "b": 74, "c": 122, "noise": 170}  # the middle of each
LABEL, ANSWER = 222, 286


def nearest_the_mean(scores: Array) -> int:
    return int(np.abs(scores - scores.mean()).argmin())


class Shuffling:
    def __init__(self) -> None:
        X_train, X_held, y_train, y_held = definitions("08-importance").problem(0)
        self.forest = cart.ForestClassifier(100, random_state=0).fit(X_train, y_train)
        # So few rows can mislead, so take a typical ten, and a typical shuffle.
        is_right = self.forest.predict(X_held) == y_held
        scores = is_right.reshape(-1, N_ROWS).mean(axis=1)
        rows = N_ROWS * nearest_the_mean(scores) + np.arange(N_ROWS)
        self.X, self.y = X_held.iloc[rows], y_held[rows]
        rng, b = np.random.default_rng(0), self.X["b"].to_numpy()
        orders = [rng.permutation(N_ROWS) for _ in range(30)]
        after = [self.forest.score(self.X.assign(b=b[i]), self.y) for i in orders]
        self.order = orders[nearest_the_mean(np.array(after))]

    def answers(self, shuffled: str = "") -> Array:
        moved = {shuffled: self.X[shuffled].to_numpy()[self.order]} if shuffled else {}
        return self.forest.predict(self.X.assign(**moved))

    def n_right(self, shuffled: str = "") -> int:
        return int(np.sum(self.answers(shuffled) == self.y))

    def draw(self, shuffled: str = "", has_answered: bool = True) -> Scene:
        bottom = FIRST_ROW + PITCH * (N_ROWS - 1)
        scene = Scene(bottom + 52)
        if shuffled:
            look = {"fill": "none", "stroke": ACCENT, "stroke_width": 2}
            scene.box(COLUMNS[shuffled] - 24, 2, 48, bottom + 7, **look)
        for name, x in (COLUMNS | {"label": LABEL, "answer": ANSWER}).items():
            scene.text(x, 18, name, bold=True)
        scene.line([(2, 26), (338, 26)], stroke=FAINT)
        for name, x in COLUMNS.items():
            places = self.order.argsort() if name == shuffled else np.arange(N_ROWS)
            for row, value in enumerate(self.X[name]):
                scene.text(
                    x + 14,
                    FIRST_ROW + PITCH * places[row],
                    f"{round(value, 1) + 0:.1f}".replace("-", "−"),
                    anchor="end",
                    name=f"{name} {row}",
                    fill=ACCENT if name == shuffled else INK,
                )
        for row, answer in enumerate(self.answers(shuffled)):
            y, is_right = FIRST_ROW + PITCH * row, answer == self.y[row]
            scene.text(LABEL, y, self.y[row])
            if not has_answered:
                scene.text(ANSWER - 24, y, "?", anchor="start", fill=MUTED)
            elif is_right:
                scene.text(ANSWER - 24, y, answer, anchor="start")
            else:
                scene.text(
                    ANSWER - 24, y, f"{answer} (wrong)", 13, "start", True, fill=ALARM
                )
        score = self.n_right(shuffled) if has_answered else "?"
        scene.text(170, bottom + 36, f"score: {score} of {N_ROWS} right", 15, bold=True)
        return scene

    def steps(self) -> Iterator[Step]:
        before = self.n_right()
        yield Step(
            self.draw(),
            f"The forest gets {before} of these {N_ROWS} held-out rows right.",
        )
        for name, move in [
            ("b", "Shuffle column b, so that its values are in a random order."),
            ("noise", "Put b back, and shuffle the noise instead."),
        ]:
            yield Step(self.draw(name, has_answered=False), move)
            after = self.n_right(name)
            change = f"falls from {before} to" if after < before else "stays at"
            assert after <= before, "the sentence has no words for a rise"
            yield Step(
                self.draw(name),
                f"Ask the same forest again, and its score {change} {after}.",
            )


@figure
def shuffle() -> dict[str, Any]:
    return stepper(
        "What does a shuffle cost?",
        "Ten rows, with their labels and a forest's answers. When column b is "
        "shuffled, several answers go wrong. When the noise is shuffled, the score "
        "stays.",
        Shuffling().steps(),
    )
