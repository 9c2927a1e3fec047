"""Printable sheets of pencil problems, and their key."""

from pathlib import Path

from . import Dice
from .problems import KINDS, Problem


def problems(seed: int, count: int) -> list[list[Problem]]:
    """Each sheet's problems. Asking for more sheets leaves the earlier ones alone."""
    dice, sheets = Dice(seed), []
    seen: set[str] = set()
    for _ in range(count):
        sheet = []
        for make in KINDS:
            while (problem := make(dice)) is None or problem.question in seen:
                pass
            seen.add(problem.question)
            sheet.append(problem)
        sheets.append(sheet)
    return sheets


def worksheets(seed: int, count: int) -> dict[str, str]:
    """Two HTML documents, by file name, each with a page for every sheet."""
    sheets, keys = [], []
    for i, sheet in enumerate(problems(seed, count), 1):
        title = f"Decision trees: sheet {i} of set {seed}"
        asked = [(p.title, p.question) for p in sheet]
        solved = [(p.title, f"{p.working}<p><b>{p.answer}</b></p>") for p in sheet]
        sheets.append(page(title, "Name: " + "_" * 30, asked))
        keys.append(page(title, "<b>Key</b>", solved))
    return {
        "sheets.html": document("Sheets", sheets),
        "key.html": document("Key", keys),
    }


def page(title: str, corner: str, parts: list[tuple[str, str]]) -> str:
    sections = "".join(
        f"<section><h2>{i}. {heading}</h2>{body}</section>\n"
        for i, (heading, body) in enumerate(parts, 1)
    )
    header = f"<header><h1>{title}</h1><p>{corner}</p></header>"
    return f"<article>{header}\n{sections}</article>\n"


def document(title: str, pages: list[str]) -> str:
    style = (Path(__file__).parent / "sheet.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n{''.join(pages)}</html>\n"
    )
