"""Trees as dictionaries, for the assignments `tree` and `pruning`."""

import numpy as np

from cart import plain

# Students get what is below this line.


def example():
    return {
        "counts": {"koala": 4, "fox": 3, "bonobo": 3},
        "feature": 0,
        "threshold": 5,
        "left": {"counts": {"koala": 4}},
        "right": {
            "counts": {"fox": 3, "bonobo": 3},
            "feature": 1,
            "threshold": 3,
            "left": {"counts": {"fox": 3, "bonobo": 1}},
            "right": {"counts": {"bonobo": 2}},
        },
    }


def as_dict(tree):
    """A tree from cart.plain, in this assignment's form."""
    labels = tree.y.tolist()
    node = {"counts": {label: labels.count(label) for label in labels}}
    if isinstance(tree, plain.Split):
        node |= {"feature": tree.feature, "threshold": tree.threshold}
        node |= {"left": as_dict(tree.left), "right": as_dict(tree.right)}
    return node


def tree_by_hand(feature, threshold, left, right):
    """A split. A side may be a string, with a letter for each row of a leaf."""
    left, right = (
        {"counts": {k: side.count(k) for k in side}} if isinstance(side, str) else side
        for side in (left, right)
    )
    a, b = left["counts"], right["counts"]
    node = {"counts": {label: a.get(label, 0) + b.get(label, 0) for label in a | b}}
    node |= {"feature": feature, "threshold": threshold}
    return node | {"left": left, "right": right}


def made_up_rows(seed, n_rows=30):
    """Three features, and noisy labels that depend on two of them."""
    rng = np.random.default_rng(seed)
    X = rng.random((n_rows, 3)) - 0.5
    level = X[:, 0] + X[:, 1] + rng.normal(0, 0.25, n_rows)
    return X, np.array(["koala", "fox", "bonobo"])[np.digitize(level, [-0.2, 0.2])]
