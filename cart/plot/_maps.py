"""Pictures of two features: the rows, their split curves, and a model's regions."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from sklearn.base import is_classifier

from .. import plain
from .._engine.criteria import CRITERIA
from .._impurity import split_curve
from .._input.encoding import encode, learn_columns
from .._input.table import as_table
from .._input.targets import as_target, encode_classes
from .._words import Rules, short_number
from ..plain import Array
from ._style import (
    INK,
    MUTED,
    WIDTH,
    add_class_key,
    axes_or_new,
    colour,
    label_axes,
    marker,
    styled,
)

GRID = 320  # points along each side of a map of regions


def two_features(X: Any) -> tuple[Array, list[str]]:
    table = as_table(X)
    columns = learn_columns(table)
    if len(columns) != 2:
        raise ValueError(f"This figure needs two features, but X has {len(columns)}.")
    for column in columns:
        if column.kind != "number":
            raise ValueError(
                f"This figure needs numbers, unlike column {column.name!r}."
            )
    return encode(table, columns), [column.name for column in columns]


def draw_rows(ax: Axes, points: Array, y: Array, classes: Array) -> None:
    small = ax.figure.get_label() == "panels" or len(y) > 400
    for i, label in enumerate(classes):
        across, up = points[y == label].T
        size = 17 if small else 42
        ax.scatter(
            across, up, size, color=colour(i), marker=marker(i), ec="white", lw=0.4
        )
    add_class_key(ax, classes.tolist())


@styled
def scatter(X: Any, y: Any, ax: Axes | None = None) -> Axes:
    """The rows of a two-feature X, with a colour and a shape for each class."""
    points, names = two_features(X)
    y = as_target(y, len(points))
    ax = axes_or_new(ax, height=4)
    draw_rows(ax, points, y, encode_classes(y)[0])
    label_axes(ax, *names)
    return ax


@styled
def split_curves(X: Any, y: Any, criterion: str = "gini") -> tuple[Axes, Axes, Axes]:
    """The scatter, with each feature's split curve along its own axis.

    Returns the axes of the scatter, the lower curve and the right-hand curve.
    """
    points, names = two_features(X)
    found = [split_curve(x, y, criterion) for x in points.T]
    for name, (thresholds, _) in zip(names, found, strict=True):
        if not len(thresholds):
            raise ValueError(f"Column {name!r} is constant, so it has no split curve.")
    ratios: dict[str, Any] = {"width_ratios": [2.5, 1], "height_ratios": [2.5, 1]}
    _, ((main, right), (lower, corner)) = plt.subplots(
        2, 2, figsize=(WIDTH, 5), sharex="col", sharey="row", **ratios
    )
    corner.remove()
    right.xaxis.tick_top()
    right.xaxis.set_label_position("top")
    right.spines["top"].set_visible(True)
    right.spines["bottom"].set_visible(False)
    scatter(X, y, main)
    lowest = min(after.min() for _, after in found)
    highest = max(after.max() for _, after in found)
    pad = 0.4 * (highest - lowest) or 0.1
    for ax, (thresholds, after) in zip((lower, right), found, strict=True):
        turn = 1 if ax is lower else -1
        best = np.flatnonzero(after <= after.min() + 1e-12)[0]
        ax.plot(*(thresholds, after)[::turn], ".-", color=MUTED, lw=1.3, ms=4)
        point = (thresholds[best], after[best])[::turn]
        ax.plot(*point, "o", color=INK, ms=7)
        text = "at " + short_number(thresholds[best], np.ptp(thresholds) / 1000)
        offset = (6, -13) if ax is lower else (-3, 7)
        if ax is right:
            text = text.replace(" ", "\n")
        align = "left" if ax is lower else "right"
        ax.annotate(
            text, point, offset, textcoords="offset points", ha=align, weight="bold"
        )
        for target in (main, ax):
            rule = target.axvline if ax is lower else target.axhline
            rule(thresholds[best], color=INK, lw=1, ls="--")
    measure = CRITERIA[criterion].label + "\nafter split"
    lower.set_ylim(lowest - pad, highest + pad / 4)
    right.set_xlim(lowest - 1.5 * pad, highest + pad / 4)
    label_axes(lower, names[0], measure)
    right.set_xlabel(measure)
    right.tick_params(labeltop=True)
    for ax, axis in [(lower, "y"), (right, "x")]:
        ax.locator_params(axis=axis, nbins=3)
    return main, lower, right


@styled
def regions(
    model: Any, X: Any, y: Any, ax: Axes | None = None, *, shade: bool = False
) -> Axes:
    """What a classifier predicts at every point of the plane, under the rows of X.

    The model is any fitted classifier of two features, or a tree from `cart.plain`.
    With `shade`, colours blend by the predicted probabilities.
    """
    points, names = two_features(X)
    y = as_target(y, len(points))
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    pad = np.where(high > low, 0.07 * (high - low), 0.5)
    across, up = np.linspace(low - pad, high + pad, GRID).T
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
    known, shares = class_shares(model, grid, X, shade)
    classes = np.union1d(known, y)
    palette = np.array([to_rgb(colour(i)) for i in classes.searchsorted(known)])
    winner = shares.argmax(axis=1)
    tint = shares @ palette if shade else palette[winner]

    ax = axes_or_new(ax, height=4)
    image = 1 - (0.45 if shade else 0.25) * (1 - tint.reshape(GRID, GRID, 3))
    extent = (across[0], across[-1], up[0], up[-1])
    ax.imshow(
        image, origin="lower", extent=extent, aspect="auto", interpolation="nearest"
    )
    for i in np.unique(winner)[1:]:
        inside = (winner == i).reshape(GRID, GRID)
        ax.contour(across, up, inside, [0.5], colors=MUTED, linewidths=0.8)
    draw_rows(ax, points, y, classes)
    label_axes(ax, *names)
    return ax


def class_shares(model: Any, grid: Array, X: Any, shade: bool) -> tuple[Array, Array]:
    """The model's classes, and each grid point's share of each."""
    if isinstance(model, plain.Leaf | plain.Split):
        rules = Rules.of(model, ["across", "up"])
        return np.asarray(rules.classes), rules.tree.value[rules.tree.apply(grid)]
    if not is_classifier(model):
        raise TypeError(f"regions needs a classifier, not {type(model).__name__}.")
    if hasattr(model, "feature_names_in_"):
        names = getattr(as_table(X), "columns", model.feature_names_in_)
        grid = pd.DataFrame(grid, columns=names)
    if shade:
        shares = model.predict_proba(grid)
    else:
        shares = model.predict(grid)[:, None] == model.classes_
    return model.classes_, shares
