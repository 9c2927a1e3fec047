"""The notebook for a learner's own data, on files as people really save them."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest
from helpers import code_of

import cart
from tools.book import ROOT, cells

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


def options_in(message):
    [options] = re.findall(r"add (.+?) to read_table", str(message))
    return eval(f"dict({options})")


SAME = {
    "byte order mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "hint": "\ufeffsep=;\n" + CLEAN.replace(",", ";"),
    "rows end with commas": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "header ends with a comma": HEADER + ",\n" + BODY,
    "all end with commas": CLEAN.replace("\n", ",,\n"),
    "empty first column": re.sub(r"(?m)^", ",", CLEAN),
    "empty rows": "\n,,,\n" + CLEAN.replace("\n", "\n, ,,\n\n"),
    "spaces": CLEAN.replace(",", " , "),
    "quotes and spaces": re.sub(r"([^,\n]+)", r' "\1" ', CLEAN),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_way_a_file_is_saved_changes_nothing(read, text):
    assert read(text).equals(HOMES)


def test_exactly_these_cells_are_missing(read):
    missing = ["", " ", "NA", " N/A ", "n/a", "NaN", "nan", "NULL", "null", "#N/A"]
    words = ["None", "<NA>", "-nan", "na", "#NA"]
    text = "n,word\n" + "".join(f"1,{cell}\n" for cell in missing + words)
    assert read(text)["word"].dropna().tolist() == words
    assert "NA" in read(text, keep_default_na=False)["word"].tolist()
    for marks in ["None", ["None"], {"word": "None"}]:
        assert read(text, na_values=marks)["word"].dropna().tolist() == words[1:]


def test_separators_inside_values_stay_there(read):
    assert read("full name\nAnn Lee\nBo").to_dict("list") == {
        "full name": ["Ann Lee", "Bo"]
    }
    assert read("n,tags\n1,a|b|c\n2,d|e|f")["tags"].tolist() == ["a|b|c", "d|e|f"]
    assert read('n,note\n1,"a,\n\nb"\n2,5" nail')["note"].tolist() == [
        "a,\n\nb",
        '5" nail',
    ]
    table = read("area, m2;rent, EUR\n1,5;2,5\n3,5;4,5", decimal=",")
    assert table.to_dict("list") == {"area, m2": [1.5, 3.5], "rent, EUR": [2.5, 4.5]}


@pytest.mark.parametrize(
    "title",
    [
        "Homes\n",
        "Homes, Ely, 2024\n\n",
        "Homes,,,\n,,,\nMade:,today,,\n",
        '\n"Homes"\n',
    ],
)
@pytest.mark.parametrize("text", [CLEAN, GERMAN], ids=["commas", "semicolons"])
def test_a_title_gets_the_number_of_lines_to_skip(read, title, text):
    title = title if text == CLEAN else re.sub(",(?! )", ";", title)
    with pytest.raises(ValueError, match="skiprows") as caught:
        read(title + text)
    decimal = "." if text == CLEAN else ","
    assert read(title + text, decimal=decimal, **options_in(caught.value)).equals(HOMES)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Ely,2,40,5,900\n", "Line 62 has 5 values, but line 1 names only 4"),
        (HEADER + "\n" + BODY.replace("\n", ",7\n"), "Line 2 has 5 values"),
        (CLEAN.replace(".", ","), "Line 2 has 5 values"),
        (HEADER + '\n"' + BODY, "Line 2 opens a quote"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        ("a,b\n1,2".encode("utf-16-le"), "CSV UTF-8"),
        ("", "needs a line of names"),
        (HEADER, "rows of data"),
    ],
    ids=lambda value: repr(value[-12:]),
)
def test_a_file_that_cannot_be_read_whole_is_refused(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_the_other_remedies_work(read):
    assert read(CLEAN.encode("cp1252"), encoding="cp1252").equals(HOMES)
    assert read(CLEAN.replace(",", ":"), sep=":").equals(HOMES)
    assert read(f"{HEADER}\n,,m2,EUR\n{BODY}", skiprows=[1]).equals(HOMES)
    assert read(HOMES.to_csv(), index_col=0).equals(HOMES)
    days = read("n;day\n1;02/01/2024", parse_dates=["day"], dayfirst=True)["day"]
    assert days.tolist() == [pd.Timestamp("2024-01-02")]


def test_marks_for_thousands_are_not_guessed(read):
    text = "n;rent\n1;1,200\n2;950"
    assert read(text)["rent"].tolist() == ["1,200", "950"]
    assert read(text, thousands=",")["rent"].tolist() == [1200, 950]
    text = text.replace(",", ".")
    with pytest.warns(UserWarning, match="'rent' holds 1.200") as caught:
        read(text)
    assert read(text, **options_in(caught[0].message))["rent"].tolist() == [1200, 950]
    assert read(text, decimal=".")["rent"].tolist() == [1.2, 950]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + f"Total,,{HOMES['area'].sum()},,", "index 60 .'Total'.*a total"),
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
        notebook["check_rows"](data := read(GERMAN))
        fit(cart.TreeRegressor(), data[["area"]], data["rent"])
    assert ["read_table decimal=','" in str(w.message) for w in caught] == [True]
