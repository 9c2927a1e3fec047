"""Read an outline, and check its numbers against the cells that it names."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from cart_course.authoring.drift.numbers import numbers, quoted

from . import sources
from .content import Exhibit, Fault, Line, Slide, Table

HEADING = re.compile(r"# (.+) \((\d+(?:\.\d+)?) min\)")
KINDS = {"-": "point", "+": "step", "=": "formula", "?": "question", "*": "option"}
ASKED = ("question", "right", "wrong")
EXHIBITS: dict[str, Callable[..., Exhibit]] = {
    "figure:": sources.figure,
    "table:": sources.table,
    "code:": sources.code,
    "output:": sources.output,
}


def add_question(slide: Slide, chapter: int, cell: Any, is_answer: bool) -> None:
    question = sources.question(chapter, cell)
    slide.lines.append(Line("question", sources.without_latex(question.text)))
    for letter, option in zip(ascii_uppercase, question.options, strict=False):
        verdict = "right" if option.is_right else "wrong"
        text = sources.without_latex(option.text)
        slide.lines.append(Line(verdict if is_answer else "option", text))
        reply = sources.without_latex(option.reply)
        slide.notes.append(f"{letter} is {verdict}. {reply}")


def add_from_cell(slide: Slide, chapter: int, key: str, text: str) -> Any:
    try:
        name, *arguments = shlex.split(text)
    except ValueError:
        raise Fault(f"{key} needs a cell's id, and any quotes in pairs.") from None
    cell = sources.cell(chapter, name)
    if key in EXHIBITS:
        slide.exhibits.append(EXHIBITS[key](cell, *arguments))
    else:
        add_question(slide, chapter, cell, is_answer=key == "answer:")
    if sources.interactive(cell):
        slide.live = sources.live_figure(chapter, cell)
    return cell


def reveal(slide: Slide, vote: Slide | None, letter: str) -> None:
    """Repeat the vote's question, and tick the option that has this letter."""
    if vote is None or not vote.is_vote:
        raise Fault("reveal: belongs on the slide that follows a vote.")
    options = [line.text for line in vote.lines if line.kind == "option"]
    letters = list(ascii_uppercase[: len(options)])
    if letter not in letters:
        raise Fault(f"reveal: needs the right option's letter, A to {letters[-1]}.")
    slide.lines += [line for line in vote.lines if line.kind == "question"]
    for own, text in zip(letters, options, strict=True):
        slide.lines.append(Line("right" if own == letter else "wrong", text))
    vote.notes.append(f"The answer is {letter}. The next slide gives the reason.")


def slide_of(block: str, chapter: int, where: str, previous: Slide | None) -> Slide:
    first, *lines = block.splitlines()
    if not (heading := HEADING.fullmatch(first.strip())):
        raise Fault("A slide starts with a line such as: # Its title (2 min)")
    slide = Slide(where, heading[1], float(heading[2]))
    typed, known, script, rows = [slide.title], [], [], []
    for line in filter(None, map(str.strip, lines)):
        key, _, text = line.partition(" ")
        if key == "-" and any(each.kind == "right" for each in slide.lines):
            # A bullet here would look like one more option.
            slide.lines.append(Line("moral", text))
        elif key in KINDS:
            slide.lines.append(Line(KINDS[key], text))
        elif key == ">":
            script.append(text)
        elif key == "|":
            rows.append([each.strip() for each in text.removesuffix("|").split("|")])
        elif key == "constants:":
            known.append(text)
        elif key == "picture:":
            slide.exhibits.append(sources.picture(chapter, text))
        elif key == "step:":
            still, sentence = sources.step(chapter, text)
            slide.exhibits.append(still)
            slide.lines.append(Line("point", sentence))
            known.append(sentence)
            stepper = sources.cell(chapter, text.split()[0])
            slide.live = sources.live_figure(chapter, stepper)
        elif key == "reveal:":
            reveal(slide, previous, text)
            known += [each.text for each in slide.lines if each.kind in ASKED]
        elif key == "from:":
            known += [sources.evidence(sources.cell(chapter, n)) for n in text.split()]
        elif key in (*EXHIBITS, "vote:", "answer:"):
            known.append(sources.evidence(add_from_cell(slide, chapter, key, text)))
        else:
            raise Fault(f"A line cannot start with {key!r}. See docs/slides.md.")
        if not key.endswith(":"):
            typed.append(text)

    if len({len(row) for row in rows}) > 1:
        raise Fault("Each row of a table needs the same number of columns.")
    slide.exhibits += [Table(rows, [])] if rows else []
    slide.notes[:0] = script
    allowed = {number.value for number in numbers("\n".join(known))}
    stale = [n.written for n in quoted("\n".join(typed)) if n.value not in allowed]
    if stale:
        raise Fault(
            f"No cell that this slide names has {' or '.join(dict.fromkeys(stale))}."
        )
    return slide


def read(path: Path, chapter: int) -> list[Slide]:
    """The outline's slides. One Fault lists every slide that has something wrong."""
    try:
        text = path.read_text(encoding="utf-8-sig").strip()
    except UnicodeDecodeError:
        raise Fault(f"{path.name} must be saved as UTF-8.") from None
    slides: list[Slide] = []
    faults = []
    for number, block in enumerate(re.split(r"\n(?=# )", text or " "), 1):
        where = f"{path.name}, slide {number}"
        try:
            previous = slides[-1] if slides else None
            slides.append(slide_of(block, chapter, where, previous))
        except Fault as fault:
            faults.append(f"{where}: {fault}")
    if faults:
        raise Fault("\n".join(faults))
    return slides
