"""The command `exam`."""

import json
import re
import shlex
import subprocess
import sys
from hashlib import sha256
from html import unescape

import pytest
from solving import Printed
from students import contents, run

from cart_course.book import ROOT
from instructors._kit.questions import exam
from instructors._kit.questions.problems import KINDS
from instructors._kit.questions.variants import data

STORED = json.loads((ROOT / "tests/stored/exam-seed-1.json").read_text("utf-8"))


def read(folder):
    return {path.name: text.decode() for path, text in contents(folder).items()}


def test_the_papers_keep_the_seed_and_the_answers_to_the_schemes(tmp_path):
    options = "--chapters", "1", "5-7", "--versions", 3, "--title", "<b>Mid</b> & term"
    command = [sys.executable, "-m", "instructors.manage", "exam", *map(str, options)]
    subprocess.run([*command, "--to", tmp_path], cwd=ROOT, check=True)
    pages = read(tmp_path)
    assert set(pages) == {f"{n}-{v}.html" for n in ("paper", "scheme") for v in "ABC"}
    seed = re.search('id="seed">(.*?)<', pages["scheme-A.html"])[1]
    papers = [pages[f"paper-{version}.html"] for version in "ABC"]
    for paper in papers:
        assert len(seed) >= 20 and seed not in paper
        assert "<b>" not in paper and "<dd>" not in paper and "&lt;b&gt;Mid" in paper
    assert len({(*re.findall("<h2>.*?</h2>", paper),) for paper in papers}) == 1
    assert {*re.findall(r"chapter (\d+), ", pages["scheme-B.html"])} == {*"1567"}

    again = unescape(re.search('id="again">(.*?)<', pages["scheme-C.html"])[1])
    run(*shlex.split(again)[2:], "--to", tmp_path / "again")
    assert read(tmp_path / "again") == pages


def shown(problem):
    """A problem's data. A chart's are its words and heights, and not its markup."""
    if not (chart := re.search("<svg.*</svg>\n?", problem.given, re.DOTALL)):
        return str(data(problem))
    words = sorted(map(unescape, re.findall(">([^<]*)</text>", chart[0])))
    is_curves = not any(word.startswith("base value") for word in words)
    curves = Printed(problem).curves() if is_curves else {}
    heights = {name: curve.round(6).tolist() for name, curve in curves.items()}
    return str(
        [
            [part.ask for part in problem.parts],
            problem.given.replace(chart[0], ""),
            words,
            heights,
        ]
    )


def test_a_stored_seed_gives_the_same_problems_and_results():
    seed = STORED["seed"]
    assert [k.name for k in exam.choose([*range(1, 13)], 90, seed)] == STORED["chosen"]
    kinds = [kind for kind in KINDS if kind.name in STORED["B"]]
    found = {
        kind.name: [
            sha256(shown(problem).encode()).hexdigest()[:12],
            *problem.results,
        ]
        for kind, problem in exam.papers(kinds, seed, 2)[1].problems.items()
    }
    assert found == STORED["B"]


def test_only_the_scheme_names_a_problem_since_its_title_may_be_an_answer():
    pages = exam.pages(exam.papers(KINDS, "a seed", 1), "Final", "a seed", "")
    headings = re.findall(r"<h\d>(.*?)</h\d>", pages["paper-A.html"])
    assert headings.pop(0) == "Final"
    for number, (kind, heading) in enumerate(zip(KINDS, headings, strict=True), 1):
        bare = rf"Question {number} <span[^>]*>(calculator, )?\d marks</span>"
        assert re.fullmatch(bare, heading)
        assert f"{number}. {kind.title}" in unescape(pages["scheme-A.html"])


@pytest.mark.parametrize("minutes", [15, 45, 60, 120, 600])
def test_an_exam_fits_its_time_and_has_both_sorts_of_question(minutes):
    for seed in "abcde":
        kinds = exam.choose([2, 3, 5, 8, 9, 10], minutes, seed)
        assert sum(kind.minutes for kind in kinds) <= minutes
        assert {kind.is_pencil for kind in kinds} == {True, False}
        assert len({kind.chapter for kind in kinds}) == min(6, len(kinds))


def test_a_short_exam_and_a_weak_seed_are_pointed_out(tmp_path, capsys):
    run("exam", "--minutes", 30, "--seed", "2027", "--to", tmp_path)
    said = capsys.readouterr().out
    assert "left out for lack of time" in said and "guesses this seed" in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--chapters 16", "from 1 to 15"),
        ("--chapters 7-5", "rising ranges"),
        ("--versions 0", "from 1 to 26"),
        ("--minutes 5", "from 10 to 600"),
        ("--problems nothing", "--list shows the names"),
        ("--problems leak --minutes 30", "not both"),
        ("--seed ' '", "some text"),
        ("--versions 2", "scheme-B.html: it exists already"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(tmp_path, options, message):
    (tmp_path / "scheme-B.html").write_text("mine")
    with pytest.raises(SystemExit, match=message):
        run("exam", *shlex.split(options), "--to", tmp_path)
    assert read(tmp_path) == {"scheme-B.html": "mine"}
