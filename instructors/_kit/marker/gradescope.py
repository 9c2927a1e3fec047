"""Mark one submission in Gradescope's container, and write its results.json.

The layout and the format follow docs/specs.md in gradescope/autograder_samples.
"""

import json
import os
import sys
from copy import copy
from pathlib import Path
from typing import Any

import nbformat

from .assignment import Assignment, Notebook, stage_of
from .choice import choose, listed
from .confinement import Confinement
from .run import CannotRun, Result, is_test, name_of, run
from .sentences import as_sentence, refusal, title_of
from .uploads import File, in_folder

LATER = "after_published"
Json = dict[str, Any]


def is_visible(test: str) -> bool:
    return test.endswith("-visible")


def without_hidden_tests(notebook: Notebook) -> Notebook:
    shorter = copy(notebook)
    shorter.cells = [
        cell
        for cell in notebook.cells
        if not is_test(cell) or is_visible(name_of(cell))
    ]
    return shorter


def paragraphs(notes: list[str]) -> str:
    return "\n".join(map(as_sentence, notes))


def report(test: str, result: Result, assignment: Assignment) -> Json:
    return {
        "name": f"{assignment.heading(stage_of(test))}: {title_of(test).lower()}",
        "score": result.points[test],
        "max_score": assignment.points[test],
        "output": result.failures.get(test, ""),
        "visibility": "visible" if is_visible(test) else LATER,
    }


def results_for(files: list[File], packed: Json) -> Json:
    source, released = (nbformat.from_dict(packed[k]) for k in ("source", "released"))
    assignment = Assignment(packed["name"], source, packed["stamp"])
    settings = packed["seconds"], Confinement(changes_user=os.geteuid() == 0)
    choice = choose(files, assignment, released)
    if not choice.candidates:
        raise CannotRun(listed(choice.others) or "no file was uploaded")
    notebooks = {file: work.notebook for file, work in choice.candidates.items()}
    marked = {file: assignment.with_tests(book) for file, book in notebooks.items()}

    # What a student sees at once comes from runs that never held a hidden test.
    early = {
        f: run(without_hidden_tests(book), *settings) for f, book in marked.items()
    }
    full = {file: run(book, *settings) for file, book in marked.items()}
    best, notes = choice.best(full)
    is_alone = len(choice.candidates) == 1  # or else the notes would compare totals
    early_notes = choice.best(early)[1] if is_alone else early[best].notes

    tests = [
        report(test, (early if is_visible(test) else full)[best], assignment)
        for test in assignment.points
    ]
    if later_notes := [note for note in notes if note not in early_notes]:
        about = {"name": "Notes", "score": 0, "max_score": 0, "visibility": LATER}
        tests.append(about | {"output": paragraphs(later_notes)})
    return {"output": paragraphs(early_notes), "tests": tests}


def main(root: Path) -> None:
    packed = json.loads((root / "source/assignment.json").read_bytes())
    files = in_folder(root / "submission")
    for file in files:
        file.saved_at = 0  # a submission is one upload
    try:
        results = results_for(files, packed)
    except CannotRun as reason:
        results = {"score": 0, "output": refusal(str(reason))}
    results |= {"output_format": "text", "test_output_format": "text"}
    (root / "results/results.json").write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
