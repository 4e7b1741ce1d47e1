"""Names that tell the players of a table apart."""

import unicodedata
from collections.abc import Sequence


def distinct_names(wanted: Sequence[str]) -> list[str]:
    """A name for each seat. One that several want gets the seat's number, or else the next number that is free."""
    readings = [_as_read(name) for name in wanted]
    taken = set(readings)
    names = []
    for seat, name in enumerate(wanted):
        if readings.count(readings[seat]) == 1:
            names.append(name)
            continue
        number = seat + 1
        while _as_read(f"{name} {number}") in taken:
            number += 1
        names.append(f"{name} {number}")
        taken.add(_as_read(names[-1]))
    return names


def _as_read(name: str) -> str:
    """A name without what a reader cannot see: runs of spaces, signs of no width, and how accents are encoded."""
    letters = [letter for letter in unicodedata.normalize("NFKC", name) if unicodedata.category(letter) != "Cf"]
    return " ".join("".join(letters).split())
