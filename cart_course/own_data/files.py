"""Read a CSV file or a workbook as people really save it."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import numpy as np
import pandas as pd
from pandas.errors import EmptyDataError, ParserError, ParserWarning

from cart._input.column import Spelling
from cart._input.encoding import texts_in
from cart._input.spelling import CODE, learn_spelling, read_all
from cart._input.stray_rows import Cells, find_strays

MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"]
SEPARATORS = "\t;|,"  # of two that fit equally well, the first is likelier to be meant
FIRST_ROWS = 50  # in which the separator and the header are looked for
# A number that only one decimal mark can explain. It speaks for the whole file.
SHOWS_DECIMAL = re.compile(r"-?(?:0([.,])\d+|\d+([.,])(?:\d\d?|\d{4,}))")
DOTTED_THOUSANDS = re.compile(r"-?(?:[1-9]\d{0,2}\.\d{3}|\d{1,3})")
SPELLINGS = "spellings"  # in a table's attrs


def read_table(
    name: str | Path,
    *,
    like: pd.DataFrame | None = None,
    keep_rows: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """Read a CSV file or an Excel workbook, with its numbers and dates as such.

    It finds the separator and the header, and reads values such as 12.5%, $1,200 and
    25/03/2021. It leaves out totals and notes, and says so. Where a value has two
    meanings, it stops, and names the option that chooses one.

    Parameters
    ----------
    like : DataFrame, optional
        An earlier result of this function. Its columns are read in the same way here.
    keep_rows : bool
        Keep the rows that look like a total, a note or a repeated header.
    **options
        Those of `pandas.read_csv`, such as `na_values`, `decimal`, `dayfirst`, `dtype`
        and `encoding`, or `sheet_name` for a workbook.
    """
    na_values, types = options.pop("na_values", ()), options.pop("dtype", None) or {}
    missing = MISSING if options.pop("keep_default_na", True) else [""]
    by_thousands = {",": ".", ".": ","}.get(options.pop("thousands", ""), "")
    decimal = options.pop("decimal", by_thousands)
    dayfirst, dates = options.pop("dayfirst", None), options.pop("parse_dates", ())
    if dates and dayfirst is None:
        dayfirst = False  # as in pandas

    data, separator = read_cells(Path(name), options)
    types = types if isinstance(types, Mapping) else dict.fromkeys(data, types)
    marks = (
        na_values if isinstance(na_values, Mapping) else dict.fromkeys(data, na_values)
    )
    if unknown := {str(name).strip() for name in [*marks, *types]} - set(data):
        raise ValueError(f"An option names {min(unknown)!r}, which is no column.")
    marks = {str(column).strip(): own for column, own in marks.items()}
    for column in data:
        data[column] = with_blanks(data[column], missing, marks.get(column, ()))
    data = without_empty_parts(data)

    decimal = decimal or decimal_shown_in(data)
    spellings = {} if like is None else dict(like.attrs.get(SPELLINGS, {}))
    undecided = [column for column in data if column not in {*types, *spellings}]
    if decimal != "," and (decimal or separator != ";"):
        for column in undecided:  # most are plain, and this is many times quicker
            data[column] = as_plain_numbers(data[column])
    if not keep_rows:
        data = without_strays(data)
    for column in data:
        if column in types:
            data[column] = as_type(data[column], types[column])
            spellings[column] = None
        elif data[column].dtype == object:
            if separator == ";" and not decimal:
                refuse_doubtful_dots(data[column])
            data[column] = as_meant(data[column], spellings, decimal, dayfirst)
        data[column] = with_whole_numbers(data[column])
    data = data.reset_index(drop=True)
    data.attrs[SPELLINGS] = spellings
    return data


# The layout.


def read_cells(path: Path, options: dict[str, Any]) -> tuple[pd.DataFrame, str]:
    """Every cell as text, under the file's header, and the separator if it has one."""
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no file {str(path)!r}. Put it in the notebook's own folder."
        )
    has_own_header = bool({"skiprows", "header", "names"} & options.keys())
    as_text = {"dtype": object, "na_filter": False}
    if is_zipfile(path):
        with pd.ExcelFile(path, engine="openpyxl") as workbook:
            sheet = options.setdefault("sheet_name", workbook.sheet_names[0])
            if len(workbook.sheet_names) > 1:
                print(f"Read the sheet {sheet!r}. For another, add sheet_name=.")
            top = pd.read_excel(
                workbook, sheet, header=None, nrows=FIRST_ROWS, na_filter=False
            )
            if not has_own_header:
                options["skiprows"] = header_row(top.map(str).to_numpy().tolist())
            data, separator = pd.read_excel(workbook, **as_text | options).map(str), ""
    else:
        text = text_of(path, options.pop("encoding", "utf-8-sig"))
        separator = options.pop("sep", options.pop("delimiter", "")) or separator_of(
            text
        )
        if not has_own_header and len(separator) == 1:
            options["skiprows"] = header_row(first_rows(text, separator))
        # Without index_col=False, a comma at the end of each row shifts every column.
        careful = {"sep": separator, "index_col": False, "skipinitialspace": True}
        data = parse(text, as_text | careful | options)
    data = data.rename(columns=lambda column: str(column).strip())
    if data.columns.has_duplicates:
        twice = data.columns[data.columns.duplicated()][0]
        raise ValueError(f"Two columns are called {twice!r}. Rename one of them.")
    return data, separator


def text_of(path: Path, encoding: str) -> str:
    try:
        return path.read_text(encoding=encoding)
    except UnicodeError:
        raise ValueError(
            'This file is neither UTF-8 nor an .xlsx workbook. Save it as "CSV UTF-8", '
            'or name its encoding, as in encoding="cp1252".'
        ) from None


def parse(text: str, options: dict[str, Any]) -> pd.DataFrame:
    try:
        # pandas would only warn that it has cut a long row short.
        with warnings.catch_warnings(action="error", category=ParserWarning):
            return pd.read_csv(io.StringIO(text), **options)
    except EmptyDataError:
        raise ValueError("This file is empty.") from None
    except (ParserError, ParserWarning) as error:
        raise ValueError(
            "The rows do not line up under the names. Look for a row with a value too "
            f"many, or a lone quote.\n\n{error}"
        ) from None


def first_rows(text: str, separator: str) -> list[list[str]]:
    lines = islice(io.StringIO(text), FIRST_ROWS)
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def separator_of(text: str) -> str:
    """The one that gives the most rows the same number of cells, two or more."""

    def n_alike(separator: str) -> int:
        widths = Counter(
            len(row) for row in first_rows(text, separator) if len(row) > 1
        )
        return max(widths.values(), default=0)

    return max(SEPARATORS, key=n_alike)


def header_row(rows: list[list[str]]) -> int:
    """The first that is more than half full. Those above it are titles."""
    n_filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    most = max(n_filled, default=0)
    is_header = [2 * n > most for n in n_filled]
    return is_header.index(True) if most else 0


def without_empty_parts(data: pd.DataFrame) -> pd.DataFrame:
    is_nameless = data.columns.str.startswith("Unnamed: ")
    data = data.loc[:, ~(is_nameless & data.isna().all().to_numpy())].dropna(how="all")
    if data.shape[1] < 2 or data.empty:
        raise ValueError(
            "A table needs a row of names, some rows below it, and at least two "
            f"columns. This file has {len(data)} rows, and the columns {list(data)}."
        )
    return data.copy()


def without_strays(data: pd.DataFrame) -> pd.DataFrame:
    def cells() -> list[Cells]:
        return [Cells(str(name), values) for name, values in data.items()]

    while len(data) and (strays := find_strays(cells(), is_whole_file=True)):
        n_more = len(strays.rows) - 1
        others = f" and {n_more} more" if n_more else ""
        print(
            f"Left out the row {strays.cells}{others}, as {strays.verdict}. "
            "To keep such rows, add keep_rows=True."
        )
        data = data.iloc[np.setdiff1d(np.arange(len(data)), strays.rows)].copy()
    return data


# The values.


def with_blanks(cells: pd.Series, missing: list[str], marks: Any) -> pd.Series:
    """Text with no spaces round it. A mark such as -999 also stands for -999.0."""
    marks = [str(m) for m in (marks if pd.api.types.is_list_like(marks) else [marks])]
    index, distinct = pd.factorize(cells)
    texts = pd.Series([text.strip() for text in distinct.tolist()], dtype=object)
    is_blank = texts.isin([*missing, *map(str.strip, marks)])
    if marks:
        numbers = pd.to_numeric(pd.Series(marks), errors="coerce").dropna()
        is_blank |= pd.to_numeric(texts, errors="coerce").isin(numbers)
    values = np.append(texts.mask(is_blank), np.nan)[index]
    return pd.Series(values, cells.index, object, cells.name)


def decimal_shown_in(data: pd.DataFrame) -> str:
    cells = data.head(20 * FIRST_ROWS).to_numpy().ravel()
    found = (SHOWS_DECIMAL.fullmatch(cell) for cell in cells if isinstance(cell, str))
    marks = {match[1] or match[2] for match in found if match}
    return marks.pop() if len(marks) == 1 else ""


def as_plain_numbers(texts: pd.Series) -> pd.Series:
    """Unchanged, unless every text is a number as Python itself writes one."""
    try:
        numbers = pd.to_numeric(texts).astype(float)
    except ValueError:
        return texts
    is_whole = numbers == numbers.round()
    return texts if any(map(CODE.fullmatch, texts[is_whole].unique())) else numbers


def refuse_doubtful_dots(texts: pd.Series) -> None:
    """Where semicolons part the columns, a dot often parts the thousands."""
    distinct = texts.dropna().unique()
    dotted = [text for text in distinct if "." in text]
    if dotted and all(map(DOTTED_THOUSANDS.fullmatch, distinct)):
        raise ValueError(
            f"Column {texts.name!r} holds {dotted[0]!r}, which has two meanings. Read "
            "the file with thousands='.' if the dot parts thousands, or with "
            "decimal='.' if it starts a fraction."
        )


def as_meant(
    cells: pd.Series, spellings: dict[str, Any], decimal: str, dayfirst: bool | None
) -> pd.Series:
    """Numbers, dates or text. A new column's spelling is added to `spellings`."""
    name = str(cells.name)
    index, texts, n_rows = texts_in(name, cells)
    if name not in spellings:
        learnt = learn_spelling(name, texts, n_rows, decimal, dayfirst)
        spellings[name] = asdict(learnt) if learnt else None
    if not spellings[name] or spellings[name]["kind"] == "clock":
        return cells.infer_objects()  # a model reads a time of day by itself
    spelling = Spelling(**spellings[name])
    values = pd.Series(
        np.append(read_all(name, texts, spelling), np.nan)[index], cells.index
    )
    return pd.to_datetime(values, unit="us") if spelling.kind == "date" else values


def as_type(cells: pd.Series, kind: Any) -> pd.Series:
    """Text that was asked for as text must stay so, and only a category does."""
    is_text = kind in (str, object, "str", "string", "object")
    return cells.astype("category" if is_text else kind)


def with_whole_numbers(values: pd.Series) -> pd.Series:
    is_float = values.dtype == float
    is_whole = is_float and (values.abs() < 2**53).all() and (values % 1 == 0).all()
    return values.astype(int) if is_whole else values
