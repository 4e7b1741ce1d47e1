"""How a ruleset's dice, areas, bonuses and actions are written in a terminal."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rich.text import Text

from ...language.layout_index import Index
from ...language.ruleset import Ruleset
from ...language.showing import one_line
from .lines import joined, line, paint


class Look(Index):
    """A layout whose things can be written in their colors."""

    def die(self, name: str, face: int | None = None) -> Text:
        return self.chip(name, self.showing(name, face))

    def chip(self, die: str, text: str) -> Text:
        return Text(f"[{text}]", paint(self.dice[die]["color"], is_bold=True))

    def area(self, name: str) -> Text:
        return Text(self.areas[name]["title"], paint(self.areas[name]["color"]))

    def icons(self, names: Iterable[str]) -> Text:
        icons = (self.gifts[name]["icon"] for name in names if name in self.gifts)
        return joined((Text(i["symbol"] + i["letters"], paint(i["color"], is_bold=True)) for i in icons), " ")

    def gift(self, name: str) -> Text:
        """A bonus or action by its icon and title, or else a die that may be entered too."""
        return self.die(name) if name in self.dice else joined([self.icons([name]), line(self.title(name))], " ")


@lru_cache(maxsize=8)
def look_of(ruleset: Ruleset) -> Look:
    return Look(_printable(ruleset.layout()))


def _printable(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_printable(value) for value in data]
    return one_line(data) if isinstance(data, str) and not data.isprintable() else data
