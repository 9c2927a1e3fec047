"""An assignment's source notebook, and the stages that it is marked by."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import nbformat

Cell = nbformat.NotebookNode
Notebook = nbformat.NotebookNode


def mark_of(cell: Cell) -> dict[str, Any]:
    """What nbgrader knows of a cell."""
    return cell.get("metadata", {}).get("nbgrader") or {}


def stage_of(grade_id: str) -> str:
    return grade_id.rpartition("-")[0]


@dataclass(frozen=True)
class Assignment:
    name: str
    source: Notebook
    stamp: str = ""  # text that is in every copy made from this seed

    @property
    def title(self) -> str:
        return self.source.cells[0].source.splitlines()[0].removeprefix("# ")

    @property
    def points(self) -> dict[str, float]:
        """What each test, or each task that is marked by hand, is worth."""
        marks = map(mark_of, self.source.cells)
        return {m["grade_id"]: float(m["points"]) for m in marks if "points" in m}

    @property
    def stages(self) -> dict[str, float]:
        """What each stage is worth."""
        stages = dict.fromkeys(map(stage_of, self.points), 0.0)
        for grade_id, points in self.points.items():
            stages[stage_of(grade_id)] += points
        return stages

    @property
    def total(self) -> float:
        return sum(self.points.values())

    @property
    def is_autograded(self) -> bool:
        return any(mark_of(cell).get("grade") for cell in self.source.cells)

    def text_of(self, cell_id: str) -> str:
        return next((c.source for c in self.source.cells if c.id == cell_id), "")

    def heading(self, stage: str) -> str:
        return self.text_of(f"{stage}-task").partition("\n")[0].lstrip("# ") or stage

    def with_tests(self, notebook: Notebook) -> Notebook:
        """A student's repaired notebook, with the hidden tests in their places."""
        marks = {mark_of(cell).get("grade_id"): cell for cell in self.source.cells}
        whole = deepcopy(notebook)
        for cell in whole.cells:
            if mark_of(cell).get("grade"):
                name = mark_of(cell)["grade_id"]
                cell.source = marks[name].source
                # "Stage 3", for notes. Students never see a stage's id.
                cell.metadata.stage = self.heading(stage_of(name)).partition(":")[0]
        return whole
