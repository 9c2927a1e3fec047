"""Each check passes its solution, and fails a blank and the usual mistakes."""

import re
from functools import cache

import numpy as np
import pytest
from mistakes import ASKED, SOLVED, WRONG_ANSWERS, WRONG_CODE, answer_in, verdict
from sklearn.linear_model import LinearRegression

import cart
from cart import plain
from cart.course import check
from cart_course.authoring.drift.numbers import printed
from cart_course.notebook.checking import CHECKS, STARTERS, fingerprint


def test_the_chapters_the_solutions_and_the_checks_agree():
    assert set(ASKED) == set(SOLVED) == set(CHECKS)
    assert set(CHECKS) >= {name for name, *_ in [*WRONG_ANSWERS, *WRONG_CODE]}


@pytest.mark.parametrize("name", CHECKS)
def test_a_blank_is_not_started_and_the_solution_is_correct(name):
    # These outputs are stored, and nbval shows that the cells really give them.
    assert [*printed(ASKED[name])][-1].startswith("Not started")
    assert [*printed(SOLVED[name])][-1] == "Correct."


@pytest.mark.parametrize("name", CHECKS)
def test_nonsense_gets_a_reply_and_not_an_error(name):
    junk = [
        None,
        "x",
        "2.5",
        [],
        [[1], 2],
        {},
        np.nan,
        np.ones((2, 2)),
        (None, "a"),
        -7,
        10**400,
        np.inf,
        (0, [1]),
        [(4, 8, 2, 5, np.ones(2))],
    ]
    functions = [lambda *_, value=value: value for value in junk]
    for answer in [*junk, *functions, lambda: 0, lambda *_: 1 / 0]:
        reply = check(name, answer)
        assert not reply and repr(reply).startswith("Not yet")


@pytest.mark.parametrize(("name", "answer", "advice"), WRONG_ANSWERS)
def test_a_usual_wrong_answer_is_named(name, answer, advice):
    assert not (reply := check(name, answer)) and advice in repr(reply)


@cache
def is_solution_accepted(name):
    return bool(verdict(name, SOLVED[name].source))


@pytest.mark.parametrize(("name", "right", "wrong", "advice"), WRONG_CODE)
def test_a_usual_slip_in_code_is_named(name, right, wrong, advice):
    source = SOLVED[name].source
    assert right in source and is_solution_accepted(name)
    reply = verdict(name, source.replace(right, wrong))
    assert not reply and advice in repr(reply)


ORDERS = [name for name in CHECKS if name.startswith("order-")]
BUGGY = sorted({n for n in CHECKS if "..." not in ASKED[n].source} - {*ORDERS})


def lines_of(cell):
    return cell.source.split('"""')[1].strip().splitlines()


@pytest.mark.parametrize("name", ORDERS)
def test_an_order_is_judged_by_what_it_does(name):
    """Move each line to each other place, and put each distractor in each place."""
    signature, *right = lines_of(SOLVED[name])
    offered = lines_of(ASKED[name])[1:]
    distractors = [line for line in offered if line not in right]
    assert len(distractors) >= 2 and len(offered) == len(right) + len(distractors)
    assert not check(name, "\n".join(lines_of(ASKED[name])))

    passed = set()
    for i, line in enumerate(right):
        others = right[:i] + right[i + 1 :]
        for distractor in distractors:
            assert not check(
                name, "\n".join([signature, *others[:i], distractor, *others[i:]])
            )
        for place in range(len(right)):
            order = (*others[:place], line, *others[place:])
            if check(name, "\n".join([signature, *order])):
                passed.add(order)
    # The two children can be grown in either order.
    assert tuple(right) in passed and len(passed) == 1 + (name == "order-grow")


def test_code_as_it_was_given_is_known_and_needs_no_edit_to_its_last_line():
    whole = {n: c.source for n, c in ASKED.items() if "..." not in c.source}
    assert {n: fingerprint(answer_in(code)) for n, code in whole.items()} == STARTERS
    assert {"two-bugs", *ORDERS} < whole.keys()


@pytest.mark.parametrize("name", BUGGY)
def test_each_planted_bug_is_shown_on_a_small_input(name):
    function = re.findall(r"^def (\w+)", ASKED[name].source, re.MULTILINE)[-1]
    edited = re.sub(rf"(?m)^(def {function}\(.*)$", r"\1  # ?", ASKED[name].source)
    reply = repr(verdict(name, edited))
    assert reply.startswith(f"Not yet. {function}(") and " gave " in reply
    assert len(reply) < 400


def test_other_right_answers_pass():
    def last_of_the_ties(X, y):
        def after(split):
            left = X[:, split[0]] <= split[1]
            return sum(side.sum() * plain.entropy(y[side]) for side in (left, ~left))

        splits = [(i, t) for i, x in enumerate(X.T) for t in np.unique(x)[:-1]]
        return min(reversed(splits), key=after)

    def height_first(height, weight):
        if height <= 7:
            return "koala" if weight > 3 else "fox" if height <= 5 else "bonobo"
        return "fox" if 3 < weight <= 4 else "bonobo"

    assert check("search-by-entropy", last_of_the_ties)
    assert check("map-to-tree", height_first)
    assert check("candidates", plain.thresholds)
    assert check("best-cut", 6) and check("best-cut", 2.9)
    assert check("gain-by-hand", 0.31) and check("twice-the-guests", " Same.")


def test_answers_that_use_the_estimators_pass():
    def cv_error(X, y, folds):
        trees = [(cart.TreeClassifier().fit(X[t], y[t]), h) for t, h in folds]
        return np.mean([1 - tree.score(X[h], y[h]) for tree, h in trees])

    def line_then_tree(X, y, X_new):
        line = LinearRegression().fit(X, y)
        tree = cart.TreeRegressor().fit(X, y - line.predict(X))
        return line.predict(X_new) + tree.predict(X_new)

    assert check("flattering-folds", cv_error)
    assert check("line-then-tree", line_then_tree)


def test_a_search_must_return_a_split_that_gains_nothing():
    search = answer_in(SOLVED["search-by-entropy"].source)

    def only_if_it_gains(X, y):
        feature, t = search(X, y)
        left = X[:, feature] <= t
        after = sum(side.mean() * plain.entropy(y[side]) for side in (left, ~left))
        return (feature, t) if after < plain.entropy(y) else None

    assert "still wanted" in repr(check("search-by-entropy", only_if_it_gains))


def test_a_misspelt_name_suggests_the_right_one():
    with pytest.raises(ValueError, match="Is it 'two-bugs'"):
        check("two_bugs", 1)
