"""The same table in the forms of other libraries gives the same tree."""

from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import shape_of
from scipy import sparse
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import cart

pytestmark = pytest.mark.filterwarnings("error")
X, y = cart.datasets.penguins()
X = X.assign(
    year=[date(year, 11, 9) if i % 50 else None for i, year in enumerate(X["year"])],
    heavy=(X["body_mass_g"] > 4000).astype(object).where(X["body_mass_g"].notna()),
)
X, y = X.drop(columns=X.columns[1:5]), X["body_mass_g"].fillna(0) + X.index % 7
RULES = cart.export_text(cart.TreeRegressor().fit(X, y))
ARROW = pa.Table.from_pandas(X)


def with_text_as(kind):
    fields = [
        f.with_type(kind) if f.name in ("island", "sex") else f for f in ARROW.schema
    ]
    return pa.Table.from_pydict(ARROW.to_pydict(), pa.schema(fields))


DICTIONARY, VIEW = map(
    with_text_as, [pa.dictionary(pa.int8(), pa.string()), pa.string_view()]
)
FORMS = {
    "polars": pl.from_arrow(ARROW),
    "polars categories": pl.from_arrow(DICTIONARY),
    "arrow": ARROW,
    "arrow dictionary": DICTIONARY,
    "arrow view": VIEW,
    "pandas on arrow": ARROW.to_pandas(types_mapper=pd.ArrowDtype),
    "pandas on dictionary": DICTIONARY.to_pandas(types_mapper=pd.ArrowDtype),
    "pandas on view": VIEW.to_pandas(types_mapper=pd.ArrowDtype),
    "pandas without arrow": X.astype({"sex": "string[python]"}),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_table_keeps_its_names_and_types(name):
    table = FORMS[name]
    tree = cart.TreeRegressor().fit(table, pl.Series(y))
    assert all(word in RULES for word in ["year <= 200", "heavy is False", "sex is"])
    assert cart.export_text(tree) == RULES
    assert tree.feature_names_in_.tolist() == X.columns.tolist()
    assert tree.predict(table).tolist() == tree.predict(X).tolist()
    assert cart.explain(tree, table[:1]) == cart.explain(tree, X[:1])
    assert cart.prune_cv(tree, table, y, scoring="r2", cv=2).n_leaves[0] > 5


def test_polars_names_reach_rows_warnings_errors_and_figures():
    table, labels = pl.DataFrame({"a": [0, 9], "b": [5, 5]}), ["low", "high"]
    tree = cart.TreeClassifier().fit(table, labels)
    assert cart.explain(tree, {"b": 0, "a": 9}).endswith("high (1 of 1)")
    assert cart.plot.regions(tree, table, labels).get_xlabel() == "a"
    with pytest.raises(TypeError, match="collect"):
        tree.predict(table.lazy())
    with pytest.raises(ValueError, match="out of order"):
        tree.predict(table.select("b", "a"))
    with pytest.warns(cart.MisreadWarning, match="Column 'fuel'"):
        tree.fit(pl.DataFrame({"fuel": ["gas", "Gas"]}), labels)


def test_polars_categories_are_taken_as_meant():
    table = pl.DataFrame({"zip": ["1", "2", "3"]}, {"zip": pl.Categorical})
    assert cart.TreeClassifier().fit(table, [0, 1, 0]).get_n_leaves() == 2


@pytest.mark.parametrize("dtype", [float, int, object])
def test_masked_means_missing(dtype):
    masked = np.ma.masked_equal([[-5], [1]], -5).astype(dtype)
    tree = cart.TreeClassifier().fit(masked, ["gap", "one"])
    assert cart.export_text(tree).startswith("x0 is missing?")
    assert tree.predict(masked).tolist() == ["gap", "one"]
    assert "yes (missing)" in cart.explain(tree, masked[0])
    regressor = cart.TreeRegressor().fit([[0], [1]], [0, 1])
    for refuse in (
        lambda gaps: tree.fit([[0], [1]], gaps),
        lambda gaps: tree.fit([[0], [1]], [0, 1], gaps),
        lambda gaps: regressor.score([[0], [1]], gaps),
        lambda gaps: cart.split_curve(gaps, [0, 1]),
        cart.gini,
    ):
        with pytest.raises(ValueError, match="missing|NaN"):
            refuse(masked[:, 0])


def test_a_sparse_matrix_is_made_dense_up_to_a_limit():
    words, labels = X[["island", "sex"]], y > 4000
    piped = make_pipeline(OneHotEncoder(), cart.TreeClassifier()).fit(words, labels)
    dense = piped[0].transform(words).toarray()
    assert shape_of(piped[1]) == shape_of(cart.TreeClassifier().fit(dense, labels))
    assert piped.score(words, labels) > 0.7
    with pytest.raises(ValueError, match="sparse.*50,000,000"):
        piped[1].fit(sparse.eye(10_000, format="csr"), np.zeros(10_000))


@pytest.mark.parametrize(
    "bins", [pd.qcut(y, 3), pd.cut(y, [-1, 3500, 4500, 9000])], ids=["qcut", "cut"]
)
def test_intervals_are_labels_everywhere(bins):
    forest = cart.ForestClassifier(30, oob_score=True, random_state=0).fit(X, bins)
    assert forest.score(X, bins) == np.mean(forest.predict(X) == bins) > 0.7
    assert forest.oob_score_ > 0.6
    tree = cart.prune_cv(cart.TreeClassifier(), X, bins).best_estimator
    assert str(bins.cat.categories[-1]) in cart.export_text(tree)
