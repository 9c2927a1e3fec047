"""`read_table`, on files as people really save them."""

import re

import numpy as np
import pandas as pd
import pytest

from cart.course import read_table

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
HOMES = pd.DataFrame(
    {
        "town": rng.choice(["Ely", "None", "Köln"], 60),
        "rooms": rng.integers(1, 6, 60),
        "area": rng.uniform(40, 160, 60).round(1),
        "rent": rng.integers(900, 3000, 60),
    }
)
CLEAN = HOMES.to_csv(index=False, lineterminator="\n")
HEADER, BODY = CLEAN.split("\n", 1)
ROOMS, RENT = HOMES[["rooms", "rent"]].sum()
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "mine.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


SAME = {
    "byte order mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "rows end with commas": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "header ends with a comma": HEADER + ",\n" + BODY,
    "all end with commas": CLEAN.replace("\n", ",,\n"),
    "empty first column": re.sub(r"(?m)^", ",", CLEAN),
    "empty rows": "\n" + CLEAN.replace("\n", "\n, ,,\n\n"),
    "spaces": CLEAN.replace(",", " , "),
    "quotes": re.sub(r"([^,\n]+)", r' "\1"', CLEAN),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "german": GERMAN,
    "german thousands": re.sub(r";(\d)(\d{3})\n", r";\1.\2\n", GERMAN),
    "thousands": re.sub(r",(\d)(\d{3})\n", r',"\1,\2"\n', CLEAN),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Homes\n" + CLEAN,
    "title with a comma": "Homes, Ely\n\n" + CLEAN,
    "several titles": "Homes,,,\n,,,\nMade:,today,,\n" + CLEAN,
    "total": CLEAN + f"Total,,{HOMES['area'].sum()},",
    "total of means": CLEAN + "Grand total,3,100,2000",
    "label among numbers": CLEAN + f",Total,,{RENT}",
    "total with no label": CLEAN + f",,,{RENT}",
    "total at the top": f"{HEADER}\nAll,{ROOMS},,{RENT}\n{BODY}",
    "total above a note": CLEAN + f"Total,,,{RENT}\nSource: a survey,,,",
    "units": f"{HEADER}\n,,m2,\n{BODY}",
    "header again": CLEAN.replace(
        BODY.splitlines()[9], f"{HEADER}\n{BODY.splitlines()[9]}"
    ),
    "money and units": re.sub(r",([\d.]+),(\d+)\n", r",\1 m2,$\2\n", CLEAN),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_way_a_file_is_saved_changes_nothing(read, text):
    pd.testing.assert_frame_equal(read(text), HOMES)


def test_exactly_these_cells_are_missing(read):
    missing = ["", " ", "NA", " N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"]
    words = ["None", "<NA>", "-nan", "na", "#NA"]
    text = "n,word\n" + "".join(f"1,{cell}\n" for cell in missing + words)
    assert read(text)["word"].dropna().tolist() == words
    assert read(text, na_values=["None"])["word"].dropna().tolist() == words[1:]


@pytest.mark.parametrize(
    ("na_values", "n_blank"),
    [
        ("-999", [1, 2]),
        (-999, [1, 2]),
        (["-999", 9], [2, 3]),
        ({"depth": -999}, [1, 1]),
        ({"floor": ["-999"]}, [0, 2]),
    ],
)
def test_na_values_has_the_meanings_that_pandas_gives_it(read, na_values, n_blank):
    text = "depth,floor ,room\n9,-999,a\n-999,9,b\n3,NA,c\n4,5,d\n"
    assert read(text, na_values=na_values).isna().sum().tolist() == [*n_blank, 0]


def test_na_values_for_a_column_that_is_not_there_is_refused(read):
    with pytest.raises(ValueError, match="'flor', which is no column"):
        read("depth,floor\n1,2\n", na_values={"flor": 0})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Ely,2,40,5,900\n", "line 62"),
        (HEADER + "\n" + BODY.replace("\n", ",7\n"), "a value too many"),
        (CLEAN.replace(".", ","), "a value too many"),
        (HEADER + '\n"' + BODY, "a lone quote"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        ("\n", "empty"),
        (HEADER, "0 rows"),
        ("a,a ,b\n1,2,3", "Two columns are called 'a'"),
    ],
    ids=lambda value: repr(value[-12:]),
)
def test_a_file_that_cannot_be_read_whole_is_refused(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_the_other_remedies_work(read):
    assert read(CLEAN.encode("cp1252"), encoding="cp1252").equals(HOMES)
    assert read(HOMES.to_csv(), index_col=0).equals(HOMES)
    assert read('n,rent\n1,"1,200"', thousands=",")["rent"].tolist() == [1200]
    days = read("n,day\n1,02/01/2024", parse_dates=["day"], dayfirst=True)["day"]
    assert days.tolist() == [pd.Timestamp("2024-01-02")]


def test_a_row_that_is_left_out_is_named_and_can_be_kept(read, capsys):
    assert len(read(SAME["total"])) == 60
    assert re.search("'Total'.*a total.*keep_rows=True", capsys.readouterr().out)
    assert len(read(SAME["total"], keep_rows=True)) == 61


def test_commas_in_the_headings_do_not_hide_semicolons(read):
    data = read('length, cm;mass, g\n1,5;2,25\n3,5;"Big" Joe\n')
    assert list(data) == ["length, cm", "mass, g"]
    assert data["length, cm"].tolist() == [1.5, 3.5]


@pytest.mark.parametrize(
    ("text", "options", "value"),
    [
        ('n,x\n1,"1,200"', {"thousands": ","}, 1200),
        ('n,x\n1,"1,200"', {"decimal": ","}, 1.2),
        ("n;x\n1;1.200", {"thousands": "."}, 1200),
        ("n;x\n1;1.200", {"decimal": "."}, 1.2),
        ("n,x\n1,02/01/2024", {"dayfirst": True}, pd.Timestamp("2024-01-02")),
        ("n,x\n1,02/01/2024", {"dayfirst": False}, pd.Timestamp("2024-02-01")),
    ],
)
def test_two_meanings_stop_until_the_option_that_is_named_is_given(
    read, text, options, value
):
    [(name, choice)] = options.items()
    with pytest.raises(ValueError, match=re.escape(f"{name}={choice!r}")):
        read(text)
    assert read(text, **options)["x"].tolist() == [value]


def test_a_second_file_is_read_like_the_first(read):
    first = read("day;size;kind\n25/03/2021;1,5;3+\n01/04/2021;2;1\n")
    second = read("day;size;kind\n02/01/2024;1,200;1\n", like=first)
    assert second.iloc[0].tolist() == [pd.Timestamp("2024-01-02"), 1.2, "1"]


def test_postcodes_keep_their_zeros_and_can_be_asked_for(read):
    assert read("n,zip\n1,02116\n2,10001")["zip"].tolist() == ["02116", "10001"]
    assert read("n,zip\n1,10001", dtype={"zip": str})["zip"].dtype == "category"


def test_a_workbook_is_read_like_a_csv_file(tmp_path, capsys):
    homes = HOMES.assign(day=pd.date_range("2021-03-01", periods=60))
    homes.loc[3, "area"] = np.nan
    with pd.ExcelWriter(path := tmp_path / "homes.xlsx", "openpyxl") as workbook:
        homes.to_excel(
            workbook, sheet_name="Homes", startrow=2, startcol=1, index=False
        )
        workbook.sheets["Homes"]["A1"] = "Homes to let"
        HOMES[:5].to_excel(workbook, sheet_name="Few", index=False)
    pd.testing.assert_frame_equal(read_table(path), homes, check_dtype=False)
    assert "sheet 'Homes'" in capsys.readouterr().out
    assert len(read_table(path, sheet_name="Few")) == 5
