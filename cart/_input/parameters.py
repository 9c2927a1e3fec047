"""An estimator's parameters, checked and turned into the engine's settings."""

import math
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from inspect import Signature
from numbers import Integral, Real
from typing import Any

import numpy as np

from .._engine.criteria import CRITERIA, Settings
from .._engine.runs import Array

Option = tuple[str, Callable[[Any], bool]]  # some valid values, in words and as a test


def is_whole(value: Any, least: float) -> bool:
    is_flag = isinstance(value, bool)
    return isinstance(value, Integral) and not is_flag and int(value) >= least


def is_fraction(value: Any) -> bool:
    return isinstance(value, float | np.floating) and 0 < float(value) <= 1


def whole(least: int) -> Option:
    return f"a whole number from {least}", lambda v: is_whole(v, least)


def one_of(*words: str) -> Option:
    return ", ".join(map(repr, words)), lambda v: isinstance(v, str) and v in words


NONE: Option = "None", lambda v: v is None
FLAG: Option = "True, False", lambda v: isinstance(v, bool | np.bool_)
FRACTION: Option = "a fraction", is_fraction
AMOUNT: Option = "a number from 0", lambda v: isinstance(v, Real) and float(v) >= 0
TO_HALF: Option = "a number from 0 to 0.5", lambda v: AMOUNT[1](v) and v <= 0.5
SEED: Option = "a whole number below 2**32", lambda v: is_whole(v, 0) and v < 2**32
STATE: Option = "a RandomState", lambda v: isinstance(v, np.random.RandomState)
OPTIONS: dict[str, list[Option]] = {
    "max_depth": [NONE, whole(1)],
    "min_samples_split": [whole(2), FRACTION],
    "min_samples_leaf": [whole(1), ("a fraction", lambda v: is_fraction(v) and v < 1)],
    "min_weight_fraction_leaf": [TO_HALF],
    "min_impurity_decrease": [AMOUNT],
    "ccp_alpha": [AMOUNT],
    "max_features": [NONE, one_of("sqrt", "log2"), whole(1), FRACTION],
    "class_weight": [
        NONE,
        one_of("balanced"),
        ("a dict", lambda v: isinstance(v, dict)),
    ],
    "random_state": [NONE, SEED, STATE],
    "n_estimators": [whole(1)],
    "bootstrap": [FLAG],
    "oob_score": [FLAG, ("a metric", callable)],
    "n_jobs": [NONE, ("a whole number but 0", lambda v: is_whole(v, -math.inf) and v)],
    "verbose": [FLAG, whole(0)],
}


def check_parameters(params: dict[str, Any], criteria: Iterable[str]) -> None:
    for name, options in (OPTIONS | {"criterion": [one_of(*criteria)]}).items():
        if name in params and not any(fits(params[name]) for _, fits in options):
            listed = ", ".join(text for text, _ in options)
            wanted = " or ".join(listed.rsplit(", ", 1))
            raise ValueError(f"{name} must be {wanted}, not {params[name]!r}.")
    if params.get("oob_score") and not params["bootstrap"]:
        raise ValueError("oob_score needs bootstrap=True, or no row is out of bag.")


def settings_for(
    params: dict[str, Any], weight: Array, n_features: int, n_classes: int
) -> Settings:
    n_rows = len(weight)  # with those of weight 0, as in scikit-learn
    total_weight = np.count_nonzero(weight) if params.get("bootstrap") else weight.sum()

    def rows(name: str) -> int:
        value = params[name]
        return math.ceil(value * n_rows) if is_fraction(value) else int(value)

    drawn = params["max_features"]
    named = {None: n_features, "sqrt": n_features**0.5, "log2": math.log2(n_features)}
    drawn = drawn * n_features if is_fraction(drawn) else named.get(drawn, drawn)
    return Settings(
        criterion=CRITERIA[params["criterion"]],
        n_classes=n_classes,
        max_depth=params["max_depth"] or math.inf,
        min_samples_split=rows("min_samples_split"),
        min_samples_leaf=rows("min_samples_leaf"),
        min_leaf_weight=params["min_weight_fraction_leaf"] * total_weight,
        min_impurity_decrease=params["min_impurity_decrease"],
        max_features=min(max(1, int(drawn)), n_features),
    )


# The messages for a setting that an estimator does not have.

# What scikit-learn has and cart lacks, and what to use in its place.
NOT_OFFERED = {
    "max_leaf_nodes": "The nearest is max_depth: a depth of 3 allows up to 8 leaves. "
    "Or prune with ccp_alpha.",
    "splitter": "The nearest is max_features, which draws the features at random. "
    "Each threshold is always the best one.",
    "monotonic_cst": "The nearest is min_samples_leaf, which smooths the predictions, "
    "but cannot force them to rise or fall.",
    "max_samples": "The nearest is min_samples_leaf, which also makes the trees "
    "smaller. The size of each tree's sample is fixed.",
    "warm_start": "The nearest is n_estimators: raise it, and fit again.",
    "class_weight": "The nearest is sample_weight, which is given to fit.",
    "sample_weight": "Give it to fit, as in fit(X, y, sample_weight=weights).",
}
FOR_FORESTS = {"n_estimators", "bootstrap", "oob_score", "n_jobs", "verbose"}
FOR_FORESTS |= {"max_samples", "warm_start"}
# Other libraries' words, which no likeness of spelling would find.
SYNONYMS = {
    "seed": "random_state",
    "n_trees": "n_estimators",
    "ntree": "n_estimators",
    "mtry": "max_features",
    "cp": "ccp_alpha",
    "num_leaves": "max_leaf_nodes",
}


def check_call(
    owner: str, signature: Signature, args: Sequence[Any], given: dict[str, Any]
) -> None:
    """Refuse arguments that do not fit an estimator's signature."""
    parameters = signature.parameters
    # A subclass may take any name, and pass it on.
    takes_any = any(p.kind == p.VAR_KEYWORD for p in parameters.values())
    for name in given:
        if name not in parameters and not takes_any:
            raise TypeError(no_such_setting(owner, name, list(parameters)))
    try:
        signature.bind_partial(*args, **given)
    except TypeError as error:
        raise TypeError(
            f"{owner} was given {error}. Name each setting, as in "
            f"{owner}(max_depth=3), and give the data to fit."
        ) from None


def no_such_setting(owner: str, name: str, settings: Sequence[str]) -> str:
    return f"{owner} has no setting {name!r}. {advice(name, settings)}"


def advice(name: str, settings: Sequence[str]) -> str:
    known = {*settings, *NOT_OFFERED, *FOR_FORESTS, *SYNONYMS}
    alike = get_close_matches(name.lower(), known, n=1)
    if not alike:
        return f"Its settings are {', '.join(sorted(settings))}."
    meant = SYNONYMS.get(alike[0], alike[0])
    if meant in settings:
        return f"Did you mean {meant}?"
    if meant in FOR_FORESTS and "n_estimators" not in settings:
        return (
            "It is a single tree. For many trees, use ForestClassifier or "
            "ForestRegressor, and set n_estimators."
        )
    return NOT_OFFERED.get(meant, f"Its settings are {', '.join(sorted(settings))}.")
