"""A move as the parts that a player chooses one by one."""

from collections.abc import Mapping
from typing import Literal

from ..engine.moves import Move

Part = Literal["source", "target", "number", "using", "area", "cell", "option"]
Parts = Mapping[Part, str]

PARTS: tuple[Part, ...] = ("source", "target", "number", "using", "area", "cell", "option")


def parts_of(move: Move) -> dict[Part, str]:
    """The `source` is a move's first word, and the `target` the rest of one that makes no entry. "" is absent."""
    source, _, rest = str(move).partition(" ")
    return {
        "source": source,
        "target": "" if move.area else rest.partition(" as ")[0],
        "number": "" if move.number is None else str(move.number),
        "using": " ".join(move.using),
        "area": move.area or "",
        "cell": move.cell or "",
        "option": move.option or "",
    }


def notation_of(parts: Parts) -> str:
    words: dict[Part, str] = {"source": "", "target": "", "number": "as", "area": "in", "cell": ""}
    words |= {"option": "for", "using": "using"}
    return " ".join(f"{word} {parts[part]}".strip() for part, word in words.items() if parts.get(part))
