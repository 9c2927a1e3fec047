"""The drawings and interactive figures of chapter 4."""

from collections.abc import Iterator
from typing import Any

import cart

from ...book import definitions
from ...drawing import figure, picture
from ...drawing.scene import ACCENT, FAINT, INK, MUTED, Scene
from ...drawing.stepper import Step, stepper


@picture
def rows_counted() -> Scene:
    """A line for each cut of ten rows, and a filled square for each row counted."""
    scene, n_rows = Scene(176), 10
    for left, is_scan, title in [(14, False, "count again"), (184, True, "keep count")]:
        n_counted = 0
        for cut in range(1, n_rows):
            for row in range(n_rows):
                is_counted = not is_scan or row == cut - 1
                n_counted += is_counted
                x = left + 13.5 * row + (7 if row >= cut else 0)
                fill = ACCENT if is_counted else FAINT
                scene.box(x, 14 * cut - 8, 11.5, 11.5, rx=2, fill=fill)
        scene.text(left + 70, 150, title, bold=True)
        scene.text(left + 70, 168, f"{n_counted} steps", fill=MUTED)
    return scene


PLURALS = {"koala": "koalas", "fox": "foxes"}
PITCH, GAP = 30, 28  # from one guest to the next, and the extra room at the cut


def draw_sides(scene: Scene, guests: list[str], n_left: int, moved: str = "") -> None:
    """The guests and their counts, with the counts of the `moved` species marked."""
    for i, species in enumerate(guests):
        x = 21 + PITCH * i + GAP * (i >= n_left)
        scene.guest(species, x, 18, 29, name=f"guest {i}")
        scene.text(x, 48, i + 1, 12, fill=MUTED, name=f"value {i}")
    cut = 6 + PITCH * n_left + GAP / 2
    scene.box(cut - 1, 2, 2, 48, rx=0, fill=INK, name="cut")
    for x, side, group in [
        (6, "left", guests[:n_left]),
        (178, "right", guests[n_left:]),
    ]:
        scene.box(x, 58, 156, 74, stroke=FAINT)
        scene.text(x + 78, 75, side, fill=MUTED)
        for y, (species, plural) in zip([98, 120], PLURALS.items(), strict=True):
            look: dict[str, Any] = (
                {"bold": True, "fill": ACCENT} if species == moved else {}
            )
            scene.text(x + 78, y, f"{plural}: {group.count(species)}", 15, **look)


def draw_scores(scene: Scene, scores: list[float], marked: int) -> None:
    """A bar for each cut so far, below the place of that cut."""
    scene.text(6, 156, "Weighted Gini impurity of each cut", 13, "start", fill=MUTED)
    scene.line([(6, 256), (334, 256)], stroke=FAINT)
    for i, score in enumerate(scores):
        x, height = 6 + PITCH * (i + 1) + GAP / 2, 150 * score
        fill = ACCENT if i == marked else FAINT
        scene.box(x - 11, 256 - height, 22, height, rx=2, fill=fill, name=f"bar {i}")
        scene.text(x, 272, i + 1.5, 12, fill=MUTED)
        if i == marked:
            scene.text(x, 251 - height, f"{score:.2f}", 12, bold=True)


def scan_steps() -> Iterator[Step]:
    chapter = definitions("02-from-scratch")
    guests = [[*PLURALS][label] for label in chapter.TEN_Y]
    cuts, after = cart.split_curve(chapter.TEN_X[:, 0], chapter.TEN_Y)
    scores = after.tolist()

    def step(n_left: int, n_scored: int, says: str, moved: str = "") -> Step:
        scene = Scene(280)
        draw_sides(scene, guests, n_left, moved)
        draw_scores(scene, scores[:n_scored], n_left - 1)
        return Step(scene, says)

    yield step(0, 0, "All ten rows start on the right, and we count them once.")
    for i, (cut, score) in enumerate(zip(cuts, scores, strict=True)):
        says = f"A {guests[i]} moves left, so only the counts of {PLURALS[guests[i]]}"
        says += f" change, and the cut at {cut} scores {score:.2f}."
        yield step(i + 1, i + 1, says, guests[i])
    best = scores.index(min(scores))
    says = f"Every cut now has its bar, and the shortest is at {cuts[best]}."
    yield step(best + 1, len(scores), says)


@figure
def scan() -> dict[str, Any]:
    return stepper(
        "What changes from one cut to the next?",
        "Ten guests in order cross a cut, one at a time. Below them are the counts of "
        "koalas and foxes on each side, and a bar for the impurity of each cut so far.",
        scan_steps(),
    )
