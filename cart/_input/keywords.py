"""The messages for a setting that an estimator does not have."""

from collections.abc import Sequence
from difflib import get_close_matches
from inspect import Signature
from typing import Any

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
