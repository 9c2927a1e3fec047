import base64

import pandas as pd
import pytest
import sklearn
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import cart

HOMES = pd.DataFrame(
    {
        "fuel": ["gas", "gas", "gas", "gas", "oil", "wood, dry", "oil"],
        "rooms": [1, 2, None, 6, 1, 2, 6],
    }
)
TREE = cart.TreeClassifier().fit(HOMES, ["low", "low", "low", "mid", *["high"] * 3])


def test_rules_use_the_callers_names():
    assert cart.export_text(TREE).splitlines() == [
        'fuel in {oil, "wood, dry"}?',
        "├─ yes: high (3 of 3)",
        "└─ no: rooms <= 4 or missing?",
        "   ├─ yes: low (3 of 3)",
        "   └─ no: mid (1 of 1)",
    ]
    assert cart.export_text(TREE, max_depth=1).endswith("low (3 of 4), split further")
    words = " ".join(text.get_text() for text in cart.plot.tree(TREE).texts)
    assert all(word in words for word in ["fuel", "oil", "wood", "missing", "mid"])


@pytest.mark.parametrize(
    "row",
    [
        ["peat", None],
        {"rooms": None, "fuel": "peat"},
        pd.Series({"fuel": "peat", "rooms": None}),
        pd.DataFrame({"fuel": ["peat"], "rooms": [None]}),
    ],
)
def test_explain_takes_a_row_in_any_form(row):
    assert cart.explain(TREE, row).splitlines() == [
        'fuel in {oil, "wood, dry"}? no (peat, not seen in training)',
        "rooms <= 4 or missing? yes (missing)",
        "prediction: low (3 of 3)",
    ]


def test_explain_never_shows_a_threshold_that_contradicts_its_answer():
    tree = cart.TreeClassifier().fit([[0], [2 / 3]], ["a", "b"])
    assert cart.export_text(tree).startswith("x0 <= 0.3333?")
    question, reply = cart.explain(tree, [0.33332]).split("?")
    assert reply.startswith(" yes") and float(question.split()[-1]) >= 0.33332


def test_explain_names_what_is_wrong_with_a_row():
    with pytest.raises(ValueError, match=r"missing: \['rooms'\]"):
        cart.explain(TREE, {"fuel": "gas"})
    with pytest.raises(ValueError, match="one row, not 7"):
        cart.explain(TREE, HOMES)


def test_a_fitted_tree_shows_itself_as_a_diagram_in_a_notebook():
    InteractiveShell.instance()
    with capture_output() as shown:
        TREE._ipython_display_()
        cart.TreeClassifier()._ipython_display_()
    InteractiveShell.clear_instance()
    fitted, blank = (output.data for output in shown.outputs)
    assert base64.b64decode(fitted["image/png"]).startswith(b"\x89PNG")
    assert "text/html" not in fitted and "image/png" not in blank


def test_a_fitted_tree_obeys_scikit_learns_display_setting():
    with sklearn.config_context(display="text"):
        assert TREE._repr_mimebundle_() == {"text/plain": "TreeClassifier()"}


def test_a_long_list_of_categories_is_cut_short_and_can_be_had_whole():
    towns = pd.DataFrame({"town": [f"town {i:03}" for i in range(300)] * 10})
    tree = cart.TreeClassifier().fit(towns, towns["town"] < "town 120")
    for text in (cart.export_text(tree), cart.explain(tree, ["town 119"])):
        assert "town 008, and 111 more}?" in text and len(text) < 200
    whole = cart.export_text(tree, max_categories=None).splitlines()[0]
    assert whole == "town in {" + ", ".join(towns["town"][:120]) + "}?"
    with pytest.raises(ValueError, match="max_categories"):
        cart.export_text(tree, max_categories=0)


def test_a_row_is_matched_by_name_to_a_tree_that_was_given_none():
    tree = cart.TreeClassifier().fit([[0, 5], [9, 5]], ["low", "high"])
    assert cart.explain(tree, {"x1": 0, "x0": 9}).endswith("high (1 of 1)")
