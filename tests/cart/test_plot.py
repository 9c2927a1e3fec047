from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyBboxPatch, Rectangle
from sklearn.datasets import load_breast_cancer, load_diabetes, load_digits
from sklearn.tree import DecisionTreeClassifier

import cart
from cart import plain
from cart.plot._style import colour

X, y = cart.datasets.jungle_party()
LONG = "How satisfied were you, all things considered, with the help that you had " * 2
MODELS = {
    "long names": lambda: cart.TreeClassifier().fit(
        pd.DataFrame({LONG + "today": [0, 0, 1, 1], LONG + "before": [0, 1, 0, 1]}),
        [LONG + end for end in ("glad", "sad", "sad", "glad")],
    ),
    "leaf": lambda: cart.TreeClassifier(ccp_alpha=1).fit(X, y),
    "jungle": lambda: cart.TreeClassifier(max_depth=3).fit(X, y),
    "plain": lambda: plain.grow(X.to_numpy(), y.to_numpy(), max_depth=2),
    "cancer": lambda: cart.TreeClassifier().fit(
        *load_breast_cancer(return_X_y=True, as_frame=True)
    ),
    "digits": lambda: cart.TreeClassifier().fit(*load_digits(return_X_y=True)),
    "regression": lambda: cart.TreeRegressor(max_depth=3).fit(
        *load_diabetes(return_X_y=True)
    ),
}


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("own_axes", [False, True])
def test_nothing_in_a_diagram_overlaps_or_spills(name, own_axes):
    ax = cart.plot.tree(
        MODELS[name](), plt.subplots(figsize=(5, 5))[1] if own_axes else None
    )
    ax.figure.set_dpi(200)
    ax.figure.canvas.draw()
    frames = [
        p.get_window_extent() for p in ax.patches if isinstance(p, FancyBboxPatch)
    ]
    texts = [text.get_window_extent() for text in ax.texts]
    for boxes in (frames, texts):
        assert boxes
        assert not any(a.padded(-1).overlaps(b) for a, b in combinations(boxes, 2))
        assert all(ax.figure.bbox.count_contains(box.corners()) == 4 for box in boxes)
    for text in texts:
        assert all(
            f.x0 <= text.x0 and text.x1 <= f.x1 for f in frames if f.overlaps(text)
        )


def test_names_that_differ_only_at_the_end_are_told_apart():
    words = " ".join(t.get_text() for t in cart.plot.tree(MODELS["long names"]()).texts)
    assert (words.count("today"), words.count("before")) == (1, 2)
    assert words.count("glad") == words.count(" sad") == 3  # two leaves, and the key


def test_long_names_stay_inside_a_map():
    table = X.add_prefix(LONG[:74])
    ax = cart.plot.scatter(table, LONG[:74] + y)
    ax.figure.canvas.draw()
    for text in [ax.xaxis.label, ax.yaxis.label, *ax.get_legend().get_texts()]:
        assert (
            ax.figure.bbox.count_contains(text.get_window_extent().padded(-1).corners())
            == 4
        )


def test_diagram_shows_questions_replies_and_class_mix():
    ax = cart.plot.tree(cart.TreeClassifier(max_depth=1).fit(X, y))
    words = [text.get_text() for text in ax.texts]
    assert {"height ≤ 5.45", "yes", "no", "koala", "1:6:45", "49:44:5"} <= set(words)
    widths = np.array([p.get_width() for p in ax.patches if type(p) is Rectangle])
    assert widths[3:6] / widths[3:6].sum() * 52 == pytest.approx([1, 6, 45])


@pytest.mark.parametrize(
    "model",
    [
        cart.TreeClassifier(max_depth=1).fit(X, y),
        DecisionTreeClassifier(max_depth=1).fit(X, y),
        plain.grow(X.to_numpy(), y.to_numpy(), max_depth=1),
    ],
)
def test_regions_change_colour_at_the_threshold(model):
    image = cart.plot.regions(model, X, y).images[0]
    across = np.linspace(*image.get_extent()[:2], image.get_array().shape[1])
    for side, i in [(across <= 5.45, 2), (across > 5.45, 0)]:
        tint = 1 - 0.25 * (1 - np.array(to_rgb(colour(i))))
        assert np.allclose(image.get_array()[:, side], tint)


def test_split_curves_lie_along_their_own_axes():
    _, lower, right = cart.plot.split_curves(X, y, "entropy")
    assert np.allclose(
        lower.lines[0].get_data(), cart.split_curve(X.height, y, "entropy")
    )
    assert np.allclose(
        right.lines[0].get_data()[::-1], cart.split_curve(X.weight, y, "entropy")
    )
    assert [ax.texts[0].get_text()[3:] for ax in (lower, right)] == ["5.55", "3.35"]


def test_curves_show_the_mean_and_one_standard_deviation():
    ax = cart.plot.curves([1, 2], {"error": [[0, 4], [1, 5], [2, 6]]})
    assert ax.lines[0].get_ydata().tolist() == [1, 5]
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {0, 2, 4, 6}


def test_drawing_leaves_the_callers_style_alone():
    before = dict(plt.rcParams)
    cart.plot.scatter(X, y)
    assert dict(plt.rcParams) == before


def test_wrong_input_is_named():
    with pytest.raises(ValueError, match="two features, but X has 1"):
        cart.plot.scatter(X[["height"]], y)
    with pytest.raises(TypeError, match="estimators_"):
        cart.plot.tree(cart.ForestClassifier(2).fit(X, y))
    with pytest.raises(ValueError, match="one for each x"):
        cart.plot.curves([1, 2, 3], {"error": [1, 2]})


def test_predictions_step_where_the_tree_splits():
    heights, weights = X[["height"]], X["weight"]
    tree = cart.TreeRegressor(max_depth=1).fit(heights, weights)
    ax = cart.plot.predictions(tree, heights, weights, span=(0, 10))
    x, line = ax.lines[-1].get_data()
    assert line[x <= 5.45] == pytest.approx(weights[X.height <= 5.45].mean())
    assert (x[0], x[-1], len(set(line))) == (0, 10, 2)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("height", "weight")


@pytest.mark.parametrize(("n_classes", "last"), [(12, []), (20, ["8 more"])])
def test_a_key_says_how_many_classes_it_leaves_out(n_classes, last):
    X = np.random.default_rng(0).normal(size=(8 * n_classes, 2))
    y = np.repeat([f"class {i:02}" for i in range(n_classes)], 8)
    model = cart.TreeClassifier(max_depth=1).fit(X, y)
    expected = [*model.classes_[:12], *last]
    drawn = [text.get_text() for text in cart.plot.tree(model).texts]
    assert drawn[-len(expected) :] == expected
    for ax in (cart.plot.scatter(X, y), cart.plot.regions(model, X, y)):
        assert [text.get_text() for text in ax.get_legend().get_texts()] == expected
