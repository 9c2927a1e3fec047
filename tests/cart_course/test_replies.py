"""A reply blames only what the answer shows, and survives whatever a function does."""

import linecache
import re
import sys
from itertools import count

import numpy as np
import pandas as pd
import pytest
from mistakes import ASKED, SOLVED, answer_in, verdict

from cart import plain
from cart.course import check
from cart_course.notebook import in_page, running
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


@pytest.mark.parametrize(
    "cell",
    [
        "def f(x):\n  return ...\n  return plain.thresholds(x)",
        "def f(x):\n  return ...\n  x = np.unique(x)\n  return x[1:] - np.diff(x) / 2",
        "def g(x):\n  return ...\n  return x\ndef f(x):\n  return g(x)",
    ],
)
def test_an_answer_below_the_dots_is_told_that_it_never_ran(cell):
    what, where = reply_to("candidates", cell).split("\n")
    assert "your code below them never ran" in what
    assert where.startswith("It was on line 2,") and where.endswith("return ...")


def test_dots_are_not_blamed_for_code_in_another_function():
    cell = "def f(x):\n  return ...\ndef g(x):\n  return ...\n  return x"
    assert reply_to("candidates", cell) == NOT_STARTED


def test_leftover_dots_are_to_be_deleted():
    rooms = answer_in(SOLVED["tree-to-map"].source)
    for name, answer in [
        ("tree-to-map", [*rooms, ...]),
        ("tree-to-map", [rooms[0], ..., *rooms[1:]]),
        ("flags-by-hand", (0.75, 0.6, ...)),
        ("gain-by-hand", (0.31, ...)),
    ]:
        assert check(name, answer).message.startswith("Not yet. Delete the dots")
    assert "Delete the dots" in repr(check("gain-by-hand", ..., 0.31))
    for result in ["... + x", "x, ..."]:
        assert "or delete them" in reply_to("candidates", f"def f(x): return {result}")


@pytest.mark.parametrize(
    ("code", "is_blamed"),
    [("def f(x):\n  return ... x", True), ("print('Wait...', unknown)", False)],
)
def test_the_page_points_out_dots_on_a_line_that_fails(code, is_blamed):
    with pytest.raises((SyntaxError, NameError)) as raised:
        in_page.execute(code, {})
    assert ("still has dots" in in_page.describe(raised.value)) == is_blamed


def test_a_change_of_indentation_alone_is_a_start():
    moved = ASKED["spreading-shuffle"].source.replace("    return", "        return")
    assert "gave [" in repr(verdict("spreading-shuffle", moved))


def test_a_mistake_is_named_in_words_that_fit_any_code_that_makes_it():
    cell = """def f(height, weight):
      if weight >= 3:
        return "bonobo" if height >= 7 and weight >= 4 else (
            "fox" if height >= 7 else "koala")
      return "bonobo" if height >= 5 else "fox"
    """
    reply = reply_to("map-to-tree", cell)
    assert "with the smaller values" in reply and "not <" not in reply
    assert "splits of Gini" not in changed(
        "plain-regression", "np.var", "plain.entropy"
    )
    # This one does keep the split, but gives it the wrong children.
    assert "Keep a" not in changed("write-prune", "prune(left,", "prune(right,")
    assert "nothing to prune" not in reply_to("write-prune", "def f(*_): return 0")


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("gain-by-hand", ["0.31 bits"], "not text"),
        ("flags-by-hand", [("75%", "60%")], "not text"),
        ("gain-by-hand", [(0, 31)], "with a point"),
        ("gain-by-hand", [0, 31], "with a point"),
        ("flags-by-hand", [(0, 75, 0, 6)], "with a point"),
        ("flags-by-hand", [0.75, 0.6], "in brackets"),
    ],
)
def test_a_number_in_the_wrong_form_is_told_why(name, given, cause):
    assert not (reply := check(name, *given)) and cause in reply.message


# Lines in order. Each digit is a line of the solution, and each letter a distractor.

ORDERS = [name for name in ASKED if name.startswith("order-")]


def tiles_of(name):
    """The first line, and each of the others by its digit or letter."""
    first, *right = answer_in(SOLVED[name].source).strip().splitlines()
    offered = answer_in(ASKED[name].source).strip().splitlines()[1:]
    extra = [line for line in offered if line not in right]
    tiles = [*zip("0123456", right, strict=False), *zip("abc", extra, strict=False)]
    return first, dict(tiles)


def reply_to_order(name, order):
    first, tiles = tiles_of(name)
    return check(name, "\n".join([first, *map(tiles.get, order)])).message


@pytest.mark.parametrize(
    ("name", "order", "words"),
    [
        ("predict", "0145236", "must come directly before this line:\n    else:"),
        ("predict", "012346", "more indented line below it:\n    else:"),
        ("predict", "0125436", "this line sends it right:\n    tree = tree.right"),
        ("predict", "012356", "goes to only one child"),
        ("predict", "012345", "needs a return at its end"),
        ("predict", "0234516", "made later, by this line:\n    x = row[tree.feature]"),
        ("predict", "01b3456", "does not belong:\n    if x < tree.threshold:"),
        ("grow", "1023456", "less of indentation:\n    return Leaf(y)"),
        ("grow", "2013456", "must become a leaf before"),
        ("grow", "012456", "X[yes], y[yes])\nBut none of your lines makes it."),
        ("grow", "0123465", "never runs:\n    right = grow(X[~yes], y[~yes])"),
        ("grow", "0123456a", "so take it out:\n    left = grow(X, y)"),
        ("forest", "123405", "made later, by this line:\n    votes = []"),
        ("forest", "01235", 'makes "tree", but none uses it'),
        ("forest", "0b12345", "rows = draw_rows(len(y))   (the less indented one)"),
        ("forest", "0012345", "votes = []   (one of its copies)"),
        ("boosting", "012b345", "so take it out:\n    stump = fit_stump(X, y)"),
    ],
)
def test_a_wrong_order_is_told_its_own_fault(name, order, words):
    reply = reply_to_order(f"order-{name}", order)
    assert reply.startswith("Not yet") and words in reply


@pytest.mark.parametrize(
    ("name", "order"),
    [("grow", "0123546"), ("forest", "0b13425"), ("boosting", "0a13425")],
)
def test_another_order_that_needs_all_its_lines_is_right(name, order):
    assert reply_to_order(f"order-{name}", order) == "Correct."


@pytest.mark.parametrize("name", ORDERS)
def test_one_line_too_many_or_too_few_is_refused_with_no_line_number(name):
    _, tiles = tiles_of(name)
    right = "".join(filter(str.isdigit, tiles))
    for place in range(len(right) + 1):
        before, after = right[:place], right[place:]
        for extra in filter(str.isalpha, tiles):
            reply = reply_to_order(name, before + extra + after)
            assert reply.startswith("Not yet") and "\n    " in reply
            if "does not need" in reply or "does not belong" in reply:
                assert f"\n    {tiles[extra].strip()}" in reply
        if after:
            reply = reply_to_order(name, before + after[1:])
            assert reply.startswith("Not yet") and not re.search(r"line \d", reply)


def test_tapping_every_line_from_the_top_is_a_start():
    as_the_page_sends_it = answer_in(ASKED["order-grow"].source).strip()
    assert check("order-grow", as_the_page_sends_it).message.startswith("Not yet")
