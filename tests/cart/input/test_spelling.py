"""Text with one meaning is read, at fit and at predict. Text with two is refused."""

import numpy as np
import pandas as pd
import pytest

import cart

pytestmark = pytest.mark.filterwarnings("error")
NAN = np.nan


def frame(values):
    return pd.DataFrame({"x": values})


def stump(values, y=None):
    y = np.arange(len(values)) >= len(values) / 2 if y is None else y
    return cart.TreeClassifier(max_depth=1).fit(frame(values), y)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1", "2.5", "?", "#DIV/0!", " ", "n.a.", "1e3"], [1, 2.5, *[NAN] * 4, 1000]),
        (["12.5%", "7 %", "-3%", "0"], [12.5, 7, -3, 0]),
        (
            ["$1,493,660", "$950", "($12.50)", "-$3", "$-4"],
            [1493660, 950, -12.5, -3, -4],
        ),
        (["$1,200", "$900"], [1200, 900]),
        (["3,5", "4", "1.200,25 €"], [3.5, 4, 1200.25]),
        (["0,123", "1,200"], [0.123, 1.2]),
        (["1.200", "9", "2.500"], [1.2, 9, 2.5]),
        (["1 200", "1'300", "12,34,567", "−5"], [1200, 1300, 1234567, -5]),
        (["EUR 5", "EUR 7"], [5, 7]),
        (["36 months", "1 month", "60 months", "2 years"], [36, 1, 60, 24]),
        (["64GB", "128 GB", "1TB"], [64, 128, 1000]),
        (["500K", "1.2M", "900"], [500_000, 1_200_000, 900]),
        (["40 m2", "55.5 m2"], [40, 55.5]),
        (["3:30 PM", "12:15 am", "12:00 p.m.", "9:45:00"], [15.5, 0.25, 12, 9.75]),
    ],
    ids=str,
)
def test_numbers_are_read_as_people_write_them(texts, numbers):
    found = stump(texts)._encode(frame(texts))[:, 0]
    assert found == pytest.approx(numbers, nan_ok=True)


DAYS = pd.Series(pd.date_range("2021-03-10 15:30", periods=24, freq="17D"))
STYLES = ["%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%d.%m.%Y", "%d-%m-%Y", "%Y/%m/%d %H:%M"]
STYLES += ["%b %d, %Y", "%d-%b-%y", "%A, %d %B %Y", "%m/%d/%Y %I:%M:%S %p"]
STYLES += ["%Y-%m", "%b-%y", "%B %Y", "%m/%Y"]


@pytest.mark.parametrize("style", STYLES)
def test_dates_are_read_in_every_usual_style(style):
    texts = DAYS.dt.strftime(style)
    parsed = frame(pd.to_datetime(texts, format=style))
    tree = stump(texts.mask(texts.index == 3, "?"))
    assert np.array_equal(tree._encode(frame(texts)), tree._encode(parsed))
    far = pd.Series(pd.to_datetime(["2001-02-01", "2040-01-02"])).dt.strftime(style)
    assert tree.predict(frame(far)).tolist() == [False, True]


def test_one_new_row_is_read_as_the_training_rows_were():
    assert stump(["25/01/2021", "25/12/2021"]).predict(frame(["11/02/2021"])) == [False]
    assert stump(["1,5", "2,5"]).predict(frame(["1,200"])) == [False]
    assert stump(["64GB", "128GB"]).predict(frame(["1TB"])) == [True]


@pytest.mark.parametrize(
    ("texts", "choice"),
    [
        (["1,200", "900", "2,500"], "'1,200'.*thousands=','.*decimal=','"),
        (["03/04/2021", "05/06/2021"], "'03/04/2021'.*dayfirst=True.*dayfirst=False"),
        ([*map(str, range(12)), "refused"], r"'refused'.*na_values=\['refused'\]"),
        ([*map(str, range(40)), "<5"], "'<5'.*category"),
        ([f"{n} kg" for n in range(40)] + ["5 lb"], "'5 lb'"),
        ([*DAYS.dt.strftime("%F"), "soon"], "'soon'"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_two_meanings_stop_a_fit_unless_the_column_is_categories(texts, choice):
    with pytest.raises(ValueError, match=f"Column 'x'.*{choice}"):
        stump(texts)
    often = pd.Categorical(texts * 10)
    assert np.isnan(stump(often, often == texts[0]).tree_.threshold[0])


@pytest.mark.parametrize(
    "texts",
    [
        ["1st", "2nd", "3rd"],
        ["0", "1", "2", "3+"],
        ["18-24", "25-34", "65+"],
        ["A320", "B737", "747"],
        ["02116", "10001", "94110"],
        ["None", "Minor", "?"],
        ["1.2.3", "1.10.2", "2.1.10"],
        [str(17000 + i) for i in range(12)] + ["PC 17599", "A/5 21171", "LINE"],
    ],
    ids=str,
)
def test_names_and_codes_stay_categories(texts):
    assert np.isnan(stump(texts).tree_.threshold[0])


@pytest.mark.parametrize(
    ("train", "new"),
    [
        (["5 kg", "7 kg"], "7 lb"),
        (["5 kg", "7 kg"], "heavy"),
        ([0.1, 0.2], "15%"),
        ([1, 2], "2021-03-25"),
        (["25/01/2021", "25/12/2021"], "12/25/2021"),
    ],
)
def test_a_new_value_that_cannot_be_read_alike_is_named(train, new):
    with pytest.raises(ValueError, match=f"'x'.*'{new}'"):
        stump(train).predict(frame([new]))


def test_numbers_in_training_may_arrive_as_text_with_marks():
    assert stump([1, 2, 8, 9]).predict(frame(["1", "?", "8.5"]))[::2].tolist() == [0, 1]


def test_an_ordered_category_is_split_by_its_order():
    kind = pd.CategoricalDtype(["XS", "S", "M", "L", "XL"], ordered=True)
    tree = stump(pd.Series(["S", "M", "L"], dtype=kind), [0, 0, 1])
    assert cart.export_text(tree).startswith("x <= M?")
    for new in (pd.Series(["XS", "XL"], dtype=kind), ["XS", "xl"]):
        assert tree.predict(frame(new)).tolist() == [0, 1]
    assert cart.explain(tree, {"x": "XL"}).startswith("x <= M? no (XL)")
    with pytest.raises(ValueError, match="'XXL', which has no place in its order"):
        tree.predict(frame(["S", "XXL"]))


def test_a_time_of_day_is_shown_as_one():
    tree = stump(["9:00 AM", "4:30 PM"])
    assert cart.explain(tree, ["1:05 PM"]).startswith("x <= 12:45? no (13:05)")


def test_case_is_ignored_in_new_rows_unless_it_tells_categories_apart():
    assert stump(["blue", "blue", "red"]).predict(frame(["RED"])) == [True]
    grades = stump(pd.Categorical(["a", "A", "b"]), [0, 0, 1])
    assert "not seen" in cart.explain(grades, ["B"])


def test_a_regressors_target_is_read_like_a_column():
    X, prices = [[0], [1]], ["$1,200", "$950.50"]
    tree = cart.TreeRegressor().fit(X, prices)
    assert tree.predict(X).tolist() == [1200, 950.5] and tree.score(X, prices) == 1


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([3, 4, -999, 5], "-999, far from its other values"),
        (["3", "4", "?", "5"], "missing"),
        (pd.to_timedelta(range(4), "D"), "durations"),
        (DAYS[:4], "dates"),
        (DAYS[:4].dt.tz_localize("UTC"), "dates"),
    ],
)
def test_a_target_that_is_no_quantity_is_refused(y, message):
    with pytest.raises(ValueError, match=message):
        cart.TreeRegressor().fit(np.arange(4)[:, None], pd.Series(y, name="stay"))


def test_today_is_not_read_as_the_day_of_the_fit():
    days = [f"{day}/03/2021" for day in range(13, 30)] + ["today"]
    with pytest.raises(ValueError, match="but also 'today'"):
        cart.TreeRegressor().fit(pd.DataFrame({"day": days}), range(len(days)))
