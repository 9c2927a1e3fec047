"""nbgrader, run on a scratch course, to take the answers out of an assignment."""

import logging
import tempfile
import warnings
from pathlib import Path

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from ..files import INSTRUCTORS
from ..marker.assignment import Assignment, Notebook


class Errors(logging.Handler):
    """nbgrader logs the cause of a failure, and raises only a pointer to the log."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.causes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage().strip()).startswith("Traceback"):
            self.causes.append(message.splitlines()[-1])


def generate(course: Path, name: str) -> None:
    config = PyFileConfigLoader("nbgrader_config.py", str(INSTRUCTORS)).load_config()
    config.GenerateAssignment.no_database = True  # which would take seconds to make
    config.SaveCells.enabled = False
    directory = CourseDirectory(root=str(course), assignment_id=name, config=config)
    log = logging.Logger("nbgrader")
    log.addHandler(errors := Errors())
    try:
        with warnings.catch_warnings(action="ignore"):  # about nbgrader's own code
            GenerateAssignment(coursedir=directory, config=config, log=log).start()
    except Exception as error:
        raise RuntimeError(errors.causes[0] if errors.causes else error) from None


def students_version(assignment: Assignment) -> Notebook:
    name = assignment.name
    with tempfile.TemporaryDirectory() as course:
        source = Path(course, "source", name, f"{name}.ipynb")
        source.parent.mkdir(parents=True)
        nbformat.write(assignment.source, source)
        generate(Path(course), name)
        return nbformat.read(Path(course, "release", name, source.name), 4)
