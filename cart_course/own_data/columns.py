"""Which columns only name a row, which marks a group, and which gives the time."""

import re

import numpy as np
import pandas as pd

from cart.plain import Array

# These are matched against the words of a column's name, as `words_of` gives them.
SERIAL = re.compile(
    r"(?:^| )(?:id|nr|no|num|index|key|uuid|serial)$|^unnamed \d+$|^row ?names?$"
)
SOMEBODY = re.compile(
    r"^(?:subject|patient|person|participant|individual|respondent|user|customer|client"
    r"|student|pupil|employee|player|household|family)(?: ?(?:id|nr|no|number|name))?$"
)
YEAR = re.compile(r"^(?:year|yr|date|season)$|^(?:year|yr) sold$")
NOT_THE_ROWS_TIME = re.compile(r"birth|born|\bdob\b|built")
YEARS = 1900, 2100

MOSTLY = 0.9
FEWEST_PEOPLE, FEWEST_THINGS = 5, 20  # with fewer values, a column is only a category
ROWS_PER_NAME = 2  # with fewer rows for each value, text cannot teach anything
COPY_BY_CHANCE = 0.01  # a row with a twin that is less likely than this is a copy


def words_of(name: object) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[a-z0-9]+", spaced.lower()))


def is_text(values: pd.Series) -> bool:
    return values.dtype.kind not in "biufM"


def is_whole(values: pd.Series) -> bool:
    return values.dtype.kind in "iuf" and bool((values.dropna() % 1 == 0).all())


def why_it_only_names(values: pd.Series) -> str:
    """What a column is, if it only tells rows apart, or else an empty string."""
    known, words = values.dropna(), words_of(values.name)
    n_distinct = known.nunique()
    if n_distinct < FEWEST_THINGS:
        return ""
    if is_text(values):
        return "names" if len(known) < ROWS_PER_NAME * n_distinct else ""
    if not is_whole(values):
        return ""
    is_named_so = SERIAL.search(words) or SOMEBODY.search(words)
    counts_up = np.mean(np.diff(known) == 1) >= MOSTLY
    return "serial numbers" if is_named_so or counts_up else ""


def find_time(data: pd.DataFrame) -> str | None:
    """The first column of dates, or else the finest column of years."""
    dates, years = [], []
    for name, values in data.items():
        words = words_of(name)
        is_usable = values.nunique() >= 3 and values.notna().mean() >= MOSTLY
        if not is_usable or NOT_THE_ROWS_TIME.search(words):
            continue
        if values.dtype.kind == "M":
            dates.append(name)
        elif values.dtype.kind in "iuf" and YEAR.search(words):
            years += [name] if values.dropna().between(*YEARS).all() else []
    years.sort(key=lambda name: -data[name].nunique())
    return next(iter(dates + years), None)


def find_group(data: pd.DataFrame, target: str, time: str | None) -> str | None:
    """The column that best marks several rows as belonging to one person or thing."""
    codes = {name: pd.factorize(values)[0] for name, values in data.items()}
    # Copies of a row agree in every column, which says nothing about any one of them.
    is_first = ~pd.DataFrame(codes).duplicated().to_numpy()
    codes = {name: own[is_first] for name, own in codes.items()}
    evidence = {
        name: evidence_of_group(name, codes, target, is_text(values), time)
        for name, values in data.items()
        if name not in (target, time) and (is_text(values) or is_whole(values))
    }
    found = [name for name in evidence if evidence[name]]
    # Of equals, the coarsest holds out the others too, as a school does its pupils.
    return min(found, key=lambda n: (-evidence[n], data[n].nunique()), default=None)


def evidence_of_group(
    name: str, codes: dict[str, Array], target: str, is_text: bool, time: str | None
) -> int:
    """From 0, for none, to 4, for a column that is named after people."""
    own, words = codes[name], words_of(name)
    sizes = np.bincount(own[own >= 0])
    n_shared = sizes[sizes > 1].sum()  # rows whose value another row has too
    if len(sizes) < FEWEST_PEOPLE or n_shared < FEWEST_THINGS:
        return 0
    if SOMEBODY.search(words):
        return 4
    if len(sizes) >= FEWEST_THINGS and SERIAL.search(words):
        return 3
    if 2 * n_shared < len(own):
        return 0
    if len(sizes) >= FEWEST_THINGS:
        fixed = [other for other in codes if is_fixed_by(own, codes[other])]
        fixes_the_target = is_text and target in fixed
        if fixes_the_target or len(set(fixed) - {target}) >= 2:
            return 2
    # Measurements that are repeated on each thing come in blocks of one size. With
    # dates, such things are usually the same ones later, so they are no groups.
    is_in_blocks = np.count_nonzero(np.diff(own)) == len(sizes) - 1
    is_even = np.bincount(sizes).max() >= 0.7 * len(sizes)
    return int(is_in_blocks and is_even and len(sizes) >= 10 and time is None)


def is_fixed_by(group: Array, other: Array) -> bool:
    """Whether a coarser column that really varies has one value in each group."""
    is_known = (group >= 0) & (other >= 0)
    group, other = group[is_known], other[is_known]
    if 2 * len(group) < len(is_known):
        return False
    n_groups, counts = len(np.unique(group)), np.bincount(other)
    is_coarser = 2 * np.count_nonzero(counts) <= n_groups
    if not is_coarser or counts.max() > MOSTLY * len(other):
        return False
    any_one = np.zeros(group.max() + 1, int)
    any_one[group] = other
    return bool((any_one[group] == other).all())


def first_copies(X: pd.DataFrame) -> Array:
    """For each row, the position of the first row that it is a copy of, or its own.

    Rows that agree only because their columns have few values are not copies.
    """
    codes = pd.DataFrame(
        {n: pd.factorize(v, use_na_sentinel=False)[0] for n, v in X.items()}
    )
    log_chance = sum(np.log(np.bincount(c)[c] / len(X)) for _, c in codes.items())
    is_unlikely = np.log(len(X)) + log_chance < np.log(COPY_BY_CHANCE)
    own = pd.Series(np.arange(len(X)))
    first = own.groupby([codes[name] for name in codes]).transform("min")
    return np.where(is_unlikely, first, own)
