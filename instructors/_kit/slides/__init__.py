"""A lecture deck for each chapter, from its outline. docs/slides.md is the manual.

content.py  says what a slide holds
outline.py  reads an outline, and checks its numbers
sources.py  takes figures, tables, code and questions from a notebook
layout.py   decides where things go, and how large they are
theme.py    makes the empty deck, with its master and layouts
deck.py     writes the slides
clicks.py   makes steps appear one at a time
"""

import argparse
import os
from pathlib import Path
from typing import Any

from cart_course.writing import is_taken, write_files

from ..files import INSTRUCTORS

OUTLINES = INSTRUCTORS / "outlines"


def write_decks(chapters: list[int], folder: Path, address: str = "") -> None:
    # The other commands need neither the book nor python-pptx.
    from cart_course.book import BY_NUMBER

    from .content import Fault
    from .deck import pptx_of
    from .outline import read

    if unknown := [n for n in chapters if n not in BY_NUMBER]:
        raise SystemExit(f"There is no chapter {unknown[0]} in _toc.yml.")
    if address and not address.startswith(("https://", "http://")):
        raise SystemExit(
            f"The site's address must start with https://, unlike {address}"
        )
    for chapter in chapters or BY_NUMBER:
        name = BY_NUMBER[chapter].stem
        target = folder / f"{name}.pptx"
        if is_taken(target):
            print(
                f"Kept {target}, which you may have edited. Move it to get a new one."
            )
            continue
        try:
            slides = read(OUTLINES / f"{name}.txt", chapter)
            write_files({target: pptx_of(slides, chapter, address)})
        except Fault as fault:
            raise SystemExit(str(fault)) from None
        print(f"Wrote {target}: {len(slides)} slides.")


def add_commands(commands: Any) -> None:
    """Add `slides` to the sub-commands of an argparse parser."""

    def run(options: argparse.Namespace) -> None:
        write_decks(options.chapters, options.to, options.address.strip())

    parser = commands.add_parser("slides", help="write the lecture decks, as PPTX")
    parser.add_argument(
        "chapters", nargs="*", type=int, metavar="CHAPTER", help="default: all"
    )
    parser.add_argument(
        "--to",
        type=Path,
        default=INSTRUCTORS / "slides",
        metavar="DIR",
        help="default: instructors/slides",
    )
    parser.add_argument(
        "--address",
        default=os.environ.get("COURSE_ADDRESS", ""),
        metavar="URL",
        help="the site's, so that stills link to live figures. Default: COURSE_ADDRESS",
    )
    parser.set_defaults(run=run)
