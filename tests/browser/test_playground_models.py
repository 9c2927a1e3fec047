"""The playground's trees are cart's, and it reads a file as the notebook does."""

import json
import math
import warnings

import numpy as np
import pandas as pd
import pytest
from saved_tables import NAME, READ_AND_GROW, homes, random_table, run_python

import cart
from cart_course.book import BOOK, cells

pytestmark = pytest.mark.filterwarnings("ignore::cart.MisreadWarning")
CLEAN = homes().to_csv(index=False)
HEADER, *LINES = CLEAN.splitlines()
EUROPEAN = homes().to_csv(index=False, sep=";", decimal=",")
TOTAL = f",{homes().area.sum():.1f},,,,{homes().price.sum():.2f}\n"
# Each has the words of its one note, if it has one, and what the notebook must be told.
SAVED = {
    "semicolons": (homes().to_csv(index=False, sep=";"), None, {"sep": ";"}),
    "tabs": (homes().to_csv(index=False, sep="\t"), None, {"sep": "\t"}),
    "bars": (homes().to_csv(index=False, sep="|"), None, {"sep": "|"}),
    "decimal commas": (EUROPEAN, None, {"sep": ";", "decimal": ","}),
    "BOM and CRLF": ("\ufeff" + CLEAN.replace("\n", "\r\n"), None, {}),
    "trailing commas": ("\n".join([HEADER, *(f"{line}," for line in LINES)]), None, {}),
    "an empty column": (CLEAN.replace("\n", ",\n"), None, {}),
    "empty rows": ("\n".join([HEADER, *LINES[:9], "", ",,,,,", *LINES[9:]]), None, {}),
    "spaces": (
        homes().to_csv(index=False, sep=";").replace(";", " ; "),
        None,
        {"sep": ";"},
    ),
    "a space for a blank": (homes().to_csv(index=False, na_rep=" "), None, {}),
    "NA for a blank": (homes().to_csv(index=False, na_rep="#N/A"), None, {}),
    "? for a blank": (
        homes().to_csv(index=False, na_rep="?"),
        "values such as “?”",
        {"na_values": ["?"]},
    ),
    "sep=": (
        "sep=;\n" + EUROPEAN,
        "row 2",
        {"skiprows": 1, "sep": ";", "decimal": ","},
    ),
    "titles": ("Homes sold\n\nIn euros,,,,,\n" + CLEAN, "row 4", {"skiprows": 3}),
    "units": (
        "\n".join([HEADER, "count,m²,,,m²,€", *LINES]),
        "Row 2 has words",
        {"skiprows": [1]},
    ),
    "the header again": (
        "\n".join([HEADER, *LINES[:30], HEADER, *LINES[30:]]),
        "Row 32 repeats",
        {"skiprows": [31]},
    ),
    "a total": (CLEAN + "Total" + TOTAL, "Row 62 looks like", {"skiprows": [61]}),
    "a total with no label": (CLEAN + TOTAL, "Row 62 looks like", {"skiprows": [61]}),
}


@pytest.fixture(scope="module")
def page(browser, site):
    page = browser.new_page()
    page.goto(f"{site}/_static/play/layout.js")  # any page of the site, and a light one
    yield page
    page.close()


@pytest.fixture
def play(page):
    def play(text, **settings):
        usual = {"text": text, "depth": 4, "pruning": 0, "fix": 0}
        return json.loads(page.evaluate(READ_AND_GROW, usual | settings))

    return play


def assert_same(mine, model, node=0):
    nodes = model.tree_
    if nodes.children_left[node] < 0:
        assert mine == nodes.n_node_samples[node]
        return
    assert mine["feature"] == nodes.feature[node]
    assert mine["missingLeft"] == nodes.missing_go_to_left[node]
    if math.isnan(threshold := nodes.threshold[node]):
        assert mine["test"] == nodes.left_categories(node)
    else:  # cart's dates are in microseconds, and JavaScript's in milliseconds
        assert threshold in (float(mine["test"]), 1000 * float(mine["test"]))
    left, right = mine["children"]
    assert_same(left, model, nodes.children_left[node])
    assert_same(right, model, nodes.children_right[node])


def test_the_exported_python_fits_the_same_tree_on_200_random_tables(play, tmp_path):
    n_splits = 0
    for seed in range(200):
        text = random_table(seed).to_csv(index=False)
        pruning = seed / 200 if seed % 2 else 0
        mine = play(text, depth=1 + seed % 12, pruning=pruning)
        variables, score = run_python(mine["python"], text, tmp_path)
        assert_same(mine["tree"], variables["tree"])
        assert mine["score"] == pytest.approx(score), seed
        n_splits += variables["tree"].get_n_leaves() - 1
    assert n_splits > 2000


def test_a_tree_built_by_hand_is_exported_as_a_function_that_scores_the_same(
    play, tmp_path
):
    for seed in range(30):
        text = random_table(seed).to_csv(index=False)
        mine = play(text, byHand=True)
        variables, score = run_python(mine["python"], text, tmp_path)
        assert "predict" in variables and mine["score"] == pytest.approx(score), seed


@pytest.fixture(scope="module")
def read_table():
    [cell] = [c for c in cells(BOOK / "your-own-data.ipynb") if c.id == "read-table"]
    exec(cell.source, variables := {})
    return variables["read_table"]


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it(play, read_table, tmp_path, name):
    text, words, remedy = SAVED[name]
    clean, mine = play(CLEAN), play(text, fix=int(bool(words)))
    assert [words in said for said in mine["said"]][:1] == [True] * bool(words)
    assert mine["left"] == []
    assert (mine["values"], mine["tree"]) == (clean["values"], clean["tree"])

    with warnings.catch_warnings(action="error"):
        variables, score = run_python(mine["python"], text, tmp_path)
    assert_same(mine["tree"], variables["tree"])
    assert score == pytest.approx(clean["score"])

    theirs = read_table(tmp_path / NAME, **remedy)
    assert list(theirs) == [name for name, _, _ in mine["columns"]]
    theirs["built"] = pd.to_datetime(theirs["built"]).dt.as_unit("ms").astype("int64")
    values = theirs.drop(columns="price").astype(object).replace(np.nan, None)
    assert values.T.to_numpy().tolist() == mine["values"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "needs a row of names"),
        ("a\n" + "1\n" * 20, "one column"),
        ("a,b\n1,2\n3,4\n", "at least 10"),
        ("a,b\n" + "1,x\n2,x\n" * 9, "the same in every row"),
        (CLEAN + "1,2,3,4,5,6,7\n", "Row 62 has more values"),
        (CLEAN + '1,"2,3\n', "Row 62 has a quotation mark"),
        ("a;b\n" + "1,200;x\n950;y\n" * 9, "What does the “,” mean in “1,200”?"),
        ("a;b\n" + "1.200;x\n950;y\n" * 9, "What does the “.” mean in “1.200”?"),
        ("a,b\n" + "".join(f"{i},c{i}\n" for i in range(40)), "40 classes"),
        ("a,b\n" + "1,2020-01-01\n2,2020-01-02\n" * 9, "holds dates"),
        (",".join(map(str, range(201))) + "\n1", "200 columns"),
        ("a,b\n" + "1,2\n" * 100_001, "100,000 rows"),
    ],
    ids=lambda value: value[:24] if len(value) < 50 else "",
)
def test_a_table_that_cannot_be_used_is_refused_with_the_cause(play, text, words):
    mine = play(text)
    assert "tree" not in mine and words in mine["said"][-1]


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (homes().price * 1.2, "suspiciously good"),
        ([f"home {i}" for i in range(60)], "by heart"),
        ([f"{i} m" for i in range(60)], "no units"),
        ([f"{i % 28 + 1}/03/2020" for i in range(60)], "Save dates as"),
    ],
)
def test_a_doubtful_column_is_pointed_out(play, column, words):
    table = homes()
    table.insert(0, "odd", column)
    said = play(table.to_csv(index=False))["said"]
    assert words in said[0] and all("“odd”" in note for note in said)


def test_one_note_serves_the_columns_with_one_stray_word_and_codes_get_none(play):
    table = homes()
    table.insert(0, "age", ["?", *range(59)])
    table.insert(1, "fare", [*range(59), "?"])
    table.insert(2, "ticket", [*(f"PC {i}" for i in range(6)), *range(9)] * 4)
    [about_reading] = [
        note for note in play(table.to_csv(index=False))["said"] if " read as " in note
    ]
    assert about_reading.startswith("“age” and “fare” were read as categories")


FOREST = """async name => {
    const {readTable} = await import("/_static/play/playground/reading/table.js");
    const {growForest} = await import("/_static/play/trees/forest.js");
    const {data} = await readTable(new File([name], "a"), {skipped: [], kinds: {}});
    return {heldOut: data.heldOut, ...growForest(data)};
}"""


@pytest.mark.parametrize("is_number", [False, True])
def test_the_forest_does_as_carts_does_and_ignores_an_identifier(page, is_number):
    rng = np.random.default_rng(0)
    shop, size = rng.integers(20, size=600), rng.normal(size=600)
    names = rng.integers(300, size=600).astype(str)
    X = pd.DataFrame({"shop": shop.astype(str), "size": size, "name": names})
    X[["shop", "name"]] = "n" + X[["shop", "name"]]
    y = pd.Series(2 * size + 2 * (shop % 2) + rng.normal(size=600) / 2, name="y")
    y = y if is_number else pd.qcut(y, 3, labels=list("abc"))
    mine = page.evaluate(FOREST, X.join(y).to_csv(index=False))

    held_out = X.index.isin(mine["heldOut"])
    forest = (cart.ForestRegressor if is_number else cart.ForestClassifier)(
        random_state=0
    )
    forest.fit(X[~held_out], y[~held_out])
    assert mine["score"] == pytest.approx(
        forest.score(X[held_out], y[held_out]), abs=0.05
    )
    of_shop, of_size, of_name = mine["importances"]
    assert of_size > of_shop > 0.05 > abs(of_name)
