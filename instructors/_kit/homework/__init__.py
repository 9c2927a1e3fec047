"""The command `homework`, which sets the book's exercises or an assignment's stages.

description  the short file that says what a homework holds
exercises    the book's exercises, as the cells of a notebook
making       turns a description into an assignment, which is graded like any other
"""

import argparse
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from cart_course.addresses import LOCAL, configured_address
from cart_course.writing import differs, write_files

from ..files import INSTRUCTORS
from ..grading.assignments import SEEDED, term_seed
from ..grading.release import release
from .description import Homework, Question, as_toml, path_of, read
from .making import assignment_for, titles_of, with_names

NO_ADDRESS = """\
That link works only on this computer, under `make serve`. Put your site's address in
_config.yml as course_address, and run this command again."""


def add_commands(commands: Any) -> None:
    setter = commands.add_parser("homework", help="set exercises, or some stages")
    add = setter.add_argument
    add("name", help="a new one, or that of a file in instructors/homework")
    source = setter.add_mutually_exclusive_group()
    words = "the book's, such as 1.1 6.4"
    source.add_argument("--exercises", metavar="N.N", nargs="+", help=words)
    source.add_argument("--assignment", metavar="NAME", help="whose stages to set")
    add("--stages", metavar="N", nargs="+", help="of that assignment (all of them)")
    words = "a written question, which you mark. Repeat it for more"
    add("--question", metavar="TEXT", action="append", default=[], help=words)
    add("--to", metavar="DIR", type=Path, default=INSTRUCTORS / "release")
    add("--seed", help="the private seed of `judgement`")
    setter.set_defaults(run=run_homework)


def describe(options: argparse.Namespace) -> None:
    """Write the file for a new homework."""
    questions = {
        f"question{number}": Question(text, 1)
        for number, text in enumerate(options.question, 1)
    }
    numbers = " ".join(options.exercises or options.stages or [])
    parts = dict.fromkeys(numbers.replace(",", " ").split())
    asked = Homework(options.name, "", options.assignment or "", parts, questions)
    homework = with_names(asked, options.seed)
    path, text = (
        path_of(options.name),
        as_toml(homework, titles_of(homework, options.seed)),
    )
    if differs(path, text.encode()):
        sys.exit(f"{path} exists already. Edit it, or choose another name.")
    write_files({path: text.encode()}, replace=True)


def link_to(homework: Homework, address: str) -> str:
    """docs/site.md has the format."""
    exercises = (f"{name}:{points:g}" for name, points in homework.parts.items())
    fields = {"title": homework.title, "exercises": ",".join(exercises)}
    for key, question in homework.questions.items():
        fields[f"ask.{key}"] = f"{question.points:g}:{question.text}"
    fields["name"] = homework.name  # last, so the page refuses a link that is cut short
    return f"{address}/book/homework.html#{urlencode(fields, safe=':,')}"


def run_homework(options: argparse.Namespace) -> None:
    if options.assignment == SEEDED and not options.seed:
        term_seed(may_draw=True)
    if options.exercises or options.assignment:
        if options.stages and not options.assignment:
            sys.exit("--stages needs --assignment.")
        describe(options)
    elif options.stages or options.question:
        sys.exit("Give --exercises or --assignment too, or edit the homework's file.")
    homework = with_names(read(options.name), options.seed)
    assignment = assignment_for(homework, options.seed)
    print(f"{homework.title}, out of {assignment.total:g}:")
    for stage, points in assignment.stages.items():
        print(f"  {points:>4g}  {assignment.heading(stage)}")
    print(f"\nTo change it, edit {path_of(homework.name)}")
    print(f"and run: python instructors/manage.py homework {homework.name}")
    print("\nThe students' notebook:")
    release([assignment], options.to, may_replace=True)
    if not homework.assignment:
        address = configured_address(INSTRUCTORS.parent)
        print(f"\nThe students' link:\n{link_to(homework, address or LOCAL)}")
        print("" if address else f"{NO_ADDRESS}\n")
        print("The book prints the solutions to these exercises.")
