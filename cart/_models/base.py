"""What trees and forests share: reading input, and turning leaves into answers."""

import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from .._engine.features import Features
from .._engine.nodes import Array
from .._engine.settings import Settings
from .._input import table as _table
from .._input import targets as _targets
from .._input.misread import MisreadWarning, label_doubts, table_doubts
from .._input.parameters import check_parameters, settings_for


class Training(NamedTuple):
    """The training rows of positive weight, ready for the engine."""

    features: Features
    y: Array
    weight: Array | None  # None if all are 1
    settings: Settings


class Input(NamedTuple):
    """All the rows given to fit, as numbers."""

    X: Array
    y: Array
    sample_weight: Array
    weight: Array  # times the class weights


class Model(BaseEstimator):
    _criteria: tuple[str, ...]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _remember(self, arguments: dict[str, Any]) -> None:
        """Store a constructor's arguments untouched, as scikit-learn requires."""
        self.__dict__.update({k: v for k, v in arguments.items() if v is not self})

    def _read(self, X: Any, y: Any, sample_weight: Any) -> Input:
        """Check everything given to fit. Only then, remember columns and classes."""
        check_parameters(self.get_params(), self._criteria)
        table = _table.as_table(X)
        columns = _table.learn_columns(table)
        numbers = _table.encode(table, columns)
        is_frame = isinstance(table, pd.DataFrame)
        doubts = table_doubts(table, columns, numbers) if is_frame else []
        y = _targets.as_target(y, len(table))
        weight = sample_weight = _targets.as_weights(sample_weight, len(table))
        if is_classifier(self):
            classes, y = _targets.encode_classes(y)
            doubts += label_doubts(classes)
            if self.class_weight is not None:
                weight = _targets.with_class_weight(
                    weight, self.class_weight, classes, y
                )
        else:
            y = _targets.encode_numbers(y)
        for doubt in doubts:
            warnings.warn(doubt, MisreadWarning, stacklevel=3)

        validate_data(self, X, skip_check_array=True)
        if is_classifier(self):
            self.classes_ = classes
        if names := list(getattr(self, "feature_names_in_", [])):
            columns = [
                _table.Column(n, c.kind, c.levels)
                for n, c in zip(names, columns, strict=True)
            ]
        self._columns, self._has_names = columns, isinstance(X, pd.DataFrame)
        return Input(numbers, y, sample_weight, weight)

    def _prepare(self, given: Input) -> Training:
        X, y, _, weight = given
        if not weight.all():
            X, y, weight = X[weight > 0], y[weight > 0], weight[weight > 0]
        n_classes = len(self.classes_) if is_classifier(self) else 0
        is_categorical = np.array([c.kind == "category" for c in self._columns])
        return Training(
            Features(X, is_categorical, n_classes),
            y,
            None if (weight == 1).all() else weight,
            settings_for(self.get_params(), weight, X.shape[1], n_classes),
        )

    def _encode(self, X: Any) -> Array:
        """New rows as numbers, coded as the training rows were."""
        check_is_fitted(self)
        table = _table.as_table(X)
        if self._has_names and isinstance(X, pd.DataFrame):
            _table.check_names(X, self._columns)
        validate_data(self, X, skip_check_array=True, reset=False)
        return _table.encode(table, self._columns)

    def _values(self, X: Array) -> Array:
        """(rows, classes) class shares, or (rows, 1) means."""
        raise NotImplementedError


class Classifier(ClassifierMixin, Model):
    _criteria = ("gini", "entropy")

    def predict_proba(self, X: Any) -> Array:
        """Each class's share of the leaf that each row reaches, ordered as `classes_`.

        A forest averages the shares over its trees.
        """
        return self._values(self._encode(X))

    def predict(self, X: Any) -> Array:
        """The class with the largest share, for each row. Of equals, the first."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]


class Regressor(RegressorMixin, Model):
    _criteria = ("squared_error",)

    def predict(self, X: Any) -> Array:
        """The mean target of the leaf that each row reaches.

        A forest averages it over its trees.
        """
        return self._values(self._encode(X))[:, 0]
