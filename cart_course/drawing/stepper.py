"""Turn a list of steps into the states that `notebook/stepper.js` shows."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .scene import SPECIES, Scene, Shape, drawing_of


@dataclass
class Step:
    scene: Scene
    says: str  # one sentence
    # Buttons that lead to other steps, by their positions. Next takes the first.
    choices: dict[str, int] = field(default_factory=dict)
    next: int | None = None  # with no choices; by default, the step after this one
    # Shapes that stay in every step, once the reader has been to this one.
    kept: Sequence[Shape] = ()


def stepper(
    question: str, alt: str, steps: Iterable[Step], findings: Sequence[str] = ()
) -> dict[str, Any]:
    """`findings` are lines of results that the chapter's prose may quote."""
    steps = list(steps)
    numbers: dict[str, int] = {}  # most shapes are in many steps, so store each once

    def numbered(shapes: Sequence[Shape]) -> list[int]:
        return [numbers.setdefault(json.dumps(s), len(numbers)) for s in shapes]

    listed = []
    for position, step in enumerate(steps):
        following = position + 1 if step.next is None else step.next
        following = next(iter(step.choices.values()), following)
        listed.append(
            {
                "says": step.says,
                "shapes": numbered(step.scene.shapes),
                "kept": numbered(step.kept),
                "choices": step.choices,
                "next": following if following < len(steps) else None,
            }
        )
    tags = {shape.tag for step in steps for shape in step.scene.shapes}
    return {
        "question": question,
        "hint": "",
        "alt": alt,
        "findings": list(findings),
        "height": steps[0].scene.height,
        "guests": {name: drawing_of(name) for name in SPECIES if name in tags},
        "shapes": [*map(json.loads, numbers)],
        "steps": listed,
    }
