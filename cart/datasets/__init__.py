"""Data for the course, with no download. Each function returns X and y.

Each names its makers and its licence. The full references are in the file
``cart/datasets/SOURCES.md``, which is installed with the package.
"""

from pathlib import Path as _Path

import pandas as _pd
from sklearn.datasets import load_iris as _load_iris

__all__ = ["bird_strikes", "concrete", "jungle_party", "penguins"]

_HERE = _Path(__file__).parent


def jungle_party() -> tuple[_pd.DataFrame, _pd.Series]:
    """The height and weight of 150 party guests, and each one's species.

    These are the sepal length and width of the iris flowers in Fisher (1936), as
    scikit-learn ships them, with the species renamed koala, fox and bonobo.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.jungle_party()
    >>> X.shape, X.columns.tolist(), y[0]
    ((150, 2), ['height', 'weight'], 'koala')
    """
    measurements, codes = _load_iris(return_X_y=True)
    X = _pd.DataFrame(measurements[:, :2], columns=["height", "weight"])
    species = ["koala", "fox", "bonobo"]
    return X, _pd.Series([species[code] for code in codes], name="species")


def penguins() -> tuple[_pd.DataFrame, _pd.Series]:
    """The island, measurements, sex and year of 344 penguins, and their species.

    Some values are missing. From Gorman, Williams and Fraser (2014) and Palmer
    Station LTER, under CC0.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.penguins()
    >>> X.shape, int(X["sex"].isna().sum()), y[0]
    ((344, 7), 11, 'Adelie')
    """
    X = _pd.read_csv(_HERE / "penguins.csv")
    return X, X.pop("species")


def concrete() -> tuple[_pd.DataFrame, _pd.Series]:
    """The ingredients and age of 1,030 specimens of concrete, and their strength.

    Ingredients are in kg/m³, age in days and strength in MPa. Many mixes were
    tested at several ages, so the rows are related. Copyright Prof. I-Cheng Yeh
    (1998), under CC BY 4.0.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.concrete()
    >>> X.shape, len(X.drop(columns="age").drop_duplicates()), y.name
    ((1030, 8), 427, 'compressive_strength')
    """
    X = _pd.read_csv(_HERE / "concrete.csv")
    return X, X.pop("compressive_strength")


def bird_strikes() -> tuple[_pd.DataFrame, _pd.Series]:
    """10,000 reports of aircraft hitting wildlife, and whether each was damaged.

    y is True where the report gives any amount of damage but "None". X keeps all
    the other columns under their own names, including three of costs that are
    known only after the event. From the US Federal Aviation Administration's
    Wildlife Strike Database, 1990 to July 2002, in the US public domain.

    Examples
    --------
    >>> import cart
    >>> X, y = cart.datasets.bird_strikes()
    >>> X.shape, round(float(y.mean()), 3), X["Flight Date"].max().year
    ((10000, 13), 0.106, 2002)
    """
    X = _pd.read_csv(
        _HERE / "birdstrikes.csv",
        keep_default_na=False,  # "None" is an amount of damage, not a missing value
        na_values=[""],
        parse_dates=["Flight Date"],
    )
    return X, (X.pop("Effect Amount of damage") != "None").rename("damaged")
