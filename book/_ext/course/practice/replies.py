"""The replies to numbers and choices, taken from the checks, for values.js."""

from typing import Any

from cart.course._exercises import Verdict, judge, verdict_for
from cart.course._exercises._values import NUMBERS


def as_json(verdict: Verdict) -> dict[str, Any]:
    return {"reply": verdict.message, "isCorrect": verdict.is_correct}


def to_choices(exercise: str, words: list[str]) -> dict[str, Any]:
    return {word: as_json(judge(exercise, word)) for word in words}


def to_numbers(exercise: str) -> dict[str, Any]:
    if exercise not in NUMBERS:
        raise ValueError(f"{exercise} asks for a number, so its check needs @numeric.")
    number = NUMBERS[exercise]()
    rules = [
        {"low": low, "high": high, "verdict": as_json(verdict_for(reason))}
        for low, high, reason in number.rules
    ]
    return {"rules": rules, "otherwise": as_json(verdict_for(number.otherwise))}
