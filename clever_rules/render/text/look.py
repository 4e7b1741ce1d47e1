"""How a ruleset's dice, areas, bonuses and actions look in a terminal."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rich.text import Text

from ...engine.moves import Move
from ...language.model import Shown
from ...language.ruleset import Ruleset
from ...language.showing import one_line
from ...layout.awards import award_names, awards_of
from ...layout.cell_names import cell_names_of
from ...layout.data_types import CellLayout
from ...layout.index import Index, named_face
from ...layout.sheet_names import names_of
from .lines import joined, line, paint


class Look(Index):
    """The index of a layout, which can also write each thing in its color."""

    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(_printable(ruleset.layout()))
        self.die_names = names_of(ruleset).dice
        self.cell_names = cell_names_of(self.layout["areas"])
        self.awards = awards_of(self.layout)
        self._award_names = award_names(self.layout)
        self._face_colors = {}  # by the die, and the text for it with that face
        for die in self.layout["dice"]:
            for face in die["faces"]:
                if isinstance(face, str) and (color := named_face(self.layout, face)["color"]):
                    self._face_colors[die["name"], self._die_text(die["name"], face)] = color

    def die(self, name: str, face: Shown | None = None) -> Text:
        """A die's title, with its face if it has one."""
        return self.chip(name, self._die_text(name, face))

    def _die_text(self, name: str, face: Shown | None) -> str:
        text: str = _printable(self.die_names.showing(name, face))
        return text

    def chip(self, die: str, text: str) -> Text:
        """Any text in brackets, on the color of the face that it tells, or else of the die."""
        color = self._face_colors.get((die, text), self.dice[die]["color"])
        return Text(f"[{text}]", paint(color, is_bold=True))

    def is_award(self, gift: str) -> bool:
        """Whether a bonus is shown as its bare points, and added up with the others of its kind."""
        return gift in self._award_names

    def cell_of(self, entry: Move) -> CellLayout:
        """The cell that an entry names."""
        return self.cells[entry.area or ""][entry.cell or ""]

    def cells_of(self, moves: Iterable[Move]) -> dict[str, set[str]]:
        """The cells that some moves mark, by area."""
        cells: dict[str, set[str]] = {}
        for move in moves:
            if move.area and move.cell:
                cells.setdefault(move.area, set()).update(self.region(move.area, move.cell))
        return cells

    def area(self, name: str) -> Text:
        return Text(self.areas[name]["title"], paint(self.areas[name]["color"]))

    def icons(self, names: Iterable[str]) -> Text:
        """The icons of some bonuses and actions. Anything else, such as a counter, has none."""
        return joined([self._icon(name) for name in names if name in self.gifts], " ")

    def _icon(self, gift: str) -> Text:
        icon = self.gifts[gift]["icon"]
        if self.is_award(gift):
            return Text(icon["symbol"])
        return Text(icon["symbol"] + icon["letters"], paint(icon["color"], is_bold=True))

    def gift(self, name: str) -> Text:
        """A bonus or action by its icon and title, or else a die that may be entered too."""
        if name in self.dice:
            return self.die(name)
        return joined([self.icons([name]), line(self.title(name))], " ")


@lru_cache(maxsize=8)
def look_of(ruleset: Ruleset) -> Look:
    return Look(ruleset)


def _printable(data: Any) -> Any:
    """Some data, in which an author's text has no line breaks and nothing that a terminal would obey."""
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_printable(value) for value in data]
    if isinstance(data, str) and not data.isprintable():
        return one_line(data)
    return data
