"""Warnings for input that can be fitted as it is, but may not be what was meant."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..plain import Array
from .column import Column
from .spelling import NUMBER
from .targets import USE_REGRESSOR

IF_MEANT = "If these really are categories, say so with astype('category')."


def column_doubts(column: Column, dtype: Any, x: Array) -> Iterator[str]:
    """What looks wrong with a column, the surest first. x is the column as numbers."""
    if column.kind == "empty":
        return
    if re.fullmatch(r"Unnamed: \d+", column.name):
        yield "had no name in the file. If it holds row numbers, leave it out."
    for separator in ";\t|":
        if column.name.count(separator) > (separator == "|"):
            yield f"looks like several columns. Give read_csv sep={separator!r}."
    if dtype.kind in "iu" and np.nanmax(np.abs(x)) > 2**53:
        yield (
            "holds whole numbers too long for a float, so close ones may merge. "
            "Subtract the smallest from them all."
        )
    if column.kind == "number" and (code := code_for_missing(x)):
        yield (
            f"holds {code:.0f}, far from its other values. If that means missing, "
            f"give read_csv na_values=[{code:.0f}]."
        )
    if dtype != "category":
        yield from case_doubts(column.levels)


def code_for_missing(x: Array) -> float | None:
    """A number such as -999 that lies far beyond all the others, if there is one."""
    for end in (np.nanmin(x), np.nanmax(x)):
        if re.fullmatch(r"(-9{2,7}|9{3,7})\.0", str(end)):
            rest = x[np.isfinite(x) & (x != end)]
            if len(rest) > 1 and np.abs(rest - end).min() > np.ptp(rest) / 2:
                return float(end)
    return None


def case_doubts(names: Sequence[str]) -> Iterator[str]:
    first: dict[str, str] = {}
    for name in names:
        twin = first.setdefault(name.strip().lower(), name)
        if twin != name:
            yield (
                f"holds both {twin!r} and {name!r}, which count as different. If they "
                "are one, merge them with str.strip() and str.lower()."
            )
            return


def quantity_doubts(classes: Array, rows_per_class: Array) -> Iterator[str]:
    """Whether the labels are amounts, such as rents, and not classes.

    Amounts take many values, and those at either end are rare.
    """
    is_used = rows_per_class > 0
    classes, rows_per_class = classes[is_used], rows_per_class[is_used]
    n_classes, are_mostly_new = len(classes), rows_per_class.mean() < 2
    are_many = n_classes > (10 if are_mostly_new else 20)
    if not are_many or np.mean(rows_per_class < 5) < 0.1:
        return
    if classes.dtype.kind in "iuf":
        # Classes are often numbered from 0 or 1, and a sample may lack a few.
        are_codes = classes[0] in (0, 1) and n_classes > 0.8 * classes[-1]
        are_amounts = are_mostly_new or not are_codes
    else:
        texts = [str(label).strip() for label in classes]
        are_codes = all(text.isdigit() for text in texts)  # kept as text on purpose
        are_amounts = all(map(NUMBER.fullmatch, texts)) and not are_codes
    if are_amounts:
        yield (
            f"looks like a quantity: it holds {n_classes:,} different numbers, and "
            f"each would be a class of its own. {USE_REGRESSOR} {IF_MEANT}"
        )


def scoring_doubts(labels: list[Any], classes: list[Any]) -> Iterator[str]:
    """Whether some labels to be scored are the model's classes, spelled otherwise."""
    unseen = [label for label in labels if label not in classes]
    bare = [{str(v).casefold().strip(" .'\"") for v in vs} for vs in (unseen, classes)]
    if unseen == labels or bare[0] & bare[1]:
        yield (
            f"The labels {unseen[:5]} were not seen in training, so they always count "
            f"as mistakes. The classes are spelled {classes[:10]}."
        )
