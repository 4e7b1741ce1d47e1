"""Moves and their notation."""

import re
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from ..errors import IllegalMove

_NAME = r"[a-z][a-z0-9_]*"
_ENTRY = re.compile(
    rf"(?P<source>{_NAME})(?: as (?P<number>-?[0-9]{{1,4}}))? in (?P<area>{_NAME}) "
    rf"(?:(?:r ?(?P<row>[0-9]{{1,4}}) ?)?c ?(?P<column>[0-9]{{1,4}})|(?P<name>(?!r[0-9]+\b){_NAME}))"
    rf"(?: for (?P<option>{_NAME}))?(?: using (?P<using>{_NAME}(?: {_NAME})*))?"
)
_SHORT = re.compile(
    rf"(?P<first>{_NAME})(?P<dice>(?: (?!(?:in|as|for|using)\b){_NAME})*)(?: as (?P<number>[0-9]{{1,4}}))?"
)
_FORMS = "SOURCE [as N] in AREA CELL [for OPTION] [using ACTION ...], ACTION [DIE ...], skip SOURCE, or pass"
_LONGEST = 2000


class Move:
    """One decision. `str(move)` is its notation, and `Move.parse` reads that.

    `kind` is "entry", "action", "skip" or "pass". An entry has `source`, `area` and `cell`, and may have `number`,
    `option` and `using`. An action has `action` and the `dice` that it names; a single one is also its `source`.
    `roll DIE ...` and `choose NAME` count as actions. A skip has `source`.
    """

    # Equal moves are one object, so comparing and hashing them costs next to nothing.
    __slots__ = (
        "__weakref__",
        "_text",
        "action",
        "area",
        "cell",
        "dice",
        "kind",
        "number",
        "option",
        "source",
        "using",
    )
    kind: str
    source: str | None
    number: int | None
    area: str | None
    cell: str | None
    option: str | None
    using: tuple[str, ...]
    action: str | None
    dice: tuple[str, ...]
    _text: str

    def __init__(self) -> None:
        raise TypeError("get a Move from game.legal_moves() or Move.parse(notation)")

    @staticmethod
    def parse(notation: str) -> "Move":
        """The move that a notation stands for, whatever its letter case and spacing. Raises `IllegalMove`."""
        if not isinstance(notation, str):
            raise IllegalMove("bad_notation", f"a move is a Move or its notation, not {type(notation).__name__}")
        text = " ".join(notation.lower().split()) if len(notation) <= _LONGEST else ""
        if known := _moves.get(text):
            return known
        if found := _ENTRY.fullmatch(text):
            cell = found["name"] or (f"r{int(found['row'])}" if found["row"] else "") + f"c{int(found['column'])}"
            number = int(found["number"]) if found["number"] else None
            using = tuple((found["using"] or "").split())
            return entry_move(found["source"], number, found["area"], cell, found["option"], using)
        if found := _SHORT.fullmatch(text):
            first, dice = found["first"], tuple(found["dice"].split())
            number = int(found["number"]) if found["number"] else None
            if first == "skip" and len(dice) == 1 and number is None:
                return skip_move(dice[0])
            if first not in ("skip", "pass") and (dice or number is None):
                return action_move(first, dice, number)
        raise IllegalMove("bad_notation", f"{notation[:80]!r} is not a move; write {_FORMS}", move=notation[:_LONGEST])

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Move cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Move cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Move.parse, (self._text,)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Move.parse({self._text!r})"


_moves: WeakValueDictionary[str, Move] = WeakValueDictionary()
_making = Lock()
_ABSENT = dict.fromkeys(("source", "number", "area", "cell", "option", "action")) | {"using": (), "dice": ()}


def _move(text: str, **parts: object) -> Move:
    with _making:
        move = _moves.get(text)
        if move is None:
            move = object.__new__(Move)
            for name, value in (_ABSENT | parts | {"_text": text}).items():
                object.__setattr__(move, name, value)
            _moves[text] = move
    return move


def entry_move(
    source: str, number: int | None, area: str, cell: str, option: str | None, using: tuple[str, ...]
) -> Move:
    text = f"{source} in {area} {cell}" if number is None else f"{source} as {number} in {area} {cell}"
    if option:
        text += f" for {option}"
    if using:
        text += f" using {' '.join(using)}"
    return _move(text, kind="entry", source=source, number=number, area=area, cell=cell, option=option, using=using)


def action_move(action: str, dice: tuple[str, ...], number: int | None) -> Move:
    text = " ".join([action, *dice, *([] if number is None else ["as", str(number)])])
    return _move(
        text, kind="action", action=action, dice=dice, source=dice[0] if len(dice) == 1 else None, number=number
    )


def skip_move(source: str) -> Move:
    return _move(f"skip {source}", kind="skip", source=source)


PASS = _move("pass", kind="pass")
