"""The checks for the exercises of chapter 8."""

from typing import Any

import numpy as np

from cart import plain

from ...notebook.cases import random_cases
from ...notebook.judging import (
    CORNERS,
    attempt,
    compare,
    exercise,
    is_same,
    option,
)
from ...notebook.running import Code, seeded, written
from ...notebook.values import Number, number, numeric


@numeric
def credit_by_hand() -> Number:
    mistakes = {
        "Multiply each gain by its node's share of the rows.": 0.75 / 0.95,
        "That is b's weighted gain. Divide it by the total for both features.": 0.3,
        "It is the gains that count, not the number of splits.": 2 / 3,
        "That is the importance of a.": 0.4,
    }
    return number(
        0.6,
        mistakes,
        "Start with each split's gain and its node's share of the rows.",
        places=2,
    )


@exercise
def flat_or_not(answer: Any) -> None:
    reply = "It does for half of the rows. What does it do for the other half?"
    option(answer, "flat", {"rises": reply, "falls": reply})


# A fitted model that predicts by a rule about one column.
MODEL = """import types
model = types.SimpleNamespace(predict=lambda X: {})
model.score = lambda X, y: np.mean(model.predict(X) == y)"""


@exercise
def spreading_shuffle(function: Any) -> None:
    X = Code("np.c_[np.arange(40.0) % 2, range(40)]")
    y = Code("np.arange(40).clip(7) % 2")  # the model gets four of these wrong
    model = Code("model", MODEL.format("np.array(X)[:, 0] > 0"))
    trial = attempt(function, model, X, y, seeded(0))
    used, unused = trial.array((2,))
    about = "The first column's importance should be about 0.4."
    trial.require(abs(used - 0.4) < 0.3, about)
    still = "Is the first still shuffled when you score it?" if unused == used else ""
    trial.require(unused == 0, f"The model never uses the second column. {still}")
    trial.require(is_same(trial.given[1], X.value()), "But it changed the caller's X.")

    X = Code("np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (100, 1))")
    y = Code("np.tile([0, 1, 1, 0], 100)")
    model = Code("model", MODEL.format("np.sum(X, axis=1) % 2"))
    trial = attempt(function, model, X, y, seeded(0))
    trial.require(
        is_same(trial.array((2,)), [0.5, 0.5], 0.15),
        "This model needs both columns, so each should get about 0.5. "
        "Shuffle one column at a time, with the others as they were.",
    )
    for dice in random_cases():
        n_columns, n_copies = dice.size(1, 6), dice.whole(150, 200)
        pair, column = dice.table(2, n_columns), dice.whole(0, n_columns - 1)
        pair[:, column].sort()
        # The model is always right or always wrong, until a shuffle leaves it to luck.
        labels, fall = dice.pick([([-1, 1], 0.5), ([1, -1], -0.5), ([-1, -1], 0)])
        if not fall:  # a shuffle cannot change a constant column
            pair[:, column] = -dice.whole(1, 9)
        X = Code(f"np.tile({written(pair)}, ({n_copies}, 1))")
        y = Code(f"np.tile({labels}, {n_copies})")
        rule = f"np.where(np.array(X)[:, {column}] > {pair[0, column]}, 1, -1)"
        model = Code("model", MODEL.format(rule))
        trial = attempt(function, model, X, y, seeded(dice.seed))
        falls = trial.array((n_columns,))
        about = f"The importance of column {column} should be about {fall}."
        trial.require(abs(falls[column] - fall) < 0.15, about)
        only = f"The model uses only column {column}, so the others should get 0."
        trial.require(not np.delete(falls, column).any(), only)


@exercise
def drop_and_refit(function: Any) -> None:
    X, (a, b) = CORNERS, CORNERS.T
    sign = "The sign is wrong. Give the accuracy with the column, minus that without."
    trials = [attempt(function, X, y, X, y) for y in (a, b)]
    compare(trials, [[0.5, 0], [0, 0.5]], {sign: [[-0.5, 0], [0, -0.5]]})
    refit = "Fit a new tree without the column, so that its copy can stand in."
    trials = [attempt(function, T, a, T, a) for T in (X[:, [0, 0]], X[:, [1, 0, 0]])]
    compare(trials, [[0, 0], [0, 0, 0]], {refit: [[0.5, 0], [0, 0.5, 0]]})
    held = "Score on the held-out rows, not on the training rows."
    trials = [attempt(function, X, a, X, y_held) for y_held in (1 - a, b)]
    compare(trials, [[-0.5, 0], [0, 0]], {held: [[0.5, 0], [0.5, 0]]})
    # Here the accuracies are neither none, half nor all: 4/5, and 1/5 without a.
    X_held, y_held = X[[0, 1, 2, 3, 3]], [0, 1, 1, 1, 1]
    attempt(function, X, a, X_held, y_held).expect([0.6, 0])
    for dice in random_cases():
        n, n_columns = dice.size(4, 6), dice.whole(2, 4)
        # With only two values, one column can seldom stand in for another.
        table = np.column_stack([dice.feature(n, 2) for _ in range(n_columns)])
        labels = dice.labels(n)
        rows = dice.shuffled(range(n))[: dice.whole(2, 5)]
        new_labels = np.array([labels[dice.pick([i, i, 0])] for i in rows])
        # No tree asks about a column of zeros. The last of these tables has none.
        zeroed = [table * (np.arange(n_columns) != j) for j in range(n_columns + 1)]
        guesses = [plain.predict(plain.grow(T, labels), table[rows]) for T in zeroed]
        scores = np.mean(np.array(guesses) == new_labels, axis=1)
        trial = attempt(function, table, labels, table[rows], new_labels)
        trial.expect(scores[-1] - scores[:-1])
