"""The notebook for a learner's own data, on files as people really save them."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest
from helpers import code_of

import cart
from cart_course.book import ROOT, cells

pytestmark = pytest.mark.filterwarnings("error")
CODE = {c.id: c.source for c in code_of(cells(ROOT / "book/your-own-data.ipynb"))}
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
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    exec(CODE["read-table"], names := {})

    def read(content, **options):
        path = tmp_path / "mine.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return names["read_table"](path, **options)

    return read


@pytest.fixture
def notebook():
    names = {"MAX_DEPTH": 3}
    for cell in ["read-table", "check-rows", "take-a-first-look-2"]:
        exec(CODE[cell].replace("cart.plot.use_style()", ""), names)
    return names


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
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_way_a_file_is_saved_changes_nothing(read, text):
    # An empty row makes pandas read whole numbers as floats, which changes no tree.
    pd.testing.assert_frame_equal(read(text), HOMES, check_dtype=False)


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
    ("text", "advice", "options"),
    [
        (CLEAN.replace(",", ";"), "sep=';'", {"sep": ";"}),
        (CLEAN.replace(",", "\t"), "sep='\\t'", {"sep": "\t"}),
        (CLEAN.replace(",", "|"), "sep='|'", {"sep": "|"}),
        (GERMAN, "decimal=','", {"sep": ";", "decimal": ",", "thousands": "."}),
        ("sep=;\n" + CLEAN.replace(",", ";"), "sep=';'", {"sep": ";", "skiprows": 1}),
        ("Homes\n" + CLEAN, f"line 2: '{HEADER}'", {"skiprows": 1}),
        ("Homes, Ely\n\n" + CLEAN, f"line 3: '{HEADER}'", {"skiprows": 2}),
        ("Homes,,,\n,,,\nMade:,today,,\n" + CLEAN, "skiprows", {"skiprows": 3}),
    ],
    ids=lambda value: repr(value)[:16],
)
def test_another_layout_gets_its_remedy_by_name(read, text, advice, options):
    with pytest.raises(ValueError, match=re.escape(advice)):
        read(text)
    assert read(text, **options).equals(HOMES)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Ely,2,40,5,900\n", "line 62"),
        (HEADER + "\n" + BODY.replace("\n", ",7\n"), "a value too many"),
        (CLEAN.replace(".", ","), "a value too many"),
        (HEADER + '\n"' + BODY, "a lone quote"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + f"Total,,{HOMES['area'].sum()},", "index 60 .'Total'.*a total"),
        (CLEAN + f",Total,,{HOMES['rent'].sum()}", "index 60 .'Total'.*a total"),
        (CLEAN + f",,,{HOMES['rent'].sum()}", "index 60 .*a total"),
        (f"{HEADER}\n,,m2,\n{BODY}", "index 0 .'m2'.*units"),
        (CLEAN + CLEAN, "index 60 .'town', 'rooms'.*a repeated header"),
    ],
    ids=["blank target", "label among numbers", "no label", "units", "header"],
)
def test_a_row_that_is_not_data_stops_the_notebook(read, notebook, text, message):
    with pytest.raises(ValueError, match=message):
        notebook["check_rows"](read(text))


def test_advice_is_in_the_terms_of_the_notebook(read, notebook):
    fit = notebook["fit_with_advice"]
    with pytest.warns(cart.MisreadWarning, match="quantity.*set IS_NUMBER = True"):
        fit(cart.TreeClassifier(), HOMES[["area"]], HOMES["rent"])
    with pytest.raises(ValueError, match="quantity.*set IS_NUMBER = True"):
        fit(cart.TreeClassifier(), HOMES[["rent"]], HOMES["area"])
    with pytest.raises(ValueError, match="set IS_NUMBER = False"):
        fit(cart.TreeRegressor(), HOMES[["area"]], HOMES["town"])
    with warnings.catch_warnings(record=True, action="always") as caught:
        notebook["check_rows"](data := read(GERMAN, sep=";"))
        fit(cart.TreeRegressor(), data[["area"]], data["rent"])
    assert ["read_table decimal=','" in str(w.message) for w in caught] == [True]
