"""A graded stage gives full marks to no small change that makes its answer wrong."""

import warnings
from functools import cache

import pytest
from answers import GRADED
from mutants import BINARY, COUNT, LOSS, SETTING, SHARE, survivors, unsigned
from test_assignments import after_set_up, code_cells, stages
from test_judgement import SEEDS, cells, set_up

MIDPOINT = "No value lies on a midpoint."
SAME_LENGTH = "The lists that are zipped have the same length."
SYMMETRIC = "The table of proximities is symmetric."
SQUARED = "The difference is squared."
ROUNDING = "The product has at most three places, so any more will do."
SAME_VALUES = "On these tables, it finds the same values."
TWO = "There are always two of them."
OVERWRITTEN = "The ranks are positions, and every entry of the copy is overwritten."
SAME_FOLDS = "Every depth has the same number of folds, so the order is the same."
BY_DEPTH = "folds.groupby('depth')['validation']"
# The mutants that are still right answers, by stage, each with the reason.
EQUIVALENT = {
    "weights": {
        "totals.sum() -> totals.mean()": "This term cancels between parent and sides.",
    },
    "search": {
        "x <= cut -> x < cut": MIDPOINT,
        "x > cut -> x >= cut": MIDPOINT,
        "count of parts -> a constant": TWO,
    },
    "band": {"count of parts -> a constant": TWO},
    "rivals": {
        "np.random.default_rng(0) -> np.random.default_rng(1)": "Any seed will do.",
        "count of both -> a constant": TWO,
        "np.diff(np.sort(curve))[0] > 0.001 -> np.diff(np.sort(curve))[0] >= 0.001": (
            "Either way, the margin is more than the task asks for."
        ),
    },
    "measure": {
        "strict=True -> strict=False": SAME_LENGTH,
        "count of sides -> a constant": TWO,
    },
    "tidy": {
        "count of sides.values() -> a constant": TWO,
        "count of sides.values() -> a constant #2": TWO,
    },
    "nested": {
        "count of np.mean([error(rest & ~i, i, d) for i in inner]) -> a constant": (
            SAME_FOLDS
        ),
        "np.mean([error(rest & ~i, i, d) for i in inner]) -> "
        "np.sum([error(rest & ~i, i, d) for i in inner])": SAME_FOLDS,
        "means[d] <= min(means.values()) + 1e-09 -> "
        "means[d] < min(means.values()) + 1e-09": (
            "The bound only absorbs rounding, which is far smaller."
        ),
    },
    "balance": {
        "y == label -> y != label": "The two classes change places.",
        "count of members -> a constant": TWO,
    },
    "curve": {
        "strict=True -> strict=False": SAME_LENGTH,
        "clip(lead)": "It matters only whether the lead is above zero.",
    },
    "alike": {
        "-1 -> -2": "Any negative number is below every proximity.",
        "axis=1 -> axis=0": SYMMETRIC,
        "axis=1 -> axis=0 #2": SYMMETRIC,
    },
    "oob": {"strict=True -> strict=False": SAME_LENGTH},
    "within": {
        "len(x) -> len(x) + 1": "At most, that adds an empty block.",
        "len(x) -> len(x) - 1": "At most, that skips a block of one row.",
        "abs(ranked, swapped)": OVERWRITTEN,
        "clip(ranked, swapped)": OVERWRITTEN,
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
        "abs(y - prediction)": SQUARED,
        "abs(y - prediction) #2": SQUARED,
        "clip(errors[last_progress] - errors[n_trees])": (
            "Neither a rise nor zero is more than the tolerance."
        ),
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
# The values that may lose their sign, since no right input makes them negative.
NEVER_NEGATIVE = {
    "counts": {COUNT: ["counts", "n_rows"], LOSS: ["entropy_of_counts()"]},
    "weights": {
        SHARE: ["weights", "totals"],
        LOSS: [
            "weight_times_gini()",
            "totals.sum() - (totals ** 2).sum() / totals.sum()",
            "sides",
            "weighted_gain()",
            "weight_times_gini(np.full(len(y), True)) - sides",
        ],
    },
    "many": {LOSS: ["gain", "many_way()"]},
    "search": {COUNT: ["min_leaf"], LOSS: ["totals[cut]"]},
    "band": {LOSS: ["least", "best_band_gain()"]},
    "rivals": {COUNT: ["n_rows"], BINARY: ["labels", "disagreement()"], LOSS: ["both"]},
    "measure": {COUNT: ["n_rows", "measure()", "measure() #2"]},
    "grow": {COUNT: ["min_split"]},
    "blanks": {
        COUNT: ["n_here"],
        SHARE: [
            "went_left",
            "1 - went_left",
            "chance_of()",
            "chance_of() #2",
            "chance_of() #3",
        ],
    },
    "budget": {COUNT: ["n_leaves"]},
    "divide": {COUNT: ["n_rows", "shuffled, fifth", "three_parts()"]},
    "nested": {COUNT: ["fold", "depths", "depth"], LOSS: ["error()", "nested_cv()"]},
    "validate": {
        COUNT: [
            "n_wrong",
            "left, on_left",
            "right, on_right",
            "pruned()",
            "pruned() #2",
        ]
    },
    "sizes": {
        COUNT: [
            "sum(tree['counts'].values()) - max(tree['counts'].values())",
            "fewest[size + other]",
        ]
    },
    "rents": {
        COUNT: ["size", "size #2", "size - n"],
        LOSS: ["mistakes[n] - mistakes[size]", "found", "winners()"],
    },
    "balance": {BINARY: ["y"], COUNT: ["members", "balanced_bootstrap()"]},
    "curve": {BINARY: ["votes", "y"], SHARE: ["oob_curve()"]},
    "subspace": {
        BINARY: ["y"],
        COUNT: ["n_trees", "n_features", "draws"],
        SHARE: ["subspace_shares()"],
    },
    "alike": {COUNT: ["leaves"], SHARE: ["proximity", "closest()"]},
    "oob": {BINARY: ["y"], COUNT: ["column"], SHARE: ["before"]},
    "within": {COUNT: ["size", "block"]},
    "stump": {LOSS: ["errors[stump]"]},
    "residuals": {"It is the median of some sizes.": ["delta"]},
    "loop": {COUNT: ["n_trees"], SETTING: ["rate"]},
    "stopping": {
        SETTING: ["tolerance"],
        LOSS: ["errors"],
        COUNT: [
            "patience",
            "max_trees",
            "last_progress",
            "n_trees - last_progress",
            "stop_early()",
        ],
    },
    "newton": {
        BINARY: ["y"],
        SETTING: ["lam"],
        LOSS: ["cost()"],
        SHARE: ["p", "p #2", "1 - p", "1 - p #2"],
    },
    "cutoff": {SHARE: ["cutoff"], LOSS: ["total_cost()"]},
    "margin": {SETTING: ["scale"], SHARE: ["level"], COUNT: ["k"]},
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
    idle = unsigned(NEVER_NEGATIVE.get(stage, {}))
    assert found == {*EQUIVALENT.get(stage, {}), *idle}


@pytest.mark.parametrize(("name", "stage"), STAGES)
def test_only_a_right_mutant_earns_full_marks(name, stage):
    assert_that_only_right_mutants_pass(stage, code_cells(name), unguarded(name))


@pytest.mark.parametrize("stage", QUICK_JUDGEMENTS)
def test_only_a_right_judgement_earns_full_marks(stage):
    assert_that_only_right_mutants_pass(stage, cells(SEEDS[0]), set_up(SEEDS[0]))


def test_every_excused_stage_exists():
    excused = {*EQUIVALENT, *NEVER_NEGATIVE}
    assert excused <= {*QUICK_JUDGEMENTS, *(stage for _, stage in STAGES)}
