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
def run(tmp_path):
    """Save a table, name it and its target in the notebook, and run every cell."""

    def run(data, target, is_number=False, **options):
        data.to_csv(path := tmp_path / "mine.csv", index=False, **options)
        source = "\n".join(cell.source for cell in code_of(cells(NOTEBOOK)))
        for old, new in [
            ('"example.csv"', repr(str(path))),
            ('TARGET = "species"', f"TARGET = {target!r}"),
            ("IS_NUMBER = False", f"IS_NUMBER = {is_number}"),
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
    return data.assign(target=names.mask(data.index % 10 == 0)), "target", False


def diabetes():
    return load_diabetes(as_frame=True).frame, "target", True


def strikes_with_dates_and_rare_categories():
    X, _ = cart.datasets.bird_strikes()
    return X[::20], "Wildlife Size", False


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
    baseline, *scores = map(float, re.findall(r"(\S+) ±", capsys.readouterr().out))
    assert len(scores) == 2 and min(scores) > baseline + 0.2
    assert 1 < tree.get_depth() <= 3


def test_a_warning_is_given_once_and_not_for_each_fold(run):
    data = load_wine(as_frame=True).frame[["alcohol", "target"]]
    with warnings.catch_warnings(record=True, action="always") as caught:
        run(data.assign(alcohol=data["alcohol"].map("{:.2f} %".format)), "target")
    assert [w.category for w in caught] == [cart.MisreadWarning]


def test_a_target_that_is_not_there_lists_the_columns(run):
    data = load_wine(as_frame=True).frame[["alcohol", "target"]]
    with pytest.raises(ValueError, match="no column 'class'.*'alcohol', 'target'"):
        run(data, "class")
