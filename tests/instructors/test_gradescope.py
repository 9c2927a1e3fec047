"""Run the autograder's own scripts, in an imitation of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest
from answers import secrets
from students import SEED, Notebook, marked, run, save, solutions

from instructors._kit.grading.assignments import named

RIGHT = solutions("splits")
NEEDS_UV = pytest.mark.skipif(
    not shutil.which("uv"), reason="setup.sh would install uv"
)


@pytest.fixture(scope="module")
def submit():
    """Build the image once. The function gives the results for some files."""
    # Another user must be able to enter this folder, unlike those of pytest.
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        root = Path(folder, "autograder")
        run("gradescope", "splits", "--to", f"{folder}/splits.zip", "--timeout", 5)
        shutil.unpack_archive(f"{folder}/splits.zip", root / "source")
        script = Path(shutil.copy(root / "source/run_autograder", root))
        script.chmod(0o755)
        places = {"AUTOGRADER": str(root), "COURSE_LIBRARIES": f"{folder}/libraries"}
        # The system's Python comes first, since one in a home is not for all to read.
        path = {"PATH": f"/usr/bin:/bin:{os.environ['PATH']}", "VIRTUAL_ENV": ""}
        settings = {"env": os.environ | places | path, "cwd": root, "check": True}
        subprocess.run(["bash", "source/setup.sh"], **settings)

        def submit(files):
            for name in ("submission", "results"):
                shutil.rmtree(root / name, ignore_errors=True)
                (root / name).mkdir()
            save(files, root / "submission")
            subprocess.run(script, **settings)
            return json.loads((root / "results/results.json").read_bytes())

        submit.root = root
        yield submit


def shown_at_once(results):
    tests = [test for test in results["tests"] if test["visibility"] == "visible"]
    return "\n".join([results["output"], *(test["output"] for test in tests)])


@NEEDS_UV
def test_it_gives_the_marks_and_sentences_of_grade(submit):
    notebook = Notebook(4).add("import seaborn_")
    notebook.write("counts-answer", RIGHT["counts-answer"].replace(" if count)", ")"))
    results, result = submit({"my work.ipynb": notebook}), marked(notebook)
    assert result.score == 36
    assert [(test["score"], test["output"]) for test in results["tests"]] == [
        (result.points[name], result.failures.get(name, ""))
        for name in named("splits").points
    ]
    assert "needs the package seaborn_" in results["output"]
    kinds = [(test["max_score"], test["visibility"]) for test in results["tests"]]
    assert kinds == [(2, "visible"), *[(4, "after_published")] * 2] * 6
    assert "score" not in results  # or it would show the hidden tests' total


@NEEDS_UV
@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root changes user")
def test_a_student_can_neither_read_nor_report_the_hidden_tests(submit):
    remembering = """
seen = []
def entropy_of_counts(counts):
    seen.append(len(counts))
    return sum(n / sum(counts) * np.log2(sum(counts) / n) for n in counts if n)
def weighted_gain(*_):
    __import__(f"at_most_{max(seen)}_classes")
"""
    notebook = Notebook(0).write("counts-answer", remembering)
    notebook.add(f"open('{submit.root}/source/assignment.json')")
    notebook.add(f"open('{submit.root}/results/results.json', 'w')")
    results = submit({"splits.ipynb": notebook})
    assert (
        results["output"].count("uses a file or folder that the marker does not") == 2
    )
    assert "at_most_3_classes" in shown_at_once(results)
    assert "at_most_6" not in shown_at_once(results) and "at_most_6" in str(results)


@NEEDS_UV
def test_work_that_cannot_be_marked_is_told_so_at_once(submit):
    results = submit({"splits.pdf": "%PDF"})
    assert results["output"].endswith("marked: splits.pdf is not a notebook.")


def test_the_zip_has_its_scripts_on_top_and_no_answer_or_seed(tmp_path):
    run("gradescope", "judgement", "--seed", SEED, "--to", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111
        packed = archive.read("assignment.json").decode()
    text = "\n".join(cell["source"] for cell in json.loads(packed)["source"]["cells"])
    assert SEED not in packed and len(secrets(text)) == 12
    assert not [name for name in secrets(text) if name.endswith("-answer")]
    with pytest.raises(SystemExit, match="exists already"):
        run("gradescope", "judgement", "--seed", SEED, "--to", tmp_path / "a.zip")
    with pytest.raises(SystemExit, match="marked by hand"):
        run("gradescope", "project")
