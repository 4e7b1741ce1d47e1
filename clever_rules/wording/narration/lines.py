"""Narrated text, in pieces that remember which thing of the game they stand for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Mention:
    """Text that stands for a thing, which the ruleset knows by `name`. An app may paint it."""

    text: str
    kind: Literal["die", "area", "gift", "player", "points"]
    name: str | None = None


Line = list[str | Mention]
"""A sentence or a part of one, with no capital and no full stop."""

Fragment = str | Mention | Line


def line(*fragments: Fragment) -> Line:
    """Some fragments in a row."""
    pieces: Line = []
    for fragment in fragments:
        if isinstance(fragment, list):
            pieces += fragment
        elif fragment:
            pieces.append(fragment)
    return pieces


def series(fragments: Iterable[Fragment], separator: str = ", ") -> Line:
    """The fragments that are not empty, with a separator between them."""
    pieces: Line = []
    for fragment in fragments:
        if pieces and fragment:
            pieces.append(separator)
        pieces += line(fragment)
    return pieces


def listed(fragments: Sequence[Fragment], word: str = "and") -> Line:
    """As in "a, b and c"."""
    return series([series(fragments[:-1]), *fragments[-1:]], f" {word} ")


def plain_text(fragment: Fragment) -> str:
    return "".join(piece if isinstance(piece, str) else piece.text for piece in line(fragment))
