"""New rows and labels, read or spelled otherwise than those of training."""

import numpy as np
import pandas as pd
import pytest
from helpers import csv

import cart

pytestmark = pytest.mark.filterwarnings("error")
MODELS = [cart.TreeClassifier(), cart.ForestClassifier(3, bootstrap=False)]


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize(
    ("rare", "usual"),
    [
        ("3.0", "7.0"),
        ("2.50", "7"),
        ("1e3", "7"),
        ("TRUE", "FALSE"),
        ("02116", "10001"),
        ("9007199254740993", "9007199254740992"),
    ],
)
def test_a_category_is_the_same_however_its_file_was_read(model, rare, usual):
    as_text = csv(f"a\n{rare}\n{usual}\n{usual}\n?\n").astype("category")
    as_values = csv(f"a\n{rare}\n{usual}\n{usual}\n").astype("category")
    model.fit(as_text, [1, 0, 0, 0])
    assert model.predict(csv(f"a\n{rare}\n")).tolist() == [1]
    assert model.fit(as_values, [1, 0, 0]).predict(as_text).tolist() == [1, 0, 0, 0]


def test_a_category_that_is_later_parsed_as_a_date_is_the_same():
    text = "a\n2024-01-20\n2024-01-21\n2024-01-21\n"
    tree = cart.TreeClassifier().fit(csv(text, dtype="category"), [1, 0, 0])
    row = csv(text, parse_dates=["a"])[:1]
    assert cart.explain(tree, row).startswith("a is 2024-01-20? yes (2024-01-20)")


def test_a_value_that_could_be_two_categories_is_an_error_but_text_is_exact():
    codes = pd.DataFrame({"zip": pd.Categorical(["02116", "2116", "2116"])})
    tree = cart.TreeClassifier().fit(codes, [1, 0, 0])
    assert tree.predict(codes).tolist() == [1, 0, 0]
    assert "not seen" in cart.explain(tree, ["002116"])
    with pytest.raises(ValueError, match=r"'zip'.*\['02116', '2116'\].*dtype"):
        tree.predict(csv("zip\n02116\n"))


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("values", [[0, 1, 2] * 10, list("xyz") * 10, [0]], ids=len)
def test_a_column_of_nothing_but_unseen_values_is_named(model, values):
    model.fit(pd.DataFrame({"grade": list("abc")}), [0, 1, 1])
    with pytest.warns(cart.MisreadWarning, match="'grade' holds no value") as caught:
        model.predict(pd.DataFrame({"grade": values}))
    assert caught[0].filename == __file__
    for ordinary in (["d"], ["a", *"d" * 30], [None] * 30):
        model.predict(pd.DataFrame({"grade": ordinary}))


def test_new_names_are_no_surprise():
    names = pd.DataFrame({"name": [f"guest {i}" for i in range(60)]})
    forest = cart.ForestClassifier(3).fit(names[:30], np.arange(30) % 2)
    assert len(forest.predict(names[30:])) == 30


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize(
    ("labels", "score"), [(["low.", "high."], 0), (["low", "High "], 0.5), ([0, 1], 0)]
)
def test_labels_spelled_otherwise_are_shown_beside_the_classes(model, labels, score):
    model.fit([[0], [1]], ["low", "high"])
    with pytest.warns(cart.MisreadWarning, match=f"{labels[1]}.*'high', 'low'"):
        assert model.score([[0], [1]], labels) == score
    assert model.score([[0], [1]], ["low", "middle"], [3, 1]) == 0.75
