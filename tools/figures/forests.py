"""The states of the two figures that show forests on the moons."""

import warnings
from typing import Any

import numpy as np
from sklearn.datasets import make_moons

from cart import ForestClassifier, TreeClassifier

from .plane import Plane, short

PLANE = Plane(("x0", "x1"), (-1.8, -1.4), (2.8, 1.8))
CLASSES = {"classes": ["upper moon", "lower moon"]}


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
    # The steps go round in a ring, so the first is compared with the last.
    changed = np.mean(predictions != np.roll(predictions, 1, axis=0), axis=2)
    for i, (tree, forest) in enumerate(changed):
        states[i]["says"] = (
            f"Between resamples {i or len(states)} and {i + 1}, the tree "
            f"changes its mind on {tree:.1%} of fresh rows, and the forest on "
            f"{forest:.1%}."
        )
    tree, forest = changed.mean(axis=0)
    return (
        PLANE.describe(X, y)
        | CLASSES
        | {
            "question": "Which is steadier, a tree or a forest?",
            "hint": "Step through the resamples, and watch the two borders.",
            "alt": "A tree and a forest, fitted to one resample of the moons. The "
            "tree's border has long strips. The forest's follows the crescents.",
            "findings": [
                f"Changed in a mean step: tree {tree:.1%}, forest {forest:.1%}"
            ],
            "states": states,
        }
    )


def trees() -> dict[str, Any]:
    X, y = make_moons(200, noise=0.3, random_state=0)
    fresh = make_moons(2000, noise=0.3, random_state=1000)
    states = []
    for n in (1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200, 300):
        # With one seed, each forest begins with the trees of the one before.
        forest = ForestClassifier(n, oob_score=True, random_state=0)
        with warnings.catch_warnings():  # the text below says it instead
            warnings.filterwarnings("ignore", ".*no out-of-bag prediction")
            forest.fit(X, y)
        n_scored = np.isfinite(forest.oob_decision_function_[:, 0]).sum()
        errors = 1 - forest.oob_score_, 1 - forest.score(*fresh)
        states.append(
            {
                "trees": n,
                "map": PLANE.votes(forest),
                "errors": short(errors),
                "says": f"{n} tree{'s' * (n > 1)}. Out-of-bag error {errors[0]:.3f}, "
                f"from {n_scored} of the {len(y)} rows. Error on fresh rows "
                f"{errors[1]:.3f}.",
            }
        )
    return (
        PLANE.describe(X, y)
        | CLASSES
        | {
            "question": "What does one more tree buy?",
            "hint": "Add trees. Pale areas are where they disagree.",
            "alt": "A forest's votes on the moons, beside curves of its out-of-bag "
            "error and its error on fresh rows. Both wander, then settle.",
            "findings": [],
            "states": states,
        }
    )
