"""Choose an exam's problems, and lay out its papers and marking schemes."""

from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

import jinja2

from cart_course.paper.drawing import diagram

from .dice import digest
from .model import Kind, Problem
from .problems import STANDARD
from .variants import variants
from .writing import listed

VERSIONS = ascii_uppercase

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(diagram=diagram, listed=listed)


@dataclass(frozen=True)
class Paper:
    version: str
    problems: dict[Kind, Problem]

    @property
    def marks(self) -> int:
        return sum(problem.marks for problem in self.problems.values())

    @property
    def minutes(self) -> int:
        return sum(kind.minutes for kind in self.problems)

    @property
    def calculator_questions(self) -> list[int]:
        return [i for i, kind in enumerate(self.problems, 1) if kind.needs_calculator]


def in_turn(chapters: list[int], turn: int) -> list[Kind]:
    """One kind from each chapter, alternately pencil and interpretation."""
    return [STANDARD[chapter][(i + turn) % 2] for i, chapter in enumerate(chapters)]


def minutes_to_cover(chapters: list[int]) -> int:
    return sum(kind.minutes for kind in in_turn(chapters, 0))


def choose(chapters: list[int], minutes: int, seed: str) -> list[Kind]:
    """No chapter gets a second problem until each has one."""
    order = sorted(chapters, key=lambda chapter: digest(seed, "order", chapter))
    chosen = []
    for kind in in_turn(order, 0) + in_turn(order, 1):
        if kind.minutes <= minutes:
            chosen.append(kind)
            minutes -= kind.minutes
    return sorted(chosen, key=lambda kind: (kind.chapter, not kind.is_pencil))


def papers(kinds: list[Kind], seed: str, count: int) -> list[Paper]:
    drawn = {kind: variants(kind, seed, "exam", count) for kind in kinds}
    return [
        Paper(VERSIONS[i], {kind: drawn[kind][i] for kind in kinds})
        for i in range(count)
    ]


def pages(papers: list[Paper], title: str, seed: str, again: str) -> dict[str, str]:
    """HTML documents by file name. Only the scheme's template is told the seed."""
    private = {"paper": {}, "scheme": {"seed": seed, "again": again}}
    return {
        f"{name}-{paper.version}.html": TEMPLATES.get_template(f"{name}.html").render(
            paper=paper, title=title, **told
        )
        for name, told in private.items()
        for paper in papers
    }
