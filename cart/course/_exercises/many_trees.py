"""Checks for the chapters on forests, importance and boosting."""

from typing import Any

import numpy as np

from ... import plain
from .judging import CORNERS, NO_GAIN, XOR, attempt, exercise, is_same, number, option


@exercise
def out_of_bag_vote(answer: Any) -> None:
    mistakes = {
        "That is the vote of all the trees. Some have seen this row.": 3 / 5,
        "Those are the trees that did draw the row. Ask the others.": 1,
        "Divide by the number of trees that get a vote.": 1 / 5,
    }
    number(answer, 1 / 3, mistakes, "Which samples do not hold the row?")


@exercise
def enough_trees(answer: Any) -> None:
    mistakes = {
        "That would do for unrelated trees. These have a floor.": 8,
        "Only the part above the floor is divided by B.": 25,
        "That is not quite enough. Round up.": 22,
    }
    number(answer, 23, mistakes, "Find the floor, and see what is left to spend.", 0)


@exercise
def broken_bootstrap(function: Any) -> None:
    X, y, shares = np.arange(8).reshape(-1, 1), np.arange(8), []
    for seed in range(100):
        trial = attempt(function, X, y, np.random.default_rng(seed))
        is_pair = isinstance(trial.result, tuple | list) and len(trial.result) == 2
        trial.require(is_pair, "It should give the sample's X and its y.")
        rows, labels = trial.result
        is_whole = is_same(rows, X, np.inf) and is_same(labels, y, np.inf)
        trial.require(is_whole, "The sample should have the shape of the original.")
        trial.require(
            is_same(np.ravel(rows), labels),
            "Rows have lost their labels. Use one draw for both.",
        )
        shares.append(np.isin(y, labels))
    trial.require(np.mean(shares) < 1, "That only shuffles. Draw with replacement.")
    trial.require(
        (np.abs(np.mean(shares, axis=0) - 0.66) < 0.2).all(),
        "Over many draws, each row should be in about two samples in three.",
    )


@exercise
def random_thresholds(function: Any) -> None:
    # One feature says nothing, one is constant, and one is perfect.
    X, y = np.array([[0, 5, 10], [1, 5, 10], [0, 5, 20], [1, 5, 20]]), [0, 0, 1, 1]
    found = []
    for seed in range(60):
        table = np.roll(X, seed, axis=1)
        trial = attempt(function, table, y, np.random.default_rng(seed))
        trial.split(table)
        is_best = trial.result[0] == (2 + seed) % 3
        trial.require(is_best, "Score every feature's draw. Keep the best.")
        found.append(trial.result[1])
    trial.require(
        min(found) < 12 and max(found) > 18 and len(set(found)) > 30,
        "Other seeds gave much the same. Draw from the feature's whole range.",
    )
    attempt(function, [[5], [5]], [0, 1], np.random.default_rng(0)).expect(None)
    trial = attempt(function, CORNERS, XOR, np.random.default_rng(0))
    trial.require(is_same(trial.result, [0, 0], np.inf), NO_GAIN)
    # The first feature wins only with a lucky draw.
    X = np.column_stack([np.arange(6), [0, 0, 0, 0, 1, 1]])
    labels = np.array([0, 0, 0, 1, 1, 1])
    for seed in range(60):
        trial = attempt(function, X, labels, np.random.default_rng(seed))
        trial.require(
            plain.gain(labels, trial.split(X)) > plain.gain(labels, X[:, 1] < 1) - 1e-9,
            "Any draw on the second feature beats that. Return the one you scored.",
        )


@exercise
def credit_by_hand(answer: Any) -> None:
    mistakes = {
        "Multiply each gain by its node's share of the rows.": 0.75 / 0.95,
        "That is its credit. Now divide by the credit of both features.": 0.3,
        "It is the gains that count, not the number of splits.": 2 / 3,
        "That is the importance of a.": 0.4,
    }
    number(answer, 0.6, mistakes, "Each split's credit is its gain times its share.")


@exercise
def flat_or_not(answer: Any) -> None:
    reply = "It does for half of the rows. What does it do for the other half?"
    option(answer, "flat", {"rises": reply, "falls": reply})


class FirstColumnModel:
    """A fitted model that predicts whether the first column is positive."""

    def predict(self, X: Any) -> Any:
        return np.asarray(X)[:, 0] > 0

    def score(self, X: Any, y: Any) -> float:
        return float(np.mean(self.predict(X) == y))

    def __repr__(self) -> str:
        return "model"


@exercise
def spreading_shuffle(function: Any) -> None:
    X = np.column_stack([np.arange(40) % 2, np.arange(40)]) * 1.0
    y = X[:, 0] > 0
    trial = attempt(function, FirstColumnModel(), X, y, np.random.default_rng(0))
    used, unused = trial.array((2,))
    trial.require(used > 0.2, "The tree relies on the first column, so it should fall.")
    trial.require(
        unused == 0,
        "The tree never uses the second column. Is the first still shuffled?",
    )
    trial.require(is_same(trial.given[1], X), "It has also spoiled the caller's X.")


@exercise
def drop_and_refit(function: Any) -> None:
    X, y = CORNERS, CORNERS[:, 0]
    sign = {"Take the score without the column from the score with it.": [-0.5, 0]}
    attempt(function, X, y, X, y).expect([0.5, 0], sign)
    twins = X[:, [0, 0]]
    refit = {"Fit a new tree without the column. Its twin can stand in.": [0.5, 0]}
    attempt(function, twins, y, twins, y).expect([0, 0], refit)
    held = {"Score on the held-out rows, not on the training rows.": [0.5, 0]}
    attempt(function, X, y, X, 1 - y).expect([-0.5, 0], held)


@exercise
def one_round(answer: Any) -> None:
    mistakes = {
        "That takes the correction whole. Apply the learning rate.": 13,
        "That is the correction. Add it to the starting guess.": 2.5,
        "The stump is fitted to the residuals, not to the targets.": 14.5,
        "The leaf gives the mean of its residuals, not this row's own.": 12,
    }
    number(answer, 10.5, mistakes, "Start from the mean, and find the residuals.", 0.05)


@exercise
def only_stumps(answer: Any) -> None:
    wrong = {
        "nearly all": "Each stump sees one feature. Can a sum of such make a product?",
        "about half": "With the other feature unknown, what is the mean target?",
    }
    option(answer, "hardly any", wrong)


@exercise
def forgetful_booster(function: Any) -> None:
    stale = {"The second stump should see what the whole sum so far leaves.": [0, 8]}
    whole = {"The residuals should fall only by the step that was taken.": [2, 6]}
    attempt(function, [[1], [2]], [0, 8], 2, 0.5).expect([1, 7], stale | whole)
    X, y = np.arange(6.0).reshape(-1, 1), [1, 7, 3, 12, 20, 17]
    after_four_rounds = [5.53895, 5.53895, 5.53895, 11.40495, 15.9891, 15.9891]
    attempt(function, X, y, 4, 0.3).expect(after_four_rounds)


@exercise
def patience(function: Any) -> None:
    count = {"The first error is for one tree, so add one to the position.": 2}
    attempt(function, [5, 4, 3], 2).expect(3, count)
    best = {"Give the best number of trees, not the number at which you gave up.": 4}
    stop = {"It should have given up before it saw that one.": 5}
    attempt(function, [5, 3, 4, 4, 1], 2).expect(2, best | stop)
    wait = {"One bad tree should not end it.": 1, "A new best renews its patience.": 3}
    attempt(function, [5, 6, 4, 6, 3], 2).expect(5, wait)
    attempt(function, [3, 3, 3, 1], 2).expect(1, {"An equal error is no better.": 4})
    attempt(function, [3, 4, 4, 1], 3).expect(4)
    last = {"Compare each error with the lowest so far, not with the last.": 4}
    attempt(function, [3, 5, 4, 1], 2).expect(1, last)
