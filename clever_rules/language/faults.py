"""Faults whose place in a file is not known yet."""

from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest
from itertools import islice, pairwise
from typing import NamedTuple

Path = tuple[str | int, ...]
"""The keys and list indexes that lead to one value of a ruleset."""


class Fault(Exception):
    """What is wrong with one value, and how many characters into its text."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.message, self.offset = message, offset


class TooLarge(Fault):
    """A limit is passed, so that checking cannot go on."""


class Allowance:
    """How much of something one load may still use."""

    def __init__(self, amount: int, message: str) -> None:
        self.left, self.message = amount, message

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise TooLarge(self.message)


class Finding(NamedTuple):
    """A fault in the value at a path, or in its key. A change to one of `causes` can bring it about from afar."""

    path: Path
    message: str
    offset: int = 0
    in_key: bool = False
    causes: tuple[Path, ...] = ()


def clip(text: object) -> str:
    """An author's text, short enough to quote in a message."""
    line = " ".join(str(text).split())
    return line if len(line) <= 60 else f"{line[:57]}..."


def either(words: Iterable[str], joint: str = "or") -> str:
    """Words as a list in a sentence."""
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def suggest(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: the nearest known one, or else all of them."""
    word, names = word[:80].lower(), list(islice(known, 300))
    pairs = set(pairwise(word))  # a close look at each of many names would take too long
    likely = nlargest(40, names, key=lambda name: len(pairs.intersection(pairwise(name[:80]))))
    if close := get_close_matches(word, likely, n=1):
        return f"; did you mean '{close[0]}'?"
    return f"; choose from {', '.join(names[:40])}" if names else ""
