"""The playground reads a file, holds rows out and scores them as the notebook does."""

import io
from collections import Counter
from datetime import time

import numpy as np
import pandas as pd
import pytest
from messy_tables import messy_file, related_table
from saved_tables import NAME, homes, run_python

from cart._input.encoding import encode_column, learn_columns
from cart.course import read_table
from cart_course.own_data.plan import make_plan

pytestmark = pytest.mark.filterwarnings("ignore::cart.MisreadWarning")
CLEAN = homes().to_csv(index=False)
HEADER, *LINES = CLEAN.splitlines()
EUROPEAN = homes().to_csv(index=False, sep=";", decimal=",")
TOTAL = f",{homes().area.sum():.1f},,,,{homes().price.sum():.2f}"
SAVED = {  # each has the same rows as CLEAN
    "decimal commas": EUROPEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "trailing commas": "\n".join([HEADER, *(f"{line}," for line in LINES)]),
    "an empty column": CLEAN.replace("\n", ",\n"),
    "empty rows": "\n".join([HEADER, *LINES[:9], "", ",,,,,", *LINES[9:]]),
    "spaces": homes().to_csv(index=False, sep=";").replace(";", " ; "),
    "a space before a quote": CLEAN.replace(',"', ', "'),
    "text after a quote": CLEAN.replace("Mühlweg", '"Mühl"weg'),
    "commas in the names": EUROPEAN.replace("area", "area, m²").replace(
        "en;", "en, m²;"
    ),
    "one name twice": CLEAN.replace("garden", "area"),
    "? for a blank": homes().to_csv(index=False, na_rep="?"),
    "sep=": "sep=;\n" + EUROPEAN,
    "titles": "Homes sold\n\nIn euros,,,,,\n" + CLEAN,
    "units": "\n".join([HEADER, "count,m²,,,m²,€", *LINES]),
    "the header again": "\n".join([HEADER, *LINES[:30], HEADER, *LINES[30:]]),
    "a total with no label": CLEAN + TOTAL,
    "a total at the top": "\n".join([HEADER, "Total" + TOTAL, *LINES]),
    "a total above a source": f"{CLEAN}Total{TOTAL}\nSource: the land registry\n",
}
N_MESSY, N_RELATED = 88, 45
DOUBTS = {  # the page's words for each stop, and the notebook's
    "Which comes first": "dayfirst=True",
    "“,” do": "if the comma parts thousands",
    "“.” do": "if the dot parts thousands",
    "but also": "but also",
    "Too few rows": "Too few rows",
}


def assert_agrees(mine, plan, score=None):
    """The page has the plan's features and values, its first fold, and its baseline."""
    X = plan.task.X
    assert mine["features"] == list(X)
    for column, values in zip(learn_columns(X), mine["values"], strict=True):
        theirs = X[column.name]
        if column.kind == "category":
            assert values == theirs.astype(object).replace(np.nan, None).tolist()
            continue
        numbers = np.broadcast_to(encode_column(theirs, column, True), len(X))
        per_unit = (
            1000 if column.kind == "date" else 1
        )  # JavaScript counts milliseconds
        np.testing.assert_allclose(np.array(values, float) * per_unit, numbers, 1e-14)
    train, test = plan.folds[0]
    assert (mine["train"], mine["heldOut"]) == (train.tolist(), test.tolist())
    assert mine["metric"] == plan.score
    usual = np.tile(plan.task.of_rows(train).truth.mean(axis=0), (len(test), 1))
    baseline = plan.task.of_rows(test).score(usual, plan.score)
    assert mine["baseline"] == pytest.approx(baseline)
    assert score is None or mine["score"] == pytest.approx(score)


def assert_its_python_agrees(mine, content, folder):
    variables, score = run_python(mine["python"], content, folder)
    assert_agrees(mine, variables["plan"], score)


def planned(content, folder):
    """What the notebook makes of a file, if it is told nothing but the target."""
    (folder / NAME).write_bytes(content.encode())
    data = read_table(folder / NAME)
    return make_plan(data, data.columns[-1])


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it(play, tmp_path, name):
    clean, mine = play(CLEAN), play(SAVED[name])
    assert mine["stops"] == []
    assert (mine["values"], mine["tree"]) == (clean["values"], clean["tree"])
    assert_agrees(mine, planned(SAVED[name], tmp_path))


def test_messy_files_hold_the_same_values_and_stop_at_the_same_doubts(play, tmp_path):
    stops = Counter()
    for seed in range(N_MESSY):
        print("seed", seed)
        text = messy_file(seed)
        mine = play(text, answer=seed % 2)
        if not mine["stops"]:
            assert_agrees(mine, planned(text, tmp_path))
            continue
        [doubt] = [d for d in DOUBTS if d in mine["stops"][0]]
        with pytest.raises(ValueError, match=DOUBTS[doubt]):
            planned(text, tmp_path)
        stops[doubt] += 1
        if "python" in mine:
            assert_its_python_agrees(mine, text, tmp_path)
    assert len(stops) >= 3 and stops.total() < N_MESSY / 2


def test_related_rows_are_held_out_and_scored_alike(play, tmp_path):
    said = ""
    for seed in range(N_RELATED):
        print("seed", seed)
        text = related_table(seed).to_csv(index=False)
        mine = play(text, byHand=seed % 3 == 0)
        if mine["stops"]:
            with pytest.raises(ValueError, match="Too few rows"):
                planned(text, tmp_path)
            continue
        # No option is given, so this is the notebook's own plan.
        assert 'plan = make_plan(data, target="y")' in mine["python"]
        assert_its_python_agrees(mine, text, tmp_path)
        said += " ".join(mine["decisions"])
    choices = ["whole groups", "later rows", "copies", "serial", "holds names", "AUC"]
    assert min(map(said.count, choices)) >= 5


def test_each_choice_can_be_undone_and_the_python_follows(play, tmp_path):
    undone = Counter()
    for seed in range(12):
        text = related_table(seed).to_csv(index=False)
        before = play(text)
        for label in set(before["undoes"]):
            mine = play(text, undo=label)
            assert mine["decisions"] != before["decisions"]
            if "python" in mine:
                assert_its_python_agrees(mine, text, tmp_path)
                undone[label] += 1
    assert len(undone) == 4


@pytest.mark.parametrize(
    "options",
    [
        {"skipped": [0, 9, 30]},
        {"keepRows": True, "asText": ["rooms"], "leftOut": ["street"]},
        {"target": "rooms", "isNumber": True, "separator": ",", "decimal": "."},
        {"target": "street", "blanks": [["garden", "#N/A"], ["rooms", "3.0"]]},
    ],
    ids=", ".join,
)
def test_the_python_follows_the_users_options(play, tmp_path, options):
    text = f"Homes\n\n{CLEAN}Total{TOTAL}\n"
    assert_its_python_agrees(play(text, options=options), text, tmp_path)


def test_the_python_ignores_empty_cells_beyond_the_last_name(play, tmp_path):
    text = CLEAN.rstrip() + ",,\n"
    assert_its_python_agrees(play(text), text, tmp_path)


@pytest.mark.parametrize("sheet", ["Homes", "Others"])
def test_a_workbook(play, tmp_path, sheet):
    table = homes().assign(built=pd.to_datetime(homes().built))
    table.insert(0, "lift", table.rooms > 2)
    table.insert(1, "code", "0" + table.rooms.astype(str))
    with pd.ExcelWriter(workbook := io.BytesIO(), engine="openpyxl") as writer:
        table.to_excel(writer, sheet_name="Homes", index=False, startrow=3, startcol=1)
        writer.sheets["Homes"]["B2"] = "Homes sold"
        table.head(40).to_excel(writer, sheet_name="Others")
        for row, rooms in enumerate(table.rooms.head(40), start=2):
            writer.sheets["Others"].cell(row, 2, time(8 + rooms, 10))
    options = {"sheet": sheet, "skipped": [7] if sheet == "Homes" else []}
    mine = play(workbook.getvalue(), options=options)
    assert_its_python_agrees(mine, workbook.getvalue(), tmp_path)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "needs a row of names"),
        ("a\n" + "1\n" * 20, "1 column"),
        ("a,b\n1,2\n3,4\n", "at least 20"),
        ("a,b\n" + "1,x\n2,x\n" * 12, "the same in every row"),
        (CLEAN + "1,2,3,4,5,6,7\n", "Row 62 has more values"),
        (CLEAN + '1,"2,3\n', "Row 62 has a quotation mark"),
        (CLEAN + "1,2,a,,3,-9999\n", "-9999, far from"),
        (CLEAN + "1,inf,a,,3,2000\n", "holds infinity"),
        ("a;b\n" + "1,200;x\n950;y\n" * 12, "What does the “,” do?"),
        ("a;b\n" + "1.200;x\n950;y\n" * 12, "What does the “.” do?"),
        ("a,b\n" + "".join(f"{i},c{i}\n" for i in range(40)), "40 classes"),
        ("a,b\n" + "1,2020-01-01\n2,2020-01-02\n" * 12, "holds dates"),
        (",".join(map(str, range(201))) + "\n1", "200 columns"),
        ("a,b\n" + "1,2\n" * 100_001, "100,000 rows"),
        ("PK\3\4 and no more", "cannot be read as a workbook"),
    ],
    ids=lambda value: value[:24] if len(value) < 50 else "",
)
def test_a_table_that_cannot_be_used_is_refused_with_the_cause(play, text, words):
    mine = play(text)
    assert "tree" not in mine and words in mine["stops"][0]


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (homes(200).price * 1.2, "suspiciously good"),
        ([f"home {i % 23}" for i in range(200)], "by heart"),
    ],
)
def test_a_doubtful_column_is_pointed_out(play, column, words):
    table = homes(200)
    table.insert(0, "odd", column)
    [said] = play(table.to_csv(index=False))["suspects"]
    assert words in said and "“odd”" in said
