"""What trees and forests share: reading input, and turning leaves into answers."""

import inspect
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.utils import Tags, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

from .._engine.criteria import FOR_CLASSES, FOR_NUMBERS
from .._engine.features import Features
from .._engine.forest import Training
from .._input import misread, warn
from .._input.column import Column
from .._input.encoding import encode, learn_columns, target_numbers
from .._input.parameters import (
    check_call,
    check_parameters,
    no_such_setting,
    settings_for,
)
from .._input.stray_rows import refuse_strays
from .._input.table import Table, as_table, check_names, has_names, is_declared_category
from .._input.targets import (
    as_target,
    as_vector,
    encode_classes,
    name_of,
)
from .._input.weights import as_weights, rows_counted, with_class_weight
from ..plain import Array

FORMAT = 3  # of a pickled model. Those of format 1 carry no number.


class Input(NamedTuple):
    """Rows as numbers. Class weights are not yet applied."""

    X: Array
    y: Array
    weight: Array

    def part(self, rows: Array) -> "Input":
        if not self.weight[rows].any():
            raise ValueError("sample_weight is zero for every row of a fold.")
        return Input(*(field[rows] for field in self))


class InitSignature:
    """Makes help() and the docs show the arguments of __init__, not of __new__."""

    def __get__(self, instance: object, owner: type[Any]) -> inspect.Signature:
        signature = inspect.signature(owner.__init__)
        _, *settings = signature.parameters.values()
        return signature.replace(parameters=settings)


@dataclass(kw_only=True, eq=False, repr=False)
class Model(BaseEstimator):
    __signature__ = InitSignature()
    _criteria: ClassVar[Iterable[str]]

    max_depth: int | None = None
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    min_weight_fraction_leaf: float = 0.0
    min_impurity_decrease: float = 0.0
    max_features: float | str | None = None
    ccp_alpha: float = 0.0
    random_state: int | np.random.RandomState | None = None

    def __new__(cls, *args: Any, **settings: Any) -> Self:
        """Refuse what __init__ would, but name the public class and the remedy."""
        if args or settings:  # copy and pickle give neither
            check_call(cls.__name__, cls.__signature__, args, settings)
        return super().__new__(cls)

    def set_params(self, **params: Any) -> Self:
        """Change some settings, and return the estimator."""
        known = list(self.get_params(deep=False))
        for name in params:
            if name.partition("__")[0] not in known:
                raise ValueError(no_such_setting(type(self).__name__, name, known))
        return super().set_params(**params)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the arrays of `tree_`, which are made again when needed."""
        state = {k: v for k, v in super().__getstate__().items() if k != "_nodes"}
        return state | {"_cart_format": FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.pop("_cart_format", 1) > FORMAT:
            raise ValueError("This model was stored by a later cart. Please upgrade.")
        super().__setstate__(state)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from the rows of X. If that fails, the model stays as it was.

        X is an array, or a table from pandas, Polars or Arrow. It may hold text,
        categories, dates and missing values. A row of weight 2 counts twice, and one
        of weight 0 is left out. In a forest with `bootstrap`, a row's weight sets its
        chance of being drawn. A forest draws a table of counts that has text as if its
        rows were repeated.
        """
        draft = copy(self)
        draft._grow(draft._read(X, y, sample_weight))
        self.__dict__ = draft.__dict__  # one step, so an interrupt cannot halve it
        return self

    def _read(self, X: Any, y: Any, sample_weight: Any) -> Input:
        """Check everything given to fit, and remember the columns and classes."""
        check_parameters(self.__dict__, self._criteria)
        table, self._has_names = as_table(X), has_names(X)
        validate_data(self, table if self._has_names else X, skip_check_array=True)
        if len(getattr(y, "shape", ())) == 2:
            column_or_1d(y, warn=True)
        targets = as_vector(y, len(table))
        weight = as_weights(sample_weight, len(table))
        if isinstance(table, pd.DataFrame):
            refuse_strays(table, targets, str(getattr(y, "name", "")), weight)
        given = self._learn(table, y, weight)
        for doubt in self._doubts(table, y, given):
            warn(doubt)
        return given

    def _learn(self, table: Table, y: Any, weight: Array) -> Input:
        self._columns = learn_columns(table, weight)
        numbers = encode(table, self._columns, is_new=False)
        if not is_classifier(self):
            return Input(numbers, target_numbers(as_target(y), name_of(y)), weight)
        self.classes_, codes = encode_classes(as_target(y))
        return Input(numbers, codes, weight)

    def _doubts(self, table: Table, y: Any, given: Input) -> Iterator[str]:
        """What looks wrong with the columns, and with the labels."""
        if isinstance(table, pd.DataFrame):
            for column, dtype, x in zip(
                self._columns, table.dtypes, given.X.T, strict=True
            ):
                doubts = misread.column_doubts(column, dtype, x)
                if doubt := next(doubts, None) or self._doubt(column):
                    yield f"Column {column.name!r} {doubt}"
        if not is_classifier(self):
            return
        names = [label for label in self.classes_.tolist() if isinstance(label, str)]
        for doubt in misread.case_doubts(names):
            yield f"The target {doubt}"
        if not is_declared_category(y):
            rows_per_class = np.bincount(given.y, rows_counted(given.weight))
            for doubt in misread.quantity_doubts(self.classes_, rows_per_class):
                yield f"The target {name_of(y)} {doubt}"

    def _doubt(self, column: Column) -> str | None:
        """Why this kind of model will do badly with a column, if it will."""

    def _weights(self, given: Input) -> Array:
        if getattr(self, "class_weight", None) is None:
            return given.weight
        return with_class_weight(
            given.weight, self.class_weight, self.classes_, given.y
        )

    def _prepare(self, given: Input) -> Training:
        X, y, weight = given.X, given.y, self._weights(given)
        n_classes = len(self.classes_) if is_classifier(self) else 0
        settings = settings_for(self.__dict__, weight, X.shape[1], n_classes)
        if not weight.all():
            X, y, weight = X[weight > 0], y[weight > 0], weight[weight > 0]
        is_categorical = np.array([c.kind == "category" for c in self._columns])
        features = Features(X, is_categorical, n_classes)
        return Training(features, y, None if (weight == 1).all() else weight, settings)

    def _encode(self, X: Any) -> Array:
        """New rows as numbers, coded as the training rows were."""
        check_is_fitted(self)
        if self._has_names and has_names(X):
            check_names(table := as_table(X), [c.name for c in self._columns])
            return encode(table, self._columns)
        # Format 1 read Polars and Arrow tables as arrays, with dates as numbers.
        is_foreign = has_names(X) and not isinstance(X, pd.DataFrame)
        table = as_table(np.asarray(X) if is_foreign else X)
        validate_data(self, X, skip_check_array=True, reset=False)
        return encode(table, self._columns)

    def _grow(self, given: Input) -> None:
        raise NotImplementedError

    def _values(self, X: Array) -> Array:
        """(rows, classes) class shares, or (rows, 1) means."""
        raise NotImplementedError


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(ClassifierMixin, Model):
    _criteria = FOR_CLASSES

    criterion: str = "gini"
    class_weight: dict[Any, float] | str | None = None

    def predict_proba(self, X: Any) -> Array:
        """Each class's share of the leaf that each row reaches, ordered as `classes_`.

        A forest averages the shares over its trees.
        """
        return self._values(self._encode(X))

    def predict(self, X: Any) -> Array:
        """The class with the largest share, for each row. Of equals, the first."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy: the share of the rows whose label is predicted exactly."""
        predicted = self.predict(X)
        y = as_target(y, len(predicted))
        labels = pd.unique(y).tolist()
        for doubt in misread.scoring_doubts(labels, self.classes_.tolist()):
            warn(doubt)
        return float(np.average(predicted == y, 0, as_weights(sample_weight, len(y))))


@dataclass(kw_only=True, eq=False, repr=False)
class Regressor(RegressorMixin, Model):
    _criteria = FOR_NUMBERS

    criterion: str = "squared_error"

    def predict(self, X: Any) -> Array:
        """The mean target of the leaf that each row reaches.

        A forest averages it over its trees.
        """
        return self._values(self._encode(X))[:, 0]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R²: one minus the mean squared error over the variance of y."""
        return super().score(X, target_numbers(as_target(y), name_of(y)), sample_weight)
