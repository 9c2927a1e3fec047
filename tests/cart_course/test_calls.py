"""An answer does its own work, and a reply is true of the one call that it quotes."""

import numpy as np
import pytest
from mistakes import SOLVED, names_after, verdict

from cart.course import check
from cart_course.notebook.running import as_code


def reply_to(name, code):
    return check(name, names_after(code)["f"]).message


def changed(name, right, wrong):
    assert right in SOLVED[name].source
    return verdict(name, SOLVED[name].source.replace(right, wrong)).message


@pytest.mark.parametrize(
    ("name", "code", "library"),
    [
        ("search-by-entropy", "f = plain.best_split", "plain.best_split"),
        (
            "search-by-entropy",
            "def f(X, y): return plain.best_split(X, y, plain.entropy)",
            "plain.best_split",
        ),
        (
            "search-by-entropy",
            "def f(X, y): return plain.grow(X, y, plain.entropy)[:2]",
            "plain.best_split",
        ),
        (
            "search-by-entropy",
            "def f(X, y):\n  try: plain.gain(y, y > 0)\n  except: return 0, 1",
            "plain.gain",
        ),
        ("write-grow", "def f(X, y, d): return plain.grow(X, y, max_depth=d)", "grow"),
        ("sorted-scan", "def f(x, y): return cart.split_curve(x, y)", "split_curve"),
        ("lowest-total", "def f(t, a, n): return plain.prune(t, a)", "plain.prune"),
        ("plain-regression", "def f(*_): cart.TreeRegressor()", "estimators"),
        (
            "random-thresholds",
            "from sklearn import tree\ndef f(*_): tree.ExtraTreeClassifier()",
            "scikit-learn's trees",
        ),
        (
            "deal-the-folds",
            "from sklearn import model_selection as m\ndef f(y, k): m.KFold(k)",
            "scikit-learn's folds",
        ),
    ],
)
def test_a_library_may_not_do_the_work(name, code, library):
    assert f"{library}. In this exercise, write that part" in reply_to(name, code)


def test_an_import_is_not_a_use_and_a_ban_ends_with_its_check(tmp_path, monkeypatch):
    (tmp_path / "uses_grow.py").write_text(
        "import cart, numpy\ncart.plain.grow(numpy.eye(1), numpy.ones(1))"
    )
    monkeypatch.syspath_prepend(tmp_path)
    start = "depth):\n"
    assert changed("write-grow", start, f"{start}    import uses_grow\n") == "Correct."
    assert verdict("plain-regression", SOLVED["plain-regression"].source)


@pytest.mark.parametrize(
    "value",
    [np.array([0.1 + 0.2, np.nan]), np.eye(20), np.array(["a"]), np.ones(2) > 0],
)
def test_an_argument_is_written_whole(value):
    np.testing.assert_array_equal(as_code(value).value(), value, strict=True)


def test_a_lambda_is_called_by_its_name():
    assert reply_to("candidates", "f = lambda x: 0").startswith("Not yet. f(np.array(")


@pytest.mark.parametrize(
    ("result", "quoted"),
    [
        ("np.sort(x)[:-1] / 2 + np.sort(x)[1:] / 2", [1, 2, 2]),
        ("x[3]", [3, 1, 2]),
    ],
)
def test_only_the_quoted_call_prints(capsys, result, quoted):
    reply = reply_to("candidates", f"def f(x):\n  print(x.tolist())\n  return {result}")
    assert f"f(np.array({quoted}))" in reply
    assert capsys.readouterr().out == f"{quoted}\n"


def test_advice_that_is_added_later_keeps_the_prints(capsys):
    code = "def predict(tree, row):\n    print('here')"
    assert "needs a return" in check("order-predict", code).message
    assert capsys.readouterr().out == "here\n"


def test_a_right_answer_prints_nothing_and_a_long_printout_is_cut(capsys):
    assert changed("candidates", "    return", "    print(x)\n    return") == "Correct."
    assert capsys.readouterr().out == ""
    reply_to("candidates", "def f(x): print('x' * 10**6)")
    assert capsys.readouterr().out == "x" * 10_000 + "\n(The rest is left out.)\n"


@pytest.mark.parametrize(
    ("body", "is_blamed"),
    [
        ("best = 0", True),
        ("if len(X) > 99:\n    return 0, 1", True),
        ("best = None\n  return best", False),
        ("return min(\n    [],\n    default=None,\n  )", False),
    ],
)
def test_a_missing_return_is_named_only_if_it_is_missing(body, is_blamed):
    reply = reply_to("search-by-entropy", f"def f(X, y):\n  {body}")
    assert "gave None" in reply and ("no return" in reply) == is_blamed


@pytest.mark.parametrize(
    ("name", "right", "wrong", "ending"),
    [
        ("group-margins", "groups.max() + 1", "2", "It should give [5]."),
        ("group-margins", "rank <= len", "rank < len", "It should give [2, 20]."),
        ("group-margins", "np.inf", "None", "It should give [inf, 3]."),
        ("write-grow", "Leaf(y)", "y", "It should give Leaf([0, 0])."),
    ],
)
def test_a_mistake_that_was_not_made_is_not_named(name, right, wrong, ending):
    assert changed(name, right, wrong).endswith(ending)
