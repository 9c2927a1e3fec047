"""Write a first look as a script that needs only pandas and scikit-learn."""

from pathlib import Path
from pprint import pformat
from typing import Any

from ..writing import as_text
from .plan import TIME_RANK, Plan

SCRIPT = """\
import joblib
import numpy as np
import pandas as pd
from sklearn import compose, ensemble, inspection, model_selection
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

NUMBERS = {numbers}
TEXT = {text}
TARGET, SCORE = {target}, {score!r}

options = dict(dtype=dict.fromkeys(TEXT, str), keep_default_na=False, na_values="")
data = pd.read_csv({table}, **options){without_copies}
new = pd.read_csv({new}, **options)
X, y = data[NUMBERS + TEXT], data[TARGET]

{folds}

one_hot = OneHotEncoder(handle_unknown="ignore", max_categories=50, sparse_output=False)
model = make_pipeline(
    compose.make_column_transformer((one_hot, TEXT), remainder="passthrough"),
    ensemble.{forest}(
        min_samples_leaf={leaf_size}, max_features={max_features!r}, random_state=0
    ),
)
scores = model_selection.cross_val_score(model, X, y, cv=folds, scoring=SCORE)
print(f"{{SCORE}}: {{np.nanmean(scores):.2f}}")

train, test = folds[-1]
model.fit(X.iloc[train], y.iloc[train])
held_out = X.iloc[test], y.iloc[test]
falls = inspection.permutation_importance(model, *held_out, scoring=SCORE)
print(pd.Series(falls.importances_mean, X.columns).nlargest(10).round(3))

model.fit(X, y)
rows = new[NUMBERS + TEXT]
new["predicted"] = model.predict(rows){flag}
new.to_csv({predictions}, index=False)
joblib.dump(model, {model})
"""
SHUFFLED = """\
splitter = model_selection.{splitter}(5, shuffle=True, random_state=0)
folds = list(splitter.split(X, y))"""
BY_GROUP = """\
# Hold out whole groups. A row with no group is a group of its own.
groups = data[{group}].astype(str).where(data[{group}].notna(), data.index.astype(str))
folds = list(model_selection.GroupKFold(5).split(X, y, groups))"""
ONLY_LATER = """
# Test them only on later rows than those trained on.
is_late = (data[{time}] >= data[{time}].quantile(0.6, "higher")).to_numpy()
folds = [(a[~is_late[a]], b[is_late[b]]) for a, b in folds if is_late[b].any()]"""
BY_TIME = """\
# Train on the past, and test on the block of time that follows it.
time = data[{time}]
starts = time.quantile([0.4, 0.6, 0.8], "higher").unique()
starts = starts[starts > 0]
folds = [
    (np.flatnonzero(time < start), np.flatnonzero((start <= time) & (time < end)))
    for start, end in zip(starts, [*starts[1:], np.inf])
]"""
FLAG = """
chance = model.predict_proba(rows)[:, list(model.classes_).index({flag})]
new["flagged"] = chance > {cut_off:.3g}"""


def literal(value: Any) -> str:
    """Code for a name or a class, as it stands in the saved table."""
    return repr(as_text(value) if isinstance(value, str) else value)


def listed(names: list[str]) -> str:
    return pformat([*map(as_text, names)], indent=4, compact=True).replace("[   ", "[")


def folds_for(plan: Plan) -> str:
    group, time = literal(plan.group), literal(TIME_RANK)
    if plan.group:
        return (BY_GROUP + ONLY_LATER * bool(plan.time)).format(group=group, time=time)
    if plan.time:
        return BY_TIME.format(time=time)
    return SHUFFLED.format(splitter="StratifiedKFold" if plan.task.classes else "KFold")


def script_for(
    plan: Plan, forest: Any, flag: tuple[Any, float] | None, folder: Path
) -> str:
    X, classes = plan.task.X, plan.task.classes
    text = [name for name in X if X[name].dtype == "category"]
    auc = "roc_auc" if len(classes) == 2 else "roc_auc_ovr"
    files = {
        "table": "table.csv",
        "new": "new.csv",
        "predictions": "sklearn-predictions.csv",
        "model": "sklearn-model.joblib",
    }
    return SCRIPT.format(
        numbers=listed([name for name in X if name not in text]),
        text=listed(text),
        target=literal(plan.target),
        score={"R²": "r2", "accuracy": "accuracy", "AUC": auc}[plan.score],
        without_copies="\ndata = data.drop_duplicates(NUMBERS + TEXT)"
        * plan.has_copies,
        folds=folds_for(plan),
        forest="RandomForestClassifier" if classes else "RandomForestRegressor",
        leaf_size=forest.min_samples_leaf,
        max_features=forest.max_features,
        flag=FLAG.format(flag=literal(flag[0]), cut_off=flag[1]) if flag else "",
        **{key: repr((folder / name).as_posix()) for key, name in files.items()},
    )
