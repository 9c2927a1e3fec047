"""`my`, which keeps the steps that a learner has solved, and runs them."""

import json
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..notebook.guard import traced
from ..notebook.running import BORROWED, Failure, forbidden
from ..writing import differs, write_files
from .assembly import file_with, with_carts_nodes
from .portable import NotPortable, Source, source_of
from .steps import FUNCTIONS, LAST, Step

if TYPE_CHECKING:
    from .pictures import Drawn

STEPS_FILE, VERSION = Path("my-forest-steps.json"), 1
KERNELS = {"ipykernel", "pyodide_kernel"}


def is_kept_in_a_file() -> bool:
    """Each chapter has its own kernel. The book's own runs must start from nothing."""
    return bool(KERNELS & sys.modules.keys()) and "CART_STRICT_CLAIMS" not in os.environ


def running_cell() -> int | None:
    """Its number, or None if this is not a notebook."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell.execution_count if shell else None


def saved_steps() -> dict[str, Source]:
    try:
        saved = json.loads(STEPS_FILE.read_bytes())
        if saved["version"] == VERSION:
            return dict(saved["steps"])
    except (ValueError, LookupError, TypeError):
        pass
    raise ValueError(f"{STEPS_FILE} cannot be read by this edition. Move it away.")


def listed(names: list[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if names[1:] else names)


def run_file(text: str) -> SimpleNamespace:
    names = SimpleNamespace(__name__="my_forest")
    exec(compile(text, "my_forest.py", "exec"), vars(names))
    return names


class Solved:
    """The source of each step that has passed its check, by its function's name."""

    def __init__(self) -> None:
        self.own: dict[str, Source] = {}
        self.refused: dict[str, str] = {}  # why a right answer is not in the file
        self.built: tuple[object, dict[str, Any]] = None, {}
        self.read_in_cell: int | None = None

    def read_file(self) -> None:
        """Take up any steps that another chapter has saved."""
        if is_kept_in_a_file() and STEPS_FILE.exists():
            self.own = saved_steps()
        self.read_in_cell = running_cell()

    def sources(self) -> dict[str, Source]:
        # A cell may use `my` thousands of times, and JupyterLite's files are slow.
        if self.read_in_cell is None or self.read_in_cell != running_cell():
            self.read_file()
        return self.own

    def functions(self) -> dict[str, Any]:
        """They are those of the very file that the learner will download."""
        if (sources := self.sources()) != self.built[0]:
            file = run_file(with_carts_nodes(file_with(sources)))

            def best_split(X: Any, y: Any) -> Any:
                return file.split_among(np.flatnonzero(np.ptp(X, axis=0)), X, y)

            functions = {name: getattr(file, f"my_{name}", None) for name in FUNCTIONS}
            functions |= {"best_split": best_split, "grow": file.grow_with(best_split)}
            self.built = dict(sources), functions | {"Forest": file.Forest}
        return self.built[1]

    def keep(self, step: Step, answer: Any) -> None:
        self.read_file()
        try:
            self.own[step.function] = source_of(answer, step.function)
            self.refused.pop(step.function, None)
        except NotPortable as reason:
            self.refused[step.function] = str(reason)
            return
        if is_kept_in_a_file():
            text = json.dumps({"version": VERSION, "steps": self.own}, indent=1)
            write_files({STEPS_FILE: text.encode()}, replace=True)

    def whose(self, step: Step) -> str:
        """Sentences on which of the functions behind a step are the learner's."""
        own, sentences = self.sources(), []
        if mine := [name for name in step.needs if name in own]:
            is_all = len(mine) == len(FUNCTIONS)
            which = "code for every step" if is_all else listed(mine)
            sentences.append(f"It ran on your own {which}.")
        if others := [name for name in step.needs if name not in own]:
            sentences.append(f"The book's code stood in for {listed(others)}.")
        for name in filter(self.refused.__contains__, (*step.needs, step.function)):
            sentences.append(
                f"Your {name} is right, but it is left out of your forest, because "
                f"{self.refused[name]}."
            )
        return " ".join(sentences)

    def file(self) -> str:
        return file_with(self.sources())


solved = Solved()


class Mine:
    """The steps of your own forest, such as `my.entropy` and `my.grow`.

    Each is your own function once its check has passed, and the book's until then. A
    notebook keeps your steps in `my-forest-steps.json`, for the chapters beside it.
    """

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in FUNCTIONS:
            raise AttributeError(f"my has no {name}, only {listed(FUNCTIONS)}.")
        # A check watches and times the step that it judges, and not the earlier ones.
        function = traced(None, solved.functions)[name]

        def step(*arguments: Any, **keywords: Any) -> Any:
            if f"my.{name}" in forbidden.get():
                raise Failure(BORROWED.format(f"my.{name}"))
            return traced(None, partial(function, *arguments, **keywords))

        return step

    def forest(self, n_trees: int = 20) -> "Drawn":
        """Score your forest on the penguins, beside scikit-learn's."""
        from .pictures import on_the_penguins

        drawn = on_the_penguins(run_file(solved.file()).Forest, n_trees)
        return drawn.adding(solved.whose(LAST))

    def save(self, path: str = "my_forest.py") -> None:
        """Write your forest as a Python file, which needs only NumPy."""
        if differs(Path(path), data := solved.file().encode()):
            raise FileExistsError(f"{path} exists. Move it, or give another name.")
        write_files({Path(path): data}, replace=True)
        print(f"Saved {path}.")


my = Mine()
