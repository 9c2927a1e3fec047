"""Signs that a table was not read as its owner meant.

A tree fits anything, so prices that arrived as text would quietly become
categories. Nothing is repaired here, because "1,200" has two meanings. Each
message names the column, an example and the remedy.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from .._engine.nodes import Array
from .table import Column

MISSING_MARK = re.compile(
    r"\?+|\.+|[-–—]+|\*|n[./]?a\.?|nan|null|missing|\\n|#.*[a!?]", re.IGNORECASE
)
# A number as people write one, with anything short on either side: $1,200 or 39 mm.
NUMBER = re.compile(
    r"(?P<before>[^\w\s.,]{0,3} ?|[A-Z]{3} )"
    r"(?P<digits>[.,]?\d[\d.,'’:\s]*?(?:[eE][-+]?\d+)?)"
    r"(?P<after> ?[^\d\s.,]{0,4})"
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
    r"((19|20)\d\d([-/.])\d\d?\3\d\d?|\d\d?([-/])\d\d?\4(\d\d){1,2}|\d\d?\.\d\d?\.\d{4}"
    rf"|\d\d?[- ]{MONTH}[- ](\d\d){{1,2}}|{MONTH} \d\d?,? \d{{4}})([ T].*)?",
    re.IGNORECASE,
)
IF_MEANT = "If these really are categories, say so with astype('category')."


class MisreadWarning(UserWarning):
    """The table can be fitted, but is probably not what was meant."""


def table_doubts(table: pd.DataFrame, columns: Sequence[Column], X: Array) -> list[str]:
    """What looks wrong with each column. X is the table as numbers."""
    found = []
    for column, dtype, x in zip(columns, table.dtypes, X.T, strict=True):
        if column.kind == "empty":
            continue
        doubts = list(name_doubts(column.name))
        if column.kind == "number":
            doubts += number_doubts(x, dtype.kind in "iu")
        elif column.levels and not isinstance(dtype, pd.CategoricalDtype):
            refuse_dates(column)
            doubts += text_doubts(column.levels, int(np.isfinite(x).sum()))
        found += [f"Column {column.name!r} {doubt}" for doubt in doubts[:1]]
    return found


def label_doubts(classes: Array) -> list[str]:
    labels = [label for label in classes.tolist() if isinstance(label, str)]
    return [f"The target {doubt}" for doubt in spelling_doubts(labels)]


def name_doubts(name: str) -> Iterator[str]:
    if re.fullmatch(r"Unnamed: \d+", name):
        yield (
            "had no name in the file. If it holds row numbers, give read_csv "
            "index_col=0. If there is a title above the header, use skiprows."
        )
    for separator in ";\t|":
        if name.count(separator) > (separator == "|"):
            yield f"looks like several columns. Give read_csv sep={separator!r}."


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


def refuse_dates(column: Column) -> None:
    dates = [level for level in column.levels if DATE.fullmatch(level)]
    if 2 * len(dates) > len(column.levels):
        raise ValueError(
            f"Column {column.name!r} holds dates as text, such as {dates[0]!r}. Give "
            f"read_csv parse_dates=[{column.name!r}], with dayfirst=True if the day "
            f"comes first, or use pandas.to_datetime. {IF_MEANT}"
        )


def text_doubts(levels: Sequence[str], n_rows: int) -> Iterator[str]:
    numbers = [match for level in levels if (match := NUMBER.fullmatch(level))]
    others = [level for level in levels if not NUMBER.fullmatch(level)]
    n_words = sum(not MISSING_MARK.fullmatch(level) for level in others)
    units = {match["after"].strip(" )") for match in numbers} - {""}
    if len(numbers) > 2 * n_words and len(units) <= 1:  # so not 1st, 2nd, 3rd
        example, remedy = number_remedy(numbers, others)
        yield (
            f"looks like numbers, but was read as text because of values such as "
            f"{example!r}, so its order is lost. To mend it, {remedy}. {IF_MEANT}"
        )
    for doubt in spelling_doubts(levels):
        yield f"{doubt} {IF_MEANT}"
    if n_rows >= 30 and len(levels) > 0.9 * n_rows:
        yield (
            f"has a different value in nearly every row, such as {levels[0]!r}. A tree "
            f"will memorise it, so drop it if it is a name or an identifier. {IF_MEANT}"
        )


def number_remedy(numbers: list[re.Match[str]], others: list[str]) -> tuple[str, str]:
    """A value that stopped the column from being read as numbers, and what to do."""
    faults = []
    if signed := [m[0] for m in numbers if m["after"] or m["before"].strip("+-")]:
        faults.append((signed[0], "strip signs and units with read_csv's converters"))
    if odd := [m for m in numbers if not re.fullmatch(r"\d*\.?\d*([eE].*)?", m[2])]:
        fitting = [
            remedy
            for style, remedy in NUMBER_STYLES.items()
            if all(re.fullmatch(style, match["digits"]) for match in odd)
        ]
        remedy = " or ".join(fitting) or "see read_csv's decimal, thousands, converters"
        faults.append((odd[0][0], remedy))
    if others:
        remedy = (
            f"give read_csv na_values={others[:3]} if that means missing (and "
            "skipinitialspace=True if spaces follow the commas), or drop those rows"
        )
        faults.append((others[0], remedy))
    if not faults:
        return numbers[0][0], "use pandas.to_numeric, or read_csv's skipinitialspace"
    return faults[0][0], ", and ".join(remedy for _, remedy in faults)


def spelling_doubts(names: Sequence[str]) -> Iterator[str]:
    marks = [name for name in names if MISSING_MARK.fullmatch(name.strip())]
    if marks and "+" not in names:  # beside a plus, "-" is a minus
        yield (
            f"holds {marks[0]!r} as an ordinary value. If it means missing, give "
            f"read_csv na_values={marks}."
        )
    first: dict[str, str] = {}
    for name in names:
        twin = first.setdefault(" ".join(name.casefold().split()), name)
        if twin != name:
            yield (
                f"holds both {twin!r} and {name!r}, which count as different. If they "
                "are one, merge them with str.strip() and str.lower()."
            )
            return
