"""Curves: a regression, and the results of repeated experiments."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from .._input.table import as_table
from ._style import (
    DASHES,
    INK,
    MUTED,
    add_legend,
    axes_or_new,
    colour,
    label_axes,
    marker,
    styled,
)


@styled
def curves(
    x: Any,
    results: Mapping[str, Any],
    xlabel: str = "",
    ylabel: str = "",
    ax: Axes | None = None,
    *,
    errors: Mapping[str, Any] | None = None,
    log_x: bool = False,
) -> Axes:
    """One named curve for each result, against x.

    A result holds a value for each x, or a row of them for each repeat of an
    experiment. Repeats are drawn as their mean, in a band one standard deviation
    to either side. `errors` sets a band's half-width instead, by name.
    """
    x = np.asarray(x)
    runs = {name: np.atleast_2d(np.asarray(v, float)) for name, v in results.items()}
    for name, values in runs.items():
        if values.shape[1:] != x.shape:
            raise ValueError(
                f"{name!r} has shape {values.shape}, but needs {len(x)} values in "
                "each row: one for each x."
            )
    ax, lines = axes_or_new(ax), []
    for i, (name, values) in enumerate(runs.items()):
        mean, width = values.mean(axis=0), (errors or {}).get(name)
        if width is None and len(values) > 1:
            width = values.std(axis=0, ddof=1)
        if width is not None:
            ax.fill_between(
                x, mean - width, mean + width, color=colour(i), alpha=0.18, lw=0
            )
        dot = marker(i) if len(x) <= 25 else ""
        lines += ax.plot(
            x, mean, color=colour(i), marker=dot, ls=DASHES[i % len(DASHES)]
        )
    if log_x:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter(lambda value, _: f"{value:,g}")
        ax.xaxis.set_minor_locator(NullLocator())
        if len(x) <= 8:
            ax.set_xticks(x)
        elif x.max() < 100 * x.min():
            ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    elif x.dtype.kind in "iu":
        ax.xaxis.set_major_locator(
            MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10])
        )
    ax.grid(axis="y")
    ax.set_axisbelow(True)
    label_axes(ax, xlabel, ylabel)
    if len(lines) > 1:
        add_legend(ax, lines, list(runs))
    return ax


@styled
def spread(
    results: Mapping[str, Any], xlabel: str = "", ax: Axes | None = None
) -> Axes:
    """A row for each named result: a dot for each repeat, and a bar at their mean."""
    ax = axes_or_new(ax, height=0.9 + 0.42 * len(results))
    for i, repeats in enumerate(results.values()):
        values = np.atleast_1d(np.asarray(repeats, float))
        # Golden-ratio steps scatter the dots evenly, with no random draw.
        jitter = ((np.arange(len(values)) * 0.618 + 0.5) % 1 - 0.5) * 0.44
        ax.plot(values, i + jitter, "o", color=colour(0), alpha=0.75, mew=0)
        ax.vlines(values.mean(), i - 0.34, i + 0.34, color=INK, lw=2.5, zorder=3)
    ax.set_yticks(
        range(len(results)), [str(n) for n in results], parse_math=False, color=INK
    )
    ax.set_ylim(len(results) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=5)
    ax.spines["left"].set_visible(False)
    ax.grid(axis="x")
    ax.set_axisbelow(True)
    label_axes(ax, xlabel, "")
    return ax


@styled
def predictions(
    model: Any,
    X: Any,
    y: Any,
    ax: Axes | None = None,
    *,
    truth: Callable[[Any], Any] | None = None,
    span: tuple[float, float] | None = None,
) -> Axes:
    """What a regressor of one feature predicts, as a line over the rows of X.

    `truth` is a function to draw dashed behind it. `span` sets the line's two ends.
    """
    X = as_table(X)
    points, ax = np.asarray(X, float), axes_or_new(ax, height=3.2)
    if points.shape[1:] != (1,):
        raise ValueError(f"This figure needs one feature, but X is {points.shape}.")
    low, high = span or (np.nanmin(points), np.nanmax(points))
    x = np.linspace(low, high, 1000)
    grid = x[:, None]
    if isinstance(X, pd.DataFrame):
        grid = pd.DataFrame(grid, columns=X.columns)
    ax.plot(points, y, "o", color=colour(1), ms=4, mew=0, alpha=0.8)
    if truth:
        ax.plot(x, truth(x), "--", color=MUTED, lw=1.2)
    ax.plot(x, model.predict(grid), color=colour(0), lw=1.7)
    name = getattr(X, "columns", ["x"])[0]
    label_axes(ax, str(name), str(getattr(y, "name", None) or "y"))
    return ax
