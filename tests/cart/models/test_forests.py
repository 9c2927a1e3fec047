import gc
import pickle
import weakref

import numpy as np
import pytest
from helpers import shape_of
from joblib import parallel_config
from sklearn.datasets import load_wine, make_friedman1
from sklearn.metrics import accuracy_score, balanced_accuracy_score, r2_score

import cart
from cart._engine import forest as batches
from cart._engine.sampling import bootstrap_counts

X, y = load_wine(return_X_y=True)


def shapes(n_trees=6, **params):
    forest = cart.ForestClassifier(n_trees, random_state=0, **params).fit(X, y)
    return [shape_of(tree) for tree in forest.estimators_]


def test_each_tree_is_the_tree_of_its_bootstrap_sample():
    forest = cart.ForestClassifier(5, random_state=0).fit(X, y)
    for member in forest.estimators_:
        counts = bootstrap_counts(member.random_state, np.ones(len(y), int))
        alone = cart.TreeClassifier(**member.get_params()).fit(X, y, counts)
        assert shape_of(alone) == shape_of(member)
    mean = np.mean([tree.predict_proba(X) for tree in forest.estimators_], axis=0)
    assert forest.predict_proba(X) == pytest.approx(mean)
    assert (forest.apply(X)[:, 2] == forest.estimators_[2].apply(X)).all()


def test_trees_do_not_depend_on_their_company(monkeypatch):
    expected = shapes()
    assert len(set(expected)) == 6
    assert shapes(3) == expected[:3]
    monkeypatch.setattr(batches, "BATCH_ROWS", 1)
    assert shapes() == expected


@pytest.mark.parametrize("backend", ["threading", "loky"])
@pytest.mark.parametrize("n_jobs", [2, 3, -1])
def test_a_forest_is_the_same_for_any_n_jobs(backend, n_jobs):
    X, y = make_friedman1(100, random_state=0)
    forest = cart.ForestRegressor(7, max_features=3, random_state=0)
    expected = forest.fit(X, y).predict(X)
    with parallel_config(backend):
        found = forest.set_params(n_jobs=n_jobs).fit(X, y).predict(X)
    assert found.tolist() == expected.tolist()


def test_no_randomness_gives_the_single_tree():
    tree = shape_of(cart.TreeClassifier().fit(X, y))
    assert shapes(2, bootstrap=False, max_features=None) == [tree, tree]


def test_features_are_drawn_evenly_and_ties_favour_none():
    copies = np.repeat(X[:, :1], 4, axis=1)
    forest = cart.ForestClassifier(200, max_features=2, random_state=0).fit(copies, y)
    assert forest.feature_importances_ == pytest.approx([0.25] * 4, abs=0.04)


def test_a_node_draws_again_when_its_features_are_constant():
    wide = np.c_[np.zeros((len(X), 30)), np.arange(len(X))]
    forest = cart.ForestClassifier(5, max_features=1, bootstrap=False, random_state=0)
    assert all(tree.score(wide, y) == 1 for tree in forest.fit(wide, y).estimators_)


def test_out_of_bag_uses_only_the_trees_that_missed_the_row():
    X, y = make_friedman1(60, random_state=0)
    forest = cart.ForestRegressor(30, oob_score=True, random_state=0).fit(X, y)
    each = np.array([tree.predict(X) for tree in forest.estimators_])
    missed = each != y  # a full tree recalls the rows that it drew
    expected = np.average(each, axis=0, weights=missed)
    assert forest.oob_prediction_ == pytest.approx(expected)
    assert forest.oob_score_ == pytest.approx(
        1 - np.mean((expected - y) ** 2) / y.var()
    )
    assert not hasattr(forest.set_params(oob_score=False).fit(X, y), "oob_score_")


def test_out_of_bag_takes_a_metric():
    metric = balanced_accuracy_score
    forest = cart.ForestClassifier(30, oob_score=metric, random_state=0).fit(X, y)
    assert forest.oob_score_ == metric(y, forest.oob_decision_function_.argmax(axis=1))


def test_progress_is_shown_for_fitting_only(capsys):
    cart.ForestClassifier(4, verbose=True).fit(X, y).predict(X)
    assert capsys.readouterr().out.endswith("] 4/4 trees\n")
    cart.ForestClassifier(4).fit(X, y)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("kind", "metric"),
    [(cart.ForestClassifier, accuracy_score), (cart.ForestRegressor, r2_score)],
)
def test_the_out_of_bag_score_is_never_weighted(kind, metric):
    rng = np.random.default_rng(0)
    noisy, weight = rng.permutation(y), rng.integers(3, size=len(y))
    usual, named = (
        kind(100, oob_score=score, random_state=0).fit(X, noisy, weight)
        for score in (True, metric)
    )
    guess = getattr(usual, "oob_prediction_", None)
    guess = usual.oob_decision_function_.argmax(axis=1) if guess is None else guess
    assert usual.oob_score_ == named.oob_score_ == metric(noisy, guess)


def test_rows_too_heavy_to_be_out_of_bag_are_named_with_the_cause():
    noise = np.random.default_rng(0).normal(size=(1000, 2))
    is_rare = np.arange(1000) < 20
    forest = cart.ForestClassifier(30, class_weight="balanced", oob_score=True)
    with pytest.warns(UserWarning, match=r"\['rare'\].*class_weight") as caught:
        forest.set_params(random_state=0).fit(noise, np.where(is_rare, "rare", "usual"))
    assert "more trees" not in str(caught[0].message)
    forest = cart.ForestRegressor(30, oob_score=True, random_state=0)
    with pytest.warns(UserWarning, match="20 of 1000.*sample_weight"):
        forest.fit(noise, noise[:, 0], 1 + 50 * is_rare)
    assert np.isnan(forest.oob_score_)


@pytest.mark.parametrize("n_rare", [10, 60])  # none of them is scored, or only some
def test_there_is_no_out_of_bag_score_without_the_heavy_rows(n_rare):
    noise = np.random.default_rng(0).normal(size=(400, 2))
    forest = cart.ForestClassifier(20, class_weight="balanced", oob_score=True)
    with pytest.warns(UserWarning, match="oob_score_ is NaN"):
        forest.set_params(random_state=0).fit(noise, np.arange(400) < n_rare)
    assert np.isnan(forest.oob_score_)


def test_there_is_no_out_of_bag_score_without_a_class():
    noise, is_rare = np.arange(30)[:, None], np.arange(30) == 0
    was_drawn = []
    for seed in range(8):
        forest = cart.ForestClassifier(1, oob_score=True, random_state=seed)
        with pytest.warns(UserWarning, match="more trees"):
            forest.fit(noise, is_rare)
        was_drawn.append(np.isnan(forest.oob_decision_function_[0, 0]))
        assert np.isnan(forest.oob_score_) == was_drawn[-1]
    assert any(was_drawn) and not all(was_drawn)


def test_predictions_follow_a_change_of_the_trees():
    forest = cart.ForestRegressor(6, random_state=0).fit(X, y)
    stored = pickle.dumps(forest)
    forest.predict(X)
    assert len(pickle.dumps(forest)) == len(stored)
    forest.estimators_[1:] = forest.estimators_[:1] * 5
    assert forest.predict(X) == pytest.approx(forest.estimators_[0].predict(X))


def test_a_forest_that_has_predicted_can_be_freed():
    forest = cart.ForestRegressor(2).fit(X, y)
    forest.predict(X)
    tree = weakref.ref(forest.estimators_[0]._tree)
    del forest
    gc.collect()
    assert tree() is None
