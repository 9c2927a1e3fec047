"""Keep a library from doing the work that an exercise asks of the learner."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

# A library's function as a reply names it, and where its code is.
HOMES = {
    "cart.split_curve": "cart._impurity.split_curve",
    "cart's estimators": "cart._models",
    "scikit-learn's trees": "sklearn.tree",
    "scikit-learn's folds": "sklearn.model_selection",
    "the shap package": "shap",
}
ESTIMATORS = "cart's estimators", "scikit-learn's trees"
SEARCHES = "plain.best_split", "cart.split_curve", *ESTIMATORS
forbidden: dict[str, str] = {}  # the same, for the check that is running


@contextmanager
def forbidding(*names: str) -> Iterator[None]:
    """Decorate a check. Each name is a key of HOMES, or such as "plain.gain"."""
    forbidden.update({name: HOMES.get(name, f"cart.{name}") for name in names})
    try:
        yield
    finally:
        forbidden.clear()


def forbidden_in(frame: FrameType) -> str:
    """The name of the forbidden function that this frame runs, if any."""
    place = f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}."
    for name, home in forbidden.items():
        if place.startswith(f"{home}.") and not is_importing(frame):
            return name
    return ""


def is_importing(frame: FrameType) -> bool:
    """An import runs some of a library's code, but is not a use of it."""
    return any(
        caller.f_code.co_name in ("_find_and_load", "__getattr__")
        for caller, _ in walk_stack(frame)
    )
