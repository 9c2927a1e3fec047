import nbformat
import pytest
from students import released, run, zipped

from instructors._kit.grading import marking
from instructors._kit.marker.assignment import mark_of, stage_of
from instructors._kit.marker.confinement import Confinement
from instructors._kit.marker.run import Result


def count_answers(notebook, *_):
    """Stands in for a run: a stage passes if anything was written for it."""
    marks = [(mark_of(cell), cell.source) for cell in notebook.cells if mark_of(cell)]
    done = {stage_of(m["grade_id"]) for m, code in marks if m["solution"] and code}
    tests = [(m["grade_id"], float(m["points"])) for m, _ in marks if m["grade"]]
    points = {name: worth * (stage_of(name) in done) for name, worth in tests}
    return Result(points, {}, [])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def grade(tmp_path, out, monkeypatch, capsys):
    """Give the command some files, zipped, and get what it prints. No notebook runs."""
    blank = nbformat.reads(released("splits"), 4)
    monkeypatch.setattr(marking, "students_version", lambda _: blank)
    monkeypatch.setattr(marking, "best_confinement", Confinement)
    monkeypatch.setattr(marking, "run", count_answers)

    def grade(files, roster=None, *more, name="splits"):
        if isinstance(files, dict):
            files = zipped(files, tmp_path / "class.zip")
        if roster is not None:
            data = roster if isinstance(roster, bytes) else roster.encode("utf-8-sig")
            (tmp_path / "roster.csv").write_bytes(data)
            more += "--roster", tmp_path / "roster.csv"
        capsys.readouterr()
        run("grade", name, files, "--to", out, *more)
        return capsys.readouterr().out

    return grade
