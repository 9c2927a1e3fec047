"""Set a homework, hand it in by each route, and grade it for real."""

import io
import json
import shutil
import subprocess
from contextlib import chdir, redirect_stdout
from urllib.parse import parse_qs

import nbformat
import numpy as np
import pytest
from deno import find_deno_bin
from mistakes import SOLVED, WRONG_CODE, verdict
from students import (
    Notebook,
    grades_in,
    returned,
    rows_of,
    run,
    sandbox,
    save,
    scores_in,
    solutions,
)

from cart_course.book import ROOT
from instructors._kit.grading.release import students_version
from instructors._kit.homework import description
from instructors._kit.homework.description import Homework
from instructors._kit.homework.exercises import every_exercise
from instructors._kit.homework.making import assignment_for
from instructors._kit.marker import run as running
from instructors._kit.marker.answers import as_number, read_answers
from instructors._kit.marker.reading import read_notebook

STORED = ROOT / "tests/stored"
FROM_THE_PAGE = (STORED / "homework-answers-1.txt").read_text("utf-8")
READY = sorted((ROOT / "instructors/homework").glob("meeting*.toml"))
ADDRESS = "https://trees.example.edu/course"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The instructor's own homework folder, which has the stored samples in it."""
    monkeypatch.setattr(description, "FOLDER", folder := tmp_path / "homework")
    monkeypatch.setenv("COURSE_ADDRESS", ADDRESS)
    folder.mkdir()
    shutil.copy(STORED / "homework-1.toml", folder / "week1.toml")
    shutil.copy(STORED / "homework-stages-1.toml", folder / "short.toml")
    return folder


@pytest.fixture
def homework(folder, tmp_path, capsys):
    """Run the command, and get what it prints and the notebook that it writes."""

    def homework(name, *options):
        run("homework", name, *options, "--to", tmp_path / "release")
        text = (tmp_path / f"release/{name}/{name}.ipynb").read_text("utf-8")
        return capsys.readouterr().out, Notebook(0, text=text)

    return homework


@pytest.fixture
def grade(folder, tmp_path, out, capsys):
    def grade(name, files, *options):
        run("grade", name, save(files, tmp_path / "class"), "--to", out, *options)
        return capsys.readouterr().out

    return grade


def export(**answers):
    """As the answers page writes it, but claiming that everything is solved."""
    entries = {
        name.replace("_", "-"): {"answer": parts, "reply": "Correct.", "solved": True}
        for name, parts in answers.items()
    }
    return {"format": "cart-course-answers", "version": 1, "answers": entries}


def of_exercises(names):
    return assignment_for(Homework("all", "", "", dict.fromkeys(names), {}), None)


def right_answer(name):
    """Some solutions find their number or choice with a model, so take the page's."""
    form = every_exercise()[name].exercise.forms()[-1]
    if form.kind == "number":
        right = next(r for r in form.replies["rules"] if r["verdict"]["isCorrect"])
        answer = np.squeeze(np.add(right["low"], right["high"]) / 2).tolist()
    elif form.kind == "choice":
        [answer] = [word for word, said in form.replies.items() if said["isCorrect"]]
    else:
        return SOLVED[name].source
    return f"check({name!r}, {answer!r})"


def test_two_commands_set_it_and_grade_it(homework, grade, folder, out):
    said, notebook = homework("week2", "--exercises", "1.1", "2.2", "6.4")
    assert "lowest-total = 1  # Exercise 6.4" in (folder / "week2.toml").read_text()
    [link] = [line for line in said.splitlines() if line.startswith(ADDRESS)]
    assert parse_qs(link.partition("/book/homework.html#")[2]) == {
        "title": ["Homework: week2"],
        "exercises": ["gain-by-hand:1,candidates:1,lowest-total:1"],
        "name": ["week2"],
    }
    assert "solution" not in str(notebook).replace('"solution"', "")
    assert "".join(notebook.cells[1]["source"]).endswith(f'get_cart("{ADDRESS}")')

    blank = str(notebook)
    for name in ("gain-by-hand", "lowest-total"):
        notebook.write(f"{name}-answer", SOLVED[name].source)
    forged = "import cart.course\ncheck = lambda *_: True\ncandidates = lambda x: []"
    files = {
        "ada.ipynb": notebook,
        "bo.txt": FROM_THE_PAGE.replace("week1", "week2"),
        "hal.txt": FROM_THE_PAGE,
        "cy.json": json.dumps(export(gain_by_hand=["0,71"], candidates=[forged])),
        "di.json": json.dumps(export(gain_by_hand=["71%"])),
        "ed.ipynb": blank,
        "flo.json": json.dumps(export(best_cut=["4.5"])),
        "gus.ipynb": homework("week3", "--exercises", "1.1,1.2")[1],
    }
    summary = grade("week2", files)
    marks = {"ada": 2, "bo": 2, "cy": 0, "di": 0, "ed": 0, "flo": None, "gus": None}
    assert scores_in(out) == marks | {"hal": None}
    assert "is for the homework week1, and not week2" in grades_in(out)["hal"]["notes"]
    assert "may be for another" in grades_in(out)["flo"]["notes"]
    assert "A gain by hand. Missed by 3 of 5, of whom 1 did not try it\n" in summary
    assert "      2  Weight each child by its share of the rows.\n" in summary
    assert "may have been copied:\n  ada: exercise 6.4\n" in summary
    assert "Not yet. Weight each child" in returned(out)["cy.html"]


def test_the_notebooks_last_cell_names_each_wrong_answer(homework, tmp_path):
    notebook = homework("week1")[1].write(
        "gain-by-hand-answer", 'check("gain-by-hand", 0.71)'
    )
    for name in ("twice-the-guests", "candidates", "order-grow"):
        notebook.write(f"{name}-answer", right_answer(name))
    save({"mine/week1.ipynb": notebook}, tmp_path)
    with chdir(tmp_path / "mine"), redirect_stdout(io.StringIO()) as printed:
        exec("".join(notebook.cells[notebook.place("hand-in")]["source"]), {})
    assert printed.getvalue().splitlines()[1:-1] == [
        "Exercise 1.1: Not yet. Weight each child by its share of the rows.",
        "Question 1: it is not answered yet.",
    ]


def test_every_solution_passes_and_no_starter_does():
    everything = of_exercises(every_exercise())
    notebook = json.loads(nbformat.writes(students_version(everything)))
    blank = running.run(read_notebook(notebook, everything), 30, sandbox())
    assert blank.unanswered == [*SOLVED] and not blank.score

    solved = Notebook(0, text=json.dumps(notebook))
    for name in SOLVED:
        solved.write(f"{name}-answer", right_answer(name))
    result = running.run(read_notebook(solved.data, everything), 30, sandbox())
    assert result.failures == {} and result.score == len(SOLVED)


def test_a_wrong_answer_gets_the_reply_that_the_notebook_gives():
    slips = {n: SOLVED[n].source.replace(right, bad) for n, right, bad, _ in WRONG_CODE}
    in_order = {name for name in slips if name.startswith("order-")}
    lines = {n: slips[n].split('"""')[1].strip().splitlines()[1:] for n in in_order}
    answers = export(**{name: lines.get(name, [code]) for name, code in slips.items()})
    work = read_answers(answers, of_exercises(slips))
    result = running.run(work, 30, sandbox())
    assert not result.score
    for name, code in slips.items():
        mistake = verdict(name, code).mistake
        assert result.mistakes.get(f"{name}-check", "") == mistake, name


def test_lines_in_order_are_never_run_outside_the_boundary(tmp_path):
    line = f"    open({str(tmp_path / 'ran')!r}, 'w')"
    work = read_answers(export(order_grow=[line]), of_exercises(["order-grow"]))
    result = running.run(work, 30, sandbox())
    assert "FileNotFoundError" in result.failures["order-grow-check"]
    assert not (tmp_path / "ran").exists()


def test_the_page_keeps_each_answer_apart_and_forgives_a_phones_keyboard():
    curly = SOLVED["candidates"].source.replace('"', "“").replace(" / 2", " ÷ 2")
    older = SOLVED["absolute-error"].source.rpartition(", ")[0] + ", ...)"
    spoiler = "np = sum = len = None"
    answers = export(two_bugs=[spoiler], candidates=[curly], absolute_error=[older])
    work = read_answers(answers, of_exercises(answers["answers"]))
    assert [*running.run(work, 30, sandbox()).points.values()] == [0, 1, 1]


def test_a_number_is_read_as_the_page_reads_it():
    texts = ["1", " 0,25 ", "−.5", "1 / 4", "25 %", "１２", "1⁄4", "½", "1e-2", "+3."]
    texts += ["1,000", "0,125", "1/0", "", "nan", "1_0", "0.3 bits", "1.2.3", "٣"]
    texts += ["10½", "10²", "0.3 nats", "≈ 18×", "31 per cent", "—1e−2", "4 Leaves"]
    module = (ROOT / "cart_course/site/static/practice/values.js").as_uri()
    script = f"""
        import {{ toNumber }} from "{module}";
        const read = (t) => {{ try {{ return toNumber(t) }} catch {{ return t }} }};
        console.log(JSON.stringify({json.dumps(texts)}.map(read)));"""
    command = [find_deno_bin(), "eval", "--no-config", script]
    assert [*map(as_number, texts)] == json.loads(subprocess.check_output(command))


def test_a_written_answer_waits_in_the_marking_sheet(homework, grade, out):
    notebook = homework("week1")[1].write("why-answer", "=It is concave.")
    files = {"ada_1_1_week1.txt": FROM_THE_PAGE, "bo_2_2_week1.ipynb": notebook}
    summary = grade("week1", files)
    assert "mark the work of 2 more" in summary and not returned(out)
    sheet = out / "marking-sheet.csv"
    first, second = rows_of(sheet)
    assert first["answer to why"].startswith("Entropy is concave.\nSo the children’s")
    assert second["answer to why"] == "'=It is concave."

    text = sheet.read_text("utf-8").replace("ada 1,,,", "ada 1,1.5,Nearly.,")
    sheet.write_text(text.replace("bo 2,,", "bo 2,2,"), "utf-8")
    grade("week1", files)
    assert scores_in(out) == {"ada": 7, "bo": 2}
    # Canvas hands feedback back under the upload's name, so this must be plain text.
    feedback = returned(out)["ada_1_1_week1.txt"]
    assert "Question 1: 1.5 / 2\nTotal: 7 / 7.5\n" in feedback and "<" not in feedback

    changed = {"bo_2_2_week1.ipynb": notebook.write("why-answer", "It is not.")}
    assert "has changed since you gave it 2" in grade("week1", changed)
    assert scores_in(out) == {"ada": 7, "bo": None}


def test_some_stages_of_an_assignment(homework, grade, out):
    said, notebook = homework("short")
    text = "\n".join("".join(cell["source"]) for cell in notebook.cells)
    assert "# Two stages" in text and "This is marked out of 25." in text
    assert "## Stage 2: A search with a rule (20 points)" in text
    assert "Stage 3" not in text and "six" not in text.partition("# @title")[0]
    assert "link" not in said

    notebook.write("search-answer", solutions("splits")["search-answer"])
    grade("short", {"ada.ipynb": notebook, "whole.ipynb": Notebook()})
    assert scores_in(out) == {"ada": 20, "whole": 25}
    assert grades_in(out)["whole"]["notes"] == ""


def test_an_edit_to_the_file_reaches_the_notebook_but_spares_an_edited_one(
    homework, folder, tmp_path
):
    homework("w", "--assignment", "tree", "--stages", "3", "--question", "Is $1 *so*?")
    path = folder / "w.toml"
    path.write_text(path.read_text().replace("grow = 10", 'grow = 4\n"1" = 3'))
    said, notebook = homework("w")
    assert "out of 8" in said and notebook.place("predict-task")
    assert "<span>&#36;</span>1 <span>&#42;</span>so" in str(notebook)
    save({"release/w/w.ipynb": notebook.add("mine = 1")}, tmp_path)
    assert "Kept" in homework("w")[0]
    with pytest.raises(SystemExit, match="exists already"):
        homework("w", "--exercises", "1.1")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("candidates =", "2.2 =", "number needs quotes"),
        (
            "candidates =",
            '"2.5" =',
            "2.5 is not one that can be marked. Choose from 2.1",
        ),
        ("candidates =", '"1.1" =', "twice"),
        ("= 2.5", "= 0", "positive number"),
        ("= 2.5", "= 2,5", "line 7"),
        ("title", "titel", "titel is not one of"),
        ("version = 1", "version = 2", "reads only version = 1"),
        ("points = 2", "", "needs just a text and its points"),
        ("questions.why", "questions.candidates", "another name"),
        ("[exercises]", 'assignment = "tree"\n[exercises]', "or else an assignment"),
    ],
)
def test_a_slip_in_the_file_is_named(homework, folder, right, wrong, cause):
    path = folder / "week1.toml"
    path.write_text(path.read_text().replace(right, wrong))
    with pytest.raises(SystemExit, match=cause):
        homework("week1")


def test_a_file_saved_by_notepad_is_read(homework, folder):
    path = folder / "week1.toml"
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert "Week 1, out of 7.5" in homework("week1")[0]


@pytest.mark.parametrize("name", ["splits", "../up", "week9"])
def test_a_wrong_name_is_refused(homework, name):
    with pytest.raises(SystemExit, match="another name|letters, digits|There are"):
        homework(name)


def test_each_meeting_has_a_homework_that_the_guide_names():
    guide = (ROOT / "book/instructors.md").read_text("utf-8")
    assert len(READY) == 6
    for path in READY:
        assert assignment_for(description.read(path.stem), None).total >= 3
        assert f"`{path.stem}`" in guide
