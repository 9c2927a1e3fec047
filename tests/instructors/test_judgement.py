"""The assignment "judgement" accepts sound methods, and only those, on any seed.

Set JUDGEMENT_SEEDS=20 to try twenty seeds in place of two.
"""

import ast
import hashlib
import json
import os
import re
from functools import cache, partial
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import (
    GradientBoostingRegressor,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LassoCV, LinearRegression, LogisticRegression
from sklearn.model_selection import (
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    cross_val_predict,
    cross_val_score,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cart
from cart_course.book import ROOT
from instructors._kit.judgement import source, stamp
from instructors._kit.judgement.notebook import STAGES, TEMPLATE, problems

SEEDS = [f"term {i}" for i in range(int(os.environ.get("JUDGEMENT_SEEDS", 2)))]
TESTS = ["visible", "general", "edges"]
SHUFFLED = KFold(4, shuffle=True, random_state=7)
SMALL_TREE = DecisionTreeClassifier(max_leaf_nodes=5)
LARGE_LEAVES = DecisionTreeRegressor(min_samples_leaf=20)
FOREST = RandomForestRegressor(15, random_state=1)
PRIVATE = re.compile(r"### BEGIN (SOLUTION|HIDDEN TESTS).*?### END \1", re.DOTALL)


@cache
def cells(seed):
    return {cell.id: cell for cell in source(seed).cells}


def set_up(seed):
    names = {}
    exec(cells(seed)["judgement-setup"].source, names)
    return names


def mark(seed, stage, answers):
    """The stage's points. A test may fail only by one of its own assertions."""
    names, points = set_up(seed) | answers, 0
    for test in TESTS:
        cell = cells(seed)[f"{stage}-{test}"]
        try:
            exec(cell.source, dict(names))
        except AssertionError:
            continue
        points += cell.metadata.nbgrader.points
    return points


def rmse(y, said):
    return np.mean((y - said) ** 2) ** 0.5


# Each way of answering a stage takes the set-up's names as the attributes of `t`.


def read_curves(t, choose, judge=None):
    diagnoses, depths = {}, {}
    for variety, folds in t.error_curves.groupby("variety"):
        by_depth = folds.groupby("depth")[["training", "validation"]]
        mean, used = by_depth.mean(), t.depth_in_use[variety]
        depths[variety] = best = choose(mean, by_depth.sem())
        if judge:
            diagnoses[variety] = judge(*mean.loc[used])
        elif mean.validation[used] - mean.validation[best] <= 0.02:
            diagnoses[variety] = "neither"
        else:
            diagnoses[variety] = "underfitting" if used < best else "overfitting"
    return {"diagnoses": pd.Series(diagnoses), "better_depths": depths}


def one_standard_error(mean, error):
    best = mean.validation.idxmin()
    return (mean.validation <= mean.validation[best] + error.validation[best]).idxmax()


def deepest_that_will_do(mean, _):
    return float(mean.index[mean.validation < mean.validation.min() + 0.02].max())


def by_the_gap(training, validation):
    if validation - training > 0.1:
        return "overfitting"
    return "underfitting" if training > 0.2 else "neither"


def corrections(t):
    later = t.ledger.loc[t.gate_slips.index]
    return later.drop(columns="spoiled") - t.gate_slips, later.spoiled


def by_correlation(t):
    change, spoiled = corrections(t)
    return change.loc[:, change.any()].corrwith(spoiled).abs().idxmax()


def by_a_stump(t):
    change, spoiled = corrections(t)
    stump = DecisionTreeClassifier(max_depth=1).fit(change, spoiled)
    return change.columns[stump.feature_importances_.argmax()]


def most_often_changed(t):
    return corrections(t)[0].ne(0).sum().idxmax()


def strongest(t):
    return t.ledger.drop(columns="spoiled").corrwith(t.ledger.spoiled).idxmax()


def hunt(t, find, model=SMALL_TREE, drops=True, holds_out=True):
    column = find(t)
    X, y = t.ledger.drop(columns=["spoiled"] + [column] * drops), t.ledger.spoiled
    if holds_out:
        accuracy = cross_val_score(model, X, y, cv=SHUFFLED).mean()
    else:
        accuracy = model.fit(X, y).score(X, y)
    return {"leaking_column": column, "gate_accuracy": accuracy}


def untuned():
    return {
        "linear": [LinearRegression()],
        "tree": [DecisionTreeRegressor(min_samples_leaf=10, random_state=1)],
        "forest": [RandomForestRegressor(25, random_state=1)],
        "booster": [GradientBoostingRegressor(random_state=1)],
    }


def other_libraries():
    booster = partial(HistGradientBoostingRegressor, max_iter=60, learning_rate=0.2)
    return {
        "linear": [LassoCV(cv=3)],
        "tree": [DecisionTreeRegressor(max_leaf_nodes=n) for n in (4, 8, 16, 32)],
        "forest": [cart.ForestRegressor(25, max_features=0.5, random_state=1)],
        "booster": [booster(max_depth=2)],
    }


def compare(t, make_models=untuned, part="validation", without=None):
    chosen = {}
    for fruit, plots in t.trials.groupby("fruit"):
        X, y = plots.drop(columns=["fruit", "part", "crop"]), plots.crop
        fit, held = plots.part == "training", plots.part == part
        scores = {
            kind: max(m.fit(X[fit], y[fit]).score(X[held], y[held]) for m in models)
            for kind, models in make_models().items()
            if kind != without
        }
        enough = max(scores.values()) - 0.1
        chosen[fruit] = next(kind for kind in scores if scores[kind] >= enough)
    return {"chosen_models": chosen}


def always(t, kind):
    return {"chosen_models": dict.fromkeys(t.trials.fruit, kind)}


def isotonic(readings, rotten, grid):
    return IsotonicRegression(out_of_bounds="clip").fit(readings, rotten).predict(grid)


def platt(readings, rotten, grid):
    def log_odds(p):
        p = np.clip(np.asarray(p), 0.001, 0.999).reshape(-1, 1)
        return np.log(p / (1 - p))

    model = LogisticRegression().fit(log_odds(readings), rotten)
    return model.predict_proba(log_odds(grid))[:, 1]


def leaf_shares(readings, rotten, grid):
    tree = cart.TreeRegressor(min_samples_leaf=100).fit(readings.to_frame(), rotten)
    return tree.predict(pd.DataFrame({"reading": grid}))


def cut(t, calibrate=None, rule=lambda alarm, miss: alarm / (alarm + miss)):
    chance = rule(t.mistake_costs["false alarm"], t.mistake_costs["miss"])
    grid = np.arange(0.001, 1, 0.001)
    risk = calibrate(t.sniffed.reading, t.sniffed.rotten, grid) if calibrate else grid
    return {
        "laboratory_cutoff": round(chance, 2),
        "sniffer_cutoff": round(np.mean(risk <= chance), 2),
    }


def report(t, folds, group="farm", model=FOREST, choose="validation", score="test"):
    X, y = t.stored_apples.drop(columns=["farm", "tree", "days"]), t.stored_apples.days
    groups = t.stored_apples[group] if group else None
    errors = -cross_val_score(
        model, X, y, cv=folds, groups=groups, scoring="neg_root_mean_squared_error"
    )
    is_right = t.contest.iloc[:, 2:].eq(t.contest.kept, axis=0)
    accuracy = is_right.groupby(t.contest.part).mean()
    winner = accuracy.loc[choose].idxmax()
    return {
        "newsletter_rmse": errors.mean(),
        "winning_entry": winner,
        "newsletter_accuracy": round(accuracy.loc[score, winner], 2),
    }


def by_medians(X, y):
    tree = DecisionTreeRegressor(criterion="absolute_error", max_depth=2).fit(X, y)
    return y.index[y > 1.5 * tree.predict(X)]


def by_held_out_residuals(X, y):
    forest = RandomForestRegressor(15, min_samples_leaf=10, random_state=1)
    residuals = y - cross_val_predict(forest, X, y, cv=SHUFFLED)
    return np.flatnonzero(residuals > 4 * residuals.std())


def heaviest(_, y):
    return y.nlargest(6).index


def mend(t, find, model=LARGE_LEAVES, drops=True, holds_out=True):
    X, y = t.harvest.drop(columns="crop"), t.harvest.crop
    rows = find(X, y)
    if drops:
        X, y = X.drop(rows), y.drop(rows)
    if holds_out:
        said = cross_val_predict(model, X, y, cv=SHUFFLED)
    else:
        said = model.fit(X, y).predict(X)
    return {"rows_in_pounds": rows, "harvest_rmse": rmse(y, said)}


BY_GROUP = GroupKFold(4, shuffle=True, random_state=7)
SOUND = {
    "curves": {
        "one standard error": partial(read_curves, choose=one_standard_error),
        "deepest that will do": partial(read_curves, choose=deepest_that_will_do),
    },
    "leak": {
        "correlation": partial(hunt, find=by_correlation),
        "a stump and a forest": partial(
            hunt,
            find=by_a_stump,
            model=RandomForestClassifier(25, min_samples_leaf=5, random_state=1),
        ),
    },
    "models": {
        "little tuning": compare,
        "other libraries": partial(compare, make_models=other_libraries),
    },
    "cutoff": {
        "isotonic regression": partial(cut, calibrate=isotonic),
        "logistic regression": partial(cut, calibrate=platt),
        "leaf shares": partial(cut, calibrate=leaf_shares),
    },
    "honest": {
        "cart's forest": partial(
            report, folds=BY_GROUP, model=cart.ForestRegressor(15, random_state=1)
        ),
        "repeated splits, large leaves": partial(
            report,
            folds=GroupShuffleSplit(5, test_size=0.3, random_state=1),
            model=RandomForestRegressor(15, min_samples_leaf=40, random_state=1),
        ),
    },
    "regression": {
        "medians": partial(mend, find=by_medians),
        "held-out residuals": partial(
            mend, find=by_held_out_residuals, model=cart.TreeRegressor(max_depth=3)
        ),
    },
}
# Each has the most points that it may get.
UNSOUND = {
    "curves": {
        "training error": (
            partial(read_curves, choose=lambda m, _: m.training.idxmin()),
            1,
        ),
        "narrowest gap": (
            partial(
                read_curves, choose=lambda m, _: (m.validation - m.training).idxmin()
            ),
            1,
        ),
        "a wide gap is overfitting": (
            partial(read_curves, choose=one_standard_error, judge=by_the_gap),
            5,
        ),
    },
    "leak": {
        "strongest column": (partial(hunt, find=strongest), 1),
        "most often changed": (partial(hunt, find=most_often_changed), 1),
        "leak left in": (partial(hunt, find=by_correlation, drops=False), 6),
        "training score": (
            partial(
                hunt,
                find=by_correlation,
                model=DecisionTreeClassifier(),
                holds_out=False,
            ),
            6,
        ),
    },
    "models": {
        "training score": (partial(compare, part="training"), 6),
        "no booster tried": (partial(compare, without="booster"), 6),
        "always a forest": (partial(always, kind="forest"), 1),
    },
    "cutoff": {
        "a half": (partial(cut, rule=lambda *_: 0.5), 1),
        "best accuracy": (partial(cut, calibrate=platt, rule=lambda *_: 0.5), 1),
        "costs swapped": (
            partial(cut, calibrate=platt, rule=lambda a, m: m / (a + m)),
            1,
        ),
        "readings as probabilities": (cut, 6),
    },
    "honest": {
        "random folds": (partial(report, folds=SHUFFLED, group=None), 5),
        "whole trees": (partial(report, folds=BY_GROUP, group="tree"), 5),
        "best of many": (partial(report, folds=BY_GROUP, score="validation"), 6),
        "chosen on the test": (partial(report, folds=BY_GROUP, choose="test"), 6),
    },
    "regression": {
        "heaviest crops": (partial(mend, find=heaviest), 1),
        "slips left in": (partial(mend, find=by_medians, drops=False), 6),
        "training score": (
            partial(
                mend, find=by_medians, model=DecisionTreeRegressor(), holds_out=False
            ),
            6,
        ),
    },
}


def listed(methods):
    return [(stage, name) for stage in methods for name in methods[stage]]


@cache
def model_answers(seed, stage):
    names = set_up(seed)
    given = set(names)
    exec(cells(seed)[f"{stage}-answer"].source, names)
    return {name: value for name, value in names.items() if name not in given}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("stage", STAGES)
def test_the_model_solution_gets_full_marks(stage, seed):
    assert mark(seed, stage, model_answers(seed, stage)) == 10


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("stage", "name"), listed(SOUND))
def test_a_sound_method_gets_full_marks(stage, name, seed):
    assert mark(seed, stage, SOUND[stage][name](SimpleNamespace(**set_up(seed)))) == 10


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("stage", "name"), listed(UNSOUND))
def test_an_unsound_method_passes_the_visible_test_and_loses_marks(stage, name, seed):
    method, most = UNSOUND[stage][name]
    assert 1 <= mark(seed, stage, method(SimpleNamespace(**set_up(seed)))) <= most


def test_the_answers_to_another_seed_earn_little():
    marks = [mark(SEEDS[0], s, model_answers("term 1", s)) for s in STAGES]
    assert sum(marks) <= 20


@pytest.mark.parametrize(
    "answer", [None, ..., "six", np.nan, [], [[1, 2]], np.ones((2, 2)), {"Cox": [1]}]
)
@pytest.mark.parametrize("stage", STAGES)
def test_an_answer_of_the_wrong_form_gets_a_message_and_no_marks(stage, answer):
    names = re.findall(r"\w+", cells(SEEDS[0])[f"{stage}-answer"].source.split("\n")[0])
    assert mark(SEEDS[0], stage, dict.fromkeys(names, answer)) == 0


def test_the_cells_follow_the_conventions():
    notebook = source(SEEDS[0])
    nbformat.validate(notebook)
    ids = [f"{stage}-{part}" for stage in STAGES for part in ["task", "answer", *TESTS]]
    assert [cell.id for cell in notebook.cells] == ["start", "judgement-setup", *ids]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert cell.metadata.nbgrader.grade_id == cell.id and not cell.outputs


def test_every_assertion_has_a_constant_sentence():
    for cell in nbformat.read(TEMPLATE, as_version=4).cells:
        nodes = ast.walk(ast.parse(cell.source)) if cell.cell_type == "code" else []
        for node in nodes:
            if isinstance(node, ast.Assert):
                assert re.fullmatch(r"[A-Z][^.{]+\.", node.msg.value)


def test_a_release_differs_between_seeds_only_in_its_stamp_and_tables():
    def released(seed):
        text = "\n".join(PRIVATE.sub("", cell.source) for cell in cells(seed).values())
        assert seed not in text and len(text) < 200_000
        text, n_stamps = re.subn(stamp(seed), "", text)
        assert n_stamps == 1 and stamp(seed) in cells(seed)["judgement-setup"].source
        return re.sub(r"_unpack\('[\w+/=]+'\)", "", text)

    assert released("term 0") == released("term 1")


def test_a_seed_gives_the_same_notebook_every_time():
    assert source("été 2027") == source("été 2027")


def test_a_seed_keeps_its_tables_and_key_in_every_release():
    stored = json.loads((ROOT / "tests/stored/judgement-seed-1.json").read_text())
    drawn = problems(stored["seed"])
    assert stamp(stored["seed"]) == stored["stamp"]
    key = {stage: problem.key for stage, problem in drawn.items()}
    assert json.loads(json.dumps(key)) == stored["key"]
    tables = [table for problem in drawn.values() for table in problem.tables.values()]
    text = "".join(table.to_csv(index=False, lineterminator="\n") for table in tables)
    assert hashlib.sha256(text.encode()).hexdigest() == stored["tables"]
