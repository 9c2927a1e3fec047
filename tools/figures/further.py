"""The states of the figures of chapters 13 to 15, from the chapters' own functions."""

from functools import partial
from typing import Any

import numpy as np

import cart
from cart.plain import Array
from tools.book import definitions

from .plane import short


def penalties() -> dict[str, Any]:
    book = definitions("13-boosting-in-earnest")
    x, y = np.arange(1, 11), np.array([0, 0, 0, 1, 0, 1, 1, 1, 1, 0])
    X, (g, h) = x.reshape(-1, 1), book.log_loss_slopes(y, np.zeros(10))
    lambdas, gammas = [0, 0.25, 0.5, 1, 2, 4], [0, 0.15, 0.3, 0.45, 0.75, 1.25, 2.25]

    def gains(tree: Any, rows: Array, lam: float) -> dict[float, float]:
        """The gain of each split, by its threshold, from the root down."""
        if not isinstance(tree, tuple):
            return {}
        _, threshold, left, right = tree
        yes = rows & (x <= threshold)
        sums = g[yes].sum(), h[yes].sum(), g[rows].sum(), h[rows].sum()
        own = {float(threshold): book.split_gain(*sums, lam)}
        return own | gains(left, yes, lam) | gains(right, rows & ~yes, lam)

    def state(lam: float, gamma: float) -> dict[str, Any]:
        free, tree = (
            book.grow(X, g, h, [0], book.Settings(1, 4, lam, cost))
            for cost in (0, gamma)
        )
        offered, made = gains(free, x > 0, lam), gains(tree, x > 0, lam)
        values = book.tree_scores(tree, X)
        says = "The tree is one leaf, with the value 0."
        if made:
            low, high = values.min(), values.max()
            says = (
                f"The {len(made) + 1} leaves have values from {low:.3f} to {high:.3f}."
            )
        if refused := [t for t in offered if t not in made]:
            at = refused[0]
            says += f" The split at {at} gains only {offered[at]:.3f}, and is refused"
            says += ", with all below it." if refused[1:] else "."
        splits = [[t, short(gain), t in made] for t, gain in offered.items()]
        return {"values": short(values), "splits": splits, "says": says}

    return {
        "question": "What do λ and γ do to a tree?",
        "hint": "Raise each in turn. A split is made only if its gain is above γ.",
        "alt": "The leaf values of one tree for the ten rows, beside a bar for the "
        "gain of each of its splits. A level line at gamma crosses the bars.",
        "findings": [],
        "classes": ["y = 0", "y = 1"],
        "labels": y.tolist(),
        "lambdas": lambdas,
        "gammas": gammas,
        "states": [[state(lam, gamma) for gamma in gammas] for lam in lambdas],
    }


def background() -> dict[str, Any]:
    book = definitions("14-explaining")
    X, y = (part.to_numpy() for part in cart.datasets.concrete())
    forest = book.concrete_forest().fit(X, y)
    boxes, ages = book.leaf_boxes(forest.estimators_), [3, 7, 14, 28, 56, 90]
    backgrounds = [X[X[:, -1] == age] for age in ages]

    def state(row: Array, others: Array) -> dict[str, Any]:
        base, values = (
            forest.predict(others).mean(),
            book.tree_shapley(boxes, row, others),
        )
        return {
            "base": short(base),
            "values": short(values),
            "says": f"Beside specimens {others[0, -1]:g} days old, its age of "
            f"{row[-1]:g} days counts {values[-1]:+z.1f}. The base value is "
            f"{base:.1f}, and the prediction {base + values.sum():.1f}.",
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


def intervals(seed: int = 0) -> dict[str, Any]:
    book, rng = definitions("15-how-sure"), np.random.default_rng(seed)
    training, calibration, (X, y) = (
        book.fanning_sine(n, rng) for n in (500, 500, 3000)
    )
    forest = cart.ForestRegressor(50, min_samples_leaf=30, random_state=seed)
    forest.fit(*training)
    grid, percents = np.linspace(0, 6, 61), [50, 60, 70, 80, 90, 95]
    spots, n_drawn = np.vstack([X, grid.reshape(-1, 1)]), 200

    def bands(level: float) -> dict[str, Array]:
        tails = (1 - level) / 2, (1 + level) / 2
        quantiles = partial(book.forest_quantiles, forest, *training, levels=tails)
        return {
            "spread": book.tree_spread(forest, spots, tails),
            "constant": book.conformal(forest, *calibration, spots, level),
            "adaptive": book.conformal_band(quantiles, *calibration, spots, level),
        }

    def state(percent: int, band: Array) -> dict[str, Any]:
        (low, high), drawn = np.split(np.array(band), [len(y)], axis=1)
        inside = (low <= y) & (y <= high)
        parts = [inside[X[:, 0] // 1 == k].mean() for k in range(6)]
        return {
            "band": np.round(drawn, 2).tolist(),
            "missed": np.flatnonzero(~inside[:n_drawn]).tolist(),
            "parts": short(parts),
            "says": f"Asked for {percent}%, it covers {inside.mean():.0%} of "
            f"{len(y):,} new rows: {parts[0]:.0%} at the far left, and "
            f"{parts[-1]:.0%} at the far right. Mean width {np.mean(high - low):.2f}.",
        }

    found = {percent: bands(percent / 100) for percent in percents}
    return {
        "question": "Where does an interval keep its promise?",
        "hint": "Choose a method and a level. Compare the bars with the dashed line.",
        "alt": "A band of constant width over the fanning sine wave, beside bars of "
        "its coverage. They are above the promised level on the left, and below it on "
        "the right.",
        "findings": [],
        "grid": short(grid),
        "rows": np.column_stack([X, y])[:n_drawn].round(2).tolist(),
        "percents": percents,
        "methods": [*found[90]],
        "states": [[state(p, band) for band in found[p].values()] for p in percents],
    }
