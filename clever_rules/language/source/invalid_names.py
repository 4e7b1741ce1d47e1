"""Texts that stand where a name belongs, but cannot be one, such as `Extra Die` or `fox, reroll`.

What they mean shows only beside the ruleset's names, so they are reported once the ruleset's parent is known.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import Problem
from ..faults import Path, clip, suggest
from .values import Place, Value, entries_of

_GIFT = "bonus or action"
_SECTIONS_OF_KIND = {_GIFT: ("bonuses", "actions", "counters"), "area": ("areas",), "die": ("dice",)}
_KIND_BY_KEY = {
    **dict.fromkeys(("give", "last_space", "bonuses", "one_of", "wins"), _GIFT),
    **dict.fromkeys(("enters", "may_enter"), "area"),
    "bonus_partner": "die",
}
_KIND_BY_MAPPING_OF_AREA = {"rewards": _GIFT, "partners": "die"}
_SEPARATOR = re.compile(r"[,;&]| \+ | and ")
_POINTS = re.compile(r"[-+]?[0-9]+( points?| pts)?")


def as_name(text: str) -> str:
    """The name that is closest to a text: in small letters, and with underscores for all other signs."""
    return re.sub("[^a-z0-9]+", "_", unicodedata.normalize("NFKC", text).lower()).strip("_")


def kind_named_at(path: Path) -> str | None:
    """What the name at a path refers to, if that is a die, an area, a bonus or an action."""
    keys = [key for key in path if isinstance(key, str)]
    match keys:
        case ["areas", _, mapping, _]:
            return _KIND_BY_MAPPING_OF_AREA.get(mapping)
    return _KIND_BY_KEY.get(keys[-1])


class InvalidName(NamedTuple):
    """One such text."""

    place: Place
    path: Path
    text: str
    kind: str  # of the thing that it should name
    may_be_list: bool  # whether its field also takes a list of names

    def problem(self, rulesets: Sequence[Value]) -> Problem:
        """Its fault, with what it could mean among the names that these rulesets define."""
        known = _names_of_kind(self.kind, rulesets)
        text = clip(self.text)
        parts = _split_names(text, known)
        if len(parts) > 1 and self.may_be_list:
            meant = ", ".join(_likely_name(part, known) for part in parts)
            return self.place.problem(f"'{text}' is not one name; did you mean [{meant}]?", self.path)
        if self.kind == _GIFT and _POINTS.fullmatch(text):
            advice = "; for points, add a term to an area's 'score', or give a bonus that 'scores'"
        else:
            advice = suggest(as_name(text), known)
        return self.place.problem(f"there is no {self.kind} named '{text}'{advice}", self.path)


def _names_of_kind(kind: str, rulesets: Sequence[Value]) -> list[str]:
    names: list[str] = []
    for ruleset in rulesets:
        for section in _SECTIONS_OF_KIND[kind]:
            names += entries_of(ruleset.data.get(section))
    return list(dict.fromkeys(names))


def _split_names(text: str, known: list[str]) -> list[str]:
    """The parts of a text that may list several names. Spaces separate only names that are known."""
    words = text.split()
    if all(word in known for word in words):
        return words
    return [part for part in _SEPARATOR.split(text) if part.strip()]


def _likely_name(text: str, known: list[str]) -> str:
    """A text as a name, spelled like a known one that differs only in its underscores."""
    name = as_name(text)
    by_letters = {other.replace("_", ""): other for other in known}
    return by_letters.get(name.replace("_", ""), name)
