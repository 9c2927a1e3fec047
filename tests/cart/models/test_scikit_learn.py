"""The estimators inside scikit-learn's own checks and tools."""

import pickle

import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.inspection import PartialDependenceDisplay, permutation_importance
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks

import cart

X, y = cart.datasets.penguins()
CLASSIFIERS = [cart.TreeClassifier(), cart.ForestClassifier(10, random_state=0)]
REGRESSORS = [cart.TreeRegressor(), cart.ForestRegressor(10, random_state=0)]


def expected_failures(model):
    reason = "a bootstrap of repeated rows makes more draws"
    is_forest = hasattr(model, "bootstrap")
    forms = ["dense", "sparse"] if is_forest else []
    return {f"check_sample_weight_equivalence_on_{form}_data": reason for form in forms}


@parametrize_with_checks(
    CLASSIFIERS + REGRESSORS, expected_failed_checks=expected_failures
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_tools_take_a_table_with_text_and_gaps(model):
    drop_year = FunctionTransformer(lambda table: table.drop(columns="year"))
    pipeline = make_pipeline(drop_year, model)
    depth = f"{pipeline.steps[-1][0]}__max_depth"
    search = GridSearchCV(pipeline, {depth: [1, 4]}, error_score="raise").fit(X, y)
    assert search.best_params_ == {depth: 4} and search.best_score_ > 0.9
    assert cross_val_score(model, X, y, cv=2).mean() > 0.8

    found = permutation_importance(search, X, y, n_repeats=2, random_state=0)
    importance = dict(zip(X, found.importances_mean, strict=True))
    assert importance["bill_length_mm"] > 0.1 and importance["island"] > 0
    assert importance["year"] == 0

    calibrated = CalibratedClassifierCV(model, cv=3).fit(X, y)
    assert calibrated.score(X, y) > 0.9
    assert calibrated.predict_proba(X).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("model", REGRESSORS, ids=repr)
def test_partial_dependence_on_a_number_and_a_category(model):
    table = X.dropna().assign(species=y)
    mass = table.pop("body_mass_g")
    display = PartialDependenceDisplay.from_estimator(
        model.fit(table, mass),
        table,
        ["flipper_length_mm", "sex"],
        categorical_features=["sex"],
        grid_resolution=5,
    )
    flipper, sex = (result.average[0] for result in display.pd_results)
    assert flipper[-1] > flipper[0] and sex[1] > sex[0]


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_pickle(model):
    copy = pickle.loads(pickle.dumps(model.fit(X, y)))
    assert (copy.predict_proba(X) == model.predict_proba(X)).all()


def test_a_subclass_may_have_parameters_of_its_own():
    class Shallow(cart.TreeClassifier):
        def __init__(self, depth=2):
            super().__init__(max_depth=depth)
            self.depth = depth

    assert Shallow().fit(X, y).get_depth() == 2
