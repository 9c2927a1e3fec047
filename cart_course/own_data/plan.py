"""Decide how a table is to be scored, and say why."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd

from cart._input.column import Column
from cart._input.encoding import (
    MAX_LEVELS,
    encode_column,
    learn_columns,
    target_numbers,
)
from cart.plain import Array

from .columns import (
    SERIAL,
    SOMEBODY,
    find_group,
    find_time,
    first_copies,
    is_text,
    is_whole,
    why_it_only_names,
    words_of,
)
from .folds import Fold, Scheme, joined
from .models import LARGE, Task, score_for, size_of

FEWEST_ROWS = 20
MOST_CODED_CLASSES = 10  # a target of more whole numbers than this is a quantity
YEAR_FIRST = r"\d{4}[^A-Za-z]*[QHW]?\d+$"
TIME_RANK = "order in time"  # a column that is added for the script
IF_A_CLASS = (
    " If NA is a class, give read_table keep_default_na=False. If a blank is one, as"
    " beside a tick, fill it in."
)
Setting = str | Literal[False] | None


@dataclass
class Plan:
    data: pd.DataFrame  # the rows that have a target
    target: str
    text_columns: dict[str, Column]
    task: Task
    score: str
    group: str | None
    time: str | None
    has_copies: bool
    notes: list[str]
    folds: list[Fold] = field(default_factory=list)
    # Less strict ways to hold rows out, by their names on the scoreboard.
    other_schemes: dict[str, Scheme] = field(default_factory=dict)

    def usable(self, folds: list[Fold]) -> list[Fold]:
        """AUC and R² mean nothing on rows that all have one target."""
        if self.score == "accuracy":
            return folds
        return [fold for fold in folds if self.task.y.iloc[fold[1]].nunique() > 1]

    def as_numbers(self, data: pd.DataFrame) -> pd.DataFrame:
        """The columns that the script needs, with dates and times as numbers."""
        wanted = dict.fromkeys([*self.task.X, self.group, self.target])
        data = with_text_read(data[[n for n in wanted if n in data]], self.text_columns)
        for column in learn_columns(self.task.X):
            if column.kind in ("date", "clock"):
                data[column.name] = encode_column(data[column.name], column, True)
        return data

    def for_training(self) -> pd.DataFrame:
        """The same for the table itself, with the order of its times."""
        data = self.as_numbers(self.data)
        return data.assign(**{TIME_RANK: self.task.scheme.time}) if self.time else data


def make_plan(
    data: pd.DataFrame,
    target: str,
    is_number: bool | None = None,
    leave_out: Sequence[str] = (),
    keep: Sequence[str] = (),
    group: Setting = None,
    time: Setting = None,
    seed: int = 0,
) -> Plan:
    leave_out, keep = ([n] if isinstance(n, str) else [*n] for n in (leave_out, keep))
    for name in [target, *leave_out, *keep, *filter(None, [group, time])]:
        if name not in data:
            raise ValueError(f"There is no column {name!r}. There are: {list(data)}")
    notes: list[str] = []
    data = with_a_target(data, target, notes)
    is_number = is_a_quantity(data[target], is_number)
    columns = text_columns(data.drop(columns=target))
    data = with_text_read(with_target_settled(data, target, is_number), columns)

    time = (find_time(data.drop(columns=target)) if time is None else time) or None
    group = (find_group(data, target, time) if group is None else group) or None
    X = data[features_of(data, [target, *leave_out], keep, group, time, notes)]

    y = data[target]
    classes = [] if is_number else sorted(y.unique().tolist())
    label = pd.Index(classes).get_indexer(y) if classes else np.zeros(len(y), int)
    first_copy = first_copies(X)
    groups = pd.factorize(data[group])[0] if group else np.full(len(y), -1)
    times = ranks_in_time(data[time]) if time else None
    scheme = Scheme(joined(first_copy, groups), label, times, bool(group), seed)

    n_copies = int(np.sum(first_copy != np.arange(len(y))))
    task, score = Task(X, y, classes, scheme), score_for(y, is_number)
    plan = Plan(data, target, columns, task, score, group, time, n_copies > 0, notes)
    plan.folds = plan.usable(scheme.folds())
    explain(plan, n_copies, first_copy)
    if not plan.folds:
        raise ValueError(
            "\n".join(["Too few rows are left to test on, with these choices:", *notes])
        )
    return plan


def ranks_in_time(values: pd.Series) -> Array:
    """Text has an order only if one was given, or if it is written like 2021 Q3."""
    if is_text(values) and not getattr(values.dtype, "ordered", False):
        texts = values.dropna().astype(str)
        if texts.str.len().nunique() > 1 or not texts.str.match(YEAR_FIRST).all():
            raise ValueError(
                f"{values.name!r} holds text such as {texts.iloc[0]!r}, whose order is "
                "not known. Give TIME a column of dates or numbers."
            )
    return pd.factorize(values, sort=True)[0]


def with_a_target(data: pd.DataFrame, target: str, notes: list[str]) -> pd.DataFrame:
    if n_blank := int(data[target].isna().sum()):
        notes.append(
            f"Left out {n_blank:,} rows whose {target!r} is blank or NA."
            + IF_A_CLASS * is_text(data[target])
        )
    data = data.dropna(subset=target).reset_index(drop=True)
    if data[target].nunique() < 2:
        one = f"The target {target!r} has one value, so there is nothing to learn."
        raise ValueError("\n".join([one, *notes]))
    if len(data) < FEWEST_ROWS:
        raise ValueError(
            f"{len(data)} rows are too few to score a model on. It takes "
            f"{FEWEST_ROWS}, and a few hundred for a score that can be trusted."
        )
    return data


def is_a_quantity(y: pd.Series, is_number: bool | None) -> bool:
    is_numeric = y.dtype.kind in "iufmM"
    has_fractions = is_numeric and not is_whole(y)
    if is_number is None:
        return has_fractions or (is_numeric and y.nunique() > MOST_CODED_CLASSES)
    if is_number and not is_numeric:
        raise ValueError(f"{y.name!r} holds {y.iloc[0]!r}, so set IS_NUMBER = False.")
    if not is_number and has_fractions:
        raise ValueError(f"{y.name!r} looks like a quantity, so set IS_NUMBER = True.")
    return is_number


def with_target_settled(
    data: pd.DataFrame, target: str, is_number: bool
) -> pd.DataFrame:
    y, data = data[target], data.copy()
    if is_number:
        target_numbers(y.to_numpy(), repr(target))  # which refuses dates, and -999
    elif is_whole(y):
        data[target] = y.astype(int)
    elif y.dtype == "category":
        data[target] = y.astype(object)
    return data


def text_columns(X: pd.DataFrame) -> dict[str, Column]:
    """Decide once what each column of text holds, so that every fold reads it alike."""
    found = {}
    for name, values in X.items():
        if not is_text(values) or values.dtype == "category":
            continue
        # So many names would be refused as categories, but will be left out anyway.
        is_past_the_limit = values.nunique() > MAX_LEVELS
        [found[name]] = (
            [Column(name, "category")]
            if is_past_the_limit
            else learn_columns(X[[name]])
        )
    return found


def with_text_read(data: pd.DataFrame, columns: dict[str, Column]) -> pd.DataFrame:
    """A time of day stays as text, so that the tree shows it as one."""
    data = data.copy()
    data.attrs = {}
    for name, column in columns.items():
        if name not in data or column.kind == "clock":
            continue
        if column.kind == "category":
            data[name] = data[name].astype("category")
            continue
        values = encode_column(data[name], column, is_new=True)
        data[name] = (
            pd.to_datetime(values, unit="us") if column.kind == "date" else values
        )
    return data


def features_of(
    data: pd.DataFrame,
    unwanted: list[str],
    keep: list[str],
    group: str | None,
    time: str | None,
    notes: list[str],
) -> list[str]:
    features = []
    for name, values in data.drop(columns=unwanted).items():
        is_clock = is_text(values) and values.dtype != "category"
        why = "" if name == time or is_clock else why_it_only_names(values)
        if name == group and is_a_label(values):
            why = "the names of the groups"
        if why and name not in keep:
            notes.append(
                f"Left out {name!r}, which holds {why}. To use it, add it to KEEP."
            )
        else:
            features.append(name)
    if not features:
        raise ValueError("\n".join(["No column is left to predict from.", *notes]))
    return features


def is_a_label(values: pd.Series) -> bool:
    """A number that marks a group may still be a measurement, unless it is named so."""
    words = words_of(values.name)
    if is_text(values) or SERIAL.search(words) or SOMEBODY.search(words):
        return True
    return is_whole(values) and bool(why_it_only_names(values.drop_duplicates()))


def explain(plan: Plan, n_copies: int, first_copy: Array) -> None:
    """Add a line for each choice, and the schemes that show what it costs."""
    data, notes, scheme = plan.data, plan.notes, plan.task.scheme
    kind = f"{len(plan.task.classes)} classes" if plan.task.classes else "a quantity"
    notes.insert(0, f"{len(data):,} rows. The target {plan.target!r} holds {kind}.")
    if n_copies:
        notes.append(
            f"{n_copies:,} rows are copies of others, so each stays with its copies."
        )
    if plan.group:
        notes.append(
            f"Rows with the same {plan.group!r} belong together, so whole groups are "
            "held out. If they do not, set GROUP = False."
        )
    if plan.time:
        notes.append(
            f"{plan.time!r} gives each row's time, so each model is tested on later "
            "rows than it learnt from. If time does not matter, set TIME = False."
        )
    if plan.score == "AUC":
        share = plan.task.y.value_counts(normalize=True).max()
        notes.append(
            f"One class has {share:.0%} of the rows, so the score is the AUC: how well "
            "the rows are ranked, where 0.5 is chance and 1 is perfect."
        )
    if plan.group and plan.time and size_of(data) <= LARGE:  # as it takes time
        alone = joined(first_copy, np.full(len(data), -1))
        plan.other_schemes["seen groups"] = replace(
            scheme, unit=alone, has_groups=False
        )
    if n_copies or plan.group or plan.time:
        plan.other_schemes["shuffled"] = scheme.shuffled()
