"""An honest first score for a table, and a result that can be used."""

import pickle
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median_low
from typing import Any, Literal

import numpy as np
import pandas as pd

import cart
from cart.plain import Array

from ..notebook.display import Shown, table
from ..writing import as_text, write_files
from .folds import Fold
from .models import (
    ENOUGH_TESTED,
    MEDIUM,
    Task,
    best_leaf_size,
    effort_for,
    enough_of,
    one_column_tree,
    size_of,
    small_tree,
)
from .plan import Plan, make_plan, with_text_read
from .script import script_for

FLATTERY = 0.02  # a shuffled score is shown if it is at least this much higher
SUSPICIOUS = 0.9  # of the gap from the baseline to a perfect score, by one column
OTHER_SCHEMES = {
    "seen groups": "'seen groups' tests on later rows of groups that were trained on.",
    "shuffled": "'shuffled' ignores how the rows are related, which can flatter.",
}
MOST_TRIED = 10  # single columns, after the first fold has tried them all
MOST_SHUFFLED = 2000  # rows of a fold that importances are measured on


@contextmanager
def without_doubts() -> Iterator[None]:
    """The table's warnings are given once, and not again for every fit."""
    with warnings.catch_warnings(action="ignore", category=cart.MisreadWarning):
        yield


@dataclass
class Trial:
    """One fold: its held-out rows, and what each model answered for them."""

    held: Task
    forest: Any
    answers: dict[str, Array]
    by_column: dict[str, Array]


def run_trials(
    task: Task, folds: list[Fold], max_depth: int | None, leaf_size: int = 0
) -> Iterator[Trial]:
    """Fit every model on each fold in turn.

    Each fold chooses its own leaf size. On a larger table that would be slow, and would
    hardly move the score, so there `leaf_size` or the first choice serves for all.
    """
    effort, columns = effort_for(task.X), list(task.X)
    for fold in folds:
        train, held = map(task.of_rows, fold)
        if not leaf_size or size_of(task.X) <= MEDIUM:
            leaf_size = best_leaf_size(train, effort.to_choose)
        forest = train.forest(leaf_size, effort.to_score)
        answers = {
            "baseline": np.tile(train.truth.mean(axis=0), (len(held.y), 1)),
            "tree": held.answers(small_tree(train, max_depth)),
            "forest": held.answers(forest),
        }
        by_column = {n: held.answers(one_column_tree(train, n)) for n in columns}
        losses = {name: held.loss(own) for name, own in by_column.items()}
        columns = sorted(losses, key=losses.__getitem__)[:MOST_TRIED]
        yield Trial(held, forest, answers, by_column)


def first_look(
    data: pd.DataFrame,
    target: str,
    is_number: bool | None = None,
    *,
    leave_out: Sequence[str] = (),
    keep: Sequence[str] = (),
    group: str | Literal[False] | None = None,
    time: str | Literal[False] | None = None,
    max_depth: int | None = 3,
    seed: int = 0,
) -> "FirstLook":
    """Score a baseline, the best column, a tree and a forest, on suitable folds.

    It prints each choice that it makes, with the setting that undoes it.

    Parameters
    ----------
    is_number : bool, optional
        Whether the target is a quantity. By default, its values decide.
    leave_out, keep : lists of names
        Columns that no model may use, and columns to use although they look like names.
    group, time : name or False, optional
        The column whose groups are held out whole, and the one whose latest rows are
        held out. By default they are looked for, and False turns that off.
    max_depth : int
        Of the tree, before it is pruned.
    """
    plan = make_plan(data, target, is_number, leave_out, keep, group, time, seed)
    print(*plan.notes, sep="\n")
    plan.task.forest(len(plan.task.y), n_trees=1)  # which gives any warnings
    folds = enough_of(plan.folds, ENOUGH_TESTED, fewest=2)
    print(
        f"\nWorking on {len(folds)} fold{'s' * (len(folds) > 1)}:", end="", flush=True
    )
    trials = []
    with without_doubts():
        for trial in run_trials(plan.task, folds, max_depth):
            trials.append(trial)
            print(f" {len(trials)}", end="", flush=True)
        print(", and then on all the rows.\n", flush=True)
        leaf_size = median_low(trial.forest.min_samples_leaf for trial in trials)
        column = choose_columns(trials)
        flattering = flattering_trials(plan, trials, max_depth, leaf_size)
        found = plan, trials, flattering, column
        print(*scoreboard(*found), *remarks(*found), sep="\n", flush=True)
        tree = small_tree(plan.task, max_depth)
        forest = plan.task.forest(leaf_size, effort_for(plan.task.X).to_keep)
    return FirstLook(tree, forest, plan, trials)


def flattering_trials(
    plan: Plan, trials: list[Trial], max_depth: int | None, leaf_size: int
) -> dict[str, list[Trial]]:
    """The trials of each less strict scheme, if it would have given a higher score."""
    found = {}
    for name, scheme in plan.other_schemes.items():
        task = replace(plan.task, scheme=scheme)
        folds = enough_of(plan.usable(scheme.folds()), ENOUGH_TESTED // 4, fewest=1)
        if not (others := list(run_trials(task, folds, max_depth, leaf_size))):
            continue
        choose_columns(others)
        theirs, ours = (
            scores_of("forest", t, plan.score).mean() for t in (others, trials)
        )
        if theirs >= ours + FLATTERY:
            found[name] = others
    return found


def choose_columns(trials: list[Trial]) -> str:
    """Give each fold the column that did best in the others, and name the best."""
    losses = pd.DataFrame(
        [{n: t.held.loss(own) for n, own in t.by_column.items()} for t in trials]
    ).dropna(axis=1)
    for i, trial in enumerate(trials):
        others = losses.drop(index=i) if len(trials) > 1 else losses
        trial.answers["one column"] = trial.by_column[others.mean().idxmin()]
    return str(losses.mean().idxmin())


def scores_of(model: str, trials: list[Trial], score: str) -> Array:
    return np.array([trial.held.score(trial.answers[model], score) for trial in trials])


def scoreboard(
    plan: Plan, trials: list[Trial], flattering: dict[str, list[Trial]], column: str
) -> Iterator[str]:
    title = plan.score[0].upper() + plan.score[1:]
    yield f"{title:<13}{'held out':>12}" + "".join(f"{name:>13}" for name in flattering)
    for model in ("baseline", "one column", "tree", "forest"):
        scores = scores_of(model, trials, plan.score)
        spread = f" ± {scores.std():.2f}" if len(scores) > 1 else ""
        others = [scores_of(model, t, plan.score).mean() for t in flattering.values()]
        beside = "".join(f"{score:z13.2f}" for score in others)
        yield f"  {model:<11}{scores.mean():z5.2f}{spread:<7}{beside}".rstrip()
    yield f"\nThe best single column is {column!r}."


def remarks(
    plan: Plan, trials: list[Trial], flattering: dict[str, list[Trial]], column: str
) -> Iterator[str]:
    def mean(model: str, score: str = plan.score) -> float:
        return float(scores_of(model, trials, score).mean())

    for name in flattering:
        yield OTHER_SCHEMES[name]
    if plan.score == "AUC":
        baseline, forest = mean("baseline", "accuracy"), mean("forest", "accuracy")
        yield (
            f"Accuracy is {baseline:.2f} for the baseline, "
            f"and {forest:.2f} for the forest."
        )
    baseline = max(mean("baseline"), 0)
    if mean("one column") - baseline >= SUSPICIOUS * (1 - baseline):
        yield (
            f"{column!r} alone gives nearly the whole answer. If you would not know it "
            "in time, add it to LEAVE_OUT."
        )


@dataclass(repr=False)
class FirstLook:
    """What `first_look` found. Its `tree` and `forest` are fitted on all the rows."""

    tree: Any
    forest: Any
    _plan: Plan
    _trials: list[Trial]
    _flag: tuple[Any, float] | None = None  # a class, and its cut-off

    def importances(self, n_shown: int = 10) -> Shown:
        """How far the forest's held-out score falls when each column is shuffled."""
        rng, score = (
            np.random.default_rng(self._plan.task.scheme.seed),
            self._plan.score,
        )
        falls: dict[str, list[float]] = {name: [] for name in self._plan.task.X}
        for trial in self._trials:
            held = trial.held
            fewer = held.of_rows(rng.permutation(len(held.y))[:MOST_SHUFFLED])
            if fewer.y.nunique() >= min(held.y.nunique(), 2) and score != "AUC":
                held = fewer  # but a rare class needs every row
            with without_doubts():
                before = held.score(held.answers(trial.forest), score)
                for name, own in falls.items():
                    X = held.X.copy()
                    X[name] = X[name].array[rng.permutation(len(X))]
                    after = replace(held, X=X).answers(trial.forest)
                    own.append(before - held.score(after, score))
        largest = sorted(falls, key=lambda name: -np.mean(falls[name]))[:n_shown]
        rows = [[name, np.mean(falls[name]), np.std(falls[name])] for name in largest]
        return table(rows, ["column", f"fall in {score}", "±"])

    def cut_off(
        self, miss: float = 1, false_alarm: float = 1, flag: Any = None
    ) -> Shown:
        """Set the chance above which a row is flagged, from the costs of two mistakes.

        The class to flag is the rarest, unless `flag` names one. The result shows the
        mistakes on the held-out rows, beside those of the usual cut-off of a half.
        """
        task = self._plan.task
        if not task.classes:
            return table([["A quantity has no cut-off."]])
        if not (miss > 0 and false_alarm > 0):
            raise ValueError("Each cost must be more than 0.")
        flag = task.y.value_counts().idxmin() if flag is None else flag
        if flag not in task.classes:
            raise ValueError(f"There is no class {flag!r}. There are: {task.classes}")
        k, cut_off = task.classes.index(flag), false_alarm / (false_alarm + miss)
        self._flag = flag, cut_off
        chance = np.concatenate([t.answers["forest"][:, k] for t in self._trials])
        is_it = np.concatenate([t.held.scheme.label == k for t in self._trials])
        print(f"Flag {flag} if its chance is above {cut_off:.2g}.")
        print(
            f"Of the {len(is_it):,} held-out rows, {is_it.sum():,} are in that class."
        )
        rows = []
        for own in dict.fromkeys([0.5, cut_off]):
            n_missed = np.sum(is_it & (chance <= own))
            n_false = np.sum(~is_it & (chance > own))
            cost = miss * n_missed + false_alarm * n_false
            rows.append([f"{own:.2g}", n_missed, n_false, f"{cost:,g}"])
        return table(rows, ["cut-off", "misses", "false alarms", "cost"])

    def predictions(self, new: pd.DataFrame) -> pd.DataFrame:
        """The forest's answer for each new row, and its flag if a cut-off was set."""
        X = self._plan.task.X
        if missing := [name for name in X if name not in new]:
            raise ValueError(f"The new rows lack the columns {missing}.")
        rows = with_text_read(new[list(X)], self._plan.text_columns)
        found = {f"predicted {self._plan.target}": self.forest.predict(rows)}
        if self._flag:
            flag, cut_off = self._flag
            chance = self.forest.predict_proba(rows)[
                :, self._plan.task.classes.index(flag)
            ]
            found |= {f"chance of {flag}": chance.round(3), "flagged": chance > cut_off}
        return pd.DataFrame(found, new.index)

    def save(self, new: pd.DataFrame, folder: str | Path = "first-look") -> None:
        """Write the new rows' predictions, the forest, and what `script` reads."""
        files = {
            "predictions.csv": as_csv(pd.concat([new, self.predictions(new)], axis=1)),
            "forest.pickle": pickle.dumps(self.forest),
            "table.csv": as_csv(self._plan.for_training()),
            "new.csv": as_csv(self._plan.as_numbers(new)),
        }
        write_files({Path(folder, n): data for n, data in files.items()}, replace=True)
        print(f"Wrote to the folder {folder}:", ", ".join(files))

    def script(self, folder: str | Path = "first-look") -> str:
        """The same job in scikit-learn alone, on the files that `save` wrote."""
        return script_for(self._plan, self.forest, self._flag, Path(folder))


def as_csv(data: pd.DataFrame) -> bytes:
    """For a spreadsheet, which needs the byte order mark and must run no text."""

    def safe(cell: Any) -> Any:
        return as_text(cell) if isinstance(cell, str) else cell

    data = data.rename(columns=safe).apply(
        lambda cells: cells.map(safe) if cells.dtype.kind == "O" else cells
    )
    return data.to_csv(index=False).encode("utf-8-sig")
