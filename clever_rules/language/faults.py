"""Faults whose place in a file is not known yet."""

from collections.abc import Iterable
from difflib import get_close_matches

Path = tuple[str | int, ...]
"""The keys and list indexes that lead to one value of a ruleset."""


class Fault(Exception):
    """What is wrong with one value, and how many characters into its text."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.message, self.offset = message, offset


def suggest(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: the nearest known one, or else all of them."""
    names = list(known)
    if close := get_close_matches(word.lower(), names, n=1):
        return f"; did you mean '{close[0]}'?"
    return f"; choose from {', '.join(names[:30])}" if names else ""
