"""Totals, units and repeated headers: a fit refuses them, and its remedy works."""

import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers import csv

import cart
from cart._input.stray_rows import Cells, find_strays

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
HOMES = pd.DataFrame(
    {
        "town": rng.choice(["Ely", "Hull", "York"], 60),
        "rooms": rng.integers(1, 6, 60),
        "area": rng.uniform(40, 160, 60).round(1),
        "price": rng.uniform(900, 3000, 60).round(2),
    }
)
HEADER, *LINES = HOMES.to_csv(index=False).splitlines()
ROOMS, AREA, PRICE = HOMES.iloc[:, 1:].sum().round(2)


def messages(table, model=None, target="price", **options):
    """The error of a fit, if it has one."""
    model, X = model or cart.TreeRegressor(max_depth=1), table.drop(columns=target)
    try:
        model.fit(X, table[target], **options)
    except ValueError as error:
        return [str(error)]
    return []


def with_row(row, at=60):
    return [HEADER, *LINES[:at], row, *LINES[at:]]


@pytest.mark.parametrize(
    ("row", "at", "verdict"),
    [
        (f"Total,,{AREA},{PRICE}", 60, "a total"),
        (f"Total,,{AREA},", 60, "a total"),
        (f",TOTAL:,{AREA},{PRICE}", 60, "a total"),
        (f",,{AREA},Total", 60, "a total"),
        (f"All homes,{ROOMS},{AREA},{PRICE}", 60, "a total"),
        (f"All homes,{ROOMS},{AREA},{PRICE}", 0, "a total"),
        (f",,,{PRICE:.0f}", 60, "a total"),
        (f",3.1,{AREA},{PRICE}", 60, "a total"),
        ("Total,,9999.5,", 20, "a total"),
        (",,m2,EUR", 0, "units"),
        ("name,count,m²,1000 EUR", 0, "units"),
        (",,m2,", 0, "units"),
        (",-,-,$", 0, "units"),
        ("-,-,[m2],$ thousand", 0, "units"),
        (",Source: a survey,,", 60, "units or a note"),
        (HEADER, 30, "a repeated header"),
        ("\ufeff" + HEADER, 30, "a repeated header"),
    ],
)
def test_one_message_names_the_row_and_each_remedy_works(row, at, verdict):
    lines = with_row(row, at)
    table = csv("\n".join(lines))
    [message] = messages(table)
    assert re.match(rf"The row at index {at} \(.+\) looks like {verdict}", message)
    for call in re.findall(r"use (drop\(.*\))", message):
        dropped = eval(f"table.{call}")
        assert messages(dropped) == []
        assert len(dropped) == len(HOMES)
    assert "Delete it from the file" in message
    del lines[int(re.findall(r"\d+", message)[0]) + 1]  # the header has no index
    assert messages(fixed := csv("\n".join(lines))) == [] and fixed.equals(HOMES)


@pytest.mark.parametrize("model", [cart.TreeClassifier(), cart.ForestClassifier(2)])
def test_a_header_that_is_repeated_twice_gets_one_message(model):
    table = csv("\n".join([HEADER, *LINES] * 3))
    [message] = messages(table, model, "town")
    assert re.search(r"index 60 .* header. .* index \[121\]. Delete them", message)


def test_subtotals_are_named_together():
    parts = []
    for town, homes in HOMES.groupby("town"):
        parts += [homes, homes.sum().to_frame().T.assign(town=f"{town} total")]
    table = csv(pd.concat(parts).to_csv(index=False))
    [message] = messages(table)
    [call] = re.findall(r"use (drop\(.*\))", message)
    assert sorted(eval(f"table.{call}")["price"]) == sorted(HOMES["price"])


def test_a_total_is_found_after_a_shuffle_in_polars_and_not_at_weight_0():
    text = "\n".join(with_row(f"Total,,{AREA},{PRICE}"))
    shuffled = csv(text).drop(index=range(20)).sample(frac=1, random_state=0)
    [message] = messages(shuffled)
    assert message.startswith("The row at index 60 ('Total', ")
    table = pl.read_csv(text.encode())
    with pytest.raises(ValueError, match="index 60 .* a total"):
        cart.TreeRegressor().fit(table.drop("price"), table["price"])
    assert messages(csv(text), sample_weight=[1] * 60 + [0]) == []


def test_a_header_is_blamed_and_not_the_limit_on_categories():
    table = pd.DataFrame({"x": [*map(str, range(50_001)), "x"]})
    [message] = messages(table.assign(price=[*"1" * 50_001, "price"]))
    assert "index 50001 ('x', 'price') looks like a repeated header" in message


def doubt(table):
    return find_strays([Cells(name, values) for name, values in table.items()])


@pytest.mark.parametrize(
    "table",
    [
        HOMES.assign(town=["Total", "Partial", "Total"] * 20),
        HOMES.assign(town=["Shell", "Total", *["BP"] * 58]),
        HOMES.assign(town=[*["Up"] * 59, "Total Recall"]),
        HOMES.assign(town=[*["BP"] * 59, "Total"]),
        HOMES.convert_dtypes().mask(HOMES["rooms"] == 1),
        HOMES.assign(yes=pd.array([True, None, False] * 20), town=None),
        HOMES.assign(total=HOMES["area"] + HOMES["price"]),
        pd.DataFrame({"a": 2.0 ** np.arange(30), "b": 3 * 2.0 ** np.arange(30)}),
        pd.DataFrame({"a": [1, 2, 3], "b": [10, 20, 30]}),
        pd.DataFrame({"a": [1e308] * 8 + [0], "b": [np.inf] * 8 + [-np.inf]}),
        pd.DataFrame({c: np.where(rng.random(60) < 0.5, c, None) for c in "abc"}),
        HOMES.astype(str).mask(HOMES["rooms"] == HOMES["rooms"][0], "unknown"),
    ],
)
def test_rows_that_only_resemble_them_pass(table):
    assert doubt(table) is None


def random_table(rng):
    n_rows = rng.choice([3, 6, 8, 12, 40, 200])
    draws = [
        lambda: rng.integers(0, 4, n_rows),
        lambda: rng.integers(-9, 10, n_rows),
        lambda: rng.poisson(0.3, n_rows),
        lambda: rng.normal(size=n_rows).round(1),
        lambda: np.sort(rng.lognormal(3, 1.5, n_rows).round()),
        lambda: rng.pareto(1, n_rows).round(2),
        lambda: rng.choice(["a", "b", "c"], n_rows),
    ]
    kinds = rng.integers(len(draws), size=rng.integers(1, 7))
    return pd.DataFrame({f"x{i}": draws[kind]() for i, kind in enumerate(kinds)})


def test_random_tables_pass():
    rng = np.random.default_rng(0)
    assert [d for _ in range(500) if (d := doubt(random_table(rng)))] == []
