"""A vote is new to a class that has read the chapter, and its answer is right."""

import re
from functools import cache
from itertools import pairwise, product

import numpy as np
import pytest
from sklearn.metrics import average_precision_score
from sklearn.model_selection import KFold

import cart
from cart import plain
from cart_course import book
from cart_course.authoring.drift.numbers import numbers
from instructors._kit.slides import OUTLINES
from instructors._kit.slides.outline import read


def column(values):
    return np.reshape(values, (-1, 1))


def gini(counts):
    return plain.gini(np.repeat(range(len(counts)), counts))


def stump(x, y):
    return cart.TreeRegressor(max_depth=1).fit(column(x), y)


def training_accuracy(x, y):
    return cart.TreeClassifier().fit(column(x), y).score(column(x), y)


def full_tree_mse(noise):
    rng = np.random.default_rng(0)
    x, fresh_x = rng.uniform(0, 6, (2, 4000))
    y, fresh_y = np.sin([x, fresh_x]) + rng.normal(0, noise, (2, 4000))
    tree = cart.TreeRegressor().fit(column(x), y)
    return np.mean((tree.predict(column(fresh_x)) - fresh_y) ** 2)


def boosting():
    return book.definitions("13-boosting-in-earnest")


# For each vote's title, the numbers in its right option, or a word that it holds.
WORKING = {
    # Chapter 1
    "how mixed is this leaf?": lambda: gini([6, 2, 2]),
    "a pure child of one": lambda: plain.gain(np.repeat([0, 1], 4), np.arange(8) == 0),
    "how sure, so far away?": lambda: (
        cart.TreeClassifier()
        .fit(column([5] * 5 + [8] * 10), [1] * 6 + [0] * 9)
        .predict_proba([[80]])[0, 0]
    ),
    "the best that a tree can do": lambda: training_accuracy(
        [0] * 4 + [1] * 4 + [*range(2, 14)], [0, 0, 0, 1, 0, 0, 1, 1] + [0, 1] * 6
    ),
    # Chapter 2
    "how many splits are scored?": lambda: sum(
        len(np.unique(np.arange(500) % k)) - 1 for k in (2, 5, 11)
    ),
    "remove the winner": lambda: training_accuracy(
        cart.datasets.iris()[0][:, 3], np.arange(150) < 50
    ),
    "AND in place of XOR": lambda: plain.gain(
        np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]) == 0
    ),
    # Chapter 3
    "change the units": lambda: np.var(2 * np.array([-3, -1, 1, 3]) + 30),
    "twice the noise": lambda: full_tree_mse(noise=2),
    "beyond the last row": lambda: stump([1, 2, 3, 4], [10, 20, 30, 40]).predict([[8]])[
        0
    ],
    "one mistyped target": lambda: plain.best_split(
        column([1, 2, 3, 4]), np.array([0, 0, 10, 100]), np.var
    )[1],
    # Chapter 4
    "a taller, narrower table": lambda: 3**2 / 2,
    "move one row": lambda: (gini([2, 3]) + gini([4, 1])) / 2,
    "calls for a whole tree": lambda: np.log2(1024),
    # Chapter 5
    "the cost of a search": lambda: (
        [
            len(
                sizes := [
                    len(train)
                    for _ in range(6)
                    for train, _ in KFold(4).split(range(200))
                ]
            ),
            *set(sizes),
        ]
    ),
    "read past the gap": lambda: min(np.add([0.30, 0.15, 0.02], [0.01, 0.07, 0.24])),
    "the best of two guessers": lambda: np.mean(
        [max(pair) for pair in product([0, 1], repeat=2)]
    ),
    "bias or variance?": lambda: (
        (np.mean([6, 6, 8, 8]) - 10) ** 2 / np.mean((np.array([6, 6, 8, 8]) - 10) ** 2)
    ),
    # Chapter 6
    "a new rent": lambda: min(
        [(1, 0.5), (2, 0.3), (4, 0.2)], key=lambda tree: tree[1] + 0.08 * tree[0]
    )[0],
    "a split that gains nothing": lambda: min(2 * 0.15 / (4 - 1), 0.15 / (2 - 1)),
    "apply the rule": lambda: min(
        n
        for n, error in [(2, 0.2), (4, 0.13), (7, 0.11), (12, 0.12)]
        if error <= 0.11 + 0.03
    ),
    # Chapter 7
    "a tiny bootstrap": lambda: np.mean(
        [0 not in draws for draws in product(range(3), repeat=3)]
    ),
    "three chances": lambda: 1 - (1 - 2 / 10) ** 3,
    "how low can it go?": lambda: (10 * (0.2 + 0.8 * np.eye(8))).mean(),
    "more trees, or different ones?": lambda: (
        "Halving"
        if 0.1 * 10 + 0.9 * 10 / 100 < 0.2 * 10 + 0.8 * 10 / 10_000
        else "Growing"
    ),
    # Chapter 8
    "credit for a serial number": lambda: (
        cart.TreeClassifier()
        .fit(column(range(100)), np.random.default_rng(0).integers(2, size=100))
        .feature_importances_[0]
    ),
    "shuffle a perfect feature": lambda: np.mean(
        [a != b for a, b in product([1, 1, 1, 1, 0], repeat=2)]
    ),
    "a stronger illness": lambda: np.polyfit(
        dose := np.arange(5), 10 + 4 * dose - dose, 1
    )[0],
    # Chapter 9
    "the next target": lambda: 50 - (30 + 12),
    "three short steps": lambda: 16 * (1 - 0.5) ** 3,
    "where do we stop?": lambda: [10, 20, 30, 40][np.argmin([10, 7, 6, 8])],
    # Chapter 10
    "where do these blanks go?": lambda: max(
        plain.gain(
            np.repeat([0, 1], 4), np.array([True] * 4 + [False] * 2 + [left] * 2)
        )
        for left in (True, False)
    ),
    "a model against doing nothing": lambda: (
        "lower" if (10 - 8) + 12 > 10 else "higher"
    ),
    "new costs": lambda: min(p for p in np.arange(101) / 100 if 2 * (1 - p) <= 6 * p),
    # Chapter 11
    "add a squared feature": lambda: (
        cart.TreeRegressor()
        .fit([[m, m**2] for m in range(1, 11)], np.arange(1, 11) ** 2)
        .predict([[12, 144]])[0]
    ),
    "take logarithms of the target": lambda: plain.best_split(
        column([1, 2, 3, 4]), np.log10([1, 10, 100, 1000]), np.var
    )[1],
    "how many have a relative?": lambda: 1 - 0.2**2,
    # Chapter 12
    "score another list": lambda: average_precision_score(
        [0, 1, 0, 0, 1], [5, 4, 3, 2, 1]
    ),
    "the leak meets real use": lambda: average_precision_score(
        np.arange(100) < 10, np.zeros(100)
    ),
    "five tries at the test set": lambda: np.mean(
        [any(tries) for tries in product([0, 1], repeat=5)]
    ),
    # Chapter 13
    "a row with the label zero": lambda: (
        [*boosting().log_loss_slopes(0, np.log(0.8 / 0.2))]
    ),
    "switch on the penalty": lambda: boosting().leaf_value(-6, 2, 4),
    "is the split worth it?": lambda: boosting().split_gain(4, 2, 4 - 2, 2 + 2, 0),
    # Chapter 14
    "two features, two orders": lambda: np.mean([14 - 10, 22 - 12]),
    "a model with a copy": lambda: np.mean(
        [(3 * a + 1 * 2) - (3 * a + 1 * 0) for a in (0, 2)]
    ),
    "follow a path": lambda: np.diff([50, 40, 46, 31])[[0, 2]].sum(),
    # Chapter 15
    "read off a quantile": lambda: [5, 8, 9, 20][
        np.searchsorted(np.cumsum([0.1, 0.2, 0.3, 0.4]), 0.5)
    ],
    "which error is the margin?": lambda: book.definitions("15-how-sure").margin(
        np.arange(1, 25), 0.9
    ),
    "what is left for the rare?": lambda: (0.90 - 0.92 * 0.96) / 0.08,
}


@cache
def votes(chapter):
    """Each vote, with the slide after it."""
    slides = read(OUTLINES / f"{book.BY_NUMBER[chapter].stem}.txt", chapter)
    return [(vote, after) for vote, after in pairwise(slides) if vote.is_vote]


def texts(slide, *kinds):
    return [line.text for line in slide.lines if line.kind in kinds]


def agrees(option, result):
    if isinstance(result, str):
        return result in option
    stated = [*dict.fromkeys(float(n.value) for n in numbers(option))]
    result = np.atleast_1d(result)
    slack = 0.5 if option.startswith("About") else 0.005
    return len(stated) == len(result) and np.allclose(stated, result, 0, slack)


def overlap(one, other):
    """The share of the shorter text's longer words that the other has too."""
    a, b = (set(re.findall("[a-z]{4,}", text.lower())) for text in (one, other))
    return len(a & b) / max(5, min(len(a), len(b)))


@pytest.mark.parametrize("chapter", book.BY_NUMBER)
def test_the_next_slide_ticks_the_one_right_option_and_says_why(chapter):
    for vote, answer in votes(chapter):
        result = WORKING[vote.title.removeprefix("Vote: ")]()
        right = [text for text in texts(vote, "option") if agrees(text, result)]
        assert len(right) == 1, f"{vote.where}: {result}"
        assert texts(answer, "right") == right, vote.where
        assert texts(answer, "moral"), vote.where


@pytest.mark.parametrize("chapter", book.BY_NUMBER)
def test_no_vote_repeats_a_question_or_a_prediction_of_the_book(chapter):
    path = book.BY_NUMBER[chapter]
    prose = "\n".join(cell.source for cell in book.cells(path))
    asked = re.findall(r"\*\*Predict\.\*\* (.+)", prose)
    asked += [q.text for each in book.CHAPTERS for q in book.questions(each)]
    for vote, _ in votes(chapter):
        [question] = texts(vote, "question")
        repeated = [text for text in asked if overlap(question, text) > 0.7]
        assert not repeated, vote.where
