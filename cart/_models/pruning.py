"""Choose how far to prune, by cross-validation."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.model_selection import check_cv

from .._engine.nodes import Array
from .._engine.prune import (
    collapse_alphas,
    loss_per_node,
    prune,
    pruning_path,
    sum_over_leaves,
)
from .._input.misread import MisreadWarning
from .._input.table import as_table
from .._input.targets import as_target, as_weights
from .trees import TreeModel


@dataclass(frozen=True)
class PruningResult:
    """The arrays have one entry for each subtree, from the full tree to one leaf."""

    alphas: Array
    n_leaves: Array
    mean_score: Array
    std_error: Array
    best_alpha: float
    best_estimator: TreeModel


def prune_cv(
    tree: TreeModel,
    X: Any,
    y: Any,
    cv: Any = 5,
    rule: str = "min",
    *,
    sample_weight: Any = None,
) -> PruningResult:
    """Cross-validate every subtree on the pruning path, growing one tree a fold.

    Each subtree is best over a range of alphas, and is tried at the geometric mean
    of the range's ends. The last range has no end, so it is tried at an alpha that
    leaves one leaf in every fold. The score is accuracy, or R² for a regressor.

    Parameters
    ----------
    tree : TreeClassifier or TreeRegressor
        Gives every parameter but `ccp_alpha`. It is not changed.
    cv : int, splitter, or list of (train, test) positions
        As in scikit-learn. A number of folds does not shuffle the rows.
    rule : "min" or "1se"
        Take the smallest tree that has the best mean score, or the smallest
        within one standard error of it.
    sample_weight : array, optional
        Weights the rows in both fitting and scoring.

    Returns
    -------
    result
        The arrays `alphas`, `n_leaves`, `mean_score` and `std_error`;
        `best_alpha`; and `best_estimator`, fitted on all the rows.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> result = cart.prune_cv(cart.TreeClassifier(), X, y, rule="1se")
    >>> result.best_estimator.get_n_leaves() < int(result.n_leaves[0])
    True
    """
    if not isinstance(tree, TreeModel):
        raise TypeError(
            "prune_cv takes a cart.TreeClassifier or cart.TreeRegressor, "
            f"not {type(tree).__name__}."
        )
    if rule not in ("min", "1se"):
        raise ValueError(f"rule must be 'min' or '1se', not {rule!r}.")
    model = clone(tree).set_params(ccp_alpha=0.0).fit(X, y, sample_weight)
    X, y = as_table(X), as_target(y)
    weight = as_weights(sample_weight, len(y))
    rows = X.iloc if isinstance(X, pd.DataFrame) else X
    folds = list(check_cv(cv, y, classifier=is_classifier(tree)).split(X, y))
    if len(folds) < 2:
        raise ValueError("cv must give at least 2 folds, to have a standard error.")
    with warnings.catch_warnings(action="ignore", category=MisreadWarning):  # said once
        fitted = [clone(model).fit(rows[f], y[f], weight[f]) for f, _ in folds]

    path = pruning_path(model._tree)[0]
    strongest = max(collapse_alphas(m._tree)[0] for m in [model, *fitted])
    alphas = np.append(np.sqrt(path[:-1]) * np.sqrt(path[1:]), 2 * max(strongest, 0))
    scores = np.array(
        [
            held_out_scores(m, rows[test], y[test], weight[test], alphas)
            for m, (_, test) in zip(fitted, folds, strict=True)
        ]
    )
    mean = scores.mean(axis=0)
    std_error = scores.std(axis=0, ddof=1) / np.sqrt(len(folds))
    n_leaves = sum_over_leaves(model._tree, np.ones(len(model._tree.left)), alphas)

    best = np.flatnonzero(mean >= mean.max() - 1e-12)[-1]
    if rule == "1se":
        best = np.flatnonzero(mean >= mean[best] - std_error[best] - 1e-12)[-1]
    model.ccp_alpha = float(alphas[best])
    model._tree = prune(model._tree, model.ccp_alpha)
    return PruningResult(
        alphas, n_leaves.astype(int), mean, std_error, model.ccp_alpha, model
    )


def held_out_scores(
    model: TreeModel, X: Any, y: Array, weight: Array, alphas: Array
) -> Array:
    """The score of the model's tree when pruned at each alpha."""
    tree = model._tree
    if not weight.any():
        raise ValueError("sample_weight is zero for every held-out row of a fold.")
    if is_classifier(model):
        answer, worst = model.classes_[tree.value.argmax(axis=1)], weight.sum()

        def loss(rows: Array, node: Array) -> Array:
            return weight[rows] * (y[rows] != answer[node])
    else:
        y = y.astype(float)
        worst = weight @ (y - np.average(y, weights=weight)) ** 2

        def loss(rows: Array, node: Array) -> Array:
            return weight[rows] * (y[rows] - tree.value[node, 0]) ** 2

    lost = sum_over_leaves(tree, loss_per_node(tree, model._encode(X), loss), alphas)
    if worst == 0:  # R² of a constant target, as scikit-learn defines it
        return (lost == 0).astype(float)
    return 1 - lost / worst
