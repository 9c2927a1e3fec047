"""Write the arguments of a call as code that a learner can copy and run."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ... import plain


@dataclass(frozen=True)
class Code:
    """An argument that is given as its code, since its value would be long to show."""

    text: str
    set_up: str = ""  # any lines that must run first

    def value(self) -> Any:
        names = {"__name__": __name__, "np": np, "plain": plain}
        exec(self.set_up, names)
        return eval(self.text, names)


def seeded(seed: int) -> Code:
    return Code(f"np.random.default_rng({seed})")


def as_code(value: Any) -> Code:
    return value if isinstance(value, Code) else Code(written(value))


def written(value: Any) -> str:
    """Code that gives this value, with nothing rounded. Lists become arrays."""
    if isinstance(value, list | np.ndarray):
        items = repr(np.array(value).tolist())
        return f"np.array({items.replace('nan', 'np.nan')})"
    if isinstance(value, tuple):
        is_node = isinstance(value, plain.Leaf | plain.Split)
        maker = f"plain.{type(value).__name__}" if is_node else ""
        comma = "," if len(value) == 1 and not is_node else ""
        return f"{maker}({', '.join(map(written, value))}{comma})"
    return repr(value.item() if isinstance(value, np.generic) else value)


def name_of(function: Any) -> str:
    """The name by which the learner can call the function, even if it is a lambda."""
    name = getattr(function, "__name__", "")
    if name.isidentifier():
        return str(name)
    names = getattr(function, "__globals__", {})
    return next((k for k, v in names.items() if v is function), "your_function")
