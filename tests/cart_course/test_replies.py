"""A reply blames only what the answer shows, and survives whatever a function does."""

import linecache
import sys
from itertools import count

import numpy as np
import pandas as pd
import pytest
from mistakes import SOLVED, answer_in, verdict

from cart import plain
from cart.course import check
from cart_course.notebook import running
from cart_course.notebook.judging import PRINT, SET_UP

NOT_STARTED = "Not started. Put your answer in place of the dots."


def reply_to(name, cell):
    """Check the function f of a cell, whose text is cached as IPython would do it."""
    linecache.cache["<cell>"] = len(cell), None, cell.splitlines(True), "<cell>"
    exec(compile(cell, "<cell>", "exec"), names := {"__name__": "__main__", "np": np})
    return repr(check(name, names["f"]))


def changed(name, right, wrong):
    assert right in SOLVED[name].source
    return repr(verdict(name, SOLVED[name].source.replace(right, wrong)))


def search_by(score):
    """A search that maximises a score of the children's weighted entropies."""

    def search(X, y):
        def of(split):
            left = X[:, split[0]] <= split[1]
            return score(*(s.mean() * plain.entropy(y[s]) for s in (left, ~left)))

        splits = [(i, t) for i, x in enumerate(X.T) for t in plain.thresholds(x)]
        return max(splits, key=of)

    return search


@pytest.mark.parametrize(
    ("score", "ending"),
    [
        (lambda left, right: -left - right, "Correct."),
        (lambda left, right: -left + right, "the right child's entropy"),
        (lambda left, right: left - right, "the left child's entropy"),
        (lambda left, right: left + right, "always the worst. Check your signs"),
        (lambda left, right: -left, f"has a higher gain. {PRINT}"),
    ],
)
def test_a_slip_in_the_gain_is_named_rightly_or_not_at_all(score, ending):
    assert ending in repr(check("search-by-entropy", search_by(score)))


@pytest.mark.parametrize(
    ("name", "answer", "ending"),
    [
        ("best-cut", 7, "another leaves less."),
        # Two mistakes both round to 0.38.
        ("precision-by-hand", 0.38, "Find the precision at each damaged report."),
        # On the first input, each of these gives just what a known mistake gives.
        ("absolute-error", np.mean, "It should give 3."),
        ("absolute-error", np.ptp, "It should give 3."),
        ("patience", lambda errors, patience: patience, "It should give 3."),
        ("patience", lambda errors, patience: len(errors) - 1, "It should give 3."),
        ("within-one-error", lambda n, *_: n.max(), "It should give 4."),
        ("phantom-gain", lambda x, y: plain.gini(y), "It should give 0.1111."),
        ("line-then-tree", lambda X, y, new: [0] * len(new), "It should give [20]."),
        ("sorted-scan", lambda x, y: x.max(), PRINT),  # not only at repeated values
        ("sorted-scan", lambda x, y: np.unique(x)[:-1].mean(), PRINT),
        ("spreading-shuffle", lambda *_: [0.5, 0.1], "uses the second column."),
        ("whole-groups", lambda groups, *_: groups == "a", "but it marks 1."),
    ],
)
def test_no_mistake_is_named_without_evidence(name, answer, ending):
    assert repr(check(name, answer)).partition(f"\n{SET_UP}")[0].endswith(ending)


def test_a_misplaced_border_is_not_blamed_on_the_comparison():
    reply = changed("map-to-tree", "height <= 5", "height <= 4.95")
    assert reply.endswith("It should give 'fox'.")


def test_the_plain_classifier_is_not_said_to_grow_too_deep():
    def classify(X, y, new, depth):
        return plain.predict(plain.grow(X, y, max_depth=depth), new)

    reply = repr(check("plain-regression", classify))
    assert "Gini" in reply and "mean of its" in reply and "max_depth" not in reply


@pytest.mark.parametrize(
    "name",
    [
        "two-bugs",
        "absolute-error",
        "phantom-gain",
        "flattering-folds",
        "lowest-total",
        "forgetful-booster",
        "track-record",
    ],
)
def test_a_right_result_may_be_rounded(name):
    right = answer_in(SOLVED[name].source)
    for places in (3, 4):
        assert check(name, lambda *given, n=places: np.round(right(*given), n))
    reply = repr(check(name, lambda *given: np.round(right(*given), 2)))
    assert reply.endswith("keep more decimal places.")


def test_numbers_that_differ_look_different():
    right = answer_in(SOLVED["line-then-tree"].source)
    reply = check("line-then-tree", lambda *given: right(*given) + 0.001)
    assert "gave [20.001]. It should give [20]." in repr(reply)
    assert "gave (0.3333,)." in repr(check("two-bugs", lambda *_: (1 / 3,)))
    assert "not text" in repr(check("two-bugs", lambda *_: "0.3333"))
    assert "gave [3, 1, 2]." in repr(check("candidates", pd.Series))


@pytest.mark.parametrize(
    ("cell", "error", "place"),
    [
        ("def f(x):\n  return x[9]", "IndexError", "2, in f: return x[9]"),
        ("def f(x):\n  np.stack([x, [1]])", "ValueError", "2, in f: np.stack"),
        ("def g(): 1 / 0\ndef f(x): g()", "ZeroDivisionError", "1, in g: def g"),
        ("def f(x):\n  for i in range(3):\n    yield x[i + 1]", "IndexError", "3,"),
        ("def f(x):\n  return (x[i + 1] for i in range(3))", "IndexError", "2, in f:"),
        ("def f(x):\n  return [map(lambda i: x[i], [9])]", "IndexError", "2, in f:"),
        ("def f(x):\n  return f(x)", "RecursionError", "2, in f: return f(x)"),
        ("def f(x):\n  raise ValueError('a\\nb')", "ValueError: a b.", "2,"),
        ("def f(x):\n  raise SystemExit", "SystemExit.", "2,"),
        ("import cart\ndef f(x):\n  cart.split_curve([x], x)", "ValueError", "3,"),
    ],
)
def test_an_error_is_placed_in_the_learners_cell(cell, error, place):
    what, where = reply_to("candidates", cell).split("\n")
    assert what.startswith(f"Not yet. f(np.array([3, 1, 2])) raised {error}")
    assert where.startswith(f"It was on line {place}")


def test_an_error_with_no_text_or_no_line_still_gets_a_reply():
    exec("def sourceless(x):\n    return x[9]", names := {})
    assert check("candidates", names["sourceless"]).message.endswith(" in sourceless.")
    assert "line" not in reply_to("candidates", "def f(): pass")
    assert "\n" not in repr(check("two-bugs", plain.gain))


def test_arrays_are_mentioned_only_for_an_argument():
    assert "NumPy arrays" in reply_to("candidates", "def f(x): x.append(1)")
    assert "NumPy arrays" not in reply_to("candidates", "def f(x): (x + 1).append(1)")


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("if weight <= 3:\n    return 'fox'\n  return ...", 4),
        ("return 'fox' if weight <= 3 else ...", 2),
        ("return 'fox' if weight <= 3 else ['koala', ...]", 2),
        ("def g():\n    return ...\n  return 'fox' if weight <= 3 else g() + 1", 3),
    ],
)
def test_a_half_written_function_is_told_where_its_dots_are(body, line):
    reply = reply_to("map-to-tree", f"def f(height, weight):\n  {body}")
    assert reply.startswith("Not yet. f(4.5, 3.1) reached dots")
    assert f"\nIt was on line {line}," in reply


def test_only_an_untouched_answer_is_not_started():
    assert repr(check("flags-by-hand", (..., ...))) == NOT_STARTED
    assert repr(check("tree-to-map", [(6, 8, 2, 5, "bonobo"), ...])) == NOT_STARTED
    assert repr(check("two-bugs", ...)) == NOT_STARTED
    assert reply_to("candidates", 'def f(x):\n  "Docs."\n  return ...') == NOT_STARTED
    assert reply_to("candidates", "def f(x):\n  return 1").startswith("Not yet")
    half = "Not yet. Fill in the dots left in (0.75, ...)."
    assert repr(check("flags-by-hand", (0.75, ...))) == half
    rooms = [(6, 8, 2, 5, "bonobo"), (4, 6, 2, 3, "fox"), ...]
    assert "Fill in the dots" in repr(check("tree-to-map", rooms))
    assert "Fill in the dots" in repr(check("tree-to-map", [(4, ..., 2, 3, "fox")]))


@pytest.fixture
def slow_clock(monkeypatch):
    """Every step seems to take ten seconds."""
    monkeypatch.setattr(running, "perf_counter", count(step=10).__next__)


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n    try: x.sum()\n    except Exception: pass",
        "while True: yield 1",
        "return (i for i in iter(int, 1) if i)",
    ],
)
def test_an_endless_loop_is_stopped(slow_clock, body):
    what, where = reply_to("candidates", f"def f(x):\n  {body}").split("\n")
    assert "did not finish, so it was stopped" in what
    assert where.startswith(("It was on line 2, in f", "It was on line 3, in f"))


def test_an_endless_iterator_from_a_library_is_stopped():
    assert "did not finish" in repr(check("candidates", lambda x: count()))


def test_a_slow_import_is_not_an_endless_loop(monkeypatch):
    now = [0]
    monkeypatch.setattr(running, "perf_counter", lambda: now[0])

    def candidates(x):
        now[0] += 60
        return plain.thresholds(x)

    assert check("candidates", candidates)


def test_an_interrupt_stops_the_check():
    with pytest.raises(KeyboardInterrupt):
        reply_to("candidates", "def f(x): raise KeyboardInterrupt")


@pytest.mark.parametrize("body", ["return x", "1 / 0", "while True: pass"])
def test_a_debuggers_tracer_is_put_back(slow_clock, body):
    before, tracer = sys.gettrace(), lambda *_: None
    sys.settrace(tracer)
    try:
        reply_to("candidates", f"def f(x):\n  {body}")
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)


@pytest.mark.parametrize("answer", [..., 0.9])
def test_validation_fails_unless_the_answer_is_correct(monkeypatch, answer):
    reply = repr(check("gain-by-hand", answer))
    monkeypatch.setenv("NBGRADER_VALIDATING", "1")
    with pytest.raises(AssertionError) as raised:
        check("gain-by-hand", answer)
    assert str(raised.value) == reply and check("gain-by-hand", 0.31)
