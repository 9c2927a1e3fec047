"""Chapter 7: the out-of-bag score, and the variance of an average."""

from fractions import Fraction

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
    mean,
    paragraph,
    show,
    table,
)

ROWS = "ABCDE"


@pencil(7, "Out of bag")
def out_of_bag(dice: Dice) -> Problem | None:
    samples: list[list[str]] = []
    # An odd number of trees leaves out each row, so that no vote is tied.
    counts = dice.shuffled([1, 1, 3, 3, 3])
    voters = {
        row: sorted(dice.sample(range(6), n))
        for row, n in zip(ROWS, counts, strict=True)
    }
    truth = {row: dice.between(0, 1) for row in ROWS}
    for tree in range(6):
        drawn = [row for row in ROWS if tree not in voters[row]]
        if len({truth[row] for row in drawn}) < 2:
            return None
        samples.append(
            sorted(drawn + [dice.pick(drawn) for _ in range(5 - len(drawn))])
        )
    # A full tree is right about the rows that it drew.
    says = [
        {row: truth[row] if row in sample else dice.between(0, 1) for row in ROWS}
        for sample in samples
    ]
    votes = {row: [says[tree][row] for tree in voters[row]] for row in ROWS}
    winners = [round(mean(votes[row])) for row in ROWS]
    n_right = sum(truth[row] == w for row, w in zip(ROWS, winners, strict=True))
    if not 0 < n_right < 5 or sum(len(set(v)) == 2 for v in votes.values()) != 2:
        return None
    named = (f"{r}: {key(', '.join(str(t + 1) for t in voters[r]))}." for r in ROWS)
    trees = " ".join(named)
    cast = "; ".join(f"{r}: {', '.join(map(str, votes[r]))}" for r in ROWS)
    lines = [
        [str(i + 1), " ".join(s), *map(str, says[i].values())]
        for i, s in enumerate(samples)
    ]
    return Problem(
        paragraph(
            "Six full trees are grown on bootstrap samples of five rows, A to E. Each "
            "line gives a tree's sample, and the label that it predicts for each row."
        )
        + table(
            ["tree", "sample", *ROWS], [*lines, ["", "true label", *truth.values()]]
        ),
        [
            Part(
                "For each row, list the trees for which it is out of bag.",
                method("Take the trees whose samples do not hold the row."),
                answer(trees),
            ),
            Part(
                "Find each row's out-of-bag prediction, and the out-of-bag accuracy.",
                method(
                    f"Take the majority of those trees alone. Their votes are {cast}."
                ),
                answer(f"The predictions for A to E are {key(*winners)}."),
                answer(
                    f"{n_right} of 5 are right, which is {key(Fraction(n_right, 5))}."
                ),
            ),
            Part(
                "Why would a vote of all six trees on these rows be a poor guide to "
                "the accuracy on new rows?",
                reason(
                    "A full tree has memorised the rows in its sample, so the trees "
                    "that drew a row flatter the score."
                ),
            ),
        ],
        Numeric(
            "What is the out-of-bag accuracy, from 0 to 1?",
            Fraction(n_right, 5),
            [
                f"A row is out of bag for the trees whose samples lack it. {trees}",
                f"Those trees vote as follows. {cast}.",
                f"The majorities for A to E are {key(*winners)}.",
                f"Against the true labels, that gets {n_right} of 5 right, so the "
                f"accuracy is {key(Fraction(n_right, 5))}.",
            ],
        ),
    )


@interpretation(7, "Three ensembles")
def ensemble_table(dice: Dice) -> Problem | None:
    # In order of the features drawn: the fewer, the more erratic and the less alike.
    names = dice.shuffled("PQR")
    spreads = sorted(dice.sample(range(10, 61, 5), 3), reverse=True)
    rhos = [Fraction(n, 10) for n in sorted(dice.sample(range(1, 7), 3))]
    floors = [rho * spread for rho, spread in zip(rhos, spreads, strict=True)]
    if len(set(floors)) < 3 or spreads[0] > 2 * spreads[2]:
        return None
    lowest, asked = floors.index(min(floors)), dice.between(0, 2)
    own = (1 - rhos[asked]) * spreads[asked] / 10
    return Problem(
        paragraph(
            "Three forests differ only in <code>max_features</code>. At one point, "
            "each tree's prediction has the variance σ², and any two trees of a forest "
            "have the correlation ρ. The average of <i>B</i> trees has the variance "
            "ρσ² + (1 − ρ)σ² / <i>B</i>."
        )
        + table(["forest", "σ²", "ρ"], sorted(zip(names, spreads, rhos, strict=True))),
        [
            Part(
                "Which forest probably draws the fewest features at a split, and why?",
                reason(
                    f"{key(names[0])}. Its trees are the least correlated, as they "
                    "are the most often forced to ask different questions."
                ),
            ),
            Part(
                "With very many trees, which forest has the lowest variance? Show how.",
                method(
                    "The second term vanishes, so compare ρσ². For P, Q and R it is "
                    f"{key(*(floors[names.index(name)] for name in 'PQR'))}."
                ),
                answer(f"Forest {key(names[lowest])}."),
            ),
            Part(
                f"Forest {names[asked]} has 10 trees. At most, how much variance could "
                "more trees remove?",
                answer(
                    f"The second term: {show(1 - rhos[asked])} × {spreads[asked]} / 10 "
                    f"= {key(own)}."
                ),
            ),
        ],
    )
