"""Decision trees and forests, written to be read.

Read ``plain.py`` first: it holds the textbook algorithms. The estimators grow the
same trees quickly, and work in scikit-learn's pipelines, searches and
cross-validation. The book's API page says which other tools take them.
"""

import typing as _typing
from importlib import import_module as _import_module

from . import _aliases, plain  # noqa: F401
from ._impurity import entropy, gini, split_curve

__version__ = "0.6.0"

# Most of these need more than NumPy, so each is loaded on first use.
_HOMES = {
    "ForestClassifier": "._models.forests",
    "ForestRegressor": "._models.forests",
    "MisreadWarning": "._input",
    "TreeClassifier": "._models.trees",
    "TreeRegressor": "._models.trees",
    "explain": "._explain",
    "export_text": "._words",
    "prune_cv": "._models.pruning",
}
_PACKAGES = ["course", "datasets", "plot"]
__all__ = ["ForestClassifier", "ForestRegressor", "TreeClassifier", "TreeRegressor"]
__all__ += ["MisreadWarning", "datasets", "explain", "export_text", "prune_cv"]
__all__ += ["entropy", "gini", "plain", "split_curve"]

if _typing.TYPE_CHECKING:
    from . import course as course
    from . import datasets
    from . import plot as plot
    from ._explain import explain
    from ._input import MisreadWarning
    from ._models.forests import ForestClassifier, ForestRegressor
    from ._models.pruning import prune_cv
    from ._models.trees import TreeClassifier, TreeRegressor
    from ._words import export_text
else:

    def __getattr__(name: str) -> object:
        if name in _PACKAGES:
            return _import_module(f".{name}", __name__)
        if name in _HOMES:
            return getattr(_import_module(_HOMES[name], __name__), name)
        raise AttributeError(f"module 'cart' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES, *_PACKAGES})
