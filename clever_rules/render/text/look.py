"""How a ruleset's dice, areas, bonuses and actions are written in a terminal."""

from functools import lru_cache
from typing import Any

from ...language.ruleset import Ruleset
from .spans import Line, Span, joined

Data = dict[str, Any]


class Look:
    """A ruleset's `layout()`, by name. `gifts` holds the actions and the bonuses."""

    def __init__(self, layout: Data) -> None:
        self.layout: Data = _printable(layout)
        self.dice, self.areas, self.actions, self.bonuses, self.extras = (
            {part["name"]: part for part in self.layout[kind]}
            for kind in ("dice", "areas", "actions", "bonuses", "extras")
        )
        self.gifts = self.actions | self.bonuses

    def die(self, name: str, face: int | None = None) -> Span:
        die = self.dice[name]
        return Span(f"[{die['title']} {face}]" if face else f"[{die['title']}]", die["color"], "bold")

    def area(self, name: str) -> Span:
        return Span(self.areas[name]["title"], self.areas[name]["color"])

    def icons(self, names: list[str]) -> Line:
        icons = (self.gifts[name]["icon"] for name in names)
        return joined(([Span(icon["symbol"] + icon["letters"], icon["color"], "bold")] for icon in icons), " ")

    def gift(self, name: str) -> Line:
        """A bonus or action by its icon and title, or else a die that may be entered too."""
        if name not in self.gifts:
            return [self.die(name)]
        return [*self.icons([name]), Span(f" {self.gifts[name]['title']}")]

    def source(self, name: str, view: Data) -> Line:
        """What makes an entry: a die with its face, or a bonus."""
        return [self.die(name, view["dice"][name]["face"])] if name in self.dice else self.gift(name)

    def extra_title(self, name: str) -> str:
        """The title of one of a score's `extras`."""
        return str((self.extras.get(name) or self.bonuses[name])["title"])


@lru_cache(maxsize=8)
def look_of(ruleset: Ruleset) -> Look:
    return Look(ruleset.layout())


def _printable(data: Any) -> Any:
    """The same data with each text on one line, and with nothing in it that could steer a terminal."""
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_printable(value) for value in data]
    if isinstance(data, str) and not data.isprintable():
        return "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in " ".join(data.split()))
    return data
