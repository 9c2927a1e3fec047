"""The drawings and interactive figures of chapter 7."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.datasets import make_moons

import cart
from cart import ForestClassifier, TreeClassifier, plain
from cart.plain import Array

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.charts import HALVES, draw_map
from ...drawing.guests import branches, question, ten_guests
from ...drawing.plane import Plane, short
from ...drawing.scene import ACCENT, FAINT, INK, MUTED, Scale, Scene, colour
from ...drawing.stepper import Step, stepper


@picture
def tree_and_forest() -> Scene:
    X, y = make_moons(200, noise=0.3, random_state=0)
    models = {
        "one tree": cart.TreeClassifier(),
        "the vote of 100 trees": cart.ForestClassifier(100, random_state=0),
    }
    scene = Scene(172)
    for (title, model), ends in zip(models.items(), HALVES, strict=True):
        across, up = Scale(-1.8, 2.7, *ends), Scale(-1.3, 1.8, 148, 4)
        draw_map(scene, model.fit(X, y), across, up, title)
        for (a, b), k in zip(X[::2], y[::2], strict=True):
            hollow = {"fill": "none", "stroke": MUTED, "stroke_width": 0.8}
            scene.dot(across(a), up(b), 1.8, **hollow if k else {"fill": colour(0)})
    return scene


# Chapter 7: imaginary voters, each of whom gets 6 guests wrong in every 20.

N_GUESTS, N_WRONG = 20, 6
SIZES = np.array([1, 3, 5, 9, 15, 25])  # all odd, so that no vote is tied
# How much of what makes a guest hard is the same for all the voters.
LIKENESS = {"not at all": 0, "a little": 0.15, "fairly": 0.4, "very": 0.7, "copies": 1}


def crowd(shared: float, seed: int) -> dict[str, Any]:
    rng, n_parties = np.random.default_rng(seed), 2000
    for_all = rng.normal(size=(n_parties, 1, N_GUESTS))
    for_each = rng.normal(size=(n_parties, SIZES[-1], N_GUESTS))
    ease = np.sqrt(shared) * for_all + np.sqrt(1 - shared) * for_each
    is_wrong = ease.argsort().argsort() < N_WRONG  # [party, voter, guest]
    is_lost = is_wrong.cumsum(axis=1)[:, SIZES - 1] > SIZES[:, None] / 2
    accuracy = 1 - is_lost.mean(axis=2)  # [party, number of voters]
    mean = accuracy.mean(axis=0)
    typical = np.square(accuracy - mean).sum(axis=1).argmin()
    return {
        "mistakes": [np.flatnonzero(line).tolist() for line in is_wrong[typical]],
        "accuracy": (100 * mean).round(1).tolist(),
        "states": [
            {
                "lost": np.flatnonzero(lost).tolist(),
                "says": f"Each voter gets {N_WRONG} of these {N_GUESTS} guests wrong. "
                f"The vote of {size} gets {lost.sum()} wrong. Over "
                f"many guests, the vote is right {share:.0%} of the time.",
            }
            for size, lost, share in zip(SIZES, is_lost[typical], mean, strict=True)
        ],
    }


@figure
def voters(seed: int = 0) -> dict[str, Any]:
    crowds = [crowd(shared, seed) for shared in LIKENESS.values()]
    unlike, copies = crowds[0]["accuracy"], crowds[-1]["accuracy"]
    return {
        "question": "When does a vote beat its voters?",
        "hint": "Add voters. Then make them more alike.",
        "alt": "Three voters each get six of twenty guests wrong, but seldom the "
        "same ones, so their vote makes fewer mistakes. A curve shows that the vote's "
        "accuracy rises with the number of voters.",
        "findings": [
            f"One voter: {unlike[0]:.0f}%",
            f"{SIZES[-1]} independent voters: {unlike[-1]:.0f}%",
            f"As many copies: {copies[-1]:.0f}%",
        ],
        "guests": N_GUESTS,
        "sizes": SIZES.tolist(),
        "likeness": list(LIKENESS),
        "crowds": crowds,
    }


# Chapter 7: three bootstrap samples of ten guests, and their trees' vote.

X, SPECIES = ten_guests()
# Where foxes and bonobos mingle, and on no threshold, so that its path is plain.
NEW_GUEST = np.array([6.3, 2.9])
N_TREES = 3
COLUMNS = [57, 170, 283]  # the middle of each sample, and of its tree
BAG_Y, SAMPLE_Y, ROOT_Y, DROP = 20, 56, 140, 52
PATH: dict[str, Any] = {"stroke": ACCENT, "stroke_width": 2.5}


def draw_narrow_tree(
    scene: Scene, split: plain.Split, x: float, y: float, guest: Array | None
) -> None:
    """A tree with each question below the last, and any guest's path in bold."""
    children = branches(split)
    assert any(isinstance(c, plain.Leaf) for c in children), "it is too wide to draw"
    taken = None
    if guest is not None:
        is_yes = guest[split.feature] <= split.threshold
        taken = split.left if is_yes else split.right
    for child, side, answer in zip(children, (-1, 1), ("yes", "no"), strict=True):
        is_taken, edge_x = child is taken, x + 36 * side
        look = PATH if is_taken else {"stroke": MUTED, "stroke_width": 1}
        scene.text(x + 21 * side, y + 20, answer, 11, fill=MUTED)
        if isinstance(child, plain.Split):
            scene.line([(edge_x, y + 9), (edge_x, y + DROP - 9)], **look)
            draw_narrow_tree(scene, child, x, y + DROP, guest if is_taken else None)
        else:
            leaf_x = edge_x + 4 * side
            scene.line([(edge_x, y + 9), (leaf_x, y + 19)], **look)
            if is_taken:
                scene.dot(leaf_x, y + 29, 12, fill="none", **PATH)
            scene.guest(child.y[0], leaf_x, y + 29, 20)
    look = {"stroke": MUTED} if guest is None else PATH
    scene.box(x - 46, y - 9, 92, 18, rx=4, **look)
    scene.text(x, y + 4, question(split), 11)


class Bagging:
    def __init__(self) -> None:
        chapter, rng = definitions("07-forests"), np.random.default_rng(0)
        self.samples = [chapter.draw_rows(len(X), rng) for _ in range(N_TREES)]
        self.trees = [plain.grow(X[rows], SPECIES[rows]) for rows in self.samples]
        self.votes = [chapter.vote([tree], NEW_GUEST) for tree in self.trees]
        self.winner = chapter.vote(self.trees, NEW_GUEST)

    def draw(self, n_drawn: int, n_trees: int = 0, verdict: str = "") -> Scene:
        """The state after so many draws, counting on from one sample to the next.

        With a `verdict` to write below them, the trees vote on the new guest.
        """
        scene = Scene(322)
        sample, within = divmod(n_drawn - 1, len(X))
        is_whole = n_drawn > 0 and within == len(X) - 1 and not verdict
        scene.box(2, 2, 336, 48, stroke=MUTED)
        for row, species in enumerate(SPECIES):
            is_left_out = is_whole and row not in self.samples[sample]
            x, opacity = self.in_bag(row), 0.2 if is_left_out else 1
            scene.guest(species, x, BAG_Y, 30, name=f"bag {row}", opacity=opacity)
            scene.text(x, 46, row + 1, 11, fill=MUTED)
        for i in range(N_TREES):
            self.draw_sample(scene, i, n_drawn - i * len(X))
        for i in range(n_trees):
            self.draw_tree(scene, i, has_voted=bool(verdict))
        if verdict:
            scene.text(170, 317, verdict, bold=True)
        return scene

    def in_bag(self, row: int) -> float:
        return 24 + 32.4 * row

    def draw_sample(self, scene: Scene, i: int, n_drawn: int) -> None:
        scene.box(COLUMNS[i] - 55, SAMPLE_Y, 110, 70, stroke=FAINT)
        if n_drawn <= 0:
            scene.text(COLUMNS[i], SAMPLE_Y + 39, f"sample {i + 1}", 12, fill=MUTED)
        for place, row in enumerate(self.samples[i]):
            name = f"sample {i} {place}"
            if place < n_drawn:
                line, seat = divmod(place, 5)
                x, y = COLUMNS[i] + 21 * (seat - 2), SAMPLE_Y + 13 + 33 * line
                scene.guest(SPECIES[row], x, y, 21, name=name)
                scene.text(x, y + 20, row + 1, 11, fill=MUTED)
            elif n_drawn >= 0:  # out of sight in the bag, ready to glide from there
                scene.guest(SPECIES[row], self.in_bag(row), BAG_Y, name=name, opacity=0)

    def draw_tree(self, scene: Scene, i: int, has_voted: bool) -> None:
        tree, guest = self.trees[i], NEW_GUEST if has_voted else None
        assert isinstance(tree, plain.Split)
        draw_narrow_tree(scene, tree, COLUMNS[i], ROOT_Y, guest)
        name = f"tree {i + 1}: {self.votes[i]}" if has_voted else f"tree {i + 1}"
        scene.text(COLUMNS[i], 299, name, 12, fill=ACCENT if has_voted else INK)

    def steps(self) -> Iterator[Step]:
        first, n = self.samples[0].tolist(), len(X)
        again = next(i for i, row in enumerate(first) if row in first[:i])
        yield Step(
            self.draw(0), f"Give each of the {n} guests a number, to draw at random."
        )
        yield Step(
            self.draw(1), f"Draw guest {first[0] + 1}, copy it, and put it back."
        )
        yield Step(
            self.draw(again + 1),
            f"Each guest goes back, so after {again + 1} draws, guest "
            f"{first[again] + 1} has been drawn twice.",
        )
        for i, rows in enumerate(self.samples):
            start = "After ten draws, sample" if i == 0 else "Sample"
            yield Step(
                self.draw(n * (i + 1), i + 1),
                f"{start} {i + 1} leaves out {n - len(set(rows))} guests (faded), and "
                f"tree {i + 1} is grown on its copies.",
            )
        height, weight = NEW_GUEST
        guest = f"a new guest: height {height}, weight {weight}"
        yield Step(
            self.draw(n * N_TREES, N_TREES, guest),
            f"A new guest of height {height} and weight {weight} takes the blue paths, "
            "and the trees say "
            f"{', '.join(self.votes[:-1])} and {self.votes[-1]}.",
        )
        yield Step(
            self.draw(n * N_TREES, N_TREES, f"the majority says {self.winner}"),
            f"The forest answers {self.winner}, with {self.votes.count(self.winner)} "
            f"votes out of {N_TREES}.",
        )


@figure
def bagging() -> dict[str, Any]:
    return stepper(
        "How does one guest book give three different trees?",
        "Ten guests in a bag. Three samples are drawn from it, each with repeats and "
        "leftovers. A tree is grown on each, and the three vote on a new guest.",
        Bagging().steps(),
    )


# The states of the two figures that show forests on the moons.

PLANE = Plane(("x0", "x1"), (-1.8, -1.4), (2.8, 1.8))
CLASSES = {"classes": ["upper moon", "lower moon"]}


@figure
def resamples(seed: int = 0) -> dict[str, Any]:
    X, y = make_moons(200, noise=0.3, random_state=seed)
    X_fresh, _ = make_moons(2000, noise=0.3, random_state=1000)
    rng, states, predictions = np.random.default_rng(seed), [], []
    for _ in range(8):
        rows = rng.integers(len(y), size=len(y))
        models = [
            model.fit(X[rows], y[rows])
            for model in (TreeClassifier(), ForestClassifier(100, random_state=seed))
        ]
        predictions.append([model.predict(X_fresh) for model in models])
        states.append(
            {
                "drawn": np.unique(rows).tolist(),
                "maps": [PLANE.votes(model) for model in models],
            }
        )
    changed = np.mean(np.diff(predictions, axis=0) != 0, axis=2)
    for i, (tree, forest) in enumerate(changed, start=1):
        states[i]["says"] = (
            f"Between resamples {i} and {i + 1}, the tree changes its prediction "
            f"for {tree:.1%} of fresh rows, and the forest for {forest:.1%}."
        )
    tree, forest = changed.mean(axis=0)
    states[0]["says"] = (
        f"This is the first of {len(states)} resamples. In an average step, the tree "
        f"changes its prediction for {tree:.1%} of fresh rows, and the forest for "
        f"{forest:.1%}."
    )
    return (
        PLANE.describe(X, y)
        | CLASSES
        | {
            "question": "Which is steadier, a tree or a forest?",
            "hint": "Step through the resamples, and watch the two borders.",
            "alt": "A tree and a forest, fitted to one resample of the moons. The "
            "tree's border has long strips. The forest's follows the crescents.",
            "findings": [
                f"Changed in an average step: tree {tree:.1%}, forest {forest:.1%}"
            ],
            "states": states,
        }
    )


@figure
def trees(seed: int = 0) -> dict[str, Any]:
    X, y = make_moons(200, noise=0.3, random_state=seed)
    fresh = make_moons(2000, noise=0.3, random_state=1000)
    states = []
    for n in (1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200, 300, 500, 1000):
        # With one seed, each forest begins with the trees of the one before.
        forest = ForestClassifier(n, oob_score=True, random_state=seed)
        with warnings.catch_warnings():  # the text below says it instead
            warnings.filterwarnings("ignore", ".*no out-of-bag prediction")
            forest.fit(X, y)
        n_scored = np.isfinite(forest.oob_decision_function_[:, 0]).sum()
        errors = 1 - np.array([forest.oob_score_, forest.score(*fresh)])
        std_errors = np.sqrt(errors * (1 - errors) / [n_scored, len(fresh[1])])
        states.append(
            {
                "trees": n,
                "map": PLANE.votes(forest),
                "errors": short(errors),
                "bands": short(std_errors),
                "says": f"{n} tree{'s' * (n > 1)}. Out-of-bag error {errors[0]:.3f} "
                f"± {std_errors[0]:.3f}, from {errors[0] * n_scored:.0f} mistakes in "
                f"{n_scored} rows. Error on fresh rows {errors[1]:.3f} "
                f"± {std_errors[1]:.3f}.",
            }
        )
    late = np.array([state["errors"][0] for state in states if state["trees"] >= 20])
    return (
        PLANE.describe(X, y)
        | CLASSES
        | {
            "question": "What does one more tree buy?",
            "hint": "Add trees. The colours fade where they disagree.",
            "alt": "A forest's votes on the moons, beside curves of its out-of-bag "
            "error and its error on fresh rows. Both wander, then settle.",
            "findings": [
                f"Out-of-bag mistakes from 20 trees on: {late.min() * len(y):.0f} to "
                f"{late.max() * len(y):.0f} in {len(y)} rows"
            ],
            "states": states,
        }
    )
