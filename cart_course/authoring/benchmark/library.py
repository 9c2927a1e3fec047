"""Time cart beside scikit-learn, and measure its memory."""

import platform
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import sklearn
from scipy import sparse
from sklearn.datasets import (
    load_digits,
    make_blobs,
    make_classification,
    make_friedman1,
)
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.inspection import permutation_importance
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

import cart

from . import is_wanted

Job = Callable[[], Any]
PATIENCE = 6  # seconds after which a row starts no more rounds
MOST_ROUNDS = 25


class Row(NamedTuple):
    name: str
    jobs: Callable[[], tuple[Job, Job]]  # prepares cart's job and scikit-learn's
    clock: Callable[[], float] = time.process_time


def data(n_rows: int) -> tuple[Any, Any]:
    return make_classification(
        n_rows, 20, n_informative=10, flip_y=0.05, random_state=0
    )


def fits(ours: Any, theirs: Any, X: Any, y: Any) -> tuple[Job, Job]:
    return partial(ours.fit, X, y), partial(theirs.fit, X, y)


def trees(X: Any, y: Any, **params: Any) -> tuple[Job, Job]:
    theirs = DecisionTreeClassifier(**params, random_state=0)
    return fits(cart.TreeClassifier(**params), theirs, X, y)


def regression() -> tuple[Job, Job]:
    theirs = DecisionTreeRegressor(random_state=0)
    return fits(cart.TreeRegressor(), theirs, *make_friedman1(20_000, random_state=0))


def forests(n_trees: int, n_rows: int, n_jobs: int = 1) -> tuple[Job, Job]:
    params: dict[str, Any] = {"n_jobs": n_jobs, "random_state": 0}
    ours = cart.ForestClassifier(n_trees, **params)
    return fits(ours, RandomForestClassifier(n_trees, **params), *data(n_rows))


def predictions() -> tuple[Job, Job]:
    ours, theirs = (fit() for fit in forests(100, 20_000))
    X, _ = data(100_000)
    return partial(ours.predict, X), partial(theirs.predict, X)


def pruning(scoring: str | None = None) -> tuple[Job, Job]:
    X, y = data(1_000)

    def grid_search() -> Any:
        tree = DecisionTreeClassifier(random_state=0)
        alphas = tree.cost_complexity_pruning_path(X, y).ccp_alphas
        return GridSearchCV(tree, {"ccp_alpha": alphas}, scoring=scoring).fit(X, y)

    ours = partial(cart.prune_cv, cart.TreeClassifier(), X, y, scoring=scoring)
    return ours, grid_search


def bird_strikes() -> tuple[pd.DataFrame, pd.Series]:
    X, y = cart.datasets.bird_strikes()
    return X.drop(columns=["Cost Other", "Cost Repair", "Cost Total $"]), y


def as_codes(X: pd.DataFrame) -> Any:
    """The array that scikit-learn needs, with integers for text and dates."""
    coded = X.copy()
    for name in X.select_dtypes(exclude=["number", "bool"]):
        codes = pd.factorize(X[name], sort=True)[0]
        coded[name] = np.where(codes < 0, np.nan, codes)
    return coded.to_numpy(np.float32)


def with_text(ours: Any, theirs: Any, X: Any, y: Any, coded: Any) -> tuple[Job, Job]:
    """cart reads the text itself. scikit-learn's copy is encoded off the clock."""
    ours, theirs = ours(random_state=0), theirs(random_state=0)
    return partial(ours.fit, X, y), partial(theirs.fit, as_codes(coded), y)


def bird_tree(one_hot: bool) -> tuple[Job, Job]:
    X, y = bird_strikes()
    coded = pd.get_dummies(X) if one_hot else X
    return with_text(cart.TreeClassifier, DecisionTreeClassifier, X, y, coded)


def bird_forest() -> tuple[Job, Job]:
    X, y = bird_strikes()
    return with_text(cart.ForestClassifier, RandomForestClassifier, X, y, X)


def survey_forest() -> tuple[Job, Job]:
    """20 columns of digits and 20 of text. Three of each bear on the target."""
    rng, n = np.random.default_rng(0), 3_000
    digits, codes = rng.integers(10, size=(n, 20)), rng.integers(8, size=(n, 20))
    effects = rng.normal(size=8)[codes[:, :3]].sum(axis=1)
    y = digits[:, :3].sum(axis=1) / 3 + effects + rng.normal(size=n)
    text = pd.DataFrame(np.array(list("abcdefgh"))[codes]).add_prefix("text ")
    X = pd.DataFrame(digits).add_prefix("digit ").join(text)
    return with_text(cart.ForestRegressor, RandomForestRegressor, X, y, X)


def many_classes() -> tuple[Job, Job]:
    """Each class is a cloud of rows about a centre of its own."""
    return trees(*make_blobs(20_000, 10, centers=1_000, random_state=0))


def one_wide_row() -> tuple[Job, Job]:
    X, y = make_classification(200, 1_000, random_state=0)
    X = pd.DataFrame(X).add_prefix("column ")
    ours, theirs = (fit() for fit in trees(X, y))
    return partial(ours.predict, X[:1]), partial(theirs.predict, X[:1])


def fitted_forests(X: Any, y: Any) -> list[tuple[Any, Any]]:
    """Each library's forest, with the table in the form that it takes."""
    coded = as_codes(X) if isinstance(X, pd.DataFrame) else X
    ours = cart.ForestClassifier(random_state=0).fit(X, y)
    theirs = RandomForestClassifier(random_state=0).fit(coded, y)
    return [(ours, X), (theirs, coded)]


def one_row(X: Any, y: Any) -> tuple[Job, Job]:
    ours, theirs = (
        partial(forest.predict, table[:1]) for forest, table in fitted_forests(X, y)
    )
    return ours, theirs


def importances(X: Any, y: Any) -> tuple[Job, Job]:
    """Each column is shuffled once, in a quarter of the rows."""
    n = len(y) // 4
    ours, theirs = (
        partial(permutation_importance, forest, table[:n], y[:n], n_repeats=1)
        for forest, table in fitted_forests(X, y)
    )
    return ours, theirs


def sparse_table() -> tuple[Any, Any]:
    """One cell in 200 is not zero. A tenth of the columns bear on the target."""
    X = sparse.random(3_000, 3_000, density=0.005, format="csr", random_state=0)
    total = X[:, :300] @ np.ones(300)
    return X, total > np.median(total)


def one_hot_table() -> tuple[Any, Any]:
    """Eight columns of 50 categories, as 400 of 0 and 1. Three bear on the target."""
    rng, n = np.random.default_rng(0), 5_000
    codes = rng.integers(50, size=(n, 8))
    effects = rng.normal(size=50)[codes[:, :3]].sum(axis=1)
    return np.eye(50)[codes].reshape(n, -1), effects + rng.normal(size=n) > 0


def small_forests(X: Any, y: Any) -> tuple[Job, Job]:
    ours = cart.ForestClassifier(20, random_state=0)
    return fits(ours, RandomForestClassifier(20, random_state=0), X, y)


def tree_calls(method: str, X: Any, y: Any) -> tuple[Job, Job]:
    ours, theirs = (partial(getattr(fit(), method), X) for fit in trees(X, y))
    return ours, theirs


ROWS = [
    Row("Tree, 20,000 rows", lambda: trees(*data(20_000))),
    Row("Tree, 200,000 rows", lambda: trees(*data(200_000))),
    Row("Tree, digits", lambda: trees(*load_digits(return_X_y=True))),
    Row("Regression tree, 20,000 rows", regression),
    Row("200 trees, 1,000 rows", partial(forests, 200, 1_000)),
    Row("100 trees, 20,000 rows", partial(forests, 100, 20_000)),
    Row("Predict 100,000 rows, 100 trees", predictions),
    Row("Predict one row, 100 trees", lambda: one_row(*data(5_000))),
    Row("Predict one row of bird strikes, 100 trees", lambda: one_row(*bird_strikes())),
    Row("Permutation importance, 500 rows", lambda: importances(*data(2_000))),
    Row("Permutation importance, 5,000 rows", lambda: importances(*data(20_000))),
    Row(
        "Permutation importance, 2,500 bird strikes",
        lambda: importances(*bird_strikes()),
    ),
    Row(
        "`decision_path`, 20,000 rows",
        lambda: tree_calls("decision_path", *data(20_000)),
    ),
    Row("`prune_cv`, 1,000 rows", pruning),
    Row("`prune_cv` by ROC AUC, 1,000 rows", partial(pruning, "roc_auc")),
    Row("Tree, sparse 3,000 by 3,000", lambda: trees(*sparse_table())),
    Row("20 trees, sparse 3,000 by 3,000", lambda: small_forests(*sparse_table())),
    Row(
        "Predict, one tree, sparse 3,000 by 3,000",
        lambda: tree_calls("predict", *sparse_table()),
    ),
    Row("Tree, 5,000 one-hot rows", lambda: trees(*one_hot_table())),
    Row("20 trees, 5,000 one-hot rows", lambda: small_forests(*one_hot_table())),
    Row("100 trees, bird strikes with its text", bird_forest),
    Row("100 regression trees, 3,000 rows of digits and text", survey_forest),
    Row("Tree, 20,000 rows, 1,000 classes", many_classes),
    Row("Predict one row of 1,000 named columns", one_wide_row),
    Row("Entropy, 20,000 rows", lambda: trees(*data(20_000), criterion="entropy")),
    Row("Tree, 100 rows", lambda: trees(*data(100))),
    Row("Tree, bird strikes, against one-hot", partial(bird_tree, True)),
    Row("Tree, bird strikes, against codes", partial(bird_tree, False)),
    Row(
        "100 trees, 20,000 rows, `n_jobs=2`, wall clock",
        partial(forests, 100, 20_000, n_jobs=2),
        time.perf_counter,
    ),
]


def best_times(jobs: tuple[Job, Job], clock: Callable[[], float]) -> list[float]:
    """Run the two in turn, so that a busy spell slows both, and keep each's best."""
    best, deadline = [np.inf, np.inf], time.perf_counter() + PATIENCE
    for n_done in range(MOST_ROUNDS):
        if n_done >= 2 and time.perf_counter() > deadline:
            break
        for i, job in enumerate(jobs):
            start = clock()
            job()
            best[i] = min(best[i], clock() - start)
    return best


def megabytes(job: Job) -> tuple[float, float]:
    """What the job still holds at its end, and the most that it held."""
    tracemalloc.start()
    result = job()  # noqa: F841 (kept alive until it is measured)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / 1e6, peak / 1e6


def speed_table(rows: list[Row]) -> Iterator[str]:
    yield "| Work | cart, s | scikit-learn, s | Share | cart's peak, MB |"
    yield "|---|--:|--:|--:|--:|"
    for row in rows:
        jobs = row.jobs()
        ours, theirs = best_times(jobs, row.clock)
        share, peak = ours / theirs, megabytes(jobs[0])[1]
        yield f"| {row.name} | {ours:.3g} | {theirs:.3g} | {share:.2g} | {peak:.1f} |"


def memory_table() -> Iterator[str]:
    X, y = data(5_000)
    yield "| Trees, on 5,000 rows | The model, MB | Peak beyond the model, MB |"
    yield "|--:|--:|--:|"
    for n_trees in (50, 200, 800):
        forest = cart.ForestClassifier(n_trees, oob_score=True, random_state=0)
        held, peak = megabytes(partial(forest.fit, X, y))
        yield f"| {n_trees} | {held:.0f} | {peak - held:.0f} |"


def main(words: list[str]) -> None:
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__}, "
        f"scikit-learn {sklearn.__version__}, {platform.machine()}\n"
    )
    rows = [row for row in ROWS if is_wanted(row.name, words)]
    with threadpool_limits(1):
        for line in speed_table(rows):
            print(line, flush=True)
        if not words:
            print("", *memory_table(), sep="\n")
