"""The learner's own forest: its steps, its pictures, and the file that they make."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from mistakes import SOLVED, verdict
from sklearn.ensemble import RandomForestClassifier

from cart import plain
from cart.course import my
from cart_course.book import ROOT
from cart_course.my_forest import mine, pictures
from cart_course.my_forest.mine import Solved, run_file, solved
from cart_course.my_forest.steps import STEPS

X = np.random.default_rng(0).normal(size=(40, 4))
Y = np.where(X[:, 0] + X[:, 1] * X[:, 2] > 0, "fox", "koala")
# Not the book's: each has its own names, helpers, imports and constants.
OTHER_WAYS = {
    "write-entropy": """
from collections import Counter
from math import log2
def helper(count, n): return count / n * log2(n / count)
def H(y): return sum(helper(count, len(y)) for count in Counter(y.tolist()).values())
check("write-entropy", H)""",
    "search-by-entropy": """
TINY = 1e-12
def helper(part):
    entropy = cart.entropy(part) if len(part) > 3 else my.entropy(part)
    return len(part) * entropy
def entropy_split(X, y):
    cuts = [(j, t) for j in range(X.shape[1]) for t in plain.thresholds(X[:, j])]
    after = [helper(y[X[:, j] <= t]) + helper(y[X[:, j] > t]) for j, t in cuts]
    return cuts[np.flatnonzero(after <= min(after) + np.array(TINY))[-1]]
check("search-by-entropy", entropy_split)""",
    # As an earlier edition asked for it, and as a learner's browser may still hold it.
    "write-grow": """
from cart.plain import Leaf, Split, best_split
def grow(X, y, depth):
    best = best_split(X, y) if depth and len(set(y)) > 1 else None
    if best is None:
        return Leaf(y)
    yes = X[:, best[0]] <= best[1]
    sides = [grow(X[rows], y[rows], depth - 1) for rows in (yes, ~yes)]
    return Split(*best, *sides, y)
check("write-grow", grow)""",
}


def solve(**changed):
    for step in STEPS:
        assert verdict(
            step.exercise, changed.get(step.exercise, SOLVED[step.exercise].source)
        )


@pytest.fixture
def file(tmp_path):
    solve()
    my.save(tmp_path / "my_forest.py")
    return run_file((tmp_path / "my_forest.py").read_text("utf-8"))


@pytest.mark.parametrize("alpha", [0, 0.07])
def test_the_file_from_the_solutions_is_cart_plain(file, alpha):
    """With one feature, the draw cannot differ, and nor can a tie's outcome."""
    x, codes = X[:, :1], (Y == "koala") * 1
    forest = file.Forest(7, alpha=alpha).fit(x, Y)
    theirs = [
        plain.prune(plain.grow(x[bag], codes[bag], plain.entropy), alpha, plain.entropy)
        for bag in forest.bags_
    ]
    new = np.linspace(-3, 3, 200).reshape(-1, 1)
    wanted = plain.predict_forest(theirs, new)
    assert forest.predict(new).tolist() == forest.classes_[wanted].tolist()
    is_right = [
        plain.predict_forest(voters, x[[i]])[0] == codes[i]
        for i in range(len(x))
        if (
            voters := [
                t for t, b in zip(theirs, forest.bags_, strict=True) if i not in b
            ]
        )
    ]
    assert forest.oob_score_ == pytest.approx(np.mean(is_right))


def test_each_split_is_the_best_of_the_features_that_were_drawn(file):
    def roots(k):
        forest = file.Forest(25, max_features=k, max_depth=1).fit(X, Y)
        return zip(forest.trees_, forest.bags_, strict=True)

    for tree, bag in roots(4):
        j, t = plain.best_split(X[bag], Y[bag], plain.entropy)
        gains = [
            plain.gain(Y[bag], X[bag, f] <= c, plain.entropy)
            for f, c in [(j, t), tree[:2]]
        ]
        assert gains[0] == pytest.approx(gains[1])
    assert {tree.feature for tree, _ in roots(1)} == {0, 1, 2, 3}


@pytest.mark.parametrize("changed", [{}, OTHER_WAYS], ids=["solutions", "other ways"])
def test_the_file_holds_the_learners_code_and_needs_only_numpy(tmp_path, changed):
    solve(**changed)
    assert "your own code for every step" in repr(my.forest(n_trees=2))
    my.save(tmp_path / "my_forest.py")
    text = (tmp_path / "my_forest.py").read_text("utf-8")
    assert text.count(": mine\n") == len(STEPS) and ("Counter" in text) == bool(changed)
    script = """
import sys
sys.modules.update(dict.fromkeys(["cart", "cart_course", "pandas", "sklearn"]))
from my_forest import Forest
forest = Forest(25).fit([[0, 5], [1, 5], [8, 5], [9, 5]] * 5, list("aabb") * 5)
assert forest.predict([[2, 0], [7, 0]]).tolist() == ["a", "b"]
assert forest.oob_score_ == 1
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    lint = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821,F811"]
    subprocess.run([*lint, "my_forest.py"], cwd=tmp_path, check=True)


def test_a_table_and_a_shuffled_series_give_what_arrays_give(file):
    index = np.random.default_rng(1).permutation(len(Y))
    table, labels = pd.DataFrame(X, index, list("abcd")), pd.Series(Y, index)
    forest = file.Forest(3).fit(table, labels)
    assert (forest.predict(table) == file.Forest(3).fit(X, Y).predict(X)).all()
    with pytest.raises(ValueError, match="these columns, in order"):
        forest.predict(table[list("badc")])


def test_values_that_are_very_close_or_small_integers_still_finish(file):
    close = [[1 + 2**-52], [1 + 2**-51]] * 4
    assert len(file.Forest(3).fit(close, [0, 1] * 4).predict(close)) == 8
    bytes_ = np.array([[200], [250]] * 9, "uint8")
    assert file.Forest(3).fit(bytes_, [0, 1] * 9).predict(bytes_[:2]).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("table", "labels", "cause"),
    [
        ([[1], [np.nan]], [0, 1], "X has blanks"),
        (pd.DataFrame({"a": pd.array([1, None])}), [0, 1], "X has blanks|only numbers"),
        ([["a"], ["b"]], [0, 1], "only numbers"),
        ([1, 2], [0, 1], "must be a table"),
        ([[1], [2]], [0], "one label for each"),
        ([[1], [2]], pd.Series(["a", None]), "y has blanks"),
        ([[1], [2]], ["a", np.nan], "y has blanks"),
        ([[1], [2]], [0.5, 1.7], "only classes"),
    ],
)
def test_input_that_the_file_cannot_take_is_named(file, table, labels, cause):
    with pytest.raises(ValueError, match=cause):
        file.Forest().fit(table, labels)


def test_a_step_runs_on_the_learners_own_and_says_where_the_books_stood_in():
    def caption(name):
        return verdict(name, SOLVED[name].source)._repr_html_()

    assert "stood in for entropy and best_split." in caption("write-grow")
    marked = SOLVED["write-entropy"].source.replace(
        "    p =", "    assert len(y) < 99\n    p ="
    )
    assert verdict("write-entropy", marked)
    said = caption("search-by-entropy")
    assert "your forest raised AssertionError" in said and "your own entropy" in said


def test_every_step_draws_a_picture():
    for step in STEPS:
        assert pictures.drawn_by(step).scene.shapes, step


def test_a_right_step_that_cannot_be_copied_is_left_out_and_says_why():
    source = "from scipy import stats\n" + SOLVED["write-entropy"].source.replace(
        "np.sum(p * np.log2(1 / p))", "stats.entropy(p, base=2)"
    )
    reply = verdict("write-entropy", source)
    assert reply and "because it uses stats" in reply._repr_html_()
    assert "scipy" not in solved.file()


def test_a_notebook_keeps_its_steps_for_the_next_chapter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(mine, "is_kept_in_a_file", lambda: True)
    shutil.copy(ROOT / "tests/stored/my-forest-steps-1.json", mine.STEPS_FILE)
    assert verdict("forest-vote", SOLVED["forest-vote"].source)
    assert [*Solved().sources()] == ["entropy", "best_split", "grow", "vote"]
    assert "Counter" in Solved().file() and my.grow(X, Y, 1).feature == 0

    mine.STEPS_FILE.write_text(newer := json.dumps({"version": 2, "steps": {}}))
    with pytest.raises(ValueError, match="Move it away"):
        verdict("write-entropy", SOLVED["write-entropy"].source)
    assert mine.STEPS_FILE.read_text() == newer


def test_the_steps_are_read_once_in_each_cell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(mine, "is_kept_in_a_file", lambda: True)
    monkeypatch.setattr(mine, "running_cell", lambda: 1)
    assert (steps := Solved()).sources() == {}
    shutil.copy(ROOT / "tests/stored/my-forest-steps-1.json", mine.STEPS_FILE)
    assert steps.sources() == {}
    monkeypatch.setattr(mine, "running_cell", lambda: 2)
    assert "grow" in steps.sources()


def test_saving_never_replaces_an_edited_file(tmp_path):
    (path := tmp_path / "my_forest.py").write_text("mine")
    with pytest.raises(FileExistsError):
        my.save(path)
    assert path.read_text() == "mine"


def test_scikit_learns_recorded_score_is_its_real_one():
    X, y, is_held = pictures.penguins()
    forests = [
        RandomForestClassifier(20, criterion="entropy", random_state=s)
        for s in range(20)
    ]
    scores = [
        f.fit(X[~is_held], y[~is_held]).score(X[is_held], y[is_held]) for f in forests
    ]
    assert round(np.mean(scores), 3) == pictures.SCIKIT_LEARNS_ACCURACY


def test_advice_comes_before_a_long_call():
    wrong = SOLVED["oob-score"].source.replace("== y[i]", "!= y[i]")
    advice, call = verdict("oob-score", wrong).message.splitlines()
    assert advice == "Not yet. That is the error. Give the accuracy."
    assert call.startswith("my_oob_score((plain.Split(") and "error" not in call
