"""Signs that a table was not read as its owner meant.

A tree fits anything, so prices that arrived as text would quietly become
categories. Nothing is repaired here, because "1,200" has two meanings, and nothing is
refused, because each sign is only a guess. A message names the column, an example and
the remedy.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..plain import Array
from .column import Column
from .targets import USE_REGRESSOR, encode_numbers

MISSING_MARK = re.compile(r"\s*(\?+|\.+|[-–—]+|(?i:n\.a\.?|n/a)|#.*[A!?])\s*")
# A number as people write one, with a sign or a unit: $1,200 or 39 mm, but not 4WD
# or 1.2.3.
NUMBER = re.compile(
    r"(?P<before>[^\w\s.,]{0,3} ?|[A-Z]{3} )"
    r"(?P<digits>(?!\d+\.\d\d?\.)[.,]?\d[\d.,'’:\s]*?(?:[eE][-+]?\d+)?)"
    r"(?P<after>(?![A-Z]) ?[^\d\s.,]{0,4})"
)
NUMBER_STYLES = {
    r"\d*,\d+": "give read_csv decimal=','",
    r"\d{1,3}(,\d{3})+(\.\d+)?": "give read_csv thousands=','",
    r"\d{1,3}(\.\d{3})+(,\d+)?": "give read_csv thousands='.', decimal=','",
    r"\d{1,3}( \d{3})+([.,]\d+)?": "give read_csv thousands=' '",
    r"\d{1,3}('\d{3})+([.,]\d+)?": 'give read_csv thousands="\'"',
}
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    r"((19|20)\d\d([-/.])\d\d?\3\d\d?|\d\d?([-/.])\d\d?\4(19|20)\d\d|\d\d?/\d\d?/\d\d"
    rf"|\d\d?[- ]{MONTH}[- ](\d\d){{1,2}}|{MONTH} \d\d?,? \d{{4}})([ T].*)?",
    re.IGNORECASE,
)
IF_MEANT = "If these really are categories, say so with astype('category')."


def column_doubts(column: Column, values: pd.Series, x: Array) -> Iterator[str]:
    """What looks wrong with a column, the surest first. x is the column as numbers."""
    if column.kind == "empty":
        return
    if re.fullmatch(r"Unnamed: \d+", column.name):
        yield (
            "had no name in the file. If it holds row numbers, give read_csv "
            "index_col=0. If there is a title above the header, use skiprows."
        )
    for separator in ";\t|":
        if column.name.count(separator) > (separator == "|"):
            yield f"looks like several columns. Give read_csv sep={separator!r}."
    if column.kind == "number":
        yield from number_doubts(x, values.dtype.kind in "iu")
    elif column.levels and values.dtype != "category":
        spelled = sorted(map(str, values.dropna().unique().tolist()))
        for doubt in text_doubts(column.name, spelled):
            yield f"{doubt} {IF_MEANT}"


def number_doubts(x: Array, is_integer: bool) -> Iterator[str]:
    low, high = np.nanmin(x), np.nanmax(x)
    if is_integer and max(-low, high) > 2**53:
        yield (
            "holds whole numbers too long for a float, so close ones may merge. "
            "Subtract the smallest from them all."
        )
    for end in (low, high):
        if re.fullmatch(r"(-99+|999+)\.0", str(end)):
            rest = x[np.isfinite(x) & (x != end)]
            if len(rest) > 1 and np.abs(rest - end).min() > np.ptp(rest) / 2:
                yield (
                    f"holds {end:.0f}, far from its other values. If that means "
                    f"missing, give read_csv na_values=[{end:.0f}]."
                )


def text_doubts(name: str, spelled: list[str]) -> Iterator[str]:
    """Doubts about a column's distinct values, with any spaces that they came with."""
    texts = [text for text in spelled if text.strip()]
    blanks = [text for text in spelled if text.isspace()]  # a reader takes them as text
    dates, others = matches(DATE, texts)
    if dates and could_mean_missing(others, len(dates)):
        remedy = f"{as_missing(others + blanks)}. Then " if others or blanks else ""
        yield (
            f"looks like dates, such as {dates[0][0]!r}, but was read as text, so its "
            f"order is lost. To fix it, {remedy}give read_csv parse_dates=[{name!r}], "
            "with dayfirst=True if the day comes first, or use pandas.to_datetime."
        )
    numbers, others = matches(NUMBER, texts)
    units = {match["after"].strip(" )") for match in numbers} - {""}
    # Two values have no order to lose, and 1st, 2nd and 3rd are not measurements.
    is_measure = len(texts) > 2 and len(units) <= 1
    if numbers and is_measure and could_mean_missing(others, len(numbers)):
        cause, remedy = number_remedy(numbers, others + blanks)
        yield (
            f"looks like numbers, but {cause}, so its order is lost. "
            f"To fix it, {remedy}."
        )
    yield from spelling_doubts(texts, sorted({text.strip() for text in texts}))


def matches(form: re.Pattern[str], texts: list[str]) -> tuple[list[Any], list[str]]:
    """The matches of the texts that have this form, and the other texts."""
    found = {text: form.fullmatch(text.strip()) for text in texts}
    return [*filter(None, found.values())], [t for t in texts if not found[t]]


def could_mean_missing(others: list[str], n_values: int) -> bool:
    """Whether these are a few stray words. Codes such as PC 175 must be rarer."""
    words = [text for text in others if not MISSING_MARK.fullmatch(text)]
    rarity = 10 if re.search(r"\d", "".join(words)) else 2
    return len(words) <= 3 and rarity * len(words) < n_values


def as_missing(marks: list[str]) -> str:
    spaces = ""
    if any(mark[0] == " " and mark.strip() for mark in marks):
        spaces = ", skipinitialspace=True"
        marks = [mark.lstrip(" ") for mark in marks]
    return f"give read_csv na_values={sorted(set(marks))}{spaces} if that means missing"


def number_remedy(numbers: list[re.Match[str]], others: list[str]) -> tuple[str, str]:
    """What stopped the column from being read as numbers, and what to do."""
    faults = []
    if signed := [m[0] for m in numbers if m["after"] or m["before"].strip("+-")]:
        faults.append((signed[0], "strip signs and units with read_csv's converters"))
    if odd := [m for m in numbers if not re.fullmatch(r"\d*\.?\d*([eE].*)?", m[2])]:
        fitting = [
            remedy
            for style, remedy in NUMBER_STYLES.items()
            if has_style([match["digits"] for match in odd], style)
        ]
        remedy = " or ".join(fitting) or "see read_csv's decimal, thousands, converters"
        faults.append((odd[0][0], remedy))
    if others:
        faults.append((others[0], f"{as_missing(others)}, or drop those rows"))
    if faults:
        cause = f"was read as text because of values such as {faults[0][0]!r}"
        return cause, ", and ".join(remedy for _, remedy in faults)
    cause = f"holds them as text, such as {numbers[0][0]!r}"
    remedy = "use str.strip() and then pandas.to_numeric"
    dotted = [match[0] for match in numbers if "." in match[0]]
    if dotted and all(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", n) for n in dotted):
        remedy = f"give read_csv thousands='.' if dots mark thousands, or else {remedy}"
    return cause, remedy


def has_style(numbers: list[str], style: str) -> bool:
    """Whether some numbers show the style, and the rest are too small to show it."""
    or_smaller = style.replace(r"{3})+", r"{3})*")  # with no group of thousands
    is_shown = any(re.fullmatch(style, number) for number in numbers)
    return is_shown and all(re.fullmatch(or_smaller, number) for number in numbers)


def spelling_doubts(texts: list[str], names: Sequence[str]) -> Iterator[str]:
    """The texts are as they were read. The names are what a model tells apart."""
    marks = [text for text in texts if MISSING_MARK.fullmatch(text)]
    if marks and "+" not in names:  # beside a plus, "-" is a minus
        yield f"holds {marks[0]!r} as an ordinary value, so {as_missing(marks)}."
    first: dict[str, str] = {}
    for name in names:
        twin = first.setdefault(name.strip().lower(), name)
        if twin != name:
            yield (
                f"holds both {twin!r} and {name!r}, which count as different. If they "
                "are one, merge them with str.strip() and str.lower()."
            )
            return


def target_numbers(y: Array) -> Array:
    """A regressor's target. If it is misread text, the error has the exact remedy."""
    try:
        return encode_numbers(y)
    except ValueError:
        texts = sorted({value for value in y.tolist() if isinstance(value, str)})
        numbers, others = matches(NUMBER, texts)
        if not numbers or not could_mean_missing(others, len(numbers)):
            raise
    cause, remedy = number_remedy(numbers, others)
    raise ValueError(
        f"A regressor needs a numeric target, but this one {cause}. "
        f"To fix it, {remedy}."
    )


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
