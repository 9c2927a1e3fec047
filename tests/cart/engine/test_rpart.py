"""Three trees from R, two of them with categories. See rpart/README.md."""

import json

import pandas as pd
import pytest
from helpers import partition, tree_for

from cart_course.book import ROOT


@pytest.mark.parametrize("name", ["birds", "concrete", "penguins"])
def test_the_same_partition_predictions_and_pruning_path(name):
    table = pd.read_csv(ROOT / f"tests/cart/engine/rpart/{name}.rpart.csv")
    known = json.loads(
        (ROOT / f"tests/cart/engine/rpart/{name}.rpart.json").read_text()
    )
    X, y = table[known["features"]], table[known["target"]]
    criterion = "gini" if known["task"] == "classification" else "squared_error"

    tree = tree_for(criterion, **known["params"]).fit(X, y)
    assert partition(tree.apply(X)) == partition(table["rpart_leaf"])
    assert tree.predict(X).tolist() == pytest.approx(table["rpart_prediction"].tolist())
    alphas = tree.cost_complexity_pruning_path(X, y).ccp_alphas
    assert alphas == pytest.approx(known["alphas"], rel=1e-9)
    sizes = [tree.set_params(ccp_alpha=a).fit(X, y).get_n_leaves() for a in alphas]
    assert sizes == known["path_leaves"]
