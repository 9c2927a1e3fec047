"""Solve the sheets as printed, with cart, and compare with the key."""

import hashlib
import re
from fractions import Fraction

import numpy as np
import pytest
from bs4 import BeautifulSoup

import cart
from cart import plain
from cart_course.command import main
from cart_course.paper.worksheets import problems, worksheets

SHEETS = problems(seed=3, count=40)


def table_in(markup):
    rows = BeautifulSoup(markup, "html.parser")("tr")[1:]
    return np.array([[cell.text for cell in row("td")] for row in rows])


def tree_in(markup, make):
    """Rebuild a diagram, whose nodes are drawn each before its children."""
    nodes = iter(markup.split("<rect x=")[1:])

    def read(drawing):
        words = re.findall(r">([^<]+)</text>", drawing)
        is_split = any("≤" in word or word[0] in "PQRS" for word in words)
        return make(words, [read(next(nodes)) for _ in range(2 * is_split)])

    return read(next(nodes))


@pytest.mark.parametrize("problem", [sheet[0] for sheet in SHEETS], ids=range(40))
def test_best_split(problem):
    rows = table_in(problem.question)
    X, y = rows[:, :2].astype(int), rows[:, 2]
    lowest, second, *_ = sorted(v for x in X.T for v in cart.split_curve(x, y)[1])
    feature, threshold = plain.best_split(X, y)
    exact = Fraction(lowest).limit_denominator(16)
    name = ["height", "weight"][feature]
    assert problem.answer == f"{name} ≤ {threshold:g}, which leaves {exact}."
    assert second > lowest + 0.03 and float(exact) == pytest.approx(lowest)


def test_trace_a_tree():
    def make(words, children):
        if not children:
            return plain.Leaf(np.array(words))
        return plain.Split(
            int(words[0] == "weight"), int(words[1][2:]), *children, None
        )

    for _, problem, *_ in SHEETS:
        guests = table_in(problem.question)[:, 1:].astype(int)
        wanted = plain.predict(tree_in(problem.question, make), guests)
        assert problem.answer == "A: {}, B: {}, C: {}.".format(*wanted)


def test_weakest_link():
    def make(words, children):
        y = np.repeat([0, 1], [int(n) for n in re.findall(r"\d+", words[0])])
        assert plain.cost(plain.Leaf(y), 100) == pytest.approx(float(words[1]))
        if not children:
            return plain.Leaf(y)
        assert sorted([*children[0].y, *children[1].y]) == list(y)
        return plain.Split(words[0][0], 0, *children, y)

    answers = set()
    for _, _, problem, _ in SHEETS:
        splits = plain.splits(tree_in(problem.question, make))
        first, second, *_ = sorted(
            (plain.link_strength(s, 100), s.feature) for s in splits
        )
        assert problem.answer == f"{first[1]}, at α = {round(first[0], 3)}."
        assert second[0] > first[0] + 0.004
        answers.add(first[1])
    assert len(answers) >= 3


def test_out_of_bag_vote():
    for *_, problem in SHEETS:
        *trees, truth = table_in(problem.question)
        n_right = 0
        for column, row in enumerate("ABCDE", 2):
            votes = [tree[column] for tree in trees if row not in tree[1]]
            assert votes.count("fox") != votes.count("koala")
            n_right += plain.majority(votes) == truth[column]
        assert problem.answer.startswith(f"{n_right} of 5")


def test_sheets_differ_and_a_seed_always_gives_the_same_ones():
    assert len({p.question for sheet in SHEETS for p in sheet}) == 4 * len(SHEETS)
    assert problems(3, 2) == SHEETS[:2] != problems(-3, 2)
    # An instructor may print the key again with a later release.
    answers = " ".join(p.answer for sheet in SHEETS for p in sheet)
    assert hashlib.sha256(answers.encode()).hexdigest()[:12] == "2c3c0b358ed6"


def test_the_answers_are_only_in_the_key():
    pages = worksheets(3, 2)
    for problem in SHEETS[1]:
        assert (
            problem.working in pages["key.html"] and problem.answer in pages["key.html"]
        )
        assert problem.answer not in pages["sheets.html"]


def test_the_command_overwrites_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        main(["worksheet", "--seed", "3", "--count", "2"])
    for count, cause in [("5", "--to"), ("0", "from 1 to")]:
        with pytest.raises(SystemExit):
            main(["worksheet", "--seed", "3", "--count", count])
        assert cause in capsys.readouterr().err
    written = {p.name: p.read_text("utf-8") for p in tmp_path.glob("worksheets-3/*")}
    assert written == worksheets(3, 2)
