"""Choose how far to prune, by cross-validation."""

import warnings
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.metrics import check_scoring
from sklearn.model_selection import KFold, check_cv

from .._engine.prune import collapse_alphas, prune, pruning_path, reach, sum_over_leaves
from .._engine.tree import Tree
from .._input import MisreadWarning, warn
from .._input.table import as_table
from .._input.targets import as_target
from ..plain import Array
from .base import Input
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
    groups: Any = None,
    scoring: Any = None,
) -> PruningResult:
    """Cross-validate every subtree on the pruning path, growing one tree a fold.

    Each subtree is best over a range of alphas, and is tried at the geometric mean
    of the range's ends. The last range has no end, so it is tried at an alpha that
    leaves one leaf in every fold.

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
    groups : array, optional
        Each row's group, for a splitter such as `GroupKFold`.
    scoring : str or callable, optional
        One score, as in scikit-learn, such as "roc_auc", where higher is better. The
        default is accuracy, or R² for a regressor, and is much the quickest.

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
    model = clone(tree).set_params(ccp_alpha=0.0)
    given = model._read(X, y, sample_weight)
    model._grow(given)
    splitter = check_cv(cv, given.y, classifier=is_classifier(tree))
    if groups is not None and isinstance(cv, int | None):
        raise ValueError("groups needs a splitter that uses them: cv=GroupKFold(5).")
    folds = list(splitter.split(given.X, given.y, groups))
    if len(folds) < 2:
        raise ValueError("cv must give at least 2 folds, to have a standard error.")
    if not (scoring or is_classifier(tree)) and min(len(t) for _, t in folds) < 2:
        raise ValueError("A fold of one row has no R². Use fewer folds, or a scoring.")
    if isinstance(splitter, KFold) and not splitter.shuffle:
        check_mixed(given.y, [test for _, test in folds])

    # The table is read once, so that every fold takes its columns in the same way.
    fitted = [copy(model) for _ in folds]
    for member, (train, _) in zip(fitted, folds, strict=True):
        member._grow(given.part(train))
    path = pruning_path(model._tree)[0]
    strongest = max(collapse_alphas(m._tree)[0] for m in [model, *fitted])
    alphas = np.append(np.sqrt(path[:-1]) * np.sqrt(path[1:]), 2 * max(strongest, 0))

    scores, table, y = [], as_table(X), as_target(y)
    for member, (_, test) in zip(fitted, folds, strict=True):
        held = given.part(test)
        if scoring is None:
            scores.append(usual_scores(member._tree, held, is_classifier(tree), alphas))
        else:
            weights = {} if sample_weight is None else {"sample_weight": held.weight}
            rows = table.take(np.arange(len(y))[test], axis=0)
            scores.append(scores_by(scoring, member, alphas, rows, y[test], **weights))
    mean = np.mean(scores, axis=0)
    if np.isnan(mean).any():
        raise ValueError("The score is NaN in some fold. Does one lack a class?")
    std_error = np.std(scores, axis=0, ddof=1) / np.sqrt(len(folds))
    n_leaves = sum_over_leaves(model._tree, np.ones(len(model._tree.left)), alphas)

    tie = 1e-12 * (1 if scoring is None else abs(mean.max()))
    best = np.flatnonzero(mean >= mean.max() - tie)[-1]
    if rule == "1se":
        best = np.flatnonzero(mean >= mean[best] - std_error[best] - tie)[-1]
    model.ccp_alpha = float(alphas[best])
    model._tree = prune(model._tree, model.ccp_alpha)
    return PruningResult(
        alphas, n_leaves.astype(int), mean, std_error, model.ccp_alpha, model
    )


def check_mixed(y: Array, folds: list[Array]) -> None:
    """Warn if the target varies more between the folds than within them."""
    within = np.mean([y[fold].var() for fold in folds])
    if len(y) >= 5 * len(folds) and within < y.var() / 2:
        warn(
            "The rows seem to be sorted by the target, so each fold is unlike the rest "
            "and scores badly. To shuffle them, give cv=KFold(5, shuffle=True, "
            "random_state=0). For rows in order of time, give cv=TimeSeriesSplit()."
        )


def usual_scores(tree: Tree, held: Input, has_classes: bool, alphas: Array) -> Array:
    """The accuracy or R² of the tree pruned at each alpha, all in one pass."""
    y, weight = held.y, held.weight
    answer = tree.value.argmax(axis=1) if has_classes else tree.value[:, 0]
    loss_if_leaf = np.zeros(len(answer))
    for rows, node in tree.visits(held.X):
        error = y[rows] - answer[node]
        np.add.at(
            loss_if_leaf, node, weight[rows] * (error != 0 if has_classes else error**2)
        )
    lost = sum_over_leaves(tree, loss_if_leaf, alphas)
    worst = (
        weight.sum() if has_classes else weight @ (y - np.average(y, 0, weight)) ** 2
    )
    # The R² of a constant target is as scikit-learn defines it.
    return 1 - lost / worst if worst else (lost == 0).astype(float)


def scores_by(
    scoring: Any, model: TreeModel, alphas: Array, X: Any, y: Array, **weights: Array
) -> Array:
    """Any scikit-learn score of the model, when it is pruned at each alpha."""
    scorer, full, scores = check_scoring(model, scoring), model._tree, []
    collapse = collapse_alphas(full)
    for alpha in alphas:
        pruned = copy(model)
        pruned._tree = full.cut_back(collapse > reach(alpha))
        with warnings.catch_warnings(action="ignore", category=MisreadWarning):
            scores.append(scorer(pruned, X, y, **weights))
    return np.array(scores, float)
