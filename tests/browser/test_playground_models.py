"""The playground's trees are cart's, and its forest is like cart's."""

import math

import numpy as np
import pandas as pd
import pytest
from saved_tables import random_table, run_python
from sklearn.metrics import get_scorer

import cart

pytestmark = pytest.mark.filterwarnings("ignore::cart.MisreadWarning")


def assert_same(mine, model, node=0):
    nodes = model.tree_
    if nodes.children_left[node] < 0:
        assert mine == nodes.n_node_samples[node]
        return
    assert mine["feature"] == nodes.feature[node]
    assert mine["missingLeft"] == nodes.missing_go_to_left[node]
    if math.isnan(threshold := nodes.threshold[node]):
        assert mine["test"] == nodes.left_categories(node)
    else:  # cart's dates are in microseconds, and JavaScript's in milliseconds
        assert threshold in (float(mine["test"]), 1000 * float(mine["test"]))
    left, right = mine["children"]
    assert_same(left, model, nodes.children_left[node])
    assert_same(right, model, nodes.children_right[node])


def test_the_exported_python_fits_the_same_tree_on_200_random_tables(play, tmp_path):
    n_splits = 0
    for seed in range(200):
        text = random_table(seed).to_csv(index=False)
        pruning = seed / 200 if seed % 2 else 0
        mine = play(text, depth=1 + seed % 12, pruning=pruning)
        variables, score = run_python(mine["python"], text, tmp_path)
        assert_same(mine["tree"], variables["tree"])
        assert mine["score"] == pytest.approx(score), seed
        n_splits += variables["tree"].get_n_leaves() - 1
    assert n_splits > 2000


def test_a_tree_built_by_hand_is_exported_as_a_function_that_scores_the_same(
    play, tmp_path
):
    for seed in range(30):
        text = random_table(seed).to_csv(index=False)
        mine = play(text, byHand=True)
        variables, score = run_python(mine["python"], text, tmp_path)
        assert "predict" in variables and mine["score"] == pytest.approx(score), seed


FOREST = """async name => {
    const {readTable} = await import("/_static/play/playground/reading/table.js");
    const {growForest} = await import("/_static/play/trees/forest.js");
    const leaves = await import("/_static/play/playground/planning/leaves.js");
    const {data} = await readTable(new File([name], "a"), {kept: ["name"]});
    const forest = growForest(data, leaves.chooseLeafSize(data));
    return {heldOut: data.heldOut, metric: data.target.metric, ...forest};
}"""


def test_the_forests_leaves_are_large_for_noise_and_small_for_detail(light_page):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(1500, 2)), columns=["a", "b"])
    noise, detail = (
        light_page.evaluate(FOREST, X.assign(y=y).to_csv(index=False))["leafSize"]
        for y in (X.a + 5 * rng.normal(size=1500), np.sin(9 * X.a) + X.b)
    )
    assert detail <= 5 and noise >= 25


@pytest.mark.parametrize("metric", ["R²", "accuracy", "AUC"])
def test_the_forest_does_as_carts_does_and_ignores_an_identifier(light_page, metric):
    rng = np.random.default_rng(0)
    shop, size = rng.integers(20, size=600), rng.normal(size=600)
    names = rng.integers(300, size=600).astype(str)
    X = pd.DataFrame({"shop": shop.astype(str), "size": size, "name": names})
    X[["shop", "name"]] = "n" + X[["shop", "name"]]
    y = pd.Series(2 * size + 2 * (shop % 2) + rng.normal(size=600) / 2, name="y")
    y, scoring = {
        "R²": (y, "r2"),
        "accuracy": (pd.qcut(y, 3, labels=list("abc")), "accuracy"),
        "AUC": (pd.qcut(y, [0, 0.8, 1], labels=list("ab")), "roc_auc"),
    }[metric]
    mine = light_page.evaluate(FOREST, X.join(y).to_csv(index=False))
    assert mine["metric"] == metric

    held_out = X.index.isin(mine["heldOut"])
    forest = (cart.ForestRegressor if metric == "R²" else cart.ForestClassifier)(
        min_samples_leaf=mine["leafSize"], max_features=1, random_state=0
    )
    forest.fit(X[~held_out], y[~held_out])
    assert mine["score"] == pytest.approx(
        get_scorer(scoring)(forest, X[held_out], y[held_out]), abs=0.05
    )
    of_shop, of_size, of_name = mine["importances"]
    assert of_size > of_shop > 0.05 > abs(of_name)
