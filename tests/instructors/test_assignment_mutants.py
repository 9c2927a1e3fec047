"""A graded stage gives full marks to no small change that makes its answer wrong."""

import warnings
from functools import cache

import pytest
from answers import GRADED
from mutants import survivors
from test_assignments import after_set_up, code_cells, stages
from test_judgement import SEEDS, cells, set_up

MIDPOINT = "No value lies on a midpoint."
SAME_LENGTH = "The lists that are zipped have the same length."
SYMMETRIC = "The table of proximities is symmetric."
SQUARED = "The difference is squared."
ROUNDING = "The product has at most three places, so any more will do."
SAME_VALUES = "On these tables, it finds the same values."
BY_DEPTH = "folds.groupby('depth')['validation']"
# The mutants that are still right answers, by stage, each with the reason.
EQUIVALENT = {
    "weights": {
        "totals.sum() -> totals.mean()": "This term cancels between parent and sides.",
    },
    "search": {"x <= cut -> x < cut": MIDPOINT, "x > cut -> x >= cut": MIDPOINT},
    "rivals": {
        "np.random.default_rng(0) -> np.random.default_rng(1)": "Any seed will do.",
        "np.diff(np.sort(curve))[0] > 0.001 -> np.diff(np.sort(curve))[0] >= 0.001": (
            "Either way, the margin is more than the task asks for."
        ),
    },
    "measure": {"strict=True -> strict=False": SAME_LENGTH},
    "nested": {
        "np.mean([error(rest & ~i, i, d) for i in inner]) -> "
        "np.sum([error(rest & ~i, i, d) for i in inner])": (
            "Every depth has the same number of folds, so the order is the same."
        ),
        "means[d] <= min(means.values()) + 1e-09 -> "
        "means[d] < min(means.values()) + 1e-09": (
            "The bound only absorbs rounding, which is far smaller."
        ),
    },
    "balance": {"y == label -> y != label": "The two classes change places."},
    "curve": {"strict=True -> strict=False": SAME_LENGTH},
    "alike": {
        "-1 -> -2": "Any negative number is below every proximity.",
        "axis=1 -> axis=0": SYMMETRIC,
        "axis=1 -> axis=0 #2": SYMMETRIC,
    },
    "oob": {"strict=True -> strict=False": SAME_LENGTH},
    "within": {
        "len(x) -> len(x) + 1": "At most, that adds an empty block.",
        "len(x) -> len(x) - 1": "At most, that skips a block of one row.",
    },
    "stump": {
        "x <= threshold -> x < threshold": MIDPOINT,
        "x > threshold -> x >= threshold": MIDPOINT,
    },
    "residuals": {
        "np.clip(residuals, -delta, delta) -> np.clip(-delta, residuals, delta)": (
            "Both take the larger of the first two, and limit it by the third."
        ),
    },
    "stopping": {
        "y - prediction -> prediction - y": SQUARED,
        "y - prediction -> prediction - y #2": SQUARED,
    },
    "margin": {
        "round(level * (len(y) + 1), 9) -> round(level * (len(y) + 1), 10)": ROUNDING,
        "round(level * (len(y) + 1), 9) -> round(level * (len(y) + 1), 8)": ROUNDING,
    },
    # In judgement, only the values are marked, and not the code that found them.
    "curves": {
        f"{BY_DEPTH}.mean() -> {BY_DEPTH}.sum()": SAME_VALUES,
        f"{BY_DEPTH}.mean() -> {BY_DEPTH}.median()": SAME_VALUES,
        "error[used] <= error[best] + 0.02 -> error[used] < error[best] + 0.02": (
            SAME_VALUES
        ),
        "used < best -> used <= best": "The two depths differ in this branch.",
    },
    "cutoff": {
        "sniffed['reading'] > cutoff -> sniffed['reading'] >= cutoff": (
            "The cut-off moves by one step, and any that is nearly best will do."
        ),
        "np.arange(0, 1, 0.01) -> np.arange(-1, 1, 0.01)": SAME_VALUES,
        "np.arange(0, 1, 0.01) -> np.arange(0, 2, 0.01)": SAME_VALUES,
    },
}
STAGES = [(name, stage) for name in GRADED for stage in stages(name)]
QUICK_JUDGEMENTS = ["curves", "cutoff"]  # the other stages fit many models


@cache
def unguarded(name):
    """The set-up without its guard, which is slow. No mutant borrows a library."""
    names = after_set_up(name)
    names["own"] = lambda function, *arguments: function(*arguments)
    return names


def assert_that_only_right_mutants_pass(stage, cells, names):
    kinds = "visible", "edges", "general"  # the quickest first
    tests = [compile(cells[f"{stage}-{k}"].source, k, "exec") for k in kinds]

    def earns_full_marks(answer):
        try:
            with warnings.catch_warnings(action="ignore"):
                exec(answer, student := dict(names))
                for test in tests:
                    exec(test, dict(student))
        except Exception:
            return False
        return True

    found = survivors(cells[f"{stage}-answer"].source, earns_full_marks)
    assert found == set(EQUIVALENT.get(stage, {}))


@pytest.mark.parametrize(("name", "stage"), STAGES)
def test_only_a_right_mutant_earns_full_marks(name, stage):
    assert_that_only_right_mutants_pass(stage, code_cells(name), unguarded(name))


@pytest.mark.parametrize("stage", QUICK_JUDGEMENTS)
def test_only_a_right_judgement_earns_full_marks(stage):
    assert_that_only_right_mutants_pass(stage, cells(SEEDS[0]), set_up(SEEDS[0]))


def test_every_excused_stage_exists():
    assert set(EQUIVALENT) <= {*QUICK_JUDGEMENTS, *(stage for _, stage in STAGES)}
