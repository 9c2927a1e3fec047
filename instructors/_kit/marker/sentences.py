"""What a student is told, in the same words on every platform."""

from .run import NOT_ATTEMPTED

TESTS = {
    "visible": "The visible test",
    "general": "The first hidden test",
    "edges": "The second hidden test",
}


def title_of(test: str) -> str:
    return TESTS.get(test.rpartition("-")[2], "A test")


def about_stage(failures: dict[str, str]) -> list[str]:
    """Sentences on those of one stage's tests that failed."""
    reasons = [*dict.fromkeys(failures.values())]
    if reasons == [NOT_ATTEMPTED]:
        return reasons
    if len(failures) == len(TESTS) and len(reasons) == 1:
        return [f"Every test failed. {reasons[0]}"]
    return [f"{title_of(test)} failed. {why}" for test, why in failures.items()]


def as_sentence(note: str) -> str:
    return f"{note[0].upper()}{note[1:]}."


def refusal(reason: str) -> str:
    return f"Your work could not be marked: {reason}."
