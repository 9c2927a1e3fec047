"""A setting that does not exist is refused by name, with the nearest that does."""

import inspect
import re

import pytest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cart

THEIRS = {
    cart.TreeClassifier: DecisionTreeClassifier,
    cart.TreeRegressor: DecisionTreeRegressor,
    cart.ForestClassifier: RandomForestClassifier,
    cart.ForestRegressor: RandomForestRegressor,
}
each_kind = pytest.mark.parametrize("kind", THEIRS)


def refusal(kind, name):
    """The message, which is the same from the constructor and from set_params."""
    start = f"^{kind.__name__} has no setting '{name}'"
    with pytest.raises(ValueError, match=start) as later:
        kind().set_params(**{name: 5})
    with pytest.raises(TypeError, match=start) as at_once:
        kind(**{name: 5})
    assert str(later.value) == str(at_once.value)
    return str(at_once.value)


@each_kind
def test_each_setting_that_only_scikit_learn_has_gets_a_nearest(kind):
    ours = kind().get_params().keys()
    lacking = THEIRS[kind]().get_params().keys() - ours
    assert "max_leaf_nodes" in lacking
    for name in lacking:
        [nearest] = re.findall(r"The nearest is (\w+)", refusal(kind, name))
        assert nearest in ours


@each_kind
@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("maxdepth", "mean max_depth?"),
        ("depth", "mean max_depth?"),
        ("min_sample_leaf", "mean min_samples_leaf?"),
        ("Criterion", "mean criterion?"),
        ("seed", "mean random_state?"),
        ("max_leaves", "nearest is max_depth"),
        ("sample_weight", "Give it to fit"),
        ("colour", "criterion, max_depth, max_features"),
    ],
)
def test_a_misspelling_gets_the_likely_name(kind, name, advice):
    assert advice in refusal(kind, name)


def test_a_setting_of_another_estimator_is_pointed_there():
    assert "use ForestClassifier" in refusal(cart.TreeClassifier, "n_estimators")
    assert "sample_weight" in refusal(cart.ForestRegressor, "class_weight")


@each_kind
def test_unnamed_arguments_are_refused_by_the_public_name(kind):
    with pytest.raises(TypeError, match=f"^{kind.__name__} was given too many"):
        kind([[0], [1]], [0, 1])


@each_kind
def test_the_signature_lists_the_settings(kind):
    defaults = {n: p.default for n, p in inspect.signature(kind).parameters.items()}
    assert defaults == kind().get_params()
    assert clone(kind().set_params(max_depth=4)).get_params()["max_depth"] == 4


def test_a_subclass_may_pass_settings_on():
    class Named(cart.TreeClassifier):
        def __init__(self, name, **settings):
            super().__init__(**settings)
            self.name = name

    tree = Named("oak", max_depth=2).set_params(name="elm")
    assert (tree.name, tree.max_depth) == ("elm", 2)
