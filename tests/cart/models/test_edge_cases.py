"""Small inputs on which tree libraries are known to go wrong."""

import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import partition
from matplotlib.text import Text

import cart
from cart import ForestClassifier, ForestRegressor, TreeClassifier, TreeRegressor

ESTIMATORS = [TreeClassifier, TreeRegressor, ForestClassifier, ForestRegressor]
each_estimator = pytest.mark.parametrize("kind", ESTIMATORS)


def column(values):
    return np.array(values, float)[:, None]


def first_line(tree):
    return cart.export_text(tree).splitlines()[0]


@pytest.mark.parametrize(
    "x",
    [
        1760000000 + np.array([0, 10, 20, 30]),
        np.array([1, 2, 3, 4]) * 1e-9,
        [0.3, 0.1 + 0.2],
        [1e308, 1.5e308],
        [-1.7e308, 1.7e308],
        [5e-324, 1e-323],
        [-5e-324, 0.0],
        [0.001, 0.003],
        [2.0**53 - 1, 2.0**53],
    ],
    ids=str,
)
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_any_two_distinct_floats_are_parted_and_the_text_parts_them(x, criterion):
    y = np.arange(len(x)) >= len(x) / 2
    tree = TreeClassifier(criterion=criterion).fit(column(x), y)
    assert tree.get_n_leaves() == 2 and tree.score(column(x), y) == 1
    printed = float(first_line(tree).removeprefix("x0 <= ").removesuffix("?"))
    assert ((np.array(x) > printed) == y).all()


def test_a_timestamps_threshold_is_the_exact_midpoint():
    tree = TreeClassifier().fit(column(1760000000 + np.arange(4) * 10), [0, 0, 1, 1])
    assert first_line(tree) == "x0 <= 1760000015?"
    assert tree.predict(column([1760000015, 1760000015.001])).tolist() == [0, 1]


@pytest.mark.parametrize("scale", [1e-9, 1e-200, 1e90])
def test_a_target_of_any_scale_is_fitted_exactly(scale):
    y = np.array([1, 1, 3, 3]) * scale
    tree = TreeRegressor().fit(column(range(4)), y)
    assert tree.get_n_leaves() == 2
    assert tree.predict(column(range(4))).tolist() == y.tolist()


@pytest.mark.parametrize("offset", [1e8, -1e15])
def test_a_targets_offset_costs_no_digits(offset):
    y = offset + np.array([0, 0, 0, 0, 0, 1, 1, 1])
    tree = TreeRegressor(max_depth=1).fit(column(range(8)), y)
    assert first_line(tree) == "x0 <= 4.5?"
    assert tree.predict(column(range(8))).tolist() == y.tolist()
    assert f"{offset + 1:.0f}" in cart.export_text(tree)


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_xor_is_learned(kind):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    tree = kind().fit(X, y)
    assert tree.get_n_leaves() == 4 and tree.predict(X).tolist() == y


def test_a_tree_deeper_than_pythons_recursion_limit():
    X, y = column(range(1100)), np.arange(1100) % 2
    tree = pickle.loads(pickle.dumps(TreeClassifier().fit(X, y)))
    assert tree.get_depth() == 1099 and tree.score(X, y) == 1
    assert len(cart.export_text(tree).splitlines()) == 2199
    assert len(cart.explain(tree, [1099]).splitlines()) == 1100
    alpha = tree.cost_complexity_pruning_path(X, y).ccp_alphas[-1]
    assert TreeClassifier(ccp_alpha=alpha).fit(X, y).get_n_leaves() == 1
    words = [text.get_text() for text in cart.plot.tree(tree).texts]
    assert "Showing the top 8 of 1,099 levels of splits." in words


def test_a_split_of_no_gain_gives_no_negative_alpha():
    X, y = column([0] * 5 + [1] * 10), [0, 0, 1, 1, 1] * 3
    alphas = TreeClassifier().cost_complexity_pruning_path(X, y).ccp_alphas
    assert alphas.tolist() == [0]
    assert TreeClassifier(ccp_alpha=alphas[0]).fit(X, y).get_n_leaves() == 2
    assert TreeClassifier(ccp_alpha=1e-300).fit(X, y).get_n_leaves() == 1


def test_tied_links_go_together():
    X, y = column(range(4)), [0, 2, 10, 12]
    alphas = TreeRegressor().cost_complexity_pruning_path(X, y).ccp_alphas
    assert alphas == pytest.approx([0, 0.5, 25])
    for values in (alphas, [0, 0.5, 25]):
        sizes = [TreeRegressor(ccp_alpha=a).fit(X, y).get_n_leaves() for a in values]
        assert sizes == [4, 2, 1]


@pytest.mark.parametrize("kind", [ForestClassifier, ForestRegressor])
def test_rows_with_no_out_of_bag_vote_are_counted_and_left_unscored(kind):
    X, y = column(np.repeat([0, 1], 25)), np.repeat([1, 2], 25)
    with pytest.warns(UserWarning, match="of 50 rows") as caught:
        forest = kind(2, oob_score=True, random_state=0).fit(X, y)
    values = getattr(forest, "oob_prediction_", None)
    values = forest.oob_decision_function_[:, 0] if values is None else values
    n_unvoted = np.isnan(values).sum()
    assert n_unvoted and str(caught[0].message).startswith(f"{n_unvoted} of 50")
    assert forest.oob_score_ == 1


def test_names_and_labels_are_shown_literally():
    X = pd.DataFrame({"spend_$_per_$": [1, 2, 3, 4], "<b>$\\x$": [1, 3, 2, 4]})
    y = ["<50K", "<50K", "R&D", "_$\\oops$"]
    tree = TreeClassifier().fit(X, y)
    assert all(word in cart.export_text(tree) for word in ["spend_$_per_$", *y])
    assert "spend_$_per_$" in cart.explain(tree, X[:1])
    for ax in (
        cart.plot.tree(tree),
        cart.plot.regions(tree, X, y),
        cart.plot.split_curves(X, y)[0],
    ):
        ax.figure.canvas.draw()  # as maths, these names would raise
        words = {text.get_text() for text in ax.figure.findobj(Text)}
        assert set(y) <= words and any("spend_$_per_$" in word for word in words)
    page = ForestClassifier(2, class_weight={"<50K": 2}).fit(X, y)._repr_html_()
    assert "&lt;50K" in page and "<50K" not in page and "<b>$" not in page


@pytest.mark.parametrize(
    "labels",
    [[-1, 1], ["no", "yes"], [False, True], [1.0, 3.0], [2**62, 2**62 + 1], ["1", "2"]],
    ids=str,
)
@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.Categorical])
@pytest.mark.parametrize("model", [TreeClassifier(), ForestClassifier(bootstrap=False)])
def test_predict_returns_the_callers_labels(labels, wrap, model):
    found = model.fit([[0], [1]], wrap(labels)).predict([[0], [1]]).tolist()
    assert found == labels and type(found[0]) is type(labels[0])


@each_estimator
@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("bac", r"out of order or repeated: \['b', 'a'\]"),
        ("abz", r"missing: \['c'\]; not seen in training: \['z'\]"),
        ("ac", r"missing: \['b'\]"),
        ("abcd", r"not seen in training: \['d'\]"),
    ],
)
def test_other_columns_at_predict_are_named(kind, names, message):
    model = kind().fit(pd.DataFrame(np.eye(3), columns=list("abc")), [0, 1, 1])
    with pytest.raises(ValueError, match=message):
        model.predict(pd.DataFrame(np.ones((1, len(names))), columns=list(names)))


@pytest.mark.parametrize("known", [5, "gas", True, pd.Timestamp("2020-01-01")])
@pytest.mark.parametrize("y", [[0, 0, 1, 1], [1, 1, 0, 0]])
def test_missing_or_not_is_a_split(known, y):
    X = pd.DataFrame({"x": [known, known, None, None]})
    tree = TreeClassifier().fit(X, y)
    assert tree.predict(X).tolist() == y
    assert first_line(tree) in ("x is missing?", "x is gas?")
    assert partition(tree.apply(X)) == [0, 0, 1, 1]


@pytest.mark.parametrize("common", ["gas", "peat"])
@pytest.mark.parametrize("new", ["wood", None])
def test_the_unseen_follows_the_heavier_child(common, new):
    X, y = pd.DataFrame({"fuel": [common] * 3 + ["oil"]}), [0, 0, 0, 1]
    row = pd.DataFrame({"fuel": [new]})
    assert TreeClassifier().fit(X, y).predict(row).tolist() == [0]
    assert TreeClassifier().fit(X, y, [1, 1, 1, 9]).predict(row).tolist() == [1]


AGES = pd.DataFrame({"age": [1.0, 2.0]})


@each_estimator
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((AGES[:0], []), "0 rows"),
        ((AGES[[]], [0, 1]), "0 columns.*sep"),
        ((np.empty((0, 2)), []), "0 sample"),
        ((AGES, [0, 1, 1]), "2 rows and 3 targets"),
        ((AGES.replace(2.0, -np.inf), [0, 1]), "'age' holds infinity"),
        ((AGES, pd.Series([0, None], name="sold")), "'sold' is missing"),
        ((AGES, ["a", " "]), "is missing"),
        ((AGES, [0, np.inf]), "infinity"),
        ((AGES, [0, 1], [1, -1]), "negative weight"),
        ((AGES, [0, 1], [0, 0]), "zero for every row"),
        ((AGES, [0, 1], [1, np.nan]), "sample_weight contains NaN"),
        ((AGES, [0, 1], [1]), "sample_weight has shape"),
        ((AGES.astype(complex), [0, 1]), "'age' holds complex"),
    ],
)
def test_bad_input_is_named(kind, arguments, message):
    with pytest.raises(ValueError, match=message):
        kind().fit(*arguments)


@each_estimator
def test_every_parameter_is_checked(kind):
    for name in kind().get_params():
        for value in ("three", -1.5, np.nan):
            with pytest.raises(ValueError, match=f"{name} must be"):
                kind(**{name: value}).fit(AGES, [0, 1])


def test_a_failed_fit_leaves_the_old_model_working():
    tree = TreeClassifier().fit(AGES, ["a", "b"])
    with pytest.raises(ValueError, match="continuous"):
        tree.fit(np.eye(3), [0.5, 1, 2])
    assert tree.predict(AGES).tolist() == ["a", "b"]


@pytest.mark.parametrize("kind", [TreeClassifier, ForestClassifier])
def test_an_interrupted_fit_leaves_the_old_model_whole_or_none(kind, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    old, blank = kind(random_state=0).fit(AGES, ["cat", "dog"]), kind()
    before = dict(vars(old))
    monkeypatch.setattr("cart._engine.grow.choose", interrupt)
    for model in (old, blank):
        with pytest.raises(KeyboardInterrupt):
            model.fit(np.eye(8), ["no", "yes"] * 4)
    assert vars(old).keys() == before.keys()
    assert all(vars(old)[name] is value for name, value in before.items())
    assert old.predict(AGES).tolist() == ["cat", "dog"]
    assert vars(blank) == vars(kind())


@pytest.mark.parametrize("kind", [TreeClassifier, ForestClassifier])
@pytest.mark.parametrize("step", [0.37, 1])
def test_a_classifier_points_a_continuous_target_to_the_regressor(kind, step):
    x = np.arange(200_000)
    with pytest.raises(ValueError, match="TreeRegressor"):
        kind().fit(x[:, None], x * step)


def test_the_limits_are_usable_and_enforced():
    x = np.arange(1000)
    with pytest.warns(cart.MisreadWarning, match="looks like a quantity"):
        assert TreeClassifier(criterion="entropy").fit(x[:, None], x).get_depth() == 10
    ids = pd.DataFrame({"id": pd.Categorical(np.arange(50_001))})
    y = np.arange(50_001) % 2
    with pytest.warns(cart.MisreadWarning, match="memorise"):
        assert TreeClassifier().fit(ids[1:], y[1:]).score(ids[1:], y[1:]) == 1
    with pytest.raises(ValueError, match="'id' has 50,001 categories"):
        TreeClassifier().fit(ids, y)
