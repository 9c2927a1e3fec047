"""Tables, targets and parameters as people give them, made into arrays."""

import inspect
import warnings


class MisreadWarning(UserWarning):
    """A table can be used, but is probably not what its owner meant.

    The message names the column or label, and the remedy. To hide these warnings,
    call ``warnings.filterwarnings("ignore", category=cart.MisreadWarning)``.
    """

    __module__ = "cart"


def warn(message: str, category: type[Warning] = MisreadWarning) -> None:
    """Warn, and point at the line that called cart."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("cart."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
