"""The drawings and interactive figures of chapter 14."""

from itertools import permutations
from typing import Any

import numpy as np

import cart
from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.plane import short
from ...drawing.scene import ACCENT, FAINT, MUTED, Scale, Scene, colour
from ...drawing.stepper import Step, stepper


@picture
def waterfall() -> Scene:
    game, scene = Game(), Scene(132)
    game.draw_bars(scene, ORDERS[0], game.values)
    scene.text(298, 122, "this prediction", 12, "end", fill=MUTED)
    return scene


# Chapter 14: three features are revealed in any order, and the orders averaged.

Order = tuple[int, ...]
NAMES = ["old", "rich", "dry"]
ORDERS: list[Order] = [*permutations(range(3))]
ACROSS = Scale(24, 63, 62, 336)
LABELS_END = 77  # just left of the base value, where no line crosses them
TABLE_TOP, LINE = 150, 19
MEAN_LINE = len(ORDERS) + 1  # of the table, whose line 0 has the headings


def write_label(scene: Scene, line: int, label: str) -> None:
    scene.text(20, TABLE_TOP + LINE * line, label, 13, "start", line in (0, MEAN_LINE))


def write_cells(scene: Scene, line: int, cells: list[str]) -> None:
    for column, cell in enumerate(cells):
        x, y = 170 + 50 * column, TABLE_TOP + LINE * line
        scene.text(x, y, cell, 13, "end", line in (0, MEAN_LINE))


def write_credit(scene: Scene, line: int, credit: Array) -> None:
    write_cells(scene, line, [f"{value:.0f}" for value in [*credit, credit.sum()]])


class Game:
    """The chapter's invented concrete, and the specimen that is old, rich and dry."""

    def __init__(self) -> None:
        self.chapter = definitions("14-explaining")
        self.X, y = self.chapter.invented_concrete()
        self.tree = cart.TreeRegressor().fit(self.X, y)
        self.values = np.mean([self.credit(order) for order in ORDERS], axis=0)

    def worth(self, known: Order) -> float:
        return self.chapter.worth(self.tree.predict, self.X[-1], known, self.X)

    def credit(self, order: Order) -> Array:
        """What each feature adds, or NaN if it has not been revealed."""
        credit = np.full(3, np.nan)
        for n, feature in enumerate(order):
            credit[feature] = self.worth(order[: n + 1]) - self.worth(order[:n])
        return credit

    def draw_bars(self, scene: Scene, order: Order, credit: Array) -> None:
        level = self.worth(())
        scene.text(ACROSS(level), 12, f"base {level:.0f}", 12, fill=MUTED)
        scene.line([(ACROSS(level), 17), (ACROSS(level), 108)], stroke=FAINT)
        for n, feature in enumerate(order):
            y, start = 20 + 29 * n, ACROSS(level)
            level += credit[feature]
            look = {"rx": 3, "fill": colour(feature), "name": f"bar {feature}"}
            scene.box(start, y, ACROSS(level) - start, 23, **look)
            label = f"{NAMES[feature]} +{credit[feature]:.0f}"
            scene.text(LABELS_END, y + 16, label, 13, "end", name=f"label {feature}")
        scene.line(
            [(ACROSS(level), 17), (ACROSS(level), 108)], stroke=ACCENT, name="now"
        )
        scene.text(ACROSS(level), 122, f"{level:.0f}", 14, bold=True, name="worth")

    def draw(self, order: Order, credit: Array, marked: int | None = None) -> Scene:
        """The bars, and a table with no numbers yet, of which one line is marked."""
        scene = Scene(TABLE_TOP + LINE * 7 + 10)
        self.draw_bars(scene, order, credit)
        if marked is not None:
            look = {"fill": ACCENT, "fill_opacity": "0.18", "name": "marked"}
            scene.box(14, TABLE_TOP - 14 + LINE * marked, 312, LINE, rx=3, **look)
        write_label(scene, 0, "order")
        write_cells(scene, 0, [*NAMES, "total"])
        for line, each in enumerate(ORDERS, start=1):
            write_label(scene, line, ", ".join(NAMES[i] for i in each))
        return scene

    def reveal(self, known: Order, starts: list[Order]) -> Step:
        """`starts` has the known features of each step of this kind, in order."""
        unknown = [i for i in range(3) if i not in known]
        choices = {NAMES[i]: starts.index((*known, i)) for i in unknown}
        line = None if unknown else ORDERS.index(known) + 1
        scene = self.draw(known, self.credit(known), line)
        n_before = len(scene.shapes)
        if line is not None:
            write_credit(scene, line, self.credit(known))
        kept = scene.shapes[n_before:]
        return Step(scene, self.sentence(known), choices, len(starts), kept)

    def write_every_order(self, scene: Scene) -> None:
        for line, order in enumerate(ORDERS, start=1):
            write_credit(scene, line, self.credit(order))

    def compare(self) -> Step:
        base, prediction = self.worth(()), self.worth(ORDERS[0])
        total = prediction - base
        scene = self.draw((), self.values)
        start, end = ACROSS(base), ACROSS(prediction)
        scene.box(start, 49, end - start, 23, rx=3, fill=FAINT)
        scene.text(LABELS_END, 65, f"total +{total:.0f}", 13, "end")
        scene.line([(end, 17), (end, 108)], stroke=ACCENT)
        scene.text(end, 122, f"{prediction:.0f}", 14, bold=True)
        self.write_every_order(scene)
        return Step(
            scene,
            "Each of the six orders shares out the same total, "
            f"{prediction:.0f} − {base:.0f} = {total:.0f}, in its own way.",
        )

    def average(self) -> Step:
        scene = self.draw(ORDERS[0], self.values, marked=MEAN_LINE)
        self.write_every_order(scene)
        write_label(scene, MEAN_LINE, "mean")
        write_credit(scene, MEAN_LINE, self.values)
        return Step(scene, f"Each feature's mean is its Shapley value: {self.means()}.")

    def means(self) -> str:
        pairs = zip(NAMES, self.values, strict=True)
        return ", ".join(f"{name} {value:.0f}" for name, value in pairs)

    def sentence(self, known: Order) -> str:
        if not known:
            return (
                "With no feature known, the mean prediction is the base value, "
                f"{self.worth(()):.0f}, so choose one to reveal."
            )
        before, after = self.worth(known[:-1]), self.worth(known)
        place = ["first", "second", "last"][len(known) - 1]
        return (
            f"Revealed {place}, {NAMES[known[-1]]} takes the mean prediction from "
            f"{before:.0f} to {after:.0f}."
        )


@figure
def shapley() -> dict[str, Any]:
    game = Game()
    starts = [known for n in range(4) for known in permutations(range(3), n)]
    steps = [game.reveal(known, starts) for known in starts]
    return stepper(
        "Who gets the credit for a prediction?",
        "Three features are revealed one at a time, and a bar shows what each adds to "
        "the prediction. A table collects all six orders, and averages them.",
        [*steps, game.compare(), game.average()],
        [f"Shapley values: {game.means()}"],
    )


@figure
def background() -> dict[str, Any]:
    book = definitions("14-explaining")
    X, y = (part.to_numpy() for part in cart.datasets.concrete())
    forest = book.concrete_forest(seed=0).fit(X, y)
    ages = [3, 7, 14, 28, 56, 90]
    backgrounds = [X[X[:, -1] == age] for age in ages]

    def state(row: Array, others: Array) -> dict[str, Any]:
        base = forest.predict(others).mean()
        values = book.shapley_values(forest.predict, row, others)
        # The rest is worked out from the digits shown, so that the sum adds up.
        start, age, end = np.round([base, values[-1], base + values.sum()], 1)
        rest = end - start - age
        terms = f"{start:.1f} {rest:+z.1f} {age:+z.1f}"
        terms = terms.replace("+", "+ ").replace("-", "− ")
        counts = f"{age:+z.1f}".replace("-", "−")
        return {
            "base": short(base),
            "values": short(values),
            "says": f"Beside specimens {others[0, -1]:g} days old, its age of "
            f"{row[-1]:g} days counts {counts}. The base value, the other features "
            f"and age give {terms} = {end:.1f}.",
        }

    return {
        "question": "Is this specimen young or old?",
        "hint": "Red bars add, and blue ones subtract. The dotted lines mark the base "
        "value and the background's age.",
        "alt": "A waterfall plot for one specimen, beside a curve of the Shapley value "
        "of its age. The curve falls through zero as the background gets older.",
        "findings": [],
        "features": book.SHORT,
        "ages": ages,
        "specimens": [
            {
                "name": f"{row[-1]:g} days",
                "row": row.tolist(),
                "states": [state(row, others) for others in backgrounds],
            }
            for row in X[[102, 500]]
        ],
    }
