"""The scores that prune_cv works out for itself, held to scikit-learn's scorers."""

import numpy as np
import pytest
from sklearn.metrics import brier_score_loss, get_scorer, log_loss

import cart
from cart._models import pruning, scoring

pytestmark = pytest.mark.filterwarnings("ignore")
TARGETS = [None, [0, 1], [1, 2], [False, True], ["a", "b", "c", "d"]]
CASES = [(labels, name) for labels in TARGETS for name in scoring.quick_scores(labels)]
ROWS = np.arange(90)
HALVES = [(ROWS[:45], ROWS[45:]), (ROWS[45:], ROWS[:45])]


def problem(labels, seed):
    """A tree, and a table with ties in which the first column bears on the target."""
    rng = np.random.default_rng(seed)
    X = rng.integers(5, size=(len(ROWS), 3))
    y = X[:, 0] + 2 * rng.normal(size=len(ROWS))
    if labels is None:
        return cart.TreeRegressor(max_depth=3), X, y
    codes = y.argsort().argsort() * len(labels) // len(y)
    return cart.TreeClassifier(min_samples_leaf=1 + seed), X, np.array(labels)[codes]


def assert_same_scores(name, scorer, *args, **options):
    slow = cart.prune_cv(*args, scoring=scorer, **options)
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(pruning, "scores_by")
        patch.setattr(scoring, "TABLE_CELLS", 20)
        quick = cart.prune_cv(*args, scoring=name, **options)
    assert quick.mean_score == pytest.approx(slow.mean_score, abs=1e-12)
    assert quick.std_error == pytest.approx(slow.std_error, abs=1e-12)
    assert quick.best_alpha == slow.best_alpha


@pytest.mark.parametrize(("labels", "name"), CASES, ids=str)
@pytest.mark.parametrize("seed", range(2))
def test_a_named_score_is_scikit_learns(labels, name, seed):
    weight = (ROWS % 7) ** 2 / 10 if seed else None  # which has zeros
    args = *problem(labels, seed), HALVES
    assert_same_scores(name, get_scorer(name), *args, sample_weight=weight)


def folds_without(label, y):
    return [(train, test[y[test] != label]) for train, test in HALVES]


@pytest.mark.parametrize(
    ("labels", "name"),
    [
        (TARGETS[-1], "balanced_accuracy"),
        (TARGETS[-1], "f1_macro"),
        *(
            ([0, 1], name)
            for name in ["f1", "precision", "recall", "average_precision"]
        ),
    ],
)
def test_a_fold_may_lack_a_class(labels, name):
    tree, X, y = problem(labels, 0)
    assert_same_scores(name, get_scorer(name), tree, X, y, folds_without(labels[1], y))


@pytest.mark.parametrize("labels", [["no", "yes"], TARGETS[-1]])
@pytest.mark.parametrize(
    ("name", "loss"),
    [("neg_brier_score", brier_score_loss), ("neg_log_loss", log_loss)],
)
def test_shares_are_scored_over_all_the_classes_of_the_table(labels, name, loss):
    def scorer(model, X, y):
        return -loss(y, model.predict_proba(X), labels=labels)

    tree, X, y = problem(labels, 1)
    assert_same_scores(name, scorer, tree, X, y, folds_without(labels[1], y))


@pytest.mark.parametrize("labels", [[0, 1], TARGETS[-1]])
def test_a_fold_that_lacks_a_class_has_no_roc_auc(labels):
    tree, X, y = problem(labels, 0)
    with pytest.raises(ValueError, match="lack a class"):
        cart.prune_cv(tree, X, y, folds_without(labels[1], y), scoring="roc_auc_ovr")


def test_a_score_that_does_not_suit_the_target_is_refused():
    with pytest.raises(ValueError, match="multiclass"):
        cart.prune_cv(*problem([0, 1, 2], 0), scoring="f1")
    with pytest.raises(ValueError, match="pos_label"):
        cart.prune_cv(*problem(["no", "yes"], 0), scoring="recall")


def test_any_other_score_is_left_to_scikit_learn():
    result = cart.prune_cv(*problem([0, 1], 0), HALVES, scoring="matthews_corrcoef")
    assert result.mean_score.max() > result.mean_score[-1] == 0
