"""The API page's table of other tools, and its recipes, run as they are printed.

The table's first row is held by test_scikit_learn.py.
"""

import re
import tempfile

import dtreeviz
import numpy as np
import pandas as pd
import pytest
import shap
import sklearn.tree
from matplotlib import pyplot as plt
from sklearn import ensemble, feature_selection

import cart
from cart_course.book import BOOK

X, y = cart.datasets.penguins()
DUMMIES = pd.get_dummies(X, dtype=float)
CODES, SPECIES = pd.factorize(pd.Series(y), sort=True)
PAGE = (BOOK / "api.md").read_text(encoding="utf-8")
RECIPES = {}
exec("\n".join(re.findall(r"```python\n(.+?)```", PAGE, re.DOTALL)), RECIPES)


def small_tree():
    return cart.TreeClassifier(max_depth=2)


@pytest.mark.parametrize(
    "model",
    [
        ensemble.BaggingClassifier(small_tree(), 3, random_state=0),
        ensemble.VotingClassifier([("tree", small_tree())]),
        ensemble.StackingClassifier([("tree", small_tree())], cv=2),
    ],
    ids=lambda model: type(model).__name__,
)
def test_ensembles_take_text_and_gaps(model):
    assert model.fit(X, y).score(X, y) > 0.9


def test_select_from_model_takes_text_and_gaps():
    selector = feature_selection.SelectFromModel(small_tree(), threshold=0.01)
    assert "island" in selector.fit(X, y).get_feature_names_out()


@pytest.mark.parametrize("name", ["RFE", "RFECV", "SequentialFeatureSelector"])
def test_other_selectors_need_dummies(name):
    options = {"cv": 2} if name == "RFECV" else {"n_features_to_select": 2}
    selector = getattr(feature_selection, name)(small_tree(), **options)
    with pytest.raises(ValueError, match="string to float"):
        selector.fit(X, y)
    assert "bill_length_mm" in selector.fit(DUMMIES, y).get_feature_names_out()


def test_export_graphviz_refuses_a_split_on_text_and_names_the_way_round():
    forest = cart.ForestClassifier(1, random_state=0).fit(X[["island"]], y)
    for tree in [small_tree().fit(X, y), *forest.estimators_]:
        with pytest.raises(ValueError, match=r"cart\.plot\.tree.*get_dummies"):
            sklearn.tree.export_graphviz(tree)
        assert np.isnan(tree.tree_.threshold.round(3)).any()


def test_export_graphviz_shows_splits_on_numbers():
    tree = small_tree().fit(X, y)
    top = sklearn.tree.export_graphviz(tree, max_depth=0, feature_names=X.columns)
    assert "flipper_length_mm <= 206.5" in top
    islands = DUMMIES.filter(like="island")
    whole = sklearn.tree.export_graphviz(tree.fit(islands, y), feature_names=[*islands])
    assert "island_Biscoe <= 0.5" in whole and "nan" not in whole


def test_plot_tree_and_export_text_refuse_and_carts_own_do_not():
    tree = small_tree().fit(X, y)
    for tool in [sklearn.tree.plot_tree, sklearn.tree.export_text]:
        with pytest.raises(TypeError, match="must be an instance of"):
            tool(tree)
    assert "island" in cart.export_text(tree)
    ax = cart.plot.tree(tree)
    assert any("island" in text.get_text() for text in ax.texts)
    plt.close(ax.figure)


@pytest.mark.parametrize(
    "model",
    [
        cart.TreeClassifier(),
        cart.TreeRegressor(),
        cart.ForestClassifier(5, random_state=0),
        cart.ForestRegressor(5, random_state=0),
    ],
    ids=repr,
)
def test_tree_explainer_takes_the_recipes_dictionary(model):
    gaps = DUMMIES.mask(np.random.default_rng(0).random(DUMMIES.shape) < 0.1)
    with pytest.raises(ValueError, match="not yet supported"):
        shap.TreeExplainer(model.fit(gaps, CODES))
    explainer = shap.TreeExplainer(RECIPES["for_shap"](model))
    total = explainer.shap_values(gaps).sum(axis=1) + explainer.expected_value
    assert total == pytest.approx(getattr(model, "predict_proba", model.predict)(gaps))
    with pytest.raises(ValueError, match="dummies"):
        RECIPES["for_shap"](model.fit(X[["island"]], CODES))


def test_the_recipe_gives_the_shap_values_of_scikit_learns_tree():
    table = X.select_dtypes("number").dropna()
    mass = table.pop("body_mass_g")
    ours = cart.TreeRegressor(max_depth=2).fit(table, mass)
    theirs = sklearn.tree.DecisionTreeRegressor(max_depth=2, random_state=0)
    expected = shap.TreeExplainer(theirs.fit(table, mass)).shap_values(table)
    found = shap.TreeExplainer(RECIPES["for_shap"](ours)).shap_values(table)
    assert found == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_kernel_explainer_takes_text():
    tree, rows = small_tree().fit(X, y), X[::60]
    explainer = shap.KernelExplainer(tree.predict_proba, rows)
    values = explainer.shap_values(rows, silent=True)
    total = values.sum(axis=1) + explainer.expected_value
    assert total == pytest.approx(tree.predict_proba(rows))
    assert values[:, X.columns.get_loc("island")].any()


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize("kind", [cart.TreeClassifier, cart.TreeRegressor])
def test_dtreeviz_takes_the_recipes_adapter(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))  # for its small charts
    table = DUMMIES.dropna()
    target = CODES[table.index]
    tree = kind(max_depth=1).fit(table, target)
    with pytest.raises(ValueError, match="Tree model must be"):
        dtreeviz.model(tree, table, target, feature_names=list(table))
    drawing = RECIPES["for_dtreeviz"](tree, table, target, list(SPECIES))
    assert "flipper_length_mm@206.50" in drawing.view(fancy=False).dot
    assert drawing.view().dot.count("<img") >= tree.tree_.node_count
    sizes = [leaf.nsamples() for leaf in drawing.shadow_tree.leaves]
    assert sizes == tree.tree_.n_node_samples[1:].tolist()
