"""The recipe that ends the chapter on messy tables, tried on other files."""

import io
import re

import nbformat
import pandas as pd
import pytest
from helpers import ROOT
from sklearn.datasets import load_diabetes, load_wine

import cart


@pytest.fixture(scope="module")
def first_look():
    notebook = nbformat.read(ROOT / "book/10-messy-tables.ipynb", as_version=4)
    [source] = [c.source for c in notebook.cells if "def first_look" in c.source]
    exec(source, names := {"cart": cart})
    return names["first_look"]


def saved(data, **options):
    return pd.read_csv(io.StringIO(data.to_csv(index=False)), **options)


def wine_sorted_by_class_with_blank_labels():
    data = load_wine(as_frame=True).frame
    names = data["target"].map({0: "a", 1: "b", 2: "c"})
    return saved(data.assign(target=names.mask(data.index % 10 == 0))), "target", False


def diabetes():
    return saved(load_diabetes(as_frame=True).frame), "target", True


def strikes_with_dates_and_rare_categories():
    X, _ = cart.datasets.bird_strikes()
    return saved(X[::20], parse_dates=["Flight Date"]), "Wildlife Size", False


@pytest.mark.parametrize(
    "file",
    [
        wine_sorted_by_class_with_blank_labels,
        diabetes,
        strikes_with_dates_and_rare_categories,
    ],
)
def test_the_recipe_beats_its_baseline(first_look, file, capsys):
    data, target, is_number = file()
    before = data.copy()
    tree = first_look(data, target, is_number)
    baseline, *scores = map(float, re.findall(r"(\S+) ±", capsys.readouterr().out))
    assert len(scores) == 2 and min(scores) > baseline + 0.2
    assert 1 < tree.get_depth() <= 3 and data.equals(before)
