"""A table of any library, as a pandas DataFrame or a NumPy array."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.utils import check_array

from ..plain import Array
from .column import default_names
from .targets import unmasked

MAX_SPARSE_CELLS = 50_000_000
Table: TypeAlias = pd.DataFrame | Array


def as_table(X: Any) -> Table:
    """A DataFrame if X has names or text, and otherwise a 2-D array of numbers."""
    if type(X) is np.ndarray and X.ndim == 2 and X.size and X.dtype.kind in "biuf":
        return X
    if has_names(X):
        if not isinstance(X, pd.DataFrame):
            X = pd.DataFrame(
                {c.name: in_pandas(c) for c in nw.from_native(X).iter_columns()}
            )
        for i in np.flatnonzero([isinstance(d, pd.ArrowDtype) for d in X.dtypes]):
            X = X.copy(deep=False)  # pandas can do little with some of Arrow's types
            arrow = X.iloc[:, i].array.__arrow_array__()
            X.isetitem(i, in_pandas(nw.from_native(arrow, series_only=True)))
        if X.empty:
            advice = " If the file was read as one column, give read_csv its sep."
            raise ValueError(
                f"X is empty: it has {len(X)} rows and {X.shape[1]} columns."
                + advice * bool(len(X))
            )
        return X
    if hasattr(X, "collect"):
        raise TypeError("X is a lazy table. Give X.collect() instead.")
    if issparse(X):
        if X.shape[0] * X.shape[-1] > MAX_SPARSE_CELLS:
            raise ValueError(
                f"X is sparse, with shape {X.shape}. cart makes it dense, up to "
                f"{MAX_SPARSE_CELLS:,} cells. If it is one-hot, give cart the text."
            )
        X = X.toarray()
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind in "US":
        X = np.array(X, dtype=object)  # or NumPy turns the numbers into text
    X = check_array(unmasked(X), dtype=None, ensure_all_finite=False, input_name="X")
    if X.dtype.kind in "biuf":
        return X
    return pd.DataFrame(X, columns=default_names(X.shape[1])).infer_objects()


def in_pandas(column: "nw.Series[Any]") -> Any:
    """A column of Polars or Arrow, as values to which pandas gives the same type."""
    if column.dtype.is_numeric():
        return column.to_numpy()
    is_category = column.dtype in (nw.Categorical, nw.Enum)
    return pd.Series(column.to_list(), dtype="category" if is_category else None).array


def has_names(X: Any) -> bool:
    return nw.dependencies.is_into_dataframe(X)


def is_declared_category(y: Any) -> bool:
    """Whether a target has its library's type for categories."""
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        return True
    column = nw.from_native(y, series_only=True, pass_through=True)
    return isinstance(column, nw.Series) and column.dtype in (nw.Categorical, nw.Enum)


def check_names(table: Any, known: Sequence[str]) -> None:
    """Refuse a DataFrame whose columns are not those of training, in order."""
    given = [str(name) for name in table.columns.tolist()]
    if given == known:
        return
    faults = {
        "missing": [name for name in known if name not in given],
        "not seen in training": [name for name in given if name not in known],
    }
    if not any(faults.values()):
        moved = [a for a, b in zip(given, known, strict=False) if a != b]
        faults = {"out of order or repeated": moved or given[len(known) :]}
    listed = "; ".join(f"{fault}: {names}" for fault, names in faults.items() if names)
    raise ValueError(
        f"The feature names should match those that were passed during fit. "
        f"Columns {listed}."
    )
