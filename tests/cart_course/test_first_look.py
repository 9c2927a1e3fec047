"""The first score is one that will hold, and the result can be used."""

import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import cart
from cart.course import first_look, read_table
from cart_course.own_data.models import auc
from cart_course.own_data.plan import make_plan

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def noise(rng, n_rows, names="abc"):
    return pd.DataFrame({name: rng.normal(50, 10, n_rows).round(1) for name in names})


def coins(rng, n_rows):
    return rng.choice(["p", "q"], n_rows)


def people(rng, name="patient"):
    """Each has one target, which nothing predicts for a new person."""
    each = noise(rng, 40).assign(
        y=coins(rng, 40), site=coins(rng, 40), sex=coins(rng, 40)
    )
    each[name] = rng.permutation(40) * 7
    rows = each.loc[each.index.repeat(rng.integers(4, 10, 40))]
    return rows.assign(pulse=rng.normal(size=len(rows))).sample(frac=1, random_state=0)


def walk(rng):
    days = pd.date_range("2022-01-01", periods=100).repeat(3)
    y = rng.normal(size=100).cumsum().repeat(3)
    return noise(rng, 300, "a").assign(day=days, y=y).sample(frac=1, random_state=0)


@pytest.fixture
def scores(capsys):
    def scores(data, **settings):
        look = first_look(data, "y", **settings)
        said = capsys.readouterr().out
        found = dict(re.findall(r"(?m)^  (\w[a-z ]*?) +(-?\d+\.\d+)", said))
        if "'shuffled'" in said:
            found["shuffled"] = re.search(r"(?m)^  forest .* (\S+)$", said)[1]
        return {name: float(n) for name, n in found.items()} | {
            "said": said,
            "look": look,
        }

    return scores


def test_copies_do_not_flatter(scores, rng):
    found = scores(pd.concat([noise(rng, 100).assign(y=coins(rng, 100))] * 3))
    assert found["forest"] < 0.65 and found["shuffled"] > 0.85
    assert "200 rows are copies" in found["said"]


def test_rows_that_agree_because_they_have_few_values_are_not_copies(rng):
    data = pd.DataFrame(rng.integers(3, size=(500, 3)), columns=[*"abc"])
    assert not make_plan(data.assign(y=coins(rng, 500)), "y").has_copies


def test_people_are_held_out_whole_even_if_their_column_is_left_out(scores, rng):
    found = scores(people(rng), leave_out=["patient"])
    assert found["forest"] < 0.75 and found["shuffled"] > 0.9
    assert "GROUP = False" in found["said"]


@pytest.mark.parametrize("name", ["patient", "CustomerID", "store_nr", "tag"])
def test_a_group_is_found_by_its_name_or_by_what_it_fixes(rng, name):
    plan = make_plan(people(rng, name).drop(columns=[*"abc"]), "y")
    assert plan.group == name
    for train, test in plan.folds:
        assert not set(plan.data[name][train]) & set(plan.data[name][test])
    assert make_plan(people(rng, name), "y", group=False).group is None


@pytest.mark.parametrize("load", ["penguins", "concrete", "jungle_party"])
def test_an_ordinary_category_or_measurement_is_no_group(load):
    X, y = getattr(cart.datasets, load)()
    plan = make_plan(X.assign(y=y), "y")
    assert plan.group is None and list(plan.task.X) == list(X)


def test_later_rows_are_held_out(scores, rng):
    found = scores(data := walk(rng))
    assert found["forest"] < 0.3 and found["shuffled"] > 0.7
    plan = make_plan(data, "y", leave_out=["day"])
    for train, test in plan.folds:
        assert plan.data["day"][train].max() < plan.data["day"][test].min()
    assert plan.data["day"][plan.folds[0][1]].max() == data["day"].max()


def test_a_date_of_birth_is_not_the_rows_time_unless_it_is_named(rng):
    data = walk(rng).rename(columns={"day": "date_of_birth"})
    assert make_plan(data, "y").time is None
    assert make_plan(data, "y", time="date_of_birth").time == "date_of_birth"
    assert make_plan(walk(rng), "y", time=False).time is None


def test_with_people_and_years_the_test_rows_are_new_in_both(rng):
    data = people(rng)
    plan = make_plan(data.assign(year=rng.integers(2001, 2009, len(data))), "y")
    assert len(plan.folds) == 5
    for train, test in plan.folds:
        before, after = plan.data.iloc[train], plan.data.iloc[test]
        assert before["year"].max() < after["year"].min()
        assert not set(before["patient"]) & set(after["patient"])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Unnamed: 0", range(200)),
        ("position", range(1, 201)),
        ("order_id", np.arange(200) * 13 + 7),
        ("who", [f"pupil {i}" for i in range(200)]),
    ],
)
def test_what_only_names_a_row_is_left_out_and_can_be_kept(rng, name, values):
    data = noise(rng, 200).assign(y=["p"] * 100 + ["q"] * 100, **{name: values})
    plan = make_plan(data, "y")
    assert list(plan.task.X) == [*"abc"]
    assert any(repr(name) in note and "KEEP" in note for note in plan.notes)
    assert name in make_plan(data, "y", keep=[name]).task.X


def test_a_rare_class_is_scored_by_its_ranking_and_noise_stays_out_of_the_tree(
    scores, rng
):
    data = noise(rng, 3000).assign(state=rng.integers(50, size=3000))
    data["state"] = "state " + data["state"].astype(str)
    chance = 1 / (1 + np.exp(3.4 - (data["a"] - 50) / 9))
    found = scores(data.assign(y=np.where(rng.random(3000) < chance, "bad", "good")))
    assert "\nAUC " in found["said"] and "column is 'a'" in found["said"]
    assert found["baseline"] == 0.5 and min(found["one column"], found["forest"]) > 0.65
    assert found["look"].forest.min_samples_leaf > 1
    assert set(
        re.findall(r"(\w+) (?:<=|in|is) ", cart.export_text(found["look"].tree))
    ) == {"a"}


@pytest.mark.parametrize("seed", range(3))
def test_noise_gives_a_tree_of_one_leaf(scores, seed):
    rng = np.random.default_rng(seed)
    found = scores(noise(rng, 200, "abcdy"))
    assert found["look"].tree.get_n_leaves() == 1 and found["one column"] < 0.05


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (lambda d: d[:8], {}, "8 rows are too few"),
        (lambda d: d.assign(y=d["y"].where(d["y"] == "p")), {}, "(?s)one value.*If NA"),
        (lambda d: d.rename(columns={"y": "z"}), {}, "no column 'y'.*'a', 'b'"),
        (lambda d: d, {"leave_out": ["A"]}, "no column 'A'"),
        (lambda d: d, {"leave_out": [*"abc"]}, "No column is left"),
        (lambda d: d, {"is_number": True}, "IS_NUMBER = False"),
        (lambda d: d.assign(y=d["a"]), {"is_number": False}, "IS_NUMBER = True"),
        (lambda d: d.assign(y=d["a"].mask(d.index < 5, -999)), {}, "-999"),
        (
            lambda d: d.assign(y=pd.Timestamp(0) + d["a"] * pd.Timedelta("1D")),
            {},
            "dates",
        ),
        (lambda d: d.assign(t=1), {"time": "t"}, "(?s)Too few rows.*TIME = False"),
    ],
)
def test_what_cannot_be_scored_is_refused_with_its_cause(
    rng, change, settings, message
):
    with pytest.raises(ValueError, match=message):
        first_look(change(noise(rng, 60).assign(y=coins(rng, 60))), "y", **settings)


def loans(rng, n_rows):
    rate = rng.uniform(5, 25, n_rows)
    return pd.DataFrame(
        {
            "rate": [f"{r:.1f}%" for r in rate],
            "=note": rng.choice(["=1+1", 'it\'s "so"', "plain"], n_rows),
            "opened": rng.choice(["9:30 AM", "4:15 PM"], n_rows),
            "y": np.where(rate + rng.normal(0, 2, n_rows) > 22, "-bad", "good"),
        }
    )


def test_the_result_can_be_taken_to_work(rng, tmp_path, capsys):
    loans(rng, 400).to_csv(tmp_path / "old.csv", index=False)
    loans(rng, 50).drop(columns="y").to_csv(tmp_path / "new.csv", index=False)
    look = first_look(data := read_table(tmp_path / "old.csv"), "y")
    assert repr(look.importances()).splitlines()[1].split()[0] == "rate"

    _, usual, mine = map(str.split, repr(look.cut_off(miss=9)).splitlines())
    assert (usual[0], mine[0]) == ("0.5", "0.1")
    assert int(mine[1]) < int(usual[1]) and int(mine[3]) == 9 * int(mine[1]) + int(
        mine[2]
    )

    look.save(new := read_table(tmp_path / "new.csv", like=data), tmp_path)
    saved = pd.read_csv(tmp_path / "predictions.csv")
    forest = pickle.loads((tmp_path / "forest.pickle").read_bytes())
    chance = forest.predict_proba(new)[:, 0]
    assert (
        saved["flagged"].tolist() == (chance > 0.1).tolist() and saved["flagged"].any()
    )
    assert "'=1+1" in set(saved["'=note"]) and "'-bad" in set(saved["predicted y"])
    with pytest.raises(ValueError, match=r"lack the columns \['rate'\]"):
        look.predictions(new.drop(columns="rate"))


def signal(data, rng):
    return data["a"] + rng.normal(0, 4, len(data))


TABLES = {
    "text and a rare class": lambda rng: loans(rng, 400),
    "copies": lambda rng: pd.concat(
        [noise(rng, 150).assign(y=lambda d: signal(d, rng))] * 2
    ),
    "groups": lambda rng: people(rng).assign(y=lambda d: d["pulse"] > 0),
    "time": lambda rng: walk(rng).assign(y=lambda d: signal(d, rng)),
    "both": lambda rng: people(rng).assign(
        year=lambda d: rng.integers(2001, 2009, len(d)), y=lambda d: d["pulse"] > 0
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_script_does_the_same_job_without_cart(name, scores, rng, tmp_path):
    found = scores(data := TABLES[name](rng))
    look = found["look"]
    look.cut_off(miss=4)
    look.save(data.drop(columns="y")[:30], tmp_path)
    without_cart = (
        "import sys; sys.modules['cart'] = sys.modules['cart_course'] = None\n"
    )
    command = [
        sys.executable,
        "-W",
        "error",
        "-c",
        without_cart + look.script(tmp_path),
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert float(done.stdout.split()[1]) == pytest.approx(found["forest"], abs=0.1)
    assert len(pd.read_csv(tmp_path / "sklearn-predictions.csv")["predicted"]) == 30


def test_the_auc_is_scikit_learns_with_ties_too(rng):
    is_it = rng.random(200) < 0.2
    chance = (rng.random(200) + 0.3 * is_it).round(1)
    assert auc(is_it, chance) == pytest.approx(roc_auc_score(is_it, chance))


def test_a_time_in_words_is_not_put_in_alphabetical_order(rng):
    data = noise(rng, 60).assign(month=np.repeat(["Jan", "Feb", "Mar"], 20))
    with pytest.raises(ValueError, match="order is not known"):
        make_plan(data, "a", time="month")
    data["month"] = np.repeat(["2021 Q4", "2022 Q1", "2022 Q2"], 20)
    _, tested = make_plan(data, "a", time="month").folds[0]
    assert tested.tolist() == list(range(40, 60))


def test_the_script_takes_a_time_that_is_text(rng, tmp_path):
    quarters = np.repeat(["2021 Q4", "2022 Q1", "2022 Q2"], 20)
    data = noise(rng, 60).assign(quarter=quarters)
    look = first_look(data, "a", time="quarter")
    look.save(data.tail(1), tmp_path)
    subprocess.run([sys.executable, "-c", look.script(tmp_path)], check=True)
    predicted = pd.read_csv(tmp_path / "sklearn-predictions.csv")
    assert predicted["quarter"].tolist() == ["2022 Q2"]
