"""Choose how far to prune, by cross-validation."""

import warnings
from copy import copy
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.metrics import check_scoring
from sklearn.model_selection import check_cv

from .._engine.prune import Leaves, collapse_alphas, prune, pruning_path, reach
from .._input import MisreadWarning
from .._input.table import as_table
from .._input.targets import as_target
from ..plain import Array
from .scoring import Fold, Score, quick_scores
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
        A number of folds shuffles the rows, in the same way every time, and keeps the
        classes' shares in each fold. Anything else is used as it is. For rows in order
        of time, give `TimeSeriesSplit()`.
    rule : "min" or "1se"
        Take the smallest tree that has the best mean score, or the smallest
        within one standard error of it.
    sample_weight : array, optional
        Weights the rows in both fitting and scoring.
    groups : array, optional
        Each row's group, for a splitter such as `GroupKFold`.
    scoring : str or callable, optional
        One score, as in scikit-learn, such as "roc_auc", where higher is better. The
        default is accuracy, or R² for a regressor. These names take about as long as
        the default: accuracy, balanced_accuracy, f1, f1_macro, precision, recall,
        roc_auc, roc_auc_ovr, average_precision, neg_log_loss, neg_brier_score, r2,
        neg_mean_squared_error, neg_root_mean_squared_error and
        neg_mean_absolute_error. Any other scorer is called for each subtree in each
        fold, which can take a hundred times as long.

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
    splitter = splitter_for(cv, given.y, is_classifier(tree))
    if groups is not None and isinstance(cv, Integral | None):
        raise ValueError("groups needs a splitter that uses them: cv=GroupKFold(5).")
    folds = list(splitter.split(given.X, given.y, groups))
    if len(folds) < 2:
        raise ValueError("cv must give at least 2 folds, to have a standard error.")
    is_r2 = scoring in (None, "r2") and not is_classifier(tree)
    if is_r2 and min(len(test) for _, test in folds) < 2:
        raise ValueError("A fold of one row has no R². Use fewer folds, or a scoring.")

    # The table is read once, so that every fold takes its columns in the same way.
    fitted = [copy(model) for _ in folds]
    for member, (train, _) in zip(fitted, folds, strict=True):
        member._grow(given.part(train))
    path = pruning_path(model._tree)[0]
    strongest = max(collapse_alphas(m._tree)[0] for m in [model, *fitted])
    alphas = np.append(np.sqrt(path[:-1]) * np.sqrt(path[1:]), 2 * max(strongest, 0))

    score = quick_score(scoring, model)
    scores, table, y = [], as_table(X), as_target(y)
    for member, (_, test) in zip(fitted, folds, strict=True):
        held = given.part(test)
        if score:
            scores.append(score(Fold(member._tree, held, alphas)))
        else:
            weights = {} if sample_weight is None else {"sample_weight": held.weight}
            rows = table.take(np.arange(len(y))[test], axis=0)
            scores.append(scores_by(scoring, member, alphas, rows, y[test], **weights))
    mean = np.mean(scores, axis=0)
    if np.isnan(mean).any():
        raise ValueError("The score is NaN in some fold. Does one lack a class?")
    std_error = np.std(scores, axis=0, ddof=1) / np.sqrt(len(folds))
    n_leaves = Leaves.of(model._tree, alphas).total(np.ones(len(model._tree.left)))

    tie = 1e-12 * (1 if scoring is None else abs(mean.max()))
    best = np.flatnonzero(mean >= mean.max() - tie)[-1]
    if rule == "1se":
        best = np.flatnonzero(mean >= mean[best] - std_error[best] - tie)[-1]
    model.ccp_alpha = float(alphas[best])
    model._tree = prune(model._tree, model.ccp_alpha)
    return PruningResult(
        alphas, n_leaves.astype(int), mean, std_error, model.ccp_alpha, model
    )


def splitter_for(cv: Any, y: Array, has_classes: bool) -> Any:
    """A number of folds shuffles the rows, since a file is often sorted."""
    splitter = check_cv(cv, y, classifier=has_classes)
    if isinstance(cv, Integral | None):
        return type(splitter)(splitter.n_splits, shuffle=True, random_state=0)
    return splitter


def quick_score(scoring: Any, model: TreeModel) -> Score | None:
    """The way to get this score for all the alphas at once, if there is one."""
    classes = model.classes_.tolist() if is_classifier(model) else None
    if scoring is None:
        scoring = "r2" if classes is None else "accuracy"
    return quick_scores(classes).get(scoring) if isinstance(scoring, str) else None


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
