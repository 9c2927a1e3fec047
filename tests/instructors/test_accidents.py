"""An accident costs only the code that it is in, and both sides are told of it."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from students import Notebook, marked, solutions

from instructors._kit.marker.confinement import best_confinement
from instructors._kit.marker.process import new_process
from instructors._kit.marker.statements import statements_of

RIGHT = solutions("splits")
COUNTS = RIGHT["counts-answer"]
NO_PACKAGE = "needs the package seaborn_, which the marker does not have"
WITH_CONSTANT = """
BASE = 2
def entropy_of_counts(counts):
    shares = np.array([count / sum(counts) for count in counts if count])
    return -np.sum(shares * np.log(shares)) / np.log(BASE)
"""
HOARDER = """
def weighted_gain(*_):
    kept = []
    while True:
        kept.append(np.ones(10**6))
"""


def test_code_round_a_right_answer_costs_nothing():
    notebook = Notebook().write("counts-answer", f"{WITH_CONSTANT}\nwhile True: pass")
    around = {
        "weights": ("import seaborn_, math\nmath.pi", "%timeit -n 999999999 sum([1])"),
        "many": ("name = input()", "open('notes.csv')"),
        "search": ("%%time\n%matplotlib inline\nimport matplotlib.pyplot", "exit()"),
        "band": ("My answer is below:", "import time\ntime.sleep(99)"),
    }
    for stage, (above, below) in around.items():
        name = f"{stage}-answer"
        notebook.write(name, f"{above}\n{RIGHT[name]}\n{below}")
    result = marked(notebook.add("1 / 0"), seconds=2)
    assert result.score == 60 and result.ran_out_of_time
    assert result.notes == [
        f"the code at {words}, so it was skipped"
        for words in [
            "“while True: pass” was stopped after 2 seconds",
            f"“import seaborn_” {NO_PACKAGE}",
            "“name = input()” asks for typed input, and nobody is there to give it",
            "“open('notes.csv')” uses a file or folder that the marker does not have",
            "“exit()” calls exit()",
        ]
    ] + ["2 more statements were skipped"]


def test_a_cell_is_divided_as_python_would_divide_it():
    a, b, c = "é = 'ñ'", "y = (1,\n  2)", "@cache\ndef f():\n    pass"
    invalid, *valid = statements_of(f"{a}; {b}  # two\r\nOops here\n{c}\nimport d, e")
    assert invalid == ("Oops here", False)
    assert [s.code for s in valid] == [a, b, c, "import d", "import e"]


def test_each_loss_that_is_not_a_wrong_answer_is_named():
    notebook = Notebook(0).write(
        "counts-answer", COUNTS.replace("of_counts", "of_count")
    )
    notebook.write("weights-answer", HOARDER)
    notebook.write("many-answer", "def many_way(*_):\n    import seaborn_")
    notebook.write("search-answer", "def best_threshold(*_):\n    return 0")
    result = marked(notebook)
    assert result.notes == [
        "the answer to stage 1 does not define entropy_of_counts",
        "the answer to stage 2 needed more than 1 GB of memory",
        f"the answer to stage 3 {NO_PACKAGE}",
    ]
    assert (
        result.failures["weights-edges"] == "Your code needed more than 1 GB of memory."
    )
    assert result.unanswered == ["band", "rivals"]
    assert result.failures["band-visible"] == "This stage was not attempted."


@pytest.mark.skipif(sys.platform != "linux", reason="it shares one core")
def test_a_busy_machine_costs_no_mark():
    """With three rivals for its core, two seconds by the clock are within one."""
    core = {min(os.sched_getaffinity(0))}
    slow = f"""
import os, time
os.sched_setaffinity(0, {core})
def work():
    end = time.time() + 2
    while time.time() < end:
        pass
work()
"""
    spin = [sys.executable, "-c", "while True: pass"]
    with new_process(best_confinement(), None) as process, ExitStack() as rivals:
        process.ask("run", "", 30)
        for _ in range(3):
            rival = rivals.enter_context(subprocess.Popen(spin, start_new_session=True))
            rivals.callback(rival.kill)
            os.sched_setaffinity(rival.pid, core)
        assert process.ask("run", slow, 1) == {}
