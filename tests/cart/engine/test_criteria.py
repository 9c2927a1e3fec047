"""A criterion is one object, and a new one is never mistaken for an old one."""

import numpy as np
import pytest
from helpers import IMPURITY, shape_of, tables
from hypothesis import given
from hypothesis import strategies as st

import cart
from cart import plain
from cart._engine import binned_search
from cart._engine.criteria import CRITERIA, FOR_CLASSES, ClassCriterion


class ThreeDraws(ClassCriterion):
    """The chance that three draws are not all alike."""

    label = "three draws"

    def loss(self, share):
        return 1 - share**2

    def term(self, count):
        return count**3.0

    def total_loss(self, weight, sum_of_terms):
        return weight - sum_of_terms / weight**2


def three_draws(y):
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - np.sum(shares**3)


@given(tables(), st.sampled_from([0, np.inf]))
def test_a_new_criterion_needs_only_its_own_class(table, counts_per_item):
    X, y = table
    with pytest.MonkeyPatch.context() as patch:
        for known in (FOR_CLASSES, CRITERIA):
            patch.setitem(known, "three_draws", ThreeDraws())
        patch.setattr(binned_search, "COUNTS_PER_ITEM", counts_per_item)
        tree = cart.TreeClassifier(criterion="three_draws").fit(X, y)
        thresholds, after = cart.split_curve(X[:, 0], y, "three_draws")
    assert shape_of(tree) == shape_of(plain.grow(X, y, three_draws))
    assert tree.tree_.impurity[0] == pytest.approx(three_draws(y))
    gains = [plain.gain(y, X[:, 0] <= t, three_draws) for t in thresholds]
    assert three_draws(y) - after == pytest.approx(gains, abs=1e-12)


def test_a_criterion_that_lacks_a_method_cannot_be_made():
    with pytest.raises(TypeError, match="total_loss"):
        type("Unfinished", (ClassCriterion,), {"loss": ThreeDraws.loss})()


def test_every_criterion_has_a_definition_to_be_tested_against():
    defined = {type(CRITERIA[name]) for name in IMPURITY}
    assert defined == {type(criterion) for criterion in CRITERIA.values()}
