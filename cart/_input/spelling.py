"""The one place that decides what a column of text holds: numbers, dates or categories.

Text that has one meaning, such as 12.5% or 25/03/2021, is read. Text that has two, such
as 1,200 or 03/04/2021, is an error that names the choice. The site's playground gets
these patterns too, so they use only what JavaScript's regular expressions also have.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import numpy as np
import pandas as pd

from ..plain import Array
from .column import Spelling

# Among numbers or dates, these all mean that the value is missing.
UNKNOWN = re.compile(
    r"[-–—?.*]*|#.*[A!?]|n[./]?[adk]\.?|nan|null|none|unknown|missing"
    r"|not (?:available|applicable|known|given|recorded|stated)",
    re.IGNORECASE,
)
# Accountants write a negative number in brackets.
NUMBER = re.compile(
    r"(?P<bracket>\()?(?P<sign>[-+−])?(?P<before>[A-Z]{0,2}[$€£¥₹] ?|[A-Z]{3} )?"
    r"(?P<later_sign>[-−])?(?P<digits>[.,]?\d(?:[\d.,'’\s]*\d)?\.?)"
    r"(?P<exponent>[eE][-+]?\d+)?\s?"
    r"(?P<after>[^\d\s.,:/()+\-][^\d,()]{0,14}[23]?)?\)?"
)
# For each decimal mark, the digits that it allows. The other mark may part thousands.
DIGITS = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:(?:,\d\d)*[,'’\s]\d{3})+|\d*)(?:\.\d*)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:[.'’\s]\d{3})+|\d*)(?:,\d+)?"),
}
# A postcode or a card's number would be spoilt by being read as a quantity.
CODE = re.compile(r"0\d+|\d{16,}")
# Units that may share a column, each with its size. A plural counts as its singular.
SCALES: list[dict[str, float]] = [
    {"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "bn": 1e9, "B": 1e9},
    {"kB": 1e3, "KB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12},
    {"mg": 1e-3, "g": 1, "kg": 1e3},
    {"mm": 1e-3, "cm": 1e-2, "m": 1, "km": 1e3},
    {"second": 1, "sec": 1, "minute": 60, "min": 60, "hour": 3600, "hr": 3600}
    | {"day": 86_400, "week": 604_800, "month": 2_629_800, "year": 31_557_600},
]

ISO = "ISO8601"  # pandas's name for 2007-11, 2007-11-09, 2007-11-09T12:00Z and so on
ISO_START = re.compile(r"\d{4}-\d\d")
DAY_FIRST = ["%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%d/%m/%y"]
MONTH_FIRST = ["%m/%d/%Y", "%m-%d-%Y", "%m.%d.%Y", "%m/%d/%y"]
WITH_NAMES = ["%d %B %Y", "%d-%B-%Y", "%d-%B-%y", "%B %d, %Y", "%B %d %Y"]
WITH_NAMES += ["%B %Y", "%B-%Y", "%B-%y"]
DATE_FORMATS = ["%Y/%m/%d", "%Y-%m-%d", "%Y.%m.%d", "%m/%Y", *DAY_FIRST, *MONTH_FIRST]
DATE_FORMATS += WITH_NAMES + [form.replace("%B", "%b") for form in WITH_NAMES]
WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +", re.IGNORECASE)
TIME = re.compile(
    r"(?:^|[ ,]+)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d(?:\.\d+)?))?\s?(?:(?P<half>[ap])\.?m\.?)?$",
    re.IGNORECASE,
)
MICROSECONDS_AN_HOUR = 3600e6
EPOCH = np.datetime64(0, "s")

FEW = 10  # a tree can put this many values in order by itself, so they may stay as text
RARE = 0.1  # up to this share of the rows, words among numbers are taken for strays
FEW_STRAYS = 3  # and so are this many different words, in any share of the rows


def learn_spelling(
    name: str,
    texts: Sequence[str],
    n_rows: Array,
    decimal: str = "",
    dayfirst: bool | None = None,
) -> Spelling | None:
    """How a column's distinct texts spell numbers or dates, or None for categories.

    `n_rows` counts each text. The last two arguments settle what has two meanings.
    """
    is_known = np.array([not UNKNOWN.fullmatch(text) for text in texts], bool)
    known, n_rows = np.array(texts, object)[is_known].tolist(), n_rows[is_known]
    with_digits = [text for text in known if re.search(r"\d", text)]
    if not with_digits or any(map(CODE.fullmatch, with_digits)):
        return None
    options = date_spellings(with_digits) + number_spellings(with_digits)
    if not options:
        return None
    readings = {option: read(known, option) for option in options}
    fewest = min(np.isnan(values).sum() for values in readings.values())
    best = [option for option in options if np.isnan(readings[option]).sum() == fewest]

    is_stray = np.isnan(readings[best[0]])
    if is_stray.any():
        are_rare = n_rows[is_stray].sum() <= RARE * n_rows.sum()
        strays = np.array(known, object)[is_stray]
        are_few = len(strays) <= FEW_STRAYS and not re.search(r"\d", "".join(strays))
        if np.sum(~is_stray) > FEW and (are_rare or are_few):
            raise ValueError(stray_message(name, known, is_stray))
        return None
    differs = readings[best[0]] != readings[best[-1]]
    if not differs.any():
        return best[0]
    return choose(name, known[differs.argmax()], best, decimal, dayfirst)


def stray_message(name: str, texts: list[str], is_stray: Array) -> str:
    strays = [text for text, is_one in zip(texts, is_stray, strict=True) if is_one]
    return (
        f"Column {name!r} holds values such as {texts[is_stray.argmin()]!r}, but also "
        f"{', '.join(map(repr, strays[:FEW_STRAYS]))}. If those are slips, correct "
        f"them. If they mean missing, read the file with na_values={strays[:FEW]}. If "
        f"the column holds categories, read it with dtype={{{name!r}: 'category'}}."
    )


def choose(
    name: str, text: str, options: list[Spelling], decimal: str, dayfirst: bool | None
) -> Spelling:
    """One of two spellings that both fit every text, if anything says which."""
    start = f"Column {name!r} holds {text!r}, which has two meanings."
    first, second = options[0], options[-1]
    if first.kind == "date":
        if dayfirst is not None:
            return first if dayfirst else second
        raise ValueError(
            f"{start} Read the file with parse_dates=[{name!r}], and dayfirst=True if "
            "the day comes first, or dayfirst=False if the month does."
        )
    if decimal:
        return first if decimal == "." else second
    is_dollars_or_pounds = re.search(r"^[-(]?[$£]", text)
    if is_dollars_or_pounds or "," not in text:  # as Python itself reads 1.200
        return first
    raise ValueError(
        f"{start} Read the file with thousands=',' if the comma parts thousands, or "
        "with decimal=',' if it starts a fraction."
    )


def read(texts: Sequence[str], spelling: Spelling) -> Array:
    """Each text's value, or NaN. Dates are microseconds since 1970, and times hours."""
    if spelling.kind == "number":
        return np.array([read_number(text, spelling) for text in texts], float)
    if spelling.format == ISO:
        dates = [text if ISO_START.match(text) else "" for text in texts]
        return microseconds(
            pd.to_datetime(dates, format=ISO, utc=True, errors="coerce")
        )
    days, hours = zip(*map(date_and_hours, texts), strict=True) if texts else ((), ())
    if spelling.kind == "clock":
        return np.where([day == "" for day in days], hours, np.nan)
    # pandas would read these two words as the present moment, whatever the format.
    dates = ["" if day in ("now", "today") else day for day in days]
    midnights = pd.to_datetime(dates, format=spelling.format, utc=True, errors="coerce")
    return microseconds(midnights) + np.nan_to_num(hours) * MICROSECONDS_AN_HOUR


def read_all(name: str, texts: Sequence[str], spelling: Spelling) -> Array:
    """The same, but only a mark for unknown may be missing."""
    values = read(texts, spelling)
    for i in np.flatnonzero(np.isnan(values)).tolist():
        if not UNKNOWN.fullmatch(texts[i]):
            raise ValueError(
                f"Column {name!r} holds {texts[i]!r}, which cannot be read like its "
                f"{spelling.kind}s in training. Correct it, or make it missing."
            )
    return values


# Numbers.


def unit_of(number: re.Match[str]) -> tuple[str, str]:
    """The currency before it, and the unit after it."""
    after = (number["after"] or "").strip(" .")
    singular = after.removesuffix("s") if len(after) > 2 else after
    return (number["before"] or "").strip(), singular


def number_spellings(texts: list[str]) -> list[Spelling]:
    """With each decimal mark, and the most common units."""
    units = [unit_of(number) for number in map(NUMBER.fullmatch, texts) if number]
    if not units:
        return []
    most_common = [
        max(counts, key=counts.__getitem__, default="")
        for counts in (Counter(filter(None, side)) for side in zip(*units, strict=True))
    ]
    # One stray "12kg" must not give its unit to a column of bare numbers.
    currency, unit = (
        own if own in SCALES[0] or 2 * side.count(own) >= side.count("") else ""
        for own, side in zip(most_common, zip(*units, strict=True), strict=True)
    )
    return [Spelling("number", mark, currency, unit) for mark in DIGITS]


def read_number(text: str, spelling: Spelling) -> float:
    number = NUMBER.fullmatch(text)
    if not number or not DIGITS[spelling.decimal].fullmatch(number["digits"]):
        return np.nan
    currency, unit = unit_of(number)
    if currency not in ("", spelling.currency):
        return np.nan
    whole, _, fraction = number["digits"].partition(spelling.decimal)
    whole = re.sub(r"\D", "", whole)
    size = float(f"{whole or 0}.{fraction or 0}{number['exponent'] or ''}")
    is_negative = (
        number["bracket"] or number["later_sign"] or number["sign"] in ("-", "−")
    )
    return (-size if is_negative else size) * scale_of(unit, spelling.unit)


def scale_of(unit: str, wanted: str) -> float:
    """What turns one unit into the other, or NaN if nothing does."""
    if unit in SCALES[0] and wanted in SCALES[0]:
        return SCALES[0][unit]  # 2k is 2,000, whatever the others are
    if unit in ("", wanted):
        return 1
    for sizes in SCALES:
        if unit in sizes and wanted in sizes:
            return sizes[unit] / sizes[wanted]
    return np.nan


# Dates and times.


def microseconds(moments: pd.DatetimeIndex | pd.Series) -> Array:
    index = pd.DatetimeIndex(moments)
    in_utc = (index.tz_convert(None) if index.tz else index).to_numpy()
    return (in_utc - EPOCH) / np.timedelta64(1, "us")


def date_and_hours(text: str) -> tuple[str, float]:
    """The text of the date alone, and the time of day, which is NaN if it has none."""
    text = WEEKDAY.sub("", text)
    if not (time := TIME.search(text)):
        return text, np.nan
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"].lower() == "p" else 0)
    seconds = 60 * int(time["minute"]) + float(time["second"] or 0)
    return text[: time.start()], hour + seconds / 3600


def date_spellings(texts: list[str]) -> list[Spelling]:
    """Those that fit any of a few of the texts. Day first comes before month first."""
    sample = texts[:: max(1, len(texts) // 5)]
    days = {date_and_hours(text)[0] for text in sample}
    found = [Spelling("date", format=ISO)] if any(map(ISO_START.match, sample)) else []
    if "" in days:
        found.append(Spelling("clock"))
    for form in DATE_FORMATS:
        for day in days:
            with suppress(ValueError):
                datetime.strptime(day, form)
                found.append(Spelling("date", format=form))
                break
    return found
