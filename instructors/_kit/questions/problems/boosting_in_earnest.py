"""Chapter 13: Newton steps, and a booster's settings."""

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
    fixed,
    key,
    paragraph,
    show,
    sideways,
    total,
)


def saving(G: Fraction, H: Fraction, lam: int) -> Fraction:
    return G**2 / (H + lam) / 2


@pencil(13, "A booster's split", calculator=True)
def newton_step(dice: Dice) -> Problem | None:
    p = [Fraction(dice.between(2, 8), 10) for _ in range(6)]
    y, lam = [dice.between(0, 1) for _ in p], dice.between(1, 2)
    g, h = [a - b for a, b in zip(p, y, strict=True)], [a * (1 - a) for a in p]
    sides = {"Left": slice(3), "Right": slice(3, 6), "Parent": slice(6)}
    G = {name: sum(g[rows], Fraction()) for name, rows in sides.items()}
    H = {name: sum(h[rows], Fraction()) for name, rows in sides.items()}
    saved = [float(saving(G[name], H[name], lam)) for name in sides]
    gain, gamma = saved[0] + saved[1] - saved[2], Fraction(dice.between(2, 8), 10)
    if G["Left"] * G["Right"] >= 0 or not G["Parent"] or gain < 0.15:
        return None
    if not 0.03 < abs(gain - gamma) < 0.25:
        return None
    leaves = ["Left", "Right"]
    sums = "<br>".join(
        f"{name}: <i>G</i> = {total(g[sides[name]])} = {key(G[name])}, and <i>H</i> = "
        f"{total(h[sides[name]])} = {key(H[name])}."
        for name in leaves
    )
    values = (float(-G[name] / (H[name] + lam)) for name in leaves)
    derivatives = (
        "Each row has <i>g</i> = <i>p</i> − <i>y</i> and <i>h</i> = "
        "<i>p</i>(1 − <i>p</i>)."
    )
    subtracting = (
        f"The parent has <i>G</i> = {show(G['Parent'])} and <i>H</i> = "
        f"{show(H['Parent'])}. "
        "Subtract its saving from the two leaves' savings: "
        f"{show(saved[0])} + {show(saved[1])} − {show(saved[2])}."
    )
    return Problem(
        paragraph(
            f"A booster uses the log loss, with λ = {lam}. It considers a split of "
            "these six rows, where <i>p</i> is the probability of the label 1 so far. "
            "A leaf saves ½ <i>G</i><sup>2</sup> / (<i>H</i> + λ) of the loss. Work to "
            "three decimal places."
        )
        + sideways({"side": 3 * ["left"] + 3 * ["right"], "label": y, "<i>p</i>": p}),
        [
            Part(
                "Find <i>G</i> and <i>H</i>, the sums of the gradients and of the "
                "Hessians, for each side.",
                method(derivatives),
                answer(sums),
                room=4,
            ),
            Part(
                "Find the value of each leaf, before any learning rate.",
                answer(f"−<i>G</i> / (<i>H</i> + λ) gives {key(*values)}."),
                room=2,
            ),
            Part(
                f"Find the gain of the split. Is the split made if γ = {show(gamma)}?",
                method(subtracting),
                answer(f"The gain is {key(gain)}."),
                answer(
                    f"{key('Yes' if gain > gamma else 'No')}. A split is made only if "
                    "its gain is above γ."
                ),
                room=5,
            ),
        ],
        Numeric(
            "What is the gain of the split, before any γ?",
            gain,
            [
                f"{derivatives} Add them up on each side.",
                sums,
                subtracting,
                f"The gain is {key(gain)}.",
            ],
            0.002,
        ),
    )


@interpretation(13, "A booster's settings")
def three_settings(dice: Dice) -> Problem | None:
    H = [Fraction(n) for n in dice.shuffled([1, 3, 9, dice.pick([15, 19, 24])])]
    values = [Fraction(n, 10) for n in sorted(dice.sample(range(-16, 17, 2), 4))]
    if min(map(abs, values)) < Fraction(2, 5):
        return None
    G = [-value * size for value, size in zip(values, H, strict=True)]

    def gain(start: int, middle: int, end: int, lam: int = 0) -> Fraction:
        spans = [slice(start, middle), slice(middle, end), slice(start, end)]
        a, b, both = (
            saving(sum(G[s], Fraction()), sum(H[s], Fraction()), lam) for s in spans
        )
        return a + b - both

    gains = {0: gain(0, 1, 2), 2: gain(2, 3, 4)}
    i = min(gains, key=gains.__getitem__)
    if gains[0] == gains[2] or gain(0, 2, 4) <= gains[i]:
        return None
    merged = values.copy()
    merged[i] = merged[i + 1] = -(G[i] + G[i + 1]) / (H[i] + H[i + 1])
    by_lambda, by_gamma, by_rate = dice.shuffled("PQR")
    lam, rate = dice.between(1, 3), dice.pick([Fraction(1, 2), Fraction(1, 4)])
    if min(gain(0, 1, 2, lam), gain(2, 3, 4, lam), gain(0, 2, 4, lam)) <= 0:
        return None  # λ alone would remove a split
    runs = {
        by_lambda: [-a / (b + lam) for a, b in zip(G, H, strict=True)],
        by_gamma: merged,
        by_rate: [rate * value for value in values],
    }
    return Problem(
        paragraph(
            "A booster's first tree has four leaves when λ = 0, γ = 0 and the learning "
            "rate is 1. The table shows each leaf's sum of Hessians, <i>H</i>, and "
            "what the tree adds to the scores of that leaf's rows. Runs P, Q and R "
            "each change a different one of those three settings."
        )
        + sideways(
            {
                "leaf": range(1, 5),
                "<i>H</i>": H,
                "at first": map(fixed, values),
                **{f"run {name}": map(fixed, runs[name]) for name in "PQR"},
            }
        ),
        [
            Part(
                "Which run raised λ? Explain how it differs from lowering the learning "
                "rate.",
                answer(f"Run {key(by_lambda)}."),
                reason(
                    "Leaves with a small <i>H</i> shrink by the largest share. The "
                    f"learning rate, in run {key(by_rate)}, shrinks all by one factor."
                ),
            ),
            Part(
                "Which run raised γ? Explain what has happened to the tree.",
                answer(f"Run {key(by_gamma)}."),
                reason(
                    f"The split between leaves {key(i + 1, i + 2)} gained less than γ, "
                    "so they are one leaf. The other values have not changed."
                ),
            ),
        ],
    )
