"""What `bank` and `exam` do with their options."""

import shlex
from argparse import Namespace

from cart_course import book
from cart_course.writing import write_files

from ..platforms import PLATFORMS
from . import bank, exam
from . import options as read
from .problems import KINDS, STANDARD

GUESSABLE = 12  # a seed with fewer characters earns a warning


def write_bank(options: Namespace) -> None:
    numbers = read.chapters(options.chapters, sorted(book.BY_NUMBER))
    seed = read.seed(options.seed)
    variants = read.count("--variants", options.variants, 0, bank.MOST_VARIANTS)
    chapters = [bank.chapter(number, seed, variants) for number in numbers]
    files = {p.bank_file: p.export_bank(chapters) for p in PLATFORMS if p.bank_file}
    write_files({options.to / name: content for name, content in files.items()})

    n_choices = sum(len(chapter.choices) for chapter in chapters)
    n_numeric = sum(len(v) for chapter in chapters for v in chapter.numeric.values())
    print(f"Questions from the book: {n_choices}. Numeric problems: {n_numeric}.")
    print(f"They are in {options.to}, as {' and as '.join(sorted(files))}.")
    if options.seed is None and variants:
        print(f"For the same numbers again, add --seed {seed}")


def write_exam(options: Namespace) -> None:
    seed, title = read.seed(options.seed), read.text("--title", options.title)
    versions = read.count("--versions", options.versions, 1, len(exam.VERSIONS))
    if options.problems is None:
        chapters = read.chapters(options.chapters, sorted(STANDARD))
        minutes = 60 if options.minutes is None else options.minutes
        kinds = exam.choose(chapters, read.count("--minutes", minutes, 10, 600), seed)
    elif options.chapters is None and options.minutes is None:
        chapters, minutes, kinds = [], 0, read.kinds(options.problems)
    else:
        raise SystemExit("Give --problems, or --chapters and --minutes, but not both.")

    # With "=", a seed or a title may begin with a hyphen.
    again = (
        f"python instructors/manage.py exam --seed={shlex.quote(seed)} "
        f"--title={shlex.quote(title)} --versions {versions} "
        f"--problems {' '.join(kind.name for kind in kinds)}"
    )
    papers = exam.papers(kinds, seed, versions)
    pages = exam.pages(papers, title, seed, again)
    write_files({options.to / name: page.encode() for name, page in pages.items()})

    print(f"Each paper has {papers[0].marks} marks, for {papers[0].minutes} minutes.")
    if left_out := sorted(set(chapters) - {kind.chapter for kind in kinds}):
        print(
            f"Chapters left out for lack of time: {', '.join(map(str, left_out))}. "
            f"--minutes {exam.minutes_to_cover(chapters)} would cover them all."
        )
    elif chapters and len(kinds) == 2 * len(chapters) and papers[0].minutes < minutes:
        print("That is every problem of those chapters. For more, name more chapters.")
    print(f"Wrote {', '.join(pages)} in {options.to}.")
    print("Open them in a browser to print. The schemes show the seed: keep them safe.")
    if len(seed) < GUESSABLE or seed.casefold() in title.casefold():
        print(
            "A student who guesses this seed can print the scheme. For a real exam, "
            "leave out --seed."
        )


def list_problems() -> None:
    print("chapter  minutes  name")
    for kind in KINDS:
        sort = "pencil" if kind.is_pencil else "interpretation"
        note = ", needs a calculator" * kind.needs_calculator
        print(f"{kind.chapter:7}  {kind.minutes:7}  {kind.name:22} {sort}{note}")
