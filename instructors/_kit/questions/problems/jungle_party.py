"""Chapter 1: entropy, and reading a tree."""

from fractions import Fraction
from math import log2

from cart_course.paper.drawing import Node

from ..dice import Dice
from ..model import (
    Numeric,
    Part,
    Problem,
    answer,
    interpretation,
    method,
    pencil,
    reason,
)
from ..writing import (
    key,
    paragraph,
    show,
    table,
    total,
)


def entropy(counts: list[int]) -> float:
    return sum(n / sum(counts) * log2(sum(counts) / n) for n in counts if n)


def entropy_terms(counts: list[int]) -> str:
    size = sum(counts)
    return " + ".join(f"{n}/{size} × log<sub>2</sub>({size}/{n})" for n in counts if n)


@pencil(1, "Information gain", calculator=True)
def information_gain(dice: Dice) -> Problem | None:
    yes = dice.shuffled([dice.between(1, 9), dice.between(1, 9), 0])
    no = [dice.between(1, 9) for _ in yes]
    parent = [a + b for a, b in zip(yes, no, strict=True)]
    if sum(parent) != 20 or sum(yes) == 10 or len(set(yes)) < 3:
        return None
    shares = Fraction(sum(yes), 20), Fraction(sum(no), 20)
    after = shares[0] * entropy(yes) + shares[1] * entropy(no)
    if (gain := entropy(parent) - after) < 0.1:
        return None
    weighting = (
        "Weight each group by its share of the rows: "
        f"{show(shares[0])} × {show(entropy(yes))} + "
        f"{show(shares[1])} × {show(entropy(no))} ≈ {show(after)}."
    )
    return Problem(
        paragraph(
            "A question divides 20 guests into two groups. The table counts the "
            "species in each. (On a calculator, log<sub>2</sub> <i>x</i> is "
            "ln <i>x</i> / ln 2.)"
        )
        + table(["group", "bonobos", "foxes", "koalas"], [["yes", *yes], ["no", *no]]),
        [
            Part(
                "Find the entropy of all 20 guests, in bits.",
                method(f"Add up share times surprise: {entropy_terms(parent)}."),
                answer(f"The entropy is {key(entropy(parent))} bits."),
            ),
            Part(
                "Find the entropy of each group.",
                answer(f"Yes: {entropy_terms(yes)} = {key(entropy(yes))}."),
                answer(f"No: {entropy_terms(no)} = {key(entropy(no))}."),
                room=4,
            ),
            Part(
                "Find the information gain of the question.",
                method(weighting),
                answer(f"The fall in entropy is {key(gain)} bits."),
            ),
        ],
        Numeric(
            "What is the question's information gain, in bits?",
            gain,
            [
                f"The entropy of all 20 guests is {entropy_terms(parent)} = "
                f"{key(entropy(parent))}.",
                f"That of the yes group is {entropy_terms(yes)} = {key(entropy(yes))}.",
                f"That of the no group is {entropy_terms(no)} = {key(entropy(no))}.",
                weighting,
                f"The information gain is the fall in entropy, {key(gain)} bits.",
            ],
            0.002,
        ),
    )


@interpretation(1, "Reading a tree")
def tree_diagram(dice: Dice) -> Problem | None:
    first, second = dice.shuffled(["height", "weight"])
    top, *lower = dice.sample(range(3, 8), 3)
    counts = [(dice.between(2, 12), dice.between(2, 12)) for _ in range(4)]
    says = ["fox" if foxes > koalas else "koala" for foxes, koalas in counts]
    if sum(map(sum, counts)) != 50 or any(a == b for a, b in counts):
        return None
    # The first guest is on the root's threshold, where going right must be noticed.
    value = dice.pick([v for v in range(2, 9) if v not in lower])
    near, astray = int(value > lower[0]), 2 + (value > lower[1])
    if says[0] == says[1] or says[2] == says[3] or says[near] == says[astray]:
        return None
    other = dice.pick([v for v in range(2, 9) if v != lower[1]])
    far = 2 + (other > lower[1])
    leaves = [Node([f"{a} foxes", f"{b} koalas"]) for a, b in counts]
    sides = [
        Node([second, f"≤ {t}"], leaves[2 * i : 2 * i + 2]) for i, t in enumerate(lower)
    ]
    right = [max(pair) for pair in counts]
    return Problem(
        paragraph(
            "This tree was fitted to 50 guests, whose heights and weights are all "
            "below 10. <i>Yes</i> goes left. Each leaf counts its training guests."
        ),
        [
            Part(
                f"What does it predict for a guest of {first} {top} and {second} "
                f"{value}?",
                answer(f"A {key(says[near])}. A value on the threshold goes left."),
            ),
            Part(
                "What is its accuracy on the training guests?",
                answer(f"({total(right)}) / 50 = {key(Fraction(sum(right), 50))}."),
            ),
            Part(
                f"A guest of {first} {dice.between(40, 90, 10)} and {second} {other} "
                "arrives. What does the tree predict? Does it show more doubt than "
                f"for a guest of {first} 9 and {second} {other}? Explain.",
                answer(f"A {key(says[far])}."),
                reason(
                    "No. Both guests reach the same leaf, since a split asks only "
                    "which side of the threshold a value is on, and not how far."
                ),
            ),
        ],
        tree=Node([first, f"≤ {top}"], sides),
    )
