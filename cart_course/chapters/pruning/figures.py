"""The drawings and interactive figures of chapter 6."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import StratifiedKFold, train_test_split

import cart
from cart import TreeClassifier, plain, prune_cv

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.guests import branches, layout
from ...drawing.plane import children, parents, question, short
from ...drawing.scene import (
    ACCENT,
    ALARM,
    FAINT,
    INK,
    MUTED,
    PAPER,
    Scale,
    Scene,
    across,
)
from ...drawing.stepper import Step, stepper


@picture
def pruned() -> Scene:
    """The tree of chapter 6's example, and the part of it that is worth keeping."""
    X, y = load_breast_cancer(return_X_y=True)
    X, _, y, _ = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    fitted = cart.TreeClassifier().fit(X, y).tree_

    def as_plain(node: int, rows: plain.Array) -> plain.Tree:
        if (feature := fitted.feature[node]) < 0:
            return plain.Leaf(y[rows])
        yes = X[rows, feature] <= fitted.threshold[node]
        left = as_plain(fitted.children_left[node], rows[yes])
        right = as_plain(fitted.children_right[node], rows[~yes])
        return plain.Split(feature, fitted.threshold[node], left, right, y[rows])

    full = as_plain(0, np.arange(len(y)))
    scene = Scene(176)
    places = layout(full, 4, 336, 10, 136 / fitted.max_depth)

    def draw(node: plain.Tree, kept: plain.Tree | None) -> None:
        for child, twin in zip_longest(branches(node), branches(kept) if kept else []):
            look = (
                {"stroke": ACCENT, "stroke_width": 3}
                if twin
                else {"stroke_dasharray": "3 3"}
            )
            scene.line([places[id(node)], places[id(child)]], **look)
            draw(child, twin)
        if kept:
            scene.dot(*places[id(node)], 4 if branches(kept) else 7, fill=ACCENT)
        elif not branches(node):
            scene.dot(*places[id(node)], 3, fill=MUTED)

    small = plain.prune(full, 0.0133)
    draw(full, small)
    sizes = [len(plain.leaves(tree)) for tree in (full, small)]
    scene.text(170, 170, "{} leaves, pruned to {}".format(*sizes))
    return scene


# Chapter 6: alpha rises, the weakest link is cut, and the strengths change.

AS_GUESTS = np.array(["koala", "fox"])  # for the labels 0 and 1
DROP = 54
AXIS = Scale(0, 0.25, 24, 316)  # the number line that alpha moves along
AXIS_Y = 304


class Drawing:
    def __init__(self, n_rows: int, alpha: float, has_strengths: bool) -> None:
        self.scene = Scene(AXIS_Y + 26)
        self.n_rows, self.alpha, self.has_strengths = n_rows, alpha, has_strengths
        self.draw_number_line()

    def draw_number_line(self) -> None:
        scene, x = self.scene, AXIS(self.alpha)
        scene.line([(AXIS.start, AXIS_Y), (AXIS.end, AXIS_Y)], stroke_width=1)
        for tick in np.linspace(AXIS.low, AXIS.high, 6):
            scene.line([(AXIS(tick), AXIS_Y), (AXIS(tick), AXIS_Y + 5)], stroke_width=1)
            scene.text(AXIS(tick), AXIS_Y + 19, f"{tick:g}", 12, fill=MUTED)
        tip = (x, AXIS_Y - 2)
        arrow = [(x, AXIS_Y - 18), tip, (x - 4, AXIS_Y - 8), tip, (x + 4, AXIS_Y - 8)]
        scene.line(arrow, stroke=INK, stroke_linejoin="round", name="arrow")
        label = f"α = {self.alpha:.3f}" if self.alpha else "α = 0"
        scene.text(x, AXIS_Y - 23, label, bold=True, name="alpha")

    def draw(
        self, node: plain.Tree, x: float, y: float, first: int, is_doomed: bool = False
    ) -> None:
        """Draw a branch. Its rows are neighbours, and `first` is the first's number."""
        if isinstance(node, plain.Leaf):
            return self.draw_leaf(node, x, y, first, is_doomed)
        strength = plain.link_strength(node, self.n_rows)
        is_weakest = self.has_strengths and strength <= self.alpha + 1e-12
        is_doomed |= is_weakest
        for child, side in [(node.left, -1), (node.right, 1)]:
            is_split = isinstance(child, plain.Split)
            to_x = x + side * (34 if is_split else 42 + 8 * len(child.y))
            edge = ALARM if is_doomed else FAINT
            self.scene.line(
                [(x, y + 18), (to_x, y + DROP - 16)], stroke=edge, stroke_width=2
            )
            start = first + (len(node.left.y) if side > 0 else 0)
            self.draw(child, to_x, y + DROP, start, is_doomed)
        outline, width = ALARM if is_doomed else MUTED, 2.5 if is_weakest else 1
        self.scene.box(x - 46, y - 18, 92, 36, stroke=outline, stroke_width=width)
        self.scene.text(
            x, y + (-4 if self.has_strengths else 4), f"x ≤ {node.threshold}", 12
        )
        if self.has_strengths:
            fill = ALARM if is_weakest else ACCENT
            self.scene.text(x, y + 12, f"{strength:.3f}", bold=True, fill=fill)

    def draw_leaf(
        self, leaf: plain.Leaf, x: float, y: float, first: int, is_doomed: bool
    ) -> None:
        width = 19 * len(leaf.y) + 8
        edge = ALARM if is_doomed else FAINT
        self.scene.box(x - width / 2, y - 16, width, 30, fill=PAPER, stroke=edge)
        for i, species in enumerate(AS_GUESTS[leaf.y]):
            place = x + 19 * (i - (len(leaf.y) - 1) / 2)
            self.scene.guest(species, place, y - 1, 19, name=f"row {first + i}")


def draw(tree: plain.Tree, alpha: float, has_strengths: bool = True) -> Scene:
    drawing = Drawing(len(tree.y), alpha, has_strengths)
    drawing.draw(tree, 162, 26, 0)
    return drawing.scene


def steps(path: dict[float, plain.Tree]) -> Iterator[Step]:
    full = path[0.0]
    n_leaves = len(plain.leaves(full))
    yield Step(draw(full, 0, False), f"The full tree has {n_leaves} pure leaves.")
    yield Step(
        draw(full, 0),
        "Each split now shows its strength: the cost that its branch saves, for each "
        "extra leaf.",
    )
    for (_, tree), (alpha, smaller) in pairwise(path.items()):
        weakest = min(
            plain.splits(tree), key=lambda s: plain.link_strength(s, len(full.y))
        )
        yield Step(
            draw(tree, alpha),
            f"Raise α to {alpha:.3f}, and the weakest link, at "
            f"x ≤ {weakest.threshold}, no longer pays for its leaves (red).",
        )
        result = [
            "which is all that is left",
            "and the strength above it is worked out again",
            "and the strengths above it are worked out again",
        ][min(len(plain.splits(smaller)), 2)]
        yield Step(
            draw(smaller, alpha),
            f"That branch becomes one leaf of {len(weakest.y)} rows, {result}.",
        )


@figure
def links() -> dict[str, Any]:
    chapter = definitions("06-pruning")
    path = plain.pruning_path(plain.grow(chapter.TEN_X, chapter.TEN_Y))
    return stepper(
        "Which branch is cut first?",
        "A tree for ten rows, with a strength on each split. As alpha rises, the "
        "weakest branch turns into a leaf, until only one leaf is left.",
        steps(path),
    )


# The states of the figure that prunes the breast cancer tree.


def splits_kept(full: Any, pruned: Any) -> list[int]:
    """The splits of a pruned tree, by their numbers in the full one."""
    pairs = [(0, 0)]
    for node, twin in pairs:
        pairs += zip(children(full, node), children(pruned, twin), strict=False)
    return sorted(node for node, twin in pairs if children(pruned, twin))


@figure
def alpha() -> dict[str, Any]:
    cancer = load_breast_cancer(as_frame=True)
    labels = cancer.target_names[cancer.target]
    X, _, y, _ = train_test_split(
        cancer.data, labels, test_size=0.3, stratify=cancer.target, random_state=0
    )
    model = TreeClassifier().fit(X, y)
    result = prune_cv(model, X, y, cv=StratifiedKFold(5, shuffle=True, random_state=0))
    tree = model.tree_
    path = model.cost_complexity_pruning_path(X, y).ccp_alphas
    pruned = (TreeClassifier(ccp_alpha=a).fit(X, y) for a in result.alphas)
    kept = [splits_kept(tree, subtree.tree_) for subtree in pruned]

    states = []
    for i, alpha in enumerate(result.alphas):
        splits = kept[i]
        n_leaves, error = len(splits) + 1, 1 - result.mean_score[i]
        # With fewer than six decimals, some ranges would end where they begin.
        span = f"to {path[i + 1]:.6f}" if splits else "upwards"
        says = (
            f"From α = {path[i]:.6f} {span}, the tree keeps {n_leaves} "
            f"{'leaves' if splits else 'leaf'}. "
            f"Cross-validated error {error:.3f} ± {result.std_error[i]:.3f}."
        )
        weakest = []
        if splits:
            weakest = [node for node in splits if node not in kept[i + 1]]
            link = question(tree, weakest[0], X.columns)
            says += f" The weakest link is “{link}”."
        states.append(
            {
                "alpha": f"{alpha:.6f}",
                "splits": splits,
                "weakest": weakest,
                "error": short(error),
                "band": short(result.std_error[i]),
                "says": says,
            }
        )

    place = dict(across(0, lambda node: children(tree, node)))
    parent, depths = parents(tree), tree.compute_node_depths() - 1
    return {
        "question": "How much of the tree is worth keeping?",
        "hint": "Raise α. The branch in red is the next to be pruned.",
        "alt": "The breast cancer tree with its pruned branches faded and its weakest "
        "link in red, beside the cross-validated error of each subtree.",
        "findings": [],
        "classes": model.classes_.tolist(),
        "nodes": [
            {
                "parent": parent[node],
                "depth": int(depths[node]),
                "across": short(place[node] / tree.n_leaves),
                "rows": int(tree.n_node_samples[node]),
                "class": int(tree.value[node].argmax()),
            }
            for node in range(tree.node_count)
        ],
        "states": states,
    }
