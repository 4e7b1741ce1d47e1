"""A move as the parts that a player chooses one by one."""

from collections.abc import Mapping
from typing import Literal

from ..engine.moves import Move
from ..layout.index import Index

Part = Literal["source", "target", "number", "using", "area", "cell", "option"]
Parts = Mapping[Part, str]

PARTS: tuple[Part, ...] = ("source", "target", "number", "using", "area", "cell", "option")

# The parts in the order of the notation, each with what is written before it.
_NOTATION: dict[Part, str] = {
    "source": "",
    "target": "",
    "number": "as",
    "area": "in",
    "cell": "",
    "option": "for",
    "using": "using",
}


def parts_of(move: Move) -> dict[Part, str]:
    """All parts of a move as text, with "" for each that it lacks."""
    source, target = _source_and_target(move)
    return {
        "source": source,
        "target": target,
        "number": "" if move.number is None else str(move.number),
        "using": " ".join(move.using),
        "area": move.area or "",
        "cell": move.cell or "",
        "option": move.option or "",
    }


def _source_and_target(move: Move) -> tuple[str, str]:
    """The source is a move's first word. The target is what an action works on, or what a skip declines."""
    if move.kind == "entry":
        return move.source or "", ""
    if move.kind == "action":
        return move.action or "", " ".join(move.dice)
    if move.kind == "skip":
        return "skip", move.source or ""
    return "pass", ""


def notation_of(parts: Parts) -> str:
    """Some parts, written as a move."""
    words = []
    for part, keyword in _NOTATION.items():
        if parts.get(part):
            words.append(f"{keyword} {parts[part]}".strip())
    return " ".join(words)


def has_parts(move_parts: Parts, chosen: Parts, index: Index) -> bool:
    """Whether a move has all the chosen parts. Any cell of a region stands for the whole region."""
    for part, value in chosen.items():
        if move_parts[part] == value:
            continue
        if part != "cell" or value not in index.region(move_parts["area"], move_parts["cell"]):
            return False
    return True
