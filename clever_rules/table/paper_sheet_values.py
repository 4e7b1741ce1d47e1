"""The pieces of a typed-in sheet: values that know where they stand, and the marks that they spell."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.door import fields
from ..language import limits
from ..language.faults import Fault, Path

Mark = int | str
"""A number, "cross" or "circle"."""

_CROSSES = ("cross", "x", "×", "✕", "✖", "✗", "✘", "✓", "✔", "true", "yes")
_CIRCLES = ("circle", "o", "○", "◯")
_NOTHINGS = ("", "~", "null", "none", "-", "–", "—", "_", ".", "·", "false", "no")

_NUMBER = re.compile(r"\+?(-?[0-9]{1,9})(?:\.0*)?")
_WORD = re.compile(r"(?:\s{0,9}\.\.\s{0,9}|[^\s,;|])++")  # a range of cells may have spaces around its dots
_LINE = re.compile(r"(?<![^\n/])[^\n/]*")
_PHRASE = re.compile(r"[^,;\s][^,;\n]*")
_RUN_OF_SIGNS = re.compile(r"[xo×._-]{2,}", re.IGNORECASE)  # such as xx.x, with one sign for each cell


@dataclass(frozen=True)
class Flaw:
    """Something wrong, with its `path` in the data. An entry that breaks a rule has an area, a cell and so on."""

    message: str
    path: Path = ()
    area: str | None = None
    cell: str | None = None
    code: str | None = None
    rule: str | None = None
    offset: int | None = None  # in characters, if it is about a part of a text


class Typed(NamedTuple):
    """A value of a sheet and the `path` to it. For a part of a text, `offset` says where in that text it starts."""

    value: object
    path: Path = ()
    offset: int | None = None

    def flaw(self, message: str) -> Flaw:
        return Flaw(message, self.path, offset=self.offset)

    def entries(self) -> list[tuple[object, "Typed"]]:
        """The keys and values of a mapping. Anything else has none."""
        if not isinstance(self.value, Mapping):
            return []
        return [(key, Typed(value, (*self.path, key))) for key, value in self.value.items()]

    def items(self) -> list["Typed"]:
        """The items of a list, or the words of a text. Any other value is its own only item."""
        if isinstance(self.value, list | tuple):
            return [Typed(item, (*self.path, index)) for index, item in enumerate(self.value)]
        if not isinstance(self.value, str):
            return [] if self.value is None else [self]
        items = []
        for word in self._parts(_WORD):
            items += word._parts(re.compile(".")) if _RUN_OF_SIGNS.fullmatch(str(word.value)) else [word]
        return items

    def lines(self) -> list["Typed"]:
        """The lines of a text, with the empty ones before its last. A slash also ends a line."""
        return self._replace(value=str(self.value).rstrip())._parts(_LINE)

    def phrases(self) -> list["Typed"]:
        """The parts of a text between its commas."""
        return self._parts(_PHRASE)

    def _parts(self, pattern: re.Pattern[str]) -> list["Typed"]:
        start = self.offset or 0
        return [Typed(found.group(), self.path, start + found.start()) for found in pattern.finditer(str(self.value))]


def plain_value(value: object) -> object:
    """A number or a blank as people and spreadsheets write it, as an int or None. Anything else stays as it is."""
    if value is False:
        return None
    if not isinstance(value, str):
        return value
    text = value.strip().lower().replace("−", "-")
    if number := _NUMBER.fullmatch(text):
        return int(number[1])
    return None if text in _NOTHINGS else value


def read_mark(value: object, where: str) -> Mark | None:
    """The mark that a value spells, or None for an empty cell. Raises `Fault`."""
    value = plain_value(value)
    if value is None:
        return None
    if value is True:
        return "cross"
    if not isinstance(value, str):
        return fields.number(value, where, -limits.WRITTEN, limits.WRITTEN)
    text = value.strip().lower()
    if text in _CROSSES:
        return "cross"
    if text in _CIRCLES:
        return "circle"
    raise Fault(f"{where}: {fields.quoted(value)} is no mark; write a whole number, x, o, or . for an empty cell")


def is_mark(value: object) -> bool:
    """Whether a value spells a mark, or an empty cell."""
    try:
        read_mark(value, "")
    except Fault:
        return False
    return True
