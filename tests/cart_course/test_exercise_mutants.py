"""A check refuses every small change that makes its solution wrong, and shows how."""

import re
import warnings

import pytest
from mistakes import SOLVED, WRONG_CODE, names_after
from mutants import BINARY, COUNT, LOSS, SETTING, SHARE, survivors, unsigned

from cart.course import check
from cart_course.notebook import running
from cart_course.notebook.judging import SET_UP, show

MIDPOINT = "No value lies on a midpoint."
SQUARED = "The difference is squared."
ONE_COLUMN = "X has one column, which is both its first and its last."
WHOLE_SET = "The whole set gains nothing, and max keeps the first of a tie."
PLACES = "Either number of places removes a rounding error."
SCALED = "That multiplies every total by the same number."
UNUSED = "The labels are not used, and their counts are positive."
# The mutants that are still right answers, by exercise, each with the reason.
EQUIVALENT = {
    "search-by-entropy": {"x <= t -> x < t": MIDPOINT, "x > t -> x >= t": MIDPOINT},
    "order-grow": {"X[:, j] <= t -> X[:, j] < t": MIDPOINT},
    "write-grow": {"X[:, j] <= t -> X[:, j] < t": MIDPOINT},
    "write-prune": {
        "my_prune(left, alpha, n) -> my_prune(left, n, alpha)": SCALED,
        "my_prune(right, alpha, n) -> my_prune(right, n, alpha)": SCALED,
        "my_total(split, alpha, n) < my_total(leaf, alpha, n) -> "
        "my_total(split, alpha, n) <= my_total(leaf, alpha, n)": "Either wins a tie.",
    },
    "oob-score": {"strict=True -> strict=False": "The lists have the same length."},
    "write-entropy": {"abs(_, n)": UNUSED, "clip(_, n)": UNUSED},
    "absolute-error": {
        "y - np.median(y) -> np.median(y) - y": "Only its size counts.",
        "abs(y - np.median(y))": "Only its size counts.",
    },
    "phantom-gain": {"y - y.mean() -> y.mean() - y": SQUARED, "abs(S)": SQUARED},
    "sorted-scan": {"np.log2(n / c) -> np.log(n / c)": "Every score is scaled alike."},
    "random-thresholds": {
        "X[:, s[0]] <= s[1] -> X[:, s[0]] < s[1]": "No value lies on a random draw.",
        "X[:, s[0]] <= s[1] -> X[:, s[0]] >= s[1]": "The two sides change places.",
    },
    "best-subset": {
        "range(1, len(order)) -> range(1, len(order) + 1)": WHOLE_SET,
        "len(order) -> len(order) + 1": WHOLE_SET,
    },
    "line-then-tree": {
        "(:, 0) -> (:, -1)": ONE_COLUMN,
        "(:, 0) -> (:, -1) #2": ONE_COLUMN,
        "(:, 0) -> (:, -1) #3": ONE_COLUMN,
    },
    "track-record": {"strict=True -> strict=False": "The arrays have the same length."},
    "lonely-bins": {
        "G - G_left -> G_left - G": SQUARED,
        "abs(G)": SQUARED,
        "abs(G - G_left)": SQUARED,
    },
    "group-margins": {
        "round(level * (len(own) + 1), 9) -> round(level * (len(own) + 1), 10)": PLACES,
        "round(level * (len(own) + 1), 9) -> round(level * (len(own) + 1), 8)": PLACES,
    },
}
# The values that may lose their sign, since no right input makes them negative.
NEVER_NEGATIVE = {
    "two-bugs": {LOSS: ["impurity_after()"]},
    "map-to-tree": {SETTING: ["height", "weight"]},
    "write-entropy": {SHARE: ["p"], LOSS: ["my_entropy()"]},
    "search-by-entropy": {LOSS: ["after"]},
    "write-grow": {COUNT: ["depth"]},
    "plain-regression": {COUNT: ["max_depth"]},
    "absolute-error": {LOSS: ["absolute_error()"]},
    "phantom-gain": {
        BINARY: ["y"],
        COUNT: ["order", "n_left", "len(y) - n_left"],
        LOSS: ["gains", "highest_gain()"],
    },
    "sorted-scan": {COUNT: ["n"], LOSS: ["total_surprise()", "after"]},
    "flattering-folds": {COUNT: ["folds"], SHARE: ["cv_error()"]},
    "deal-the-folds": {COUNT: ["k", "fold[np.argsort(y)]", "deal()"]},
    "within-one-error": {
        COUNT: ["n_leaves", "best", "one_se_choice()"],
        LOSS: ["error", "std_error"],
    },
    "lowest-total": {
        SETTING: ["alpha"],
        COUNT: ["n"],
        LOSS: ["as_leaf", "kept", "lowest_total()", "lowest_total() #2"],
    },
    "write-prune": {
        SETTING: ["alpha", "alpha #2"],
        COUNT: ["n", "n #2"],
        SHARE: ["share"],
        LOSS: ["cost", "left", "right", "my_total()", "my_total() #2"],
    },
    "broken-bootstrap": {COUNT: ["rows"]},
    "order-forest": {COUNT: ["n", "rows"]},
    "draw-features": {COUNT: ["k", "varying", "my_features()"]},
    "oob-score": {COUNT: ["bags"], SHARE: ["my_oob_score()"]},
    "spreading-shuffle": {SHARE: ["baseline, drops"]},
    "drop-and-refit": {COUNT: ["columns"], SHARE: ["score_without()", "baseline"]},
    "forgetful-booster": {COUNT: ["n_trees"], SETTING: ["rate"]},
    "patience": {
        LOSS: ["errors"],
        COUNT: ["patience", "best", "i - best", "trees_to_keep()"],
    },
    "order-boosting": {COUNT: ["n"], SETTING: ["rate"]},
    "best-subset": {BINARY: ["y"]},
    "whole-groups": {COUNT: ["n"]},
    "track-record": {BINARY: ["damaged", "past"], SHARE: ["track_record()"]},
    "year-by-year": {SETTING: ["years"]},
    "lonely-bins": {
        COUNT: ["bins"],
        SETTING: ["lam"],
        LOSS: ["saving()"],
        "A convex loss has no negative Hessian.": ["h", "H", "H_left", "H - H_left"],
    },
    "poisson-loss": {COUNT: ["y"], SETTING: ["lam"]},
    "lingering-row": {"They start as zeros and positions.": ["values, orders"]},
    "crowded-leaf": {COUNT: ["leaves", "new_leaves"], SHARE: ["row_weights()"]},
    "group-margins": {COUNT: ["groups", "rank"], SHARE: ["level"]},
}


def takes_code(cell):
    given = cell.source.rpartition(", ")[2].rstrip(")")
    return f"def {given}(" in cell.source or given == "code"


CODE = [name for name, cell in SOLVED.items() if takes_code(cell)]


@pytest.fixture(autouse=True)
def unwatched(monkeypatch):
    """A mutant counts its own steps, so it needs neither the tracer nor its clock."""
    monkeypatch.setattr(running, "traced", lambda tracer, call: call())
    with warnings.catch_warnings(action="ignore"):
        yield


def outcome_of(call, names):
    try:
        return f"gave {show(running.unpack(eval(call, names)))}"
    except Exception as error:
        return f"raised {type(error).__name__}"


def assert_that_the_call_runs_as_quoted(reply, code):
    if reply.startswith("Not yet. On 300 rows"):  # the one reply that quotes no call
        return
    call, rest = re.match(r"Not yet\. (.*?) ((?:gave|raised) .*)", reply).groups()
    names = names_after(f"{code}\n{reply.partition(SET_UP)[2]}")
    outcome = outcome_of(call, names)
    if "np.empty" in code:  # a mutant may show what happened to be in that memory
        outcome = outcome.partition("[")[0]
    assert rest.startswith(outcome), reply


@pytest.mark.parametrize("name", CODE)
def test_only_a_right_mutant_is_correct(name):
    body, _, last = SOLVED[name].source.rpartition("\ncheck(")
    given = re.fullmatch(r'"[\w-]+", (\w+)\)', last)[1]

    def is_correct(code):
        reply = check(name, names_after(code)[given])
        if not reply:
            # Where the call is long, the advice comes before it.
            message = reply.message.replace(f"yet. {reply.mistake}\n", "yet. ", 1)
            assert_that_the_call_runs_as_quoted(message, code)
        return bool(reply)

    if name.startswith("order-"):
        found = survivors(names_after(body)[given], lambda code: check(name, code))
    else:
        found = survivors(body, is_correct)
    assert found == {*EQUIVALENT.get(name, {}), *unsigned(NEVER_NEGATIVE.get(name, {}))}


def test_every_exercise_with_known_slips_or_right_mutants_is_mutated():
    assert {*EQUIVALENT, *NEVER_NEGATIVE, *(name for name, *_ in WRONG_CODE)} <= set(
        CODE
    )
