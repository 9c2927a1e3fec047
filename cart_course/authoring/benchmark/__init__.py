"""One benchmark, in three parts: the library, public tables, and the built site."""


def is_wanted(row: str, words: list[str]) -> bool:
    """With no words, every row is run."""
    return not words or any(word in row for word in words)
