"""The notebook for a learner's own data, tried on other files."""

import re
import warnings

import pytest
from helpers import code_of
from sklearn.datasets import load_diabetes, load_wine

import cart
from cart_course.book import ROOT, cells

NOTEBOOK = ROOT / "book/your-own-data.ipynb"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Save a table, name it and its target in the notebook, and run every cell."""
    monkeypatch.chdir(tmp_path)

    def run(data, target):
        data.to_csv("example.csv", index=False)
        source = "\n".join(cell.source for cell in code_of(cells(NOTEBOOK)))
        for old, new in [
            ('TARGET = "species"', f"TARGET = {target!r}"),
            ("plt.show()", ""),
            ("cart.plot.use_style()", ""),
        ]:
            source = source.replace(old, new)
        exec(source, names := {})
        return names["tree"]

    return run


def wine_sorted_by_class_with_blank_labels():
    data = load_wine(as_frame=True).frame
    names = data["target"].map({0: "a", 1: "b", 2: "c"})
    return data.assign(target=names.mask(data.index % 10 == 0)), "target"


def diabetes():
    return load_diabetes(as_frame=True).frame, "target"


def strikes_with_dates_and_rare_categories():
    X, _ = cart.datasets.bird_strikes()
    return X[::20], "Wildlife Size"


@pytest.mark.parametrize(
    "file",
    [
        wine_sorted_by_class_with_blank_labels,
        diabetes,
        strikes_with_dates_and_rare_categories,
    ],
)
def test_the_recipe_beats_its_baseline(run, file, capsys):
    tree = run(*file())
    baseline, *scores = map(float, re.findall(r"(\d\.\d\d) ±", capsys.readouterr().out))
    assert len(scores) == 3 and scores[-1] > baseline + 0.2
    assert 0 < tree.get_depth() <= 3


def test_a_warning_is_given_once_and_not_for_each_fold(run):
    data = load_wine(as_frame=True).frame[["alcohol", "target"]]
    with warnings.catch_warnings(record=True, action="always") as caught:
        run(data.assign(alcohol=data["alcohol"].mask(data.index < 3, -999)), "target")
    assert [w.category for w in caught] == [cart.MisreadWarning]
