"""Data and comparisons that several test files share."""

import io
import re
import subprocess
import sys

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import cart
from cart import plain
from cart._engine.criteria import FOR_NUMBERS
from cart_course.book import cells

CALL = re.compile(r'^check\(\s*"([\w-]+)"', re.MULTILINE)
seeds = st.integers(0, 2**32 - 1)
# Each criterion's definition, which the property tests hold the engine to.
IMPURITY = {"gini": plain.gini, "entropy": plain.entropy, "squared_error": np.var}
criteria = st.sampled_from([*IMPURITY])


@st.composite
def tables(draw, max_rows=40):
    """X and y, mostly with so few distinct values that ties are everywhere."""
    rng = np.random.default_rng(draw(seeds))
    n_rows, n_features = rng.integers(1, max_rows + 1), rng.integers(1, 5)
    X = rng.integers(rng.choice([2, 3, 6, 1000]), size=(n_rows, n_features))
    if rng.random() < 0.2:
        X = np.hstack([X, -X])  # every split has a mirror image
    return X / 4, rng.integers(rng.choice([2, 2, 3, 5]), size=n_rows)


@st.composite
def messy_tables(draw):
    """Like `tables`, but any column may be categories, and may have gaps."""
    X, y = draw(tables())
    rng = np.random.default_rng(draw(seeds))
    X = pd.DataFrame(np.where(rng.random(X.shape) < rng.choice([0, 0.2]), np.nan, X))
    return X.astype({name: "category" for name in X if rng.random() < 0.4}), y


def csv(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


def tree_for(criterion, **params):
    kind = cart.TreeRegressor if criterion in FOR_NUMBERS else cart.TreeClassifier
    return kind(criterion=criterion, **params)


def shape_of(tree, node=0):
    """A plain or fitted tree as nested (feature, threshold, left, right) and sizes."""
    if isinstance(tree, plain.Leaf):
        return len(tree.y)
    if isinstance(tree, plain.Split):
        return tree.feature, tree.threshold, shape_of(tree.left), shape_of(tree.right)
    flat = tree.tree_
    if flat.feature[node] < 0:
        return flat.n_node_samples[node]
    sides = flat.children_left[node], flat.children_right[node]
    question = flat.threshold[node]
    if np.isnan(question):
        question = tuple(flat.left_categories(node))
    return flat.feature[node], question, *(shape_of(tree, side) for side in sides)


def partition(leaves):
    """Leaf numbers in order of first appearance, so that two trees can be compared."""
    number = {}
    return [number.setdefault(leaf, len(number)) for leaf in np.asarray(leaves)]


def checked_cells(path):
    code = code_of(cells(path))
    return {found[1]: c for c in code if (found := CALL.search(c.source))}


def code_of(some_cells):
    return [cell for cell in some_cells if cell.cell_type == "code"]


def prose_of(some_cells):
    return "\n".join(c.source for c in some_cells if c.cell_type == "markdown")


def bold_terms(*paths):
    prose = " ".join(prose_of(cells(path)) for path in paths)
    return {term.lower().rstrip(".") for term in re.findall(r"\*\*(.+?)\*\*", prose)}


def undefined_names(code_cells):
    """The names that these cells, run in order, use without defining them."""
    options = ["--isolated", "--select=F821", "--output-format=concise", "-"]
    report = subprocess.run(
        [sys.executable, "-m", "ruff", "check", *options],
        input="\n".join(cell.source for cell in code_cells),
        capture_output=True,
        encoding="utf-8",
    ).stdout
    assert report, "ruff did not run"
    return sorted(set(re.findall(r"Undefined name `(\w+)`", report)))
