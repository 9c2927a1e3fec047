"""Pickles made by earlier releases open, and give the answers that they gave then."""

import pickle
import subprocess
import sys
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

import cart
from cart_course.book import ROOT

pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.InconsistentVersionWarning",
    "ignore:Column 'iso' held dates",
)
STORED = ROOT / "tests/stored"
FILES = sorted(STORED.glob("models-*.pickle"))
KINDS = ["TreeClassifier", "TreeRegressor", "ForestClassifier", "ForestRegressor"]


def test_the_first_sample_still_works():
    stored = pickle.loads((STORED / "0.1.0.pickle").read_bytes())
    for model, columns, predictions, rules in stored:
        assert np.array_equal(model.predict(pd.DataFrame(columns)), predictions)
        assert cart.export_text(getattr(model, "estimators_", [model])[0]) == rules


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
@pytest.mark.parametrize("name", [*KINDS, "prune_cv"])
@pytest.mark.parametrize("store_again", [False, True])
def test_a_stored_model_gives_the_same_answers(path, name, store_again):
    then = pickle.loads(path.read_bytes())[name]
    model, rows = then["stored"], pd.DataFrame(then["rows"])
    if store_again:
        model = pickle.loads(pickle.dumps(model))
    if name == "prune_cv":
        chosen = model.alphas == model.best_alpha
        assert model.n_leaves[chosen] == model.best_estimator.get_n_leaves()
        model = model.best_estimator
    else:
        assert type(model) is getattr(cart, name)
    values = getattr(model, "predict_proba", model.predict)(rows)
    assert np.array_equal(values, then["values"])
    assert np.array_equal(model.predict(rows), then["predictions"])
    assert np.array_equal(model.apply(rows), then["leaves"])
    assert model.feature_importances_ == pytest.approx(then["importances"])
    assert cart.export_text(getattr(model, "estimators_", [model])[0]) == then["rules"]


def test_a_pickle_opens_in_a_program_that_has_not_imported_cart():
    code = "import pickle, sys; pickle.load(open(sys.argv[1], 'rb'))"
    assert subprocess.run([sys.executable, "-c", code, FILES[0]]).returncode == 0


def test_a_pickle_carries_its_format_and_a_later_one_is_refused(monkeypatch):
    tree = cart.TreeClassifier().fit([[0], [1]], [0, 1])
    assert FILES[-1].name == f"models-{tree.__getstate__()['_cart_format']}.pickle"
    with monkeypatch.context() as patch:
        patch.setattr("cart._models.base.FORMAT", 99)
        stored = pickle.dumps(tree)
    with pytest.raises(ValueError, match="later cart"):
        pickle.loads(stored)


def test_a_model_that_read_polars_dates_as_numbers_still_does():
    model = pickle.loads((STORED / "polars-1.pickle").read_bytes())
    days = pl.DataFrame({"day": [date(2020, 1, 1), date(2020, 1, 9)], "n": [5, 5]})
    assert model.predict(days).tolist() == ["early", "late"]
    assert cart.explain(model, {"n": 5, "day": 18270}).endswith("late (1 of 1)")
