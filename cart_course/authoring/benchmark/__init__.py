"""One benchmark, in parts: the library, the notebook, public tables, and the site."""


def is_wanted(row: str, words: list[str]) -> bool:
    """With no words, every row is run."""
    return not words or any(word in row for word in words)
