"""Faults whose place in a file is not known yet, and helpers for wording them."""

from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest
from itertools import islice, pairwise
from typing import NamedTuple

Path = tuple[str | int, ...]
"""The keys and list indexes that lead to one value of a ruleset."""

_LONGEST_QUOTE = 60

# Comparing words is slow, so `suggest` bounds its work.
LONGEST_COMPARED = 80  # characters of a word
_MOST_KNOWN = 300  # names that it looks at
_MOST_COMPARED = 40  # names that it compares closely
_MOST_LISTED = 40  # names that it lists when none is close


class Fault(Exception):
    """What is wrong with one value, and how many characters into its text. `causes` are as in a `Finding`."""

    def __init__(self, message: str, offset: int = 0, causes: tuple[Path, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset
        self.causes = causes


class TooLarge(Fault):
    """A limit is passed, so that checking cannot go on."""


class Allowance:
    """How much of something one load may still use, and the message for when it is used up."""

    def __init__(self, amount: int, message: str) -> None:
        self.left = amount
        self.message = message

    def spend(self, amount: int) -> None:
        """Use some of it. Raises `TooLarge`."""
        self.left -= amount
        if self.left < 0:
            raise TooLarge(self.message)


class Finding(NamedTuple):
    """A fault in the value at a path, or in its key."""

    path: Path
    message: str
    offset: int = 0  # characters into the text
    in_key: bool = False
    causes: tuple[Path, ...] = ()  # other values through which a variant can bring this fault about


def clip(text: object) -> str:
    """An author's text, short enough to quote in a message."""
    line = " ".join(str(text).split())
    if len(line) <= _LONGEST_QUOTE:
        return line
    return line[: _LONGEST_QUOTE - len("...")] + "..."


def either(words: Iterable[str], joint: str = "or") -> str:
    """Words as a list in a sentence: "a, b or c"."""
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def count_of(number: int, noun: str) -> str:
    """A number with a regular noun: "1 row", "2 rows"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that is nearest to an unknown one, if any is near."""
    word = word[:LONGEST_COMPARED].lower()
    letter_pairs = set(pairwise(word))

    def shared_pairs(name: str) -> int:
        return len(letter_pairs.intersection(pairwise(name[:LONGEST_COMPARED])))

    likely = nlargest(_MOST_COMPARED, islice(known, _MOST_KNOWN), key=shared_pairs)
    close = get_close_matches(word, likely, n=1)
    return close[0] if close else None


def suggest(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: the nearest known one, or else all of them."""
    names = list(islice(known, _MOST_KNOWN))
    nearest = closest(word, names)
    if nearest:
        return f"; did you mean '{nearest}'?"
    return f"; choose from {', '.join(names[:_MOST_LISTED])}" if names else ""
