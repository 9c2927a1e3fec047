"""An estimator's parameters, checked and turned into the engine's settings."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from .._engine.criteria import Criterion
from .._engine.nodes import Array
from .._engine.settings import Settings


def is_whole(value: Any, least: float) -> bool:
    return isinstance(value, Integral) and not is_flag(value) and int(value) >= least


def is_fraction(value: Any) -> bool:
    return isinstance(value, float | np.floating) and 0 < float(value) <= 1


def is_amount(value: Any) -> bool:
    return isinstance(value, Real) and float(value) >= 0


def is_flag(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


def is_one_of(value: Any, *options: str) -> bool:
    return isinstance(value, str) and value in options


RULES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "max_depth": (
        "None or a whole number from 1",
        lambda v: v is None or is_whole(v, 1),
    ),
    "min_samples_split": (
        "a whole number from 2, or a fraction of the rows",
        lambda v: is_whole(v, 2) or is_fraction(v),
    ),
    "min_samples_leaf": (
        "a whole number from 1, or a fraction of the rows",
        lambda v: is_whole(v, 1) or (is_fraction(v) and v < 1),
    ),
    "min_weight_fraction_leaf": (
        "a number from 0 to 0.5",
        lambda v: is_amount(v) and v <= 0.5,
    ),
    "min_impurity_decrease": ("a number from 0", is_amount),
    "ccp_alpha": ("a number from 0", is_amount),
    "max_features": (
        "None, 'sqrt', 'log2', a whole number from 1, or a fraction of the features",
        lambda v: (
            v is None
            or is_one_of(v, "sqrt", "log2")
            or is_whole(v, 1)
            or is_fraction(v)
        ),
    ),
    "class_weight": (
        "None, 'balanced' or a dict from label to weight",
        lambda v: v is None or is_one_of(v, "balanced") or isinstance(v, dict),
    ),
    "random_state": (
        "None, a whole number from 0 to 2**32 - 1, or a RandomState",
        lambda v: (
            v is None
            or isinstance(v, np.random.RandomState)
            or (is_whole(v, 0) and v < 2**32)
        ),
    ),
    "n_estimators": ("a whole number from 1", lambda v: is_whole(v, 1)),
    "bootstrap": ("True or False", is_flag),
    "oob_score": ("True, False or a metric", lambda v: is_flag(v) or callable(v)),
    "n_jobs": (
        "None or a whole number other than 0",
        lambda v: v is None or (is_whole(v, -math.inf) and v != 0),
    ),
    "verbose": (
        "True, False or a whole number",
        lambda v: is_flag(v) or is_whole(v, 0),
    ),
}


def check_parameters(params: dict[str, Any], criteria: tuple[str, ...]) -> None:
    names = " or ".join(map(repr, criteria))
    rules = RULES | {"criterion": (names, lambda v: is_one_of(v, *criteria))}
    for name, (wanted, is_valid) in rules.items():
        if name in params and not is_valid(params[name]):
            raise ValueError(f"{name} must be {wanted}, not {params[name]!r}.")
    if params.get("oob_score") and not params["bootstrap"]:
        raise ValueError("oob_score needs bootstrap=True, or no row is out of bag.")


def settings_for(
    params: dict[str, Any], weight: Array, n_features: int, n_classes: int
) -> Settings:
    n_rows = len(weight)
    total_weight = n_rows if params.get("bootstrap") else weight.sum()

    def rows(name: str) -> int:
        value = params[name]
        return math.ceil(value * n_rows) if is_fraction(value) else int(value)

    drawn = params["max_features"]
    named = {None: n_features, "sqrt": n_features**0.5, "log2": math.log2(n_features)}
    drawn = drawn * n_features if is_fraction(drawn) else named.get(drawn, drawn)
    return Settings(
        Criterion(params["criterion"], n_classes),
        max_depth=params["max_depth"] or math.inf,
        min_samples_split=rows("min_samples_split"),
        min_samples_leaf=rows("min_samples_leaf"),
        min_leaf_weight=params["min_weight_fraction_leaf"] * total_weight,
        min_impurity_decrease=params["min_impurity_decrease"],
        max_features=min(max(1, int(drawn)), n_features),
    )
