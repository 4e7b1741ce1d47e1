"""Moves and their notation."""

import re
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from ..errors import IllegalMove
from .reasons import for_move, refusal

_NAME = r"[a-z][a-z0-9_]*"
_DIGITS = r"[0-9]{1,4}"
_ROW_AND_COLUMN = rf"(?:r ?(?P<row>{_DIGITS}) ?)?c ?(?P<column>{_DIGITS})"
_CELL_NAME = rf"(?P<name>(?!r[0-9]+\b){_NAME})"  # but not a row alone
_NO_KEYWORD = r"(?!(?:in|as|for|using)\b)"
_ENTRY = re.compile(
    rf"(?P<source>{_NAME})(?: as (?P<number>-?{_DIGITS}))?"
    rf" in (?P<area>{_NAME}) (?:{_ROW_AND_COLUMN}|{_CELL_NAME})"
    rf"(?: for (?P<option>{_NAME}))?"
    rf"(?: using (?P<using>{_NAME}(?: {_NAME})*))?"
)
_SHORT_FORM = re.compile(rf"(?P<first>{_NAME})(?P<dice>(?: {_NO_KEYWORD}{_NAME})*)(?: as (?P<number>{_DIGITS}))?")
_FORMS = "SOURCE [as N] in AREA CELL [for OPTION] [using ACTION ...], ACTION [DIE ...], skip SOURCE, or pass"
_LONGEST = 2000  # characters
_LONGEST_QUOTED = 80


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
        move = _moves.get(text) or _parse_entry(text) or _parse_short_form(text)
        if move is None:
            message = f"{notation[:_LONGEST_QUOTED]!r} is not a move; write {_FORMS}"
            raise for_move(refusal("bad_notation", "that is not a move", for_programs=message), notation[:_LONGEST])
        return move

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


_moves: WeakValueDictionary[str, Move] = WeakValueDictionary()  # all that are in use, by their notation
_moves_lock = Lock()
_ABSENT = dict.fromkeys(("source", "number", "area", "cell", "option", "action")) | {"using": (), "dice": ()}


def _parse_entry(text: str) -> Move | None:
    found = _ENTRY.fullmatch(text)
    if found is None:
        return None
    if found["name"]:
        cell = found["name"]
    elif found["row"]:
        cell = f"r{int(found['row'])}c{int(found['column'])}"
    else:
        cell = f"c{int(found['column'])}"
    number = int(found["number"]) if found["number"] else None
    using = tuple((found["using"] or "").split())
    return entry_move(found["source"], number, found["area"], cell, found["option"], using)


def _parse_short_form(text: str) -> Move | None:
    """An action or a skip."""
    found = _SHORT_FORM.fullmatch(text)
    if found is None:
        return None
    first_word = found["first"]
    names = tuple(found["dice"].split())
    number = int(found["number"]) if found["number"] else None
    if first_word == "skip":
        return skip_move(names[0]) if len(names) == 1 and number is None else None
    if first_word == "pass" or (number is not None and not names):
        return None
    return action_move(first_word, names, number)


def _move(text: str, **parts: object) -> Move:
    """The one move with a notation. It is made from its parts if it is not in use yet."""
    with _moves_lock:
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
    text = " ".join([action, *dice])
    if number is not None:
        text += f" as {number}"
    source = dice[0] if len(dice) == 1 else None
    return _move(text, kind="action", action=action, dice=dice, source=source, number=number)


def skip_move(source: str) -> Move:
    return _move(f"skip {source}", kind="skip", source=source)


PASS = _move("pass", kind="pass")
